package resolve

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/grammar"
	"memref-lsp/parser/source"
)

// affineScope reads the expressions of one map or set.
type affineScope struct {
	*reading
	variables map[string]*ir.Expr
}

func (x *reading) affineMap(m *grammar.AffineMap, at int) *ir.AffineMap {
	scope := x.declare(m.Variables, at)
	result := &ir.AffineMap{Dims: len(m.Variables.Dims), Symbols: len(m.Variables.Symbols)}
	for _, sum := range m.Results {
		result.Results = append(result.Results, scope.sum(sum))
	}
	return result
}

func (x *reading) integerSet(s *grammar.IntegerSet, at int) *ir.IntegerSet {
	scope := x.declare(s.Variables, at)
	set := &ir.IntegerSet{Dims: len(s.Variables.Dims), Symbols: len(s.Variables.Symbols)}
	for _, c := range s.Constraints {
		larger, smaller := scope.sum(c.Left), scope.sum(c.Right)
		if c.Relation == "<=" {
			larger, smaller = smaller, larger
		}
		difference := ir.Binary(ir.ExprAdd, larger, negated(smaller))
		set.Constraints = append(set.Constraints, ir.AffineConstraint{Expr: difference, IsEqual: c.Relation == "=="})
	}
	return set
}

func (x *reading) declare(v grammar.Variables, at int) affineScope {
	scope := affineScope{x, map[string]*ir.Expr{}}
	add := func(names []string, variable func(int) *ir.Expr) {
		for i, name := range names {
			if scope.variables[name] != nil {
				x.failf(at, CodeAffine, "%s is declared twice", source.Quote(name))
			}
			scope.variables[name] = variable(i)
		}
	}
	add(v.Dims, ir.Dim)
	add(v.Symbols, ir.Sym)
	return scope
}

func (s affineScope) sum(sum *grammar.Sum) *ir.Expr {
	total := s.product(sum.First)
	for i, next := range sum.Rest {
		term := s.product(next)
		if sum.Operators[i] == "-" {
			term = negated(term)
		}
		total = ir.Binary(ir.ExprAdd, total, term)
	}
	return total
}

var tightOperators = map[string]ir.ExprKind{
	"*": ir.ExprMul, "floordiv": ir.ExprFloorDiv, "ceildiv": ir.ExprCeilDiv, "mod": ir.ExprMod,
}

func (s affineScope) product(product *grammar.Product) *ir.Expr {
	left := s.factor(product.First)
	for i, next := range product.Rest {
		kind, right := tightOperators[product.Operators[i]], s.factor(next)
		if kind == ir.ExprMul && left.HasDim && right.HasDim {
			s.failf(next.Offset(), CodeAffine,
				"a product of two dimensions is not affine; one side must be a constant or a symbol")
		} else if kind != ir.ExprMul && right.HasDim {
			s.failf(next.Offset(), CodeAffine,
				"%s by a dimension is not affine; use a constant or a symbol", product.Operators[i])
		}
		left = ir.Binary(kind, left, right)
	}
	return left
}

func (s affineScope) factor(f *grammar.Factor) (e *ir.Expr) {
	switch {
	case f.Inner != nil:
		e = s.sum(f.Inner)
	case f.Constant != "":
		e = ir.Const(s.int64(f.Constant, f.Offset()))
	case s.variables[f.Variable] != nil:
		e = s.variables[f.Variable]
	default:
		s.failf(f.Offset(), CodeAffine, "%s is not among the dimensions and symbols", source.Quote(f.Variable))
		e = ir.Const(0)
	}
	if len(f.Signs)%2 == 1 {
		return negated(e)
	}
	return e
}

func negated(e *ir.Expr) *ir.Expr { return ir.Binary(ir.ExprMul, e, ir.Const(-1)) }
