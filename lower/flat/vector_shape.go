package flat

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// The vector ops that move lanes about. Those that move whole rows take no instruction.

func init() {
	register(map[string]Rule{
		"vector.broadcast":    lowerBroadcast,
		"vector.shuffle":      lowerShuffle,
		"vector.transpose":    lowerVectorTranspose,
		"vector.shape_cast":   lowerShapeCast,
		"vector.interleave":   lowerInterleave,
		"vector.deinterleave": lowerDeinterleave,
		"vector.from_elements": func(b *Builder, _ *ir.Op) {
			b.SetResults(b.rowsOfScalars(b.resultVector(), b.Operands("elements"))...)
		},
		"vector.to_elements": func(b *Builder, _ *ir.Op) { b.SetEachResult(singly(b.scalarsOf(b.vector("source")))) },
	})
}

func lowerBroadcast(b *Builder, op *ir.Op) {
	t := b.resultVector()
	row, count := b.RowType(t), b.rowCount(t)
	if !ir.Is[*ir.Vector](op.Uses[0].Type) {
		b.SetResults(slices.Repeat([]*Value{b.Broadcast(row, b.Operand("source"))}, count)...)
		return
	}
	from := b.vector("source")
	stretched := mapped(from.rows, func(short *Value) *Value {
		if short.Type == Type(row) {
			return short
		}
		return b.Broadcast(row, b.Lane(short, b.Const(0)))
	})
	rows, shape := make([]*Value, count), Leading(from.Vector)
	for n, at := range positions(Leading(t)) {
		source := slices.Clone(at[len(at)-len(shape):])
		for d := range source {
			source[d] %= shape[d]
		}
		rows[n] = stretched[numberOf(source, shape)]
	}
	b.SetResults(rows...)
}

func lowerShuffle(b *Builder, op *ir.Op) {
	first, second, t, mask := b.vector("v1"), b.vector("v2"), b.resultVector(), op.Ints("mask")
	stride := t.Len() / t.Shape[0]
	b.SetResults(b.rearrange(t, func(at []int64) laneRef {
		switch n := mask[at[0]]*stride + numberOf(at[1:], t.Shape[1:]); {
		case n < 0:
			return laneRef{}
		case n < first.Len():
			return first.nth(n)
		default:
			return second.nth(n - first.Len())
		}
	})...)
}

func lowerVectorTranspose(b *Builder, op *ir.Op) {
	from, order := b.vector("vector"), op.Ints("permutation")
	source := make([]int64, len(order))
	b.SetResults(b.rearrange(b.resultVector(), func(at []int64) laneRef {
		for i, d := range order {
			source[d] = at[i]
		}
		return from.at(source)
	})...)
}

func lowerShapeCast(b *Builder, _ *ir.Op) {
	from, t := b.vector("source"), b.resultVector()
	row := b.RowType(t)
	switch long, short := Lanes(from.rows[0].Type), Lanes(row); {
	case from.rows[0].Type == Type(row):
		b.SetResults(from.rows...)
	case row.IsScalable() && long%short == 0:
		b.SetResults(b.splitScalableRows(from.rows, row)...)
	case row.IsScalable() && short%long == 0:
		b.SetResults(b.joinScalableRows(from.rows, row)...)
	default:
		b.SetResults(b.rearrange(t, func(at []int64) laneRef { return from.nth(numberOf(at, t.Shape)) })...)
	}
}

// splitScalableRows cuts each row into shorter ones of type t.
func (b *Builder) splitScalableRows(rows []*Value, t *ir.Vector) (parts []*Value) {
	for _, row := range rows {
		for pos := 0; pos < Lanes(row.Type); pos += Lanes(t) {
			parts = append(parts, b.extractSubvector(row, t, int64(pos)))
		}
	}
	return parts
}

// joinScalableRows undoes [Builder.splitScalableRows].
func (b *Builder) joinScalableRows(parts []*Value, t *ir.Vector) (rows []*Value) {
	length := Lanes(parts[0].Type)
	for group := range slices.Chunk(parts, Lanes(t)/length) {
		row := Undefined(t)
		for i, part := range group {
			row = b.insertSubvector(row, part, int64(i*length))
		}
		rows = append(rows, row)
	}
	return rows
}

func lowerInterleave(b *Builder, _ *ir.Op) {
	sources, t := []vector{b.vector("lhs"), b.vector("rhs")}, b.resultVector()
	if !t.IsScalable() {
		b.SetResults(b.rearrange(t, func(at []int64) laneRef {
			n := numberOf(at, t.Shape)
			return sources[n%2].nth(n / 2)
		})...)
		return
	}
	row, rows := b.RowType(t), make([]*Value, b.rowCount(t))
	for n := range rows {
		rows[n] = b.overloaded(Mangle("llvm.vector.interleave2", row), row, sources[0].rows[n], sources[1].rows[n])
	}
	b.SetResults(rows...)
}

func lowerDeinterleave(b *Builder, _ *ir.Op) {
	from, t := b.vector("source"), b.resultVector()
	if !t.IsScalable() {
		b.SetEachResult(mapped([]int64{0, 1}, func(parity int64) []*Value {
			return b.rearrange(t, func(at []int64) laneRef { return from.nth(2*numberOf(at, t.Shape) + parity) })
		}))
		return
	}
	var even, odd []*Value
	half := b.RowType(t)
	for _, row := range from.rows {
		both := b.overloaded(Mangle("llvm.vector.deinterleave2", row.Type), &Struct{[]Type{half, half}}, row)
		even = append(even, b.Field(both, half, 0))
		odd = append(odd, b.Field(both, half, 1))
	}
	b.SetEachResult([][]*Value{even, odd})
}
