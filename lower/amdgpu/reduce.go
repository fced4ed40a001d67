package amdgpu

import (
	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// Reductions over a wave or a workgroup. Upstream leaves them to passes of their own.

func (g gpu) reductionRules() map[string]flat.Rule {
	return map[string]flat.Rule{"gpu.subgroup_reduce": g.reduceSubgroup, "gpu.all_reduce": g.reduceWorkgroup}
}

// combine is the current op's operation on two values.
func combine(b *flat.Builder, x, y *flat.Value) *flat.Value {
	op := b.Op
	element, kind := ir.ElementOf(op.Result().Type), op.Keyword("op")
	if kind == "" {
		body := op.Region("body")
		if len(body.Blocks) > 1 {
			b.Refuse("its body has several blocks")
		}
		return b.Inline(body, [][]*flat.Value{{x}, {y}}, []ir.Type{element})[0][0]
	}
	isFloat := ir.Is[ir.Float](element)
	if isFloat && !ir.Is[ir.Float](flat.ScalarOf(x.Type)) {
		b.Refuse("%s is only stored, and has no arithmetic", element)
	}
	switch {
	case isFloat && (kind == "add" || kind == "mul"):
		kind += "f"
	case kind == "add" || kind == "mul" || kind == "and" || kind == "or" || kind == "xor":
		kind += "i"
	}
	return b.Combine(kind, x, y)
}

func (g gpu) reduceSubgroup(b *flat.Builder, op *ir.Op) {
	size, isClustered := op.Int("cluster_size")
	stride, isStrided := op.Int("cluster_stride")
	if !isClustered {
		size = int64(g.wave(op))
	}
	if !isStrided {
		stride = 1
	}
	span := int64(uint32(size)) * int64(uint32(stride))
	g.requireLanes(b, span)
	b.Notef("this is a butterfly of permutations, in which all lanes must be active; %s", notInUpstream)
	own, partial := laneID(b), b.Operand("value")
	for distance := stride; distance < span; distance *= 2 {
		partial = combine(b, partial, fromLane(b, partial, b.Binary(flat.Xor, own, i32(distance))))
	}
	b.SetResults(partial)
}

// reduceWorkgroup lets the first lane of each wave store its wave's result, and then every thread combine those.
func (g gpu) reduceWorkgroup(b *flat.Builder, op *ir.Op) {
	b.Notef("this goes through workgroup memory, between two barriers; upstream 22 needs a pass of its own first")
	wave, value := int64(g.wave(op)), b.Operand("value")
	own, thread, threads := laneID(b), g.flatThreadID(b), g.threadCount(b)
	lanes := b.Named(b.Sub(threads, b.Sub(thread, own)), "lanes") // the last wave may not be full
	for distance := int64(1); distance < wave; distance *= 2 {
		partner := b.Binary(flat.Xor, own, i32(distance))
		both := combine(b, value, fromLane(b, value, partner))
		value = b.Select(b.Compare("ult", partner, lanes), both, value)
	}

	partials := b.Global(op, func() *flat.Global {
		return &flat.Global{
			Name: b.FreshSymbol(b.Current().Name + ".partials"), Source: op,
			Element: value.Type, Len: chip.MaxThreads / wave, Space: chip.Workgroup, Private: true,
		}
	})
	slotOf := func(thread *flat.Value) *flat.Value {
		number := b.Resize(flat.ZExt, b.Binary(flat.UDiv, thread, i32(wave)), b.Index)
		return b.Step(flat.AddressOf(partials.Name, chip.Workgroup), value.Type, number, "inbounds")
	}
	b.If(b.Compare("eq", own, i32(0)), func() []*flat.Value {
		b.Emit(&flat.Instr{Op: flat.Store, Args: []*flat.Value{value, slotOf(thread)}})
		return nil
	}, nil)
	barrier(b, ir.WorkgroupMemory)

	first := b.Compute(flat.Load, value.Type, slotOf(i32(0)))
	laterWaves := flat.Range{Name: "wave", Lower: i32(wave), Upper: threads, Step: i32(wave), Unsigned: true}
	total := b.For(laterWaves, []*flat.Value{first}, func(start *flat.Value, sum []*flat.Value) []*flat.Value {
		return []*flat.Value{combine(b, sum[0], b.Compute(flat.Load, value.Type, slotOf(start)))}
	})
	barrier(b, ir.WorkgroupMemory) // so that the op can run again
	b.SetResults(total...)
}
