package values

import (
	"strings"

	"memref-lsp/analysis/ir"
)

// arithmetic computes a result from its op's operands, as if no integer could wrap round.
func (a *Analysis) arithmetic(v *ir.Value, operands []form) (f form, ok bool) {
	op := v.Op
	switch computes := op.Def.Computes; computes {
	case ir.AffineApply, ir.AffineMin:
		return fold(a.Min, a.Apply(op.Map("map"), operands)), true
	case ir.AffineMax:
		return fold(a.Max, a.Apply(op.Map("map"), operands)), true
	case ir.Linearize:
		return a.linearize(op, operands), true
	case ir.Delinearize:
		return a.delinearize(v, operands[0])
	case ir.CastSigned:
		from := op.Uses[0].Type
		return operands[0], from != ir.I1 && !isUnsigned(from)
	case ir.CastUnsigned:
		return operands[0], operands[0].AtLeast(0)
	case ir.Compare:
		return a.compare(op.Keyword(op.Def.Attrs[0].Name), op.Uses[0].Type, operands[0], operands[1])
	case ir.And, ir.Or, ir.Xor:
		return a.bitwise(computes, operands[0], operands[1])
	}
	if len(operands) != 2 || v.Type == ir.I1 {
		return f, false
	}
	return a.binary(op.Def.Computes, operands[0], operands[1])
}

func isUnsigned(t ir.Type) bool {
	integer, _ := t.(ir.Int)
	return integer.Sign == ir.Unsigned
}

func (a *Analysis) binary(computes ir.Computation, x, y form) (f form, ok bool) {
	switch computes {
	case ir.Add:
		return a.Add(x, y), true
	case ir.Sub:
		return a.Sub(x, y), true
	case ir.Mul:
		return a.Mul(x, y), true
	case ir.FloorDivSigned:
		return a.FloorDiv(x, y), true
	case ir.CeilDivSigned:
		return a.CeilDiv(x, y), true
	case ir.MinSigned:
		return a.Min(x, y), true
	case ir.MaxSigned:
		return a.Max(x, y), true
	case ir.ShiftLeft, ir.ShiftRightSigned, ir.ShiftRightUnsigned:
		return a.shift(computes, x, y)
	}
	// The others agree with an operation above only where nothing is negative.
	if !x.AtLeast(0) || !y.AtLeast(0) {
		return f, false
	}
	switch computes {
	case ir.DivSigned, ir.DivUnsigned:
		return a.FloorDiv(x, y), true
	case ir.CeilDivUnsigned:
		return a.CeilDiv(x, y), true
	case ir.RemSigned, ir.RemUnsigned:
		return a.Mod(x, y), true
	case ir.MinUnsigned:
		return a.Min(x, y), true
	case ir.MaxUnsigned:
		return a.Max(x, y), true
	}
	return f, false
}

func (a *Analysis) shift(computes ir.Computation, x, y form) (f form, ok bool) {
	bits, static := y.Static()
	switch {
	case !static || bits < 0 || bits > 62:
		return f, false
	case computes == ir.ShiftLeft:
		return a.Mul(x, a.Const(1<<bits)), true
	}
	return a.FloorDiv(x, a.Const(1<<bits)), computes == ir.ShiftRightSigned || x.AtLeast(0)
}

func (a *Analysis) bitwise(computes ir.Computation, x, y form) (f form, ok bool) {
	if _, static := x.Static(); static {
		x, y = y, x
	}
	left, both := x.Static()
	right, static := y.Static()
	isLowBits := right >= 0 && right+1 > 0 && right&(right+1) == 0
	switch {
	case !static:
		return f, false
	case both && computes == ir.And:
		return a.Const(left & right), true
	case both && computes == ir.Or:
		return a.Const(left | right), true
	case both:
		return a.Const(left ^ right), true
	case computes == ir.And && isLowBits:
		return a.Mod(x, a.Const(right+1)), true
	}
	return f, false
}

// compare decides a comparison, if it always comes out the same.
func (a *Analysis) compare(predicate string, t ir.Type, x, y form) (f form, ok bool) {
	mayBeNegative := !x.AtLeast(0) || !y.AtLeast(0)
	if strings.HasPrefix(predicate, "u") && mayBeNegative || strings.HasPrefix(predicate, "s") && t == ir.I1 {
		return f, false
	}
	gap := a.Sub(x, y)
	var holds, fails bool
	switch strings.TrimLeft(predicate, "su") {
	case "eq":
		holds, fails = gap.Is(0), gap.AtLeast(1) || gap.AtMost(-1)
	case "ne":
		fails, holds = gap.Is(0), gap.AtLeast(1) || gap.AtMost(-1)
	case "lt":
		holds, fails = gap.AtMost(-1), gap.AtLeast(0)
	case "le":
		holds, fails = gap.AtMost(0), gap.AtLeast(1)
	case "gt":
		holds, fails = gap.AtLeast(1), gap.AtMost(0)
	case "ge":
		holds, fails = gap.AtLeast(0), gap.AtMost(-1)
	}
	if holds {
		return a.Const(1), true
	}
	return a.Const(0), fails
}
