// Package ide holds the editor features. They take a snapshot and byte offsets,
// know nothing of the protocol, and work in files with errors.
package ide

import (
	"iter"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

const byteOrderMark = "\uFEFF"

// tokens yields the tokens and comments of a span that starts between tokens.
func tokens(text *source.Text, span source.Span) iter.Seq[lex.Token] {
	return func(yield func(lex.Token) bool) {
		l := lex.Lexer{Src: text.Slice(span)}
		for token := l.NextOrComment(); token.Kind != lex.EOF; token = l.NextOrComment() {
			token.Start += span.Start
			if !yield(token) {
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

// longestShown is how many bytes of a type, an attribute or an op a hover or a list shows.
const longestShown = 300

// brief cuts a long text short.
func brief(text string) string {
	if len(text) <= longestShown && !isAbridged(text) {
		return text
	}
	text, _, _ = strings.Cut(text[:min(len(text), longestShown)], "…")
	return strings.ToValidUTF8(text, "") + "…"
}

// isAbridged reports whether the spelling of a type leaves out its end, so that it must not be inserted.
func isAbridged(spelling string) bool { return abridgement.MatchString(spelling) }

var abridgement = lazyregexp.New(`…[0-9a-f]{24}`)

// clip returns the start of a span's code, on one line, without comments and short enough to show.
func clip(text *source.Text, span source.Span) string {
	const mostRead = 4 << 10
	var out strings.Builder
	end, cut := span.Start, span.Len() > mostRead
	span.End = min(span.End, span.Start+mostRead)
	for token := range tokens(text, span) {
		if token.Kind == lex.Comment {
			continue
		}
		if out.Len() > 0 && token.Start > end {
			out.WriteByte(' ')
		}
		out.WriteString(token.Text)
		end = token.End()
	}
	if cut {
		out.WriteString("…")
	}
	return brief(out.String())
}

// follows reports whether a text stands directly at an offset.
func follows(text *source.Text, offset int, next string) bool {
	return offset >= 0 && text.Slice(source.Span{Start: offset, End: min(offset+len(next), text.Len())}) == next
}
