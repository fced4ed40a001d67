package flat

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// The vector ops that move lanes about. Those that move whole rows take no instruction.

func init() {
	register(map[string]Rule{
		"vector.broadcast":             lowerBroadcast,
		"vector.extract":               lowerExtract,
		"vector.insert":                lowerInsert,
		"vector.shuffle":               lowerShuffle,
		"vector.transpose":             lowerVectorTranspose,
		"vector.extract_strided_slice": lowerExtractSlice,
		"vector.insert_strided_slice":  lowerInsertSlice,
		"vector.shape_cast": func(b *Builder, _ *ir.Op) {
			from, t := b.vector("source"), b.resultVector()
			b.SetResults(b.rearrange(t, func(at []int64) laneRef { return from.nth(numberOf(at, t.Shape)) })...)
		},
		"vector.from_elements": func(b *Builder, _ *ir.Op) {
			row := b.RowType(b.resultVector())
			rows := slices.Collect(slices.Chunk(b.Operands("elements"), int(row.Len())))
			b.SetResults(mapped(rows, func(lanes []*Value) *Value { return b.rowOf(row, lanes) })...)
		},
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

// place is the position of an extract or an insert.
type place struct {
	group *Value // which of the equal runs of rows it names
	size  int    // the rows in each run
	lane  *Value // nil unless it names one element
}

// placeIn reads the current op's position. ok is false if that is poison.
func (b *Builder) placeIn(v vector) (p place, ok bool) {
	position := b.Mixed("dynamic_position", "static_position")
	if slices.Contains(b.Op.Ints("static_position"), -1) {
		return p, false
	}
	if p.group, p.size = b.Const(0), len(v.rows); len(position) == v.Rank() {
		p.lane = b.Const(0)
	}
	for d, index := range position {
		if d == v.Rank()-1 {
			p.lane = index
		} else {
			p.group, p.size = b.Add(b.Mul(p.group, b.Const(v.Shape[d])), index), p.size/int(v.Shape[d])
		}
	}
	return p, true
}

func (p place) names(b *Builder, row int) *Value {
	return b.Compare("eq", p.group, b.Const(int64(row/p.size)))
}

// rowsAt returns the rows that a place names. Rows are separate values, so a dynamic place selects among them.
func (b *Builder) rowsAt(v vector, p place) []*Value {
	if n, isConst := p.group.Const(); isConst && n >= 0 && n < int64(len(v.rows)/p.size) {
		return slices.Clone(v.rows[int(n)*p.size:][:p.size])
	}
	rows := slices.Clone(v.rows[:p.size])
	for first := p.size; first < len(v.rows); first += p.size {
		named := p.names(b, first)
		for i := range rows {
			rows[i] = b.Select(named, v.rows[first+i], rows[i])
		}
	}
	return rows
}

func lowerExtract(b *Builder, op *ir.Op) {
	from := b.vector("source")
	p, ok := b.placeIn(from)
	if !ok {
		b.givePoison()
		return
	}
	// A vector of one lane and its scalar may stand for each other here.
	switch rows, t := b.rowsAt(from, p), op.Result().Type; {
	case p.lane == nil && ir.Is[*ir.Vector](t):
		b.SetResults(rows...)
	case p.lane == nil:
		b.SetResults(b.Lane(rows[0], b.Const(0)))
	case ir.Is[*ir.Vector](t):
		b.SetResults(b.Broadcast(b.RowType(b.resultVector()), b.Lane(rows[0], p.lane)))
	default:
		b.SetResults(b.Lane(rows[0], p.lane))
	}
}

func lowerInsert(b *Builder, op *ir.Op) {
	into, parts := b.vector("dest"), b.Parts(op.Operand("valueToStore"))
	p, ok := b.placeIn(into)
	if !ok {
		b.givePoison()
		return
	}
	if p.lane != nil {
		parts = []*Value{b.Compute(InsertElement, into.rows[0].Type, b.rowsAt(into, p)[0], parts[0], p.lane)}
	}
	if t, ok := op.TypeOf("valueToStore").(*ir.Vector); ok && (parts[0].Type != into.rows[0].Type || !slices.Equal(t.Shape, into.Shape[into.Rank()-t.Rank():])) {
		b.Refuse("%s is not the shape of that part of %s", t, into.Vector)
	}
	rows := slices.Clone(into.rows)
	for first := 0; first < len(rows); first += p.size {
		named := p.names(b, first)
		for i, part := range parts {
			rows[first+i] = b.Select(named, part, rows[first+i])
		}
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

func lowerExtractSlice(b *Builder, op *ir.Op) {
	from, offsets := b.vector("source"), op.Ints("offsets")
	source := make([]int64, from.Rank())
	b.SetResults(b.rearrange(b.resultVector(), func(at []int64) laneRef {
		copy(source, at)
		for d, offset := range offsets {
			source[d] += offset
		}
		return from.at(source)
	})...)
}

func lowerInsertSlice(b *Builder, op *ir.Op) {
	part, into, offsets := b.vector("valueToStore"), b.vector("dest"), op.Ints("offsets")
	shape := slices.Concat(slices.Repeat([]int64{1}, into.Rank()-part.Rank()), part.Shape)
	source := make([]int64, len(shape))
	b.SetResults(b.rearrange(into.Vector, func(at []int64) laneRef {
		for d := range source {
			if source[d] = at[d] - offsets[d]; source[d] < 0 || source[d] >= shape[d] {
				return into.at(at)
			}
		}
		return part.nth(numberOf(source, shape))
	})...)
}
