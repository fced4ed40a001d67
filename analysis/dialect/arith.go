package dialect

import "memref-lsp/analysis/ir"

func init() {
	register(&ir.Def{
		Name:    "arith.constant",
		Summary: "Makes a value of a number, or of a vector or tensor of numbers.",
		Format:  "attr-dict $value",
		Results: ports{one("result", ir.Constraint{Derive: func(op *ir.Op, _ int) ir.Type { return ir.TypeOf(op.Attr("value")) }})},
		Attrs:   attrs{required("value", anyAttr)},
		Traits:  ir.Pure | ir.ConstantLike,
	})
}
