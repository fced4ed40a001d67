package number

import (
	"cmp"
	"math"
	"math/bits"

	"memref-lsp/analysis/ir"
)

// Float is a floating-point type of at most 64 bits. It computes in float64 and rounds once more,
// which for sums, products, quotients and square roots is the same as rounding once.
type Float struct {
	Type  ir.Float
	width int
}

// FloatOf returns the arithmetic of a type.
func FloatOf(t ir.Float) Float { return Float{t, t.Width()} }

// Decode returns the value of a number.
func (f Float) Decode(x uint64) float64 {
	switch f.width {
	case 32:
		return float64(math.Float32frombits(uint32(x)))
	case 64:
		return math.Float64frombits(x)
	}
	return f.Type.Decode(x)
}

// Encode returns the number nearest to a value.
func (f Float) Encode(x float64) uint64 {
	switch f.width {
	case 32:
		return uint64(math.Float32bits(float32(x)))
	case 64:
		return math.Float64bits(x)
	}
	return f.Type.Encode(x)
}

// Round returns the value of the type that is nearest to x.
func (f Float) Round(x float64) float64 { return f.Decode(f.Encode(x)) }

// Unary returns a function of real numbers as one of floats.
func (f Float) Unary(g func(x float64) float64) Func {
	return func(x, _ uint64) (uint64, Outcome) { return f.Encode(g(f.Decode(x))), Defined }
}

// Binary is [Float.Unary] for two operands.
func (f Float) Binary(g func(x, y float64) float64) Func {
	return func(x, y uint64) (uint64, Outcome) { return f.Encode(g(f.Decode(x), f.Decode(y))), Defined }
}

// Test returns a property of real numbers as a function to i1.
func (f Float) Test(holds func(x float64) bool) Func {
	return func(x, _ uint64) (uint64, Outcome) { return Bool(holds(f.Decode(x))), Defined }
}

// Add returns the sum. Like [Float.Mul], it is spelt out for the types in which programs spend their time.
func (f Float) Add() Func {
	switch f.width {
	case 32:
		return func(x, y uint64) (uint64, Outcome) { return fromSingle(single(x) + single(y)), Defined }
	case 64:
		return func(x, y uint64) (uint64, Outcome) { return math.Float64bits(double(x) + double(y)), Defined }
	}
	return f.Binary(func(x, y float64) float64 { return x + y })
}

// Mul returns the product.
func (f Float) Mul() Func {
	switch f.width {
	case 32:
		return func(x, y uint64) (uint64, Outcome) { return fromSingle(single(x) * single(y)), Defined }
	case 64:
		return func(x, y uint64) (uint64, Outcome) { return math.Float64bits(double(x) * double(y)), Defined }
	}
	return f.Binary(func(x, y float64) float64 { return x * y })
}

// Sub returns the difference.
func (f Float) Sub() Func { return f.Binary(func(x, y float64) float64 { return x - y }) }

// Div returns the quotient.
func (f Float) Div() Func { return f.Binary(func(x, y float64) float64 { return x / y }) }

// Neg returns the number with the other sign.
func (f Float) Neg() Func { return f.Unary(func(x float64) float64 { return -x }) }

func single(x uint64) float32     { return math.Float32frombits(uint32(x)) }
func double(x uint64) float64     { return math.Float64frombits(x) }
func fromSingle(x float32) uint64 { return uint64(math.Float32bits(x)) }

// FMA returns x*y + z, rounded once.
func (f Float) FMA(x, y, z uint64) uint64 {
	a, b, c := f.Decode(x), f.Decode(y), f.Decode(z)
	sum := math.FMA(a, b, c)
	if f.width == 64 || math.IsInf(sum, 0) || math.IsNaN(sum) {
		return f.Encode(sum)
	}
	// An inexact sum is made odd, so that it cannot pass for a tie of the narrower type.
	product := float64(a * b) // exact
	part := sum - product
	lost := (product - (sum - part)) + (c - part)
	if lost != 0 && math.Float64bits(sum)&1 == 0 {
		sum = math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return f.Encode(sum)
}

// MaxNum returns the larger number, passing over a NaN.
func MaxNum(x, y float64) float64 { return -MinNum(-x, -y) }

// MinNum returns the smaller number, passing over a NaN.
func MinNum(x, y float64) float64 {
	switch {
	case math.IsNaN(x):
		return y
	case math.IsNaN(y):
		return x
	}
	return min(x, y)
}

// IsNormal reports whether x is finite, and neither zero nor subnormal.
func (f Float) IsNormal(x float64) bool {
	exponentOne := f.Encode(2) - f.Encode(1)
	return math.Abs(x) >= f.Decode(exponentOne) && !math.IsInf(x, 0)
}

// Compare returns the comparison by a predicate such as "olt" or "uno".
func (f Float) Compare(predicate string) Func {
	const ordered = Less | Equal | Greater
	holds, special := map[string]Relation{
		"false": 0, "ord": ordered, "uno": Unordered, "true": ordered | Unordered,
	}[predicate]
	if !special {
		holds = relations[predicate[1:]]
	}
	if predicate[0] == 'u' {
		holds |= Unordered
	}
	return func(x, y uint64) (uint64, Outcome) {
		a, b := f.Decode(x), f.Decode(y)
		if math.IsNaN(a) || math.IsNaN(b) {
			return Bool(holds&Unordered != 0), Defined
		}
		return Bool(holds.Has(cmp.Compare(a, b))), Defined
	}
}

// From returns the conversion from another float, by a rounding mode of arith or else to the nearest.
func (f Float) From(from Float, mode string) Func {
	return func(x, _ uint64) (uint64, Outcome) {
		exact := from.Decode(x)
		nearest := f.Encode(exact)
		if mode == "" || mode == "to_nearest_even" || math.IsNaN(exact) || f.Decode(nearest) == exact {
			return nearest, Defined
		}
		return f.directed(exact, nearest, mode), Defined
	}
}

// directed rounds a value that lies between two numbers, of which one is given.
func (f Float) directed(exact float64, nearest uint64, mode string) uint64 {
	inner := nearest
	if !(math.Abs(f.Decode(nearest)) < math.Abs(exact)) {
		inner--
	}
	isTie := exact-f.Decode(inner) == f.Decode(inner+1)-exact
	switch {
	case mode == "to_nearest_away" && !isTie:
		return nearest
	case mode == "toward_zero", mode == "downward" && exact > 0, mode == "upward" && exact < 0:
		return inner
	}
	return inner + 1
}

// FromInteger returns the conversion from an integer to the nearest float.
func (f Float) FromInteger(width int, isSigned bool) Func {
	return func(x, _ uint64) (uint64, Outcome) {
		sign := 1.0
		if n := Signed(x, width); isSigned && n < 0 {
			sign, x = -1, uint64(-n)
		}
		// The bits that a float64 lacks are kept as one, or there would be two roundings.
		if excess := bits.Len64(x) - 53; excess > 0 && f.width < 64 {
			x = (x>>excess | Bool(x&Mask(excess) != 0)) << excess
		}
		return f.Encode(sign * float64(x)), Defined
	}
}

// ToInteger returns the conversion that drops the fraction.
func (f Float) ToInteger(width int, isSigned bool) Func {
	least, limit := 0.0, math.Ldexp(1, width)
	if isSigned {
		least, limit = -limit/2, limit/2
	}
	return func(x, _ uint64) (uint64, Outcome) {
		whole := math.Trunc(f.Decode(x))
		switch {
		case math.IsNaN(whole) || whole < least || whole >= limit:
			return 0, OutOfRange
		case isSigned:
			return uint64(int64(whole)) & Mask(width), Defined
		}
		return uint64(whole), Defined
	}
}

// PowerOfInteger returns a float to the power of a signed integer, by squaring as LLVM's runtime does.
func (f Float) PowerOfInteger(width int) Func {
	return func(x, y uint64) (uint64, Outcome) {
		base, exponent, power := f.Decode(x), Signed(y, width), 1.0
		for rest := exponent; rest != 0; rest /= 2 {
			if rest&1 != 0 {
				power = f.Round(power * base)
			}
			base = f.Round(base * base)
		}
		if exponent < 0 {
			power = 1 / power
		}
		return f.Encode(power), Defined
	}
}
