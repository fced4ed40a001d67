package interp

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser/source"
)

// The ops that make and end buffers.

func init() {
	register(compileAlloc, "memref.alloc", "memref.alloca", "gpu.alloc")
	register(freeing(onHeap), "memref.dealloc")
	register(freeing(onDevice), "gpu.dealloc")
	register(compileRealloc, "memref.realloc")
}

var storages = [...]storage{ir.Heap: onHeap, ir.Stack: onStack, ir.Device: onDevice}

func compileAlloc(c *compiler, op *ir.Op) {
	effect, t := op.Effect(ir.Allocate), op.Result().Type.(*ir.MemRef)
	where := storages[effect.Resource]
	if c.device != nil && inWorkgroupMemory(t) {
		where = inWorkgroup
	}
	sizes := c.shape(t, op.Operands(effect.Sizes))
	c.newBuffer(c.result(op), t, c.laidOut(t, sizes, op.Operands("symbolOperands")), where)
}

func inWorkgroupMemory(t ir.Type) bool { return inSpace(t, chip.Workgroup, "workgroup") }

// laidOut returns the view of a new buffer, whose layout may have symbols.
func (c *compiler) laidOut(t *ir.MemRef, sizes []slot, operands []ir.Use) layout.View[slot] {
	c.require(operands, decidesAddress)
	symbols, view := c.slots(operands), layout.RowMajor(c, sizes)
	switch l := t.Layout.(type) {
	case *ir.Strided:
		next := func(open ir.Extent, at *slot) {
			if open.IsDynamic() && len(symbols) > 0 {
				*at, symbols = symbols[0], symbols[1:]
			}
		}
		next(l.Offset, &view.Offset)
		for dim, stride := range l.Strides {
			next(stride, &view.Strides[dim])
		}
	case *ir.AffineMap:
		if len(symbols) != l.Symbols {
			break
		}
		origin := slices.Concat(slices.Repeat([]slot{c.Const(0)}, l.Dims), symbols)
		view.Offset = c.applyMap(l, origin)[0]
		for dim := range view.Strides {
			neighbour := slices.Clone(origin)
			neighbour[dim] = c.Const(1)
			view.Strides[dim] = c.Add(c.applyMap(l, neighbour)[0], c.Mul(view.Offset, c.Const(-1)))
		}
	}
	return view
}

// newBuffer emits the allocation of what a view covers. The threads of a block share one in workgroup memory.
func (c *compiler) newBuffer(result value, t *ir.MemRef, view layout.View[slot], where storage) {
	none := c.Const(0)
	c.describe(result, t, memRef{none, none, none, view})
	m, op, element := c.machine, c.site, c.format(t.Element)
	if where != inWorkgroup {
		c.emit(func(r frame) { m.allocateFor(op, r.of(result), element, where) })
		return
	}
	key := new(int)
	c.emit(func(r frame) { m.launch.share(key, op, r.of(result), element) })
}

// allocateFor gives a view a buffer of its own.
func (m *machine) allocateFor(op *ir.Op, d descriptor, element format, where storage) *buffer {
	if slices.ContainsFunc(d.sizes(), func(size word) bool { return size.int() < 0 }) {
		panic(faultf(op, codeSizeOverflow, "a buffer cannot have the sizes [%s]", listed(d.sizes())))
	}
	from, to, counted := d.reach(element.bytes())
	before := max(-from, 0) // a negative stride goes below the base
	bytes, summed := layout.Extents.Add(ir.Static(before), ir.Static(max(to, 0))).Static()
	if !counted || !summed {
		panic(faultf(op, codeSizeOverflow, "the sizes [%s] make more bytes than 63 bits can count", listed(d.sizes())))
	}
	b := m.allocate(op, where, bytes)
	b.grain = element.wordBytes
	d[handleWord], d[baseWord], d[recordsWord] = word{bits: b.handle}, integer(before), integer(to)
	return b
}

func freeing(expected storage) rule {
	return func(c *compiler, op *ir.Op) {
		m, at, need := c.machine, c.use(op.Freed()).at, c.demand(op.Freed(), decidesAddress)
		c.emit(func(r frame) { m.free(r[at], need, expected) })
	}
}

func (m *machine) free(handle word, need *demand, expected storage) {
	op, b := need.op, m.bufferOf(m.defined(handle, need))
	isRemembered := b.issued == handle.bits
	switch {
	case isRemembered && b.storage == inWorkgroup && b.made.Effect(ir.Allocate) != nil:
		return // each thread frees what all have made, and it lasts as long as their block
	case isRemembered && b.storage != expected && b.storage != inArgument:
		f := faultf(op, codeInvalidFree, "%s cannot free %s, which %s", op.Name(), need.name, storageNouns[b.storage])
		panic(f.about(b))
	case b.handle != handle.bits:
		f := faultf(op, codeDoubleFree, "%s has been freed already", need.name)
		if isRemembered {
			f.about(b)
		}
		panic(f)
	}
	m.release(op, b)
}

func compileRealloc(c *compiler, op *ir.Op) {
	t, result := op.Result().Type.(*ir.MemRef), c.result(op)
	old := c.memRef(op.Freed())
	old.View = layout.RowMajor(c, c.shape(t, op.Operands(op.Effect(ir.Allocate).Sizes)))
	c.setMemRef(op, old)
	m, from, element := c.machine, c.accessor(op.Freed(), reading), c.format(t.Element)
	c.emit(func(r frame) {
		from.open(r)
		resized := descriptor(r.of(result))
		if from.buffer.storage != onHeap && uint64(resized.size(0)) <= uint64(from.view.size(0)) {
			return // compiled code shrinks it in place
		}
		resized[baseWord] = integer(0)
		to := m.allocateFor(op, resized, element, onHeap)
		kept := min(resized.size(0), from.view.size(0)) * element.bytes()
		to.adopt(from.buffer, from.view.base(), kept)
		m.free(from.view[handleWord], &from.demand, onHeap)
	})
}

// adopt copies bytes of another buffer, written or not, to the start of a new one.
func (b *buffer) adopt(from *buffer, at, bytes int64) {
	at = min(max(at, 0), int64(len(from.data)))
	copy(b.data[:bytes], from.data[at:])
	copy(b.state[:bytes], from.state[at:])
	for _, state := range b.state[:bytes] {
		if origin(state) == written {
			b.pending--
		}
	}
}

// checkEscapes emits the check that a terminator returns none of the stack buffers that end with it.
func (c *compiler) checkEscapes(op *ir.Op) {
	m := c.machine
	for i := range op.Uses {
		use := &op.Uses[i]
		if !ir.IsMemRef(use.Type) {
			continue
		}
		at := c.use(use).lane(handleWord)
		c.emit(func(r frame) {
			b := m.bufferOf(r[at].bits)
			if b.handle == r[at].bits && b.storage == onStack && b.depth >= m.thread.scope {
				panic(faultf(op, codeStackEscape, "%s is returned, but its stack buffer ends here", use.Ref()).about(b))
			}
		})
	}
}

// leaks returns a note for each op that has made buffers which are still there, and were not returned.
func (m *machine) leaks() (notes []*source.Diagnostic) {
	type total struct{ buffers, bytes int }
	totals := map[*ir.Op]total{}
	for _, b := range m.buffers {
		if b.handle != dead && (b.storage == onHeap || b.storage == onDevice) && !m.returned[b] {
			totals[b.made] = total{totals[b.made].buffers + 1, totals[b.made].bytes + len(b.data)}
		}
	}
	for op, t := range totals {
		message := fmt.Sprintf("this buffer of %s is never freed", source.Bytes(float64(t.bytes)))
		if t.buffers > 1 {
			message = fmt.Sprintf("%d buffers from here, %s in all, are never freed",
				t.buffers, source.Bytes(float64(t.bytes)))
		}
		notes = append(notes, &source.Diagnostic{
			Span: op.NameSpan(), Severity: source.Information, Code: codeLeak, Message: message,
		})
	}
	slices.SortFunc(notes, func(a, b *source.Diagnostic) int { return a.Span.Start - b.Span.Start })
	return notes
}
