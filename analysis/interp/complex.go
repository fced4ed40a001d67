package interp

import (
	"memref-lsp/analysis/formula"
	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// The ops of the complex dialect, which round after each step of their formulas, as compiled code does.

func init() {
	for name, compute := range formula.Unaries[slot]() {
		register(unaryComplex(compute), "complex."+name)
	}
	for name, compute := range formula.Binaries[slot]() {
		register(binaryComplex(compute), "complex."+name)
	}
	register(complexToFloat(formulas.Magnitude), "complex.abs")
	register(complexToFloat(formulas.Angle), "complex.angle")
	register(compileComplexIntegerPower, "complex.powi")
	register(complexPart(0), "complex.re")
	register(complexPart(1), "complex.im")
	register(complexComparison("oeq", ir.And), "complex.eq")
	register(complexComparison("une", ir.Or), "complex.neq")
	register(compileFromElements, "complex.create")
	register(compileComplexConstant, "complex.constant")
	register(compileComplexBitcast, "complex.bitcast")
}

type (
	complexPair = formula.Complex[slot]
	formulas    = formula.With[slot]
)

// parts returns the arithmetic of the parts of an op's first operand.
func (c *compiler) parts(op *ir.Op) number.Float {
	return c.float(op.Uses[0].Type.(ir.Complex).Element)
}

func (c *compiler) formulas(op *ir.Op) formulas { return formulas{Floats: floatOps{c, c.parts(op)}} }

func (c *compiler) complexOperand(op *ir.Op, i int) complexPair {
	z := c.use(&op.Uses[i])
	return complexPair{Re: z.lane(0), Im: z.lane(1)}
}

func (c *compiler) setComplex(op *ir.Op, z complexPair) { c.assemble(c.result(op), []slot{z.Re, z.Im}) }

func unaryComplex(compute formula.Unary[slot]) rule {
	return func(c *compiler, op *ir.Op) { c.setComplex(op, compute(c.formulas(op), c.complexOperand(op, 0))) }
}

func binaryComplex(compute formula.Binary[slot]) rule {
	return func(c *compiler, op *ir.Op) {
		c.setComplex(op, compute(c.formulas(op), c.complexOperand(op, 0), c.complexOperand(op, 1)))
	}
}

func complexToFloat(compute func(formulas, complexPair) slot) rule {
	return func(c *compiler, op *ir.Op) {
		c.move(c.result(op), scalar(compute(c.formulas(op), c.complexOperand(op, 0))))
	}
}

func compileComplexIntegerPower(c *compiler, op *ir.Op) {
	f, n := c.formulas(op), c.use(&op.Uses[1]).at
	toFloat := c.parts(op).FromInteger(c.width(op.Uses[1].Type), true)
	exponent := complexPair{Re: c.compute(toFloat, n, n), Im: f.Number(0)}
	c.setComplex(op, f.Power(c.complexOperand(op, 0), exponent))
}

func complexPart(i int) rule {
	return func(c *compiler, op *ir.Op) { c.move(c.result(op), c.use(&op.Uses[0]).part(i, 1)) }
}

func complexComparison(predicate string, join ir.Computation) rule {
	return func(c *compiler, op *ir.Op) {
		parts := c.temporary(2)
		c.lanewise(c.parts(op).Compare(predicate), parts, c.use(&op.Uses[0]), c.use(&op.Uses[1]))
		c.lanewise(number.Integer(join, 1), c.result(op), parts.part(0, 1), parts.part(1, 1))
	}
}

func compileComplexConstant(c *compiler, op *ir.Op) {
	result := c.result(op)
	for i, part := range op.Attr("value").(*ir.ArrayAttr).Items {
		encode(c.initial.of(result.part(i, 1)), part)
	}
}

func compileComplexBitcast(c *compiler, op *ir.Op) {
	wordWidth := func(t ir.Type) int {
		if pair, ok := t.(ir.Complex); ok {
			t = pair.Element
		}
		return min(number.Width(t), 64)
	}
	c.repack(c.result(op), wordWidth(op.Result().Type), c.use(&op.Uses[0]), wordWidth(op.Uses[0].Type))
}
