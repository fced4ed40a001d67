package amdgpu

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// The numbers that place a thread.

var axes = []string{"x", "y", "z"}

var idKinds = []ir.Computation{
	ir.ThreadID, ir.BlockID, ir.BlockDim, ir.GridDim, ir.GlobalID,
	ir.LaneID, ir.SubgroupID, ir.SubgroupSize, ir.NumSubgroups,
	ir.ClusterID, ir.ClusterDim, ir.ClusterBlockID, ir.ClusterDimBlocks,
}

func (g gpu) lowerID(b *flat.Builder, op *ir.Op) {
	id := flat.ID{Kind: op.Interfaces().Computes, Axis: dialect.Axis(op)}
	if id.Kind == ir.SubgroupID || id.Kind == ir.NumSubgroups {
		b.Notef("this counts threads along x first, as waves are filled; %s", notInUpstream)
	}
	b.SetResults(g.id(b, id, b.TypeOf(op.Result().Type)))
}

const notInUpstream = "--convert-gpu-to-rocdl in upstream 22 does not lower it"

// id reads one as an integer of type t.
func (g gpu) id(b *flat.Builder, id flat.ID, t flat.Type) *flat.Value {
	other := func(kind ir.Computation) *flat.Value { return g.id(b, flat.ID{Kind: kind, Axis: id.Axis}, t) }
	kernel, wave := b.Current().Source, flat.Int(t, int64(g.wave(b.Op)))
	var v *flat.Value
	switch id.Kind {
	case ir.ThreadID:
		v = readRegister(b, id, "workitem.id")
	case ir.BlockID:
		v = readRegister(b, id, "workgroup.id")
	case ir.BlockDim:
		v = launchSize(b, dialect.BlockSize(kernel), id.Axis, hiddenBlockSizes, ir.I16)
	case ir.GridDim:
		v = launchSize(b, dialect.GridSize(kernel), id.Axis, hiddenGridSizes, ir.I32)
	case ir.GlobalID:
		v = b.Add(b.Mul(other(ir.BlockID), other(ir.BlockDim)), other(ir.ThreadID))
	case ir.LaneID:
		v = laneID(b)
	case ir.SubgroupSize:
		v = wave
	case ir.SubgroupID:
		v = firstLane(b, b.Binary(flat.UDiv, g.flatThreadID(b), b.Resize(flat.ZExt, wave, ir.I32)))
	case ir.NumSubgroups:
		threads := b.Resize(flat.ZExt, g.threadCount(b), t)
		v = b.Binary(flat.UDiv, b.Add(threads, b.Sub(wave, flat.Int(t, 1))), wave)
	default:
		v = g.clusterID(b, id)
	}
	return b.Resize(flat.ZExt, v, t)
}

func (g gpu) clusterID(b *flat.Builder, id flat.ID) *flat.Value {
	g.require(b, "clusters of workgroups", chip.Set{chip.GFX1250})
	switch id.Kind {
	case ir.ClusterID:
		return readRegister(b, id, "cluster.id")
	case ir.ClusterBlockID:
		return readRegister(b, id, "cluster.workgroup.id")
	}
	last := intrinsic(b, "cluster.workgroup.max.id."+axes[id.Axis], ir.I32)
	blocks := b.Add(last, i32(1))
	if id.Kind == ir.ClusterDimBlocks {
		return blocks
	}
	return b.Binary(flat.UDiv, g.id(b, flat.ID{Kind: ir.GridDim, Axis: id.Axis}, ir.I32), blocks)
}

// readRegister reads an id that the hardware provides, and tells LLVM its bounds.
func readRegister(b *flat.Builder, id flat.ID, name string) *flat.Value {
	v := b.Named(b.ReadID(id, intrinsics+name+"."+axes[id.Axis], ir.I32), "id")
	low, high := rangeOf(b, id)
	if 0 <= low && low < high && high < 1<<31 {
		v.Def.Flags = []string{fmt.Sprintf("range(i32 %d, %d)", low, high)}
	}
	return v
}

// rangeOf returns the least value of an id and one more than the largest, or zeros.
// What the current op says of its own id comes before the sizes that its function is known to have.
func rangeOf(b *flat.Builder, id flat.ID) (low, high int64) {
	if op := b.Op; op.Computes(id.Kind) {
		if written, ok := op.Attr("range").(ir.DialectAttr); ok {
			_, _ = fmt.Sscanf(written.Body, "i32, %d, %d", &low, &high)
			return low, high
		}
		if bound, given := op.Int("upper_bound"); given {
			return 0, bound
		}
	}
	var sizes []int64
	switch id.Kind {
	case ir.ThreadID:
		sizes = dialect.BlockSize(b.Current().Source)
	case ir.BlockID:
		sizes = dialect.GridSize(b.Current().Source)
	}
	if sizes == nil {
		return 0, 0
	}
	return 0, sizes[id.Axis]
}

func laneID(b *flat.Builder) *flat.Value {
	low := intrinsic(b, "mbcnt.lo", ir.I32, i32(-1), i32(0))
	lane := b.ReadID(flat.ID{Kind: ir.LaneID, Axis: flat.NoAxis}, intrinsics+"mbcnt.hi", ir.I32, i32(-1), low)
	return b.Named(lane, "lane")
}

// flatThreadID numbers the threads of a workgroup in the order in which they fill its waves.
func (g gpu) flatThreadID(b *flat.Builder) *flat.Value {
	number := i32(0)
	for axis := range slices.Backward(axes) {
		size := g.id(b, flat.ID{Kind: ir.BlockDim, Axis: axis}, ir.I32)
		if !size.Is(1) {
			number = b.Add(b.Mul(number, size), g.id(b, flat.ID{Kind: ir.ThreadID, Axis: axis}, ir.I32))
		}
	}
	return b.Named(number, "thread")
}

func (g gpu) threadCount(b *flat.Builder) *flat.Value {
	count := i32(1)
	for axis := range axes {
		count = b.Mul(count, g.id(b, flat.ID{Kind: ir.BlockDim, Axis: axis}, ir.I32))
	}
	return b.Named(count, "threads")
}

// Where the hidden arguments of a kernel hold what the launch chose, in bytes.
const (
	hiddenGridSizes    = 0
	hiddenBlockSizes   = 12
	hiddenDynamicBytes = 120
)

func launchSize(b *flat.Builder, known []int64, axis int, listAt int64, t ir.Type) *flat.Value {
	if known != nil {
		return b.Const(known[axis])
	}
	return hiddenArgument(b, listAt+int64(axis*ir.BitWidth(t)/8), t)
}

func hiddenArgument(b *flat.Builder, at int64, t ir.Type) *flat.Value {
	hidden := b.Named(intrinsic(b, "implicitarg.ptr", flat.Pointer{Space: chip.Constant}), "hidden")
	address := b.Step(hidden, ir.I8, b.Const(at), "inbounds")
	return b.Emit(&flat.Instr{Op: flat.Load, Args: []*flat.Value{address}, Removable: true}, t).Result()
}
