package interp

import (
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

func init() { register(compileGetGlobal, "memref.get_global") }

func compileGetGlobal(c *compiler, op *ir.Op) {
	global, t, result := op.Global(), op.Result().Type.(*ir.MemRef), c.result(op)
	if global == nil || c.snapshot.Invalid(global) || !ir.MayEqual(dialect.GlobalType(global), t) {
		c.refuse("%s is not a valid global of this file", op.Attr("name"))
	}
	isShared := c.device != nil && inWorkgroupMemory(t)
	if global.Attr("initial_value") == nil && global.Keyword("sym_visibility") != "private" && !isShared {
		c.refuse("%s is only declared", op.Attr("name"))
	}
	none, m, element := c.Const(0), c.machine, c.format(t.Element)
	c.describe(result, t, memRef{none, none, none, layout.RowMajor(c, c.shape(t, nil))})
	if isShared {
		c.emit(func(r frame) { m.launch.share(global, global, r.of(result), element) })
		return
	}
	fill := c.initializer(global, t)
	c.emit(func(r frame) {
		d := descriptor(r.of(result))
		if m.globals[global] == nil {
			b := m.allocateFor(global, d, element, inGlobal)
			fill(d)
			b.readOnly = global.Flag("constant")
			m.globals[global] = slices.Clone(d)
		}
		copy(d, m.globals[global])
	})
}

// initializer returns what gives a global its first value.
func (c *compiler) initializer(global *ir.Op, t *ir.MemRef) func(descriptor) {
	switch initial := global.Attr("initial_value").(type) {
	case nil, ir.UnitAttr:
		return func(descriptor) {}
	case *ir.Elements:
		a, numbers := c.newAccessor(global, symbolOf(global), t, writing), c.numbersOf(initial)
		return func(d descriptor) { a.initialize(d, slices.Collect(numbers)) }
	}
	c.refuse("the value of %s is foreign", symbolOf(global))
	return nil
}

// initialize writes numbers to the elements of a new buffer, again and again if there are too few.
func (a *accessor) initialize(view descriptor, numbers []uint64) {
	a.openView(view)
	next := 0
	for more := !view.isEmpty(); more; more = a.next() {
		a.spend(a.op, 1)
		at := a.address()
		for range a.element.words {
			a.buffer.store(at, a.element.wordBytes, word{bits: numbers[next%len(numbers)]})
			at += a.element.wordBytes
			next++
		}
	}
}
