package source

import (
	"math"
	"sort"
	"strings"
)

// chunkSize balances the two things that an edit copies: one chunk, and the list of them.
func chunkSize(textSize int) int { return max(8<<10, 6*int(math.Sqrt(float64(textSize)))) }

// Text is an immutable document. It is cut into chunks of whole lines, so that
// an edit copies one chunk and finding a line scans one chunk.
type Text struct {
	chunks []chunk // never empty
	whole  string  // the text in one piece, until it is edited
}

type chunk struct {
	text        string
	start, line int
	firstEnd    int // of its first line, the only one that may be long
	answers     *answers
}

// NewText returns the text s.
func NewText(s string) *Text {
	return &Text{chunks: appendChunks(nil, s, 0, 0, chunkSize(len(s))), whole: s}
}

// appendChunks cuts a text, at the given place, into chunks of about the given size, or of one longer line.
func appendChunks(chunks []chunk, text string, start, line, size int) []chunk {
	for {
		first, _, _ := strings.Cut(text, "\n")
		cut := len(text)
		if cut > 2*size {
			cut = min(cut, max(len(first), strings.LastIndexByte(text[:size], '\n'))+1)
		}
		chunks = append(chunks, chunk{text[:cut], start, line, len(first), new(answers)})
		if cut == len(text) {
			return chunks
		}
		text, start, line = text[cut:], start+cut, line+strings.Count(text[:cut], "\n")
	}
}

// Edit returns the text after e, whose span must lie in the text.
func (t *Text) Edit(e Edit) *Text {
	i, j := t.chunkAt(e.Span.Start), t.chunkAt(e.Span.End)
	first, last := t.chunks[i], t.chunks[j]
	edited := first.text[:e.Span.Start-first.start] + e.Text + last.text[e.Span.End-last.start:]
	newLines := first.line + strings.Count(edited, "\n") - last.line - strings.Count(last.text, "\n")

	chunks := append(make([]chunk, 0, len(t.chunks)+1), t.chunks[:i]...)
	chunks = appendChunks(chunks, edited, first.start, first.line, chunkSize(t.Len()+e.Growth()))
	for _, c := range t.chunks[j+1:] {
		chunks = append(chunks, chunk{c.text, c.start + e.Growth(), c.line + newLines, c.firstEnd, c.answers})
	}
	return &Text{chunks: chunks}
}

// Apply returns the text after disjoint edits, which all refer to t.
func (t *Text) Apply(edits []Edit) string {
	var out strings.Builder
	text, at := t.String(), 0
	for _, e := range InOrder(edits) {
		out.WriteString(text[at:e.Span.Start])
		out.WriteString(e.Text)
		at = e.Span.End
	}
	out.WriteString(text[at:])
	return out.String()
}

// WithoutLoneCR turns each carriage return that ends a line on its own into a line feed. No offset changes.
func WithoutLoneCR(text string) string {
	if strings.Count(text, "\r") == strings.Count(text, "\r\n") {
		return text
	}
	return strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
}

// Len returns the length in bytes.
func (t *Text) Len() int {
	last := t.chunks[len(t.chunks)-1]
	return last.start + len(last.text)
}

func (t *Text) String() string { return t.Slice(Span{0, t.Len()}) }

// InOnePiece returns the same text, of which any slice costs nothing.
func (t *Text) InOnePiece() *Text {
	if len(t.whole) == t.Len() {
		return t
	}
	return NewText(t.String())
}

// Slice returns the text of a span.
func (t *Text) Slice(s Span) string {
	if t.whole != "" {
		return t.whole[s.Start:s.End]
	}
	var parts []string
	for _, c := range t.chunks[t.chunkAt(s.Start) : t.chunkAt(s.End)+1] {
		parts = append(parts, c.within(s))
	}
	return strings.Join(parts, "")
}

// within returns the chunk's part of a span that touches it.
func (c chunk) within(s Span) string {
	return c.text[max(s.Start-c.start, 0):min(s.End-c.start, len(c.text))]
}

// LineCount returns the number of lines. A final newline starts an empty one.
func (t *Text) LineCount() int { return t.LineOf(t.Len()) + 1 }

// LineOf returns the line, counted from 0, that holds offset.
func (t *Text) LineOf(offset int) int {
	c := t.chunks[t.chunkAt(offset)]
	at := offset - c.start
	return c.line + strings.Count(c.text[min(c.firstEnd, at):at], "\n")
}

// Line returns the span of a line without its line end. A line past the last
// is empty, at the end of the text.
func (t *Text) Line(line int) Span {
	c := t.chunks[sort.Search(len(t.chunks)-1, func(i int) bool { return t.chunks[i+1].line > line })]
	at := 0
	for range line - c.line {
		next := strings.IndexByte(c.text[at:], '\n')
		if next < 0 {
			return Span{t.Len(), t.Len()}
		}
		at += next + 1
	}
	return c.lineFrom(at)
}

// LineAround returns the span of the line that holds offset, without its line end.
func (t *Text) LineAround(offset int) Span {
	c := t.chunks[t.chunkAt(offset)]
	return c.lineAround(offset - c.start)
}

func (c chunk) lineAround(at int) Span {
	if at <= c.firstEnd {
		return c.lineFrom(0)
	}
	return c.lineFrom(strings.LastIndexByte(c.text[:at], '\n') + 1)
}

func (c chunk) lineFrom(at int) Span {
	line := c.text[:c.firstEnd]
	if at > 0 {
		line, _, _ = strings.Cut(c.text[at:], "\n")
	}
	return Span{c.start + at, c.start + at + len(strings.TrimSuffix(line, "\r"))}
}

func (t *Text) chunkAt(offset int) int {
	return sort.Search(len(t.chunks)-1, func(i int) bool { return t.chunks[i+1].start > offset })
}
