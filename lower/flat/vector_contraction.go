package flat

import (
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
)

// The ops that multiply two vectors, and combine the products. They round as upstream's default lowering does.

func init() {
	register(map[string]Rule{"vector.contract": lowerContraction, "vector.outerproduct": lowerOuterProduct})
}

func lowerContraction(b *Builder, op *ir.Op) {
	loops, _ := dialect.ContractionOf(op)
	t, acc := op.Result().Type, b.Parts(op.Operand("acc"))
	element := ir.ElementOf(t)
	kind := b.combiningKind(element)
	if v, isVector := t.(*ir.Vector); isVector {
		if !slices.Equal(v.Scalable, mapped(loops.Acc, func(d int) bool { return loops.Space.Scalable[d] })) {
			b.Refuse("a dimension of %s is scalable in only some of the operands", v)
		}
	}
	if name := dialect.CombiningKind(op); name != "add" {
		b.Notef("upstream 22's passes lower only a contraction that adds, not one of kind %s", name)
	}

	nest := b.newReductionNest(kind, loops.Space, loops.Acc, loops.LHS[len(loops.LHS)-1], loops.RHS[len(loops.RHS)-1])
	lhs := nest.rowsOf(b.factor("lhs", element), loops.LHS)
	rhs := nest.rowsOf(b.factor("rhs", element), loops.RHS)
	products := func(point []int64) *Value { return b.multiply(lhs(point), rhs(point)) }
	if _, masked := b.enclosingMask(); masked || !kind.isFloatSum() || !loops.IsMadeOfDotProducts() {
		b.SetResults(nest.reduce(t, acc, products)...)
		return
	}
	zeros := slices.Repeat([]*Value{b.real(acc[0].Type, 0)}, len(acc))
	sums := nest.reduce(t, zeros, products)
	for i := range sums {
		sums[i] = b.Binary(FAdd, sums[i], acc[i])
	}
	b.SetResults(sums...)
}

// factor returns an operand of a contraction, widened to the elements of the accumulator.
func (b *Builder) factor(name string, element ir.Type) vector {
	v := b.vector(name)
	if v.Element == element {
		return v
	}
	b.checkComputable(v.Element)
	wide := ir.WithElement(v.Vector, element).(*ir.Vector)
	from, to := b.RowType(v.Vector), b.RowType(wide)
	var widen Opcode
	switch fromFloat, toFloat := ir.Is[ir.Float](from.Element), ir.Is[ir.Float](to.Element); {
	case !fromFloat && toFloat:
		widen = SIToFP
	case !fromFloat && Width(from) <= Width(to):
		widen = SExt
	case fromFloat && toFloat && Width(from) < Width(to):
		widen = FPExt
	default:
		b.Refuse("its factors of %s do not widen to the accumulator's %s", v.Element, element)
	}
	if name == "lhs" {
		b.Notef("the factors are extended to %s first; "+
			"upstream 22's passes leave a contraction of mixed types", element)
	}
	return vector{wide, mapped(v.rows, func(row *Value) *Value { return b.Convert(widen, row, to) })}
}

func (b *Builder) multiply(x, y *Value) *Value {
	if ir.Is[ir.Float](ScalarOf(x.Type)) {
		return b.Binary(FMul, x, y)
	}
	return b.Mul(x, y)
}

func lowerOuterProduct(b *Builder, op *ir.Op) {
	t := b.resultVector()
	kind, row := b.combiningKind(t.Element), b.RowType(t)
	repeated, shared := b.outerFactors()
	if shared.Type != Type(row) {
		b.Refuse("a dimension of %s is scalable in only some of the operands", t)
	}
	rows := make([]*Value, b.rowCount(t))
	if op.Operand("acc") == nil { // the lanes that a mask leaves out may be anything
		for n := range rows {
			rows[n] = b.multiply(b.Broadcast(row, repeated[n]), shared)
		}
		b.SetResults(rows...)
		return
	}
	acc := b.vector("acc").rows
	for n := range rows {
		factor := b.Broadcast(row, repeated[n])
		if kind.isFloatSum() {
			rows[n] = b.Math("fmuladd", factor, shared, acc[n])
		} else {
			rows[n] = b.Combine(kind.pair, b.multiply(factor, shared), acc[n])
		}
	}
	if mask, masked := b.enclosingMask(); masked {
		rows = b.selectRows(mask.rows, rows, acc)
	}
	b.SetResults(rows...)
}

// outerFactors returns, for the current outer product, a scalar for each row and the row that it multiplies.
func (b *Builder) outerFactors() (scalars []*Value, row *Value) {
	if ir.Is[*ir.Vector](b.Op.TypeOf("rhs")) {
		return b.scalarsOf(b.vector("lhs")), b.Operand("rhs")
	}
	if t := b.Op.TypeOf("rhs"); t != ir.ElementOf(t) {
		b.Refuse("%s is neither a scalar nor a vector", t)
	}
	return b.Operands("rhs"), b.Operand("lhs")
}
