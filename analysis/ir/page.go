package ir

import (
	"sync/atomic"
	"weak"

	"memref-lsp/parser"
)

// page holds the ops of one chunk of a long region. The region points to it only weakly, and
// each of its ops strongly. So the collector drops the typed ops that nobody is looking at,
// and nobody can tell: whoever still has an op, a value or a block finds the same one again.
type page struct{ ops []atomic.Pointer[Op] }

type pageRef = atomic.Pointer[weak.Pointer[page]]

// slotOf returns where the op of a node is kept, and in a long region the page of that.
func (r *Region) slotOf(place parser.Place) (*atomic.Pointer[Op], *page) {
	if r.pages == nil {
		return &r.ops[place.InChunk], nil
	}
	chunk, _ := r.Node.Chunk(place.Chunk)
	page := loadPage(&r.pages[place.Chunk], chunk.Len())
	return &page.ops[place.InChunk], page
}

func loadPage(ref *pageRef, size int) *page {
	for {
		current := ref.Load()
		if current != nil {
			if live := current.Value(); live != nil {
				return live
			}
		}
		fresh := &page{ops: make([]atomic.Pointer[Op], size)}
		if ref.CompareAndSwap(current, new(weak.Make(fresh))) {
			return fresh
		}
	}
}
