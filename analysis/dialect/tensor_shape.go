package dialect

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser/source"
)

// The tensor ops that ask for a shape, or give the same elements another one.

func tensorShapeOps() (ops defs) {
	numbers := kindOf("a tensor of integers or floats",
		anyTensor.Predicate, ir.Element{Is: ir.Any{ir.IsA[ir.Int]{}, ir.IsA[ir.Float]{}}})
	sizes := kindOf("a tensor of integers with one dimension",
		anyTensor.Predicate, ir.Rank(1), ir.Element{Is: integerOrIndex.Predicate})
	ops.add(&ir.Def{
		Name:    "tensor.dim",
		Summary: "Gives the size of one dimension.",
		Format:  "attr-dict $source `,` $index `:` type($source)",
		Operands: valueDefs{
			one("source", kindOf("a tensor with dimensions", anyTensor.Predicate, hasDimensions)),
			one("index", indexType),
		},
		Results: valueDefs{one("result", indexType)},
		Traits:  ir.Pure,
	}, &ir.Def{
		Name:     "tensor.rank",
		Summary:  "Gives the number of dimensions.",
		Format:   "$tensor attr-dict `:` type($tensor)",
		Operands: valueDefs{one("tensor", anyTensor)},
		Results:  valueDefs{one("result", indexType)},
		Traits:   ir.Pure,
	}, &ir.Def{
		Name:     "tensor.cast",
		Summary:  "Forgets or asserts sizes or the rank. The elements stay as they are.",
		Format:   "$source attr-dict `:` type($source) `to` type($dest)",
		Operands: valueDefs{one("source", anyTensor)},
		Results:  valueDefs{one("dest", anyTensor)},
		Traits:   ir.Pure,
		Verify: func(c *ir.Checker, op *ir.Op) {
			checkSameElements(c, op, "dest")
			checkShapesMayMatch(c, op, "source", "dest")
		},
	}, &ir.Def{
		Name:     "tensor.bitcast",
		Summary:  "Reads the bits of each element as another type of the same width.",
		Format:   "$source attr-dict `:` type($source) `to` type($dest)",
		Operands: valueDefs{one("source", numbers)},
		Results:  valueDefs{one("dest", numbers)},
		Traits:   ir.Pure,
		Verify:   verifyTensorBitcast,
	}, &ir.Def{
		Name:     "tensor.reshape",
		Summary:  "Gives the same elements, in the shape that another tensor holds.",
		Format:   "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
		Operands: valueDefs{one("source", anyTensor), one("shape", sizes)},
		Results:  valueDefs{one("result", anyTensor)},
		Traits:   ir.Pure,
		Verify:   verifyTensorReshape,
	}, &ir.Def{
		Name:       "tensor.expand_shape",
		Summary:    "Splits each dimension into a group of dimensions.",
		Format:     expandFormat,
		Operands:   valueDefs{one("src", rankedTensorType), variadic("output_shape", indexType)},
		Results:    valueDefs{one("result", rankedTensorType)},
		Attrs:      attrs{required("reassociation", groupsAttr), maybe("static_output_shape", i64ArrayAttr)},
		Traits:     ir.Pure,
		Interfaces: ir.Interfaces{Computes: ir.ExpandShape},
		Verify:     verifyTensorExpand,
	}, &ir.Def{
		Name:       "tensor.collapse_shape",
		Summary:    "Merges each group of dimensions into one.",
		Format:     collapseFormat,
		Operands:   valueDefs{one("src", rankedTensorType)},
		Results:    valueDefs{one("result", rankedTensorType)},
		Attrs:      attrs{required("reassociation", groupsAttr)},
		Traits:     ir.Pure,
		Interfaces: ir.Interfaces{Computes: ir.CollapseShape},
		Verify:     verifyTensorCollapse,
	})
	return ops
}

func verifyTensorBitcast(c *ir.Checker, op *ir.Op) {
	from, to := ir.ElementOf(op.TypeOf("source")), ir.ElementOf(op.TypeOf("dest"))
	if ir.BitWidth(from) != ir.BitWidth(to) {
		c.Errorf(op.TypeSpan("dest"), CodeCast, "%s has %d bits, but %s has %d",
			from, ir.BitWidth(from), to, ir.BitWidth(to))
	}
	checkShapesMayMatch(c, op, "source", "dest")
}

func verifyTensorReshape(c *ir.Checker, op *ir.Op) {
	checkSameElements(c, op, "result")
	from, fromRanked := ir.ShapeOf(op.TypeOf("source"))
	to, toRanked := ir.ShapeOf(op.Result().Type)
	if !toRanked {
		return
	}
	if fromRanked && !sizeOfAll(from).MayEqual(sizeOfAll(to)) {
		c.Errorf(op.TypeSpan("result"), ir.CodeType, "[%s] has %s elements, but [%s] has %s",
			ir.Join(from), sizeOfAll(from), ir.Join(to), sizeOfAll(to))
	}
	if length := ir.PointShape(op.TypeOf("shape"))[0]; !length.Is(int64(len(to))) {
		c.Errorf(op.TypeSpan("shape"), ir.CodeType, "a result of rank %d needs a shape of that length, not %s",
			len(to), length)
	}
}

// verifyTensorExpand goes by the result's type: MLIR 22 asks of output_shape only that it is as long.
func verifyTensorExpand(c *ir.Checker, op *ir.Op) {
	from, groups := ir.PointShape(op.TypeOf("src")), layout.Groups(op)
	sizes := ir.PointShape(op.Result().Type)
	if op.Attr("static_output_shape") != nil {
		checkMixedList(c, op, "output_shape", len(sizes), "one for each dimension of the result")
	}
	checkGroupCount(c, op, groups)
	if len(groups) > 0 {
		checkGroups(c, op, groups, sizes)
	}
	if c.Failed() {
		return
	}
	checkGroupSizes(c, op, groups, sizes)
	checkTensorResult(c, op, op.TypeOf("src"), sizes, fmt.Sprintf("expanding [%s] keeps the elements", ir.Join(from)))
	checkHasOutputShape(c, op, sizes)
	warnOfEmptyGroup(c, op, groups)
}

func verifyTensorCollapse(c *ir.Checker, op *ir.Op) {
	from, groups := ir.PointShape(op.TypeOf("src")), layout.Groups(op)
	checkNoEmptyGroup(c, op, groups)
	if len(groups) > 0 {
		checkGroups(c, op, groups, from)
	}
	if c.Failed() {
		return
	}
	sizes := make([]ir.Extent, len(groups))
	for i, group := range groups {
		sizes[i] = groupSize(from, group)
	}
	reason := fmt.Sprintf("collapsing [%s] gives sizes [%s]", ir.Join(from), ir.Join(sizes))
	checkTensorResult(c, op, op.TypeOf("src"), sizes, reason)
}

// checkTensorResult checks that the result has a shape and the elements of like. It may have any encoding.
func checkTensorResult(c *ir.Checker, op *ir.Op, like ir.Type, shape []ir.Extent, reason string) {
	got := op.Result().Type.(*ir.Tensor)
	if want := ir.NewTensor(shape, ir.ElementOf(like), got.Encoding); !ir.MayEqual(want, got) {
		wrongResult(c, op, want, reason)
	}
}

// checkRank checks that a tensor has as many dimensions as another, which is named as in "the source".
func checkRank(c *ir.Checker, at source.Span, t ir.Type, rank int, other string) {
	if got := len(ir.PointShape(t)); got != rank {
		c.Errorf(at, ir.CodeType, "%s has %s, but %s has %d", other, source.Count(rank, "dimension"), t, got)
	}
}

// sizeOfAll multiplies sizes. Unlike in a stride, a '?' here beats a 0.
func sizeOfAll(sizes []ir.Extent) ir.Extent {
	if slices.Contains(sizes, ir.Dynamic) {
		return ir.Dynamic
	}
	return layout.Product(layout.Extents, sizes)
}
