package flat

import (
	"iter"
	"slices"

	"memref-lsp/analysis/ir"
)

// The vocabulary for working on the rows of a vector, and on their lanes.

// vector is a source vector taken apart.
type vector struct {
	*ir.Vector
	rows []*Value
}

// vector returns a named operand of the current op.
func (b *Builder) vector(name string) vector { return b.vectorAt(b.Op.Operand(name)) }

func (b *Builder) vectorAt(use *ir.Use) vector { return vector{use.Type.(*ir.Vector), b.Parts(use)} }

func (b *Builder) resultVector() *ir.Vector { return b.Op.Result().Type.(*ir.Vector) }

// Leading returns the dimensions that count a vector's rows.
func Leading(t *ir.Vector) []int64 { return t.Shape[:max(t.Rank()-1, 0)] }

// positions yields each position in a shape in row-major order, with its number. It reuses the slice.
func positions(shape []int64) iter.Seq2[int, []int64] {
	return func(yield func(int, []int64) bool) {
		at := make([]int64, len(shape))
		for n := 0; yield(n, at); n++ {
			d := len(at) - 1
			for ; d >= 0 && at[d] == shape[d]-1; d-- {
				at[d] = 0
			}
			if d < 0 {
				return
			}
			at[d]++
		}
	}
}

// numberOf undoes [positions].
func numberOf(at, shape []int64) (n int64) {
	for d, size := range shape {
		n = n*size + at[d]
	}
	return n
}

func product(sizes []int64) int64 {
	count := int64(1)
	for _, size := range sizes {
		count *= size
	}
	return count
}

// laneRef is one lane of a row. Without a row it is poison.
type laneRef struct {
	row  *Value
	lane int64
}

// nth returns the n-th lane in row-major order.
func (v vector) nth(n int64) laneRef {
	width := int64(Lanes(v.rows[0].Type))
	return laneRef{v.rows[n/width], n % width}
}

func (v vector) at(position []int64) laneRef { return v.nth(numberOf(position, v.Shape)) }

// Lane reads one lane of a row.
func (b *Builder) Lane(row, index *Value) *Value {
	switch n, isConst := index.Const(); {
	case row.Kind == Splat:
		return row.Elements[0]
	case row.Kind == Poison, isConst && n < 0:
		return Undefined(ScalarOf(row.Type))
	case row.Kind == Aggregate && isConst && n < int64(Lanes(row.Type)):
		return row.Elements[n]
	}
	return b.Compute(ExtractElement, ScalarOf(row.Type), row, index)
}

func (b *Builder) scalar(from laneRef) *Value { return b.Lane(from.row, b.Const(from.lane)) }

// scalarsOf returns all lanes of a vector, in row-major order.
func (b *Builder) scalarsOf(v vector) []*Value {
	if v.IsScalable() {
		b.Refuse("the lanes of %s cannot be counted", v.Vector)
	}
	b.Spend(int(v.Len()))
	scalars := make([]*Value, v.Len())
	for n := range v.Len() {
		scalars[n] = b.scalar(v.nth(n))
	}
	return scalars
}

// rowsOfScalars undoes [Builder.scalarsOf].
func (b *Builder) rowsOfScalars(t *ir.Vector, scalars []*Value) (rows []*Value) {
	row := b.RowType(t)
	for lanes := range slices.Chunk(scalars, Lanes(row)) {
		rows = append(rows, b.rowOf(row, lanes))
	}
	return rows
}

// rowOf makes a row of scalars.
func (b *Builder) rowOf(t *ir.Vector, lanes []*Value) *Value {
	b.Spend(len(lanes))
	row := &Value{Kind: Aggregate, Type: t, Elements: slices.Clone(lanes)}
	for i, lane := range lanes {
		if !lane.IsConstant() {
			row.Elements[i] = Undefined(t.Element)
		}
	}
	switch first := row.Elements[0]; {
	case !slices.ContainsFunc(row.Elements, func(v *Value) bool { return v.Kind != Poison }):
		row = Undefined(t)
	case !slices.ContainsFunc(row.Elements, func(v *Value) bool { return !sameConstant(v, first) }):
		row = splatTo(t, first)
	}
	for i, lane := range lanes {
		if !lane.IsConstant() {
			row = b.Compute(InsertElement, t, row, lane, b.Const(int64(i)))
		}
	}
	return row
}

func sameConstant(x, y *Value) bool {
	return x.Kind == y.Kind && x.Int == y.Int && x.Wide == y.Wide && x.Bits == y.Bits
}

// steps returns the row 0, 1, 2 and so on.
func (b *Builder) steps(t *ir.Vector) *Value {
	if t.IsScalable() {
		return b.overloaded(Mangle("llvm.stepvector", t), t)
	}
	lanes := make([]*Value, t.Len())
	for i := range lanes {
		lanes[i] = Int(t.Element, int64(i))
	}
	return b.rowOf(t, lanes)
}

// iota returns the steps as indices, with the lanes of the given row type.
func (b *Builder) iota(like *ir.Vector) *Value {
	return b.steps(ShapedLike(like, b.Index).(*ir.Vector))
}

// firstLanes returns a mask for a row of the given type that is true in its first count lanes.
func (b *Builder) firstLanes(like *ir.Vector, count *Value) *Value {
	t := ir.WithElement(like, ir.I1).(*ir.Vector)
	n, isConst := count.Const()
	if !isConst || t.IsScalable() {
		steps := b.iota(t)
		return b.Named(b.Compare("slt", steps, b.Broadcast(steps.Type.(*ir.Vector), count)), "mask")
	}
	lanes := make([]*Value, t.Len())
	for i := range lanes {
		lanes[i] = Bool(int64(i) < n)
	}
	return b.rowOf(t, lanes)
}
