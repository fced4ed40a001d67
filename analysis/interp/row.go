package interp

import "slices"

// Programs spend their time in loops whose accesses keep their memref and all indices but one.
// Such an access is checked as far as it can be when its loop starts, and then only along its row.

// varies reports whether a slot may change while the innermost loop runs.
func (c *compiler) varies(at slot) bool {
	return at == c.loop.at || at >= c.loop.firstOwn && !c.isKnown(at)
}

// row is the elements that an access can reach in one run of its loop.
type row struct {
	// length is 0 unless the loop is running and the row may be accessed.
	// A loop that has run again within a call of its own leaves it so, which only costs time.
	length        uint64
	buffer        *buffer
	handle        uint64
	start, stride int64 // in bytes

	bytes int64 // of a number
	mask  uint64

	accessor *accessor
	indices  []slot
	along    slot // the index that varies; a constant 0 if none does
}

// emitAccess emits the instruction for a plain access if it has a row, and else the step of that instruction.
func (c *compiler) emitAccess(a *accessor, indices []slot, in instruction) {
	along, hasRow := c.varyingIndex(indices)
	if !hasRow || c.varies(a.memRef.at) {
		c.emit(in.step)
		return
	}
	in.x = along
	in.row = &row{bytes: a.element.wordBytes, mask: a.element.mask, accessor: a, indices: indices, along: along}
	c.loop.rows = append(c.loop.rows, in.row)
	c.emitInstruction(in)
}

// varyingIndex reports ok=false outside a loop, or if several indices vary.
func (c *compiler) varyingIndex(indices []slot) (along slot, ok bool) {
	if c.loop == nil {
		return 0, false
	}
	varying := slices.DeleteFunc(slices.Clone(indices), func(at slot) bool { return !c.varies(at) })
	if len(varying) == 0 {
		return c.constant(integer(0)), true
	}
	return varying[0], len(slices.Compact(varying)) == 1
}

// open leaves the row without length if an access could be at fault for any reason but its own index.
func (w *row) open(r frame) {
	const most = 1 << 31 // so that no product of a length and a stride overflows
	a, bytes := w.accessor, w.bytes
	d := descriptor(r.of(a.memRef))
	b := a.bufferOf(d[handleWord].bits)
	w.length = 0
	if d[handleWord].undefined != 0 || b.readOnly && a.kind != reading {
		return
	}
	first, stride, length := d.offset(), int64(0), int64(most)
	for dim, at := range w.indices {
		index := r[at]
		switch {
		case at == w.along:
			stride += d.stride(dim)
			length = min(length, d.size(dim))
		case index.undefined != 0 || index.bits >= uint64(d.size(dim)):
			return
		default:
			first += index.int() * d.stride(dim)
		}
	}
	w.buffer, w.handle = b, d[handleWord].bits
	w.start, w.stride = d.base()+first*bytes, stride*bytes
	isCountable := length > 0 && -most < w.stride && w.stride < most
	if isCountable && b.has(w.start, bytes) && b.has(w.start+(length-1)*w.stride, bytes) {
		w.length = uint64(length)
	}
}

// reaches reports whether an index is in the row, and the buffer is still there with all its bytes defined.
func (w *row) reaches(index word) bool {
	return index.bits < w.length && index.undefined == 0 && w.buffer.handle == w.handle && w.buffer.pending == 0
}

// at returns the bytes from the start of the buffer to an index that the row reaches.
func (w *row) at(index word) int64 { return w.start + index.int()*w.stride }
