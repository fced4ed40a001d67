package dialect

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser/source"
)

func memrefSubviewOps() (ops defs) {
	ops.add(&ir.Def{
		Name:       "memref.subview",
		Summary:    "Views a part of a memref, given by offsets, sizes and steps. Dimensions of size 1 may be dropped.",
		Format:     "$source " + sliceLists + " attr-dict `:` type($source) `to` type($result)",
		Operands:   sliceOperands(stridedMemRef),
		Results:    valueDefs{one("result", rankedMemRef)},
		Attrs:      sliceAttrs,
		Traits:     ir.Pure | ir.AttrSizedOperandSegments,
		Interfaces: viewing(ir.SliceView, "source"),
		Verify:     verifySubview,
	})
	return ops
}

const sliceLists = "`` custom<DynamicIndexList>($offsets, $static_offsets) " +
	"custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides)"

var sliceAttrs = attrs{
	required("static_offsets", i64ArrayAttr), required("static_sizes", i64ArrayAttr),
	required("static_strides", i64ArrayAttr),
}

func sliceOperands(from ir.Constraint) valueDefs {
	return valueDefs{
		one("source", from), variadic("offsets", indexType), variadic("sizes", indexType),
		variadic("strides", indexType),
	}
}

func verifySubview(c *ir.Checker, op *ir.Op) {
	from := op.MemRef("source")
	checkSliceLists(c, op, from.Rank())
	if c.Failed() || !isStrided(from) || anyForeignLayout(op) {
		return
	}
	full := layout.Slice(op)
	fits := sliceFits(full, from, op.MemRef("result"))
	if !fits {
		checkStepsAreNotStrides(c, op)
	}
	checkSliceRange(c, op, from.Shape)
	if !fits {
		wrongResult(c, op, layout.Type(reducedLike(full, op.MemRef("result")), from), sliceArithmetic(op, full))
	}
}

func checkSliceLists(c *ir.Checker, op *ir.Op, rank int) {
	for _, list := range []string{"offsets", "sizes", "strides"} {
		checkMixedList(c, op, list, rank, "one for each dimension that is sliced")
	}
	checkNotNegative(c, op)
}

func checkNotNegative(c *ir.Checker, op *ir.Op) {
	for _, noun := range []string{"offset", "size"} {
		list := "static_" + noun + "s"
		if i := slices.IndexFunc(ir.Extents(op.Ints(list)), isNegative); i >= 0 {
			c.Errorf(entrySpan(op, list, i), CodeSliceRange, "the %s %d is negative", noun, op.Ints(list)[i])
		}
	}
}

// sliceFits reports whether MLIR takes a type for a slice, which it infers at full rank.
func sliceFits(full layout.Static, from, to *ir.MemRef) bool {
	written, strided := layout.Of(to)
	if !strided || written.Offset != full.Offset || !ir.MayEqual(from.Element, to.Element) {
		return false
	}
	if from.Space != to.Space && !sameSpace(from, to) {
		return false
	}
	_, reduces := layout.Dropped(full, written)
	return reduces && slices.Equal(full.Without(layout.DroppedUpstream(full, written)).Strides, written.Strides)
}

// reducedLike drops the dimensions from a slice that the written type seems to mean to.
func reducedLike(full layout.Static, to *ir.MemRef) layout.Static {
	written, strided := layout.Of(to)
	if !strided {
		written = layout.RowMajor(layout.Extents, to.Shape)
	}
	if dropped, ok := layout.Dropped(full, written); ok {
		reduced := full.Without(dropped)
		if slices.Equal(full.Without(layout.DroppedUpstream(full, reduced)).Strides, reduced.Strides) {
			return reduced
		}
		return full.Without(layout.DroppedUpstream(full, reduced))
	}
	dropped, ok := layout.DropFirstUnits(full.Sizes, to.Rank())
	if !ok {
		return full
	}
	return full.Without(layout.DroppedUpstream(full, full.Without(dropped)))
}

func sliceArithmetic(op *ir.Op, full layout.Static) string {
	from, _ := layout.Of(op.MemRef("source"))
	var terms, strides []string
	if !from.Offset.Is(0) || len(from.Strides) == 0 {
		terms = append(terms, from.Offset.String())
	}
	offsets, steps := ir.Extents(op.Ints("static_offsets")), ir.Extents(op.Ints("static_strides"))
	for i, stride := range from.Strides {
		terms = append(terms, fmt.Sprintf("%s*%s", offsets[i], stride))
		strides = append(strides, stride.String())
		if !steps[i].Is(1) {
			strides[i] += "*" + steps[i].String()
		}
	}
	return fmt.Sprintf("this view starts at element %s = %s, with sizes [%s] and strides [%s]",
		strings.Join(terms, " + "), full.Offset, ir.Join(full.Sizes), strings.Join(strides, ", "))
}

// checkStepsAreNotStrides reports a third list that holds the result's strides, where steps of 1 would fit.
func checkStepsAreNotStrides(c *ir.Checker, op *ir.Op) {
	t := op.MemRef("source")
	from, _ := layout.Of(t)
	steps, spans := ir.Extents(op.Ints("static_strides")), op.Spans("static_strides")
	unstepped := layout.Slice(op)
	unstepped.Strides = from.Strides
	if len(spans) == 0 || !slices.Equal(steps, from.Strides) || !sliceFits(unstepped, t, op.MemRef("result")) {
		return
	}
	at, ones := op.SpanOf("static_strides"), ir.Join(slices.Repeat([]int{1}, len(steps)))
	c.Errorf(at, CodeViewType,
		"these are steps, which multiply the source's strides [%s] and so give [%s]; the result's type has steps of 1",
		ir.Join(from.Strides), ir.Join(layout.Slice(op).Strides)).Fix("Write the steps "+ones, at, ones)
}

func checkSliceRange(c *ir.Checker, op *ir.Op, shape []ir.Extent) {
	offsets, sizes, steps := op.Ints("static_offsets"), op.Ints("static_sizes"), op.Ints("static_strides")
	for i, extent := range shape {
		limit, static := extent.Static()
		switch offset, size, step := offsets[i], sizes[i], steps[i]; {
		case !static || offset == ir.DynamicMarker:
		case offset >= limit:
			c.Errorf(entrySpan(op, "static_offsets", i), CodeSliceRange,
				"dimension %d has %s, so a slice cannot start at %d", i, source.Count(limit, "element"), offset)
		case size != ir.DynamicMarker && step != ir.DynamicMarker && offset+(size-1)*step >= limit:
			c.Errorf(entrySpan(op, "static_sizes", i), CodeSliceRange,
				"dimension %d ends at index %d, but this slice reaches %d + %d*%d = %d",
				i, limit-1, offset, size-1, step, offset+(size-1)*step)
		}
	}
}
