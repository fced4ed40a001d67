package parser

import "slices"

// arena is where a reader makes its tree.
type arena struct {
	pieces  slab[Piece]
	nodes   slab[Node]
	nested  slab[Nested]
	regions slab[Region]
	chunks  slab[Chunk]
	entries slab[entry]
	placed  slab[placedChunk]

	// Stacks, which the regions being read share.
	openEntries []entry
	openChunks  []placedChunk
}

// slab hands out small arrays from larger ones, which saves the time and the rounding of many allocations.
type slab[T any] struct {
	free []T
	used int
}

// clone returns a copy of items.
func (s *slab[T]) clone(items ...T) []T {
	if len(items) == 0 {
		return nil
	}
	own := s.take(len(items))
	copy(own, items)
	return own
}

func (s *slab[T]) take(count int) []T {
	// The few nodes of an edit are allocated one by one, so that each is freed when it is replaced.
	const unbatched, batch = 256, 128
	s.used += count
	if count > len(s.free) {
		if s.used <= unbatched || count > batch/8 {
			return make([]T, count)
		}
		s.free = slices.Grow([]T(nil), batch)
		s.free = s.free[:cap(s.free)] // all that the allocator has rounded it up to
	}
	taken := s.free[:count:count]
	s.free = s.free[count:]
	return taken
}

// listBuilder collects the nodes of one region into chunks.
type listBuilder struct {
	*arena
	firstEntry, firstChunk int // its own part of the stacks

	count  int
	head   *Node   // the first node
	traits traits  // of all nodes
	donor  *Region // the longest region of the version before that it took nodes from
}

func (a *arena) newList() listBuilder {
	return listBuilder{arena: a, firstEntry: len(a.openEntries), firstChunk: len(a.openChunks), traits: noTraits}
}

// add appends a node that starts at an offset in the region.
func (b *listBuilder) add(node *Node, start int) {
	if node.Width() > ChunkWidth {
		b.closeChunk()
	}
	if b.count == 0 {
		b.head = node
	}
	b.count++
	b.openEntries = append(b.openEntries, entry{node, int32(start)})
	if b.openWidth(start+node.Width()) >= ChunkWidth {
		b.closeChunk()
	}
}

// reserve makes room for more chunks, and for the few that an edit adds.
func (b *listBuilder) reserve(chunks int) {
	const spare = 4
	b.openChunks = slices.Grow(b.openChunks, chunks+spare)
}

// addChunk appends a whole chunk. A small one joins the nodes before it, so that edits do not leave crumbs.
func (b *listBuilder) addChunk(chunk *Chunk, start int) {
	if len(b.openEntries) > b.firstEntry && b.openWidth(start+chunk.width()) <= ChunkWidth {
		for _, entry := range chunk.entries {
			b.add(entry.node, start+int(entry.start))
		}
		return
	}
	b.closeChunk()
	if b.count == 0 {
		b.head = chunk.At(0)
	}
	b.openChunks = append(b.openChunks, placedChunk{chunk, int32(b.count), int32(start)})
	b.count += chunk.Len()
	b.traits = b.traits.with(chunk.traits)
}

func (b *listBuilder) openWidth(end int) int { return end - int(b.openEntries[b.firstEntry].start) }

func (b *listBuilder) closeChunk() {
	open := b.openEntries[b.firstEntry:]
	if len(open) == 0 {
		return
	}
	start := open[0].start
	chunk := &b.chunks.take(1)[0]
	chunk.entries = b.entries.clone(open...)
	chunk.traits = noTraits
	last := open[len(open)-1]
	chunk.end = last.start + last.node.width - start
	for i := range chunk.entries {
		entry := &chunk.entries[i]
		entry.start -= start
		chunk.reach = max(chunk.reach, entry.start+entry.node.width+entry.node.reach)
		chunk.traits = chunk.with(entry.node.traits)
		for name := range entry.node.DefinedNames() {
			chunk.mayDefine |= bitOf(name)
		}
	}
	if chunk.width() >= ChunkWidth {
		chunk.definedNames() // while its nodes are in the processor's cache
	}
	b.openEntries = b.openEntries[:b.firstEntry]
	b.openChunks = append(b.openChunks, placedChunk{chunk, int32(b.count - chunk.Len()), start})
	b.traits = b.traits.with(chunk.traits)
}

// finish returns the region of the nodes.
func (b *listBuilder) finish(scope scope, width int) *Region {
	b.closeChunk()
	region := &b.regions.take(1)[0]
	region.chunks = b.placed.clone(b.openChunks[b.firstChunk:]...)
	region.Width = width
	region.scope = scope
	for _, chunk := range region.chunks {
		region.mayDefine |= chunk.mayDefine
	}
	region.index = newIndex(region, b.donor)
	b.openChunks = b.openChunks[:b.firstChunk]
	if b.traits.has(isLabel) {
		region.Labels = region.findLabels()
	}
	return region
}

func (r *Region) findLabels() (labels []int32) {
	for _, chunk := range r.chunks {
		if !chunk.has(isLabel) {
			continue
		}
		for i, entry := range chunk.entries {
			if entry.node.Form == Label {
				labels = append(labels, chunk.first+int32(i))
			}
		}
	}
	return labels
}
