package ide

import (
	"iter"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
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

// Colours yields the names and builtin types on the lines of a span.
func Colours(s *analysis.Snapshot, span source.Span) iter.Seq[Colour] {
	return func(yield func(Colour) bool) {
		for token := range tokens(s.Text, s.Text.LineAround(span.Start).Union(s.Text.LineAround(span.End))) {
			if colour, ok := colourOf(s, token); ok && !yield(colour) {
				return
			}
		}
	}
}

func colourOf(s *analysis.Snapshot, token lex.Token) (c Colour, ok bool) {
	c.Span = token.Span()
	if token.Kind == lex.Word || token.Kind == lex.String {
		if op := s.OpAt(token.Start); op.Block != nil && op.NameSpan() == c.Span {
			c.Kind = OpKind
			return c, true
		}
		c.Kind = TypeKind
		return c, lex.IsScalarType(token.Text) || strings.Contains(" memref vector tensor complex tuple ", " "+token.Text+" ")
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
