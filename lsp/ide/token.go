// Package ide holds the editor features. They take a snapshot and byte offsets,
// know nothing of the protocol, and work in files with errors.
package ide

import (
	"iter"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// tokens yields the tokens and comments of a span that starts between tokens.
func tokens(text *source.Text, span source.Span) iter.Seq[lex.Token] {
	return func(yield func(lex.Token) bool) {
		l := lex.Lexer{Src: text.Slice(span)}
		for token := l.NextOrComment(); token.Kind != lex.EOF; token = l.NextOrComment() {
			if token.Start += span.Start; !yield(token) {
				return
			}
		}
	}
}

// tokenAt returns the token under a cursor. A name or word that ends there wins over punctuation that starts there.
func tokenAt(s *analysis.Snapshot, offset int) (found lex.Token) {
	for token := range tokens(s.Text, s.Text.LineAround(offset)) {
		if token.Start > offset {
			break
		}
		if token.Span().Touches(offset) && (token.Kind != lex.Punct || found.Kind == lex.EOF) {
			found = token
		}
	}
	return found
}

// tokensWith yields the tokens of those lines of a span that contain the given text.
func tokensWith(text *source.Text, span source.Span, part string) iter.Seq[lex.Token] {
	return func(yield func(lex.Token) bool) {
		src := text.Slice(span)
		for at := 0; at < len(src); {
			found := strings.Index(src[at:], part)
			if found < 0 {
				return
			}
			line := text.LineAround(span.Start + at + found)
			for token := range tokens(text, line) {
				if span.Contains(token.Span()) && !yield(token) {
					return
				}
			}
			at = line.End + 1 - span.Start
		}
	}
}

// clip returns the start of a span's text, on one line and short enough to show.
func clip(text *source.Text, span source.Span) string {
	const most = 400
	if span.Len() <= most {
		return strings.Join(strings.Fields(text.Slice(span)), " ")
	}
	span.End = span.Start + most
	return strings.ToValidUTF8(clip(text, span), "") + "…"
}
