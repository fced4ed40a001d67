package dialect

import "memref-lsp/analysis/ir"

func ubDialect() Dialect {
	return Dialect{
		Name:     "ub",
		Complete: true,
		Ops:      ubOps(),
	}
}

func ubOps() (ops defs) {
	ops.add(&ir.Def{
		Name:    "ub.poison",
		Summary: "Makes a value that the program must never depend on.",
		Format:  "attr-dict (`<` $value^ `>`)? `:` type($result)",
		Results: valueDefs{one("result", anyType)},
		Attrs:   attrs{maybe("value", untypedAttr("a kind of poison, such as #ub.poison", ir.IsA[ir.DialectAttr]{}))},
		Traits:  ir.Pure | ir.ConstantLike,
		Build: func(b *ir.Builder) {
			if b.Op.Attr("value") == nil {
				b.SetAttr("value", ir.DialectAttr{Name: "#ub.poison"})
			}
		},
	}, &ir.Def{
		Name:    "ub.unreachable",
		Summary: "Ends a block that the program must never reach.",
		Format:  "attr-dict",
		Traits:  ir.Terminator,
	})
	return ops
}
