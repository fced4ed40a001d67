package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser"
)

// Parts of the formats of the raw buffer ops.
const (
	rawPlace  = "$memref `[` $indices `]` (`sgprOffset` $sgprOffset^)? `:` "
	rawUpdate = "attr-dict $value `->` " + rawPlace + "type($value) `->` type($memref) "
)

func amdgpuDialect() Dialect {
	return Dialect{
		Name: "amdgpu",
		Ops:  amdgpuOps(),
	}
}

func amdgpuOps() (ops defs) {
	halfPair := ir.All{anyVector.Predicate, ir.Length(2), ir.Element{Is: ir.OneOf{ir.F16, ir.BF16}}}
	addable := kindOf("f32, vector<2xf16> or vector<2xbf16>", ir.Any{ir.OneOf{ir.F32}, halfPair})
	f32OrF64 := kindOf("f32 or f64", ir.OneOf{ir.F32, ir.F64})
	ops.add(
		rawBufferOp(&ir.Def{
			Name:       "amdgpu.raw_buffer_load",
			Summary:    "Reads through a buffer resource; past the end, it gives zero.",
			Format:     "attr-dict " + rawPlace + "type($memref) (`,` type($indices)^)? `->` type($value)",
			Results:    valueDefs{one("value", anyType)},
			Interfaces: affecting(reads("memref")),
		}),
		rawBufferOp(&ir.Def{
			Name:       "amdgpu.raw_buffer_store",
			Summary:    "Writes through a buffer resource; past the end, it does nothing.",
			Format:     rawUpdate + "(`,` type($indices)^)?",
			Operands:   valueDefs{one("value", anyType)},
			Interfaces: affecting(writes("memref")),
		}),
		rawBufferOp(&ir.Def{
			Name:       "amdgpu.raw_buffer_atomic_cmpswap",
			Summary:    "Atomically replaces an element of a buffer if it equals the second value, and gives the old one.",
			Format:     "attr-dict $src `,` $cmp `->` " + rawPlace + "type($value) `->` type($memref) `,` type($indices)",
			Operands:   valueDefs{one("src", sameAs("value")), one("cmp", sameAs("value"))},
			Results:    valueDefs{one("value", anyType)},
			Interfaces: affecting(writes("memref"), reads("memref")),
		}),
		rawBufferAtomic("fadd", "Atomically adds a float to an element of a buffer.", addable),
		rawBufferAtomic("fmax", "Atomically raises an element of a buffer to at least a float.", f32OrF64),
		rawBufferAtomic("smax", "Atomically raises an element of a buffer to at least a signed integer.", exactly(ir.I32)),
		rawBufferAtomic("umin", "Atomically lowers an element of a buffer to at most an unsigned integer.", exactly(ir.I32)),
	)
	ops.add(&ir.Def{
		Name:    "amdgpu.fat_raw_buffer_cast",
		Summary: "Views a buffer through a buffer resource, so that plain loads and stores are checked against its bounds.",
		Format: "$source oilist(`validBytes` `(` $validBytes `)` | `cacheSwizzleStride` `(` $cacheSwizzleStride `)`" +
			" | `boundsCheck` `(` $boundsCheck `)` | `resetOffset` $resetOffset) attr-dict `:` type($source) `to` type($result)",
		Operands: valueDefs{
			one("source", rankedMemRef), optional("validBytes", exactly(ir.I64)), optional("cacheSwizzleStride", exactly(ir.Int{Width: 14})),
		},
		Results: valueDefs{one("result", rankedMemRef)},
		Attrs:   attrs{maybe("boundsCheck", boolAttr), maybe("resetOffset", unitAttr)},
		Traits:  ir.Pure | ir.AttrSizedOperandSegments,
		Interfaces: ir.Interfaces{
			View:           &ir.View{Kind: ir.SameView, Source: "source", Unless: "resetOffset"},
			BufferResource: &ir.BufferResource{MemRef: "source", ValidBytes: "validBytes"},
		},
		Verify: verifyFatCast,
	}, &ir.Def{
		Name:    "amdgpu.gather_to_lds",
		Summary: "Copies from global memory straight into workgroup memory, each lane to the slot after the one before.",
		Format: "(`async` $async^)? $src `[` $srcIndices `]` `,` $dst `[` $dstIndices `]` attr-dict" +
			" `:` $transferType `,` type($src) `,` type($dst)",
		Operands:   valueDefs{one("src", rankedMemRef), variadic("srcIndices", indexType), one("dst", rankedMemRef), variadic("dstIndices", indexType)},
		Attrs:      attrs{required("transferType", typeAttr), maybe("async", unitAttr)}, // async is newer than MLIR 22
		Traits:     ir.AttrSizedOperandSegments,
		Interfaces: affecting(reads("src"), writes("dst")),
		Verify:     verifyGatherToLDS,
	}, &ir.Def{
		Name:    "amdgpu.lds_barrier",
		Summary: "Waits for all threads of the workgroup, and for their accesses to workgroup memory alone.",
		Format:  "attr-dict",
	})
	return ops
}

// BoundsChecked reports whether an amdgpu buffer op asks the hardware to check its bounds, as it does by default.
func BoundsChecked(op *ir.Op) bool { return op.Attr("boundsCheck") != ir.Bool(false) }

// rawBufferOp adds what all raw buffer ops have.
func rawBufferOp(def *ir.Def) *ir.Def {
	def.Operands = append(def.Operands,
		one("memref", rankedMemRef), variadic("indices", exactly(ir.I32)), optional("sgprOffset", exactly(ir.I32)))
	def.Attrs = attrs{maybe("boundsCheck", boolAttr), maybe("indexOffset", i32Attr)}
	def.Traits = ir.AttrSizedOperandSegments
	def.BufferResource = &ir.BufferResource{MemRef: "memref"}
	def.Verify = verifyRawBuffer
	return def
}

// rawBufferAtomic declares an update. Only after MLIR 22 does it give the old element, so it does if the line names one.
func rawBufferAtomic(kind, summary string, value ir.Constraint) *ir.Def {
	return rawBufferOp(&ir.Def{
		Name:       "amdgpu.raw_buffer_atomic_" + kind,
		Summary:    summary,
		Format:     rawUpdate + "`,` type($indices)",
		Operands:   valueDefs{one("value", value)},
		Results:    valueDefs{optional("oldValue", sameAs("value"))},
		Interfaces: affecting(writes("memref"), reads("memref")),
		Build: func(b *ir.Builder) {
			if b.Op.Node.Pieces[0].Role == parser.Result {
				b.SetResults([]ir.Type{b.Op.TypeOf("value")})
			}
		},
	})
}

func verifyRawBuffer(c *ir.Checker, op *ir.Op) {
	if !op.Is("amdgpu.raw_buffer_atomic_smax") && !op.Is("amdgpu.raw_buffer_atomic_umin") {
		checkElementsMatch(c, op, "value", "memref")
	}
	if t := op.MemRef("memref"); !inGlobalMemory(t) {
		c.Errorf(op.TypeSpan("memref"), CodeMemorySpace, "a raw buffer is in global memory, not in space %s", t.Space)
	}
	checkIndices(c, op, "memref", "indices")
	if first := op.Operand("indices"); first != nil {
		if at, written := first.TypeSpan(); !written {
			c.Errorf(at, ir.CodeOperandCount, "the list of types has none for %s", first.Ref())
		}
	}
}

var fatRawBuffer = ir.DialectAttr{Name: "#amdgpu.address_space", Body: "fat_raw_buffer"}

// inSpace reports whether a memref is in a memory space, given by its number and by its name.
func inSpace(t *ir.MemRef, number int64, name ir.DialectAttr) bool {
	n, isNumber := t.Space.(ir.IntAttr)
	return isNumber && n.Value == number || t.Space == name
}

func inGlobalMemory(t *ir.MemRef) bool {
	return t.Space == nil || inSpace(t, 1, ir.DialectAttr{Name: "#gpu.address_space", Body: "global"})
}

func verifyFatCast(c *ir.Checker, op *ir.Op) {
	from := op.MemRef("source")
	kept := from.Layout
	if op.Flag("resetOffset") && kept != nil {
		strided, ok := kept.(*ir.Strided)
		if !ok {
			c.Errorf(op.TypeSpan("source"), ir.CodeType, "only the offset of a strided<...> layout can be reset, not that of %s", kept)
			return
		}
		kept = &ir.Strided{Strides: strided.Strides, Offset: ir.Static(0)}
		plain, _ := layout.Of(ir.NewMemRef(from.Shape, from.Element, nil, nil))
		if (from.Rank() <= 1 || ir.CountDynamic(from.Shape) == 0) && slices.Equal(plain.Strides, strided.Strides) {
			kept = nil
		}
	}
	checkInferred(c, op, "result", ir.NewMemRef(from.Shape, from.Element, kept, fatRawBuffer))
}

func verifyGatherToLDS(c *ir.Checker, op *ir.Op) {
	src, dst := op.MemRef("src"), op.MemRef("dst")
	view, strided := layout.Of(dst)
	if last := dst.Rank() - 1; last >= 0 && (!strided || !view.Strides[last].Is(1) && !dst.Shape[last].Is(1)) {
		c.Errorf(op.TypeSpan("dst"), CodeUnitStride, "the last dimension of %s must be contiguous", dst)
	}
	checkElementsMatch(c, op, "dst", "src")
	moved := op.Attr("transferType").(ir.TypeAttr).Type
	bits := int64(ir.BitWidth(ir.ElementOf(moved)))
	if v, ok := moved.(*ir.Vector); ok {
		bits *= v.Len()
	}
	if !slices.Contains([]int64{8, 16, 32, 96, 128}, bits) {
		c.Errorf(op.AttrSpan("transferType"), ir.CodeType, "a lane moves 8, 16, 32, 96 or 128 bits, but %s has %d", moved, bits)
	}
	if !inGlobalMemory(src) && !inSpace(src, 7, fatRawBuffer) {
		c.Errorf(op.TypeSpan("src"), CodeMemorySpace, "the source is in global memory or a fat raw buffer, not in space %s", src.Space)
	}
	if !inSpace(dst, 3, ir.DialectAttr{Name: "#gpu.address_space", Body: "workgroup"}) {
		c.Errorf(op.TypeSpan("dst"), CodeMemorySpace, "the destination is in workgroup memory, which %s is not", dst)
	}
}
