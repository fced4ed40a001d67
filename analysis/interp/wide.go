package interp

import (
	"math/big"
	"slices"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// Integers of more than 64 bits, which are rare and may be slow.

const maxIntegerWidth = 4096

func isWide(t ir.Type) bool { return ir.Is[ir.Int](t) && ir.BitWidth(t) > 64 }

func powerOf2(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }

// joinWords returns the integer that words hold.
func joinWords(words []word, width int, isSigned bool) (n *big.Int, undefined origin) {
	n = new(big.Int)
	for _, w := range slices.Backward(words) {
		n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(w.bits))
		undefined = max(undefined, w.undefined)
	}
	if isSigned && n.Bit(width-1) != 0 {
		n.Sub(n, powerOf2(width))
	}
	return n, undefined
}

// splitWords stores the low bits of an integer.
func splitWords(words []word, width int, n *big.Int, undefined origin) {
	rest := new(big.Int).Mod(n, powerOf2(width))
	for i := range words {
		low := new(big.Int)
		rest.DivMod(rest, powerOf2(64), low)
		words[i] = word{low.Uint64(), undefined}
	}
}

var signedComputations = []ir.Computation{
	ir.DivSigned, ir.CeilDivSigned, ir.FloorDivSigned, ir.RemSigned, ir.MinSigned, ir.MaxSigned, ir.ShiftRightSigned,
}

func compileWideInteger(c *compiler, op *ir.Op) {
	m, site, computes, width := c.machine, c.site, op.Def.Computes, ir.BitWidth(op.Result().Type)
	result, operands, isSigned := c.result(op), c.uses(op.Uses), slices.Contains(signedComputations, computes)
	c.emit(func(r frame) {
		x, left := joinWords(r.of(operands[0]), width, isSigned)
		y, right := joinWords(r.of(operands[1]), width, isSigned)
		n, outcome := computeWide(computes, x, y, width)
		undefined := max(left, right)
		if outcome != number.Defined {
			undefined = m.withoutResult(site, outcome, word{undefined: left}, word{undefined: right}).undefined
		}
		splitWords(r.of(result), width, n, undefined)
	})
}

// computeWide may change x.
func computeWide(computes ir.Computation, x, y *big.Int, width int) (*big.Int, number.Outcome) {
	plain := map[ir.Computation]func(x, y *big.Int) *big.Int{
		ir.Add: x.Add, ir.Sub: x.Sub, ir.Mul: x.Mul, ir.And: x.And, ir.Or: x.Or, ir.Xor: x.Xor,
	}
	if f := plain[computes]; f != nil {
		return f(x, y), number.Defined
	}
	switch computes {
	case ir.MinSigned, ir.MinUnsigned:
		return slices.MinFunc([]*big.Int{x, y}, (*big.Int).Cmp), number.Defined
	case ir.MaxSigned, ir.MaxUnsigned:
		return slices.MaxFunc([]*big.Int{x, y}, (*big.Int).Cmp), number.Defined
	case ir.ShiftLeft, ir.ShiftRightSigned, ir.ShiftRightUnsigned:
		if !y.IsUint64() || y.Uint64() >= uint64(width) {
			return x, number.ShiftTooFar
		}
		if computes == ir.ShiftLeft {
			return x.Lsh(x, uint(y.Uint64())), number.Defined
		}
		return x.Rsh(x, uint(y.Uint64())), number.Defined
	}
	return divideWide(computes, x, y, width)
}

func divideWide(computes ir.Computation, x, y *big.Int, width int) (*big.Int, number.Outcome) {
	if y.Sign() == 0 {
		return x, number.DivisionByZero
	}
	quotient, remainder := new(big.Int).QuoRem(x, y, new(big.Int))
	dropped := int64(remainder.Sign() * y.Sign()) // the sign of the fraction
	switch {
	case x.Sign() < 0 && quotient.Cmp(powerOf2(width-1)) == 0:
		return x, number.DivisionOverflow
	case computes == ir.RemSigned || computes == ir.RemUnsigned:
		return remainder, number.Defined
	case computes == ir.FloorDivSigned:
		quotient.Add(quotient, big.NewInt(min(dropped, 0)))
	case computes == ir.CeilDivSigned || computes == ir.CeilDivUnsigned:
		quotient.Add(quotient, big.NewInt(max(dropped, 0)))
	}
	return quotient, number.Defined
}

func compileWideCompare(c *compiler, op *ir.Op, predicate string) {
	holds, isSigned := number.RelationOf(predicate)
	result, operands, width := c.result(op).at, c.uses(op.Uses), ir.BitWidth(op.Uses[0].Type)
	c.emit(func(r frame) {
		x, left := joinWords(r.of(operands[0]), width, isSigned)
		y, right := joinWords(r.of(operands[1]), width, isSigned)
		r[result] = word{number.Bool(holds.Has(x.Cmp(y))), max(left, right)}
	})
}

func compileWideResize(c *compiler, op *ir.Op) {
	from, to := number.Width(op.Uses[0].Type), number.Width(op.Result().Type)
	result, operand := c.result(op), c.use(&op.Uses[0])
	c.emit(func(r frame) {
		n, undefined := joinWords(r.of(operand), from, op.Computes(ir.CastSigned))
		splitWords(r.of(result), to, n, undefined)
	})
}
