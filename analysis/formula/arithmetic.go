package formula

// The field operations on complex numbers, and their magnitude and angle. Each rounds
// where upstream's lowering does, and gives the same at zeros, infinities and NaNs.

func (f With[V]) complexNeg(z Complex[V]) Complex[V]  { return Complex[V]{f.Neg(z.Re), f.Neg(z.Im)} }
func (f With[V]) complexConj(z Complex[V]) Complex[V] { return Complex[V]{z.Re, f.Neg(z.Im)} }

func (f With[V]) complexAdd(x, y Complex[V]) Complex[V] {
	return Complex[V]{f.Add(x.Re, y.Re), f.Add(x.Im, y.Im)}
}

func (f With[V]) complexSub(x, y Complex[V]) Complex[V] {
	return Complex[V]{f.Sub(x.Re, y.Re), f.Sub(x.Im, y.Im)}
}

func (f With[V]) complexMul(x, y Complex[V]) Complex[V] {
	re := f.Sub(f.Mul(x.Re, y.Re), f.Mul(x.Im, y.Im))
	im := f.Add(f.Mul(x.Im, y.Re), f.Mul(x.Re, y.Im))
	return Complex[V]{re, im}
}

func (f With[V]) scalePair(z Complex[V], factor V) Complex[V] {
	return Complex[V]{f.Mul(factor, z.Re), f.Mul(factor, z.Im)}
}

func (f With[V]) dividePair(z Complex[V], divisor V) Complex[V] {
	return Complex[V]{f.Div(z.Re, divisor), f.Div(z.Im, divisor)}
}

// complexDiv divides by Smith's method. Where that gives two NaNs, it recovers infinities and zeros as C does.
func (f With[V]) complexDiv(x, y Complex[V]) Complex[V] {
	quotient := f.smithQuotient(x, y)
	isFinite := func(z Complex[V]) V { return f.And(f.isFinite(z.Re), f.isFinite(z.Im)) }
	isInfinite := func(z Complex[V]) V { return f.Or(f.isInfinite(z.Re), f.isInfinite(z.Im)) }

	vanishing := f.scalePair(f.timesConjugate(x, f.direction(y)), f.Number(0))
	recovered := f.pickPair(f.And(isFinite(x), isInfinite(y)), vanishing, quotient)

	unbounded := f.scalePair(f.timesConjugate(f.direction(x), y), f.infinity())
	recovered = f.pickPair(f.And(isInfinite(x), isFinite(y)), unbounded, recovered)

	hasNumber := f.Not(f.And(f.isNaN(x.Re), f.isNaN(x.Im)))
	overZero := f.scalePair(x, f.copySign(f.infinity(), y.Re))
	recovered = f.pickPair(f.And(hasNumber, f.isZero(y)), overZero, recovered)

	return f.pickPair(f.And(f.isNaN(quotient.Re), f.isNaN(quotient.Im)), recovered, quotient)
}

// smithQuotient scales by the ratio of the divisor's smaller part to its larger, so that no square overflows.
func (f With[V]) smithQuotient(x, y Complex[V]) Complex[V] {
	ratio := f.Div(y.Re, y.Im)
	dividend := Complex[V]{f.Add(f.Mul(x.Re, ratio), x.Im), f.Sub(f.Mul(x.Im, ratio), x.Re)}
	byImaginary := f.dividePair(dividend, f.Add(y.Im, f.Mul(ratio, y.Re)))

	ratio = f.Div(y.Im, y.Re)
	dividend = Complex[V]{f.Add(x.Re, f.Mul(x.Im, ratio)), f.Sub(x.Im, f.Mul(x.Re, ratio))}
	byReal := f.dividePair(dividend, f.Add(y.Re, f.Mul(ratio, y.Im)))

	return f.pickPair(f.Compare("olt", f.abs(y.Re), f.abs(y.Im)), byImaginary, byReal)
}

func (f With[V]) timesConjugate(x, y Complex[V]) Complex[V] {
	re := f.Add(f.Mul(x.Re, y.Re), f.Mul(x.Im, y.Im))
	im := f.Sub(f.Mul(x.Im, y.Re), f.Mul(x.Re, y.Im))
	return Complex[V]{re, im}
}

// direction turns each infinite part into ±1, and each other into ±0.
func (f With[V]) direction(z Complex[V]) Complex[V] {
	unit := func(x V) V { return f.copySign(f.Pick(f.isInfinite(x), f.Number(1), f.Number(0)), x) }
	return Complex[V]{unit(z.Re), unit(z.Im)}
}

// legs returns the magnitudes of the two parts, and the square of their ratio.
// Then |z| is larger * sqrt(1 + square), in which nothing overflows early.
func (f With[V]) legs(z Complex[V]) (larger, smaller, square V) {
	x, y := f.abs(z.Re), f.abs(z.Im)
	larger, smaller = f.Call("maximum", x, y), f.Call("minimum", x, y)
	ratio := f.Div(smaller, larger)
	return larger, smaller, f.Mul(ratio, ratio)
}

// Magnitude returns |z|.
func (f With[V]) Magnitude(z Complex[V]) V {
	larger, smaller, square := f.legs(z)
	magnitude := f.Mul(larger, f.Call("sqrt", f.Add(square, f.Number(1))))
	return f.unlessNaN(magnitude, smaller) // the ratio of two zeros or two infinities is a NaN
}

// Angle returns that of z to the real axis.
func (f With[V]) Angle(z Complex[V]) V { return f.Call("atan2", z.Im, z.Re) }

// polar returns the number with the given magnitude and angle.
func (f With[V]) polar(magnitude, angle V) Complex[V] {
	return f.scalePair(Complex[V]{f.Call("cos", angle), f.Call("sin", angle)}, magnitude)
}

func (f With[V]) complexSign(z Complex[V]) Complex[V] {
	return f.pickPair(f.isZero(z), z, f.dividePair(z, f.Magnitude(z)))
}
