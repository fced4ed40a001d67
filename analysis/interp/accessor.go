package interp

import (
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// accessKind says what an op does to elements.
type accessKind uint8

const (
	reading accessKind = iota
	writing
	updating // atomically
)

var accessVerbs = [...]string{reading: "reads", writing: "writes", updating: "updates"}

// accessor makes the checked accesses of one op to one memref. Each use starts with open,
// and no other thread runs until it is over.
type accessor struct {
	*machine
	demand
	kind       accessKind
	memRef     value
	element    format
	holds      ir.Type // the type of the elements, if they are memrefs
	alignment  int64   // that the op promises, or 0
	isResource bool    // the hardware checks the access, by bytes

	view    descriptor
	buffer  *buffer
	indices []int64
}

func (m *machine) newAccessor(op *ir.Op, name string, t ir.Type, kind accessKind) *accessor {
	a := &accessor{machine: m, demand: demand{op, name, decidesAddress}, kind: kind}
	a.element, _ = formatOf(ir.ElementOf(t))
	a.isResource = inSpace(t, chip.FatBuffer, "fat_raw_buffer")
	if ir.IsMemRef(ir.ElementOf(t)) {
		a.holds = ir.ElementOf(t)
	}
	return a
}

func (c *compiler) accessor(use *ir.Use, kind accessKind) *accessor {
	a := c.newAccessor(c.site, use.Ref(), use.Type, kind)
	a.memRef = c.use(use)
	return a
}

// inSpace reports whether a memref is in a memory space of a GPU, given by its number and by its name.
func inSpace(t ir.Type, number int64, name string) bool {
	switch space := ir.SpaceOf(t).(type) {
	case ir.IntAttr:
		return space.Value == number
	case ir.DialectAttr:
		return space.Body == name
	}
	return false
}

// open checks that the memref may be accessed, and goes to its first element.
func (a *accessor) open(r frame) { a.openView(r.of(a.memRef)) }

func (a *accessor) openView(view descriptor) {
	a.view, a.buffer = view, a.alive(view[handleWord], &a.demand, accessVerbs[a.kind])
	if a.buffer.readOnly && a.kind != reading {
		f := faultf(a.op, codeConstantStore, "%s %s %s, which is constant", a.op.Name(), accessVerbs[a.kind], a.name)
		panic(f.note(a.buffer.made, "the global is declared here"))
	}
	a.indices = slices.Grow(a.indices[:0], view.rank())[:view.rank()]
	clear(a.indices)
}

// seek goes to the element at some indices, which need not be in bounds yet.
func (a *accessor) seek(r frame, indices []slot) {
	for dim, at := range indices {
		if undefined := r[at].undefined; undefined != 0 {
			panic(a.undefinedFault(undefined, &demand{a.op, "an index of " + a.name, decidesAddress}))
		}
		a.indices[dim] = r[at].int()
	}
	if a.alignment > 1 {
		a.checkAlignment()
	}
}

// checkAlignment takes every buffer to start on a page, so only the place in it can be at fault.
func (a *accessor) checkAlignment() {
	if at := a.address(); at%a.alignment != 0 {
		panic(faultf(a.op, codeFalseAlignment, "%s is %s into its buffer, which is no multiple of %d",
			a.place(), source.Count(at, "byte"), a.alignment).about(a.buffer))
	}
}

// next goes to the next element in row-major order, and reports whether there is one.
func (a *accessor) next() bool { return a.advance(len(a.indices)) }

// advance is next for the leading dimensions alone.
func (a *accessor) advance(dims int) bool {
	for dim := dims - 1; dim >= 0; dim-- {
		a.indices[dim]++
		if a.indices[dim] < a.view.size(dim) {
			return true
		}
		a.indices[dim] = 0
	}
	return false
}

// carry lets the last index of a dense memref run on into other rows.
func (a *accessor) carry() {
	last := len(a.indices) - 1
	if last < 1 || a.isInside(last) || a.isResource || a.view.isEmpty() || !a.view.isDense() {
		return
	}
	for dim := last; dim > 0 && !a.isInside(dim); dim-- {
		a.indices[dim-1] += ir.ExprFloorDiv.Apply(a.indices[dim], a.view.size(dim))
		a.indices[dim] = ir.ExprMod.Apply(a.indices[dim], a.view.size(dim))
	}
}

func (a *accessor) isInside(dim int) bool {
	return 0 <= a.indices[dim] && a.indices[dim] < a.view.size(dim)
}

// place names the present element, as in %m[1, 2].
func (a *accessor) place() string { return a.name + "[" + ir.Join(a.indices) + "]" }

// address returns the bytes from the start of the buffer to the present element.
func (a *accessor) address() int64 {
	element := a.view.offset()
	for dim, index := range a.indices {
		element += index * a.view.stride(dim)
	}
	return a.view.base() + element*a.element.bytes()
}

func (a *accessor) checkBounds() {
	for dim, index := range a.indices {
		if a.isInside(dim) {
			continue
		}
		action := a.op.Name() + " " + accessVerbs[a.kind] + " " + a.place()
		if index < 0 {
			panic(faultf(a.op, codeOutOfBounds, "%s, but index %d is negative", action, dim).about(a.buffer))
		}
		panic(faultf(a.op, codeOutOfBounds, "%s, but dimension %d has size %d",
			action, dim, a.view.size(dim)).about(a.buffer))
	}
}

// move reads or writes, by the accessor's kind, as many words as are given, from the present element on.
func (a *accessor) move(words []word) { a.transfer(words, a.kind != reading) }

func (a *accessor) transfer(words []word, stores bool) {
	if a.isResource {
		a.transferInRange(words, stores)
		return
	}
	a.checkBounds()
	a.transferAt(a.address(), words, stores)
}

// transferInRange does what a buffer resource does: past its records it reads zeros and drops writes.
func (a *accessor) transferInRange(words []word, stores bool) {
	base, bytes := a.view.base(), a.element.wordBytes
	for i := range words {
		offset := int64(uint32(a.address() - base + int64(i)*bytes))
		if offset+bytes <= a.view[recordsWord].int() {
			a.transferAt(base+offset, words[i:i+1], stores)
		} else if !stores {
			words[i] = word{}
		}
	}
}

func (a *accessor) transferAt(at int64, words []word, stores bool) {
	b, bytes := a.buffer, a.element.wordBytes
	length := int64(len(words)) * bytes
	if !b.has(at, length) {
		panic(faultf(a.op, codeOutOfBounds, "%s %s %s, which is bytes %d to %d of a buffer of %s", a.op.Name(),
			accessVerbs[a.kind], a.place(), at, at+length-1, source.Count(len(b.data), "byte")).about(b))
	}
	if a.launch != nil && !b.private {
		a.launch.record(a, at, length)
	}
	if stores {
		for i, w := range words {
			b.store(at+int64(i)*bytes, bytes, w)
		}
		return
	}
	for i := range words {
		words[i] = a.load(at + int64(i)*bytes)
	}
	if a.holds != nil {
		a.checkDescriptors(words)
	}
}

func (a *accessor) load(at int64) word {
	b, bytes := a.buffer, a.element.wordBytes
	w := word{bits: bitsAt(b.data, at, bytes) & a.element.mask}
	if b.pending == 0 {
		return w
	}
	switch state := b.stateAt(at, bytes); state {
	case written:
	case unwritten:
		w.undefined = a.origins.of(cause{a.op, b.made, a.name})
	default:
		w.undefined = state
	}
	return w
}

// checkDescriptors makes poison of memrefs that were read from bytes which held something else.
func (a *accessor) checkDescriptors(words []word) {
	shape, ranked := ir.ShapeOf(a.holds)
	for d := descriptor(words); len(d) > 0; d = d[a.element.words:] {
		rank := d[rankWord].bits
		hasRank := ranked && rank == uint64(len(shape)) || !ranked && rank <= maxUnrankedRank
		if position := uint32(d[handleWord].bits); hasRank && position > 0 && int(position) < len(a.buffers) {
			continue
		}
		d[handleWord].bits, d[rankWord].bits = 0, uint64(len(shape))
		if d[handleWord].undefined == 0 {
			d[handleWord] = a.poison(a.op, "bytes that hold no memref")
		}
	}
}
