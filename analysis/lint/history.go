package lint

import "memref-lsp/analysis/ir"

// history lists what has certainly been freed on the way to some place, latest
// first. Places share their common past. The empty history is nil.
type history struct {
	buffer ir.ValueID
	by     *freeing // on one of the paths, if there are several

	before *history
	skip   *history // further back, so that a search takes logarithmic time
	length int
}

func (h *history) len() int {
	if h == nil {
		return 0
	}
	return h.length
}

// first returns the oldest length entries.
func (h *history) first(length int) *history {
	for h.len() > length {
		if h.skip.len() >= length {
			h = h.skip
		} else {
			h = h.before
		}
	}
	return h
}

// frees holds the latest entries of each buffer, in any history.
type frees map[ir.ValueID][]*history

// maxFrees is on how many paths that have not met yet a buffer is remembered as freed.
const maxFrees = 16

// add returns h with one more entry.
func (f frees) add(h *history, buffer ir.ValueID, by *freeing) *history {
	next := &history{buffer: buffer, by: by, before: h, skip: h, length: h.len() + 1}
	if h != nil && h.skip != nil && h.length-h.skip.length == h.skip.length-h.skip.skip.len() {
		next.skip = h.skip.skip
	}
	entries := f[buffer]
	f[buffer] = append(entries[max(0, len(entries)+1-maxFrees):], next)
	return next
}

// find returns what freed a buffer in h, or nil.
func (f frees) find(h *history, buffer ir.ValueID) *freeing {
	for _, entry := range f[buffer] {
		if h.first(entry.length) == entry {
			return entry.by
		}
	}
	return nil
}

// join returns what is in both histories.
func (f frees) join(a, b *history) *history {
	if a.len() > b.len() {
		a, b = b, a
	}
	var both []*history
	for ; b.first(a.len()) != a; a = a.before {
		if f.find(b, a.buffer) != nil {
			both = append(both, a)
		}
	}
	for _, entry := range both {
		a = f.add(a, entry.buffer, entry.by)
	}
	return a
}
