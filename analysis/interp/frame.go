package interp

import (
	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

// word is a number of at most 64 bits, or a part of a larger value.
type word struct {
	bits      uint64
	undefined origin // why the bits mean nothing, or 0
}

const wordBytes = 16

func integer(n int64) word { return word{bits: uint64(n)} }

func (w word) int() int64 { return int64(w.bits) }

// frame holds the values of one call of a function.
type frame []word

// slot is a position in a frame.
type slot int

// value is the slots of an SSA value: a vector's lanes in row-major order, the two
// parts of a complex number, a wide integer from its low end, or a memref's [descriptor].
type value struct {
	at    slot
	words int
}

func scalar(at slot) value { return value{at, 1} }

func (r frame) of(v value) []word { return r[v.at : v.at+slot(v.words)] }

// at returns a copy of the words in some slots.
func (r frame) at(slots []slot) []word {
	words := make([]word, len(slots))
	for i, at := range slots {
		words[i] = r[at]
	}
	return words
}

func (r frame) appendInts(list []int64, slots []slot) []int64 {
	for _, at := range slots {
		list = append(list, r[at].int())
	}
	return list
}

// lane returns the slot of the i-th word.
func (v value) lane(i int) slot { return v.at + slot(i) }

func (v value) part(from, words int) value { return value{v.lane(from), words} }

func (v value) overlaps(w value) bool { return v.at < w.lane(w.words) && w.at < v.lane(v.words) }

// format says how the values of a type lie in a frame and in memory.
type format struct {
	words     int
	wordBytes int64  // in memory
	mask      uint64 // the bits of a word that count
}

func (f format) bytes() int64 { return int64(f.words) * f.wordBytes }

// maxLanes bounds a vector, so that its words can be counted.
const maxLanes = 1 << 24

// formatOf reports ok=false for a type that cannot be run.
func formatOf(t ir.Type) (f format, ok bool) {
	whole := func(words int) format { return format{words, 8, number.Mask(64)} }
	switch t := t.(type) {
	case *ir.Vector:
		f, ok = formatOf(t.Element)
		lanes, counted := layout.Product(layout.Extents, ir.Extents(t.Shape)).Static()
		ok = ok && f.words == 1 && counted && lanes <= maxLanes
		f.words = int(lanes)
		return f, ok
	case ir.Complex:
		f, ok = formatOf(t.Element)
		ok = ok && f.words == 1
		f.words = 2
		return f, ok
	case *ir.MemRef:
		_, strided := layout.Of(t)
		_, ok = formatOf(t.Element)
		return whole(descriptorWords(t.Rank())), ok && strided
	case *ir.UnrankedMemRef:
		_, ok = formatOf(t.Element)
		return whole(descriptorWords(maxUnrankedRank)), ok
	case *ir.Function, ir.DialectType: // a pointer, or else only passed around
		return whole(1), true
	}
	width := number.Width(t)
	if width > 64 {
		return whole((width + 63) / 64), ir.Is[ir.Int](t) && width <= maxIntegerWidth
	}
	bytes, _ := layout.ElementBytes(t)
	return format{1, bytes, number.Mask(width)}, width > 0
}
