package interp

import (
	"iter"
	"slices"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// The ops that move lanes about. A scalable vector has its least length, as on a machine whose vscale is 1.

func init() {
	register(compileBroadcast, "vector.broadcast")
	register(compileBitcast, "vector.shape_cast")
	register(compileVectorBitcast, "vector.bitcast")
	register(compileVectorTranspose, "vector.transpose")
	register(compileShuffle, "vector.shuffle")
	register(compileInterleave, "vector.interleave")
	register(compileDeinterleave, "vector.deinterleave")
	register(compileFromElements, "vector.from_elements")
	register(compileToElements, "vector.to_elements")
	register(compileStep, "vector.step")
	register(func(c *compiler, op *ir.Op) { c.setIndex(op.Result(), c.Const(1)) }, "vector.vscale")
}

// vector is the slots of a vector's lanes. A scalar is one without dimensions.
type vector struct {
	value
	shape []int64
}

func shapeOf(t ir.Type) []int64 {
	if v, ok := t.(*ir.Vector); ok {
		return v.Shape
	}
	return nil
}

func (c *compiler) vector(op *ir.Op, operand string) vector {
	return vector{c.operand(op, operand), shapeOf(op.TypeOf(operand))}
}

func (c *compiler) resultVector(op *ir.Op) vector {
	return vector{c.result(op), shapeOf(op.Result().Type)}
}

// number returns which lane, in row-major order, is at a position.
func (v vector) number(position []int64) int {
	n := int64(0)
	for dim, size := range v.shape {
		n = n*size + position[dim]
	}
	return int(n)
}

func (v vector) slotAt(position []int64) slot { return v.lane(v.number(position)) }

// positions yields each position in a shape, in row-major order, and in the same slice.
func positions(shape []int64) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		position := make([]int64, len(shape))
		for yield(position) && nextPosition(position, shape) {
			continue
		}
	}
}

// nextPosition counts up in row-major order, and reports false when it is back at the start.
func nextPosition(position, shape []int64) bool {
	for dim := range slices.Backward(shape) {
		position[dim]++
		if position[dim] < shape[dim] {
			return true
		}
		position[dim] = 0
	}
	return false
}

// pick returns the entries of a position for some of its dimensions.
func pick[Dim int | int64](position []int64, dims []Dim) []int64 {
	picked := make([]int64, len(dims))
	for i, dim := range dims {
		picked[i] = position[dim]
	}
	return picked
}

// rearrange fills each lane of a vector from the slot that source gives for its position.
func (c *compiler) rearrange(to vector, source func(position []int64) slot) {
	sources := make([]slot, 0, to.words)
	for position := range positions(to.shape) {
		sources = append(sources, source(position))
	}
	c.assemble(to.value, sources)
}

func compileBroadcast(c *compiler, op *ir.Op) {
	from, to := c.vector(op, "source"), c.resultVector(op)
	inner := make([]int64, len(from.shape))
	c.rearrange(to, func(position []int64) slot {
		for dim, size := range from.shape {
			inner[dim] = position[len(to.shape)-len(inner)+dim] % size
		}
		return from.slotAt(inner)
	})
}

func compileVectorTranspose(c *compiler, op *ir.Op) {
	from, order := c.vector(op, "vector"), op.Ints("permutation")
	old := make([]int64, len(order))
	c.rearrange(c.resultVector(op), func(position []int64) slot {
		for i, dim := range order {
			old[dim] = position[i]
		}
		return from.slotAt(old)
	})
}

func (v value) slots() []slot {
	all := make([]slot, v.words)
	for i := range all {
		all[i] = v.lane(i)
	}
	return all
}

func (c *compiler) poisonSlot(why string) slot { return c.constant(c.poison(c.site, why)) }

func compileShuffle(c *compiler, op *ir.Op) {
	both := slices.Concat(c.operand(op, "v1").slots(), c.operand(op, "v2").slots())
	result, mask := c.result(op), op.Ints("mask")
	row := result.words / len(mask)
	var sources []slot
	for _, picked := range mask {
		if picked < 0 {
			sources = append(sources, slices.Repeat([]slot{c.poisonSlot("the lane -1")}, row)...)
		} else {
			sources = append(sources, both[int(picked)*row:][:row]...)
		}
	}
	c.assemble(result, sources)
}

func compileInterleave(c *compiler, op *ir.Op) {
	even, odd := c.operand(op, "lhs"), c.operand(op, "rhs")
	var sources []slot
	for i := range even.words {
		sources = append(sources, even.lane(i), odd.lane(i))
	}
	c.assemble(c.result(op), sources)
}

func compileDeinterleave(c *compiler, op *ir.Op) {
	from := c.operand(op, "source")
	for first, half := range c.definitions(op.Results) {
		sources := make([]slot, half.words)
		for i := range sources {
			sources[i] = from.lane(2*i + first)
		}
		c.assemble(half, sources)
	}
}

func compileFromElements(c *compiler, op *ir.Op) { c.assemble(c.result(op), c.slots(op.Uses)) }

func compileToElements(c *compiler, op *ir.Op) {
	from := c.operand(op, "source")
	for i, element := range c.definitions(op.Results) {
		c.move(element, from.part(i, 1))
	}
}

func compileStep(c *compiler, op *ir.Op) {
	result, mask := c.result(op), number.Mask(c.width(op.Result().Type))
	for i := range result.words {
		c.initial[result.lane(i)] = word{bits: uint64(i) & mask}
	}
}

func compileVectorBitcast(c *compiler, op *ir.Op) {
	c.repack(c.result(op), c.width(op.Result().Type), c.use(&op.Uses[0]), c.width(op.Uses[0].Type))
}

// repack emits the move of the same bits to words of another width, the lowest first.
func (c *compiler) repack(to value, toWidth int, from value, fromWidth int) {
	if to.words*toWidth != from.words*fromWidth {
		c.refuse("its two sides differ in their number of bits")
	}
	c.emit(func(r frame) { repack(r.of(to), toWidth, r.of(from), fromWidth) })
}

func repack(to []word, toWidth int, from []word, fromWidth int) {
	for i := range to {
		var w word
		for filled := 0; filled < toWidth; {
			bit := i*toWidth + filled
			source, skipped := from[bit/fromWidth], bit%fromWidth
			w.bits |= source.bits >> skipped << filled
			w.undefined = max(w.undefined, source.undefined)
			filled += fromWidth - skipped
		}
		to[i] = word{w.bits & number.Mask(toWidth), w.undefined}
	}
}
