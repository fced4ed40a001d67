package interp

import (
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

// descriptor is the words of a memref while the program runs: a header, the sizes and the strides.
type descriptor []word

// The header.
const (
	handleWord  = iota
	baseWord    // the bytes from the start of the buffer to what LLVM calls the aligned pointer
	recordsWord // of a buffer resource: the bytes after the base that the hardware lets through
	rankWord
	offsetWord
	headerWords
)

// maxUnrankedRank is the rank for which an unranked memref has room.
const maxUnrankedRank = 16

func descriptorWords(rank int) int { return headerWords + 2*rank }

func (d descriptor) rank() int            { return int(d[rankWord].bits) }
func (d descriptor) base() int64          { return d[baseWord].int() }
func (d descriptor) offset() int64        { return d[offsetWord].int() }
func (d descriptor) size(dim int) int64   { return d[headerWords+dim].int() }
func (d descriptor) stride(dim int) int64 { return d[headerWords+d.rank()+dim].int() }
func (d descriptor) sizes() []word        { return d[headerWords:][:d.rank()] }
func (d descriptor) strides() []word      { return d[headerWords+d.rank():][:d.rank()] }

func (d descriptor) isEmpty() bool {
	return slices.ContainsFunc(d.sizes(), func(size word) bool { return size.int() <= 0 })
}

// isDense reports whether the elements are neighbours, in row-major order.
func (d descriptor) isDense() bool {
	next := int64(1)
	for dim := range slices.Backward(d.sizes()) {
		if d.size(dim) != 1 && d.stride(dim) != next {
			return false
		}
		next *= d.size(dim)
	}
	return true
}

// reach returns the bytes of its buffer from the first that a view covers to just past the last.
// It reports ok=false if they cannot be counted.
func (d descriptor) reach(elementBytes int64) (from, to int64, ok bool) {
	if d.isEmpty() {
		return 0, 0, true
	}
	exact := layout.Extents
	low := ir.Static(d.offset())
	high := exact.Add(low, ir.Static(1))
	for dim := range d.rank() {
		distance := exact.Mul(ir.Static(d.size(dim)-1), ir.Static(d.stride(dim)))
		if d.stride(dim) < 0 {
			low = exact.Add(low, distance)
		} else {
			high = exact.Add(high, distance)
		}
	}
	from, hasLow := exact.Add(exact.Mul(low, ir.Static(elementBytes)), ir.Static(d.base())).Static()
	to, hasHigh := exact.Add(exact.Mul(high, ir.Static(elementBytes)), ir.Static(d.base())).Static()
	return from, to, hasLow && hasHigh
}

// listed writes integers as in "4, 8".
func listed(words []word) string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = strconv.FormatInt(w.int(), 10)
	}
	return strings.Join(texts, ", ")
}

// memRef is a ranked memref while its function is compiled: the slots of its descriptor's words.
type memRef struct {
	handle, base, records slot
	layout.View[slot]
}

// memRefAt returns the parts of a value of type t. Those that t states are constants.
func (c *compiler) memRefAt(v value, t *ir.MemRef) memRef {
	ref := memRef{handle: v.lane(handleWord), base: v.lane(baseWord), records: v.lane(recordsWord)}
	ref.Offset = v.lane(offsetWord)
	for dim := range t.Rank() {
		ref.Sizes = append(ref.Sizes, v.lane(headerWords+dim))
		ref.Strides = append(ref.Strides, v.lane(headerWords+t.Rank()+dim))
	}
	ref.View = c.stated(t, ref.View)
	return ref
}

func (c *compiler) memRef(use *ir.Use) memRef {
	t, ranked := use.Type.(*ir.MemRef)
	if !ranked {
		c.refuse("%s is not a ranked memref", use.Ref())
	}
	return c.memRefAt(c.use(use), t)
}

// stated replaces the parts of a view that a type states, since compiled code believes the type.
func (c *compiler) stated(t *ir.MemRef, view layout.View[slot]) layout.View[slot] {
	static, _ := layout.Of(t)
	pick := func(stated ir.Extent, actual slot) slot {
		if n, ok := stated.Static(); ok {
			return c.Const(n)
		}
		return actual
	}
	picked := layout.View[slot]{Offset: pick(static.Offset, view.Offset)}
	for dim := range t.Rank() {
		picked.Sizes = append(picked.Sizes, pick(static.Sizes[dim], view.Sizes[dim]))
		picked.Strides = append(picked.Strides, pick(static.Strides[dim], view.Strides[dim]))
	}
	return picked
}

// describe emits the descriptor of a memref of type t.
func (c *compiler) describe(to value, t *ir.MemRef, ref memRef) {
	if len(ref.Sizes) != t.Rank() {
		c.refuse("its result does not have the rank of %s", t)
	}
	ref.View = c.stated(t, ref.View)
	c.assemble(to, c.wordsOfMemRef(ref))
}

func (c *compiler) wordsOfMemRef(ref memRef) []slot {
	header := []slot{ref.handle, ref.base, ref.records, c.Const(int64(len(ref.Sizes))), ref.Offset}
	return slices.Concat(header, ref.Sizes, ref.Strides)
}

// setMemRef defines the first result of an op.
func (c *compiler) setMemRef(op *ir.Op, ref memRef) {
	c.describe(c.result(op), op.Result().Type.(*ir.MemRef), ref)
}

// shape returns the sizes of a type, given those that it leaves open.
func (c *compiler) shape(t *ir.MemRef, dynamic []ir.Use) []slot {
	c.require(dynamic, decidesAddress)
	sizes, rest := make([]slot, t.Rank()), c.slots(dynamic)
	for dim, extent := range t.Shape {
		if n, ok := extent.Static(); ok {
			sizes[dim] = c.Const(n)
		} else {
			sizes[dim], rest = rest[0], rest[1:]
		}
	}
	return sizes
}

func (c *compiler) elementBytes(t ir.Type) int64 { return c.format(ir.ElementOf(t)).bytes() }
