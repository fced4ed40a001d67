package interp

import (
	"strconv"

	"memref-lsp/analysis/ir"
)

// A structured op is a nest of loops around loads, its body and stores.

func init() { computations[ir.LoopIndex] = compileLoopIndex }

func compileStructured(c *compiler, op *ir.Op) {
	body := op.PointBody()
	if body == nil || len(body.Entry().Args) > len(op.Uses) {
		c.refuse("its body is not known")
	}
	var sizes []slot
	for loop, bound := range op.LoopBounds() {
		if bound.Operand == nil {
			c.refuse("nothing bounds loop %d", loop)
		}
		sizes = append(sizes, c.memRef(bound.Operand).Sizes[bound.Dim])
	}
	c.require(memRefsAmong(op.Uses), decidesAddress)
	iterations, counters := c.dimensionLoops(sizes)
	c.nest(iterations, func() { c.point(op, body, counters) })
}

// dimensionLoops returns a loop from 0 up to each size, and their counters.
func (c *compiler) dimensionLoops(sizes []slot) (iterations []iteration, counters []slot) {
	counters = c.temporary(len(sizes)).slots()
	for dim, size := range sizes {
		iterations = append(iterations, iteration{
			counter: counter{"d" + strconv.Itoa(dim), counters[dim], 64},
			lower:   c.Const(0), upper: size, step: c.Const(1), firstOwn: c.nextSlot(),
		})
	}
	return iterations, counters
}

func memRefsAmong(uses []ir.Use) (memRefs []ir.Use) {
	for _, use := range uses {
		if ir.IsMemRef(use.Type) {
			memRefs = append(memRefs, use)
		}
	}
	return memRefs
}

// point emits what a structured op does for one value of its counters.
func (c *compiler) point(op *ir.Op, body *ir.Region, counters []slot) {
	args, used := c.definitions(body.Entry().Args), body.Entry().UsedArguments()
	indices := make([][]slot, len(op.Uses))
	for i, m := range op.IndexingMaps() {
		use := &op.Uses[i]
		indices[i] = c.applyMap(m, counters)
		switch {
		case i >= len(args) || !used[i]:
		case ir.IsMemRef(use.Type):
			c.code.cost++
			c.load(c.accessor(use, reading), indices[i], args[i])
		default:
			c.move(args[i], c.use(use))
		}
	}
	outputs := op.Outputs()
	for i, element := range c.yielded(body, ir.PointTypes(outputs)) {
		c.code.cost++
		c.store(c.accessor(&outputs[i], writing), indices[len(op.Inputs())+i], element)
	}
}

func compileLoopIndex(c *compiler, op *ir.Op) {
	loop := op.Parent()
	if c.site != op { // it is in an implied body
		loop = c.site
	}
	dim, _ := op.Int("dim")
	if dim >= int64(len(c.counters[loop])) {
		c.refuse("it is not directly in an op with that loop")
	}
	c.setIndex(op.Result(), c.counters[loop][dim].at)
}
