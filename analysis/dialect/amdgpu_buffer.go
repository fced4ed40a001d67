package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser"
)

// Parts of the formats of the raw buffer ops. The clauses with parentheses are newer than MLIR 22.
const (
	rawOptions = "(`boundsCheck` `(` $boundsCheck^ `)`)? attr-dict "
	rawPlace   = "$memref `[` $indices `]` oilist(`indexOffset` `(` $indexOffset `)` | `sgprOffset` $sgprOffset) `:` "
	rawUpdate  = rawOptions + "$value `->` " + rawPlace + "type($value) `->` type($memref) "
)

func amdgpuBufferOps() (ops defs) {
	halfPair := ir.All{anyVector.Predicate, ir.Length(2), ir.Element{Is: ir.OneOf{ir.F16, ir.BF16}}}
	addable := kindOf("f32, vector<2xf16> or vector<2xbf16>", ir.Any{ir.OneOf{ir.F32}, halfPair})
	f32OrF64 := kindOf("f32 or f64", ir.OneOf{ir.F32, ir.F64})
	ops.add(
		rawBufferOp(&ir.Def{
			Name:       "amdgpu.raw_buffer_load",
			Summary:    "Reads through a buffer resource; past the end, it gives zero.",
			Format:     rawOptions + rawPlace + "type($memref) (`,` type($indices)^)? `->` type($value)",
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
			Name:    "amdgpu.raw_buffer_atomic_cmpswap",
			Summary: "Atomically replaces an element of a buffer if it equals the second value, and gives the old one.",
			Format: rawOptions + "$src `,` $cmp `->` " + rawPlace +
				"type($value) `->` type($memref) `,` type($indices)",
			Operands:   valueDefs{one("src", sameAs("value")), one("cmp", sameAs("value"))},
			Results:    valueDefs{one("value", anyType)},
			Interfaces: affecting(writes("memref"), reads("memref")),
		}),
		rawBufferAtomic("fadd", "Atomically adds a float to an element of a buffer.", addable),
		rawBufferAtomic("fmax", "Atomically raises an element of a buffer to at least a float.", f32OrF64),
	)
	i32 := exactly(ir.I32)
	for _, def := range (defs{
		rawBufferAtomic("smax", "Atomically raises an element of a buffer to at least a signed integer.", i32),
		rawBufferAtomic("umin", "Atomically lowers an element of a buffer to at most an unsigned integer.", i32),
	}) {
		def.Verify = checkRawPlace // MLIR lets these two work on a buffer of any elements
		ops.add(def)
	}
	ops.add(&ir.Def{
		Name:    "amdgpu.fat_raw_buffer_cast",
		Summary: "Views a buffer through a buffer resource, which checks the bounds of plain loads and stores.",
		Format: "$source oilist(`validBytes` `(` $validBytes `)`" +
			" | `cacheSwizzleStride` `(` $cacheSwizzleStride `)`" +
			" | `boundsCheck` `(` $boundsCheck `)` | `resetOffset` $resetOffset)" +
			" attr-dict `:` type($source) `to` type($result)",
		Operands: valueDefs{
			one("source", rankedMemRef), optional("validBytes", exactly(ir.I64)),
			optional("cacheSwizzleStride", exactly(ir.Int{Width: 14})),
		},
		Results: valueDefs{one("result", rankedMemRef)},
		Attrs:   attrs{maybe("boundsCheck", boolAttr), maybe("resetOffset", unitAttr)},
		Traits:  ir.Pure | ir.AttrSizedOperandSegments,
		Interfaces: ir.Interfaces{
			View:           &ir.View{Kind: ir.SameView, Source: "source", Unless: "resetOffset"},
			BufferResource: &ir.BufferResource{MemRef: "source", ValidBytes: "validBytes"},
		},
		Verify: verifyFatCast,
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
	def.Moves = []ir.Move{
		{MemRef: "memref", Indices: "indices", Data: "value", Offsets: []string{"indexOffset", "sgprOffset"}},
	}
	def.Verify = verifyRawBuffer
	return def
}

// rawBufferAtomic declares an update. Only after MLIR 22 does it give the old element,
// so it has that result if the line names one.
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
	checkElementsMatch(c, op, "value", "memref")
	checkRawPlace(c, op)
}

func checkRawPlace(c *ir.Checker, op *ir.Op) {
	if t := op.MemRef("memref"); !inGlobalMemory(t) {
		c.Errorf(op.TypeSpan("memref"), CodeMemorySpace, "a raw buffer is in global memory, not in space %s", t.Space)
	}
	checkIndices(c, op, "memref", "indices")
	if first := op.Operand("indices"); first != nil {
		at, written := first.TypeSpan()
		if !written {
			c.Errorf(at, ir.CodeOperandCount, "the list of types has none for %s", first.Ref())
		}
	}
}

func verifyFatCast(c *ir.Checker, op *ir.Op) {
	from := op.MemRef("source")
	kept := from.Layout
	if op.Flag("resetOffset") && kept != nil {
		strided, ok := kept.(*ir.Strided)
		if !ok {
			c.Errorf(op.TypeSpan("source"), ir.CodeType,
				"only the offset of a strided<...> layout can be reset, not that of %s", kept)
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
