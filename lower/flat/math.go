package flat

import (
	"math"

	"memref-lsp/analysis/ir"
)

func init() {
	for _, name := range []string{
		"acos", "asin", "atan", "atan2", "ceil", "copysign", "cos", "cosh", "ctpop", "exp", "exp2", "floor", "fma",
		"log", "log10", "log2", "round", "roundeven", "sin", "sinh", "sqrt", "tan", "tanh", "trunc",
	} {
		shared["math."+name] = rowByRow(intrinsic(name))
	}
	for name, compute := range map[string]lanewise{
		"absf": intrinsic("fabs"), "powf": intrinsic("pow"),
		"absi": definedAtEdge("abs"), "ctlz": definedAtEdge("ctlz"), "cttz": definedAtEdge("cttz"),
		"rsqrt": func(b *Builder, x []*Value, t Type) *Value {
			return b.Binary(FDiv, b.real(t, 1), b.withFlags(b.Math("sqrt", x[0])), b.flags()...)
		},
		"expm1": func(b *Builder, x []*Value, t Type) *Value {
			return b.Binary(FSub, b.withFlags(b.Math("exp", x[0])), b.real(t, 1), b.flags()...)
		},
		"log1p": func(b *Builder, x []*Value, t Type) *Value {
			return b.withFlags(b.Math("log", b.Binary(FAdd, b.real(t, 1), x[0], b.flags()...)))
		},
		"clampf": func(b *Builder, x []*Value, _ Type) *Value {
			return b.Math("maximum", b.Math("minimum", x[0], x[2]), x[1])
		},
		"isnan": func(b *Builder, x []*Value, _ Type) *Value { return b.CompareFloats("uno", x[0], x[0]) },
		"isinf": magnitudeToInfinity("oeq"), "isfinite": magnitudeToInfinity("olt"),
		"isnormal": isNormal, "fpowi": floatPower, "ipowi": integerPower,
	} {
		shared["math."+name] = rowByRow(compute)
	}
	shared["math.sincos"] = func(b *Builder, _ *ir.Op) {
		b.checkArithmetic()
		rows := b.rowsOfOperands()
		b.SetEachResult(mapped([]string{"sin", "cos"}, func(name string) []*Value {
			return mapped(rows, func(x []*Value) *Value { return b.withFlags(b.Math(name, x[0])) })
		}))
	}
}

// MathRule returns the rule of an op that applies the [Intrinsic] of that name to each lane.
func MathRule(name string) Rule { return rowByRow(intrinsic(name)) }

// LaneRule returns the rule of an op whose lanes are computed one by one, from the same lane of each operand.
func LaneRule(compute func(b *Builder, x []*Value) *Value) Rule {
	return rowByRow(func(b *Builder, rows []*Value, t Type) *Value {
		row, isRow := t.(*ir.Vector)
		if !isRow {
			return compute(b, rows)
		}
		if row.IsScalable() {
			b.Refuse("the lanes of %s cannot be counted", row)
		}
		lanes := make([]*Value, row.Len())
		for i := range lanes {
			lanes[i] = compute(b, mapped(rows, func(v *Value) *Value { return b.Lane(v, b.Const(int64(i))) }))
		}
		return b.rowOf(row, lanes)
	})
}

// real returns a constant in a float type of any width.
func (b *Builder) real(t Type, x float64) *Value {
	if Width(t) > 64 {
		return b.Convert(FPExt, Float(ShapedLike(t, ir.F64), x), t)
	}
	return Float(t, x)
}

// definedAtEdge asks for the form of an intrinsic that is not poison at zero or the least integer.
func definedAtEdge(name string) lanewise {
	return func(b *Builder, x []*Value, _ Type) *Value { return b.Math(name, x[0], Bool(false)) }
}

func magnitudeToInfinity(predicate string) lanewise {
	return func(b *Builder, x []*Value, _ Type) *Value {
		return b.CompareFloats(predicate, b.Math("fabs", x[0]), b.real(x[0].Type, math.Inf(1)))
	}
}

func isNormal(b *Builder, x []*Value, t Type) *Value {
	const negativeOrPositiveNormal = 1<<3 | 1<<8
	args := []*Value{x[0], Int(ir.I32, negativeOrPositiveNormal)}
	return b.Emit(&Instr{Op: Intrinsic, Text: Mangle("llvm.is.fpclass", x[0].Type), Args: args}, t).Result()
}

func floatPower(b *Builder, x []*Value, t Type) *Value {
	if x[1].Type != Type(ir.I32) {
		return b.withFlags(b.Math("pow", x[0], b.Convert(SIToFP, x[1], t)))
	}
	return b.Emit(&Instr{Op: Intrinsic, Text: Mangle("llvm.powi", t, ir.I32), Args: x, Flags: b.flags()}, t).Result()
}

// integerPower squares and multiplies, once per bit of the exponent.
func integerPower(b *Builder, x []*Value, t Type) *Value {
	zero, one := Int(t, 0), Int(t, 1)
	bits := b.UpTo(b.stem+".bit", b.Const(int64(Width(t))))
	power := b.For(bits, []*Value{one, x[0], x[1]}, func(_ *Value, state []*Value) []*Value {
		product, base, exponent := state[0], state[1], state[2]
		odd := b.Compare("ne", b.Binary(And, exponent, one), zero)
		return []*Value{b.Select(odd, b.Mul(product, base), product), b.Mul(base, base), b.Binary(LShr, exponent, one)}
	})[0]
	// A negative exponent gives a fraction, but for a base of 1 or -1.
	isUnit := b.Compare("eq", b.Math("abs", x[0], Bool(false)), one)
	return b.Select(b.Binary(Or, isUnit, b.Compare("sge", x[1], zero)), power, zero)
}
