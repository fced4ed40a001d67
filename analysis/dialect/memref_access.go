package dialect

import "memref-lsp/analysis/ir"

func init() {
	accessAttrs := attrs{maybe("nontemporal", boolAttr), maybe("alignment", i64Attr)}
	register(&ir.Def{
		Name:     "memref.load",
		Summary:  "Reads the element at the given indices.",
		Format:   "$memref `[` $indices `]` attr-dict `:` type($memref)",
		Operands: ports{one("memref", rankedMemRef), variadic("indices", indexType)},
		Results:  ports{one("result", elementOf("memref"))},
		Attrs:    accessAttrs,
		Verify:   verifyAccess,
	}, &ir.Def{
		Name:     "memref.store",
		Summary:  "Writes the element at the given indices.",
		Format:   "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
		Operands: ports{one("value", elementOf("memref")), one("memref", rankedMemRef), variadic("indices", indexType)},
		Attrs:    accessAttrs,
		Verify:   verifyAccess,
	})
}

func verifyAccess(c *ir.Checker, op *ir.Op) { checkIndices(c, op, "memref", "indices") }
