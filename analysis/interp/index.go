package interp

import (
	"slices"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// Arithmetic on indices. Const, Add and Mul make the compiler a [layout.Arithmetic] of slots.

func init() {
	computations[ir.AffineApply] = affineExtreme(ir.MinSigned)
	computations[ir.AffineMin] = affineExtreme(ir.MinSigned)
	computations[ir.AffineMax] = affineExtreme(ir.MaxSigned)
	computations[ir.Linearize] = compileLinearize
	computations[ir.Delinearize] = compileDelinearize
	register(func(c *compiler, op *ir.Op) { c.setIndex(op.Result(), c.Const(64)) }, "index.sizeof")
}

// Const returns the slot of a constant.
func (c *compiler) Const(n int64) slot {
	at, ok := c.constants[n]
	if !ok {
		at = c.constant(integer(n))
		c.constants[n], c.known[at] = at, n
	}
	return at
}

func (c *compiler) isKnown(at slot) bool {
	_, known := c.known[at]
	return known
}

func (c *compiler) is(at slot, n int64) bool { return c.isKnown(at) && c.known[at] == n }

// Add returns the slot of a sum.
func (c *compiler) Add(x, y slot) slot {
	switch {
	case c.is(x, 0):
		return y
	case c.is(y, 0):
		return x
	case c.isKnown(x) && c.isKnown(y):
		return c.Const(c.known[x] + c.known[y])
	}
	return c.computeBy(addIndices, x, y)
}

// Mul returns the slot of a product.
func (c *compiler) Mul(x, y slot) slot {
	switch {
	case c.is(x, 1), c.is(y, 0):
		return y
	case c.is(y, 1), c.is(x, 0):
		return x
	case c.isKnown(x) && c.isKnown(y):
		return c.Const(c.known[x] * c.known[y])
	}
	return c.computeBy(multiplyIndices, x, y)
}

func (c *compiler) computeBy(opcode opcode, x, y slot) slot {
	result := c.newSlot()
	c.emitInstruction(instruction{opcode: opcode, result: result, x: x, y: y})
	return result
}

// compute returns the slot of a function of two indices, which it folds if it can.
func (c *compiler) compute(f number.Func, x, y slot) slot {
	a, knowsX := c.known[x]
	b, knowsY := c.known[y]
	if knowsX && knowsY {
		if bits, outcome := f(uint64(a), uint64(b)); outcome == number.Defined {
			return c.Const(int64(bits))
		}
	}
	result := c.newSlot()
	c.lanewise(f, scalar(result), scalar(x), scalar(y))
	return result
}

// setIndex defines a result.
func (c *compiler) setIndex(result *ir.Value, from slot) {
	c.move(c.valueOf(result, result.Type), scalar(from))
}

// evaluate emits an affine expression, whose inputs are its dimensions and then its symbols.
func (c *compiler) evaluate(e *ir.Expr, dims int, inputs []slot) slot {
	return ir.Evaluate(e, inputs[:dims], inputs[dims:], c.Const, func(kind ir.ExprKind, x, y slot) slot {
		switch kind {
		case ir.ExprAdd:
			return c.Add(x, y)
		case ir.ExprMul:
			return c.Mul(x, y)
		}
		return c.compute(number.Affine(kind), x, y)
	})
}

func (c *compiler) applyMap(m *ir.AffineMap, inputs []slot) []slot {
	results := make([]slot, len(m.Results))
	for i, e := range m.Results {
		results[i] = c.evaluate(e, m.Dims, inputs)
	}
	return results
}

// extreme emits the minimum or the maximum of indices.
func (c *compiler) extreme(computes ir.Computation, indices []slot) slot {
	result := indices[0]
	for _, index := range indices[1:] {
		result = c.compute(number.Integer(computes, 64), result, index)
	}
	return result
}

func affineExtreme(computes ir.Computation) rule {
	return func(c *compiler, op *ir.Op) {
		c.setIndex(op.Result(), c.extreme(computes, c.applyMap(op.Map("map"), c.slots(op.Uses))))
	}
}

// innerSizes returns the basis for all of so many indices but the outermost.
func (c *compiler) innerSizes(op *ir.Op, indices int) []slot {
	basis := c.mixed(op.Mixed("dynamic_basis", "static_basis"))
	return basis[len(basis)-max(indices-1, 0):]
}

func compileLinearize(c *compiler, op *ir.Op) {
	indices := c.slots(op.Operands("multi_index"))
	sizes, position := c.innerSizes(op, len(indices)), c.Const(0)
	for i, index := range indices {
		if i > 0 {
			position = c.Mul(position, sizes[i-1])
		}
		position = c.Add(position, index)
	}
	c.setIndex(op.Result(), position)
}

func compileDelinearize(c *compiler, op *ir.Op) {
	if len(op.Results) == 0 {
		return
	}
	rest := c.operand(op, "linear_index").at
	for i, size := range slices.Backward(c.innerSizes(op, len(op.Results))) {
		c.setIndex(&op.Results[i+1], c.compute(number.Affine(ir.ExprMod), rest, size))
		rest = c.floorDiv(rest, size)
	}
	c.setIndex(op.Result(), rest)
}

func (c *compiler) floorDiv(x, y slot) slot { return c.compute(number.Affine(ir.ExprFloorDiv), x, y) }
