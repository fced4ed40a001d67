package flat

import "math"

// floatOps is the vocabulary of the formulas for complex numbers: arithmetic on floats of one type.
type floatOps struct {
	b     *Builder
	t     Type
	flags []string
}

func (f floatOps) number(x float64) *Value { return f.b.real(f.t, x) }
func (f floatOps) infinity() *Value        { return f.number(math.Inf(1)) }
func (f floatOps) nan() *Value             { return f.number(math.NaN()) }

func (f floatOps) add(x, y *Value) *Value { return f.b.Binary(FAdd, x, y, f.flags...) }
func (f floatOps) sub(x, y *Value) *Value { return f.b.Binary(FSub, x, y, f.flags...) }
func (f floatOps) mul(x, y *Value) *Value { return f.b.Binary(FMul, x, y, f.flags...) }
func (f floatOps) div(x, y *Value) *Value { return f.b.Binary(FDiv, x, y, f.flags...) }

func (f floatOps) scale(x *Value, factor float64) *Value { return f.mul(x, f.number(factor)) }

func (f floatOps) neg(x *Value) *Value {
	return f.b.Emit(&Instr{Op: FNeg, Args: []*Value{x}, Flags: f.flags}, f.t).Result()
}

func (f floatOps) abs(x *Value) *Value            { return f.call("fabs", x) }
func (f floatOps) copySign(x, sign *Value) *Value { return f.call("copysign", x, sign) }

// call applies a function by the name of LLVM's intrinsic, or else of the op in math, as that op is lowered.
func (f floatOps) call(name string, args ...*Value) *Value {
	if own := f.b.Target.Functions[name]; own != nil {
		return own(f.b, args)
	}
	switch name {
	case "rsqrt":
		return f.div(f.number(1), f.call("sqrt", args[0]))
	case "expm1":
		return f.sub(f.call("exp", args[0]), f.number(1))
	case "log1p":
		return f.call("log", f.add(f.number(1), args[0]))
	}
	result := f.b.Math(name, args...)
	result.Def.Flags = f.flags
	return result
}

func (f floatOps) compare(predicate string, x, y *Value) *Value {
	return f.b.CompareFloats(predicate, x, y)
}

func (f floatOps) equals(x *Value, n float64) *Value { return f.compare("oeq", x, f.number(n)) }
func (f floatOps) isNaN(x *Value) *Value             { return f.compare("uno", x, x) }
func (f floatOps) isInfinite(x *Value) *Value        { return f.equals(f.abs(x), math.Inf(1)) }
func (f floatOps) isFinite(x *Value) *Value          { return f.compare("one", f.abs(x), f.infinity()) }
func (f floatOps) isZero(z complexPair) *Value       { return f.and(f.equals(z.re, 0), f.equals(z.im, 0)) }

func (f floatOps) and(p, q *Value) *Value { return f.b.Binary(And, p, q) }
func (f floatOps) or(p, q *Value) *Value  { return f.b.Binary(Or, p, q) }
func (f floatOps) not(p *Value) *Value    { return f.b.Binary(Xor, p, Bool(true)) }

func (f floatOps) pick(condition, x, y *Value) *Value { return f.b.Select(condition, x, y) }

// unlessNaN returns x, or the fallback if x is a NaN.
func (f floatOps) unlessNaN(x, fallback *Value) *Value { return f.pick(f.isNaN(x), fallback, x) }

func (f floatOps) pair(re, im float64) complexPair { return complexPair{f.number(re), f.number(im)} }

func (f floatOps) pickPair(condition *Value, x, y complexPair) complexPair {
	return complexPair{f.pick(condition, x.re, y.re), f.pick(condition, x.im, y.im)}
}
