package amdgpu

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// arith.extf and arith.truncf of 8-bit floats, which LLVM has no type for. An instruction converts two at a time.

func (g gpu) fp8Rules() map[string]flat.Rule {
	return map[string]flat.Rule{
		"arith.extf":   g.convertFloats("in", widenPairs),
		"arith.truncf": g.convertFloats("out", roundPairs),
	}
}

// pairConversion converts a scalar or a 1-D vector to type t. format names the 8-bit floats on one side.
type pairConversion func(b *flat.Builder, format string, row *flat.Value, t flat.Type) *flat.Value

// convertFloats leaves the op to the shared rule, unless its narrow side has floats that some chip converts.
func (g gpu) convertFloats(narrow string, convert pairConversion) flat.Rule {
	return func(b *flat.Builder, op *ir.Op) {
		if len(chipsThatConvert(ir.ElementOf(op.TypeOf(narrow)))) == 0 || op.Attr("roundingmode") != nil {
			flat.Shared(op.Name())(b, op)
			return
		}
		format, types := g.eightBitFormat(b, narrow), b.PartTypes(op.Result().Type)
		b.Notef("this converts through f32, as upstream 22 does with --convert-arith-to-amdgpu")
		rows := make([]*flat.Value, len(types))
		for i, row := range b.Operands("in") {
			b.Spend(flat.Lanes(row.Type))
			rows[i] = convert(b, format, row, types[i])
		}
		b.SetResults(rows...)
	}
}

func widenPairs(b *flat.Builder, format string, row *flat.Value, t flat.Type) *flat.Value {
	words, singles := splitWords(b, asWords(b, row)), flat.ShapedLike(t, ir.F32)
	if !ir.Is[*ir.Vector](t) {
		return resizeFloats(b, intrinsic(b, "cvt.f32."+format, ir.F32, words[0], i32(0)), t)
	}
	var lanes []*flat.Value
	for first := 0; first < flat.Lanes(t); first += 2 {
		pair := intrinsic(b, "cvt.pk.f32."+format, vectorOf(2, ir.F32), words[first/4], flat.Bool(first%4 == 2))
		lanes = append(lanes, b.Lane(pair, i32(0)), b.Lane(pair, i32(1)))
	}
	return resizeFloats(b, join(b, singles, lanes[:flat.Lanes(t)]), t)
}

func roundPairs(b *flat.Builder, format string, row *flat.Value, t flat.Type) *flat.Value {
	lanes := splitWords(b, resizeFloats(b, row, flat.ShapedLike(row.Type, ir.F32)))
	if len(lanes)%2 == 1 {
		lanes = append(lanes, flat.Float(ir.F32, 0))
	}
	var words []*flat.Value
	for first := 0; first < len(lanes); first += 2 {
		isHigh := first%4 == 2
		if !isHigh {
			words = append(words, i32(0))
		}
		word := &words[first/4]
		*word = intrinsic(b, "cvt.pk."+format+".f32", ir.I32, lanes[first], lanes[first+1], *word, flat.Bool(isHigh))
	}
	return asBits(b, joinWords(b, words), t)
}

func resizeFloats(b *flat.Builder, v *flat.Value, t flat.Type) *flat.Value {
	if !ir.Is[ir.Float](flat.ScalarOf(v.Type)) || !ir.Is[ir.Float](flat.ScalarOf(t)) {
		b.Refuse("an 8-bit float is converted only to and from the floats that LLVM has")
	}
	if flat.Width(t) < flat.Width(v.Type) {
		return b.Convert(flat.FPTrunc, v, t)
	}
	return b.Convert(flat.FPExt, v, t)
}
