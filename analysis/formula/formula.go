// Package formula computes with complex numbers through arithmetic on their parts.
// The targets and the interpreter each supply that arithmetic, and so round at the same places.
package formula

import "math"

// Floats is arithmetic on floats of one type. V stands for one of them, or for a truth value.
type Floats[V any] interface {
	Number(x float64) V
	Add(x, y V) V
	Sub(x, y V) V
	Mul(x, y V) V
	Div(x, y V) V
	Neg(x V) V
	// Call applies a function by the name of LLVM's intrinsic, or else of the op in math.
	Call(name string, args ...V) V

	// Compare takes a predicate of arith.cmpf.
	Compare(predicate string, x, y V) V
	And(p, q V) V
	Or(p, q V) V
	Not(p V) V
	Pick(condition, x, y V) V
}

// Complex is a complex number taken apart.
type Complex[V any] struct{ Re, Im V }

// With has the formulas for one arithmetic.
type With[V any] struct{ Floats[V] }

// Unary is a formula for one operand.
type Unary[V any] func(f With[V], z Complex[V]) Complex[V]

// Binary is one for two.
type Binary[V any] func(f With[V], x, y Complex[V]) Complex[V]

// Unaries returns the formulas for one operand, by their names in the complex dialect.
func Unaries[V any]() map[string]Unary[V] {
	return map[string]Unary[V]{
		"neg": With[V].complexNeg, "conj": With[V].complexConj, "sign": With[V].complexSign,
		"exp": With[V].complexExp, "expm1": With[V].complexExpm1,
		"log": With[V].complexLog, "log1p": With[V].complexLog1p,
		"sqrt": With[V].complexSqrt, "rsqrt": With[V].complexRsqrt,
		"sin": With[V].complexSin, "cos": With[V].complexCos, "tan": With[V].complexTan, "tanh": With[V].complexTanh,
	}
}

// Binaries is [Unaries] for two operands.
func Binaries[V any]() map[string]Binary[V] {
	return map[string]Binary[V]{
		"add": With[V].complexAdd, "sub": With[V].complexSub, "mul": With[V].complexMul, "div": With[V].complexDiv,
		"pow": With[V].Power, "atan2": With[V].complexAtan2,
	}
}

func (f With[V]) infinity() V { return f.Number(math.Inf(1)) }
func (f With[V]) nan() V      { return f.Number(math.NaN()) }

func (f With[V]) scale(x V, factor float64) V { return f.Mul(x, f.Number(factor)) }
func (f With[V]) abs(x V) V                   { return f.Call("fabs", x) }
func (f With[V]) copySign(x, sign V) V        { return f.Call("copysign", x, sign) }

func (f With[V]) equals(x V, n float64) V { return f.Compare("oeq", x, f.Number(n)) }
func (f With[V]) isNaN(x V) V             { return f.Compare("uno", x, x) }
func (f With[V]) isInfinite(x V) V        { return f.equals(f.abs(x), math.Inf(1)) }
func (f With[V]) isFinite(x V) V          { return f.Compare("one", f.abs(x), f.infinity()) }
func (f With[V]) isZero(z Complex[V]) V   { return f.And(f.equals(z.Re, 0), f.equals(z.Im, 0)) }

// unlessNaN returns x, or the fallback if x is a NaN.
func (f With[V]) unlessNaN(x, fallback V) V { return f.Pick(f.isNaN(x), fallback, x) }

func (f With[V]) pair(re, im float64) Complex[V] { return Complex[V]{f.Number(re), f.Number(im)} }

func (f With[V]) pickPair(condition V, x, y Complex[V]) Complex[V] {
	return Complex[V]{f.Pick(condition, x.Re, y.Re), f.Pick(condition, x.Im, y.Im)}
}
