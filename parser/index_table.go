package parser

import (
	"hash/maphash"
	"iter"
	"math/bits"
	"slices"
)

// nameTable is a hash table of the names that some chunks define. It holds no text, so a match is only a candidate.
type nameTable struct {
	chunks      []*Chunk
	numbers     map[*Chunk]int32 // the inverse of chunks
	buckets     []int32          // where each starts in definitions, and the last one ends
	definitions []definition     // in the order of the text, within a bucket
}

type definition struct {
	hash        uint32
	chunk, node int32
}

// placedTable is a table as one version of a region sees it.
type placedTable struct {
	*nameTable
	places []int32 // the number in the region of each of the table's chunks, or -1 if it is gone
}

var seed = maphash.MakeSeed()

func hashName(name string) uint32 { return uint32(maphash.String(seed, name)) }

// newTable indexes the chunks of a region that have the given numbers.
func newTable(r *Region, places []int32) placedTable {
	if len(places) == 0 {
		return placedTable{}
	}
	t := &nameTable{chunks: make([]*Chunk, len(places)), numbers: make(map[*Chunk]int32, len(places))}
	for n, place := range places {
		t.chunks[n] = r.chunks[place].Chunk
		t.numbers[t.chunks[n]] = int32(n)
	}
	t.sortIntoBuckets()
	return placedTable{t, places}
}

// nodeName is a name that the node of a chunk defines.
type nodeName struct {
	hash uint32
	node int32
}

// definedNames is worked out once, so that a new table costs no reading of nodes.
func (c *Chunk) definedNames() []nodeName {
	if known := c.names.Load(); known != nil {
		return *known
	}
	names := make([]nodeName, 0, c.Len())
	for i, entry := range c.entries {
		for name := range entry.node.DefinedNames() {
			names = append(names, nodeName{hashName(name), int32(i)})
		}
		for name := range entry.node.Symbols() {
			names = append(names, nodeName{hashName(name), int32(i)})
		}
	}
	c.names.Store(&names)
	return names
}

func (t *nameTable) sortIntoBuckets() {
	count := 0
	for _, chunk := range t.chunks {
		count += len(chunk.definedNames())
	}
	t.buckets = make([]int32, 1<<bits.Len(uint(count))+1)
	for _, chunk := range t.chunks {
		for _, name := range chunk.definedNames() {
			t.buckets[t.bucketOf(name.hash)]++
		}
	}
	for i := 1; i < len(t.buckets); i++ {
		t.buckets[i] += t.buckets[i-1]
	}
	// Each bucket fills from its end, which leaves its entry at its start.
	t.definitions = make([]definition, count)
	for n, chunk := range slices.Backward(t.chunks) {
		for _, name := range slices.Backward(chunk.definedNames()) {
			next := &t.buckets[t.bucketOf(name.hash)]
			*next--
			t.definitions[*next] = definition{name.hash, int32(n), name.node}
		}
	}
}

func (t *nameTable) bucketOf(hash uint32) int { return int(hash) & (len(t.buckets) - 2) }

// placeIn finds the table's chunks in a later version of their region, and lists the chunks that it lacks.
func (t *nameTable) placeIn(r *Region) (placed placedTable, lacking []int32) {
	placed = placedTable{t, make([]int32, len(t.chunks))}
	for n := range placed.places {
		placed.places[n] = -1
	}
	next := int32(0) // most chunks still follow the one before, which spares the map
	for place, chunk := range r.chunks {
		n, known := next, int(next) < len(t.chunks) && t.chunks[next] == chunk.Chunk
		if !known {
			n, known = t.numbers[chunk.Chunk]
		}
		if !known {
			lacking = append(lacking, int32(place))
			continue
		}
		placed.places[n] = int32(place)
		next = n + 1
	}
	return placed, lacking
}

// candidates yields in order the nodes that define a name of the given hash, with their indices.
func (t placedTable) candidates(r *Region, hash uint32) iter.Seq2[int, *Node] {
	return func(yield func(int, *Node) bool) {
		if t.nameTable == nil {
			return
		}
		bucket := t.bucketOf(hash)
		for _, d := range t.definitions[t.buckets[bucket]:t.buckets[bucket+1]] {
			if d.hash != hash || t.places[d.chunk] < 0 {
				continue
			}
			chunk := r.chunks[t.places[d.chunk]]
			if !yield(int(chunk.first+d.node), chunk.At(int(d.node))) {
				return
			}
		}
	}
}
