package source

import (
	"iter"
	"strings"
	"sync"
)

// searches remembers which words a chunk holds, so that searching the next
// version of a text reads only what has changed. Search for fixed words only.
type searches struct {
	mu    sync.Mutex
	found map[string]bool
}

func (c chunk) contains(words string) bool {
	s := c.searches
	s.mu.Lock()
	defer s.mu.Unlock()
	found, known := s.found[words]
	if !known {
		if s.found == nil {
			s.found = map[string]bool{}
		}
		found = strings.Contains(c.text, words)
		s.found[words] = found
	}
	return found
}

// Contains reports whether the given words stand on one line within a span.
func (t *Text) Contains(span Span, words string) bool {
	for _, c := range t.chunks[t.chunkAt(span.Start) : t.chunkAt(span.End)+1] {
		if c.contains(words) && strings.Contains(c.text[max(span.Start-c.start, 0):min(span.End-c.start, len(c.text))], words) {
			return true
		}
	}
	return false
}

// Comments yields the rest of each line from a "//" on, if the line has the
// given words after it.
func (t *Text) Comments(words string) iter.Seq2[Span, string] {
	return func(yield func(Span, string) bool) {
		for _, c := range t.chunks {
			for at := 0; c.contains(words); {
				found := strings.Index(c.text[at:], words)
				if found < 0 {
					break
				}
				line := c.lineFrom(strings.LastIndexByte(c.text[:at+found], '\n') + 1).Shift(-c.start)
				if open := strings.Index(c.text[line.Start:at+found], "//"); open >= 0 {
					if line.Start += open; !yield(line.Shift(c.start), c.text[line.Start:line.End]) {
						return
					}
				}
				at = max(line.End, at+found+len(words))
			}
		}
	}
}
