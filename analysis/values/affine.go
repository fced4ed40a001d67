package values

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/values/linear"
	"memref-lsp/analysis/values/origin"
)

func (a *Analysis) linearize(op *ir.Op, operands []form) (position form) {
	indices := operands[:len(op.Operands("multi_index"))]
	basis := a.basis(op)
	for i, index := range indices {
		if i > 0 {
			position = a.Mul(position, basis[len(basis)-len(indices)+i])
		}
		position = a.Add(position, index)
	}
	return position
}

func (a *Analysis) delinearize(v *ir.Value, position form) (index form, ok bool) {
	basis := a.basis(v.Op)
	inner := len(v.Op.Results) - 1 - v.Index()
	if inner > maxBasis {
		return index, false
	}
	index = position
	for _, size := range slices.Backward(basis[len(basis)-inner:]) {
		index = a.FloorDiv(index, size)
	}
	if v.Index() > 0 {
		index = a.Mod(index, basis[len(basis)-inner-1])
	}
	return index, true
}

// maxBasis keeps an affine.delinearize_index from costing the square of its length.
const maxBasis = 16

func (a *Analysis) basis(op *ir.Op) []form {
	return origin.Resolve(a, op.Mixed("dynamic_basis", "static_basis"))
}

// Apply returns the results of an affine map.
func (a *Analysis) Apply(m *ir.AffineMap, operands []linear.Form) []linear.Form {
	results := make([]form, len(m.Results))
	for i, e := range m.Results {
		results[i] = a.Evaluate(e, m.Dims, operands)
	}
	return results
}

// Evaluate computes an affine expression, whose operands are its dimensions and then its symbols.
func (a *Analysis) Evaluate(e *ir.Expr, dims int, operands []linear.Form) linear.Form {
	return ir.Evaluate(e, operands[:dims], operands[dims:], a.Const, func(kind ir.ExprKind, x, y form) form {
		switch kind {
		case ir.ExprAdd:
			return a.Add(x, y)
		case ir.ExprMul:
			return a.Mul(x, y)
		case ir.ExprFloorDiv:
			return a.FloorDiv(x, y)
		case ir.ExprCeilDiv:
			return a.CeilDiv(x, y)
		}
		return a.Mod(x, y)
	})
}

func fold(combine func(x, y form) form, forms []form) form {
	result := forms[0]
	for _, f := range forms[1:] {
		result = combine(result, f)
	}
	return result
}
