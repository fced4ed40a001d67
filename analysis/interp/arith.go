package interp

import (
	"math"
	"slices"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// The ops of arith and index, which work on a number or on each lane of a vector.

func init() {
	computations[ir.Add] = byOpcode(sums, compileInteger)
	computations[ir.Mul] = byOpcode(products, compileInteger)
	computations[ir.Compare] = compileCompare
	computations[ir.Select] = compileSelect
	computations[ir.CastSigned] = compileResize
	computations[ir.CastUnsigned] = compileResize
	for name, build := range floatOperations {
		register(onFloats(build), "arith."+name)
	}
	register(byOpcode(sums, onFloats(number.Float.Add)), "arith.addf")
	register(byOpcode(products, onFloats(number.Float.Mul)), "arith.mulf")
	register(onFloats(number.Float.Neg), "arith.negf")
	register(compileCompareFloats, "arith.cmpf")
	register(compileConvertFloat, "arith.extf", "arith.truncf")
	register(toFloat(true), "arith.sitofp")
	register(toFloat(false), "arith.uitofp")
	register(toInteger(true), "arith.fptosi")
	register(toInteger(false), "arith.fptoui")
	register(scaling(func(x, scale float64) float64 { return x * scale }), "arith.scaling_extf")
	register(scaling(func(x, scale float64) float64 { return x / scale }), "arith.scaling_truncf")
	register(extended(ir.Add, number.Carry), "arith.addui_extended")
	register(extended(ir.Mul, func(w int) number.Func { return number.HighProduct(w, true) }), "arith.mulsi_extended")
	register(extended(ir.Mul, func(w int) number.Func { return number.HighProduct(w, false) }), "arith.mului_extended")
	register(compileBitcast, "arith.bitcast")
}

// floatOperation is an operation for any type of float.
type floatOperation func(number.Float) number.Func

func ofOne(f func(x float64) float64) floatOperation {
	return func(t number.Float) number.Func { return t.Unary(f) }
}

func ofTwo(f func(x, y float64) float64) floatOperation {
	return func(t number.Float) number.Func { return t.Binary(f) }
}

// floatOperations are those of two operands, by their names in arith.
var floatOperations = map[string]floatOperation{
	"addf": number.Float.Add, "subf": number.Float.Sub, "mulf": number.Float.Mul, "divf": number.Float.Div,
	"remf": ofTwo(math.Mod), "maxnumf": ofTwo(number.MaxNum), "minnumf": ofTwo(number.MinNum),
	"maximumf": ofTwo(func(x, y float64) float64 { return max(x, y) }),
	"minimumf": ofTwo(func(x, y float64) float64 { return min(x, y) }),
}

// width returns the bits of an integer or of a vector's lanes, which must fit a word.
func (c *compiler) width(t ir.Type) int {
	width := number.Width(ir.ElementOf(t))
	if ir.IsMemRef(t) || width == 0 || width > 64 {
		c.refuse("it computes with %s", t)
	}
	return width
}

// float returns the arithmetic of a float or of a vector's lanes.
func (c *compiler) float(t ir.Type) number.Float {
	element, ok := ir.ElementOf(t).(ir.Float)
	if !ok || ir.IsMemRef(t) {
		c.refuse("it computes with %s", t)
	}
	return number.FloatOf(element)
}

// lanewise emits a function of the same lane of x and y, for each lane of the result.
func (c *compiler) lanewise(f number.Func, result, x, y value) {
	m, op := c.machine, c.site
	if result.words == 1 {
		to, left, right := result.at, x.at, y.at
		c.emit(func(r frame) {
			a, b := r[left], r[right]
			bits, outcome := f(a.bits, b.bits) // as m.apply does, without the call
			if outcome != number.Defined {
				r[to] = m.withoutResult(op, outcome, a, b)
				return
			}
			r[to] = computed(bits, a, b)
		})
		return
	}
	c.emit(func(r frame) {
		lanes, a, b := r.of(result), r.of(x), r.of(y)
		for i := range lanes {
			lanes[i] = m.apply(op, f, a[i], b[i])
		}
	})
}

func (m *machine) apply(op *ir.Op, f number.Func, x, y word) word {
	bits, outcome := f(x.bits, y.bits)
	if outcome != number.Defined {
		return m.withoutResult(op, outcome, x, y)
	}
	return computed(bits, x, y)
}

// withoutResult gives poison or stops the run, unless the outcome rests on bits that mean nothing.
func (m *machine) withoutResult(op *ir.Op, outcome number.Outcome, x, y word) word {
	undefined := max(x.undefined, y.undefined)
	switch {
	case outcome == number.DivisionByZero && y.undefined == 0:
		panic(faultf(op, codeDivisionByZero, "%s divides by zero", op.Name()))
	case undefined != 0:
		return word{undefined: undefined}
	case outcome == number.DivisionOverflow:
		panic(faultf(op, codeDivisionOverflow, "%s divides the least integer by -1, which overflows", op.Name()))
	case outcome == number.ShiftTooFar:
		return m.poison(op, "a shift by the width of the integer, or more")
	}
	return m.poison(op, "a float that does not fit the integer")
}

// elementwise emits an op of one or two operands as a function of their lanes.
func (c *compiler) elementwise(op *ir.Op, f number.Func) {
	operands := c.uses(op.Uses)
	c.lanewise(f, c.result(op), operands[0], operands[len(operands)-1])
}

func onFloats(build floatOperation) rule {
	return func(c *compiler, op *ir.Op) { c.elementwise(op, build(c.float(op.Uses[0].Type))) }
}

func onIntegers(build func(width int) number.Func) rule {
	return func(c *compiler, op *ir.Op) { c.elementwise(op, build(c.width(op.Uses[0].Type))) }
}

func compileInteger(c *compiler, op *ir.Op) {
	if isWide(op.Result().Type) {
		compileWideInteger(c, op)
		return
	}
	width := c.width(op.Result().Type)
	c.elementwise(op, number.Integer(op.Def.Computes, width))
	switch op.Def.Computes {
	case ir.And:
		c.absorb(op, word{})
	case ir.Or:
		c.absorb(op, word{bits: number.Mask(width)})
	}
}

// absorb defines the lanes in which one operand decides the result, as in "in bounds and what was loaded".
func (c *compiler) absorb(op *ir.Op, decisive word) {
	result, x, y := c.result(op), c.use(&op.Uses[0]), c.use(&op.Uses[1])
	c.emit(func(r frame) {
		for i := range result.words {
			if r[x.lane(i)] == decisive || r[y.lane(i)] == decisive {
				r[result.lane(i)] = decisive
			}
		}
	})
}

func compileCompare(c *compiler, op *ir.Op) {
	predicate, t := op.Keyword(op.Def.Attrs[0].Name), op.Uses[0].Type
	if isWide(t) {
		compileWideCompare(c, op, predicate)
		return
	}
	c.elementwise(op, number.Compare(predicate, c.width(t)))
}

func compileCompareFloats(c *compiler, op *ir.Op) {
	c.elementwise(op, c.float(op.Uses[0].Type).Compare(op.Keyword("predicate")))
}

func compileSelect(c *compiler, op *ir.Op) {
	operands := c.uses(op.Uses)
	c.choose(c.result(op), operands[0], operands[1], operands[2])
}

// choose emits a choice by one condition, or by one for each lane.
func (c *compiler) choose(result, conditions, then, otherwise value) {
	stride := min(conditions.words-1, 1)
	c.emit(func(r frame) {
		for i := range result.words {
			condition, chosen := r[conditions.lane(i*stride)], r[then.lane(i)]
			if condition.bits == 0 {
				chosen = r[otherwise.lane(i)]
			}
			r[result.lane(i)] = word{chosen.bits, max(chosen.undefined, condition.undefined)}
		}
	})
}

func compileResize(c *compiler, op *ir.Op) {
	from, to := op.Uses[0].Type, op.Result().Type
	if isWide(from) || isWide(to) {
		compileWideResize(c, op)
		return
	}
	c.elementwise(op, number.Resize(op.Def.Computes, c.width(from), c.width(to)))
}

func compileConvertFloat(c *compiler, op *ir.Op) {
	c.elementwise(op, c.float(op.Result().Type).From(c.float(op.Uses[0].Type), op.Keyword("roundingmode")))
}

func toFloat(isSigned bool) rule {
	return func(c *compiler, op *ir.Op) {
		c.elementwise(op, c.float(op.Result().Type).FromInteger(c.width(op.Uses[0].Type), isSigned))
	}
}

func toInteger(isSigned bool) rule {
	return func(c *compiler, op *ir.Op) {
		c.elementwise(op, c.float(op.Uses[0].Type).ToInteger(c.width(op.Result().Type), isSigned))
	}
}

// conversion returns the function that keeps the value of a number as well as another type can.
func (c *compiler) conversion(from, to ir.Type, isSigned bool) number.Func {
	fromFloat, toFloat := ir.Is[ir.Float](ir.ElementOf(from)), ir.Is[ir.Float](ir.ElementOf(to))
	switch {
	case fromFloat && toFloat:
		return c.float(to).From(c.float(from), "")
	case fromFloat:
		return c.float(from).ToInteger(c.width(to), isSigned)
	case toFloat:
		return c.float(to).FromInteger(c.width(from), isSigned)
	case isSigned:
		return number.Resize(ir.CastSigned, c.width(from), c.width(to))
	}
	return number.Resize(ir.CastUnsigned, c.width(from), c.width(to))
}

// powerOfTwo returns the greatest one that is at most the magnitude of a scale, which counts by its exponent alone.
func powerOfTwo(scale float64) float64 {
	if math.IsNaN(scale) || math.IsInf(scale, 0) {
		return math.NaN()
	}
	return math.Ldexp(1, max(math.Ilogb(scale), -127))
}

func scaling(scale func(x, factor float64) float64) rule {
	return func(c *compiler, op *ir.Op) {
		from, scales, to := c.float(op.TypeOf("in")), c.float(op.TypeOf("scale")), c.float(op.Result().Type)
		f := func(x, y uint64) (uint64, number.Outcome) {
			return to.Encode(scale(from.Decode(x), powerOfTwo(scales.Decode(y)))), number.Defined
		}
		result := c.result(op)
		c.lanewise(f, result, c.operand(op, "in"), c.splat(c.operand(op, "scale"), result.words))
	}
}

// splat returns a value of so many lanes: v itself, or its one word repeated.
func (c *compiler) splat(v value, lanes int) value {
	if v.words == lanes {
		return v
	}
	repeated := c.temporary(lanes)
	c.assemble(repeated, slices.Repeat([]slot{v.at}, lanes))
	return repeated
}

// extended returns the rule of an op whose second result has what does not fit its first.
func extended(low ir.Computation, high func(width int) number.Func) rule {
	return func(c *compiler, op *ir.Op) {
		results, operands, width := c.definitions(op.Results), c.uses(op.Uses), c.width(op.Uses[0].Type)
		c.lanewise(number.Integer(low, width), results[0], operands[0], operands[1])
		c.lanewise(high(width), results[1], operands[0], operands[1])
	}
}

func compileBitcast(c *compiler, op *ir.Op) { c.move(c.result(op), c.use(&op.Uses[0])) }
