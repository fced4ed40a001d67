package amdgpu

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// Conversions to and from floats of 8 bits or fewer.

func (g gpu) packedRules() map[string]flat.Rule {
	return map[string]flat.Rule{
		"amdgpu.ext_packed_fp8":           g.widen,
		"amdgpu.packed_trunc_2xfp8":       g.roundPair,
		"amdgpu.packed_stoch_round_fp8":   g.roundRandomly,
		"amdgpu.scaled_ext_packed":        g.widenScaled,
		"amdgpu.packed_scaled_trunc":      g.roundScaled,
		"amdgpu.scaled_ext_packed_matrix": g.widenMatrix,
	}
}

func formatOf(op *ir.Op, name string) string { return chip.FormatName(ir.ElementOf(op.TypeOf(name))) }

// eightBitFormat returns the name of an operand's or a result's 8-bit floats, if the chip converts those.
func (g gpu) eightBitFormat(b *flat.Builder, name string) string {
	t := ir.ElementOf(b.Op.TypeOf(name))
	g.require(b, "conversion of "+t.String(), chipsThatConvert(t))
	return chip.FormatName(t)
}

func chipsThatConvert(t ir.Type) chip.Set {
	return chip.Where(func(c *chip.Chip) bool { return slices.Contains(c.EightBitFloats(), t) })
}

// partIndex returns which of so many parts of a register an attribute picks. A half is picked by a flag.
func partIndex(b *flat.Builder, name string, parts int64) *flat.Value {
	index, _ := b.Op.Int(name)
	if index >= parts {
		b.Refuse("a register holds %d such parts, so the index cannot be %d", parts, index)
	}
	if parts == 2 {
		return flat.Bool(index == 1)
	}
	return i32(index)
}

// existing returns the register of which the current op replaces a part, or else the given one.
// That is zero for undef, as poison would spoil the part that is written too.
func existing(b *flat.Builder, otherwise *flat.Value) *flat.Value {
	if b.Op.Operand("existing") == nil {
		return otherwise
	}
	return asBits(b, onlyRow(b, "existing"), otherwise.Type)
}

func (g gpu) widen(b *flat.Builder, _ *ir.Op) {
	format, word, t := g.eightBitFormat(b, "source"), asWords(b, onlyRow(b, "source")), resultType(b)
	if ir.Is[*ir.Vector](t) {
		b.SetResults(intrinsic(b, "cvt.pk.f32."+format, t, word, partIndex(b, "index", 2)))
		return
	}
	b.SetResults(intrinsic(b, "cvt.f32."+format, t, word, partIndex(b, "index", 4)))
}

func (g gpu) roundPair(b *flat.Builder, op *ir.Op) {
	name, second := "cvt.pk."+g.eightBitFormat(b, "res")+".f32", flat.Float(ir.F32, 0)
	if op.Operand("sourceB") != nil {
		second = b.Operand("sourceB")
	}
	word := intrinsic(b, name, ir.I32, b.Operand("sourceA"), second, existing(b, i32(0)), partIndex(b, "wordIndex", 2))
	b.SetResults(asBits(b, word, resultType(b)))
}

func (g gpu) roundRandomly(b *flat.Builder, _ *ir.Op) {
	word := intrinsic(b, "cvt.sr."+g.eightBitFormat(b, "res")+".f32", ir.I32,
		b.Operand("source"), b.Operand("stochiasticParam"), existing(b, i32(0)), partIndex(b, "storeIndex", 4))
	b.SetResults(asBits(b, word, resultType(b)))
}

// pairsPerWord returns how many pairs of an operand's or a result's elements a register holds.
func pairsPerWord(op *ir.Op, name string) int64 {
	return int64(16 / ir.BitWidth(ir.ElementOf(op.TypeOf(name))))
}

func (g gpu) widenScaled(b *flat.Builder, op *ir.Op) {
	g.require(b, "conversion of a pair by a scale", chip.Set{chip.GFX950})
	name := "cvt.scalef32.pk." + formatOf(op, "res") + "." + formatOf(op, "source")
	word, index := asWords(b, onlyRow(b, "source")), partIndex(b, "index", pairsPerWord(op, "source"))
	b.SetResults(intrinsic(b, name, resultType(b), word, b.Operand("scale"), index))
}

func (g gpu) roundScaled(b *flat.Builder, op *ir.Op) {
	g.require(b, "conversion of a pair by a scale", chip.Set{chip.GFX950})
	register := i32(0)
	if pairsPerWord(op, "res") == 2 {
		register = flat.Int(vectorOf(2, ir.I16), 0)
	}
	element := ir.ElementOf(op.TypeOf("source"))
	pair := asBits(b, onlyRow(b, "source"), vectorOf(2, element))
	args := []*flat.Value{existing(b, register), pair}
	if element == ir.F32 {
		args = []*flat.Value{args[0], b.Lane(pair, i32(0)), b.Lane(pair, i32(1))}
	}
	args = append(args, b.Operand("scale"), partIndex(b, "index", pairsPerWord(op, "res")))
	name := "cvt.scalef32.pk." + formatOf(op, "res") + "." + formatOf(op, "source")
	b.SetResults(asBits(b, intrinsic(b, name, register.Type, args...), resultType(b)))
}

func (g gpu) widenMatrix(b *flat.Builder, op *ir.Op) {
	g.require(b, "conversion of a matrix by scales", chip.Set{chip.GFX1250})
	blockSize, _ := op.Int("blockSize")
	firstLane, _ := op.Int("firstScaleLane")
	firstByte, _ := op.Int("firstScaleByte")
	// From the lowest bit: whether blocks have 16 elements, the byte or its half, and the half of the wave.
	place := firstLane/16<<1 | firstByte/2
	if ir.BitWidth(ir.ElementOf(op.TypeOf("source"))) == 8 {
		place = firstLane/16<<2 | firstByte
	}
	selector := place << 1
	if blockSize == 16 {
		selector |= 1
	}
	t := resultType(b)
	name := fmt.Sprintf("cvt.scale.pk%d.%s.%s", flat.Lanes(t), formatOf(op, "res"), formatOf(op, "source"))
	source, scales := asWords(b, onlyRow(b, "source")), asWords(b, onlyRow(b, "scale"))
	b.SetResults(perLane(intrinsic(b, name, t, source, scales, i32(selector))))
}
