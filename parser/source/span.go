// Package source holds what every layer says about text: spans, edits, lines
// and diagnostics. Positions are byte offsets; other units exist only at the wire.
package source

import "slices"

// Span is the half-open byte range [Start, End).
type Span struct{ Start, End int }

// Len returns the number of bytes in the span.
func (s Span) Len() int { return s.End - s.Start }

// Shift returns the span moved by delta bytes.
func (s Span) Shift(delta int) Span { return Span{s.Start + delta, s.End + delta} }

// Touches reports whether a cursor at offset is in the span or at either edge.
func (s Span) Touches(offset int) bool { return s.Start <= offset && offset <= s.End }

// Contains reports whether inner lies wholly in the span.
func (s Span) Contains(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }

// Overlaps reports whether the spans share a byte.
func (s Span) Overlaps(t Span) bool { return s.Start < t.End && t.Start < s.End }

// Union returns the smallest span that covers both.
func (s Span) Union(t Span) Span { return Span{min(s.Start, t.Start), max(s.End, t.End)} }

// Edit replaces a span with new text.
type Edit struct {
	Span Span
	Text string
}

// Growth returns by how many bytes the edit lengthens the text.
func (e Edit) Growth() int { return len(e.Text) - e.Span.Len() }

// InOrder returns edits in the order of the text.
func InOrder(edits []Edit) []Edit {
	return slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int { return a.Span.Start - b.Span.Start })
}
