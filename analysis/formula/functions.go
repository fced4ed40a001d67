package formula

import "math"

// The elementary functions of complex numbers. Each rounds where upstream's
// lowering does, and gives the same at zeros, infinities and NaNs.

func (f With[V]) complexExp(z Complex[V]) Complex[V] {
	size, root := f.Call("exp", z.Re), f.Call("exp", f.scale(z.Re, 0.5))
	overflows := f.equals(size, math.Inf(1))
	times := func(factor V) V { // the product may be finite where the size is not
		return f.Pick(overflows, f.Mul(f.Mul(root, factor), root), f.Mul(size, factor))
	}
	re, im := times(f.Call("cos", z.Im)), times(f.Call("sin", z.Im))
	return Complex[V]{re, f.Pick(f.equals(z.Im, 0), f.Number(0), im)}
}

// complexExpm1 uses exp(x)·cos(y) - 1 = expm1(x)·cos(y) + (cos(y) - 1).
func (f With[V]) complexExpm1(z Complex[V]) Complex[V] {
	one := f.Number(1)
	expm1, cosm1 := f.Call("expm1", z.Re), f.cosm1(z.Im)
	re := f.Add(f.Mul(expm1, f.Add(cosm1, one)), cosm1)
	im := f.Mul(f.Add(expm1, one), f.Call("sin", z.Im))
	return Complex[V]{re, f.Pick(f.equals(z.Im, 0), f.Number(0), im)}
}

// cosm1Series approximates (cos(x) - 1 + x²/2) / x⁴ in powers of x², the highest first.
// The figures are those of Cephes.
var cosm1Series = []float64{
	4.7377507964246204691685e-14, -1.1470284843425359765671e-11, 2.0876754287081521758361e-9,
	-2.7557319214999787979814e-7, 2.4801587301570552304991e-5, -1.3888888888888872993737e-3,
	4.1666666666666666609054e-2,
}

// cosm1 returns cos(x) - 1, by a series below π/4, where the difference would lose digits.
func (f With[V]) cosm1(x V) V {
	const quarterPiSquared = 0.61685
	square, series := f.Mul(x, x), f.Number(cosm1Series[0])
	for _, coefficient := range cosm1Series[1:] {
		series = f.Call("fma", series, square, f.Number(coefficient))
	}
	near := f.Add(f.Mul(f.Mul(square, square), series), f.scale(square, -0.5))
	far := f.Sub(f.Call("cos", x), f.Number(1))
	return f.Pick(f.Compare("oge", square, f.Number(quarterPiSquared)), far, near)
}

func (f With[V]) complexLog(z Complex[V]) Complex[V] {
	return Complex[V]{f.Call("log", f.Magnitude(z)), f.Angle(z)}
}

// complexLog1p uses log|w| = log1p(larger - 1) + log1p(square)/2, for the legs of w = 1 + z.
func (f With[V]) complexLog1p(z Complex[V]) Complex[V] {
	w := Complex[V]{f.Add(z.Re, f.Number(1)), z.Im}
	larger, smaller, square := f.legs(w)
	excess := f.Pick(f.Compare("ogt", w.Re, f.abs(w.Im)), z.Re, f.Sub(larger, f.Number(1)))
	re := f.Add(f.scale(f.Call("log1p", square), 0.5), f.Call("log1p", excess))
	return Complex[V]{f.unlessNaN(re, smaller), f.Angle(w)}
}

func (f With[V]) complexSqrt(z Complex[V]) Complex[V] {
	larger, smaller, square := f.legs(z)
	size := f.Mul(f.Call("sqrt", larger), f.Call("pow", f.Add(square, f.Number(1)), f.Number(0.25)))
	size = f.unlessNaN(size, smaller)
	half := f.scale(f.Angle(z), 0.5)
	zero, sin := f.Number(0), f.Call("sin", half)
	re := f.Mul(size, f.Call("cos", half))
	im := f.Pick(f.equals(sin, 0), zero, f.Mul(size, sin))

	farLeft, farRight := f.equals(z.Re, math.Inf(-1)), f.equals(z.Re, math.Inf(1))
	farUpOrDown := f.isInfinite(z.Im)
	re = f.Pick(f.And(farLeft, f.isFinite(z.Im)), zero, re)
	re = f.Pick(f.Or(farUpOrDown, farRight), f.infinity(), re)
	im = f.Pick(f.isNaN(size), f.nan(), im)
	im = f.Pick(f.Or(farUpOrDown, farLeft), f.copySign(f.infinity(), z.Im), im)
	return f.pickPair(f.equals(size, 0), f.pair(0, 0), Complex[V]{re, im})
}

func (f With[V]) complexRsqrt(z Complex[V]) Complex[V] {
	larger, smaller, square := f.legs(z)
	size := f.Mul(f.Call("rsqrt", larger), f.Call("sqrt", f.Call("rsqrt", f.Add(square, f.Number(1)))))
	size = f.unlessNaN(size, f.Call("rsqrt", smaller))
	root := f.polar(size, f.scale(f.Angle(z), -0.5))

	zero := f.Number(0)
	vanishes := f.Or(f.isInfinite(z.Re), f.And(f.isInfinite(z.Im), f.isNaN(z.Re)))
	root = f.pickPair(vanishes, Complex[V]{f.copySign(zero, z.Re), f.Neg(f.copySign(zero, z.Im))}, root)
	return f.pickPair(f.isZero(z), Complex[V]{f.infinity(), f.nan()}, root)
}

// halfExponentials returns e^x / 2 and e^-x / 2, whose sum is cosh(x) and whose difference is sinh(x).
func (f With[V]) halfExponentials(x V) (rising, falling V) {
	exp := f.Call("exp", x)
	return f.scale(exp, 0.5), f.Div(f.Number(0.5), exp)
}

func (f With[V]) complexSin(z Complex[V]) Complex[V] {
	rising, falling := f.halfExponentials(z.Im)
	re := f.Mul(f.Add(rising, falling), f.Call("sin", z.Re))
	im := f.Mul(f.Sub(rising, falling), f.Call("cos", z.Re))
	return Complex[V]{re, im}
}

func (f With[V]) complexCos(z Complex[V]) Complex[V] {
	rising, falling := f.halfExponentials(z.Im)
	re := f.Mul(f.Add(rising, falling), f.Call("cos", z.Re))
	im := f.Mul(f.Sub(falling, rising), f.Call("sin", z.Re))
	return Complex[V]{re, im}
}

// complexTanh uses tanh(x + iy) = (2·sinh(2x) + 4i·cos(y)·sin(y)) / (2·cosh(2x) - 2 + 4·cos²(y)).
func (f With[V]) complexTanh(z Complex[V]) Complex[V] {
	twice := f.Add(z.Re, z.Re)
	rising, falling := f.Call("expm1", twice), f.Call("expm1", f.Neg(twice))
	cos, sum := f.Call("cos", z.Im), f.Add(rising, falling)
	dividend := Complex[V]{f.Sub(rising, falling), f.scale(f.Mul(cos, f.Call("sin", z.Im)), 4)}
	quotient := f.dividePair(dividend, f.Add(sum, f.scale(f.Mul(cos, cos), 4)))

	farOut, hasNoAngle := f.isInfinite(z.Re), f.isNaN(dividend.Im)
	re := f.Pick(f.equals(sum, math.Inf(1)), f.copySign(f.Number(1), z.Re), quotient.Re)
	re = f.Pick(f.And(hasNoAngle, f.Not(farOut)), f.nan(), re)
	im := f.Pick(f.Or(f.equals(z.Im, 0), f.And(hasNoAngle, farOut)), f.Number(0), quotient.Im)
	return Complex[V]{re, im}
}

// complexTan uses tan(z) = -i·tanh(iz).
func (f With[V]) complexTan(z Complex[V]) Complex[V] {
	tanh := f.complexTanh(Complex[V]{f.Neg(z.Im), z.Re})
	return Complex[V]{tanh.Im, f.Neg(tanh.Re)}
}

// Power uses z^w = |z|^c · e^(-d·angle) · e^(i·(c·angle + d·log|z|)), for w = c + id.
func (f With[V]) Power(z, w Complex[V]) Complex[V] {
	magnitude, angle := f.Magnitude(z), f.Angle(z)
	size := f.Mul(f.Call("pow", magnitude, w.Re), f.Call("exp", f.Mul(f.Neg(w.Im), angle)))
	power := f.polar(size, f.Add(f.Mul(w.Re, angle), f.Mul(w.Im, f.Call("log", magnitude))))

	baseIsReal, exponentIsReal := f.equals(z.Im, 0), f.equals(w.Im, 0)
	positive := f.And(exponentIsReal, f.Compare("ogt", w.Re, f.Number(0)))
	negative := f.And(exponentIsReal, f.Compare("olt", w.Re, f.Number(0)))
	baseIsOne, baseIsInfinite := f.And(baseIsReal, f.equals(z.Re, 1)), f.And(baseIsReal, f.equals(z.Re, math.Inf(1)))
	vanishes := f.Or(f.And(f.equals(magnitude, 0), positive), f.And(baseIsInfinite, negative))
	power = f.pickPair(vanishes, f.pair(0, 0), power)
	power = f.pickPair(f.Or(f.isZero(w), baseIsOne), f.pair(1, 0), power)
	return f.pickPair(f.And(baseIsInfinite, positive), f.pair(math.Inf(1), 0), power)
}

// complexAtan2 uses atan2(y, x) = -i·log((x + iy) / sqrt(x² + y²)).
func (f With[V]) complexAtan2(y, x Complex[V]) Complex[V] {
	radius := f.complexSqrt(f.complexAdd(f.complexMul(x, x), f.complexMul(y, y)))
	point := f.complexAdd(x, f.complexMul(f.pair(0, 1), y))
	return f.complexMul(f.pair(0, -1), f.complexLog(f.complexDiv(point, radius)))
}
