package dialect

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser"
)

// The tensor ops that take, replace or add a block of elements.

func tensorSliceOps() (ops defs) {
	const insertFormat = "$source `into` $dest " + sliceLists + " attr-dict `:` type($source) `into` type($dest)"
	insertOperands := slices.Insert(sliceOperands(rankedTensorType), 1, one("dest", rankedTensorType))
	ops.add(&ir.Def{
		Name:       "tensor.extract_slice",
		Summary:    "Gives a part of a tensor, by offsets, sizes and steps. Dimensions of size 1 may be dropped.",
		Format:     "$source " + sliceLists + " attr-dict `:` type($source) `to` type($result)",
		Operands:   sliceOperands(rankedTensorType),
		Results:    valueDefs{one("result", rankedTensorType)},
		Attrs:      sliceAttrs,
		Traits:     ir.Pure | ir.AttrSizedOperandSegments,
		Interfaces: ir.Interfaces{Computes: ir.ExtractSlice},
		Verify:     verifyTensorExtractSlice,
	}, &ir.Def{
		Name:       "tensor.insert_slice",
		Summary:    "Gives a copy of a tensor with a part replaced, by offsets, sizes and steps.",
		Format:     insertFormat,
		Operands:   insertOperands,
		Results:    valueDefs{one("result", sameAs("dest"))},
		Attrs:      sliceAttrs,
		Traits:     ir.Pure | ir.AttrSizedOperandSegments,
		Interfaces: ir.Interfaces{Computes: ir.InsertSlice},
		Verify:     verifyTensorInsertSlice,
	}, &ir.Def{
		Name:       "tensor.parallel_insert_slice",
		Summary:    "Writes one thread's part of a tensor that the threads of an scf.forall share.",
		Format:     insertFormat,
		Operands:   insertOperands,
		Attrs:      sliceAttrs,
		Traits:     ir.AttrSizedOperandSegments,
		Interfaces: ir.Interfaces{Computes: ir.InsertSlice},
		Verify:     verifyParallelInsertSlice,
	}, &ir.Def{
		Name:    "tensor.pad",
		Summary: "Adds elements before and after each dimension. Its body computes them from their indices.",
		Format: "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low) " +
			"`high` `` custom<DynamicIndexList>($high, $static_high) " +
			"$region attr-dict `:` type($source) `to` type($result)",
		Operands: valueDefs{one("source", rankedTensorType), variadic("low", indexType), variadic("high", indexType)},
		Results:  valueDefs{one("result", rankedTensorType)},
		Attrs: attrs{
			required("static_low", i64ArrayAttr), required("static_high", i64ArrayAttr), maybe("nofold", unitAttr),
		},
		Regions: elementBody("region"),
		Traits:  ir.Pure | ir.AttrSizedOperandSegments,
		Verify:  verifyPad,
	}, &ir.Def{
		Name:     "tensor.concat",
		Summary:  "Joins tensors end to end along one dimension.",
		Format:   "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)",
		Operands: valueDefs{variadic("inputs", rankedTensorType)},
		Results:  valueDefs{one("result", rankedTensorType)},
		Attrs:    attrs{required("dim", i64Attr)},
		Traits:   ir.Pure,
		Verify:   verifyConcat,
	})
	return ops
}

// sliceType checks the lists of a slice of whole, and returns the type that its part must have.
// That is the written one if it fits, and nil if it cannot be told.
func sliceType(c *ir.Checker, op *ir.Op, whole string, written ir.Type) ir.Type {
	if mayFollowOtherRules(op) {
		return nil
	}
	shape := ir.PointShape(op.TypeOf(whole))
	checkSliceLists(c, op, len(shape))
	if c.Failed() {
		return nil
	}
	checkSliceRange(c, op, shape)
	part := written.(*ir.Tensor)
	sizes := layout.Reduced(ir.Extents(op.Ints("static_sizes")), part.Shape)
	return ir.NewTensor(sizes, ir.ElementOf(op.TypeOf(whole)), part.Encoding)
}

// mayFollowOtherRules reports whether a slice is in the generic form directly in a foreign op. That
// is how xDSL writes those of its stencils, which may start before their tensor.
func mayFollowOtherRules(op *ir.Op) bool {
	return op.Node.Form == parser.Generic && op.Parent().Definition() == nil
}

func sliceSizes(op *ir.Op, whole string) string {
	return fmt.Sprintf("this slice has sizes [%s] and elements of %s",
		ir.Join(ir.Extents(op.Ints("static_sizes"))), ir.ElementOf(op.TypeOf(whole)))
}

func verifyTensorExtractSlice(c *ir.Checker, op *ir.Op) {
	got := op.Result().Type
	if want := sliceType(c, op, "source", got); !ir.MayEqual(want, got) {
		wrongResult(c, op, want, sliceSizes(op, "source"))
	}
}

func verifyTensorInsertSlice(c *ir.Checker, op *ir.Op) {
	got := op.TypeOf("source")
	if want := sliceType(c, op, "dest", got); !ir.MayEqual(want, got) {
		c.Errorf(op.TypeSpan("source"), CodeViewType, "%s, so it takes %s, not %s", sliceSizes(op, "dest"), want, got)
	}
}

func verifyParallelInsertSlice(c *ir.Checker, op *ir.Op) {
	parent := op.Parent()
	// Another dialect's terminator may combine writes too.
	if parent.IsBuiltin() && !parent.Has(ir.Terminator) {
		c.Errorf(op.NameSpan(), ir.CodePlacement, "%s belongs directly in scf.forall.in_parallel, not in %s",
			op.Name(), parent.Name())
	}
	verifyTensorInsertSlice(c, op)
	if !parent.Is("scf.forall.in_parallel") || !parent.Parent().Is("scf.forall") {
		return
	}
	dest := op.Operand("dest")
	if v := dest.Value(); v != nil && (v.Op != nil || v.Block != parent.Block) {
		c.Errorf(dest.Span(), ir.CodePlacement,
			"a thread can write only to the shared_outs of its scf.forall, and %s is none", dest.Ref())
	}
}

func verifyPad(c *ir.Checker, op *ir.Op) {
	from, got := ir.PointShape(op.TypeOf("source")), ir.PointShape(op.Result().Type)
	checkMixedList(c, op, "low", len(from), "one for each dimension of the source")
	checkMixedList(c, op, "high", len(from), "one for each dimension of the source")
	checkRank(c, op.TypeSpan("result"), op.Result().Type, len(from), "the source")
	if c.Failed() {
		return
	}
	low, high := ir.Extents(op.Ints("static_low")), ir.Extents(op.Ints("static_high"))
	want := slices.Clone(got)
	var sums []string
	for i, size := range from {
		padded := layout.Extents.Add(layout.Extents.Add(low[i], size), high[i])
		if !padded.IsDynamic() && padded != got[i] {
			want[i] = padded
			sums = append(sums, fmt.Sprintf("dimension %d is padded to %s + %s + %s = %s",
				i, low[i], size, high[i], padded))
		}
	}
	if len(sums) > 0 && !slices.ContainsFunc(want, isNegative) {
		wrongResult(c, op, withShape(op.Result().Type, want), strings.Join(sums, ", and "))
	} else if len(sums) > 0 {
		c.Errorf(op.TypeSpan("result"), CodeViewType, "%s", strings.Join(sums, ", and "))
	}
	checkElementBody(c, op)
}

func isNegative(size ir.Extent) bool {
	n, _ := size.Static()
	return n < 0
}

func verifyConcat(c *ir.Checker, op *ir.Op) {
	if len(op.Uses) == 0 {
		c.Errorf(op.NameSpan(), ir.CodeOperandCount, "%s needs at least one tensor", op.Name())
		return
	}
	result := op.Result().Type
	got := ir.PointShape(result)
	for i := range op.Uses {
		input := &op.Uses[i]
		at, _ := input.TypeSpan()
		checkRank(c, at, input.Type, len(got), "the result")
		if !ir.MayEqual(ir.ElementOf(input.Type), ir.ElementOf(result)) {
			c.Errorf(at, ir.CodeType, "the result has elements of %s, but %s has %s",
				ir.ElementOf(result), input.Ref(), ir.ElementOf(input.Type))
		}
	}
	dim, _ := op.Int("dim")
	if dim >= int64(len(got)) {
		c.Errorf(op.AttrSpan("dim"), ir.CodeAttribute, "%s has no dimension %d", result, dim)
	}
	if c.Failed() || dim < 0 {
		return
	}
	want, terms := joinedShape(c, op, int(dim))
	if !slices.EqualFunc(want, got, ir.Extent.MayEqual) {
		reason := fmt.Sprintf("joining along dimension %d gives it %s = %s elements, and keeps the others",
			dim, strings.Join(terms, " + "), want[dim])
		wrongResult(c, op, withShape(result, want), reason)
	}
}

// joinedShape returns the shape of the inputs end to end, and the sizes that add up along the dimension.
func joinedShape(c *ir.Checker, op *ir.Op, along int) (shape []ir.Extent, terms []string) {
	shape = make([]ir.Extent, len(ir.PointShape(op.Result().Type)))
	shape[along] = ir.Static(0)
	for i := range op.Uses {
		input := &op.Uses[i]
		for dim, size := range ir.PointShape(input.Type) {
			switch {
			case dim == along:
				shape[dim] = layout.Extents.Add(shape[dim], size)
				terms = append(terms, size.String())
			case !size.MayEqual(shape[dim]):
				at, _ := input.TypeSpan()
				c.Errorf(at, ir.CodeType, "dimension %d is not joined, so it must have size %s in %s too, not %s",
					dim, shape[dim], input.Ref(), size)
			case !size.IsDynamic():
				shape[dim] = size
			}
		}
	}
	return shape, terms
}
