package flat

import (
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
)

func init() {
	register(map[string]Rule{"vector.transfer_read": lowerTransferRead, "vector.transfer_write": lowerTransferWrite})
}

// tile is the part of a memref that the current transfer moves.
type tile struct {
	*Builder
	base     MemRef
	vector   *ir.Vector
	origin   []*Value
	along    []int    // the dimension of the memref that each one of the tile follows, or broadcast
	inBounds []bool   // by the tile's dimensions
	masks    []vector // the op's own, and that of the vector.mask around it
}

const broadcast = -1

func (b *Builder) tile(t *ir.Vector) tile {
	b.PartTypes(t) // refuses a type that has too many rows
	tl := tile{Builder: b, base: b.MemRef("base"), vector: t, origin: b.Operands("indices")}
	promised := b.Op.Ints("in_bounds")
	for d, e := range b.Op.Map("permutation_map").Results {
		along := broadcast
		if e.Kind == ir.ExprDim {
			along = int(e.Value)
		}
		tl.along = append(tl.along, along)
		tl.inBounds = append(tl.inBounds, along == broadcast || d < len(promised) && promised[d] != 0)
	}
	tl.masks = b.transferMasks()
	if tl.holdsVectors() {
		tl.checkVectorElements()
	} else {
		b.scalarBase(t)
	}
	return tl
}

func (b *Builder) transferMasks() (masks []vector) {
	if b.Op.Operand("mask") != nil {
		masks = append(masks, b.vector("mask"))
	}
	enclosing, masked := b.enclosingMask()
	if !masked {
		return masks
	}
	if len(masks) > 0 {
		b.noteSecondMask(masks[0])
	}
	return append(masks, enclosing)
}

func (t tile) checkVectorElements() {
	v, element, outer := t.vector, t.base.Type.Element.(*ir.Vector), len(t.along)
	if element != ir.NewVector(v.Shape[outer:], v.Scalable[outer:], v.Element) || element.Rank() == 0 && outer > 0 {
		t.Refuse("the elements of %s are not the last dimensions of %s", t.base.Type, v)
	}
	if len(t.masks) > 0 {
		t.Refuse("a transfer of elements that are vectors takes no mask")
	}
}

// holdsVectors reports whether each element of the memref is a run of whole rows.
func (t tile) holdsVectors() bool { return ir.Is[*ir.Vector](t.base.Type.Element) }

// outer returns the dimensions that count accesses: rows, or elements that are vectors.
func (t tile) outer() []int64 {
	if t.holdsVectors() {
		return t.vector.Shape[:len(t.along)]
	}
	return Leading(t.vector)
}

// locate returns the indices of a position in the outer dimensions, and whether they lie inside the memref.
func (t tile) locate(at []int64) (indices []*Value, inside *Value) {
	indices, inside = slices.Clone(t.origin), Bool(true)
	for d, step := range at {
		along := t.along[d]
		if along == broadcast {
			continue
		}
		indices[along] = t.Add(indices[along], t.Const(step))
		if !t.inBounds[d] {
			inside = t.Binary(And, inside, t.Named(t.Compare("slt", indices[along], t.base.Sizes[along]), "inside"))
		}
	}
	return indices, inside
}

// repeats reports whether all lanes of a row are one element.
func (t tile) repeats() bool { return len(t.along) == 0 || t.along[len(t.along)-1] == broadcast }

// accessed returns the type of what is read or written for each row.
func (t tile) accessed() *ir.Vector {
	row := t.RowType(t.vector)
	if t.repeats() {
		return ir.NewVector([]int64{1}, nil, row.Element)
	}
	return row
}

// runs returns what finds the run of the row at a position, given its indices.
func (t tile) runs() func(at []int64, indices []*Value) run {
	stride, inside := t.Const(1), allLanes(t.accessed())
	if last := len(t.along) - 1; !t.repeats() {
		along := t.along[last]
		stride = t.base.Strides[along]
		if !t.inBounds[last] {
			inside = t.firstLanes(t.accessed(), t.Named(t.Sub(t.base.Sizes[along], t.origin[along]), "left"))
		}
	}
	return func(at []int64, indices []*Value) run {
		r := run{t.Address(t.base, indices), stride, inside}
		for _, mask := range t.masks {
			r.mask = t.Binary(And, t.maskRow(mask, at, t.accessed()), r.mask)
		}
		return r
	}
}

// maskRow returns the lanes of a mask that belong to the row at a position, as many as the given type has.
func (t tile) maskRow(mask vector, row []int64, like *ir.Vector) *Value {
	dims := dialect.MaskDims(t.Op)
	position, source := append(slices.Clone(row), 0), make([]int64, mask.Rank())
	return t.rearrange(ir.WithElement(like, ir.I1).(*ir.Vector), func(lane []int64) laneRef {
		position[len(row)] = lane[0]
		for i, d := range dims {
			source[i] = position[d]
		}
		return mask.at(source)
	})[0]
}

// guard is [Builder.If] for arms that hold no op of the source, so that a constant always leaves only one.
func (b *Builder) guard(inside *Value, access, otherwise func() []*Value) []*Value {
	if inside.Is(-1) {
		return access()
	}
	return b.If(inside, access, otherwise)
}

func lowerTransferRead(b *Builder, op *ir.Op) {
	t := b.tile(b.resultVector())
	padding, read := t.reader(b.Parts(op.Operand("padding")))
	var rows []*Value
	known := map[int64][]*Value{} // a broadcast repeats what it has read
	for _, at := range positions(t.outer()) {
		first := slices.Clone(at)
		for d := range first {
			if t.along[d] == broadcast {
				first[d] = 0
			}
		}
		n := numberOf(first, t.outer())
		if known[n] == nil {
			indices, inside := t.locate(first)
			load := func() []*Value { return read(first, indices) }
			known[n] = b.guard(inside, load, func() []*Value { return padding })
		}
		rows = append(rows, known[n]...)
	}
	b.SetResults(t.passThrough(rows)...)
}

// passThrough fills the lanes that the vector.mask around a read turns off, if that has a value for them.
func (t tile) passThrough(rows []*Value) []*Value {
	mask, masked := t.enclosingMask()
	if !masked || t.Op.Parent().Operand("passthru") == nil {
		return rows
	}
	t.Notef("upstream 22's passes leave a masked read that has a value for the lanes that are off")
	var on []*Value
	for _, at := range positions(t.outer()) {
		on = append(on, t.maskRow(mask, at, t.RowType(t.vector)))
	}
	return t.selectRows(on, rows, t.Parts(t.Op.Parent().Operand("passthru")))
}

// reader returns the rows that stand for an access outside the memref, and what reads one inside.
func (t tile) reader(padding []*Value) (outside []*Value, read func(at []int64, indices []*Value) []*Value) {
	if element := t.base.Type.Element; t.holdsVectors() {
		return padding, func(_ []int64, indices []*Value) []*Value {
			return t.Unpack(element, t.Compute(Load, t.TypeOf(element), t.Address(t.base, indices)))
		}
	}
	row, runAt := t.RowType(t.vector), t.runs()
	padded := t.Named(t.Broadcast(row, padding[0]), "padding")
	return []*Value{padded}, func(at []int64, indices []*Value) []*Value {
		r := runAt(at, indices)
		if !t.repeats() {
			return []*Value{t.read(r, row, func() *Value { return padded })}
		}
		load := func() []*Value { return []*Value{t.Compute(Load, row.Element, r.first)} }
		element := t.guard(t.Lane(r.mask, t.Const(0)), load, func() []*Value { return padding })[0]
		return []*Value{t.Broadcast(row, element)}
	}
}

func lowerTransferWrite(b *Builder, _ *ir.Op) {
	v := b.vector("valueToStore")
	t := b.tile(v.Vector)
	var runAt func(at []int64, indices []*Value) run
	if !t.holdsVectors() {
		runAt = t.runs()
	}
	for n, at := range positions(t.outer()) {
		indices, inside := t.locate(at)
		b.guard(inside, func() []*Value {
			if element, ok := t.base.Type.Element.(*ir.Vector); ok {
				count := b.rowCount(element)
				whole := b.Pack(element, v.rows[n*count:][:count])
				b.Emit(&Instr{Op: Store, Args: []*Value{whole, b.Address(t.base, indices)}})
			} else {
				b.write(runAt(at, indices), v.rows[n])
			}
			return nil
		}, nil)
	}
}
