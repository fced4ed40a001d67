package ir

import "math"

// floatFormat describes the bits of a floating-point type.
type floatFormat struct {
	width, mantissa, bias int
	specials              specials
}

// specials says where a format keeps its infinities and NaNs.
type specials uint8

const (
	ieee            specials = iota // in the largest exponent
	nanAllOnes                      // no infinity
	nanNegativeZero                 // no infinity, no -0
	finiteOnly
	unsignedNaNAllOnes // no infinity and no sign
)

var floatFormats = map[Float]floatFormat{
	"f64": {64, 52, 1023, ieee}, "f32": {32, 23, 127, ieee}, "f16": {16, 10, 15, ieee},
	"bf16": {16, 7, 127, ieee}, "tf32": {19, 10, 127, ieee},
	"f80": {80, 64, 16383, ieee}, "f128": {128, 112, 16383, ieee},
	"f8E5M2": {8, 2, 15, ieee}, "f8E4M3": {8, 3, 7, ieee}, "f8E3M4": {8, 4, 3, ieee},
	"f8E4M3FN": {8, 3, 7, nanAllOnes}, "f8E5M2FNUZ": {8, 2, 16, nanNegativeZero},
	"f8E4M3FNUZ": {8, 3, 8, nanNegativeZero}, "f8E4M3B11FNUZ": {8, 3, 11, nanNegativeZero},
	"f8E8M0FNU": {8, 0, 127, unsignedNaNAllOnes}, "f8E5M3FNU": {8, 3, 15, unsignedNaNAllOnes},
	"f6E2M3FN": {6, 3, 1, finiteOnly}, "f6E3M2FN": {6, 2, 3, finiteOnly}, "f4E2M1FN": {4, 1, 1, finiteOnly},
}

// Width returns the number of bits.
func (t Float) Width() int { return floatFormats[t].width }

// Encode rounds x to the nearest value of the type, ties to even, and returns
// its bits. The type must be at most 64 bits wide.
func (t Float) Encode(x float64) uint64 {
	f := floatFormats[t]
	if f.width == 64 {
		return math.Float64bits(x)
	}
	signBit, largest, nan := f.landmarks()
	if math.IsNaN(x) {
		return nan
	}
	bits := largest + 1
	if !math.IsInf(x, 0) {
		bits = f.magnitude(math.Abs(x))
	}
	switch {
	case bits > largest && f.specials == ieee:
		bits = largest + 1
	case bits > largest && f.specials == finiteOnly:
		bits = largest
	case bits > largest:
		return nan
	}
	if math.Signbit(x) && (bits != 0 || f.specials != nanNegativeZero) {
		bits |= signBit
	}
	return bits
}

func (f floatFormat) magnitude(x float64) uint64 {
	if x == 0 {
		return 0
	}
	lowest := f.lowestExponent()
	exponent := max(math.Ilogb(x), lowest)
	significand := uint64(math.RoundToEven(math.Ldexp(x, f.mantissa-exponent)))
	if f.mantissa == 0 {
		significand = max(significand, 1) - 1
	}
	// The leading 1, and a carry from rounding, add to the exponent.
	return uint64(exponent-lowest)<<f.mantissa + significand
}

// Decode returns the value of the given bits. The type must be at most 64 bits wide.
func (t Float) Decode(bits uint64) float64 {
	f := floatFormats[t]
	if f.width == 64 {
		return math.Float64frombits(bits)
	}
	signBit, largest, nan := f.landmarks()
	magnitude, sign := bits&^signBit, 1.0
	if bits&signBit != 0 {
		sign = -1
	}
	exponent, fraction := int(magnitude>>f.mantissa), magnitude&(1<<f.mantissa-1)
	switch {
	case f.specials == ieee && magnitude == largest+1:
		return math.Inf(int(sign))
	case magnitude > largest, f.specials == nanNegativeZero && bits == nan:
		return math.NaN()
	case exponent == 0 && f.mantissa > 0:
		return sign * math.Ldexp(float64(fraction), f.lowestExponent()-f.mantissa)
	}
	return sign * math.Ldexp(float64(fraction|1<<f.mantissa), exponent-f.bias-f.mantissa)
}

func (f floatFormat) lowestExponent() int { return min(f.mantissa, 1) - f.bias }

// landmarks returns the sign bit, the bits of the largest finite value, and those of NaN.
func (f floatFormat) landmarks() (signBit, largest, nan uint64) {
	signBit = 1 << (f.width - 1)
	switch f.specials {
	case ieee:
		infinity := signBit - 1<<f.mantissa
		return signBit, infinity - 1, infinity | 1<<(f.mantissa-1)
	case nanAllOnes:
		return signBit, signBit - 2, signBit - 1
	case unsignedNaNAllOnes:
		return 0, 2*signBit - 2, 2*signBit - 1
	}
	return signBit, signBit - 1, signBit
}
