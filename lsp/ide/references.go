package ide

import (
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Definition returns where the name at offset is defined.
func Definition(s *analysis.Snapshot, offset int) (span source.Span, ok bool) {
	e := entityOf(s, tokenAt(s, offset))
	if e == (entity{}) {
		return captureDefinition(s, offset)
	}
	return e.definition(s.SectionAt(offset)), true
}

// Reference is one place where a name is written.
type Reference struct {
	Span    source.Span // without the #1 of a grouped result
	Defines bool
}

// References returns all places that name what the name at offset does, in the order of the text.
func References(s *analysis.Snapshot, offset int) (all []Reference) {
	e, section := entityOf(s, tokenAt(s, offset)), s.SectionAt(offset)
	if e == (entity{}) {
		return captureReferences(s, offset)
	}
	scope, name := e.scope(section)
	definition := e.definition(section)
	for token := range tokensWith(s.Text, scope, name) {
		if strings.Contains(token.Text, name) && entityOf(s, token).isDefinedAt(section, definition) {
			all = append(all, Reference{nameSpan(token), token.Start == definition.Start})
		}
	}
	return all
}

func nameSpan(token lex.Token) source.Span {
	if token.Kind == lex.Value {
		token.Text, _, _ = strings.Cut(token.Text, "#")
	}
	return token.Span()
}
