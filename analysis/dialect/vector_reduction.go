package dialect

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// The ops that combine the lanes of one vector.

func vectorReductionOps() (ops defs) {
	kind := required("kind", combiningKindAttr)
	ops.add(&ir.Def{
		Name:    "vector.reduction",
		Summary: "Combines the lanes of a vector into one scalar.",
		Format: "$kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict" +
			" `:` type($vector) `into` type($dest)",
		Operands:   valueDefs{one("vector", anyVector), optional("acc", sameAs("dest"))},
		Results:    valueDefs{one("dest", anyType)},
		Attrs:      attrs{kind, fastMath.attr},
		Traits:     ir.Pure,
		Interfaces: maskedBy(ir.MaskOf("vector")),
		Verify:     verifyReduction,
	}, &ir.Def{
		Name:       "vector.multi_reduction",
		Summary:    "Combines the lanes along some dimensions of a vector into an accumulator, which has the others.",
		Format:     "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)",
		Operands:   valueDefs{one("source", shapedVector), one("acc", sameAs("dest"))},
		Results:    valueDefs{one("dest", anyType)},
		Attrs:      attrs{kind, required("reduction_dims", i64ArrayAttr)},
		Traits:     ir.Pure,
		Interfaces: maskedBy(ir.MaskOf("source")),
		Respell:    formerList("reduction_dims", "reduction_dims"),
		Verify:     verifyMultiReduction,
	}, &ir.Def{
		Name:    "vector.scan",
		Summary: "Gives the running results of combining the lanes along one dimension, and the last of them.",
		// After MLIR 22, two attributes stand outside the braces.
		Format: "$kind `,` $source `,` $initial_value" +
			" (`reduction_dim` `=` $reduction_dim^ `,` `inclusive` `=` $inclusive)?" +
			" attr-dict `:` type($source) `,` type($initial_value)",
		Operands: valueDefs{one("source", shapedVector), one("initial_value", anyVector)},
		Results:  valueDefs{one("dest", sameAs("source")), one("accumulated_value", sameAs("initial_value"))},
		Attrs:    attrs{kind, required("reduction_dim", i64Attr), required("inclusive", boolAttr)},
		Traits:   ir.Pure,
		Verify:   verifyScan,
	})
	return ops
}

var (
	integerKinds = []string{"minui", "minsi", "maxui", "maxsi", "and", "or", "xor"}
	floatKinds   = []string{"minnumf", "maxnumf", "minimumf", "maximumf"}
	formerKinds  = map[string]string{"minf": "minnumf", "maxf": "maxnumf"} // up to MLIR 17

	combiningKindAttr = newCombiningKindAttr()
)

// newCombiningKindAttr allows the former kinds, but does not offer them.
func newCombiningKindAttr() ir.AttrKind {
	cases := slices.Concat([]string{"add", "mul"}, integerKinds, floatKinds)
	kind := angledWordAttr("#vector.kind", cases...)
	withFormer := slices.Concat(cases, slices.Sorted(maps.Keys(formerKinds)))
	kind.Predicate = angledWordAttr("#vector.kind", withFormer...).Predicate
	return kind
}

// CombiningKind returns how a reduction, a scan or a product combines two values, by MLIR 22's name.
func CombiningKind(op *ir.Op) string {
	written := op.Keyword("kind")
	return cmp.Or(formerKinds[written], written, "add")
}

// checkKindSpelling warns of a kind by its former name.
func checkKindSpelling(c *ir.Checker, op *ir.Op) {
	former := op.Keyword("kind")
	present, renamed := formerKinds[former]
	if !renamed {
		return
	}
	d := c.Outdatedf(op.AttrSpan("kind"), "MLIR 22 calls this kind %s", present)
	for piece, span := range op.Pieces(parser.Attribute, parser.Dictionary, parser.Properties) {
		// Counted from the end, as the text of a bare <maxf> starts with a name that the file does not have.
		if i := strings.LastIndex(piece.Text, "<"+former+">"); i >= 0 {
			start := span.End - len(piece.Text) + i + len("<")
			d.Fix("Write "+present, source.Span{Start: start, End: start + len(former)}, present)
		}
	}
}

// checkCombiningKind checks that the op's kind can combine elements of the given type.
func checkCombiningKind(c *ir.Checker, op *ir.Op, element ir.Type) {
	kind := CombiningKind(op)
	isInteger, isFloat := anyIntegerOrIndex.Allows(element), floatType.Allows(element)
	suits := isInteger && !slices.Contains(floatKinds, kind) || isFloat && !slices.Contains(integerKinds, kind)
	if !suits {
		c.Errorf(op.AttrSpan("kind"), ir.CodeType, "%s cannot combine elements of type %s", source.Quote(kind), element)
		return
	}
	checkKindSpelling(c, op)
}

func verifyReduction(c *ir.Checker, op *ir.Op) {
	v := vectorAt(op, "vector")
	if v.Rank() > 1 {
		c.Errorf(op.TypeSpan("vector"), ir.CodeType, "a reduction takes a vector of at most one dimension, not %d",
			v.Rank())
	}
	checkElementsMatch(c, op, "dest", "vector")
	checkCombiningKind(c, op, op.Result().Type)
}

// KeptDims returns the dimensions of a vector that are not among the reduced ones.
func KeptDims(v *ir.Vector, reduced ...int64) []int {
	return slices.DeleteFunc(upTo(v.Rank()), func(d int) bool { return slices.Contains(reduced, int64(d)) })
}

// MLIR checks neither that the dimensions exist, nor that the kind suits the elements.
func verifyMultiReduction(c *ir.Checker, op *ir.Op) {
	v := vectorAt(op, "source")
	want := v.Element
	if kept := KeptDims(v, op.Ints("reduction_dims")...); len(kept) > 0 {
		want = pickDims(v, kept)
	}
	checkInferred(c, op, "dest", want)
	checkKindSpelling(c, op)
}

func verifyScan(c *ir.Checker, op *ir.Op) {
	v, initial := vectorAt(op, "source"), vectorAt(op, "initial_value")
	dim, _ := op.Int("reduction_dim")
	if dim < 0 || dim >= int64(v.Rank()) {
		c.Errorf(op.AttrSpan("reduction_dim"), ir.CodeAttribute, "%s has %s, so there is no dimension %d",
			v, source.Count(v.Rank(), "dimension"), dim)
		return
	}
	if want := pickDims(v, KeptDims(v, dim)); !slices.Equal(initial.Shape, want.Shape) { // MLIR compares only the sizes
		c.Errorf(op.TypeSpan("initial_value"), ir.CodeType, "a scan of %s along dimension %d starts from %s, not %s",
			v, dim, want, initial)
	}
	checkCombiningKind(c, op, v.Element)
}
