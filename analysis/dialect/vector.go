package dialect

import (
	"slices"
	"strconv"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

func vectorDialects() []Dialect { return []Dialect{vectorDialect(), complexDialect()} }

func vectorDialect() Dialect {
	return Dialect{
		Name:     "vector",
		Complete: true,
		Ops: slices.Concat(
			vectorOps(),
			vectorContractionOps(),
			vectorMaskOps(),
			vectorMemoryOps(),
			vectorReductionOps(),
			vectorShapeOps(),
			vectorSliceOps(),
			vectorTransferOps(),
		),
	}
}

func vectorOps() (ops defs) {
	floatVector := kindOf("a vector of floats", anyVector.Predicate, ir.Element{Is: floatType.Predicate})
	printable := kindOf("a vector or a number",
		ir.Any{anyVector.Predicate, anyIntegerOrIndex.Predicate, floatType.Predicate})
	punctuation := angledWordAttr("#vector.punctuation", "no_punctuation", "newline", "comma", "open", "close")
	ops.add(&ir.Def{
		Name:     "vector.print",
		Summary:  "Prints a vector, a number, a string or a mark of punctuation, for debugging.",
		Format:   "($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict",
		Operands: valueDefs{optional("source", printable)},
		Attrs:    attrs{maybe("stringLiteral", stringAttr), maybe("punctuation", punctuation)},
		Verify:   verifyVectorPrint,
	}, &ir.Def{
		Name:     "vector.from_elements",
		Summary:  "Makes a vector of scalars, in row-major order.",
		Format:   "$elements attr-dict `:` type($dest)",
		Operands: valueDefs{variadic("elements", elementOf("dest"))},
		Results:  valueDefs{one("dest", fixedVector)},
		Traits:   ir.Pure,
		Verify: func(c *ir.Checker, op *ir.Op) {
			if v := vectorAt(op, "dest"); v.Len() != int64(len(op.Uses)) {
				c.Errorf(op.SpanOf("elements"), ir.CodeOperandCount, "%s has %s, not %d",
					v, source.Count(v.Len(), "element"), len(op.Uses))
			}
		},
	}, &ir.Def{
		Name:     "vector.to_elements",
		Summary:  "Takes a vector apart into its scalars, in row-major order.",
		Format:   "$source attr-dict `:` type($source)",
		Operands: valueDefs{one("source", anyVector)},
		Results:  valueDefs{variadic("elements", elementOf("source"))},
		Traits:   ir.Pure,
		Build:    buildToElements,
		Verify: func(c *ir.Checker, op *ir.Op) {
			if v := vectorAt(op, "source"); v.Len() != int64(len(op.Results)) {
				c.Errorf(op.NameSpan(), ir.CodeResultCount, "%s has %s, not %d",
					v, source.Count(v.Len(), "element"), len(op.Results))
			}
		},
	}, &ir.Def{
		Name:    "vector.step",
		Summary: "Makes the vector 0, 1, 2 and so on.",
		Format:  "attr-dict `:` type($result)",
		Results: valueDefs{one("result", stepVector)},
		Traits:  ir.Pure,

		Interfaces: ir.Interfaces{Computes: ir.Step},
	}, &ir.Def{
		Name:    "vector.vscale",
		Summary: "Gives the factor by which this machine stretches each scalable dimension.",
		Format:  "attr-dict",
		Results: valueDefs{one("res", indexType)},
		Traits:  ir.Pure,
	}, &ir.Def{
		Name:     "vector.fma",
		Summary:  "Multiplies two vectors and adds a third, lane by lane.",
		Format:   "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)",
		Operands: valueDefs{one("lhs", floatVector), one("rhs", sameAs("lhs")), one("acc", sameAs("lhs"))},
		Results:  valueDefs{one("result", sameAs("lhs"))},
		Traits:   ir.Pure,
	})
	return ops
}

var (
	shapedVector = vectorOf("any type", ir.All{})
	maskVector   = vectorOf("i1", ir.OneOf{ir.I1})
	fixedVector  = kindOf("a vector that is not scalable", anyVector.Predicate, ir.Not{Of: ir.IsScalable})
	rowVector    = kindOf("a vector with one dimension", anyVector.Predicate, ir.Rank(1))

	// MLIR 22 steps only through indices; later versions also through integers of at least 8 bits.
	stepVector = kindOf("a vector of indices with one dimension", rowVector.Predicate,
		ir.Element{Is: ir.All{integerOrIndex.Predicate, ir.Not{Of: ir.OneOf{ir.I1}}}})
)

// vectorOf allows vectors that have at least one dimension.
func vectorOf(elements string, each ir.Predicate) ir.Constraint {
	noun := "a vector of " + elements + " with at least one dimension"
	return kindOf(noun, anyVector.Predicate, hasDimensions, ir.Element{Is: each})
}

// angledWordAttr is like [angledAttr], but takes exactly one word.
func angledWordAttr(name string, cases ...string) ir.AttrKind {
	kind := angledAttr(name, cases...)
	word := dialectEnumAttr(name, cases...)
	kind.Noun = name + "<...> with " + word.Noun
	kind.Predicate = word.Predicate
	return kind
}

// vectorAt returns the type of an operand or result that is declared a vector.
func vectorAt(op *ir.Op, name string) *ir.Vector { return op.TypeOf(name).(*ir.Vector) }

// pickDims returns the vector that has the given dimensions of v, in that order.
func pickDims(v *ir.Vector, dims []int) *ir.Vector {
	shape, scalable := make([]int64, len(dims)), make([]bool, len(dims))
	for i, d := range dims {
		shape[i], scalable[i] = v.Shape[d], v.Scalable[d]
	}
	return ir.NewVector(shape, scalable, v.Element)
}

// dimText writes the size of a dimension as the type does: 4, or [4].
func dimText(v *ir.Vector, d int) string {
	size := strconv.FormatInt(v.Shape[d], 10)
	if v.Scalable[d] {
		return "[" + size + "]"
	}
	return size
}

// rowBits returns the bits in a scalar or in the last dimension of a vector, or 0 if they are unknown.
func rowBits(t ir.Type) int64 {
	if v, ok := t.(*ir.Vector); ok && v.Rank() > 0 {
		return v.Shape[v.Rank()-1] * rowBits(v.Element)
	}
	if ir.ElementOf(t) == ir.Index {
		return 64
	}
	return int64(ir.BitWidth(ir.ElementOf(t)))
}

func verifyVectorPrint(c *ir.Checker, op *ir.Op) {
	punctuated := op.Attr("punctuation") != nil && op.Keyword("punctuation") != "newline"
	if op.Attr("stringLiteral") != nil && (len(op.Uses) > 0 || punctuated) {
		c.Errorf(op.AttrSpan("stringLiteral"), ir.CodeAttribute,
			"a string is printed alone, without a value or punctuation")
	}
}

func buildToElements(b *ir.Builder) {
	v, ok := b.Op.TypeOf("source").(*ir.Vector)
	if !ok {
		return
	}
	if v.Len() < 1 || v.Len() > parser.MaxResults {
		b.Errorf(b.Op.TypeSpan("source"), parser.CodeLimit,
			"%s has more than %d elements, which is the limit of an op's results", v, parser.MaxResults)
		return
	}
	b.SetResults(slices.Repeat([]ir.Type{v.Element}, int(v.Len())))
}

// CodeLane marks a constant position or size that its vector does not have.
const CodeLane source.Code = "lane"

func checkUpTo(c *ir.Checker, at source.Span, noun string, n, most int64) {
	if n < 0 || n > most {
		c.Errorf(at, CodeLane, "this %s is from 0 to %d, not %d", noun, most, n)
	}
}
