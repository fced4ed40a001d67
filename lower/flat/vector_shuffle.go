package flat

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// Choosing the instructions that bring lanes from some rows into another.

// maxLanes is the most lanes of a vector that are traced to their sources one by one.
const maxLanes = 1 << 20

// rearrange makes the rows of a vector, given where the lane at each position comes from.
func (b *Builder) rearrange(t *ir.Vector, source func(at []int64) laneRef) (rows []*Value) {
	row := b.RowType(t)
	if int64(b.rowCount(t))*row.Len() > maxLanes {
		b.Refuse("%s has more than %d lanes, which is the limit", t, maxLanes)
	}
	b.Spend(b.rowCount(t) * int(row.Len()))
	var lanes []laneRef
	for _, at := range positions(t.Shape) {
		lanes = append(lanes, source(at))
		if len(lanes) == Lanes(row) {
			rows = append(rows, b.collect(row, lanes))
			lanes = lanes[:0]
		}
	}
	return rows
}

// collect makes a row of lanes of other rows, with as few instructions as is simple.
func (b *Builder) collect(t *ir.Vector, lanes []laneRef) *Value {
	var sources []*Value
	seen, inPlace := map[*Value]bool{nil: true}, true
	for i, from := range lanes {
		inPlace = inPlace && from.lane == int64(i)
		if !seen[from.row] {
			seen[from.row] = true
			sources = append(sources, from.row)
		}
	}
	isScalable := func(row *Value) bool { return row.Type.(*ir.Vector).IsScalable() }
	isComputed := func(row *Value) bool { return !row.IsConstant() }
	fewFromEach := 2*len(sources) > max(len(lanes), 4)
	switch {
	case len(sources) == 0:
		return Undefined(t)
	case len(sources) == 1 && inPlace && sources[0].Type == Type(t):
		return sources[0]
	case t.IsScalable() || slices.ContainsFunc(sources, isScalable):
		b.Refuse("it would move lanes within a scalable vector, whose length is known only at run time")
	case fewFromEach || !slices.ContainsFunc(sources, isComputed):
		return b.rowOf(t, mapped(lanes, func(from laneRef) *Value {
			if from.row == nil {
				return Undefined(t.Element)
			}
			return b.scalar(from)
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
