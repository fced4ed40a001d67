package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// Conversions to and from floats of 8 bits or fewer, several of which share a register.

// intoPacked reads the register that a conversion writes a part of, and packedTypes its types.
const (
	intoPacked  = " `into` ($existing^):(`undef`)? "
	packedTypes = " `to` type($res) (`into` type($existing)^)?"
)

func amdgpuPackedOps() (ops defs) {
	anyFP8, wider := ir.OneOf{fp8, bf8, fp8FNUZ, bf8FNUZ}, ir.OneOf{ir.F32, ir.F16, ir.BF16}
	fourFP8 := vectorAmong(anyFP8, 4)
	scaledRegister := anyAmong(vectorAmong(ir.OneOf{fp8, bf8}, 4), vectorAmong(ir.OneOf{fp4}, 8))
	f32, byteIndex, nibbleIndex := exactly(ir.F32), i32Among(0, 1, 2, 3), i32Among(0, 1, 2, 3, 4, 5, 6, 7)
	ops.add(&ir.Def{
		Name:     "amdgpu.ext_packed_fp8",
		Summary:  "Widens one, or a pair, of up to four 8-bit floats to f32.",
		Format:   "attr-dict $source `[` $index `]` `:` type($source) `to` type($res)",
		Operands: valueDefs{one("source", anyAmong(scalarAmong(anyFP8...), vectorAmong(anyFP8, 1, 2, 3, 4)))},
		Results:  valueDefs{one("res", anyAmong(scalarAmong(ir.F32), vectorAmong(ir.OneOf{ir.F32}, 2)))},
		Attrs:    attrs{required("index", byteIndex)},
		Traits:   ir.Pure,
	}, &ir.Def{
		Name:    "amdgpu.packed_trunc_2xfp8",
		Summary: "Rounds two f32 to 8-bit floats, and puts them in one half of a vector of four.",
		Format: "attr-dict $sourceA `,` ($sourceB^):(`undef`)?" + intoPacked +
			"`[` `word` $wordIndex `]` `:` type($sourceA)" + packedTypes,
		Operands: valueDefs{one("sourceA", f32), optional("sourceB", f32), optional("existing", fourFP8)},
		Results:  valueDefs{one("res", fourFP8)},
		Attrs:    attrs{required("wordIndex", i32Among(0, 1))},
		Traits:   ir.Pure | ir.AttrSizedOperandSegments,
		Verify:   checkExistingType,
	}, &ir.Def{
		Name:    "amdgpu.packed_stoch_round_fp8",
		Summary: "Rounds an f32 to an 8-bit float by the given random bits, and puts it in a vector of four.",
		Format: "attr-dict $source `+` $stochiasticParam" + intoPacked +
			"`[` $storeIndex `]` `:` type($source)" + packedTypes,
		Operands: valueDefs{
			one("source", f32), one("stochiasticParam", exactly(ir.I32)), optional("existing", fourFP8),
		},
		Results: valueDefs{one("res", fourFP8)},
		Attrs:   attrs{required("storeIndex", byteIndex)},
		Traits:  ir.Pure,
		Verify:  checkExistingType,
	}, &ir.Def{
		Name:    "amdgpu.scaled_ext_packed",
		Summary: "Widens a pair of small floats, and multiplies them by a power of two.",
		Format:  "attr-dict $source `[` $index `]` `,` $scale `:` type($source) `to` type($res)",
		Operands: valueDefs{
			one("source", anyAmong(
				vectorAmong(ir.OneOf{fp8, bf8}, 1, 2, 3, 4), vectorAmong(ir.OneOf{fp4}, 1, 2, 3, 4, 5, 6, 7, 8))),
			one("scale", f32),
		},
		Results: valueDefs{one("res", vectorAmong(wider, 2))},
		Attrs:   attrs{required("index", nibbleIndex)},
		Traits:  ir.Pure,
	}, &ir.Def{
		Name:    "amdgpu.packed_scaled_trunc",
		Summary: "Divides a pair of floats by a power of two, rounds them to small floats, and puts them in a vector.",
		Format:  "attr-dict $source" + intoPacked + "`[` $index `]` `,` $scale `:` type($source)" + packedTypes,
		Operands: valueDefs{
			one("source", vectorAmong(wider, 1, 2)), one("scale", f32), optional("existing", scaledRegister),
		},
		Results: valueDefs{one("res", scaledRegister)},
		Attrs:   attrs{required("index", nibbleIndex)},
		Traits:  ir.Pure,
		Verify:  checkExistingType,
	}, &ir.Def{
		Name:    "amdgpu.scaled_ext_packed_matrix",
		Summary: "Widens a lane's part of a matrix of small floats, by scales that other lanes hold.",
		Format: "attr-dict $source `scale` `(` $scale `)` `blockSize` `(` $blockSize `)`" +
			" `firstScaleLane` `(` $firstScaleLane `)` `firstScaleByte` `(` $firstScaleByte `)`" +
			" `:` type($source) `,` type($scale) `->` type($res)",
		Operands: valueDefs{
			one("source", anyAmong(vectorAmong(ir.OneOf{fp4, fp8, bf8}, 8), vectorAmong(ir.OneOf{fp6, bf6}, 16))),
			one("scale", vectorAmong(ir.OneOf{e8m0}, 4)),
		},
		Results: valueDefs{one("res", vectorAmong(wider, 8, 16))},
		Attrs: attrs{
			required("blockSize", i32Among(16, 32)), required("firstScaleLane", i32Among(0, 16)),
			required("firstScaleByte", byteIndex),
		},
		Traits: ir.Pure,
		Verify: verifyScaledExtMatrix,
	})
	return ops
}

func checkExistingType(c *ir.Checker, op *ir.Op) {
	existing, result := op.TypeOf("existing"), op.TypeOf("res")
	if existing != nil && existing != result {
		c.Errorf(op.TypeSpan("existing"), ir.CodeType, "this replaces a part of a %s, so it cannot give a %s",
			existing, result)
	}
}

func verifyScaledExtMatrix(c *ir.Checker, op *ir.Op) {
	from, to := op.TypeOf("source").(*ir.Vector), op.TypeOf("res").(*ir.Vector)
	if !slices.Equal(from.Shape, to.Shape) {
		c.Errorf(op.TypeSpan("res"), ir.CodeType, "widening keeps the shape of %s, which %s does not have", from, to)
	}
	blockSize, _ := op.Int("blockSize")
	lane, _ := op.Int("firstScaleLane")
	firstByte, _ := op.Int("firstScaleByte")
	var allowed []int64
	switch {
	case ir.BitWidth(from.Element) < 8:
		allowed = []int64{0, blockSize / 16}
	case blockSize == 16:
		allowed = []int64{lane / 8}
	default:
		return
	}
	if !slices.Contains(allowed, firstByte) {
		c.Errorf(op.AttrSpan("firstScaleByte"), ir.CodeAttribute,
			"for blocks of %d %s from lane %d, the first byte is %s, not %d",
			blockSize, from.Element, lane, alternatives(allowed), firstByte)
	}
}
