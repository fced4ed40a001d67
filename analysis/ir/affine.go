package ir

import (
	"strconv"
	"strings"
)

// AffineMap is (d0, d1)[s0] -> (results).
type AffineMap struct {
	Dims, Symbols int
	Results       []*Expr
}

// IntegerSet is the points where all constraints hold.
type IntegerSet struct {
	Dims, Symbols int
	Constraints   []AffineConstraint
}

// AffineConstraint is Expr == 0 or Expr >= 0.
type AffineConstraint struct {
	Expr    *Expr
	IsEqual bool
}

// Expr is an affine expression. Make binary ones with [Binary].
type Expr struct {
	Kind        ExprKind
	Value       int64 // a constant, or the position of a dimension or symbol
	Left, Right *Expr
	HasDim      bool // anywhere in it
}

// ExprKind says what an [Expr] is. A difference is a sum with a product by -1.
type ExprKind uint8

// The kinds of [Expr].
const (
	ExprConst ExprKind = iota
	ExprDim
	ExprSymbol
	ExprAdd
	ExprMul
	ExprFloorDiv
	ExprCeilDiv
	ExprMod
)

// Const returns a constant expression.
func Const(n int64) *Expr { return &Expr{Kind: ExprConst, Value: n} }

// Dim returns the i-th dimension.
func Dim(i int) *Expr { return &Expr{Kind: ExprDim, Value: int64(i), HasDim: true} }

// Sym returns the i-th symbol.
func Sym(i int) *Expr { return &Expr{Kind: ExprSymbol, Value: int64(i)} }

// Binary returns left op right. It folds and orders as MLIR does, since whether
// two layouts are one type, or a layout is the identity, depends on that.
func Binary(kind ExprKind, left, right *Expr) *Expr {
	commutes := kind == ExprAdd || kind == ExprMul
	if commutes && right.Kind != ExprConst && (left.Kind == ExprConst || !left.HasDim && right.HasDim) {
		left, right = right, left
	}
	if right.Kind == ExprConst {
		if folded := withConstant(kind, left, right.Value); folded != nil {
			return folded
		}
	} else if commutes && left.Kind == kind && left.Right.Kind == ExprConst {
		return Binary(kind, Binary(kind, left.Left, right), left.Right)
	}
	return &Expr{Kind: kind, Left: left, Right: right, HasDim: left.HasDim || right.HasDim}
}

// withConstant simplifies e op n, or returns nil.
func withConstant(kind ExprKind, e *Expr, n int64) *Expr {
	scaled := e.Kind == ExprMul && e.Right.Kind == ExprConst
	switch {
	case kind > ExprMul && n < 1:
		return nil
	case e.Kind == ExprConst:
		return Const(kind.Apply(e.Value, n))
	case kind == ExprMul && n == 0, kind == ExprMod && (n == 1 || scaled && e.Right.Value%n == 0):
		return Const(0)
	case kind == ExprAdd && n == 0, kind != ExprAdd && n == 1:
		return e
	case kind <= ExprMul && e.Kind == kind && e.Right.Kind == ExprConst:
		return Binary(kind, e.Left, Const(kind.Apply(e.Right.Value, n)))
	case kind > ExprMul && scaled && e.Right.Value%n == 0:
		return Binary(ExprMul, e.Left, Const(e.Right.Value/n))
	}
	return nil
}

// Apply computes a binary operator. A divisor must be positive.
func (k ExprKind) Apply(a, b int64) int64 {
	switch k {
	case ExprAdd:
		return a + b
	case ExprMul:
		return a * b
	case ExprCeilDiv:
		return -ExprFloorDiv.Apply(-a, b)
	case ExprMod:
		return a - b*ExprFloorDiv.Apply(a, b)
	}
	if a%b < 0 {
		return a/b - 1
	}
	return a / b
}

// Evaluate computes an expression in any domain: numbers, ranges, or code.
func Evaluate[T any](e *Expr, dims, symbols []T, constant func(int64) T, binary func(ExprKind, T, T) T) T {
	switch e.Kind {
	case ExprConst:
		return constant(e.Value)
	case ExprDim:
		return dims[e.Value]
	case ExprSymbol:
		return symbols[e.Value]
	}
	left := Evaluate(e.Left, dims, symbols, constant, binary)
	return binary(e.Kind, left, Evaluate(e.Right, dims, symbols, constant, binary))
}

// Inputs returns the number of dimensions and symbols.
func (m *AffineMap) Inputs() int { return m.Dims + m.Symbols }

// IsIdentity reports whether the map returns its dimensions in order.
func (m *AffineMap) IsIdentity() bool {
	for i, result := range m.Results {
		if result.Kind != ExprDim || result.Value != int64(i) {
			return false
		}
	}
	return len(m.Results) == m.Dims
}

func (m *AffineMap) String() string {
	return spell("affine_map<" + variables(m.Dims, m.Symbols) + " -> (" + Join(m.Results) + ")>").text
}

func (s *IntegerSet) String() string {
	return spell("affine_set<" + variables(s.Dims, s.Symbols) + " : (" + Join(s.Constraints) + ")>").text
}

func (c AffineConstraint) String() string {
	if c.IsEqual {
		return c.Expr.String() + " == 0"
	}
	return c.Expr.String() + " >= 0"
}

func variables(dims, symbols int) string {
	list := func(count int, variable func(int) *Expr) string {
		all := make([]*Expr, count)
		for i := range all {
			all[i] = variable(i)
		}
		return Join(all)
	}
	if symbols == 0 {
		return "(" + list(dims, Dim) + ")"
	}
	return "(" + list(dims, Dim) + ")[" + list(symbols, Sym) + "]"
}

func (e *Expr) String() string {
	var out strings.Builder
	e.write(&out, false)
	return out.String()
}

func (e *Expr) write(out *strings.Builder, tight bool) {
	if e.Kind <= ExprSymbol {
		out.WriteString([...]string{"", "d", "s"}[e.Kind] + strconv.FormatInt(e.Value, 10))
		return
	}
	if tight {
		out.WriteByte('(')
		defer out.WriteByte(')')
	}
	e.Left.write(out, e.Kind != ExprAdd)
	out.WriteString([...]string{" + ", " * ", " floordiv ", " ceildiv ", " mod "}[e.Kind-ExprAdd])
	e.Right.write(out, e.Kind != ExprAdd || e.Right.Kind == ExprAdd)
}
