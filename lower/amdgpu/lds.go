package amdgpu

import (
	"fmt"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/lower/flat"
)

// The ops that only workgroup memory has.

func (g gpu) ldsRules() map[string]flat.Rule {
	return map[string]flat.Rule{
		"amdgpu.gather_to_lds":      g.gatherToLDS,
		"amdgpu.transpose_load":     g.transposeLoad,
		"gpu.dynamic_shared_memory": dynamicSharedMemory,
	}
}

// elementAddress is for the ops whose indices MLIR does not count. As in upstream, missing ones are 0.
func elementAddress(b *flat.Builder, m flat.MemRef, indices []*flat.Value) *flat.Value {
	if len(indices) > m.Type.Rank() {
		b.Refuse("%s takes at most %d indices, not %d", m.Type, m.Type.Rank(), len(indices))
	}
	for len(indices) < m.Type.Rank() {
		indices = append(indices, b.Const(0))
	}
	return b.Address(m, indices)
}

func (g gpu) gatherToLDS(b *flat.Builder, op *ir.Op) {
	bytes := int64(bitsOf(b.TypeOf(op.Attr("transferType").(ir.TypeAttr).Type)) / 8)
	g.require(b, fmt.Sprintf("load of %d bytes straight into workgroup memory", bytes),
		chip.Where(func(c *chip.Chip) bool { return c.LoadsToLDS(bytes) }))
	if op.Flag("async") {
		b.Notef("LLVM 22 has no asynchronous form of this load, so it is an ordinary one")
	}
	from := elementAddress(b, b.MemRef("src"), b.Operands("srcIndices"))
	to := elementAddress(b, b.MemRef("dst"), b.Operands("dstIndices"))
	b.Call(flat.Mangle(intrinsics+"load.to.lds", from.Type), []*flat.Value{from, to, i32(bytes), i32(0), i32(0)})
}

func (g gpu) transposeLoad(b *flat.Builder, _ *ir.Op) {
	g.require(b, "such transposing load", chip.Set{chip.GFX950})
	m, t := b.MemRef("src"), resultType(b)
	if isSubByte(m.Type.Element) {
		b.Refuse("a memref of %s keeps each element in a byte of its own; view the buffer as i8", m.Type.Element)
	}
	loaded := t
	if flat.Width(t) < 16 {
		loaded = wordsType(bitsOf(t) / 32)
	}
	name := flat.Mangle(fmt.Sprintf("%sds.read.tr%d.b%d", intrinsics, flat.Width(t), bitsOf(t)), loaded)
	address := elementAddress(b, m, b.Operands("srcIndices"))
	b.SetResults(asBits(b, perLane(b.Call(name, []*flat.Value{address}, loaded)), t))
}

// dynamicBytes is the key of the global that stands for the workgroup memory that the launch adds.
type dynamicBytes struct{}

func dynamicSharedMemory(b *flat.Builder, op *ir.Op) {
	// llc puts an external array of no length after all other workgroup memory.
	global := b.Global(dynamicBytes{}, func() *flat.Global {
		return &flat.Global{
			Name: b.FreshSymbol("dynamic_shared_memory"), Source: op,
			Element: ir.I8, Space: chip.Workgroup, Align: 16, External: true,
		}
	})
	b.Notef("its size is the one that the launch chose; upstream 22 makes it 0")
	size := b.Resize(flat.ZExt, hiddenArgument(b, hiddenDynamicBytes, ir.I32), b.Index)
	start := flat.AddressOf(global.Name, chip.Workgroup)
	b.SetMemRefResult(flat.MemRef{Allocated: start, Aligned: start, View: layout.RowMajor(b, []*flat.Value{size})})
}
