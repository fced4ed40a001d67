package flat

import (
	"iter"
	"slices"

	"memref-lsp/analysis/ir"
)

// The vocabulary for working on the rows of a vector, and on their lanes.

// maxLanes is the most lanes of a vector that are traced to their sources one by one.
const maxLanes = 1 << 20

// vector is a source vector taken apart.
type vector struct {
	*ir.Vector
	rows []*Value
}

// vector returns a named operand of the current op.
func (b *Builder) vector(name string) vector {
	use := b.Op.Operand(name)
	return vector{use.Type.(*ir.Vector), b.Parts(use)}
}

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

// iota returns the row 0, 1, 2 and so on, of indices, with the lanes of the given row type.
func (b *Builder) iota(like *ir.Vector) *Value {
	t := ir.WithElement(like, b.Index).(*ir.Vector)
	if t.IsScalable() {
		return b.Emit(&Instr{Op: Intrinsic, Text: Mangle("llvm.stepvector", t)}, t).Result()
	}
	lanes := make([]*Value, t.Len())
	for i := range lanes {
		lanes[i] = b.Const(int64(i))
	}
	return b.rowOf(t, lanes)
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

// rearrange makes the rows of a vector, given where the lane at each position comes from.
func (b *Builder) rearrange(t *ir.Vector, source func(at []int64) laneRef) (rows []*Value) {
	row := b.RowType(t)
	if int64(b.rowCount(t))*row.Len() > maxLanes {
		b.Refuse("%s has more than %d lanes, which is the limit", t, maxLanes)
	}
	b.Spend(b.rowCount(t) * int(row.Len()))
	var lanes []laneRef
	for _, at := range positions(t.Shape) {
		if lanes = append(lanes, source(at)); int64(len(lanes)) == row.Len() {
			rows, lanes = append(rows, b.collect(row, lanes)), lanes[:0]
		}
	}
	return rows
}

// collect makes a row of lanes of other rows, with as few instructions as is simple.
func (b *Builder) collect(t *ir.Vector, lanes []laneRef) *Value {
	var sources []*Value
	seen, inPlace := map[*Value]bool{nil: true}, true
	for i, from := range lanes {
		if inPlace = inPlace && from.lane == int64(i); !seen[from.row] {
			sources, seen[from.row] = append(sources, from.row), true
		}
	}
	switch {
	case len(sources) == 0:
		return Undefined(t)
	case len(sources) == 1 && inPlace && sources[0].Type == Type(t):
		return sources[0]
	case t.IsScalable() || slices.ContainsFunc(sources, func(row *Value) bool { return row.Type.(*ir.Vector).IsScalable() }):
		b.Refuse("it would move lanes within a scalable vector, whose length is known only at run time")
	case 2*len(sources) > max(len(lanes), 4) || !slices.ContainsFunc(sources, func(row *Value) bool { return !row.IsConstant() }):
		return b.rowOf(t, mapped(lanes, func(from laneRef) *Value {
			if from.row == nil {
				return Undefined(t.Element)
			}
			return b.Lane(from.row, b.Const(from.lane))
		}))
	case len(sources) == 2 && sources[0].Type == sources[1].Type:
		return b.shuffle(sources[0], sources[1], lanes)
	}
	return b.blend(t, sources, slices.Clone(lanes))
}

// blend brings each source to the length of the result, and merges them one by one.
func (b *Builder) blend(t *ir.Vector, sources []*Value, lanes []laneRef) (merged *Value) {
	moveTo := func(row *Value, from ...*Value) *Value {
		for i := range lanes {
			if lanes[i].row != nil && slices.Contains(from, lanes[i].row) {
				lanes[i] = laneRef{row, int64(i)}
			}
		}
		return row
	}
	for _, next := range sources {
		if next.Type != Type(t) || len(sources) == 1 {
			next = moveTo(b.shuffle(next, Undefined(next.Type), lanes), next)
		}
		if merged != nil {
			next = moveTo(b.shuffle(merged, next, lanes), merged, next)
		}
		merged = next
	}
	return merged
}

// shuffle gives the lanes that come from x or y, and poison for the others.
func (b *Builder) shuffle(x, y *Value, lanes []laneRef) *Value {
	mask := mapped(lanes, func(from laneRef) int64 {
		switch from.row {
		case x:
			return from.lane
		case y:
			return int64(Lanes(x.Type)) + from.lane
		}
		return -1
	})
	t := ir.NewVector([]int64{int64(len(mask))}, nil, x.Type.(*ir.Vector).Element)
	return b.Emit(&Instr{Op: Shuffle, Args: []*Value{x, y}, Indices: mask}, t).Result()
}
