package lint

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/origin"
)

// arithmetic computes an op of the arith or index dialect, as if no integer could wrap round.
func (n *numbers) arithmetic(op *ir.Op, operands []form) (f form, ok bool) {
	switch {
	case len(op.Results) > 1 || len(operands) == 0:
		return f, false
	case len(operands) == 1:
		return converted(op, operands[0])
	case op.Is("arith.cmpi"):
		return n.compare(op.Keyword("predicate"), op.Uses[0].Type, operands[0], operands[1])
	case op.Is("index.cmp"):
		return n.compare(op.Keyword("pred"), ir.Index, operands[0], operands[1])
	}
	_, name, _ := strings.Cut(op.Name(), ".")
	if name = strings.TrimSuffix(name, "i"); name == "and" || name == "or" || name == "xor" {
		return n.bitwise(name, operands[0], operands[1])
	}
	if op.Result().Type == ir.I1 {
		return f, false
	}
	return n.binary(name, operands[0], operands[1])
}

func converted(op *ir.Op, x form) (f form, ok bool) {
	switch op.Name() {
	case "arith.index_cast", "arith.extsi", "arith.trunci", "index.casts":
		return x, op.Uses[0].Type != ir.I1 && !isUnsigned(op.Uses[0].Type)
	case "arith.index_castui", "arith.extui", "index.castu":
		return x, x.AtLeast(0)
	}
	return f, false
}

func isUnsigned(t ir.Type) bool {
	integer, _ := t.(ir.Int)
	return integer.Sign == ir.Unsigned
}

func (n *numbers) binary(name string, x, y form) (f form, ok bool) {
	switch name {
	case "add":
		return n.Add(x, y), true
	case "sub":
		return n.Sub(x, y), true
	case "mul":
		return n.Mul(x, y), true
	case "floordivs":
		return n.FloorDiv(x, y), true
	case "ceildivs":
		return n.CeilDiv(x, y), true
	case "mins":
		return n.Min(x, y), true
	case "maxs":
		return n.Max(x, y), true
	case "shl", "shrs", "shru":
		return n.shift(name, x, y)
	}
	// The others agree with an operation above only where nothing is negative.
	if !x.AtLeast(0) || !y.AtLeast(0) {
		return f, false
	}
	switch name {
	case "divs", "divu":
		return n.FloorDiv(x, y), true
	case "ceildivu":
		return n.CeilDiv(x, y), true
	case "rems", "remu":
		return n.Mod(x, y), true
	case "minu":
		return n.Min(x, y), true
	case "maxu":
		return n.Max(x, y), true
	}
	return f, false
}

func (n *numbers) shift(name string, x, y form) (f form, ok bool) {
	bits, static := y.Static()
	switch {
	case !static || bits < 0 || bits > 62:
		return f, false
	case name == "shl":
		return n.Mul(x, n.Const(1<<bits)), true
	}
	return n.FloorDiv(x, n.Const(1<<bits)), name == "shrs" || x.AtLeast(0)
}

func (n *numbers) bitwise(name string, x, y form) (f form, ok bool) {
	if _, static := x.Static(); static {
		x, y = y, x
	}
	a, both := x.Static()
	switch b, static := y.Static(); {
	case !static:
		return f, false
	case both && name == "and":
		return n.Const(a & b), true
	case both && name == "or":
		return n.Const(a | b), true
	case both:
		return n.Const(a ^ b), true
	case name == "and" && b >= 0 && b+1 > 0 && b&(b+1) == 0:
		return n.Mod(x, n.Const(b+1)), true
	}
	return f, false
}

// compare decides a comparison, if it always comes out the same.
func (n *numbers) compare(predicate string, t ir.Type, x, y form) (f form, ok bool) {
	if strings.HasPrefix(predicate, "u") && (!x.AtLeast(0) || !y.AtLeast(0)) || strings.HasPrefix(predicate, "s") && t == ir.I1 {
		return f, false
	}
	gap := n.Sub(x, y)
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
		return n.Const(1), true
	}
	return n.Const(0), fails
}

// affine computes a result of an op of the affine dialect.
func (n *numbers) affine(v *ir.Value, operands []form) (f form, ok bool) {
	switch op := v.Op; op.Name() {
	case "affine.apply", "affine.min":
		return fold(n.Min, n.apply(op.Map("map"), operands)), true
	case "affine.max":
		return fold(n.Max, n.apply(op.Map("map"), operands)), true
	case "affine.linearize_index":
		indices, basis := operands[:len(op.Operands("multi_index"))], n.basis(op)
		for i, index := range indices {
			if i > 0 {
				f = n.Mul(f, basis[len(basis)-len(indices)+i])
			}
			f = n.Add(f, index)
		}
		return f, true
	case "affine.delinearize_index":
		basis, inner := n.basis(op), len(op.Results)-1-v.Index()
		if inner > maxBasis {
			return f, false
		}
		f = operands[0]
		for _, size := range slices.Backward(basis[len(basis)-inner:]) {
			f = n.FloorDiv(f, size)
		}
		if v.Index() > 0 {
			f = n.Mod(f, basis[len(basis)-inner-1])
		}
		return f, true
	}
	return f, false
}

// maxBasis keeps an affine.delinearize_index from costing the square of its length.
const maxBasis = 16

func (n *numbers) basis(op *ir.Op) []form {
	return origin.Resolve(n, op.Mixed("dynamic_basis", "static_basis"))
}

func (n *numbers) apply(m *ir.AffineMap, operands []form) []form {
	results := make([]form, len(m.Results))
	for i, e := range m.Results {
		results[i] = n.evaluate(e, m.Dims, operands)
	}
	return results
}

func (n *numbers) evaluate(e *ir.Expr, dims int, operands []form) form {
	return ir.Evaluate(e, operands[:dims], operands[dims:], n.Const, func(kind ir.ExprKind, x, y form) form {
		switch kind {
		case ir.ExprAdd:
			return n.Add(x, y)
		case ir.ExprMul:
			return n.Mul(x, y)
		case ir.ExprFloorDiv:
			return n.FloorDiv(x, y)
		case ir.ExprCeilDiv:
			return n.CeilDiv(x, y)
		}
		return n.Mod(x, y)
	})
}

func fold(combine func(x, y form) form, forms []form) form {
	result := forms[0]
	for _, f := range forms[1:] {
		result = combine(result, f)
	}
	return result
}
