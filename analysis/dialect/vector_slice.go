package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// The ops that take a part out of a vector, or put one in.

func vectorSliceOps() (ops defs) {
	const (
		position = "custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict"
		// After MLIR 22, the lists of a slice stand outside the braces.
		offsets = "(`offsets` `=` $offsets^ `,` "
		sizes   = "`sizes` `=` $sizes `,` "
		strides = "`strides` `=` $strides)? "
	)
	scalableRow := kindOf("a scalable vector with one dimension", rowVector.Predicate, ir.IsScalable)
	ops.add(&ir.Def{
		Name:     "vector.extract",
		Summary:  "Gives the element or the smaller vector at a position.",
		Format:   "$source `` " + position + " `:` type($result) (`from` type($source)^)?",
		Operands: valueDefs{one("source", anyVector), variadic("dynamic_position", indexType)},
		Results:  valueDefs{one("result", anyType)},
		Attrs:    attrs{required("static_position", i64ArrayAttr)},
		Traits:   ir.Pure,
		Respell:  formerList("position", "static_position"),
		Build:    buildOldExtract,
		Verify:   verifyExtract,
	}, &ir.Def{
		Name:    "vector.insert",
		Summary: "Gives a vector with the element or the smaller vector at a position replaced.",
		Format:  "$valueToStore `,` $dest " + position + " `:` type($valueToStore) `into` type($dest)",
		Operands: valueDefs{
			one("valueToStore", anyType), one("dest", anyVector), variadic("dynamic_position", indexType),
		},
		Results: valueDefs{one("result", sameAs("dest"))},
		Attrs:   attrs{required("static_position", i64ArrayAttr)},
		Traits:  ir.Pure,
		Respell: formerList("position", "static_position"),
		Verify:  verifyInsert,
	}, &ir.Def{
		Name:     "vector.extract_strided_slice",
		Summary:  "Gives a block of a vector, by its offsets and sizes in the leading dimensions.",
		Format:   "$source " + offsets + sizes + strides + "attr-dict `:` type($source) `to` type($result)",
		Operands: valueDefs{one("source", shapedVector)},
		Results:  valueDefs{one("result", shapedVector)},
		Attrs: attrs{
			required("offsets", i64ListAttr), required("sizes", i64ListAttr), required("strides", i64ListAttr),
		},
		Traits: ir.Pure,
		Verify: verifyExtractSlice,
	}, &ir.Def{
		Name:    "vector.insert_strided_slice",
		Summary: "Gives a vector with the block at the given offsets replaced.",
		Format: "$valueToStore `,` $dest " + offsets + strides +
			"attr-dict `:` type($valueToStore) `into` type($dest)",
		Operands: valueDefs{one("valueToStore", shapedVector), one("dest", shapedVector)},
		Results:  valueDefs{one("result", sameAs("dest"))},
		Attrs:    attrs{required("offsets", i64ListAttr), required("strides", i64ListAttr)},
		Traits:   ir.Pure,
		Verify:   verifyInsertSlice,
	}, &ir.Def{
		Name:     "vector.scalable.extract",
		Summary:  "Gives the run of lanes that starts at a position of a scalable vector.",
		Format:   "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)",
		Operands: valueDefs{one("source", scalableRow)},
		Results:  valueDefs{one("result", rowVector)},
		Attrs:    attrs{required("pos", i64Attr)},
		Traits:   ir.Pure,
		Verify:   func(c *ir.Checker, op *ir.Op) { checkSubvector(c, op, "result", "source") },
	}, &ir.Def{
		Name:     "vector.scalable.insert",
		Summary:  "Gives a scalable vector with the run of lanes that starts at a position replaced.",
		Format:   "$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)",
		Operands: valueDefs{one("valueToStore", rowVector), one("dest", scalableRow)},
		Results:  valueDefs{one("result", sameAs("dest"))},
		Attrs:    attrs{required("pos", i64Attr)},
		Traits:   ir.Pure,
		Verify:   func(c *ir.Checker, op *ir.Op) { checkSubvector(c, op, "valueToStore", "dest") },
	})
	return ops
}

// partAt returns the type of what a position with the given number of entries selects.
func partAt(v *ir.Vector, depth int) ir.Type {
	if depth >= v.Rank() {
		return v.Element
	}
	return ir.NewVector(v.Shape[depth:], v.Scalable[depth:], v.Element)
}

// buildOldExtract understands the spelling of MLIR 17 and before, whose one type is the source's.
func buildOldExtract(b *ir.Builder) {
	op := b.Op
	if v, ok := op.Result().Type.(*ir.Vector); ok && op.TypeOf("source") == nil {
		op.Operand("source").Type = v
		op.Result().Type = partAt(v, len(op.Ints("static_position")))
	}
}

func checkPosition(c *ir.Checker, op *ir.Op, v *ir.Vector, part string) {
	position := op.Ints("static_position")
	holes, given := ir.CountDynamic(ir.Extents(position)), len(op.Operands("dynamic_position"))
	switch t, isVector := op.TypeOf(part).(*ir.Vector); {
	case isVector && t.Rank() == 0:
		c.Errorf(op.TypeSpan(part), ir.CodeType, "one element of a vector is a scalar, so write %s, not %s",
			t.Element, t)
	case holes != given:
		c.Errorf(op.NameSpan(), ir.CodeOperandCount, "the position has %s, but there are operands for %d",
			source.Count(holes, "dynamic entry"), given)
	case len(position) > v.Rank():
		c.Errorf(op.AttrSpan("static_position"), CodeIndexCount, "%s takes at most %s, not %d",
			v, source.Count(v.Rank(), "index"), len(position))
	default:
		for d, n := range position {
			if n != ir.DynamicMarker && n != poisonLane {
				checkUpTo(c, entrySpan(op, "static_position", d), "position", n, v.Shape[d]-1)
			}
		}
	}
}

func verifyExtract(c *ir.Checker, op *ir.Op) {
	v, got := vectorAt(op, "source"), op.Result().Type
	checkPosition(c, op, v, "result")
	if _, written := op.Operand("source").TypeSpan(); !written && !c.Failed() {
		at := op.TypeSpan("result")
		c.Outdatedf(at, "MLIR 22 also writes the type of the result here").
			Fix("Add the result's type", source.Span{Start: at.Start, End: at.Start}, got.String()+" from ")
	}
	want := partAt(v, len(op.Ints("static_position")))
	isOneOf := func(single, scalar ir.Type) bool {
		t, ok := single.(*ir.Vector)
		return ok && slices.Equal(t.Shape, []int64{1}) && t.Element == scalar
	}
	if !isOneOf(want, got) && !isOneOf(got, want) { // MLIR lets one stand for the other
		checkInferred(c, op, "result", want)
	}
}

func verifyInsert(c *ir.Checker, op *ir.Op) {
	v, part := vectorAt(op, "dest"), op.TypeOf("valueToStore")
	checkElementsMatch(c, op, "valueToStore", "dest")
	checkPosition(c, op, v, "valueToStore")
	rank, depth := 0, len(op.Ints("static_position"))
	if t, ok := part.(*ir.Vector); ok {
		rank = t.Rank()
	}
	if depth+rank != v.Rank() { // MLIR compares no sizes
		c.Errorf(op.TypeSpan("valueToStore"), ir.CodeType, "this position of %s holds %s, not %s",
			v, partAt(v, depth), part)
	}
}

// checkSubvector checks a run of lanes in a scalable vector.
func checkSubvector(c *ir.Checker, op *ir.Op, part, whole string) {
	checkElementsMatch(c, op, part, whole)
	v := vectorAt(op, part)
	if pos, _ := op.Int("pos"); uint64(pos)%uint64(v.Len()) != 0 {
		c.Errorf(op.AttrSpan("pos"), CodeLane, "a %s starts at a multiple of %d, not at %d", v, v.Len(), pos)
	}
}

// checkSlice checks that a block fits the leading dimensions of v.
func checkSlice(c *ir.Checker, op *ir.Op, v *ir.Vector, sizes []int64) {
	for d, offset := range op.Ints("offsets") {
		checkUpTo(c, op.AttrSpan("offsets"), "offset", offset, v.Shape[d]-1)
		switch size := sizes[d]; {
		case size < 1 || size > v.Shape[d]-offset:
			c.Errorf(op.AttrSpan("offsets"), CodeLane, "a size of %d at offset %d does not fit dimension %d of %s",
				size, offset, d, v)
		case v.Scalable[d] && size != v.Shape[d] && d >= len(sizes)-len(op.Ints("strides")):
			c.Errorf(op.AttrSpan("offsets"), CodeLane,
				"a slice takes all of a scalable dimension, such as dimension %d of %s", d, v)
		}
	}
	if slices.ContainsFunc(op.Ints("strides"), func(stride int64) bool { return stride != 1 }) {
		c.Errorf(op.AttrSpan("strides"), ir.CodeAttribute, "the strides of a vector's slice are all 1")
	}
}

func verifyExtractSlice(c *ir.Checker, op *ir.Op) {
	v, sizes := vectorAt(op, "source"), op.Ints("sizes")
	if len(op.Ints("offsets")) != len(sizes) || len(op.Ints("strides")) != len(sizes) || len(sizes) > v.Rank() {
		c.Errorf(op.AttrSpan("sizes"), ir.CodeAttribute,
			"offsets, sizes and strides need one length, of at most %d for %s", v.Rank(), v)
		return
	}
	checkSlice(c, op, v, sizes)
	if !c.Failed() {
		checkInferred(c, op, "result", ir.NewVector(slices.Concat(sizes, v.Shape[len(sizes):]), v.Scalable, v.Element))
	}
}

func verifyInsertSlice(c *ir.Checker, op *ir.Op) {
	checkElementsMatch(c, op, "valueToStore", "dest")
	v, part, at := vectorAt(op, "dest"), vectorAt(op, "valueToStore"), op.TypeSpan("valueToStore")
	switch leading := v.Rank() - part.Rank(); {
	case leading < 0:
		c.Errorf(at, ir.CodeType, "%s has more dimensions than %s", part, v)
	case len(op.Ints("offsets")) != v.Rank():
		c.Errorf(op.AttrSpan("offsets"), ir.CodeAttribute, "%s takes %s", v, source.Count(v.Rank(), "offset"))
	case len(op.Ints("strides")) != part.Rank():
		c.Errorf(op.AttrSpan("strides"), ir.CodeAttribute, "%s takes %s", part, source.Count(part.Rank(), "stride"))
	case !slices.Equal(part.Scalable, v.Scalable[leading:]):
		c.Errorf(at, ir.CodeType, "%s and %s must be scalable in the same dimensions", part, v)
	default:
		checkSlice(c, op, v, slices.Concat(slices.Repeat([]int64{1}, leading), part.Shape))
	}
}
