package dialect

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

func vectorDialects() []Dialect { return []Dialect{vectorDialect()} }

func vectorDialect() Dialect {
	return Dialect{
		Name: "vector",
		Ops: slices.Concat(
			vectorOps(),
			vectorMemoryOps(),
			vectorShapeOps(),
			vectorSliceOps(),
			vectorTransferOps(),
		),
	}
}

func vectorOps() (ops defs) {
	floatVector := kindOf("a vector of floats", anyVector.Predicate, ir.Element{Is: floatType.Predicate})
	anyMask := kindOf("a vector of i1", anyVector.Predicate, ir.Element{Is: ir.OneOf{ir.I1}})
	ops.add(&ir.Def{
		Name:     "vector.print",
		Summary:  "Prints a vector, a number, a string or a mark of punctuation, for debugging.",
		Format:   "($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict",
		Operands: valueDefs{optional("source", kindOf("a vector or a number", isPrintable))},
		Attrs: attrs{
			maybe("stringLiteral", stringAttr),
			maybe("punctuation", angledAttr("#vector.punctuation", "no_punctuation", "newline", "comma", "open", "close")),
		},
		Verify: func(c *ir.Checker, op *ir.Op) {
			if op.Attr("stringLiteral") != nil && (len(op.Uses) > 0 || !slices.Contains([]string{"", "newline"}, op.Keyword("punctuation"))) {
				c.Errorf(op.AttrSpan("stringLiteral"), ir.CodeAttribute, "a string is printed alone, without a value or punctuation")
			}
		},
	}, &ir.Def{
		Name:     "vector.from_elements",
		Summary:  "Makes a vector of scalars, in row-major order.",
		Format:   "$elements attr-dict `:` type($dest)",
		Operands: valueDefs{variadic("elements", elementOf("dest"))},
		Results:  valueDefs{one("dest", fixedVector)},
		Traits:   ir.Pure,
		Verify: func(c *ir.Checker, op *ir.Op) {
			if v := vectorAt(op, "dest"); v.Len() != int64(len(op.Uses)) {
				c.Errorf(op.SpanOf("elements"), ir.CodeOperandCount, "%s has %s, not %d", v, source.Count(v.Len(), "element"), len(op.Uses))
			}
		},
	}, &ir.Def{
		Name:    "vector.step",
		Summary: "Makes the vector 0, 1, 2 and so on.",
		Format:  "attr-dict `:` type($result)",
		Results: valueDefs{one("result", kindOf("a vector of indices with one dimension",
			anyVector.Predicate, ir.Rank(1), ir.Element{Is: ir.OneOf{ir.Index}}))},
		Traits: ir.Pure,
	}, &ir.Def{
		Name:     "vector.fma",
		Summary:  "Multiplies two vectors and adds a third, lane by lane.",
		Format:   "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)",
		Operands: valueDefs{one("lhs", floatVector), one("rhs", sameAs("lhs")), one("acc", sameAs("lhs"))},
		Results:  valueDefs{one("result", sameAs("lhs"))},
		Traits:   ir.Pure,
	}, &ir.Def{
		Name:     "vector.reduction",
		Summary:  "Combines the lanes of a vector into one scalar.",
		Format:   "$kind `,` $vector (`,` $acc^)? (`fastmath` $fastmath^)? attr-dict `:` type($vector) `into` type($dest)",
		Operands: valueDefs{one("vector", anyVector), optional("acc", sameAs("dest"))},
		Results:  valueDefs{one("dest", anyType)},
		Attrs: attrs{
			required("kind", angledAttr("#vector.kind", slices.Concat([]string{"add", "mul"}, integerKinds, floatKinds, []string{"minf", "maxf"})...)),
			fastMath.attr,
		},
		Traits: ir.Pure,
		Verify: verifyReduction,
	}, &ir.Def{
		Name:       "vector.create_mask",
		Summary:    "Makes a mask that is true up to the given size in each dimension.",
		Format:     "$operands attr-dict `:` type($result)",
		Operands:   valueDefs{variadic("operands", indexType)},
		Results:    valueDefs{one("result", anyMask)},
		Traits:     ir.Pure,
		Interfaces: ir.Interfaces{Computes: ir.CreateMask},
		Verify:     func(c *ir.Checker, op *ir.Op) { checkMaskRank(c, op, op.SpanOf("operands"), len(op.Uses)) },
	}, &ir.Def{
		Name:       "vector.constant_mask",
		Interfaces: ir.Interfaces{Computes: ir.ConstantMask},
		Respell:    formerList("mask_dim_sizes", "mask_dim_sizes"),
		Summary:    "Makes a mask that is true up to a constant size in each dimension.",
		Format:     "$mask_dim_sizes attr-dict `:` type($result)",
		Results:    valueDefs{one("result", anyMask)},
		Attrs:      attrs{required("mask_dim_sizes", i64ArrayAttr)},
		Traits:     ir.Pure,
		Verify:     verifyConstantMask,
	})
	return ops
}

var (
	shapedVector = vectorOf("any type", ir.All{})
	maskVector   = vectorOf("i1", ir.OneOf{ir.I1})
	fixedVector  = kindOf("a vector that is not scalable", anyVector.Predicate, ir.Not{Of: ir.IsScalable})

	integerKinds = []string{"minui", "minsi", "maxui", "maxsi", "and", "or", "xor"}
	floatKinds   = []string{"minnumf", "maxnumf", "minimumf", "maximumf"}
)

// vectorOf allows vectors that have at least one dimension.
func vectorOf(elements string, each ir.Predicate) ir.Constraint {
	noun := "a vector of " + elements + " with at least one dimension"
	return kindOf(noun, anyVector.Predicate, hasDimensions, ir.Element{Is: each})
}

// vectorAt returns the type of an operand or result that is declared a vector.
func vectorAt(op *ir.Op, name string) *ir.Vector { return op.TypeOf(name).(*ir.Vector) }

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

var isPrintable = ir.Any{anyVector.Predicate, anyIntegerOrIndex.Predicate, floatType.Predicate}

func verifyReduction(c *ir.Checker, op *ir.Op) {
	v, kind, at := vectorAt(op, "vector"), op.Keyword("kind"), op.AttrSpan("kind")
	if v.Rank() > 1 {
		c.Errorf(op.TypeSpan("vector"), ir.CodeType, "a reduction takes a vector of at most one dimension, not %d", v.Rank())
	}
	checkElementsMatch(c, op, "dest", "vector")
	switch isFloat, renamed := ir.Is[ir.Float](v.Element), strings.TrimSuffix(kind, "f")+"numf"; {
	case kind == "minf" || kind == "maxf":
		if d := c.Outdatedf(at, "MLIR 22 calls this kind %s", renamed); len(op.Spans("kind")) > 0 {
			d.Fix("Write "+renamed, at, "<"+renamed+">")
		}
	case isFloat && slices.Contains(integerKinds, kind), !isFloat && slices.Contains(floatKinds, kind):
		c.Errorf(at, ir.CodeType, "%s cannot combine elements of type %s", source.Quote(kind), v.Element)
	}
}

func checkMaskRank(c *ir.Checker, op *ir.Op, at source.Span, sizes int) {
	if v := vectorAt(op, "result"); sizes != max(v.Rank(), 1) {
		c.Errorf(at, ir.CodeOperandCount, "%s takes %s, not %d", v, source.Count(max(v.Rank(), 1), "size"), sizes)
	}
}

func verifyConstantMask(c *ir.Checker, op *ir.Op) {
	v, sizes, at := vectorAt(op, "result"), op.Ints("mask_dim_sizes"), op.AttrSpan("mask_dim_sizes")
	if checkMaskRank(c, op, at, len(sizes)); c.Failed() {
		return
	}
	if v.Rank() == 0 {
		v = ir.NewVector([]int64{1}, nil, ir.I1)
	}
	for d, size := range sizes {
		checkUpTo(c, entrySpan(op, "mask_dim_sizes", d), "size", size, v.Shape[d])
		if v.Scalable[d] && size != 0 && size != v.Shape[d] {
			c.Errorf(at, CodeLane, "a constant mask covers all of a scalable dimension or none, so this size is 0 or %d", v.Shape[d])
		}
	}
	if slices.Contains(sizes, 0) && slices.Max(sizes) > 0 {
		c.Errorf(at, CodeLane, "a size of 0 empties the whole mask, so all sizes must then be 0")
	}
}

// CodeLane marks a constant position or size that its vector does not have.
const CodeLane source.Code = "lane"

func checkUpTo(c *ir.Checker, at source.Span, noun string, n, most int64) {
	if n < 0 || n > most {
		c.Errorf(at, CodeLane, "this %s is from 0 to %d, not %d", noun, most, n)
	}
}
