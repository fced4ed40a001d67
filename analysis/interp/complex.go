package interp

import (
	"math"
	"math/cmplx"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// complexFunctions are computed with float64 parts, and rounded once. Those of one operand ignore y.
var complexFunctions = map[string]func(x, y complex128) complex128{
	"add":   func(x, y complex128) complex128 { return x + y },
	"sub":   func(x, y complex128) complex128 { return x - y },
	"div":   func(x, y complex128) complex128 { return x / y },
	"pow":   complexPower,
	"atan2": func(x, y complex128) complex128 { return -1i * cmplx.Log((y+1i*x)/cmplx.Sqrt(y*y+x*x)) },
	"neg":   func(x, _ complex128) complex128 { return complex(-real(x), -imag(x)) },
	"expm1": func(x, _ complex128) complex128 { return 2 * cmplx.Exp(x/2) * cmplx.Sinh(x/2) },
	"log1p": func(x, _ complex128) complex128 { return cmplx.Log(1 + x) },
	"rsqrt": func(x, _ complex128) complex128 { return 1 / cmplx.Sqrt(x) },
	"abs":   func(x, _ complex128) complex128 { return complex(cmplx.Abs(x), 0) },
	"angle": func(x, _ complex128) complex128 { return complex(cmplx.Phase(x), 0) },
	"sign":  complexSign,
	"conj":  ofOneComplex(cmplx.Conj), "sqrt": ofOneComplex(cmplx.Sqrt),
	"exp": ofOneComplex(cmplx.Exp), "log": ofOneComplex(cmplx.Log),
	"sin": ofOneComplex(cmplx.Sin), "cos": ofOneComplex(cmplx.Cos),
	"tan": ofOneComplex(cmplx.Tan), "tanh": ofOneComplex(cmplx.Tanh),
}

func ofOneComplex(f func(complex128) complex128) func(x, _ complex128) complex128 {
	return func(x, _ complex128) complex128 { return f(x) }
}

func complexPower(x, y complex128) complex128 {
	if x == 0 && (cmplx.IsNaN(y) || math.IsNaN(real(y))) { // cmplx.Pow has no answer
		return cmplx.NaN()
	}
	return cmplx.Pow(x, y)
}

func complexSign(x, _ complex128) complex128 {
	if x == 0 {
		return x
	}
	return complex(real(x)/cmplx.Abs(x), imag(x)/cmplx.Abs(x))
}

func init() {
	for name, f := range complexFunctions {
		register(func(c *compiler, op *ir.Op) { c.onComplex(op, c.use(&op.Uses[len(op.Uses)-1]), f) }, "complex."+name)
	}
	register(compileComplexProduct, "complex.mul")
	register(compileComplexIntegerPower, "complex.powi")
	register(complexPart(0), "complex.re")
	register(complexPart(1), "complex.im")
	register(complexComparison("oeq", ir.And), "complex.eq")
	register(complexComparison("une", ir.Or), "complex.neq")
	register(compileFromElements, "complex.create")
	register(compileComplexConstant, "complex.constant")
	register(compileComplexBitcast, "complex.bitcast")
}

// parts returns the arithmetic of the parts of an op's first operand.
func (c *compiler) parts(op *ir.Op) number.Float {
	return c.float(op.Uses[0].Type.(ir.Complex).Element)
}

// onComplex emits a function of the first operand and y. A result that is not complex gets the real part.
func (c *compiler) onComplex(op *ir.Op, y value, f func(x, y complex128) complex128) {
	t, x, result := c.parts(op), c.use(&op.Uses[0]), c.result(op)
	c.emit(func(r frame) {
		a, b := r.of(x), r.of(y)
		z := f(complex(t.Decode(a[0].bits), t.Decode(a[1].bits)), complex(t.Decode(b[0].bits), t.Decode(b[1].bits)))
		undefined := max(a[0].undefined, a[1].undefined, b[0].undefined, b[1].undefined)
		parts := [2]word{{t.Encode(real(z)), undefined}, {t.Encode(imag(z)), undefined}}
		copy(r.of(result), parts[:])
	})
}

// compileComplexProduct rounds each of the four products, as compiled code does.
func compileComplexProduct(c *compiler, op *ir.Op) {
	t := c.parts(op)
	c.onComplex(op, c.use(&op.Uses[1]), func(x, y complex128) complex128 {
		return complex(t.Round(real(x)*real(y))-t.Round(imag(x)*imag(y)), t.Round(imag(x)*real(y))+t.Round(real(x)*imag(y)))
	})
}

func compileComplexIntegerPower(c *compiler, op *ir.Op) {
	exponent, n := c.temporary(2), c.use(&op.Uses[1])
	c.lanewise(c.parts(op).FromInteger(c.width(op.Uses[1].Type), true), exponent.part(0, 1), n, n)
	c.onComplex(op, exponent, complexPower)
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
