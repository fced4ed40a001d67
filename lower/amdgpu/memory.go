package amdgpu

import (
	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/llvm"
)

// The ops of memref that depend on the memory space.

func (g gpu) memoryRules() map[string]flat.Rule {
	return map[string]flat.Rule{
		"memref.alloc":              g.allocate,
		"memref.alloca":             g.allocate,
		"memref.realloc":            g.allocate,
		"memref.dealloc":            g.deallocate,
		"memref.global":             g.global,
		"memref.get_global":         g.global,
		"memref.memory_space_cast":  g.castSpace,
		"memref.atomic_rmw":         g.update,
		"memref.generic_atomic_rmw": g.update,
		"memref.copy":               g.copy,
	}
}

func (g gpu) copy(b *flat.Builder, op *ir.Op) {
	if llvm.IsDense(op.TypeOf("source")) && llvm.IsDense(op.TypeOf("target")) {
		g.shared[op.Name()](b, op)
		return
	}
	flat.CopyByElement(b, op)
	b.Notef("this is a loop, as one side is not known to be contiguous; " +
		"upstream 22 calls memrefCopy, which only the host has")
}

func (g gpu) allocate(b *flat.Builder, op *ir.Op) {
	where, onStack := spaceOf(b, op.Result().Type), op.Is("memref.alloca")
	switch {
	case where == chip.Workgroup && !op.Is("memref.realloc"):
		align, _ := op.Int("alignment")
		b.SetMemRefResult(workgroupBuffer(b, op.Result(), align))
		upstream := "calls malloc for it"
		if onStack {
			upstream = "puts it on the stack, which llc rejects"
		}
		b.Notef("this is one fixed piece of workgroup memory, however often the op runs; upstream 22 %s", upstream)
	case onStack && where == chip.Flat:
		g.shared[op.Name()](b, op)
		b.Notef("the buffer is in private memory and is reached by a flat pointer; " +
			"upstream 22 leaves it in space 0, which llc rejects")
	case onStack && where == chip.Private:
		g.shared[op.Name()](b, op)
	case onStack:
		b.Refuse("the stack is in private memory, not in space %d", where)
	case where == chip.Flat || where == chip.Global:
		g.shared[op.Name()](b, op)
		b.Notef("this calls malloc on the device, which must be linked in")
	default:
		b.Refuse("malloc gives global memory, not memory in space %d", where)
	}
}

func (g gpu) deallocate(b *flat.Builder, op *ir.Op) {
	if where := spaceOf(b, op.TypeOf("memref")); where == chip.Flat || where == chip.Global {
		g.shared[op.Name()](b, op)
	} else if where != chip.Workgroup {
		b.Refuse("free takes global memory, not memory in space %d", where)
	}
}

func (g gpu) global(b *flat.Builder, op *ir.Op) {
	var t ir.Type
	if op.Is("memref.global") {
		t = dialect.GlobalType(op)
	} else {
		t = op.Result().Type
	}
	if where := spaceOf(b, t); where == chip.Private || where == chip.FatBuffer {
		b.Refuse("a global cannot be in space %d", where)
	} else if where == chip.Workgroup && ir.Is[*ir.Elements](op.Attr("initial_value")) {
		b.Refuse("workgroup memory cannot have an initial value; upstream 22 accepts one, and llc then rejects it")
	}
	g.shared[op.Name()](b, op)
}

func (g gpu) update(b *flat.Builder, op *ir.Op) {
	where, t := spaceOf(b, op.TypeOf("memref")), op.Result().Type
	switch {
	case ir.BitWidth(t) > 64:
		b.Refuse("an atomic moves at most 64 bits, which %s exceeds", t)
	case where == chip.FatBuffer && t == ir.F64 && op.Keyword("kind") == "assign":
		b.Refuse("llc 22 aborts on an exchange of f64 in a buffer; view the buffer as i64")
	case where == chip.Private && g.Chip == chip.GFX1250 && t != ir.Index && ir.BitWidth(t) < 32:
		b.Refuse("llc 22 aborts on an atomic of %s in the private memory of %s; "+
			"no other thread sees that, so load and store", t, g.Name)
	}
	flat.Shared(op.Name())(b, op)
}

func (g gpu) castSpace(b *flat.Builder, op *ir.Op) {
	checkCast(b, spaceOf(b, op.Uses[0].Type), spaceOf(b, op.Result().Type))
	g.shared[op.Name()](b, op)
}
