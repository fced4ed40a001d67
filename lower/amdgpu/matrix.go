package amdgpu

import (
	"slices"
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// The matrix instructions. Each op is one call, whose intrinsic package chip names.

// product is the current op's call, as it is being put together.
type product struct {
	*flat.Builder
	chip.Matrix
	name    string
	a, b, c *flat.Value
}

func (g gpu) multiply(b *flat.Builder, op *ir.Op) {
	m, operands := chip.MatrixOf(op), op.Interfaces().Matrix
	g.require(b, m.String(), chip.Where(func(c *chip.Chip) bool { return c.HasMatrix(m) }))
	g.checkShares(b, m)
	p := product{
		Builder: b, Matrix: m, name: m.Intrinsic(),
		a: onlyRow(b, operands.A), b: onlyRow(b, operands.B), c: onlyRow(b, operands.C),
	}
	var result *flat.Value
	switch {
	case m.Family == ir.SparseMFMA:
		result = p.sparseMFMA(g.Chip)
	case m.Family == ir.MFMA && m.HasFormatOperands():
		result = p.wideMFMA()
	case m.Family == ir.MFMA:
		result = p.mfma(g.Chip)
	case m.Scaled:
		result = p.scaledWMMA()
	default:
		result = p.wmma(g.Chip)
	}
	b.SetResults(b.Convert(flat.Bitcast, result, p.c.Type))
}

// checkShares refuses vectors of another length than the instruction's, which MLIR checks only for some ops.
func (g gpu) checkShares(b *flat.Builder, m chip.Matrix) {
	operands, wave := b.Op.Interfaces().Matrix, g.wave(b.Op)
	for operand, name := range []string{chip.A: operands.A, chip.B: operands.B, chip.C: operands.C} {
		t, want := b.Op.TypeOf(name), g.Held(m, chip.Operand(operand))
		if isRepeated := g.Is(chip.RDNA3...) && chip.Operand(operand) != chip.C; !isRepeated {
			want = want * g.Wave / wave
		}
		if vector, ok := t.(*ir.Vector); ok && vector.Len() != int64(want) {
			b.Refuse("in a wave of %d on %s, each lane holds %d elements of %s, but %s has %d",
				wave, g.Name, want, name, t, vector.Len())
		}
	}
}

func (p product) call(result flat.Type, overloads []flat.Type, args ...*flat.Value) *flat.Value {
	name := flat.Mangle(strings.TrimPrefix(p.name, intrinsics), overloads...)
	return perLane(intrinsic(p.Builder, name, result, args...))
}

func (p product) attr(name string) *flat.Value {
	n, _ := p.Op.Int(name)
	return i32(n)
}

// asShorts returns a vector of bf16 as the integers that the older intrinsics take for it.
func (p product) asShorts(v *flat.Value) *flat.Value {
	if flat.ScalarOf(v.Type) != flat.Type(ir.BF16) {
		return v
	}
	return asBits(p.Builder, v, flat.ShapedLike(v.Type, ir.I16))
}

// asRegisters returns a factor with elements of at most a byte as words, and any other as it is.
func (p product) asRegisters(v *flat.Value) *flat.Value {
	if flat.Width(v.Type) > 8 {
		return v
	}
	return asWords(p.Builder, v)
}

func (p product) mfma(c *chip.Chip) *flat.Value {
	factor := func(v *flat.Value) *flat.Value {
		switch bits := bitsOf(v.Type); {
		case bits > 64:
			return p.asRegisters(v)
		case flat.Width(v.Type) == 8:
			return asBits(p.Builder, v, ir.Int{Width: bits})
		}
		return p.asShorts(v)
	}
	if ir.Is[ir.Int](p.Op.TypeOf("sourceA")) {
		p.Notef("each factor is taken as packed bytes; upstream 22 accepts that, but lowers only vectors of i8")
	}
	blgp := int64(max(slices.Index(dialect.LanePermutations, p.Op.Keyword("blgp")), 0))
	for bit, name := range []string{"negateA", "negateB", "negateC"} { // an mfma of f64 has these in that field
		if p.Op.Flag(name) && !c.Is(chip.GFX942, chip.GFX950) {
			p.Refuse("%s has no %s; gfx942 and gfx950 have", c.Name, name)
		}
		if p.Op.Flag(name) {
			blgp |= 1 << bit
		}
	}
	return p.call(p.c.Type, nil, factor(p.a), factor(p.b), p.c, p.attr("cbsz"), p.attr("abid"), i32(blgp))
}

// formatCodes are the small floats in the order of their encodings.
var formatCodes = []ir.Type{chip.FP8, chip.BF8, chip.FP6, chip.BF6, chip.FP4}

func formatCode(t ir.Type) *flat.Value { return i32(int64(slices.Index(formatCodes, t))) }

// wideMFMA is the instruction for 32 small floats in each lane. With scales of 0, llc takes its unscaled form.
func (p product) wideMFMA() *flat.Value {
	permutes := p.Op.Keyword("blgp") != "" && p.Op.Keyword("blgp") != "none"
	if permutes || !p.attr("cbsz").Is(0) {
		p.Refuse("this instruction keeps the types of its factors where others have cbsz and blgp, so it takes neither")
	}
	a, b, scaleA, scaleB := asWords(p.Builder, p.a), asWords(p.Builder, p.b), i32(0), i32(0)
	if p.Matrix.Scaled {
		scaleA = asWords(p.Builder, onlyRow(p.Builder, "scalesA"))
		scaleB = asWords(p.Builder, onlyRow(p.Builder, "scalesB"))
	}
	return p.call(p.c.Type, []flat.Type{a.Type, b.Type},
		a, b, p.c, formatCode(p.A), formatCode(p.B), p.attr("scalesIdxA"), scaleA, p.attr("scalesIdxB"), scaleB)
}

func (p product) sparseMFMA(c *chip.Chip) *flat.Value {
	a, b := p.asRegisters(p.a), p.asRegisters(p.b)
	if chip.GFX942.HasMatrix(p.Matrix) {
		a, b = p.asShorts(a), p.asShorts(b)
		if c == chip.GFX950 && p.A == ir.BF16 {
			p.Notef("this instruction takes its bf16 as i16; "+
				"upstream 22 forgets that on %s, and its IR is invalid", c.Name)
		}
	}
	indices := asWords(p.Builder, onlyRow(p.Builder, "sparseIdx"))
	return p.call(p.c.Type, nil, a, b, p.c, indices, p.attr("cbsz"), p.attr("abid"))
}

func (p product) wmma(c *chip.Chip) *flat.Value {
	a, b, sum := p.asRegisters(p.a), p.asRegisters(p.b), p.c
	no, unmodified := flat.Bool(false), flat.Int(ir.I16, 0)
	isLatest, highHalves := c == chip.GFX1250, p.attr("subwordOffset").Is(1)
	if highHalves && !c.Is(chip.RDNA3...) {
		p.Refuse("%s packs its results, so it has no subwordOffset; %s have", c.Name, chip.RDNA3)
	}
	if !isLatest {
		a, b, sum = p.asShorts(a), p.asShorts(b), p.asShorts(sum)
	}
	var args []*flat.Value
	switch {
	case p.C == ir.I32 && isLatest:
		args = []*flat.Value{p.isSigned("A"), a, p.isSigned("B"), b, sum, no, no, flag(p.Op, "clamp")}
	case p.C == ir.I32:
		args = []*flat.Value{p.isSigned("A"), a, p.isSigned("B"), b, sum, flag(p.Op, "clamp")}
	case isLatest && ir.BitWidth(p.A) == 8:
		args = []*flat.Value{a, b, unmodified, sum, no, no}
	case isLatest:
		args = []*flat.Value{no, a, no, b, unmodified, sum, no, no}
	case p.C == ir.F32:
		args = []*flat.Value{a, b, sum}
	default:
		args = []*flat.Value{a, b, sum, flat.Bool(highHalves)}
	}
	return p.call(sum.Type, []flat.Type{sum.Type, a.Type}, args...)
}

// isSigned says how to read the integers of A or B: as their type says or, if it is signless, as the op does.
func (p product) isSigned(side string) *flat.Value {
	element := ir.ElementOf(p.Op.TypeOf("source" + side)).(ir.Int)
	byFlag, byType := !p.Op.Flag("unsigned"+side), element.Sign == ir.Signed
	if element.Sign == ir.Signless {
		return flat.Bool(byFlag)
	}
	if byType != byFlag {
		p.Notef("%s is read as %s, as its type says; upstream 22 goes by unsigned%[1]s alone", side, element)
	}
	return flat.Bool(byType)
}

func (p product) scaledWMMA() *flat.Value {
	scaleA, scaleB := onlyRow(p.Builder, "scaleA"), onlyRow(p.Builder, "scaleB")
	if flat.Lanes(scaleA.Type) != flat.Lanes(scaleB.Type) {
		p.Refuse("A and B need equally many scales, but have %d and %d",
			flat.Lanes(scaleA.Type), flat.Lanes(scaleB.Type))
	}
	if flat.Lanes(scaleA.Type) == 8 {
		p.name = strings.Replace(p.name, ".scale.", ".scale16.", 1) // each scale serves 16 elements, not 32
	}
	a, b := asWords(p.Builder, p.a), asWords(p.Builder, p.b)
	factors := []*flat.Value{a, b}
	if p.HasFormatOperands() {
		factors = []*flat.Value{formatCode(p.A), a, formatCode(p.B), b}
	}
	args := slices.Concat(factors, []*flat.Value{flat.Int(ir.I16, 0), p.c},
		p.wmmaScale("scaleA", "a_first_scale_lane"), p.wmmaScale("scaleB", "b_first_scale_lane"),
		[]*flat.Value{flat.Bool(false), flat.Bool(false)})
	return p.call(p.c.Type, []flat.Type{p.c.Type, a.Type, b.Type}, args...)
}

// wmmaScale returns the half of the wave that holds some scales, the code of their type, and their bits.
func (p product) wmmaScale(operand, firstLane string) []*flat.Value {
	scales, format := p.Operand(operand), i32(0)
	if ir.ElementOf(p.Op.TypeOf(operand)) == chip.FP8 {
		format = i32(2)
	}
	bits := asBits(p.Builder, scales, ir.Int{Width: bitsOf(scales.Type)})
	return []*flat.Value{i32(p.attr(firstLane).Int / 16), format, bits}
}
