package flat

import "memref-lsp/analysis/ir"

// The vector ops whose lanes each find their own place in memory.

func init() {
	register(map[string]Rule{
		"vector.gather":        lowerGather,
		"vector.scatter":       lowerScatter,
		"vector.expandload":    ExpandLoadRule(false),
		"vector.compressstore": CompressStoreRule(false),
	})
}

func lowerGather(b *Builder, _ *ir.Op) {
	own, others := b.vector("mask"), b.vector("pass_thru")
	enclosing, masked := b.enclosingMask()
	if masked {
		b.noteSecondMask(own)
	}
	rows := make([]*Value, len(others.rows))
	for n, pointers := range b.scattered(others.Vector) {
		on, off := own.rows[n], others.rows[n]
		if masked { // upstream leaves zeros in the lanes that the outer mask turns off
			on = b.Binary(And, on, enclosing.rows[n])
			off = b.Select(enclosing.rows[n], off, b.zeroOf(off.Type))
		}
		rows[n] = b.maskedRead("gather", pointers, on, off)
	}
	b.SetResults(rows...)
}

func (b *Builder) zeroOf(t Type) *Value {
	if ir.Is[ir.Float](ScalarOf(t)) {
		return b.real(t, 0)
	}
	return Int(t, 0)
}

func lowerScatter(b *Builder, _ *ir.Op) {
	mask, v := b.vector("mask"), b.vector("valueToStore")
	for n, pointers := range b.scattered(v.Vector) {
		b.maskedWrite("scatter", pointers, mask.rows[n], v.rows[n])
	}
}

// scattered returns the addresses of each row of the current gather or scatter, which moves a t.
func (b *Builder) scattered(t *ir.Vector) []*Value {
	m, steps := b.MemRef("base"), b.vector("indices")
	b.checkMaskFits(steps.Vector)
	b.checkMaskFits(t)
	origin := run{first: b.Address(m, b.Operands("offsets")), stride: b.lastStride(m)}
	return mapped(steps.rows, func(row *Value) *Value { return b.pointers(origin, b.TypeOf(m.Type.Element), row) })
}

// ExpandLoadRule returns the rule of vector.expandload. It gathers, unless the target has LLVM's intrinsic.
func ExpandLoadRule(hasIntrinsic bool) Rule {
	return func(b *Builder, _ *ir.Op) {
		others := b.Operand("pass_thru")
		from := b.compressedRun(b.resultVector())
		if !hasIntrinsic || !b.suitsIntrinsic(from) {
			b.SetResults(b.maskedRead("gather", b.compressedPointers(from, others.Type), from.mask, others))
			return
		}
		row := b.overloaded(Mangle("llvm.masked.expandload", others.Type), others.Type, from.first, from.mask, others)
		row.Def.Align, _ = b.Op.Int("alignment")
		b.SetResults(row)
	}
}

// CompressStoreRule returns the rule of vector.compressstore. It scatters, unless the target has LLVM's intrinsic.
func CompressStoreRule(hasIntrinsic bool) Rule {
	return func(b *Builder, op *ir.Op) {
		v := b.vector("valueToStore")
		row, to := v.rows[0], b.compressedRun(v.Vector)
		if !hasIntrinsic || !b.suitsIntrinsic(to) {
			b.maskedWrite("scatter", b.compressedPointers(to, row.Type), to.mask, row)
			return
		}
		align, _ := op.Int("alignment")
		name := Mangle("llvm.masked.compressstore", row.Type)
		b.Emit(&Instr{Op: Call, Text: name, Args: []*Value{row, to.first, to.mask}, Align: align})
	}
}

// compressedRun returns where the current op's selected lanes lie side by side.
func (b *Builder) compressedRun(t *ir.Vector) run {
	if t.Rank() > 1 || b.Op.TypeOf("mask") != ir.WithElement(t, ir.I1) {
		b.Refuse("only a vector and a mask with one fixed dimension are lowered, as in upstream; use vector.shape_cast")
	}
	m := b.scalarBase(t)
	b.noteLastStride(m)
	return run{b.Address(m, b.Operands("indices")), b.lastStride(m), b.Operand("mask")}
}

// suitsIntrinsic reports whether LLVM's expanding load and compressing store can reach a run.
func (b *Builder) suitsIntrinsic(r run) bool {
	return r.stride.Is(1) && r.first.Type == Type(Pointer{})
}

// compressedPointers gives each lane the address that lies as far into the run as there are selected lanes before it.
func (b *Builder) compressedPointers(r run, row Type) *Value {
	t := row.(*ir.Vector)
	before := make([]*Value, t.Len())
	count := b.Const(0)
	for i := range before {
		before[i] = count
		count = b.Named(b.Add(count, b.Resize(ZExt, b.Lane(r.mask, b.Const(int64(i))), b.Index)), "count")
	}
	return b.pointers(r, t.Element, b.rowOf(ShapedLike(t, b.Index).(*ir.Vector), before))
}
