// Package number computes with single numbers as a machine does. A number is its
// bits, at most 64 of them, and the bits above its width are zero.
package number

import (
	"math/bits"
	"strings"

	"memref-lsp/analysis/ir"
)

// Func is an operation on one or two numbers. A unary one ignores y.
type Func func(x, y uint64) (uint64, Outcome)

// Outcome says whether an operation has a result.
type Outcome uint8

// The outcomes.
const (
	Defined          Outcome = iota
	ShiftTooFar              // the result is poison
	OutOfRange               // of a float that becomes an integer; the result is poison
	DivisionByZero           // the behaviour is undefined
	DivisionOverflow         // of the least integer by -1; the behaviour is undefined
)

// Width returns the bits in a number of type t, and 0 if t is no number.
func Width(t ir.Type) int {
	if t == ir.Index {
		return 64
	}
	return ir.BitWidth(t)
}

// Mask returns the number whose low bits are set.
func Mask(width int) uint64 { return 1<<width - 1 }

// Signed reads an integer in two's complement.
func Signed(x uint64, width int) int64 { return int64(x<<(64-width)) >> (64 - width) }

// Bool returns the i1 for a truth value.
func Bool(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// Integer returns the function of two integers that a computation stands for, or nil if it is none.
func Integer(computes ir.Computation, width int) Func {
	mask := Mask(width)
	switch computes {
	case ir.Add:
		return func(x, y uint64) (uint64, Outcome) { return (x + y) & mask, Defined }
	case ir.Sub:
		return func(x, y uint64) (uint64, Outcome) { return (x - y) & mask, Defined }
	case ir.Mul:
		return func(x, y uint64) (uint64, Outcome) { return x * y & mask, Defined }
	case ir.And:
		return func(x, y uint64) (uint64, Outcome) { return x & y, Defined }
	case ir.Or:
		return func(x, y uint64) (uint64, Outcome) { return x | y, Defined }
	case ir.Xor:
		return func(x, y uint64) (uint64, Outcome) { return x ^ y, Defined }
	case ir.MinUnsigned:
		return func(x, y uint64) (uint64, Outcome) { return min(x, y), Defined }
	case ir.MaxUnsigned:
		return func(x, y uint64) (uint64, Outcome) { return max(x, y), Defined }
	case ir.MinSigned:
		return signed(width, func(x, y int64) int64 { return min(x, y) })
	case ir.MaxSigned:
		return signed(width, func(x, y int64) int64 { return max(x, y) })
	case ir.ShiftLeft:
		return shift(width, func(x, y uint64) uint64 { return x << y })
	case ir.ShiftRightUnsigned:
		return shift(width, func(x, y uint64) uint64 { return x >> y })
	case ir.ShiftRightSigned:
		return shift(width, func(x, y uint64) uint64 { return uint64(Signed(x, width) >> y) })
	}
	return division(computes, width)
}

func signed(width int, f func(x, y int64) int64) Func {
	return func(x, y uint64) (uint64, Outcome) {
		return uint64(f(Signed(x, width), Signed(y, width))) & Mask(width), Defined
	}
}

func shift(width int, f func(x, y uint64) uint64) Func {
	return func(x, y uint64) (uint64, Outcome) {
		if y >= uint64(width) {
			return 0, ShiftTooFar
		}
		return f(x, y) & Mask(width), Defined
	}
}

func division(computes ir.Computation, width int) Func {
	switch computes {
	case ir.DivUnsigned:
		return unsignedDivision(func(x, y uint64) uint64 { return x / y })
	case ir.RemUnsigned:
		return unsignedDivision(func(x, y uint64) uint64 { return x % y })
	case ir.CeilDivUnsigned:
		return unsignedDivision(func(x, y uint64) uint64 { return x/y + Bool(x%y != 0) })
	case ir.DivSigned:
		return signedDivision(width, func(x, y int64) int64 { return x / y })
	case ir.RemSigned:
		return signedDivision(width, func(x, y int64) int64 { return x % y })
	case ir.FloorDivSigned:
		return signedDivision(width, func(x, y int64) int64 { return x/y - int64(Bool(x%y != 0 && x^y < 0)) })
	case ir.CeilDivSigned:
		return signedDivision(width, func(x, y int64) int64 { return x/y + int64(Bool(x%y != 0 && x^y >= 0)) })
	}
	return nil
}

func unsignedDivision(f func(x, y uint64) uint64) Func {
	return func(x, y uint64) (uint64, Outcome) {
		if y == 0 {
			return 0, DivisionByZero
		}
		return f(x, y), Defined
	}
}

func signedDivision(width int, f func(x, y int64) int64) Func {
	least, minusOne := uint64(1)<<(width-1), Mask(width)
	return func(x, y uint64) (uint64, Outcome) {
		switch {
		case y == 0:
			return 0, DivisionByZero
		case x == least && y == minusOne:
			return 0, DivisionOverflow
		}
		return uint64(f(Signed(x, width), Signed(y, width))) & Mask(width), Defined
	}
}

// Affine returns an operator of affine expressions, on indices.
func Affine(kind ir.ExprKind) Func {
	return func(x, y uint64) (uint64, Outcome) {
		if kind > ir.ExprMul && y == 0 {
			return 0, DivisionByZero
		}
		return uint64(kind.Apply(int64(x), int64(y))), Defined
	}
}

// Relation is a set of the ways in which two numbers can compare.
type Relation uint8

// The members of a [Relation].
const (
	Less Relation = 1 << iota
	Equal
	Greater
	Unordered
)

var relations = map[string]Relation{
	"eq": Equal, "ne": Less | Greater, "lt": Less, "le": Less | Equal, "gt": Greater, "ge": Greater | Equal,
}

// RelationOf returns when a predicate on integers, such as "sle", holds, and whether it reads their signs.
func RelationOf(predicate string) (holds Relation, isSigned bool) {
	return relations[strings.TrimLeft(predicate, "su")], strings.HasPrefix(predicate, "s")
}

// Has reports whether the relation holds of two numbers that [cmp.Compare] has ordered.
func (r Relation) Has(order int) bool { return r&(Less<<(order+1)) != 0 }

// Compare returns the comparison of integers by a predicate such as "sle".
func Compare(predicate string, width int) Func {
	holds, isSigned := RelationOf(predicate)
	sign := Bool(isSigned) << (width - 1) // flipped, it orders signed integers as unsigned ones
	return func(x, y uint64) (uint64, Outcome) {
		x, y = x^sign, y^sign
		return Bool(holds.Has(int(Bool(x > y)) - int(Bool(x < y)))), Defined
	}
}

// Resize returns the cast, [ir.CastSigned] or [ir.CastUnsigned], from integers of one width to another.
func Resize(computes ir.Computation, from, to int) Func {
	if computes == ir.CastSigned {
		return func(x, _ uint64) (uint64, Outcome) { return uint64(Signed(x, from)) & Mask(to), Defined }
	}
	return func(x, _ uint64) (uint64, Outcome) { return x & Mask(to), Defined }
}

// Abs returns the magnitude of a signed integer. That of the least is the least.
func Abs(width int) Func { return signed(width, func(x, _ int64) int64 { return max(x, -x) }) }

// LeadingZeros returns the count of the zeros above the highest set bit.
func LeadingZeros(width int) Func {
	return func(x, _ uint64) (uint64, Outcome) { return uint64(width - bits.Len64(x)), Defined }
}

// TrailingZeros returns the count of the zeros below the lowest set bit.
func TrailingZeros(width int) Func {
	return func(x, _ uint64) (uint64, Outcome) { return uint64(min(bits.TrailingZeros64(x), width)), Defined }
}

// Population returns the count of the set bits.
func Population(int) Func {
	return func(x, _ uint64) (uint64, Outcome) { return uint64(bits.OnesCount64(x)), Defined }
}

// ReverseBytes returns an integer of whole bytes with those in the other order.
func ReverseBytes(width int) Func {
	return func(x, _ uint64) (uint64, Outcome) { return bits.ReverseBytes64(x) >> (64 - width), Defined }
}

// ReverseBits returns an integer with its bits in the other order.
func ReverseBits(width int) Func {
	return func(x, _ uint64) (uint64, Outcome) { return bits.Reverse64(x) >> (64 - width), Defined }
}

// Carry returns the carry out of an unsigned sum.
func Carry(width int) Func {
	return func(x, y uint64) (uint64, Outcome) { return Bool((x+y)&Mask(width) < x), Defined }
}

// HighProduct returns the upper half of a product.
func HighProduct(width int, isSigned bool) Func {
	return func(x, y uint64) (uint64, Outcome) {
		high, low := bits.Mul64(x, y)
		high = high<<(64-width) | low>>width
		if isSigned {
			high -= x>>(width-1)*y + y>>(width-1)*x
		}
		return high & Mask(width), Defined
	}
}

// Power returns x to the power of y, for signed integers. A fraction is 0.
func Power(width int) Func {
	return func(x, y uint64) (uint64, Outcome) {
		isUnit := x == 1 || x == Mask(width)
		switch {
		case Signed(y, width) < 0 && x == 0:
			return 0, DivisionByZero
		case Signed(y, width) < 0 && !isUnit:
			return 0, Defined
		}
		power := uint64(1)
		for ; y > 0; y >>= 1 {
			if y&1 != 0 {
				power *= x
			}
			x *= x
		}
		return power & Mask(width), Defined
	}
}
