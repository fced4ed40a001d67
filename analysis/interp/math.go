package interp

import (
	"math"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// mathFunctions are those that the math dialect, the C library and LLVM's intrinsics all know by one name.
var mathFunctions = map[string]floatOperation{
	"acos": ofOne(math.Acos), "acosh": ofOne(math.Acosh), "asin": ofOne(math.Asin), "asinh": ofOne(math.Asinh),
	"atan": ofOne(math.Atan), "atanh": ofOne(math.Atanh), "cos": ofOne(math.Cos), "cosh": ofOne(math.Cosh),
	"sin": ofOne(math.Sin), "sinh": ofOne(math.Sinh), "tan": ofOne(math.Tan), "tanh": ofOne(math.Tanh),
	"exp": ofOne(math.Exp), "exp2": ofOne(math.Exp2), "erf": ofOne(math.Erf), "erfc": ofOne(math.Erfc),
	"log": ofOne(math.Log), "log2": ofOne(math.Log2), "log10": ofOne(math.Log10),
	"sqrt": ofOne(math.Sqrt), "cbrt": ofOne(math.Cbrt),
	"ceil": ofOne(math.Ceil), "floor": ofOne(math.Floor), "trunc": ofOne(math.Trunc),
	"round": ofOne(math.Round), "roundeven": ofOne(math.RoundToEven),
	"atan2": ofTwo(math.Atan2), "copysign": ofTwo(math.Copysign),
}

// mathOps are the other ops on floats. The first three round twice, as LLVM's lowering does.
var mathOps = map[string]floatOperation{
	"rsqrt": func(t number.Float) number.Func {
		return t.Unary(func(x float64) float64 { return 1 / t.Round(math.Sqrt(x)) })
	},
	"expm1": func(t number.Float) number.Func {
		return t.Unary(func(x float64) float64 { return t.Round(math.Exp(x)) - 1 })
	},
	"log1p": func(t number.Float) number.Func {
		return t.Unary(func(x float64) float64 { return math.Log(t.Round(1 + x)) })
	},
	"absf": ofOne(math.Abs), "powf": ofTwo(math.Pow),
	"isnan":    test(math.IsNaN),
	"isinf":    test(func(x float64) bool { return math.IsInf(x, 0) }),
	"isfinite": test(func(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }),
	"isnormal": func(t number.Float) number.Func { return t.Test(t.IsNormal) },
}

func test(holds func(x float64) bool) floatOperation {
	return func(t number.Float) number.Func { return t.Test(holds) }
}

func init() {
	for _, table := range []map[string]floatOperation{mathFunctions, mathOps} {
		for name, build := range table {
			register(onFloats(build), "math."+name)
		}
	}
	register(onIntegers(number.Abs), "math.absi")
	register(onIntegers(number.LeadingZeros), "math.ctlz")
	register(onIntegers(number.TrailingZeros), "math.cttz")
	register(onIntegers(number.Population), "math.ctpop")
	register(onIntegers(number.Power), "math.ipowi")
	register(compileFloatPower, "math.fpowi")
	register(compileFMA, "math.fma", "vector.fma")
	register(compileClamp, "math.clampf")
	register(compileSinCos, "math.sincos")
}

func compileFloatPower(c *compiler, op *ir.Op) {
	c.elementwise(op, c.float(op.Result().Type).PowerOfInteger(c.width(op.Uses[1].Type)))
}

func compileFMA(c *compiler, op *ir.Op) {
	operands := c.uses(op.Uses)
	c.multiplyAdd(c.float(op.Result().Type), c.result(op), operands[0], operands[1], operands[2])
}

func (c *compiler) multiplyAdd(t number.Float, result, x, y, z value) {
	c.emit(func(r frame) {
		for i := range result.words {
			a, b, sum := r[x.lane(i)], r[y.lane(i)], r[z.lane(i)]
			r[result.lane(i)] = word{t.FMA(a.bits, b.bits, sum.bits), max(a.undefined, b.undefined, sum.undefined)}
		}
	})
}

func compileClamp(c *compiler, op *ir.Op) {
	t, result := op.Result().Type, c.result(op)
	c.lanewise(c.combiner("minimumf", t), result, c.operand(op, "value"), c.operand(op, "max"))
	c.lanewise(c.combiner("maximumf", t), result, result, c.operand(op, "min"))
}

func compileSinCos(c *compiler, op *ir.Op) {
	t, angle, results := c.float(op.Result().Type), c.use(&op.Uses[0]), c.definitions(op.Results)
	c.lanewise(t.Unary(math.Sin), results[0], angle, angle)
	c.lanewise(t.Unary(math.Cos), results[1], angle, angle)
}
