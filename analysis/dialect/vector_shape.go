package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// The ops that move lanes about without computing.

func vectorShapeOps() (ops defs) {
	const cast = "$source attr-dict `:` type($source) `to` type($result)"
	ops.add(&ir.Def{
		Name:     "vector.broadcast",
		Summary:  "Repeats a scalar or a vector along new leading dimensions, and along those of size 1.",
		Format:   "$source attr-dict `:` type($source) `to` type($vector)",
		Operands: valueDefs{one("source", anyType)},
		Results:  valueDefs{one("vector", anyVector)},
		Traits:   ir.Pure,
		Verify:   verifyBroadcast,

		Interfaces: ir.Interfaces{Computes: ir.Repeat},
	}, &ir.Def{
		Name:     "vector.shuffle",
		Summary:  "Picks lanes or rows from two vectors, which are numbered as one.",
		Format:   "$v1 `,` $v2 $mask attr-dict `:` type($v1) `,` type($v2)",
		Operands: valueDefs{one("v1", fixedVector), one("v2", fixedVector)},
		Results:  valueDefs{one("vector", derived(anyType, shuffled{}))},
		Attrs:    attrs{required("mask", i64ArrayAttr)},
		Traits:   ir.Pure,
		Verify:   verifyShuffle,
	}, &ir.Def{
		Name:     "vector.interleave",
		Summary:  "Takes lanes from two vectors in turn, which makes each row twice as long.",
		Format:   "$lhs `,` $rhs attr-dict `:` type($lhs) (`->` type($result)^)?",
		Operands: valueDefs{one("lhs", anyVector), one("rhs", sameAs("lhs"))},
		Results:  valueDefs{one("result", derived(anyType, interleaved{}))},
		Traits:   ir.Pure,
		Verify:   checkInterleaveSpelling,
	}, &ir.Def{
		Name:     "vector.deinterleave",
		Summary:  "Splits each row of a vector into its even and its odd lanes.",
		Format:   "$source attr-dict `:` type($source) `->` type($res1)",
		Operands: valueDefs{one("source", shapedVector)},
		Results:  valueDefs{one("res1", shapedVector), one("res2", sameAs("res1"))},
		Traits:   ir.Pure,
		Verify:   verifyDeinterleave,
	}, &ir.Def{
		Name:     "vector.shape_cast",
		Summary:  "Gives the lanes of a vector another shape, keeping their row-major order.",
		Format:   cast,
		Operands: valueDefs{one("source", anyVector)},
		Results:  valueDefs{one("result", anyVector)},
		Traits:   ir.Pure,
		Verify:   verifyShapeCast,
	}, &ir.Def{
		Name:     "vector.bitcast",
		Summary:  "Reads the bits of each row of a vector as elements of another type.",
		Format:   cast,
		Operands: valueDefs{one("source", anyVector)},
		Results:  valueDefs{one("result", anyVector)},
		Traits:   ir.Pure,
		Verify:   verifyVectorBitcast,
	}, &ir.Def{
		Name:     "vector.transpose",
		Respell:  formerList("transp", "permutation"),
		Summary:  "Reorders the dimensions of a vector.",
		Format:   "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)",
		Operands: valueDefs{one("vector", anyVector)},
		Results:  valueDefs{one("result", anyVector)},
		Attrs:    attrs{required("permutation", i64ArrayAttr)},
		Traits:   ir.Pure,
		Verify:   verifyVectorTranspose,
	})
	return ops
}

func verifyBroadcast(c *ir.Checker, op *ir.Op) {
	checkElementsMatch(c, op, "vector", "source")
	to, at := vectorAt(op, "vector"), op.TypeSpan("vector")
	from, isVector := op.TypeOf("source").(*ir.Vector)
	if !isVector {
		if t := op.TypeOf("source"); t != ir.ElementOf(t) {
			c.Errorf(op.TypeSpan("source"), ir.CodeType, "only a scalar or a vector can be broadcast, not %s", t)
		}
		return
	}
	added := to.Rank() - from.Rank()
	if added < 0 {
		c.Errorf(at, ir.CodeType, "a broadcast drops no dimensions, but %s has fewer than %s", to, from)
		return
	}
	for d, size := range from.Shape {
		stretches := size == 1 && !from.Scalable[d]
		if !stretches && dimText(from, d) != dimText(to, added+d) {
			c.Errorf(at, ir.CodeType, "only a size of 1 can grow, but dimension %d of %s differs in %s", d, from, to)
		}
	}
}

// rows returns the size of a vector's first dimension, and the shape of the rest.
func rows(v *ir.Vector) (count int64, rest []int64) {
	if v.Rank() == 0 {
		return 1, nil
	}
	return v.Shape[0], v.Shape[1:]
}

// shuffled has a row of the first operand for each entry of the mask.
type shuffled struct{}

func (shuffled) String() string { return "shuffled" }

func (shuffled) Derive(op *ir.Op, _ int) ir.Type {
	v := vectorAt(op, "v1")
	_, rest := rows(v)
	picked := max(len(op.Ints("mask")), 1)
	return ir.NewVector(slices.Concat([]int64{int64(picked)}, rest), nil, v.Element)
}

// poisonLane is the position that stands for an undefined lane.
const poisonLane = -1

func verifyShuffle(c *ir.Checker, op *ir.Op) {
	checkElementsMatch(c, op, "v2", "v1")
	v1, v2 := vectorAt(op, "v1"), vectorAt(op, "v2")
	first, rest1 := rows(v1)
	second, rest2 := rows(v2)
	if v1.Rank() != v2.Rank() || !slices.Equal(rest1, rest2) {
		c.Errorf(op.TypeSpan("v2"), ir.CodeType, "%s and %s may differ only in the size of their first dimension",
			v1, v2)
	}
	if len(op.Ints("mask")) == 0 {
		c.Errorf(op.NameSpan(), CodeLane, "a shuffle picks at least one lane")
	}
	for i, lane := range op.Ints("mask") {
		if lane < poisonLane || lane >= first+second {
			checkUpTo(c, entrySpan(op, "mask", i), "position", lane, first+second-1)
		}
	}
}

// withRowLength returns v with another size in its last dimension.
func withRowLength(v *ir.Vector, length int64) *ir.Vector {
	return ir.NewVector(slices.Concat(v.Shape[:v.Rank()-1], []int64{length}), v.Scalable, v.Element)
}

// interleaved has rows twice as long as those of the first operand.
type interleaved struct{}

func (interleaved) String() string { return "interleaved" }

func (interleaved) Derive(op *ir.Op, _ int) ir.Type {
	v := vectorAt(op, "lhs")
	if v.Rank() == 0 {
		return ir.NewVector([]int64{2}, nil, v.Element)
	}
	return withRowLength(v, 2*v.Shape[v.Rank()-1])
}

// checkInterleaveSpelling warns of the form that interleave first had, without its result's type.
func checkInterleaveSpelling(c *ir.Checker, op *ir.Op) {
	if _, written := op.Result().TypeSpan(); written {
		return
	}
	at := op.TypeSpan("lhs")
	c.Outdatedf(at, "MLIR 22 also writes the type of the result here").
		Fix("Add the result's type", source.Span{Start: at.End, End: at.End}, " -> "+op.Result().Type.String())
}

func verifyDeinterleave(c *ir.Checker, op *ir.Op) {
	v := vectorAt(op, "source")
	length := v.Shape[v.Rank()-1]
	if length%2 != 0 {
		c.Errorf(op.TypeSpan("source"), ir.CodeType, "a row of %s has %s, which make no equal halves",
			v, source.Count(length, "lane"))
		return
	}
	checkInferred(c, op, "res1", withRowLength(v, length/2))
}

func verifyShapeCast(c *ir.Checker, op *ir.Op) {
	checkElementsMatch(c, op, "result", "source")
	from, to, at := vectorAt(op, "source"), vectorAt(op, "result"), op.TypeSpan("result")
	scalable := func(v *ir.Vector) int {
		return len(slices.DeleteFunc(slices.Clone(v.Scalable), func(is bool) bool { return !is }))
	}
	if from.Len() != to.Len() {
		c.Errorf(at, ir.CodeType, "%s has %s, but %s has %d", from, source.Count(from.Len(), "element"), to, to.Len())
	} else if scalable(from) != scalable(to) {
		c.Errorf(at, ir.CodeType, "%s has %s, but %s has %d",
			from, source.Count(scalable(from), "scalable dimension"), to, scalable(to))
	}
}

func verifyVectorBitcast(c *ir.Checker, op *ir.Op) {
	from, to, at := vectorAt(op, "source"), vectorAt(op, "result"), op.TypeSpan("result")
	leading := max(from.Rank()-1, 0)
	if from.Rank() != to.Rank() || !slices.Equal(from.Shape[:leading], to.Shape[:leading]) {
		c.Errorf(at, ir.CodeType, "%s and %s may differ only in the size of their last dimension", from, to)
	} else if a, b := rowBits(from), rowBits(to); a != b && a > 0 && b > 0 {
		c.Errorf(at, ir.CodeType, "a row of %s has %d bits, but one of %s has %d", from, a, to, b)
	}
}

func verifyVectorTranspose(c *ir.Checker, op *ir.Op) {
	from, order := vectorAt(op, "vector"), op.Ints("permutation")
	dims := make([]int, len(order))
	for i, d := range order {
		dims[i] = int(d)
	}
	if !slices.Equal(slices.Sorted(slices.Values(dims)), upTo(from.Rank())) {
		c.Errorf(op.AttrSpan("permutation"), ir.CodeAttribute, "[%s] must name each of the %s of %s once",
			ir.Join(order), source.Count(from.Rank(), "dimension"), from)
		return
	}
	want := pickDims(from, dims)
	checkElementsMatch(c, op, "result", "vector")
	if !slices.Equal(want.Shape, vectorAt(op, "result").Shape) { // MLIR does not compare which are scalable
		checkInferred(c, op, "result", want)
	}
}
