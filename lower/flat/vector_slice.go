package flat

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// The vector ops that take a part out of a vector, or put one in.

func init() {
	register(map[string]Rule{
		"vector.extract":               lowerExtract,
		"vector.insert":                lowerInsert,
		"vector.extract_strided_slice": lowerExtractSlice,
		"vector.insert_strided_slice":  lowerInsertSlice,
		"vector.scalable.extract":      lowerScalableExtract,
		"vector.scalable.insert":       lowerScalableInsert,
	})
}

// place is the position of an extract or an insert.
type place struct {
	group *Value // which of the equal runs of rows it names
	size  int    // the rows in each run
	lane  *Value // nil unless it names one element
}

// placeIn reads the current op's position. ok is false if that is poison.
func (b *Builder) placeIn(v vector) (p place, ok bool) {
	if slices.Contains(b.Op.Ints("static_position"), -1) {
		return p, false
	}
	p = place{group: b.Const(0), size: len(v.rows)}
	if v.Rank() == 0 {
		p.lane = b.Const(0)
	}
	for d, index := range b.Mixed("dynamic_position", "static_position") {
		if d == v.Rank()-1 {
			p.lane = index
			break
		}
		p.group = b.Add(b.Mul(p.group, b.Const(v.Shape[d])), index)
		p.size /= int(v.Shape[d])
	}
	return p, true
}

// firstRow returns the number of the first row of a place, if that is constant and among the given count.
func (p place) firstRow(count int) (row int, known bool) {
	n, isConst := p.group.Const()
	return int(n) * p.size, isConst && n >= 0 && n < int64(count/p.size)
}

// holds returns whether a row is in the place.
func (p place) holds(b *Builder, row int) *Value {
	return b.Compare("eq", p.group, b.Const(int64(row/p.size)))
}

// rowsAt returns the rows of a place. Rows are separate values, so a dynamic place selects among them.
func (b *Builder) rowsAt(v vector, p place) []*Value {
	if first, known := p.firstRow(len(v.rows)); known {
		b.Spend(p.size)
		return slices.Clone(v.rows[first:][:p.size])
	}
	b.Spend(len(v.rows))
	rows := slices.Clone(v.rows[:p.size])
	for first := p.size; first < len(v.rows); first += p.size {
		held := p.holds(b, first)
		for i := range rows {
			rows[i] = b.Select(held, v.rows[first+i], rows[i])
		}
	}
	return rows
}

func lowerExtract(b *Builder, op *ir.Op) {
	from := b.peekVector(op.Operand("source"))
	p, ok := b.placeIn(from)
	if !ok {
		b.setPoisonResult()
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
	parts, dest := b.Parts(op.Operand("valueToStore")), op.Operand("dest")
	into := b.peekVector(dest)
	p, ok := b.placeIn(into)
	if !ok {
		b.setPoisonResult()
		return
	}
	row := into.rows[0].Type
	if t, isVector := op.TypeOf("valueToStore").(*ir.Vector); !isVector {
		parts = []*Value{b.Compute(InsertElement, row, b.rowsAt(into, p)[0], parts[0], p.lane)}
	} else if parts[0].Type != row || !slices.Equal(t.Shape, into.Shape[into.Rank()-t.Rank():]) {
		b.Refuse("%s is not the shape of that part of %s", t, into.Vector)
	}
	if first, known := p.firstRow(len(into.rows)); known {
		inserted := make([]numberedRow, len(parts))
		for i, part := range parts {
			inserted[i] = numberedRow{first + i, part}
		}
		b.replaceRows(dest, inserted)
		return
	}
	rows := slices.Clone(b.Parts(dest))
	for first := 0; first < len(rows); first += p.size {
		held := p.holds(b, first)
		for i, part := range parts {
			rows[first+i] = b.Select(held, part, rows[first+i])
		}
	}
	b.SetResults(rows...)
}

func lowerExtractSlice(b *Builder, op *ir.Op) {
	from, offsets := b.peekVector(op.Operand("source")), op.Ints("offsets")
	source := make([]int64, from.Rank())
	b.SetResults(b.rearrange(b.resultVector(), func(at []int64) laneRef {
		copy(source, at)
		for d, offset := range offsets {
			source[d] += offset
		}
		return from.at(source)
	})...)
}

// lowerInsertSlice touches only the rows that the slice reaches, as unrolling leaves long chains of these.
func lowerInsertSlice(b *Builder, op *ir.Op) {
	part, dest, offsets := b.vector("valueToStore"), op.Operand("dest"), op.Ints("offsets")
	into := b.peekVector(dest)
	last, row := into.Rank()-1, b.RowType(into.Vector)
	var inserted []numberedRow
	for n, at := range positions(Leading(part.Vector)) {
		target := slices.Clone(offsets[:last])
		for d, index := range at {
			target[last-len(at)+d] += index
		}
		number := int(numberOf(target, Leading(into.Vector)))
		overlaid := b.overlay(row, into.rows[number], part.rows[n], offsets[last])
		inserted = append(inserted, numberedRow{number, overlaid})
	}
	b.replaceRows(dest, inserted)
}

// overlay returns a row with the lanes of a shorter one in it, from the given lane on.
func (b *Builder) overlay(t *ir.Vector, row, part *Value, offset int64) *Value {
	if part.Type == Type(t) {
		return part
	}
	b.Spend(Lanes(t))
	lanes := make([]laneRef, t.Len())
	for i := range t.Len() {
		lanes[i] = laneRef{row, i}
	}
	for i := range int64(Lanes(part.Type)) {
		lanes[offset+i] = laneRef{part, i}
	}
	return b.collect(t, lanes)
}

func lowerScalableExtract(b *Builder, op *ir.Op) {
	pos, _ := op.Int("pos")
	b.SetResults(b.extractSubvector(b.Operand("source"), b.RowType(b.resultVector()), pos))
}

func lowerScalableInsert(b *Builder, op *ir.Op) {
	pos, _ := op.Int("pos")
	b.SetResults(b.insertSubvector(b.Operand("dest"), b.Operand("valueToStore"), pos))
}

// extractSubvector reads lanes of a scalable row. If t is scalable too, pos counts in units of vscale.
func (b *Builder) extractSubvector(row *Value, t *ir.Vector, pos int64) *Value {
	b.checkSubvector(row, t, pos)
	return b.overloaded(Mangle("llvm.vector.extract", t, row.Type), t, row, Int(ir.I64, pos))
}

// insertSubvector replaces the lanes that [Builder.extractSubvector] would read.
func (b *Builder) insertSubvector(row, part *Value, pos int64) *Value {
	b.checkSubvector(row, part.Type.(*ir.Vector), pos)
	return b.overloaded(Mangle("llvm.vector.insert", row.Type, part.Type), row.Type, row, part, Int(ir.I64, pos))
}

// checkSubvector refuses a part that cannot fit. Whether a fixed one does is known only at run time.
func (b *Builder) checkSubvector(row *Value, part *ir.Vector, pos int64) {
	if pos < 0 || part.IsScalable() && pos > int64(Lanes(row.Type))-part.Len() {
		b.Refuse("a %s at position %d lies outside %s", part, pos, row.Type)
	}
}
