package interp

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// The ops that take a part out of a vector, or put one in.

func init() {
	register(compileExtract, "vector.extract")
	register(compileInsert, "vector.insert")
	register(compileExtractSlice, "vector.extract_strided_slice")
	register(compileInsertSlice, "vector.insert_strided_slice")
	register(compileScalableExtract, "vector.scalable.extract")
	register(compileScalableInsert, "vector.scalable.insert")
}

// finder returns what finds the words of a vector at the position that an op gives.
// If there are none, it returns what stands for each word of the op's result.
func (c *compiler) finder(op *ir.Op, whole vector, part value) func(r frame) (found []word, instead word) {
	position := c.mixed(op.Mixed("dynamic_position", "static_position"))
	parts := 1
	for _, size := range whole.shape[:len(position)] {
		parts *= int(size)
	}
	if parts*part.words != whole.words {
		c.refuse("the part does not have the size of what is at its position")
	}
	m := c.machine
	return func(r frame) ([]word, word) {
		n := int64(0)
		for dim, at := range position {
			switch index := r[at]; {
			case index.undefined != 0:
				return nil, word{undefined: index.undefined}
			case index.bits >= uint64(whole.shape[dim]):
				return nil, m.poison(op, "a position outside the vector")
			default:
				n = n*whole.shape[dim] + index.int()
			}
		}
		return r.of(whole.part(int(n)*part.words, part.words)), word{}
	}
}

func fill(words []word, w word) {
	for i := range words {
		words[i] = w
	}
}

func compileExtract(c *compiler, op *ir.Op) {
	result := c.result(op)
	find := c.finder(op, c.vector(op, "source"), result)
	c.code.cost -= int64(c.operand(op, "source").words - result.words) // it does not touch the rest
	c.emit(func(r frame) {
		found, instead := find(r)
		if copy(r.of(result), found) == 0 {
			fill(r.of(result), instead)
		}
	})
}

func compileInsert(c *compiler, op *ir.Op) {
	result, part := c.resultVector(op), c.operand(op, "valueToStore")
	find := c.finder(op, result, part)
	c.move(result.value, c.operand(op, "dest"))
	c.emit(func(r frame) {
		found, instead := find(r)
		if copy(found, r.of(part)) == 0 {
			fill(r.of(result.value), instead)
		}
	})
}

// shifted returns where a position in a slice lies in a vector of the given rank.
func shifted(position, offsets []int64, rank int) []int64 {
	whole := slices.Concat(make([]int64, rank-len(position)), position)
	for dim, offset := range offsets {
		whole[dim] += offset
	}
	return whole
}

func (c *compiler) extractSlice(op *ir.Op, offsets []int64) {
	from, to := c.vector(op, "source"), c.resultVector(op)
	c.rearrange(to, func(position []int64) slot { return from.slotAt(shifted(position, offsets, len(from.shape))) })
}

func (c *compiler) insertSlice(op *ir.Op, offsets []int64) {
	part, to := c.vector(op, "valueToStore"), c.resultVector(op)
	sources := c.operand(op, "dest").slots()
	for position := range positions(part.shape) {
		sources[to.number(shifted(position, offsets, len(to.shape)))] = part.slotAt(position)
	}
	c.assemble(to.value, sources)
}

func compileExtractSlice(c *compiler, op *ir.Op) { c.extractSlice(op, op.Ints("offsets")) }
func compileInsertSlice(c *compiler, op *ir.Op)  { c.insertSlice(op, op.Ints("offsets")) }

// scalablePosition returns the offset of a run of lanes in a scalable vector.
func (c *compiler) scalablePosition(op *ir.Op, part, whole value) []int64 {
	first, _ := op.Int("pos")
	if first < 0 || first > int64(whole.words-part.words) {
		c.refuse("it needs a vscale of more than 1")
	}
	return []int64{first}
}

func compileScalableExtract(c *compiler, op *ir.Op) {
	c.extractSlice(op, c.scalablePosition(op, c.result(op), c.operand(op, "source")))
}

func compileScalableInsert(c *compiler, op *ir.Op) {
	c.insertSlice(op, c.scalablePosition(op, c.operand(op, "valueToStore"), c.result(op)))
}
