package flat

// The field operations on complex numbers, and their magnitude and angle. Each rounds
// where upstream's lowering does, and gives the same at zeros, infinities and NaNs.

func (f floatOps) complexNeg(z complexPair) complexPair  { return complexPair{f.neg(z.re), f.neg(z.im)} }
func (f floatOps) complexConj(z complexPair) complexPair { return complexPair{z.re, f.neg(z.im)} }

func (f floatOps) complexAdd(x, y complexPair) complexPair {
	return complexPair{f.add(x.re, y.re), f.add(x.im, y.im)}
}

func (f floatOps) complexSub(x, y complexPair) complexPair {
	return complexPair{f.sub(x.re, y.re), f.sub(x.im, y.im)}
}

func (f floatOps) complexMul(x, y complexPair) complexPair {
	re := f.sub(f.mul(x.re, y.re), f.mul(x.im, y.im))
	im := f.add(f.mul(x.im, y.re), f.mul(x.re, y.im))
	return complexPair{re, im}
}

func (f floatOps) scalePair(z complexPair, factor *Value) complexPair {
	return complexPair{f.mul(factor, z.re), f.mul(factor, z.im)}
}

func (f floatOps) dividePair(z complexPair, divisor *Value) complexPair {
	return complexPair{f.div(z.re, divisor), f.div(z.im, divisor)}
}

// complexDiv divides by Smith's method. Where that gives two NaNs, it recovers infinities and zeros as C does.
func (f floatOps) complexDiv(x, y complexPair) complexPair {
	quotient := f.smithQuotient(x, y)
	isFinite := func(z complexPair) *Value { return f.and(f.isFinite(z.re), f.isFinite(z.im)) }
	isInfinite := func(z complexPair) *Value { return f.or(f.isInfinite(z.re), f.isInfinite(z.im)) }

	vanishing := f.scalePair(f.timesConjugate(x, f.direction(y)), f.number(0))
	recovered := f.pickPair(f.and(isFinite(x), isInfinite(y)), vanishing, quotient)

	unbounded := f.scalePair(f.timesConjugate(f.direction(x), y), f.infinity())
	recovered = f.pickPair(f.and(isInfinite(x), isFinite(y)), unbounded, recovered)

	hasNumber := f.not(f.and(f.isNaN(x.re), f.isNaN(x.im)))
	overZero := f.scalePair(x, f.copySign(f.infinity(), y.re))
	recovered = f.pickPair(f.and(hasNumber, f.isZero(y)), overZero, recovered)

	return f.pickPair(f.and(f.isNaN(quotient.re), f.isNaN(quotient.im)), recovered, quotient)
}

// smithQuotient scales by the ratio of the divisor's smaller part to its larger, so that no square overflows.
func (f floatOps) smithQuotient(x, y complexPair) complexPair {
	ratio := f.div(y.re, y.im)
	dividend := complexPair{f.add(f.mul(x.re, ratio), x.im), f.sub(f.mul(x.im, ratio), x.re)}
	byImaginary := f.dividePair(dividend, f.add(y.im, f.mul(ratio, y.re)))

	ratio = f.div(y.im, y.re)
	dividend = complexPair{f.add(x.re, f.mul(x.im, ratio)), f.sub(x.im, f.mul(x.re, ratio))}
	byReal := f.dividePair(dividend, f.add(y.re, f.mul(ratio, y.im)))

	return f.pickPair(f.compare("olt", f.abs(y.re), f.abs(y.im)), byImaginary, byReal)
}

func (f floatOps) timesConjugate(x, y complexPair) complexPair {
	re := f.add(f.mul(x.re, y.re), f.mul(x.im, y.im))
	im := f.sub(f.mul(x.im, y.re), f.mul(x.re, y.im))
	return complexPair{re, im}
}

// direction turns each infinite part into ±1, and each other into ±0.
func (f floatOps) direction(z complexPair) complexPair {
	unit := func(x *Value) *Value { return f.copySign(f.pick(f.isInfinite(x), f.number(1), f.number(0)), x) }
	return complexPair{unit(z.re), unit(z.im)}
}

// legs returns the magnitudes of the two parts, and the square of their ratio.
// Then |z| is larger * sqrt(1 + square), in which nothing overflows early.
func (f floatOps) legs(z complexPair) (larger, smaller, square *Value) {
	x, y := f.abs(z.re), f.abs(z.im)
	larger, smaller = f.call("maximum", x, y), f.call("minimum", x, y)
	ratio := f.div(smaller, larger)
	return larger, smaller, f.mul(ratio, ratio)
}

func (f floatOps) magnitude(z complexPair) *Value {
	larger, smaller, square := f.legs(z)
	magnitude := f.mul(larger, f.call("sqrt", f.add(square, f.number(1))))
	return f.unlessNaN(magnitude, smaller) // the ratio of two zeros or two infinities is a NaN
}

func (f floatOps) angle(z complexPair) *Value { return f.call("atan2", z.im, z.re) }

// polar returns the number with the given magnitude and angle.
func (f floatOps) polar(magnitude, angle *Value) complexPair {
	return f.scalePair(complexPair{f.call("cos", angle), f.call("sin", angle)}, magnitude)
}

func (f floatOps) complexSign(z complexPair) complexPair {
	return f.pickPair(f.isZero(z), z, f.dividePair(z, f.magnitude(z)))
}
