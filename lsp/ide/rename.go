package ide

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"memref-lsp/analysis"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

var (
	errNoName      = errors.New("only a value, block, symbol, alias or capture that this file defines can be renamed")
	errNameByAlias = errors.New("this symbol takes its name from an alias, which other code may use too")
)

func (e entity) checkRenamable() error {
	switch {
	case e == entity{}:
		return errNoName
	case e.symbol != nil && e.symbol.SymbolSpan() == e.symbol.NameSpan():
		return errNameByAlias
	}
	return nil
}

// Renamable returns the name at offset, without its sigil, if it can be renamed.
func Renamable(s *analysis.Snapshot, offset int) (source.Span, error) {
	if capture, ok := captureAt(s, offset); ok {
		return capture.Span, nil
	}
	token := tokenAt(s, offset)
	if err := entityOf(s, token).checkRenamable(); err != nil {
		return source.Span{}, err
	}
	span := nameSpan(token)
	span.Start++
	if token.Kind == lex.String {
		span.End--
	}
	return span, nil
}

// Rename returns the edits that rename what the name at offset stands for. The new name may leave out its sigil.
func Rename(s *analysis.Snapshot, offset int, name string) ([]source.Edit, error) {
	if _, ok := captureAt(s, offset); ok {
		return renameCapture(s, offset, strings.TrimSpace(name))
	}
	token := tokenAt(s, offset)
	e := entityOf(s, token)
	if err := e.checkRenamable(); err != nil {
		return nil, err
	}
	name, err := spell(e, token, strings.TrimSpace(name))
	if err != nil {
		return nil, err
	}
	if clash, found := clashOf(s, e, s.SectionAt(offset), name); found {
		return nil, fmt.Errorf("%s is already in use on line %d", name, s.Text.LineOf(clash.Start)+1)
	}
	var edits []source.Edit
	for _, reference := range References(s, offset) {
		edit := source.Edit{Span: reference.Span, Text: name}
		if strings.HasPrefix(s.Text.Slice(reference.Span), `"`) {
			edit.Text = quoted(name[1:]) // the sym_name of the generic form
		} else if runsOn(s.Text, name, edit.Span.End) {
			edit.Text += " "
		}
		edits = append(edits, edit)
	}
	if e.symbol != nil {
		edits = source.InOrder(append(edits, renameInChecks(s, e.symbol, name)...))
	}
	return edits, nil
}

func quoted(name string) string {
	if strings.HasPrefix(name, `"`) {
		return name
	}
	return `"` + name + `"`
}

// runsOn reports whether a name would swallow the text at an offset, as %i would the rest of %0-1.
func runsOn(text *source.Text, name string, offset int) bool {
	next := text.Slice(source.Span{Start: offset, End: min(offset+1, text.Len())})
	l := lex.Lexer{Src: name + next}
	return l.Next().Text != name
}

// spell returns the new name as a token of the same kind as the old one.
func spell(e entity, old lex.Token, name string) (string, error) {
	kind, sigil := old.Kind, old.Text[:1]
	if e.symbol != nil {
		kind, sigil = lex.Symbol, "@"
	}
	bare := strings.TrimPrefix(name, sigil)
	name = sigil + bare
	if e.symbol != nil && !strings.HasPrefix(bare, `"`) {
		name = lex.SymbolToken(bare)
		if name != "@"+bare && !strings.ContainsFunc(bare, needsEscape) {
			name = "@" + quoted(bare)
		}
	}
	l := lex.Lexer{Src: name}
	token := l.Next()
	if token.Kind == lex.Symbol && strings.HasPrefix(name, `@"`) {
		if text, ok := lex.Unquote(token.Text[1:]); !ok || text == "" {
			token.Kind = lex.Invalid
		}
	}
	meansMore := e.value != nil && strings.Contains(name, "#") || e.alias != nil && strings.Contains(name, ".")
	if bare == "" || token.Kind != kind || token.Text != name || meansMore {
		return "", fmt.Errorf("MLIR does not allow the name %s here", source.Quote(name))
	}
	return name, nil
}

func needsEscape(r rune) bool { return r == '"' || r == '\\' || !unicode.IsPrint(r) }

// clashOf returns a place where the name means something else, and could be confused with the entity.
func clashOf(s *analysis.Snapshot, e entity, section *analysis.Section, name string) (at source.Span, found bool) {
	var other entity
	switch {
	case e.symbol != nil:
		other.symbol = e.symbol.Parent().Symbol(lex.SymbolName(name))
	case e.alias != nil:
		other.alias = section.Terms.Alias(name)
	case e.block != nil:
		other.block = e.block.Region.BlockNamed(name)
	default:
		other.value = e.value.Owner().Lookup(name)
		scope, _ := e.scope(section)
		for token := range tokensWith(s.Text, scope, name) {
			hasName := s.Text.Slice(nameSpan(token)) == name
			if hasName && !entityOf(s, token).isDefinedAt(section, e.definition(section)) {
				return token.Span(), true
			}
		}
	}
	if other == (entity{}) || other == e {
		return at, false
	}
	return other.definition(section), true
}
