package amdgpu

import (
	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// Barriers, waits, and hints to the scheduler.

func (g gpu) syncRules() map[string]flat.Rule {
	return map[string]flat.Rule{
		"amdgpu.memory_counter_wait": g.waitForCounters,
		"amdgpu.sched_barrier": func(b *flat.Builder, op *ir.Op) {
			b.Call(intrinsics+"sched.barrier", []*flat.Value{i32(dialect.SchedulingMask(op.Attr("opts")))})
		},
	}
}

func (g gpu) lowerBarrier(b *flat.Builder, op *ir.Op) {
	fences := op.Interfaces().Barrier.Fences
	if g.Chip == chip.GFX908 && fences == ir.WorkgroupMemory {
		b.Notef("on %s, llc waits for global memory too at a barrier; "+
			"upstream 22 avoids that with inline assembly", g.Name)
	}
	barrier(b, fences)
}

// barrier waits for the workgroup. llc splits the wait in two where the chip needs that.
func barrier(b *flat.Builder, fences ir.Fenced) {
	fence := func(ordering flat.Ordering) {
		if fences != ir.NoMemory {
			isLocal := fences == ir.WorkgroupMemory
			b.Fence(flat.Sync{Scope: flat.Workgroup, Ordering: ordering, WorkgroupMemoryOnly: isLocal})
		}
	}
	fence(flat.Release)
	b.Barrier(flat.Sync{Scope: flat.Workgroup}, intrinsics+"s.barrier")
	fence(flat.Acquire)
}

func (g gpu) waitForCounters(b *flat.Builder, op *ir.Op) {
	if op.Attr("tensor") != nil {
		g.require(b, "counter of tile transfers", chip.Set{chip.GFX1250})
	}
	if g.Generation < 12 {
		b.Call(intrinsics+"s.waitcnt", []*flat.Value{i32(g.encodeWait(op))})
		return
	}
	for _, counter := range []string{"ds", "load", "store", "exp", "tensor"} {
		if limit, given := op.Int(counter); given {
			name := intrinsics + "s.wait." + counter + "cnt"
			g.requireIntrinsic(b, name)
			b.Call(name, []*flat.Value{flat.Int(ir.I16, limit)})
		}
	}
}

// encodeWait returns the operand of s_waitcnt. A field with all bits set waits for nothing.
func (g gpu) encodeWait(op *ir.Op) int64 {
	field := func(bits int, counters ...string) int64 {
		largest, sum, isGiven := int64(1)<<bits-1, int64(0), false
		for _, counter := range counters {
			limit, given := op.Int(counter)
			sum += int64(uint32(limit))
			isGiven = isGiven || given
		}
		if !isGiven {
			return largest
		}
		return min(sum, largest)
	}
	memory, exports := field(6, "load", "store"), field(3, "exp")
	switch g.Generation {
	case 9:
		return memory>>4<<14 | field(4, "ds")<<8 | exports<<4 | memory&15
	case 10:
		return memory>>4<<14 | field(6, "ds")<<8 | exports<<4 | memory&15
	}
	return memory<<10 | field(6, "ds")<<4 | exports
}
