package dialect

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

// The memref ops that give a buffer another type.

func memrefCastOps() (ops defs) {
	bytes := kindOf("a memref of i8 with one dimension", isFlatMemRef, ir.Element{Is: ir.OneOf{ir.I8}})
	ops.add(
		memRefCast("memref.cast", ir.CastView, verifyMemRefCast,
			"Forgets or asserts sizes, strides, an offset or the rank. The elements stay where they are."),
		memRefCast("memref.memory_space_cast", ir.SameView, verifySpaceCast,
			"Gives the same elements in another memory space."),
		&ir.Def{
			Name: "memref.reinterpret_cast",
			Summary: "Views a buffer with a new offset, sizes and strides. " +
				"The offset counts from the buffer's start, not the source's.",
			Format: "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets) " +
				"`,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes) " +
				"`,` `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides) " +
				"attr-dict `:` type($source) `to` type($result)",
			Operands:   sliceOperands(anyMemRef),
			Results:    valueDefs{one("result", stridedMemRef)},
			Attrs:      sliceAttrs,
			Traits:     ir.Pure | ir.AttrSizedOperandSegments,
			Interfaces: viewing(ir.ReinterpretView, "source"),
			Verify:     verifyReinterpret,
		}, &ir.Def{
			Name:    "memref.view",
			Summary: "Views bytes, from the given one on, as a dense memref of any element type.",
			Format:  "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)",
			Operands: valueDefs{
				one("source", bytes), one("byte_shift", indexType), variadic("sizes", indexType),
			},
			Results:    valueDefs{one("result", rankedMemRef)},
			Traits:     ir.Pure,
			Interfaces: viewing(ir.ByteView, "source"),
			Verify: func(c *ir.Checker, op *ir.Op) {
				checkNoLayout(c, op, "source")
				checkDenseResult(c, op)
				checkDynamicSizes(c, op, "sizes")
			},
		}, &ir.Def{
			Name:    "memref.reshape",
			Summary: "Views a dense memref with the shape that another memref holds.",
			Format:  "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
			Operands: valueDefs{one("source", anyMemRef), one("shape", kindOf("a memref of integers with one dimension",
				isFlatMemRef, ir.Element{Is: integerOrIndex.Predicate}))},
			Results: valueDefs{one("result", anyMemRef)},
			Traits:  ir.Pure,
			Interfaces: ir.Interfaces{
				View: &ir.View{Kind: ir.RetypedView, Source: "source"}, Effects: effects{reads("shape")},
			},
			Verify: verifyReshape,
		})
	return ops
}

func memRefCast(name string, kind ir.ViewKind, verify func(*ir.Checker, *ir.Op), summary string) *ir.Def {
	return &ir.Def{
		Name:       name,
		Summary:    summary,
		Format:     "$source attr-dict `:` type($source) `to` type($dest)",
		Operands:   valueDefs{one("source", anyMemRef)},
		Results:    valueDefs{one("dest", anyMemRef)},
		Traits:     ir.Pure,
		Interfaces: viewing(kind, "source"),
		Verify:     verify,
	}
}

func verifyMemRefCast(c *ir.Checker, op *ir.Op) {
	checkSameElements(c, op, "dest")
	checkSameSpace(c, op, "source", "dest")
	checkShapesMayMatch(c, op, "source", "dest")
	from, fromRanked := op.TypeOf("source").(*ir.MemRef)
	to, toRanked := op.TypeOf("dest").(*ir.MemRef)
	// MLIR 22 rejects a cast between unranked memrefs, which can only be of one type; later versions take it.
	if c.Failed() || !fromRanked || !toRanked || ir.EqualAttr(from.Layout, to.Layout) || anyForeignLayout(op) {
		return
	}
	if change := layoutChange(from, to); change != "" {
		c.Errorf(op.TypeSpan("dest"), CodeCast, "a cast moves no elements, so it cannot change %s", change)
	}
}

// layoutChange names the first thing in which two layouts certainly differ, or returns "".
func layoutChange(from, to *ir.MemRef) string {
	a, aStrided := layout.Of(from)
	b, bStrided := layout.Of(to)
	switch {
	case !aStrided || !bStrided:
		return "a layout that is not strided"
	case !a.Offset.MayEqual(b.Offset):
		return fmt.Sprintf("the offset from %s to %s", a.Offset, b.Offset)
	}
	for i := range a.Strides {
		// Versions after MLIR 22 let a dimension of size 1 change its stride.
		if !a.Strides[i].MayEqual(b.Strides[i]) && !a.Sizes[i].Is(1) && !b.Sizes[i].Is(1) {
			return fmt.Sprintf("the stride of dimension %d from %s to %s", i, a.Strides[i], b.Strides[i])
		}
	}
	return ""
}

func verifySpaceCast(c *ir.Checker, op *ir.Op) {
	from, space := op.TypeOf("source"), ir.SpaceOf(op.Result().Type)
	var want ir.Type = ir.NewUnrankedMemRef(ir.ElementOf(from), space)
	if t, ranked := from.(*ir.MemRef); ranked {
		want = ir.NewMemRef(t.Shape, t.Element, t.Layout, space)
	}
	if !ir.MayEqual(want, op.Result().Type) && !anyForeignLayout(op) {
		wrongResult(c, op, want, "only the memory space changes")
	}
}

func verifyReinterpret(c *ir.Checker, op *ir.Op) {
	checkMixedList(c, op, "offsets", 1, "for the whole view")
	checkMixedList(c, op, "sizes", len(op.Ints("static_sizes")), "")
	checkMixedList(c, op, "strides", len(op.Ints("static_sizes")), "one for each size")
	checkNotNegative(c, op)
	if c.Failed() || anyForeignLayout(op) {
		return
	}
	from, to := op.TypeOf("source"), op.MemRef("result")
	list := func(name string) []ir.Extent { return ir.Extents(op.Ints(name)) }
	given := layout.Static{
		Offset: list("static_offsets")[0], Sizes: list("static_sizes"), Strides: list("static_strides"),
	}
	written, _ := layout.Of(to)
	if promisesNoMore(written, given) && sameSpace(from, to) && ir.MayEqual(ir.ElementOf(from), to.Element) {
		return
	}
	like := ir.NewMemRef(nil, ir.ElementOf(from), nil, ir.SpaceOf(from))
	reason := fmt.Sprintf("this views elements of %s at offset %s with sizes [%s] and strides [%s]",
		like.Element, given.Offset, ir.Join(given.Sizes), ir.Join(given.Strides))
	wrongResult(c, op, layout.Type(given, like), reason)
}

// promisesNoMore reports whether each number of a written layout is either dynamic or the given one.
func promisesNoMore(written, given layout.Static) bool {
	fits := func(written, given ir.Extent) bool { return written.IsDynamic() || written == given }
	return fits(written.Offset, given.Offset) &&
		slices.EqualFunc(written.Sizes, given.Sizes, fits) &&
		slices.EqualFunc(written.Strides, given.Strides, fits)
}

// checkDenseResult checks that the result of a memref.view has no layout, and is in its source's memory space.
func checkDenseResult(c *ir.Checker, op *ir.Op) {
	from, to := op.TypeOf("source"), op.MemRef("result")
	if (!to.IsIdentity() || !sameSpace(from, to)) && !anyForeignLayout(op) {
		want := ir.NewMemRef(to.Shape, to.Element, nil, ir.SpaceOf(from))
		wrongResult(c, op, want, "a view of bytes is dense, and stays in their memory space")
	}
}

func verifyReshape(c *ir.Checker, op *ir.Op) {
	checkSameElements(c, op, "result")
	checkNoLayout(c, op, "source", "result")
	if to, ranked := op.Result().Type.(*ir.MemRef); ranked {
		if length := op.MemRef("shape").Shape[0]; !length.Is(int64(to.Rank())) {
			c.Errorf(op.TypeSpan("shape"), ir.CodeType, "a result of rank %d needs a shape of that length, not %s",
				to.Rank(), length)
		}
	}
}
