package source

import (
	"iter"
	"strings"
	"sync/atomic"
)

// Phrase is a fixed text, within one line, that documents are searched for. Each
// chunk remembers its answer, so the next version costs only what has changed.
type Phrase struct {
	text  string
	rare  int    // the index of the byte that a search looks for first
	asked uint64 // its bit in a chunk's answers; the next one says that it was found
}

var phrases []Phrase

// NewPhrase makes a phrase for a package-level variable. There can be 32.
func NewPhrase(text string) Phrase {
	phrases = append(phrases, Phrase{text, rarestIn(text), 1 << (2 * len(phrases))})
	return phrases[len(phrases)-1]
}

// rarestIn returns the index of the byte that MLIR is likely to have least of.
func rarestIn(text string) (rarest int) {
	const commonFirst = " e%r,ftmi.ao:x<>c=sln0123456789[]dh()pvuyg"
	rarity := func(i int) uint { return uint(strings.IndexByte(commonFirst, text[i])) } // greatest if not listed
	for i := range len(text) {
		if rarity(i) > rarity(rarest) {
			rarest = i
		}
	}
	return rarest
}

// isIn is [strings.Contains], which is many times slower if the first byte of the phrase is common.
func (p Phrase) isIn(text string) bool {
	for start := 0; start+len(p.text) <= len(text); start++ {
		skipped := strings.IndexByte(text[start+p.rare:], p.text[p.rare])
		if skipped < 0 {
			return false
		}
		start += skipped
		if strings.HasPrefix(text[start:], p.text) {
			return true
		}
	}
	return false
}

type answers = atomic.Uint64

func (c chunk) contains(p Phrase) bool {
	if c.answers.Load()&p.asked == 0 {
		answer := p.asked
		if p.isIn(c.text) {
			answer |= p.asked << 1
		}
		c.answers.Or(answer)
	}
	return c.answers.Load()&(p.asked<<1) != 0
}

// SearchAhead looks for a phrase, so that no later search has to wait.
func (t *Text) SearchAhead(p Phrase) {
	for _, c := range t.chunks {
		c.contains(p)
	}
}

// Contains reports whether a phrase stands within a span.
func (t *Text) Contains(span Span, p Phrase) bool {
	for _, c := range t.chunks[t.chunkAt(span.Start) : t.chunkAt(span.End)+1] {
		if c.contains(p) && strings.Contains(c.within(span), p.text) {
			return true
		}
	}
	return false
}

// slashes are quick to look for, and machine-made text has none.
var slashes = NewPhrase("//")

// Comments yields each comment that holds a phrase.
func (t *Text) Comments(p Phrase) iter.Seq2[Span, string] {
	return func(yield func(Span, string) bool) {
		for _, c := range t.chunks {
			if c.contains(slashes) && c.contains(p) && !c.yieldComments(p, yield) {
				return
			}
		}
	}
}

func (c chunk) yieldComments(p Phrase, yield func(Span, string) bool) (goOn bool) {
	for at := 0; ; {
		found := strings.Index(c.text[at:], p.text)
		if found < 0 {
			return true
		}
		line := c.lineAround(at + found)
		comment := Span{line.Start + commentStart(c.within(line)), line.End}
		if text := c.within(comment); strings.Contains(text, p.text) && !yield(comment, text) {
			return false
		}
		at = max(line.End-c.start, at+found+len(p.text))
	}
}

// commentStart returns where a line's comment starts, or else its length.
func commentStart(line string) int {
	quoted := false
	for i := 0; i < len(line); i++ {
		switch {
		case line[i] == '"':
			quoted = !quoted
		case quoted && line[i] == '\\':
			i++
		case !quoted && strings.HasPrefix(line[i:], "//"):
			return i
		}
	}
	return len(line)
}
