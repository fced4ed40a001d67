package spirv

import (
	"cmp"
	"math"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
)

// libraryName is what GLSL.std.450 and OpenCL.std call a function, where they have it with the right meaning.
type libraryName struct{ glsl, openCL string }

// exactFunctions work at every width.
var exactFunctions = map[string]libraryName{
	"fabs": {"FAbs", "fabs"}, "floor": {"Floor", "floor"}, "ceil": {"Ceil", "ceil"}, "trunc": {"Trunc", "trunc"},
	"roundeven": {"RoundEven", "rint"}, "round": {"", "round"}, "sqrt": {"Sqrt", "sqrt"},
	"rsqrt": {"InverseSqrt", "rsqrt"},
	"fma":   {"Fma", "fma"}, "fmuladd": {"Fma", "fma"}, "copysign": {"", "copysign"},
	"minnum": {"NMin", "fmin"}, "maxnum": {"NMax", "fmax"}, "minimum": {}, "maximum": {},
}

// transcendentals are in GLSL.std.450 only for 16 and 32 bits.
var transcendentals = map[string]libraryName{
	"sin": {"Sin", "sin"}, "cos": {"Cos", "cos"}, "tan": {"Tan", "tan"},
	"asin": {"Asin", "asin"}, "acos": {"Acos", "acos"}, "atan": {"Atan", "atan"}, "atan2": {"Atan2", "atan2"},
	"sinh": {"Sinh", "sinh"}, "cosh": {"Cosh", "cosh"}, "tanh": {"Tanh", "tanh"},
	"asinh": {"Asinh", "asinh"}, "acosh": {"Acosh", "acosh"}, "atanh": {"Atanh", "atanh"},
	"exp": {"Exp", "exp"}, "exp2": {"Exp2", "exp2"}, "expm1": {"", "expm1"},
	"log": {"Log", "log"}, "log2": {"Log2", "log2"}, "log10": {"", "log10"}, "log1p": {"", "log1p"},
	"pow": {"", "pow"}, "cbrt": {"", "cbrt"}, "erf": {"", "erf"}, "erfc": {"", "erfc"},
}

// intrinsic computes what flat leaves to a function of LLVM's, or to one that our rules name in the same way.
func (t *translator) intrinsic(name string, args []value) value {
	if kind, ok := strings.CutPrefix(name, "vector.reduce."); ok {
		return t.reduce(kind, args)
	} else if result, ok := t.integerFunction(name, args); ok {
		return result
	}
	switch name {
	case "powi.f16", "powi.bf16", "powi.f32", "powi.f64":
		name, args = "pow", []value{args[0], t.convert(flat.SIToFP, args[1], args[0].of)}
	case "is.fpclass": // which only math.isnormal asks for
		return t.isNormal(args[0])
	}
	_, exact := exactFunctions[name]
	if _, transcendental := transcendentals[name]; !exact && !transcendental {
		refuse("SPIR-V has nothing like llvm.%s", name)
	} else if transcendental && flat.Width(args[0].of) == 64 && !t.env.openCL {
		refuse("Vulkan has %s only for 16 and 32 bits; compute it in f32", name)
	}
	reals := make([]*spv.Value, len(args))
	for i, arg := range args {
		reals[i] = t.real(arg)
	}
	return t.fromReal(args[0].of, t.function(name, reals...))
}

// function calls the client's library, or computes from other functions one that it lacks.
func (t *translator) function(name string, args ...*spv.Value) *spv.Value {
	names := cmp.Or(exactFunctions[name], transcendentals[name])
	own := names.glsl
	if t.env.openCL {
		own = names.openCL
	}
	if t.HasExtended(own, t.options.Form == FormDialect) {
		return t.extended(own, args...)
	}
	x, y := args[0], args[len(args)-1]
	switch name {
	case "copysign":
		return t.copySign(x, y)
	case "trunc":
		return t.copySign(t.function("floor", t.function("fabs", x)), x)
	case "round":
		size := t.function("fabs", x)
		whole := t.function("floor", size)
		up := t.compare("FOrdGreaterThanEqual", t.op("FSub", size, whole), t.number(x, 0.5))
		return t.copySign(t.pick(up, t.op("FAdd", whole, t.number(x, 1)), whole), x)
	case "minnum", "maxnum":
		beyond := t.compare(map[string]spv.Op{"minnum": "FOrdLessThan", "maxnum": "FOrdGreaterThan"}[name], x, y)
		if t.assumesNoNaN() {
			return t.pick(beyond, x, y)
		}
		return t.pick(t.op("LogicalOr", beyond, t.compare("IsNan", y)), x, y)
	case "minimum", "maximum":
		return t.strictExtreme(name == "minimum", x, y)
	case "pow":
		return t.power(x, y)
	}
	t.notef("%s is approximated from other functions, as this form has no instruction for it on %s", name,
		t.env.client())
	return t.approximate(name, x, y)
}

func (t *translator) isNormal(x value) value {
	smallestNormal := map[flat.Type]float64{ir.F16: 0x1p-14, ir.BF16: 0x1p-126, ir.F32: 0x1p-126, ir.F64: 0x1p-1022}
	smallest := smallestNormal[flat.ScalarOf(x.of)]
	size := t.function("fabs", t.real(x))
	large := t.compare("FOrdGreaterThanEqual", size, t.number(size, smallest))
	finite := t.compare("FOrdLessThan", size, t.number(size, math.Inf(1)))
	return value{of: integerLike(x.of, 1), id: t.op("LogicalAnd", large, finite)}
}

// number returns a floating-point constant of the type of like.
func (t *translator) number(like *spv.Value, x float64) *spv.Value {
	return t.Constant(like.Type, floatType(like).Encode(x))
}

func floatType(v *spv.Value) ir.Float { return ir.Float(v.Type.Scalar().String()) }

// isNegative tests the sign bit, which -0 has too.
func (t *translator) isNegative(x *spv.Value) *spv.Value {
	if x.Type.Scalar().Width != 32 { // the sign survives, and no other integer type is needed
		x = t.Emit("FConvert", t.like(x, t.Float(32)), x)
	}
	bits := t.Emit("Bitcast", t.like(x, t.Int(32)), x)
	return t.named("negative", t.compare("SLessThan", bits, t.splat(bits, 0)))
}

func (t *translator) copySign(magnitude, sign *spv.Value) *spv.Value {
	magnitude = t.function("fabs", magnitude)
	return t.pick(t.isNegative(sign), t.op("FNegate", magnitude), magnitude)
}

// strictExtreme is the minimum or maximum in which a NaN wins, and -0 is below 0.
func (t *translator) strictExtreme(minimum bool, x, y *spv.Value) *spv.Value {
	low, high := x, y
	if !minimum {
		low, high = y, x
	}
	less := t.compare("FOrdLessThan", x, y)
	below := t.op("LogicalOr", less, t.op("LogicalAnd", t.compare("FOrdEqual", x, y), t.isNegative(x)))
	if t.assumesNoNaN() {
		return t.pick(below, low, high)
	}
	return t.pick(t.unordered(x, y), t.number(x, math.NaN()), t.pick(below, low, high))
}

// power adds what GLSL leaves undefined: a negative base, and an exponent of 0.
func (t *translator) power(x, y *spv.Value) *spv.Value {
	isWhole := func(v *spv.Value) *spv.Value { return t.compare("FOrdEqual", t.function("floor", v), v) }
	zero, size := t.number(x, 0), t.extended("Pow", t.function("fabs", x), y)
	signed := t.pick(isWhole(t.op("FMul", y, t.number(x, 0.5))), size, t.op("FNegate", size))
	result := t.pick(t.compare("FOrdLessThan", x, zero), t.pick(isWhole(y), signed, t.number(x, math.NaN())), size)
	return t.pick(t.compare("FOrdEqual", y, zero), t.number(x, 1), result)
}

func (t *translator) approximate(name string, x, y *spv.Value) *spv.Value {
	one := t.number(x, 1)
	scaled := func(v *spv.Value, factor float64) *spv.Value { return t.op("FMul", v, t.number(x, factor)) }
	// Near 0, adding 1 would lose the digits that a series keeps.
	nearZero := func(series, elsewhere *spv.Value) *spv.Value {
		isSmall := t.compare("FOrdLessThan", t.function("fabs", x), t.number(x, 1.0/32))
		return t.pick(isSmall, t.op("FMul", series, x), elsewhere)
	}
	switch name {
	case "exp2":
		return t.function("pow", t.number(x, 2), x)
	case "log2":
		return scaled(t.function("log", x), math.Log2E)
	case "log10":
		return scaled(t.function("log", x), math.Log10E)
	case "log1p":
		return nearZero(t.polynomial(x, 1.0/5, -1.0/4, 1.0/3, -1.0/2, 1), t.function("log", t.op("FAdd", x, one)))
	case "expm1":
		return nearZero(t.polynomial(x, 1.0/24, 1.0/6, 1.0/2, 1), t.op("FSub", t.function("exp", x), one))
	case "cbrt":
		return t.copySign(t.function("pow", t.function("fabs", x), t.number(x, 1.0/3)), x)
	case "erf":
		return nearZero(scaled(t.polynomial(t.op("FMul", x, x), 1.0/10, -1.0/3, 1), 2/math.SqrtPi),
			t.copySign(t.op("FSub", one, t.errorTail(x)), x))
	case "erfc":
		tail := t.errorTail(x)
		return t.pick(t.isNegative(x), t.op("FSub", t.number(x, 2), tail), tail)
	}
	// atan2, of the point (y, x)
	angle := t.function("atan", t.op("FDiv", x, y))
	return t.pick(t.isNegative(y), t.op("FAdd", angle, t.copySign(t.number(x, math.Pi), x)), angle)
}

// errorTail is erfc(|x|) to within 1.5e-7, by formula 7.1.26 of Abramowitz and Stegun.
func (t *translator) errorTail(x *spv.Value) *spv.Value {
	u := t.op("FDiv", t.number(x, 1), t.polynomial(t.function("fabs", x), 0.3275911, 1))
	series := t.op("FMul", u, t.polynomial(u, 1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592))
	return t.op("FMul", series, t.function("exp", t.op("FNegate", t.op("FMul", x, x))))
}

// polynomial takes the coefficient of the highest power first.
func (t *translator) polynomial(x *spv.Value, coefficients ...float64) *spv.Value {
	sum := t.number(x, coefficients[0])
	for _, c := range coefficients[1:] {
		sum = t.function("fma", sum, x, t.number(x, c))
	}
	return sum
}
