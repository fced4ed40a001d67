package varying

import (
	"math/bits"
	"slices"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// The operations of MLIR. What is known is computed as the interpreter computes it. An unknown stays a
// multiple where it would if nothing were negative or wrapped round, and otherwise becomes a new one.
// Numbers are kept signed, but an i1 is 0 or 1.

// minLinearWidth is that of the narrowest integers which are taken not to wrap round.
const minLinearWidth = 32

// Binary returns the result of a computation that [number.Integer] knows.
func (a *Algebra) Binary(computes ir.Computation, width int, x, y Int) Int {
	isKnown := x.IsKnown() && y.IsKnown()
	if !isKnown && width == 1 {
		if result, ok := a.logical(computes, x, y); ok {
			return result
		}
	}
	if width == 64 || !isKnown && width >= minLinearWidth {
		if result, ok := a.linear(computes, x, y); ok {
			return result
		}
	}
	return a.apply(number.Integer(computes, width), width, width, x, y)
}

// logical keeps a condition decided in the threads where one side decides it.
func (a *Algebra) logical(computes ir.Computation, x, y Int) (result Int, ok bool) {
	switch computes {
	case ir.And:
		return a.Mul(x, y), true
	case ir.Or:
		return a.Not(a.Mul(a.Not(x), a.Not(y))), true
	case ir.Xor:
		return a.Select(y, a.Not(x), x), true
	}
	return result, false
}

func (a *Algebra) linear(computes ir.Computation, x, y Int) (result Int, ok bool) {
	switch computes {
	case ir.Add:
		return a.Add(x, y), true
	case ir.Sub:
		return a.Sub(x, y), true
	case ir.Mul:
		return a.Mul(x, y), true
	}
	if x.IsKnown() && (computes == ir.And || computes == ir.Or || computes == ir.Xor) {
		x, y = y, x
	}
	if x.IsKnown() || !y.IsKnown() {
		return result, false
	}
	result, ok = a.linearByKnown(computes, x, y)
	return result.VaryingWith(y.Varies), ok
}

func (a *Algebra) linearByKnown(computes ir.Computation, x, y Int) (result Int, ok bool) {
	const widestShift = 62
	least, greatest, _ := a.Range(y, a.All())
	if least < 0 {
		return result, false
	}
	switch n := greatest; {
	case computes == ir.And, computes == ir.Or, computes == ir.Xor:
		return a.onLowBits(computes, x, y, bits.Len64(uint64(n)))
	case least != greatest:
	case computes == ir.DivSigned, computes == ir.DivUnsigned, computes == ir.FloorDivSigned:
		return a.divide(ir.ExprFloorDiv, x, n)
	case computes == ir.RemSigned, computes == ir.RemUnsigned:
		return a.divide(ir.ExprMod, x, n)
	case n > widestShift:
	case computes == ir.ShiftLeft:
		return a.Mul(x, Const(1<<n)), true
	case computes == ir.ShiftRightSigned, computes == ir.ShiftRightUnsigned:
		return a.divide(ir.ExprFloorDiv, x, 1<<n)
	}
	return result, false
}

// onLowBits computes a bitwise operation with a number of a few bits, if the unknowns of x leave those alone.
func (a *Algebra) onLowBits(computes ir.Computation, x, y Int, low int) (result Int, ok bool) {
	if !x.unknownsAreMultiplesOf(1 << low) {
		return result, false
	}
	result = a.apply(number.Integer(computes, 64), 64, 64, x.withoutUnknowns(), y)
	if computes != ir.And {
		result.terms = x.terms
	}
	return result, true
}

// divide computes a quotient or a remainder, if the divisor divides what the unknowns add.
func (a *Algebra) divide(kind ir.ExprKind, x Int, divisor int64) (result Int, ok bool) {
	if divisor < 1 || !x.unknownsAreMultiplesOf(divisor) {
		return result, false
	}
	result = a.apply(number.Affine(kind), 64, 64, x.withoutUnknowns(), Const(divisor))
	if kind == ir.ExprMod {
		return result, true
	}
	for _, t := range x.terms {
		quotient := a.apply(number.Affine(kind), 64, 64, Int{known: t.factor}, Const(divisor))
		result.terms = append(result.terms, term{t.unknown, quotient.known})
	}
	return result, true
}

func (x Int) withoutUnknowns() Int { return Int{known: x.known, Varies: x.Varies} }

func (x Int) unknownsAreMultiplesOf(n int64) bool {
	leavesRest := func(factor int64) bool { return factor%n != 0 }
	return !slices.ContainsFunc(x.terms, func(t term) bool {
		isGuess := t.cause.Kind == Skipped
		return isGuess || leavesRest(t.factor.all) || slices.ContainsFunc(t.factor.each, leavesRest)
	})
}

// Affine returns the result of an operator of affine expressions.
func (a *Algebra) Affine(kind ir.ExprKind, x, y Int) Int {
	switch kind {
	case ir.ExprAdd:
		return a.Add(x, y)
	case ir.ExprMul:
		return a.Mul(x, y)
	}
	if divisor, static := y.Static(); static {
		if result, ok := a.divide(kind, x, divisor); ok {
			return result.VaryingWith(y.Varies)
		}
	}
	return a.apply(number.Affine(kind), 64, 64, x, y)
}

// Compare returns whether a predicate such as "slt" holds.
func (a *Algebra) Compare(predicate string, width int, x, y Int) Int {
	return a.apply(number.Compare(predicate, width), width, 1, x, y)
}

// Cast returns the result of [ir.CastSigned] or [ir.CastUnsigned].
func (a *Algebra) Cast(computes ir.Computation, from, to int, x Int) Int {
	keepsCondition := from == 1 && computes == ir.CastUnsigned
	if keepsCondition || !x.IsKnown() && min(from, to) >= minLinearWidth {
		return x
	}
	return a.apply(number.Resize(computes, from, to), from, to, x, Int{})
}

// apply computes a function in each thread that knows both operands. The others get a new unknown.
func (a *Algebra) apply(f number.Func, operandWidth, resultWidth int, x, y Int) Int {
	mask := number.Mask(operandWidth)
	compute := func(thread int) (n int64, ok bool) {
		left, knowsLeft := x.At(thread)
		right, knowsRight := y.At(thread)
		if !knowsLeft || !knowsRight {
			return 0, false
		}
		result, outcome := f(uint64(left)&mask, uint64(right)&mask)
		if resultWidth == 1 {
			return int64(result), outcome == number.Defined
		}
		return number.Signed(result, resultWidth), outcome == number.Defined
	}
	a.Steps++
	result := Int{Varies: x.Varies | y.Varies}
	if x.isAlikeInAllThreads() && y.isAlikeInAllThreads() {
		n, ok := compute(0)
		if !ok {
			return a.Opaque(Cause{}, x, y)
		}
		result.known.all = n
		return result
	}
	var open Set
	each := a.newColumn()
	for thread := range each {
		if n, ok := compute(thread); ok {
			each[thread] = n
		} else {
			open.Add(thread)
		}
	}
	result.known = columnOf(each)
	if !open.IsEmpty() {
		result.terms = []term{{a.unknownFrom(Cause{}, open, x, y), a.indicator(open)}}
	}
	return result
}

func (x Int) isAlikeInAllThreads() bool {
	return x.known.each == nil && !slices.ContainsFunc(x.terms, func(t term) bool { return t.factor.each != nil })
}

// Opaque returns an unknown function of some numbers.
func (a *Algebra) Opaque(cause Cause, operands ...Int) Int {
	result := Int{terms: []term{{a.unknownFrom(cause, a.All(), operands...), column{all: 1}}}}
	for _, x := range operands {
		result = result.VaryingWith(x.Varies)
	}
	return result
}

func (a *Algebra) unknownFrom(cause Cause, threads Set, operands ...Int) *unknown {
	u := &unknown{cause: cause}
	for _, x := range operands {
		u.scope = max(u.scope, a.ScopeOf(x, threads))
		u.cause = u.cause.Or(x.Cause())
	}
	if u.cause.Kind == NoCause {
		u.cause.Kind = Unfollowed
	}
	return u
}
