package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
)

func tensorDialect() Dialect {
	ops := slices.Concat(tensorElementOps(), tensorShapeOps(), tensorSliceOps(), tensorGatherOps())
	return Dialect{Name: "tensor", Complete: true, Ops: ops}
}

var (
	anyTensor    = kindOf("a tensor", ir.IsA[*ir.Tensor]{})
	staticTensor = kindOf("a tensor of static shape", anyTensor.Predicate, ir.IsStatic)
)

// tensorElementOps are the ops that make a tensor, or take or replace one element.
func tensorElementOps() (ops defs) {
	ops.add(&ir.Def{
		Name:     "tensor.empty",
		Summary:  "Gives a tensor that has a shape, but whose elements mean nothing yet.",
		Format:   "`(` $dynamicSizes `)` attr-dict `:` type($result)",
		Operands: valueDefs{variadic("dynamicSizes", indexType)},
		Results:  valueDefs{one("result", rankedTensorType)},
		Traits:   ir.Pure,
		Verify:   func(c *ir.Checker, op *ir.Op) { checkDynamicSizes(c, op, "dynamicSizes") },
	}, &ir.Def{
		Name:     "tensor.splat",
		Summary:  "Gives a tensor with one value in every element.",
		Format:   "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)",
		Operands: valueDefs{one("input", elementOf("aggregate")), variadic("dynamicSizes", indexType)},
		Results:  valueDefs{one("aggregate", rankedTensorType)},
		Traits:   ir.Pure,
		Verify:   func(c *ir.Checker, op *ir.Op) { checkDynamicSizes(c, op, "dynamicSizes") },
	}, &ir.Def{
		Name:     "tensor.from_elements",
		Summary:  "Gives a tensor of the listed values, in row-major order.",
		Format:   "$elements attr-dict `:` type($result)",
		Operands: valueDefs{variadic("elements", elementOf("result"))},
		Results:  valueDefs{one("result", staticTensor)},
		Traits:   ir.Pure,
		Verify: func(c *ir.Checker, op *ir.Op) {
			t := op.Result().Type
			if count := countElements(t); !count.Is(int64(len(op.Uses))) {
				c.Errorf(op.SpanOf("elements"), ir.CodeOperandCount, "%s has %s elements, not %d",
					t, count, len(op.Uses))
			}
		},
	}, &ir.Def{
		Name:     "tensor.generate",
		Summary:  "Gives a tensor whose body computes each element from its indices.",
		Format:   "$dynamicExtents $body attr-dict `:` type($result)",
		Operands: valueDefs{variadic("dynamicExtents", indexType)},
		Results:  valueDefs{one("result", rankedTensorType)},
		Regions:  elementBody("body"),
		Traits:   ir.Pure,
		Verify: func(c *ir.Checker, op *ir.Op) {
			checkDynamicSizes(c, op, "dynamicExtents")
			checkElementBody(c, op)
		},
	}, &ir.Def{
		Name:     "tensor.yield",
		Summary:  "Ends the body of a tensor.generate or a tensor.pad with one element.",
		Format:   "$value attr-dict `:` type($value)",
		Operands: valueDefs{one("value", anyType)},
		Traits:   ir.Pure | ir.Terminator,
		Parents:  []string{"tensor.generate", "tensor.pad"},
	}, &ir.Def{
		Name:     "tensor.extract",
		Summary:  "Gives one element of a tensor.",
		Format:   "$tensor `[` $indices `]` attr-dict `:` type($tensor)",
		Operands: valueDefs{one("tensor", rankedTensorType), variadic("indices", indexType)},
		Results:  valueDefs{one("result", elementOf("tensor"))},
		Traits:   ir.Pure,
		Verify:   func(c *ir.Checker, op *ir.Op) { checkIndices(c, op, "tensor", "indices") },
	}, &ir.Def{
		Name:    "tensor.insert",
		Summary: "Gives a copy of a tensor with one element replaced.",
		Format:  "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)",
		Operands: valueDefs{
			one("scalar", elementOf("dest")), one("dest", rankedTensorType), variadic("indices", indexType),
		},
		Results: valueDefs{one("result", sameAs("dest"))},
		Traits:  ir.Pure,
		Verify:  func(c *ir.Checker, op *ir.Op) { checkIndices(c, op, "dest", "indices") },
	})
	return ops
}

// countElements multiplies the sizes of a ranked tensor.
func countElements(t ir.Type) ir.Extent { return sizeOfAll(ir.PointShape(t)) }

// elementBody declares a region that computes an element of the result from its indices.
func elementBody(name string) []ir.RegionDef {
	indices := func(op *ir.Op) []ir.Type { return indexTypes(len(ir.PointShape(op.Result().Type))) }
	return []ir.RegionDef{{Name: name, OneBlock: true, Terminator: "tensor.yield", Args: indices}}
}

func checkElementBody(c *ir.Checker, op *ir.Op) {
	yield, t := op.Regions[0].Entry().Terminator(), op.Result().Type
	if !yield.Is("tensor.yield") {
		return
	}
	if value := &yield.Uses[0]; !ir.MayEqual(value.Type, ir.ElementOf(t)) && !isMistyped(value) {
		c.Errorf(op.NameSpan(), ir.CodeSignature, "%s has elements of %s, but the body yields %s",
			t, ir.ElementOf(t), value.Type).
			Note(value.Span(), "yielded here")
	}
}

// withShape returns a tensor type with the elements and the encoding of like.
func withShape(like ir.Type, shape []ir.Extent) *ir.Tensor {
	t := like.(*ir.Tensor)
	return ir.NewTensor(shape, t.Element, t.Encoding)
}
