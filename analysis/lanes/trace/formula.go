package trace

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/varying"
	"memref-lsp/analysis/values/origin"
)

// formula is a size, a stride or an offset of a view. It is traced once, and computed on each trip.
type formula struct {
	kind        formulaKind
	constant    int64
	operand     *ir.Use
	of          part // its value is nil if the memref is not defined
	left, right *formula
}

type formulaKind uint8

const (
	constant formulaKind = iota
	operand
	partOfMemRef
	sum
	product
)

// formulas is their [origin.Numbers].
type formulas struct{}

func (formulas) Const(n int64) *formula { return &formula{constant: n} }

func (formulas) Of(use *ir.Use) *formula { return &formula{kind: operand, operand: use} }

func (formulas) Static(f *formula) (n int64, ok bool) { return f.constant, f.kind == constant }

func (formulas) Equal(f, g *formula) bool { return *f == *g }

func (formulas) Unknown(memref *ir.Value, which origin.Part) *formula {
	index := offsetPart
	switch which.Role {
	case "size":
		index = sizePart(which.Dim)
	case "stride":
		index = stridePart(which.Dim)
	}
	return &formula{kind: partOfMemRef, of: part{memref, index}}
}

func (fs formulas) Add(f, g *formula) *formula {
	if f.kind == constant && g.kind == constant {
		return fs.Const(f.constant + g.constant)
	}
	return &formula{kind: sum, left: f, right: g}
}

func (fs formulas) Mul(f, g *formula) *formula {
	if f.kind == constant && g.kind == constant {
		return fs.Const(f.constant * g.constant)
	}
	return &formula{kind: product, left: f, right: g}
}

func (m *machine) solve(f *formula) integer {
	switch {
	case f.kind == constant:
		return varying.Const(f.constant)
	case f.kind == operand:
		return m.of(f.operand)
	case f.kind == partOfMemRef && f.of.value != nil:
		return m.ofPart(f.of, m.partOfRoot)
	case f.kind == partOfMemRef, m.stopped():
		return m.unknown(nil, varying.Unfollowed)
	case f.kind == sum:
		return m.Add(m.solve(f.left), m.solve(f.right))
	}
	return m.Mul(m.solve(f.left), m.solve(f.right))
}
