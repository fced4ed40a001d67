package amdgpu

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/llvm"
)

// Functions, the ids of threads, and barriers.

func (g gpu) kernelRules() map[string]flat.Rule {
	return map[string]flat.Rule{
		"gpu.module": (*flat.Builder).Symbols,
		"gpu.func":   g.function, "func.func": g.function, "gpu.return": g.shared["func.return"],

		"gpu.thread_id": alongAxis(threadID), "gpu.block_id": alongAxis(blockID),
		"gpu.block_dim": alongAxis(blockSize), "gpu.grid_dim": alongAxis(gridSize),
		"gpu.global_id": alongAxis(func(b *flat.Builder, axis int) *flat.Value {
			return b.Add(b.Mul(blockID(b, axis), blockSize(b, axis)), threadID(b, axis))
		}),
		"gpu.lane_id": func(b *flat.Builder, _ *ir.Op) {
			low := intrinsic(b, "mbcnt.lo", ir.I32, i32(-1), i32(0))
			b.SetResults(b.Resize(flat.ZExt, intrinsic(b, "mbcnt.hi", ir.I32, i32(-1), low), b.Index))
		},

		"gpu.barrier":         func(b *flat.Builder, _ *ir.Op) { barrier(b, "") },
		"amdgpu.lds_barrier":  func(b *flat.Builder, _ *ir.Op) { barrier(b, `, !mmra !{!"amdgpu-synchronize-as", !"local"}`) },
		"llvm.call_intrinsic": g.callIntrinsic,
		"cf.assert": func(b *flat.Builder, _ *ir.Op) {
			b.If(b.Operand("arg"), func() []*flat.Value { return nil }, func() []*flat.Value {
				b.Call("llvm.trap", nil)
				return nil
			})
		},
	}
}

// maxThreads is the most that a workgroup has on any of the chips.
const maxThreads = 1024

func (g gpu) function(b *flat.Builder, op *ir.Op) {
	isKernel := dialect.IsKernel(op)
	if isKernel && len(dialect.Signature(op).Results) > 0 {
		b.Refuse("a kernel returns nothing")
	}
	f := llvm.Define(b, op, g.barePointers || op.Flag("llvm.bareptr"), func() { defineAttributions(b, op) })
	f.Attributes = append(f.Attributes, `"target-cpu"="`+g.Name+`"`)
	if !isKernel {
		return
	}
	g.checkWorkgroupMemory(b, op)
	f.Convention, f.Private = "amdgpu_kernel", false
	size := dialect.DeclaredSizes(op, "known_block_size")
	if size != nil && (slices.Max(size) > maxThreads || size[0]*size[1]*size[2] > maxThreads) {
		b.Notef("a workgroup of %d * %d * %d threads cannot be launched, as %s allows %d", size[0], size[1], size[2], g.Name, maxThreads)
		size = nil
	}
	f.Attributes = append(f.Attributes, `"uniform-work-group-size"="true"`)
	if size == nil {
		f.Attributes = append(f.Attributes, `"amdgpu-flat-work-group-size"="1,256"`) // upstream's default
		return
	}
	f.Attributes = append(f.Attributes, fmt.Sprintf(`"amdgpu-flat-work-group-size"="%d,%[1]d"`, size[0]*size[1]*size[2]),
		fmt.Sprintf("!reqd_work_group_size !{i32 %d, i32 %d, i32 %d}", size[0], size[1], size[2]))
}

func alongAxis(read func(b *flat.Builder, axis int) *flat.Value) flat.Rule {
	return func(b *flat.Builder, op *ir.Op) { b.SetResults(read(b, dialect.Axis(op))) }
}

func threadID(b *flat.Builder, axis int) *flat.Value {
	return b.Resize(flat.ZExt, intrinsic(b, "workitem.id."+"xyz"[axis:axis+1], ir.I32), b.Index)
}

func blockID(b *flat.Builder, axis int) *flat.Value {
	return b.Resize(flat.ZExt, intrinsic(b, "workgroup.id."+"xyz"[axis:axis+1], ir.I32), b.Index)
}

// The hidden arguments of a kernel start with three counts of workgroups, and then three sizes of one.
func gridSize(b *flat.Builder, axis int) *flat.Value {
	return launchSize(b, "known_grid_size", axis, 0, ir.Int{Width: 32})
}

func blockSize(b *flat.Builder, axis int) *flat.Value {
	return launchSize(b, "known_block_size", axis, 12, ir.Int{Width: 16})
}

func launchSize(b *flat.Builder, declared string, axis int, listAt int64, t ir.Int) *flat.Value {
	if sizes := dialect.DeclaredSizes(b.Current().Source, declared); sizes != nil {
		return b.Const(sizes[axis])
	}
	hidden := b.Named(intrinsic(b, "implicitarg.ptr", flat.Pointer{Space: chip.Constant}), "hidden")
	address := b.Step(hidden, ir.I8, b.Const(listAt+int64(axis*t.Width/8)), "inbounds")
	size := b.Emit(&flat.Instr{Op: flat.Load, Args: []*flat.Value{address}, Removable: true}, t).Result()
	return b.Resize(flat.ZExt, size, b.Index)
}

// barrier waits for the workgroup. llc splits the wait in two where the chip needs that.
func barrier(b *flat.Builder, metadata string) {
	b.Emit(&flat.Instr{Op: flat.Fence, Text: `syncscope("workgroup") release` + metadata})
	b.Call(intrinsics+"s.barrier", nil)
	b.Emit(&flat.Instr{Op: flat.Fence, Text: `syncscope("workgroup") acquire` + metadata})
}
