package flat

import "math"

// The elementary functions of complex numbers. Each rounds where upstream's
// lowering does, and gives the same at zeros, infinities and NaNs.

func (f floatOps) complexExp(z complexPair) complexPair {
	size, root := f.call("exp", z.re), f.call("exp", f.scale(z.re, 0.5))
	overflows := f.equals(size, math.Inf(1))
	times := func(factor *Value) *Value { // the product may be finite where the size is not
		return f.pick(overflows, f.mul(f.mul(root, factor), root), f.mul(size, factor))
	}
	re, im := times(f.call("cos", z.im)), times(f.call("sin", z.im))
	return complexPair{re, f.pick(f.equals(z.im, 0), f.number(0), im)}
}

// complexExpm1 uses exp(x)·cos(y) - 1 = expm1(x)·cos(y) + (cos(y) - 1).
func (f floatOps) complexExpm1(z complexPair) complexPair {
	one := f.number(1)
	expm1, cosm1 := f.call("expm1", z.re), f.cosm1(z.im)
	re := f.add(f.mul(expm1, f.add(cosm1, one)), cosm1)
	im := f.mul(f.add(expm1, one), f.call("sin", z.im))
	return complexPair{re, f.pick(f.equals(z.im, 0), f.number(0), im)}
}

// cosm1Series approximates (cos(x) - 1 + x²/2) / x⁴ in powers of x², the highest first. The figures are those of Cephes.
var cosm1Series = []float64{
	4.7377507964246204691685e-14, -1.1470284843425359765671e-11, 2.0876754287081521758361e-9,
	-2.7557319214999787979814e-7, 2.4801587301570552304991e-5, -1.3888888888888872993737e-3,
	4.1666666666666666609054e-2,
}

// cosm1 returns cos(x) - 1, by a series below π/4, where the difference would lose digits.
func (f floatOps) cosm1(x *Value) *Value {
	const quarterPiSquared = 0.61685
	square, series := f.mul(x, x), f.number(cosm1Series[0])
	for _, coefficient := range cosm1Series[1:] {
		series = f.call("fma", series, square, f.number(coefficient))
	}
	near := f.add(f.mul(f.mul(square, square), series), f.scale(square, -0.5))
	far := f.sub(f.call("cos", x), f.number(1))
	return f.pick(f.compare("oge", square, f.number(quarterPiSquared)), far, near)
}

func (f floatOps) complexLog(z complexPair) complexPair {
	return complexPair{f.call("log", f.magnitude(z)), f.angle(z)}
}

// complexLog1p uses log|w| = log1p(larger - 1) + log1p(square)/2, for the legs of w = 1 + z.
func (f floatOps) complexLog1p(z complexPair) complexPair {
	w := complexPair{f.add(z.re, f.number(1)), z.im}
	larger, smaller, square := f.legs(w)
	excess := f.pick(f.compare("ogt", w.re, f.abs(w.im)), z.re, f.sub(larger, f.number(1)))
	re := f.add(f.scale(f.call("log1p", square), 0.5), f.call("log1p", excess))
	return complexPair{f.unlessNaN(re, smaller), f.angle(w)}
}

func (f floatOps) complexSqrt(z complexPair) complexPair {
	larger, smaller, square := f.legs(z)
	size := f.mul(f.call("sqrt", larger), f.call("pow", f.add(square, f.number(1)), f.number(0.25)))
	size = f.unlessNaN(size, smaller)
	half := f.scale(f.angle(z), 0.5)
	zero, sin := f.number(0), f.call("sin", half)
	re := f.mul(size, f.call("cos", half))
	im := f.pick(f.equals(sin, 0), zero, f.mul(size, sin))

	farLeft, farRight := f.equals(z.re, math.Inf(-1)), f.equals(z.re, math.Inf(1))
	farUpOrDown := f.isInfinite(z.im)
	re = f.pick(f.and(farLeft, f.isFinite(z.im)), zero, re)
	re = f.pick(f.or(farUpOrDown, farRight), f.infinity(), re)
	im = f.pick(f.isNaN(size), f.nan(), im)
	im = f.pick(f.or(farUpOrDown, farLeft), f.copySign(f.infinity(), z.im), im)
	return f.pickPair(f.equals(size, 0), f.pair(0, 0), complexPair{re, im})
}

func (f floatOps) complexRsqrt(z complexPair) complexPair {
	larger, smaller, square := f.legs(z)
	size := f.mul(f.call("rsqrt", larger), f.call("sqrt", f.call("rsqrt", f.add(square, f.number(1)))))
	size = f.unlessNaN(size, f.call("rsqrt", smaller))
	root := f.polar(size, f.scale(f.angle(z), -0.5))

	zero := f.number(0)
	vanishes := f.or(f.isInfinite(z.re), f.and(f.isInfinite(z.im), f.isNaN(z.re)))
	root = f.pickPair(vanishes, complexPair{f.copySign(zero, z.re), f.neg(f.copySign(zero, z.im))}, root)
	return f.pickPair(f.isZero(z), complexPair{f.infinity(), f.nan()}, root)
}

// halfExponentials returns e^x / 2 and e^-x / 2, whose sum is cosh(x) and whose difference is sinh(x).
func (f floatOps) halfExponentials(x *Value) (rising, falling *Value) {
	exp := f.call("exp", x)
	return f.scale(exp, 0.5), f.div(f.number(0.5), exp)
}

func (f floatOps) complexSin(z complexPair) complexPair {
	rising, falling := f.halfExponentials(z.im)
	re := f.mul(f.add(rising, falling), f.call("sin", z.re))
	im := f.mul(f.sub(rising, falling), f.call("cos", z.re))
	return complexPair{re, im}
}

func (f floatOps) complexCos(z complexPair) complexPair {
	rising, falling := f.halfExponentials(z.im)
	re := f.mul(f.add(rising, falling), f.call("cos", z.re))
	im := f.mul(f.sub(falling, rising), f.call("sin", z.re))
	return complexPair{re, im}
}

// complexTanh uses tanh(x + iy) = (2·sinh(2x) + 4i·cos(y)·sin(y)) / (2·cosh(2x) - 2 + 4·cos²(y)).
func (f floatOps) complexTanh(z complexPair) complexPair {
	twice := f.add(z.re, z.re)
	rising, falling := f.call("expm1", twice), f.call("expm1", f.neg(twice))
	cos, sum := f.call("cos", z.im), f.add(rising, falling)
	dividend := complexPair{f.sub(rising, falling), f.scale(f.mul(cos, f.call("sin", z.im)), 4)}
	quotient := f.dividePair(dividend, f.add(sum, f.scale(f.mul(cos, cos), 4)))

	farOut, hasNoAngle := f.isInfinite(z.re), f.isNaN(dividend.im)
	re := f.pick(f.equals(sum, math.Inf(1)), f.copySign(f.number(1), z.re), quotient.re)
	re = f.pick(f.and(hasNoAngle, f.not(farOut)), f.nan(), re)
	im := f.pick(f.or(f.equals(z.im, 0), f.and(hasNoAngle, farOut)), f.number(0), quotient.im)
	return complexPair{re, im}
}

// complexTan uses tan(z) = -i·tanh(iz).
func (f floatOps) complexTan(z complexPair) complexPair {
	tanh := f.complexTanh(complexPair{f.neg(z.im), z.re})
	return complexPair{tanh.im, f.neg(tanh.re)}
}

// complexPow uses z^w = |z|^c · e^(-d·angle) · e^(i·(c·angle + d·log|z|)), for w = c + id.
func (f floatOps) complexPow(z, w complexPair) complexPair {
	magnitude, angle := f.magnitude(z), f.angle(z)
	size := f.mul(f.call("pow", magnitude, w.re), f.call("exp", f.mul(f.neg(w.im), angle)))
	power := f.polar(size, f.add(f.mul(w.re, angle), f.mul(w.im, f.call("log", magnitude))))

	baseIsReal, exponentIsReal := f.equals(z.im, 0), f.equals(w.im, 0)
	positive := f.and(exponentIsReal, f.compare("ogt", w.re, f.number(0)))
	negative := f.and(exponentIsReal, f.compare("olt", w.re, f.number(0)))
	baseIsOne, baseIsInfinite := f.and(baseIsReal, f.equals(z.re, 1)), f.and(baseIsReal, f.equals(z.re, math.Inf(1)))
	vanishes := f.or(f.and(f.equals(magnitude, 0), positive), f.and(baseIsInfinite, negative))
	power = f.pickPair(vanishes, f.pair(0, 0), power)
	power = f.pickPair(f.or(f.isZero(w), baseIsOne), f.pair(1, 0), power)
	return f.pickPair(f.and(baseIsInfinite, positive), f.pair(math.Inf(1), 0), power)
}

// complexAtan2 uses atan2(y, x) = -i·log((x + iy) / sqrt(x² + y²)).
func (f floatOps) complexAtan2(y, x complexPair) complexPair {
	radius := f.complexSqrt(f.complexAdd(f.complexMul(x, x), f.complexMul(y, y)))
	point := f.complexAdd(x, f.complexMul(f.pair(0, 1), y))
	return f.complexMul(f.pair(0, -1), f.complexLog(f.complexDiv(point, radius)))
}
