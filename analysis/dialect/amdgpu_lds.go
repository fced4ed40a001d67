package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

// The ops for the local data share, which is AMD's name for workgroup memory.

func amdgpuLDSOps() (ops defs) {
	ops.add(&ir.Def{
		Name:    "amdgpu.gather_to_lds",
		Summary: "Copies from global memory straight into workgroup memory, with the lanes in consecutive slots.",
		Format: "(`async` $async^)? $src `[` $srcIndices `]` `,` $dst `[` $dstIndices `]` attr-dict" +
			" `:` $transferType `,` type($src) `,` type($dst)",
		Operands: valueDefs{
			one("src", rankedMemRef), variadic("srcIndices", indexType),
			one("dst", rankedMemRef), variadic("dstIndices", indexType),
		},
		Attrs:  attrs{required("transferType", typeAttr), maybe("async", unitAttr)}, // async is newer than MLIR 22
		Traits: ir.AttrSizedOperandSegments,
		Interfaces: ir.Interfaces{
			Effects: effects{reads("src"), writes("dst")},
			Moves: []ir.Move{
				{MemRef: "src", Indices: "srcIndices", Data: "transferType"},
				{MemRef: "dst", Indices: "dstIndices", Data: "transferType", InLaneOrder: true},
			},
		},
		Verify: verifyGatherToLDS,
	}, &ir.Def{
		Name:     "amdgpu.transpose_load",
		Summary:  "Reads rows of a matrix from workgroup memory, and gives each lane a part of a column.",
		Format:   "$src `[` $srcIndices `]` attr-dict `:` type($src) `->` type($result)",
		Operands: valueDefs{one("src", rankedMemRef), variadic("srcIndices", indexType)},
		Results: valueDefs{
			one("result", kindOf("a vector of rank 1 or more", anyVector.Predicate, ir.Not{Of: ir.Rank(0)})),
		},
		Interfaces: ir.Interfaces{
			Effects: effects{reads("src")},
			Moves:   []ir.Move{{MemRef: "src", Indices: "srcIndices", Data: "result"}},
		},
		Verify: verifyTransposeLoad,
	}, &ir.Def{
		Name:       "amdgpu.lds_barrier",
		Summary:    "Waits for all threads of the workgroup, and for their accesses to workgroup memory alone.",
		Format:     "attr-dict",
		Interfaces: ir.Interfaces{Barrier: &ir.Barrier{Fences: ir.WorkgroupMemory, CountsWaves: true}},
	})
	return ops
}

func verifyGatherToLDS(c *ir.Checker, op *ir.Op) {
	src, dst := op.MemRef("src"), op.MemRef("dst")
	view, strided := layout.Of(dst)
	if last := dst.Rank() - 1; last >= 0 && (!strided || !view.Strides[last].Is(1) && !dst.Shape[last].Is(1)) {
		c.Errorf(op.TypeSpan("dst"), CodeUnitStride, "the last dimension of %s must be contiguous", dst)
	}
	checkElementsMatch(c, op, "dst", "src")
	moved := op.Attr("transferType").(ir.TypeAttr).Type
	bits := int64(ir.BitWidth(ir.ElementOf(moved))) * laneCount(moved)
	if !slices.Contains([]int64{8, 16, 32, 96, 128}, bits) {
		c.Errorf(op.AttrSpan("transferType"), ir.CodeType,
			"a lane moves 8, 16, 32, 96 or 128 bits, but %s has %d", moved, bits)
	}
	if !inGlobalMemory(src) && !inSpace(src, 7, fatRawBuffer) {
		c.Errorf(op.TypeSpan("src"), CodeMemorySpace,
			"the source is in global memory or a fat raw buffer, not in space %s", src.Space)
	}
	checkInWorkgroupMemory(c, op, "dst", "destination")
}

// transposedLengths gives how many elements of each width a lane gets.
var transposedLengths = map[int]int64{4: 16, 6: 16, 8: 8, 16: 4}

func verifyTransposeLoad(c *ir.Checker, op *ir.Op) {
	checkInWorkgroupMemory(c, op, "src", "source")
	t := op.TypeOf("result").(*ir.Vector)
	switch want := transposedLengths[ir.BitWidth(t.Element)]; {
	case want == 0:
		c.Errorf(op.TypeSpan("result"), ir.CodeType, "the elements have 4, 6, 8 or 16 bits, which %s has not",
			t.Element)
	case want != t.Len():
		c.Errorf(op.TypeSpan("result"), ir.CodeType, "a lane gets %d elements of %s, not %d", want, t.Element, t.Len())
	}
}
