package ide

import (
	"slices"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Colour is a token with what it means.
type Colour struct {
	Span     source.Span
	Kind     Kind
	Defines  bool
	Argument bool // a value that a function or a region receives
	Constant bool
}

// Colours returns the names, builtin types and FileCheck directives on the lines of a span, in order.
func Colours(s *analysis.Snapshot, span source.Span) []Colour {
	lines := s.Text.LineAround(span.Start).Union(s.Text.LineAround(span.End))
	colours := checkColours(s, lines)
	const margin = 4 << 10 // a whole file may be on one line
	near := source.Span{Start: span.Start - margin, End: span.End + margin}
	for token := range tokens(s.Text, lines) {
		if !near.Touches(token.Start) {
			continue
		}
		if colour, ok := colourOf(s, token); ok {
			colours = append(colours, colour)
		}
	}
	slices.SortFunc(colours, func(a, b Colour) int { return a.Span.Start - b.Span.Start })
	return colours
}

var (
	shapeEnd       = lazyregexp.New(`^x(\d+x)*`)
	compositeTypes = []string{"memref", "vector", "tensor", "complex", "tuple"}
)

func colourOf(s *analysis.Snapshot, token lex.Token) (c Colour, ok bool) {
	c.Span = token.Span()
	if token.Kind == lex.Word || token.Kind == lex.String {
		if op := s.OpAt(token.Start); op.Block != nil && op.NameSpan() == c.Span {
			c.Kind = OpKind
			return c, true
		}
		// The element type is in one word with the end of the shape, as in 4x4xf32.
		word := token.Text[len(shapeEnd.FindString(token.Text)):]
		c.Kind, c.Span.Start = TypeKind, c.Span.End-len(word)
		if slices.Contains(compositeTypes, word) {
			return c, follows(s.Text, c.Span.End, "<")
		}
		return c, lex.IsScalarType(word) && !follows(s.Text, c.Span.End, " =")
	}
	e := entityOf(s, token)
	switch {
	case e.value != nil:
		c.Kind, c.Argument, c.Constant = ValueKind, e.value.Op == nil, e.value.Op.Has(ir.ConstantLike)
	case e.block != nil:
		c.Kind = BlockKind
	case e.symbol != nil:
		c.Kind = symbolKind(e.symbol)
	case e.alias != nil:
		c.Kind = aliasKind(e.alias.Name)
	default:
		return c, false
	}
	c.Defines = e.definition(s.SectionAt(token.Start)).Start == token.Start
	return c, true
}
