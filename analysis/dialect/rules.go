package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// Rules that ops of several dialects share.

// checkPassed checks the values that op passes on against the types that their
// receiver, named as in "@f returns", declares at the given place.
func checkPassed(c *ir.Checker, op *ir.Op, uses []ir.Use, want []ir.Type, receiver string, declared source.Span) {
	if len(uses) != len(want) {
		c.Errorf(op.NameSpan(), ir.CodeSignature, "%s %s, but this %s has %d",
			receiver, source.Count(len(want), "value"), op.Name(), len(uses)).
			Note(declared, "declared here")
		return
	}
	for i := range uses {
		if use := &uses[i]; !ir.MayEqual(use.Type, want[i]) && !isMistyped(use) {
			c.Errorf(use.Span(), ir.CodeSignature, "%s %s in this position, but %s is %s",
				receiver, want[i], use.Ref(), use.Type).
				Note(declared, "declared here")
		}
	}
}

// isMistyped reports whether a use is written with another type than its value has, and so has its error.
func isMistyped(use *ir.Use) bool {
	v := use.Value()
	return v != nil && !ir.MayEqual(use.Type, v.Type)
}

// checkIndices checks that an access has one index per dimension.
func checkIndices(c *ir.Checker, op *ir.Op, shaped, indices string) {
	t := op.TypeOf(shaped)
	shape, _ := ir.ShapeOf(t)
	if count := len(op.Operands(indices)); count != len(shape) {
		c.Errorf(op.SpanOf(indices), CodeIndexCount, "%s takes %s, not %d", t, source.Count(len(shape), "index"), count)
	}
}

// CodeIndexCount marks an access whose subscripts do not match the rank.
const CodeIndexCount source.Code = "index-count"

// referenced returns the op of the given kind that a symbol attribute names.
// If there is none it returns nil, and reports that where it is certain.
func referenced(c *ir.Checker, op *ir.Op, attribute, kind string) *ir.Op {
	ref := op.Attr(attribute).(*ir.SymbolRef)
	switch target, certain := op.Resolve(ref); {
	case target.Is(kind):
		return target
	case target == nil && certain:
		c.Errorf(op.AttrSpan(attribute), ir.CodeSymbol, "there is no %s named %s", kind, ref)
	case target != nil && target.Def != nil:
		c.Errorf(op.AttrSpan(attribute), ir.CodeSymbol, "%s is a %s, not a %s", ref, target.Name(), kind).
			Note(target.SymbolSpan(), "defined here")
	}
	return nil
}

// checkVisibility checks the sym_visibility of a symbol.
func checkVisibility(c *ir.Checker, op *ir.Op) {
	if op.Attr("sym_visibility") == nil {
		return
	}
	if word := op.Keyword("sym_visibility"); !slices.Contains(visibilities, word) {
		c.Errorf(op.AttrSpan("sym_visibility"), ir.CodeAttribute, "a symbol is public, private or nested, not %s",
			source.Quote(word))
	}
}

var visibilities = []string{"public", "private", "nested"}

// entrySpan returns where the i-th entry of a list of integers is written.
func entrySpan(op *ir.Op, list string, i int) source.Span {
	if spans := op.Spans(list); i < len(spans) {
		return spans[i]
	}
	return op.AttrSpan(list)
}

// checkElementsMatch checks that a name has the elements of another. A scalar is its own element.
func checkElementsMatch(c *ir.Checker, op *ir.Op, name, like string) {
	got, want := op.TypeOf(name), op.TypeOf(like)
	if !ir.MayEqual(ir.ElementOf(got), ir.ElementOf(want)) {
		c.Errorf(op.TypeSpan(name), ir.CodeType, "%s and %s must have the same element type, but have %s and %s",
			got, want, ir.ElementOf(got), ir.ElementOf(want))
	}
}

// checkInferred checks a written type against the one that follows from the rest of the op.
func checkInferred(c *ir.Checker, op *ir.Op, name string, want ir.Type) {
	got, at := op.TypeOf(name), op.TypeSpan(name)
	if ir.MayEqual(got, want) {
		return
	}
	if d := c.Errorf(at, ir.CodeType, "this %s gives %s, not %s", op.Name(), want, got); at != op.NameSpan() {
		d.Fix("Write "+want.String(), at, want.String())
	}
}

// checkHoles checks that a list of integers has a hole for each of a group of operands.
func checkHoles(c *ir.Checker, op *ir.Op, operands, integers string) {
	if holes, values := ir.CountDynamic(ir.Extents(op.Ints(integers))), len(op.Operands(operands)); holes != values {
		c.Errorf(op.AttrSpan(integers), ir.CodeOperandCount, "%s leaves room for %s, not %d",
			integers, source.Count(holes, "operand"), values)
	}
}

func checkLocality(c *ir.Checker, prefetch *ir.Op) {
	if locality, _ := prefetch.Int("localityHint"); locality < 0 || locality > 3 {
		c.Errorf(prefetch.AttrSpan("localityHint"), ir.CodeAttribute, "locality runs from 0 to 3, not %d", locality)
	}
}
