package interp

import (
	"memref-lsp/analysis/ir"
)

// The ops that read or write one element.

func init() {
	register(compileLoad, "memref.load", "affine.load")
	register(compileStore, "memref.store", "affine.store")
	register(compileAtomic, "memref.atomic_rmw")
	register(compileGenericAtomic, "memref.generic_atomic_rmw")
	register(doNothing, "memref.prefetch", "affine.prefetch")
}

func doNothing(*compiler, *ir.Op) {}

// touchesMemory reports whether an op reads or writes elements.
func touchesMemory(op *ir.Op) bool { return op.Effect(ir.Read) != nil || op.Effect(ir.Write) != nil }

// access emits the indices of an op with the [ir.Access] interface.
func (c *compiler) access(op *ir.Op, kind accessKind) (a *accessor, indices []slot) {
	a = c.accessor(op.Operand(op.Def.Access.MemRef), kind)
	a.alignment, _ = op.Int("alignment")
	indices = c.slots(op.Operands(op.Def.Access.Indices))
	if name := op.Def.Access.Map; name != "" {
		indices = c.applyMap(op.Map(name), indices)
	}
	return a, indices
}

func compileLoad(c *compiler, op *ir.Op) {
	a, indices := c.access(op, reading)
	c.load(a, indices, c.result(op))
}

func compileStore(c *compiler, op *ir.Op) {
	a, indices := c.access(op, writing)
	c.store(a, indices, c.operand(op, "value"))
}

// moveElement makes an access with every check.
func (a *accessor) moveElement(r frame, indices []slot, element value) {
	a.open(r)
	a.seek(r, indices)
	a.move(r.of(element))
}

// isPlain reports whether an access needs no checks but those of [accessor.find].
func (c *compiler) isPlain(a *accessor) bool {
	return a.element.words == 1 && a.alignment <= 1 && !a.isResource && c.device == nil
}

// find is the quick way to a number in a buffer that is alive. Where it returns nil, the long way says why.
func (a *accessor) find(r frame, indices []slot) (b *buffer, at int64) {
	d := r[a.memRef.at:]
	_ = d[headerWords-1]
	element, undefined := d[offsetWord].bits, d[handleWord].undefined
	for dim, index := range indices {
		i := r[index]
		if i.bits >= d[headerWords+dim].bits {
			return nil, 0
		}
		element += i.bits * d[headerWords+len(indices)+dim].bits
		undefined |= i.undefined
	}
	b = a.bufferOf(d[handleWord].bits)
	at = d[baseWord].int() + int64(element)*a.element.wordBytes
	if undefined != 0 || b.handle != d[handleWord].bits || !b.has(at, a.element.wordBytes) {
		return nil, 0
	}
	return b, at
}

func (c *compiler) load(a *accessor, indices []slot, result value) {
	if !c.isPlain(a) {
		c.emit(func(r frame) { a.moveElement(r, indices, result) })
		return
	}
	bytes, mask := a.element.wordBytes, a.element.mask
	load := func(r frame) {
		b, at := a.find(r, indices)
		if b == nil || b.pending != 0 && b.stateAt(at, bytes) != written {
			a.moveElement(r, indices, result)
			return
		}
		r[result.at] = word{bits: bitsAt(b.data, at, bytes) & mask}
	}
	c.emitAccess(a, indices, instruction{opcode: loadAlongRow, result: result.at, step: load})
}

func (c *compiler) store(a *accessor, indices []slot, element value) {
	if !c.isPlain(a) {
		c.emit(func(r frame) { a.moveElement(r, indices, element) })
		return
	}
	bytes := a.element.wordBytes
	store := func(r frame) {
		b, at := a.find(r, indices)
		if b == nil || b.readOnly {
			a.moveElement(r, indices, element)
			return
		}
		b.store(at, bytes, r[element.at])
	}
	c.emitAccess(a, indices, instruction{opcode: storeAlongRow, y: element.at, step: store})
}

// update emits an atomic: it reads old, and writes what the steps of compute make of it.
func (c *compiler) update(a *accessor, indices []slot, old value, compute func() value) {
	var updated value
	body := c.nested(func() { updated = compute() })
	c.emit(func(r frame) {
		a.open(r)
		a.seek(r, indices)
		a.transfer(r.of(old), false)
		a.run(body, r)
		a.move(r.of(updated))
	})
}

// updateBy is update by a kind of reduction.
func (c *compiler) updateBy(kind string, a *accessor, indices []slot, old value, operand *ir.Use) {
	c.update(a, indices, old, func() value {
		if kind == "assign" {
			return c.use(operand)
		}
		updated := c.temporary(old.words)
		c.lanewise(c.combiner(kind, operand.Type), updated, old, c.use(operand))
		return updated
	})
}

func compileAtomic(c *compiler, op *ir.Op) {
	a, indices := c.access(op, updating)
	c.updateBy(op.Keyword("kind"), a, indices, c.result(op), op.Operand("value"))
}

func compileGenericAtomic(c *compiler, op *ir.Op) {
	a, indices := c.access(op, updating)
	body, old := op.Regions[0], c.result(op)
	c.update(a, indices, old, func() value {
		c.move(c.definitions(body.Entry().Args)[0], old)
		return c.yielded(body, ir.ValueTypes(op.Results))[0]
	})
}
