package parser

import (
	"iter"
	"sort"
	"sync/atomic"

	"memref-lsp/parser/source"
)

// ChunkWidth is the length of text at which a [Chunk] is full. Only tests change it.
var ChunkWidth = 32 << 10

// Chunk is a run of neighbouring nodes. It is the unit that the versions of a long region share,
// so an edit costs one chunk and the list of them. A node wider than a chunk has one to itself.
type Chunk struct {
	entries []entry
	end     int32 // from its start, where its last node ends
	reach   int32 // and how far the parser looked
	traits
	mayDefine nameBits // of the values, blocks and aliases that its nodes define
	names     atomic.Pointer[[]nodeName]

	// Memo is for the layer above, to keep what it has worked out from these nodes alone.
	Memo atomic.Value
}

// entry is a node, and where it starts in its chunk.
type entry struct {
	node  *Node
	start int32
}

// Len returns the number of nodes.
func (c *Chunk) Len() int { return len(c.entries) }

// At returns the i-th node.
func (c *Chunk) At(i int) *Node { return c.entries[i].node }

func (c *Chunk) width() int { return int(c.end) }

// placedChunk is a chunk, with the index and the offset in its region of its first node.
type placedChunk struct {
	*Chunk
	first, start int32
}

// nodeList holds the nodes of a region.
type nodeList struct{ chunks []placedChunk }

// Len returns the number of nodes.
func (l *nodeList) Len() int {
	if len(l.chunks) == 0 {
		return 0
	}
	last := l.chunks[len(l.chunks)-1]
	return int(last.first) + last.Len()
}

// Chunks returns the number of chunks.
func (l *nodeList) Chunks() int { return len(l.chunks) }

// Chunk returns the n-th chunk, and the index of its first node.
func (l *nodeList) Chunk(n int) (chunk *Chunk, first int) {
	return l.chunks[n].Chunk, int(l.chunks[n].first)
}

// ChunkOf returns the number of the chunk that holds the i-th node.
func (l *nodeList) ChunkOf(i int) int {
	low, high := 0, len(l.chunks)
	for high-low > 1 {
		middle := (low + high) / 2
		if int(l.chunks[middle].first) <= i {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// At returns the i-th node.
func (l *nodeList) At(i int) *Node {
	chunk := &l.chunks[l.ChunkOf(i)]
	return chunk.entries[i-int(chunk.first)].node
}

// Place is a node, and where it is in its region.
type Place struct {
	Node           *Node
	Start          int
	Chunk, InChunk int
}

// Locate returns the place of the i-th node.
func (l *nodeList) Locate(i int) Place {
	n := l.ChunkOf(i)
	chunk := &l.chunks[n]
	inChunk := i - int(chunk.first)
	entry := chunk.entries[inChunk]
	return Place{Node: entry.node, Start: int(chunk.start + entry.start), Chunk: n, InChunk: inChunk}
}

// Span returns the place of the i-th node, from the start of the region.
func (l *nodeList) Span(i int) source.Span {
	place := l.Locate(i)
	return source.Span{Start: place.Start, End: place.Start + place.Node.Width()}
}

// All yields the nodes with their indices.
func (l *nodeList) All() iter.Seq2[int, *Node] {
	return func(yield func(int, *Node) bool) {
		for _, chunk := range l.chunks {
			for i, entry := range chunk.entries {
				if !yield(int(chunk.first)+i, entry.node) {
					return
				}
			}
		}
	}
}

// NotCustom yields the ops that are generic or foreign, at any depth, with where they start in the region.
func (l *nodeList) NotCustom() iter.Seq2[int, *Node] {
	return func(yield func(int, *Node) bool) { l.yieldNotCustom(0, yield) }
}

func (l *nodeList) yieldNotCustom(base int, yield func(int, *Node) bool) (goOn bool) {
	for _, chunk := range l.chunks {
		if !chunk.has(hasOtherForm) {
			continue
		}
		for _, entry := range chunk.entries {
			node, start := entry.node, base+int(chunk.start+entry.start)
			if (node.Form == Generic || node.Form == Foreign) && !yield(start, node) {
				return false
			}
			for _, nested := range node.Regions {
				if !nested.yieldNotCustom(start+int(nested.Start), yield) {
					return false
				}
			}
		}
	}
	return true
}

// IndexFunc returns the index of the first node that passes a test, or -1.
func (l *nodeList) IndexFunc(test func(*Node) bool) int {
	for i, node := range l.All() {
		if test(node) {
			return i
		}
	}
	return -1
}

// Search returns the index of the first node that ends at or after offset, or Len.
func (l *nodeList) Search(offset int) int {
	n := sort.Search(len(l.chunks), func(n int) bool { return int(l.chunks[n].start)+l.chunks[n].width() >= offset })
	if n == len(l.chunks) {
		return l.Len()
	}
	chunk := l.chunks[n]
	return int(chunk.first) + sort.Search(chunk.Len(), func(i int) bool {
		entry := chunk.entries[i]
		return int(chunk.start+entry.start+entry.node.width) >= offset
	})
}
