package flat

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

// The vector ops that read and write memory, a row at a time.

func init() {
	register(map[string]Rule{
		"vector.load":        lowerVectorLoad,
		"vector.maskedload":  lowerVectorLoad,
		"vector.store":       lowerVectorStore,
		"vector.maskedstore": lowerVectorStore,
		"vector.type_cast":   lowerTypeCast,
	})
}

// run is where the lanes of a row lie in memory.
type run struct {
	first  *Value // the address of lane 0
	stride *Value // in elements
	mask   *Value // which lanes to touch
}

// maxSingly is the most lanes of a strided row that are moved one by one, rather than by a gather or a scatter.
const maxSingly = 16

// read loads a row. Lanes that the mask leaves out come from others.
func (b *Builder) read(from run, t *ir.Vector, others func() *Value) *Value {
	contiguous, whole := from.stride.Is(1) || t.Len() == 1 && !t.IsScalable(), from.mask.Is(-1)
	switch {
	case from.mask.Is(0):
		return others()
	case whole && contiguous:
		return b.accessLanes(Load, []*Value{from.first}, t).Result()
	case contiguous:
		return b.maskedRead("load", from.first, from.mask, others())
	case whole && t.Len() <= maxSingly && !t.IsScalable():
		load := func(address *Value) *Value { return b.Compute(Load, t.Element, address) }
		return b.rowOf(t, mapped(b.laneAddresses(from, t), load))
	}
	return b.maskedRead("gather", b.pointers(from, t.Element, b.iota(t)), from.mask, others())
}

// write stores a row.
func (b *Builder) write(to run, row *Value) {
	t := row.Type.(*ir.Vector)
	contiguous, whole := to.stride.Is(1) || t.Len() == 1 && !t.IsScalable(), to.mask.Is(-1)
	switch {
	case to.mask.Is(0):
	case whole && contiguous:
		b.accessLanes(Store, []*Value{row, to.first})
	case contiguous:
		b.maskedWrite("store", to.first, to.mask, row)
	case whole && t.Len() <= maxSingly && !t.IsScalable():
		for i, address := range b.laneAddresses(to, t) {
			b.Emit(&Instr{Op: Store, Args: []*Value{b.Lane(row, b.Const(int64(i))), address}})
		}
	default:
		b.maskedWrite("scatter", b.pointers(to, t.Element, b.iota(t)), to.mask, row)
	}
}

func (b *Builder) laneAddresses(r run, t *ir.Vector) (addresses []*Value) {
	for i := range t.Len() {
		addresses = append(addresses, b.Step(r.first, t.Element, b.Mul(r.stride, b.Const(i))))
	}
	return addresses
}

// pointers returns a vector with the address that lies each of the given numbers of strides into a run.
func (b *Builder) pointers(r run, element Type, steps *Value) *Value {
	if !r.stride.Is(1) {
		t := ShapedLike(steps.Type, b.Index).(*ir.Vector)
		steps = b.Mul(b.Resize(SExt, steps, t), b.Broadcast(t, r.stride))
	}
	pointer := r.first.Type.(Pointer).asLane()
	instr := &Instr{Op: ElementPointer, Type: element, Args: []*Value{r.first, steps}}
	return b.Emit(instr, ShapedLike(steps.Type, pointer)).Result()
}

// laneAlignment returns what the current op promises of an address, which by default is only that a lane may lie there.
func (b *Builder) laneAlignment() int64 {
	if align, ok := b.Op.Int("alignment"); ok && isInherent(b.Op, "alignment") {
		return align
	}
	return min(b.SizeOf(b.TypeOf(ir.ElementOf(b.Op.TypeOf("base")))), 8)
}

func (b *Builder) accessLanes(op Opcode, args []*Value, result ...Type) *Instr {
	instr := b.Access(op, args, result...)
	instr.Align = b.laneAlignment()
	return instr
}

func (b *Builder) maskedRead(kind string, where, mask, others *Value) *Value {
	row := b.overloaded(Mangle("llvm.masked."+kind, others.Type, where.Type), others.Type, where, mask, others)
	row.Def.Align = b.laneAlignment()
	return row
}

func (b *Builder) maskedWrite(kind string, where, mask, row *Value) {
	name := Mangle("llvm.masked."+kind, row.Type, where.Type)
	b.Emit(&Instr{Op: Call, Text: name, Args: []*Value{row, where, mask}, Align: b.laneAlignment()})
}

// allLanes returns the mask that leaves out no lane of a row.
func allLanes(row Type) *Value { return Int(ShapedLike(row, ir.I1), 1) }

// lastStride returns the distance between neighbours in a memref's last dimension.
func (b *Builder) lastStride(m MemRef) *Value {
	if m.Type.Rank() == 0 {
		return b.Const(1)
	}
	return m.Strides[m.Type.Rank()-1]
}

// scalarBase returns the current op's $base, whose elements must be the lanes of t.
func (b *Builder) scalarBase(t *ir.Vector) MemRef {
	m := b.MemRef("base")
	if m.Type.Element != t.Element {
		b.Refuse("the elements of %s are not the lanes of %s", m.Type, t)
	}
	element := b.TypeOf(t.Element)
	if packed, padded := int64(Width(element)), 8*b.SizeOf(element); packed != padded && !b.Target.Packs {
		b.Notef("as in upstream, a row's lanes are packed, %d bits apart, "+
			"but memref.load takes the elements to be %d bits apart", packed, padded)
	}
	return m
}

// eachRun visits the rows of the tile of type t that starts at the current op's $indices.
func (b *Builder) eachRun(t *ir.Vector, visit func(n int, r run)) {
	m, origin := b.scalarBase(t), b.Operands("indices")
	if t.Rank() > max(len(origin), 1) {
		b.Refuse("%s has more dimensions than %s", t, m.Type)
	}
	masks := slices.Repeat([]*Value{allLanes(b.RowType(t))}, b.rowCount(t))
	if b.Op.Interfaces().Access.Mask != "" {
		b.checkMaskFits(t)
		b.noteLastStride(m)
		masks = b.vector("mask").rows
	}
	for n, at := range positions(Leading(t)) {
		indices := slices.Clone(origin)
		for d, step := range at {
			d += len(indices) - t.Rank()
			indices[d] = b.Add(indices[d], b.Const(step))
		}
		visit(n, run{b.Address(m, indices), b.lastStride(m), masks[n]})
	}
}

// noteLastStride is for an access that MLIR allows on any layout.
func (b *Builder) noteLastStride(m MemRef) {
	if !b.lastStride(m).Is(1) {
		b.Notef("the lanes follow the last stride of %s; upstream 22 takes them to be neighbours", m.Type)
	}
}

// checkMaskFits refuses the current op's $mask if it differs from t in being scalable, which MLIR allows.
func (b *Builder) checkMaskFits(t *ir.Vector) {
	if mask := b.Op.TypeOf("mask").(*ir.Vector); !slices.Equal(mask.Scalable, t.Scalable) {
		b.Refuse("only one of %s and %s is scalable", mask, t)
	}
}

func lowerVectorLoad(b *Builder, op *ir.Op) {
	t := b.resultVector()
	if m := b.MemRef("base"); m.Type.Element == ir.Type(t) {
		whole := b.Access(Load, []*Value{b.Address(m, b.Operands("indices"))}, b.TypeOf(t)).Result()
		b.SetResults(b.Unpack(t, whole)...)
		return
	}
	rows := make([]*Value, b.rowCount(t))
	b.eachRun(t, func(n int, r run) {
		rows[n] = b.read(r, b.RowType(t), func() *Value {
			if op.Interfaces().Access.Mask == "" {
				return Undefined(b.RowType(t))
			}
			return b.vector("pass_thru").rows[n]
		})
	})
	b.SetResults(rows...)
}

func lowerVectorStore(b *Builder, _ *ir.Op) {
	v := b.vector("valueToStore")
	if m := b.MemRef("base"); m.Type.Element == ir.Type(v.Vector) {
		b.Access(Store, []*Value{b.Pack(v.Vector, v.rows), b.Address(m, b.Operands("indices"))})
		return
	}
	b.eachRun(v.Vector, func(n int, r run) { b.write(r, v.rows[n]) })
}

func lowerTypeCast(b *Builder, op *ir.Op) {
	m, to := b.MemRef("memref"), op.MemRef("result")
	if t, ok := to.Element.(*ir.Vector); ok && !t.IsScalable() && to.Element != m.Type.Element {
		if row := b.RowType(t); b.SizeOf(row) != row.Len()*b.SizeOf(row.Element) {
			b.Notef("LLVM puts rows of %s %d bytes apart, not %d, "+
				"so only the first lies where the source has it, as in upstream",
				row, b.SizeOf(row), row.Len()*b.SizeOf(row.Element))
		}
	}
	b.SetMemRefResult(m.Viewed(layout.RowMajor(b, b.Sizes(to, nil))))
}
