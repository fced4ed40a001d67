package quickfix

import (
	"slices"

	"memref-lsp/analysis"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// redefineAlias replaces the edits of an alias's uses by one of its definition.
// It fails unless first is such an edit, and every other use of the alias becomes the same type.
func redefineAlias(snapshot *analysis.Snapshot, first source.Edit, edits []source.Edit) ([]source.Edit, bool) {
	section := snapshot.SectionAt(first.Span.Start)
	alias := section.Terms.Alias(snapshot.Text.Slice(first.Span))
	if alias == nil {
		return nil, false
	}
	definition := section.Body().NodeSpan(alias.Node)
	others := slices.Clone(edits)
	for _, use := range tokensOf(snapshot.Text, section, alias.Name) {
		if definition.Contains(use) {
			continue
		}
		i := slices.Index(others, source.Edit{Span: use, Text: first.Text})
		if i < 0 {
			return nil, false
		}
		others = slices.Delete(others, i, i+1)
	}
	value := section.Body().Node.At(alias.Node).Pieces[1].Span(definition.Start) // after the name
	return source.InOrder(append(others, source.Edit{Span: value, Text: first.Text})), true
}

// tokensOf returns where a section has a token. So it finds those in foreign ops and in other types too.
func tokensOf(text *source.Text, section *analysis.Section, wanted string) (spans []source.Span) {
	whole := section.Span()
	l := lex.Lexer{Src: text.Slice(whole)}
	for token := l.Next(); token.Kind != lex.EOF; token = l.Next() {
		if token.Text == wanted {
			spans = append(spans, token.Span().Shift(whole.Start))
		}
	}
	return spans
}
