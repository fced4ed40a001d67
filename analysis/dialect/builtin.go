package dialect

import (
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

func builtinDialect() Dialect {
	return Dialect{
		Name:     "builtin",
		Complete: true,
		Ops:      builtinOps(),
	}
}

func builtinOps() (ops defs) {
	ops.add(&ir.Def{
		Name:           "builtin.module",
		Summary:        "Holds functions, globals and other symbols.",
		Format:         "($sym_name^)? attr-dict-with-keyword $bodyRegion",
		Attrs:          attrs{maybe("sym_name", symbolNameAttr), maybe("sym_visibility", stringAttr)},
		Regions:        []ir.RegionDef{{Name: "bodyRegion", OneBlock: true, Args: noArguments}},
		Traits:         ir.Isolated | ir.SymbolTable | ir.Symbol | ir.Graph | ir.AffineScope | ir.SharesStack,
		DefaultDialect: "builtin",
		Discardable:    attrs{maybe("gpu.container_module", unitAttr), targetEnv},
		Verify:         verifyModule,
	}, &ir.Def{
		Name:     "builtin.unrealized_conversion_cast",
		Summary:  "Joins converted and unconverted code, until a later pass removes it.",
		Format:   "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
		Operands: valueDefs{variadic("inputs", anyType)},
		Results:  valueDefs{variadic("outputs", anyType)},
		Traits:   ir.Pure,
		Verify: func(c *ir.Checker, op *ir.Op) {
			if len(op.Results) == 0 {
				c.Errorf(op.NameSpan(), ir.CodeResultCount, "a cast needs at least one result")
			}
		},
	})
	return ops
}

func noArguments(*ir.Op) []ir.Type { return nil }

func verifyModule(c *ir.Checker, op *ir.Op) {
	checkVisibility(c, op)
	for _, attr := range op.Attrs {
		if !strings.Contains(attr.Name, ".") && attr.Name != "sym_name" && attr.Name != "sym_visibility" {
			c.Errorf(op.AttrSpan(attr.Name), ir.CodeAttribute,
				"a module's attribute needs a dialect before its name, which %s lacks", source.Quote(attr.Name))
		}
	}
}
