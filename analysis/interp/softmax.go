package interp

import (
	"math"
	"slices"

	"memref-lsp/analysis/ir"
)

func init() { register(compileSoftmax, "linalg.softmax") }

// compileSoftmax takes the largest element from a row first, so that no exponential overflows.
func compileSoftmax(c *compiler, op *ir.Op) {
	input, output := op.Operand("input"), op.Operand("output")
	t := ir.ElementOf(input.Type)
	if ir.ElementOf(output.Type) != t || ir.Is[*ir.Vector](t) {
		c.refuse("its memrefs do not hold one type of float")
	}
	f, along := c.float(t), int(op.Attr("dimension").(ir.IntAttr).Value)
	all, indices := c.dimensionLoops(c.memRef(input).Sizes)
	row := func(body func()) { c.nestFrom(all[along:along+1], body) }
	element, largest, sum := c.temporary(1), c.temporary(1), c.temporary(1)
	c.nestFrom(slices.Delete(slices.Clone(all), along, along+1), func() {
		c.move(largest, scalar(c.constant(c.identity("maximumf", t))))
		c.move(sum, scalar(c.Const(0)))
		row(func() {
			c.load(c.accessor(input, reading), indices, element)
			c.lanewise(c.combiner("maxnumf", t), largest, element, largest)
		})
		row(func() {
			c.load(c.accessor(input, reading), indices, element)
			c.lanewise(f.Sub(), element, element, largest)
			c.lanewise(f.Unary(math.Exp), element, element, element)
			c.lanewise(f.Add(), sum, sum, element)
			c.store(c.accessor(output, writing), indices, element)
		})
		row(func() {
			c.load(c.accessor(output, reading), indices, element)
			c.lanewise(f.Div(), element, element, sum)
			c.store(c.accessor(output, writing), indices, element)
		})
	})
}
