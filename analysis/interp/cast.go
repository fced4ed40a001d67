package interp

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser"
)

// The ops that read a descriptor, or promise something about one.

func init() {
	register(compileCast, "memref.cast")
	register(compileSameViews, "memref.memory_space_cast", "memref.distinct_objects")
	register(compileAssumeAlignment, "memref.assume_alignment")
	register(compileDim, "memref.dim")
	register(compileRank, "memref.rank")
	register(compileMetadata, "memref.extract_strided_metadata")
	register(compilePointer, "memref.extract_aligned_pointer_as_index")
}

func rankLimit(op *ir.Op, rank int64) fault {
	return faultf(op, parser.CodeLimit, "an unranked memref has at most %d dimensions, not %d", maxUnrankedRank, rank)
}

func compileCast(c *compiler, op *ir.Op) {
	c.require(op.Uses, decidesAddress)
	m, from, result := c.machine, c.use(viewed(op)), c.result(op)
	t, ranked := op.Result().Type.(*ir.MemRef)
	if !ranked {
		if from.words > result.words {
			panic(rankLimit(op, int64(from.words-headerWords)/2))
		}
		c.move(result.part(0, from.words), from)
		return
	}
	promised, _ := layout.Of(t)
	name := viewed(op).Ref()
	c.emit(func(r frame) { m.checkPromises(op, name, r.of(from), promised) })
	if from.words < result.words {
		return // the check fails
	}
	c.setMemRef(op, c.memRefAt(from, t))
}

// checkPromises stops the run if a memref is not as a type says. The strides may be nil.
func (m *machine) checkPromises(op *ir.Op, name string, d descriptor, promised layout.Static) {
	fail := func(format string, args ...any) {
		m.viewFault(op, d[handleWord], codeFalseCast, "the new type promises "+format, args...)
	}
	if d.rank() != len(promised.Sizes) {
		fail("the rank %d, but %s has the sizes [%s]", len(promised.Sizes), name, listed(d.sizes()))
	}
	for dim, size := range promised.Sizes {
		if !size.MayEqual(ir.Static(d.size(dim))) {
			fail("the sizes [%s], but %s has [%s]", ir.Join(promised.Sizes), name, listed(d.sizes()))
		}
	}
	if d.isEmpty() {
		return
	}
	for dim, stride := range promised.Strides {
		if d.size(dim) > 1 && !stride.MayEqual(ir.Static(d.stride(dim))) {
			fail("the strides [%s], but %s has [%s]", ir.Join(promised.Strides), name, listed(d.strides()))
		}
	}
	if !promised.Offset.MayEqual(ir.Static(d.offset())) {
		fail("the offset %s, but %s has %d", promised.Offset, name, d.offset())
	}
}

func compileSameViews(c *compiler, op *ir.Op) { c.moveAll(c.definitions(op.Results), c.uses(op.Uses)) }

func compileAssumeAlignment(c *compiler, op *ir.Op) {
	a := c.accessor(viewed(op), reading)
	a.alignment, _ = op.Int("alignment")
	c.emit(func(r frame) {
		if handle := r[a.memRef.lane(handleWord)]; a.bufferOf(handle.bits).handle == handle.bits {
			a.open(r)
			a.checkAlignment()
		}
	})
	compileSameViews(c, op)
}

func compileDim(c *compiler, op *ir.Op) {
	source, index := op.Operand("source"), op.Operand("index")
	m, from, at, result := c.machine, c.use(source), c.use(index).at, c.result(op).at
	need := c.demand(index, decidesAddress)
	c.emit(func(r frame) {
		d, dim := descriptor(r.of(from)), m.defined(r[at], need)
		switch {
		case d[handleWord].undefined != 0:
			r[result] = word{undefined: d[handleWord].undefined}
		case dim < uint64(d.rank()):
			r[result] = d.sizes()[dim]
		default:
			panic(faultf(op, codeOutOfBounds, "%s has the rank %d, so no dimension %d",
				source.Ref(), d.rank(), int64(dim)))
		}
	})
}

func compileRank(c *compiler, op *ir.Op) { c.setIndex(op.Result(), c.use(&op.Uses[0]).lane(rankWord)) }

func compileMetadata(c *compiler, op *ir.Op) {
	ref := c.memRef(viewed(op))
	c.setIndex(&op.Results[1], ref.Offset)
	for dim := range ref.Sizes {
		c.setIndex(&op.Results[2+dim], ref.Sizes[dim])
		c.setIndex(&op.Results[2+len(ref.Sizes)+dim], ref.Strides[dim])
	}
	ref.View = layout.RowMajor(c, nil)
	c.setMemRef(op, ref)
}

func compilePointer(c *compiler, op *ir.Op) {
	ref := c.header(&op.Uses[0])
	c.address(c.result(op).at, ref.handle, ref.base)
}

// address emits the made-up address that lies so many bytes into a buffer.
func (c *compiler) address(result, handle, bytes slot) {
	m := c.machine
	c.emit(func(r frame) {
		r[result] = word{m.bufferOf(r[handle].bits).address + r[bytes].bits, r[handle].undefined}
	})
}
