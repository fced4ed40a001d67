package interp

import (
	"slices"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

// The two ops of bufferization that work on memrefs alone.

func init() {
	register(compileClone, "bufferization.clone")
	register(compileConditionalDealloc, "bufferization.dealloc")
}

func compileClone(c *compiler, op *ir.Op) {
	input := op.Operand("input")
	t, ranked := op.Result().Type.(*ir.MemRef)
	if !ranked || t.Element != ir.ElementOf(input.Type) {
		c.refuse("it copies only between ranked memrefs of one element type")
	}
	c.require(op.Uses, decidesAddress)
	c.newBuffer(c.result(op), t, layout.RowMajor(c, c.memRef(input).Sizes), onHeap)
	to := c.newAccessor(op, op.Result().Ref(), t, writing)
	to.memRef = c.result(op)
	c.copy(c.accessor(input, reading), to)
}

// compileConditionalDealloc frees each buffer that it owns once, unless that is retained.
func compileConditionalDealloc(c *compiler, op *ir.Op) {
	c.require(op.Operands("conditions"), decidesBranch)
	memRefs, owns := op.Operands("memrefs"), c.slots(op.Operands("conditions"))
	handles, retained := c.slots(memRefs), c.slots(op.Operands("retained"))
	m, results := c.machine, c.definitions(op.Results)
	isOwned := func(r frame, among int, handle word) bool {
		for i, at := range handles[:among] {
			if r[owns[i]].bits != 0 && r[at] == handle {
				return true
			}
		}
		return false
	}
	for i, at := range handles {
		need := c.demand(&memRefs[i], decidesAddress)
		c.emit(func(r frame) {
			isRetained := slices.ContainsFunc(retained, func(kept slot) bool { return r[kept] == r[at] })
			if r[owns[i]].bits != 0 && !isRetained && !isOwned(r, i, r[at]) {
				m.free(r[at], need, onHeap)
			}
		})
	}
	for i, kept := range retained {
		c.emit(func(r frame) { r[results[i].at] = word{bits: number.Bool(isOwned(r, len(handles), r[kept]))} })
	}
}
