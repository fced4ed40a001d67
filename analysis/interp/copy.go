package interp

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// The ops that write all elements of a memref.

func init() {
	register(compileCopy, "memref.copy", "gpu.memcpy")
	register(compileMemset, "gpu.memset")
}

func compileCopy(c *compiler, op *ir.Op) {
	c.copy(c.accessor(op.Operand(op.Def.Copy.From), reading), c.accessor(op.Operand(op.Def.Copy.To), writing))
}

func (c *compiler) copy(from, to *accessor) {
	const atOnce = 256
	scratch := make([]word, max(atOnce/from.element.words, 1)*from.element.words)
	c.emit(func(r frame) {
		from.open(r)
		to.open(r)
		if from.view.isEmpty() {
			return
		}
		checkCopy(from, to)
		copyElements(from, to, scratch)
	})
}

func checkCopy(from, to *accessor) {
	fits := func(have, need word) bool { return have.int() >= need.int() }
	if !slices.EqualFunc(to.view.sizes(), from.view.sizes(), fits) {
		panic(faultf(to.op, codeOutOfBounds, "%s has the sizes [%s], but %s only [%s]",
			from.name, listed(from.view.sizes()), to.name, listed(to.view.sizes())).about(to.buffer))
	}
	if from.buffer == to.buffer && !slices.Equal(from.view, to.view) {
		checkDisjoint(from, to)
	}
}

// checkDisjoint stops the run if two views of one buffer share an element, and do not give it the same indices.
func checkDisjoint(from, to *accessor) {
	bytes := from.element.bytes()
	low, high, _ := from.view.reach(bytes)
	otherLow, otherHigh, _ := to.view.reach(bytes)
	low, high = max(low, otherLow, 0), min(high, otherHigh, int64(len(from.buffer.data)))
	if low >= high {
		return
	}
	read := make([]bool, (high-low)/bytes+1)
	each := func(visit func(source, target int64)) {
		for more := true; more; more = from.next() {
			from.spend(from.op, 1)
			copy(to.indices, from.indices)
			visit(from.address(), to.address())
		}
	}
	each(func(source, target int64) {
		if low <= source && source < high && source != target {
			read[(source-low)/bytes] = true
		}
	})
	each(func(_, target int64) {
		if low <= target && target < high && read[(target-low)/bytes] {
			panic(faultf(to.op, codeOverlappingCopy, "%s is also an element of %s, so the result depends on the order",
				to.place(), from.name).about(to.buffer))
		}
	})
}

// copyElements moves runs of neighbours where both memrefs have them.
func copyElements(from, to *accessor, scratch []word) {
	last, words := from.view.rank()-1, from.element.words
	if last < 0 {
		from.move(scratch[:words])
		to.move(scratch[:words])
		return
	}
	run, length := int64(1), from.view.size(last)
	if from.view.stride(last) == 1 && to.view.stride(last) == 1 {
		run = int64(len(scratch) / words)
	}
	for more := true; more; more = from.advance(last) {
		for first := int64(0); first < length; first += run {
			part := scratch[:int(min(run, length-first))*words]
			from.spend(from.op, int64(len(part)))
			from.indices[last] = first
			copy(to.indices, from.indices)
			from.move(part)
			to.move(part)
		}
	}
}

func compileMemset(c *compiler, op *ir.Op) {
	a, element := c.accessor(op.Operand("dst"), writing), c.operand(op, "value")
	if element.words != a.element.words {
		c.refuse("its value is not one element")
	}
	c.emit(func(r frame) {
		a.open(r)
		for more := !a.view.isEmpty(); more; more = a.next() {
			a.spend(op, 1)
			a.move(r.of(element))
		}
	})
}
