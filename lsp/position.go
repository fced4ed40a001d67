package lsp

import (
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"memref-lsp/parser/source"
)

// mapper translates between byte offsets and the client's positions. It is not safe for concurrent use.
type mapper struct {
	text *source.Text
	utf8 bool

	// The last position given, from which the next on its line is counted, as a line may be megabytes long.
	line   source.Span
	offset int
	last   protocol.Position
}

// offsetOf moves a position that is past the end of its line, or inside a character, back.
func (m *mapper) offsetOf(p protocol.Position) int {
	line := m.text.Line(int(p.Line))
	left := int(p.Character)
	for at, r := range m.text.Slice(line) {
		left -= m.width(r)
		if left < 0 {
			return line.Start + at
		}
	}
	return line.End
}

func (m *mapper) width(r rune) int {
	if m.utf8 {
		return utf8.RuneLen(r)
	}
	return utf16.RuneLen(r)
}

func (m *mapper) spanOf(r protocol.Range) source.Span {
	start := m.offsetOf(r.Start)
	return source.Span{Start: start, End: max(start, m.offsetOf(r.End))}
}

func (m *mapper) position(offset int) protocol.Position {
	if m.line.End == 0 || offset < m.offset || offset > m.line.End {
		m.line = m.text.LineAround(offset)
		m.offset, m.last = m.line.Start, protocol.Position{Line: uint32(m.text.LineOf(offset))}
	}
	offset = min(offset, m.line.End)
	for _, r := range m.text.Slice(source.Span{Start: m.offset, End: offset}) {
		m.last.Character += uint32(m.width(r))
	}
	m.offset = offset
	return m.last
}

func (m *mapper) rangeOf(span source.Span) protocol.Range {
	return protocol.Range{Start: m.position(span.Start), End: m.position(span.End)}
}

func (m *mapper) edits(edits []source.Edit) []protocol.TextEdit {
	return convert(edits, func(e source.Edit) protocol.TextEdit {
		return protocol.TextEdit{Range: m.rangeOf(e.Span), NewText: e.Text}
	})
}

func convert[From, To any](all []From, one func(From) To) []To {
	converted := make([]To, len(all))
	for i, item := range all {
		converted[i] = one(item)
	}
	return converted
}
