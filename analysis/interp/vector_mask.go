package interp

import (
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

func init() {
	computations[ir.CreateMask] = compileMask
	computations[ir.ConstantMask] = compileMask
	register(compileMasked, "vector.mask")
}

func compileMask(c *compiler, op *ir.Op) {
	sizes := c.slots(op.Uses)
	for _, size := range op.Ints("mask_dim_sizes") {
		sizes = append(sizes, c.Const(size))
	}
	result := c.resultVector(op)
	position := make([]int64, len(sizes)) // a mask without dimensions has one size
	c.emit(func(r frame) {
		for i := range result.words {
			lane := word{bits: 1}
			for dim, size := range sizes {
				lane.bits &= number.Bool(position[dim] < r[size].int())
				lane.undefined = max(lane.undefined, r[size].undefined)
			}
			r[result.lane(i)] = lane
			nextPosition(position, result.shape)
		}
	})
}

func compileMasked(c *compiler, op *ir.Op) {
	masked, results := dialect.MaskedOp(op), c.definitions(op.Results)
	if masked == nil {
		c.inline(op.Regions[0], results)
	} else {
		c.compileOp(masked)
		c.moveAll(results, c.definitions(masked.Results))
	}
	passthru := op.Operand("passthru")
	if passthru == nil && masked != nil && operandIfAny(masked, "pass_thru") != nil { // compiled code leaves zeros
		c.choose(results[0], c.operand(op, "mask"), results[0], c.temporary(results[0].words))
	}
	if passthru != nil {
		mask := c.operand(op, "mask")
		if masked != nil && masked.Interfaces().Access != nil {
			mask, _ = c.laneMask(masked, c.resultVector(op))
		}
		if mask.words != results[0].words {
			c.refuse("its mask does not have a lane for each of %s", passthru.Ref())
		}
		c.choose(results[0], mask, results[0], c.use(passthru))
	}
}

// outerMask returns the mask of the vector.mask around an op, or nil.
func outerMask(op *ir.Op) *ir.Use {
	if outer := op.Parent(); outer.Interfaces().Control == ir.Masked {
		return &outer.Uses[0]
	}
	return nil
}

// maskOf returns the lanes that both the op's own mask and that around it leave on. It reports whether there is any.
func (c *compiler) maskOf(op *ir.Op) (mask vector, masked bool) {
	own, outer := operandIfAny(op, "mask"), outerMask(op)
	switch {
	case own == nil && outer == nil:
		return vector{}, false
	case own == nil:
		return vector{c.use(outer), shapeOf(outer.Type)}, true
	}
	mask = c.vector(op, "mask")
	if outer != nil {
		both := c.temporary(mask.words)
		c.lanewise(number.Integer(ir.And, 1), both, mask.value, c.use(outer))
		mask.value = both
	}
	return mask, true
}

// laneMask is maskOf with a lane for each of the vector that the op moves.
func (c *compiler) laneMask(op *ir.Op, moved vector) (lanes value, masked bool) {
	mask, masked := c.maskOf(op)
	if !masked || op.Map("permutation_map") == nil {
		if masked && mask.words != moved.words {
			c.refuse("its mask does not have the shape of its vector")
		}
		return mask.value, masked
	}
	dims := dialect.MaskDims(op)
	if len(dims) == 0 {
		mask.shape = nil
	}
	if len(dims) != len(mask.shape) {
		c.refuse("its mask does not have the shape of its tile")
	}
	lanes = c.temporary(moved.words)
	c.rearrange(vector{lanes, moved.shape}, func(position []int64) slot { return mask.slotAt(pick(position, dims)) })
	return lanes, true
}
