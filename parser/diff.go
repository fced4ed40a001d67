package parser

import "iter"

// Range is the nodes of a region from one index up to another.
type Range struct{ From, To int }

// Len returns the number of nodes.
func (r Range) Len() int { return r.To - r.From }

// Changes yields in order the runs of nodes that differ from an earlier version of the
// region: those that it had, and those in their place. All others are the very same nodes.
func (r *Region) Changes(old *Region) iter.Seq2[Range, Range] {
	return func(yield func(before, now Range) bool) {
		before, now := cursor{list: &old.nodeList}, cursor{list: &r.nodeList}
		for {
			skipShared(&before, &now)
			if before.atEnd() && now.atEnd() {
				return
			}
			was, is := before.index, now.index
			findShared(&before, &now)
			if !yield(Range{was, before.index}, Range{is, now.index}) {
				return
			}
		}
	}
}

// cursor is a place in a list.
type cursor struct {
	list               *nodeList
	index, chunk, node int
}

func (c *cursor) atEnd() bool    { return c.chunk == len(c.list.chunks) }
func (c *cursor) holder() *Chunk { return c.list.chunks[c.chunk].Chunk }
func (c *cursor) current() *Node { return c.holder().At(c.node) }

// skip moves on by some nodes, but not past the end of the chunk.
func (c *cursor) skip(count int) {
	c.index += count
	c.node += count
	if c.node == c.holder().Len() {
		c.chunk++
		c.node = 0
	}
}

func skipShared(a, b *cursor) {
	for !a.atEnd() && !b.atEnd() {
		count := 1
		if a.holder() == b.holder() && a.node == b.node {
			count = a.holder().Len() - a.node
		} else if a.current() != b.current() {
			return
		}
		a.skip(count)
		b.skip(count)
	}
}

// findShared moves two cursors by turns until one comes to a node that the other has passed, or both to their ends.
func findShared(a, b *cursor) {
	passed := map[*Node]cursor{}
	for !a.atEnd() || !b.atEnd() {
		a, b = b, a
		if a.atEnd() {
			continue
		}
		if other, found := passed[a.current()]; found {
			*b = other
			return
		}
		passed[a.current()] = *a
		a.skip(1)
	}
}
