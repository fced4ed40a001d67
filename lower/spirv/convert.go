package spirv

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
)

func (t *translator) convert(op flat.Opcode, x value, to flat.Type) value {
	switch op {
	case flat.Trunc:
		return t.fromLow(to, x.id)
	case flat.ZExt:
		return t.fromZext(to, t.zext(x))
	case flat.SExt:
		return t.fromSext(to, t.sext(x))
	case flat.FPExt, flat.FPTrunc:
		return t.fromReal(to, t.real(x))
	case flat.SIToFP:
		return t.fromReal(to, t.Emit("ConvertSToF", t.realType(to), t.sext(x)))
	case flat.UIToFP:
		return t.fromReal(to, t.Emit("ConvertUToF", t.realType(to), t.zext(x)))
	case flat.FPToSI:
		return t.fromSext(to, t.Emit("ConvertFToS", t.held(integerLike(to, max(flat.Width(to), 2))), t.real(x)))
	case flat.FPToUI:
		return t.fromZext(to, t.Emit("ConvertFToU", t.held(integerLike(to, max(flat.Width(to), 2))), t.real(x)))
	}
	return t.bitcast(x, to)
}

// realType returns the type in which arithmetic on a float is done.
func (t *translator) realType(of flat.Type) *spv.Type {
	if held := t.held(of); held.IsFloat() {
		return held
	}
	return t.Vector(t.Float(32), flat.Lanes(of))
}

// real returns a float in its realType.
func (t *translator) real(v value) *spv.Value {
	switch to := t.realType(v.of); {
	case v.id.Type == to:
		return v.id
	case v.id.Bits != nil:
		lanes := slices.Clone(v.id.Bits)
		for i, bits := range lanes {
			lanes[i] = ir.Float("f32").Encode(flat.ScalarOf(v.of).(ir.Float).Decode(bits))
		}
		return t.Constant(to, lanes...)
	case flat.ScalarOf(v.of) == ir.BF16:
		bits := t.withConstant("ShiftLeftLogical", t.resize("UConvert", v.id, 32), 16)
		return t.named("f32", t.Emit("Bitcast", to, bits))
	}
	t.noteSoftHalf()
	return t.named("f32", t.eachLane(t.resize("UConvert", v.id, 32), func(bits *spv.Value) *spv.Value {
		unpack := spv.Instr{Op: "ExtInst", Text: "UnpackHalf2x16", Args: []*spv.Value{bits}}
		return t.lane(t.Add(t.Vector(t.Float(32), 2), unpack), 0)
	}))
}

// fromReal rounds a float of any width to the given type.
func (t *translator) fromReal(of flat.Type, x *spv.Value) value {
	if to := t.realType(of); x.Type != to {
		x = t.Emit("FConvert", to, x)
	}
	if x.Type == t.held(of) {
		return value{of: of, id: x}
	} else if flat.ScalarOf(of) == ir.BF16 {
		return t.fromZext(of, t.roundToBrainFloat(x))
	}
	t.noteSoftHalf()
	return t.fromZext(of, t.eachLane(x, func(lane *spv.Value) *spv.Value {
		pair := t.join([]*spv.Value{lane, t.Constant(lane.Type, 0)})
		return t.Add(t.Int(32), spv.Instr{Op: "ExtInst", Text: "PackHalf2x16", Args: []*spv.Value{pair}})
	}))
}

func (t *translator) noteSoftHalf() {
	if t.env.openCL {
		t.require("Float16", "arithmetic on f16")
	}
	t.notef("the target lacks Float16, so f16 is computed in f32 and packed again after each op")
}

// roundToBrainFloat keeps the upper half of an f32, rounding ties to even.
func (t *translator) roundToBrainFloat(x *spv.Value) *spv.Value {
	const quietNaN = 0x7FC0
	bits := t.Emit("Bitcast", t.like(x, t.Int(32)), x)
	odd := t.withConstant("BitwiseAnd", t.withConstant("ShiftRightLogical", bits, 16), 1)
	rounded := t.withConstant("ShiftRightLogical", t.op("IAdd", t.withConstant("IAdd", bits, 0x7FFF), odd), 16)
	return t.pick(t.compare("IsNan", x), t.splat(bits, quietNaN), rounded)
}

// wordWidth returns the width of the integer in which bits are moved about.
func wordWidth(width int) int {
	if width > 32 {
		return 64
	}
	return 32
}

// bitsOf returns the bits of each lane of a value, extended with zeros to a word.
func (t *translator) bitsOf(v value) *spv.Value {
	width := flat.Width(v.of)
	switch {
	case !v.id.Type.IsFloat():
		return t.resize("UConvert", t.zext(v), wordWidth(width))
	case width == 16: // by way of a pair, which needs no Int16
		return t.eachLane(v.id, func(half *spv.Value) *spv.Value {
			return t.Emit("Bitcast", t.Int(32), t.join([]*spv.Value{half, t.Constant(half.Type, 0)}))
		})
	}
	return t.Emit("Bitcast", t.held(integerLike(v.of, width)), v.id)
}

// fromBits undoes bitsOf.
func (t *translator) fromBits(of flat.Type, bits *spv.Value) value {
	switch held := t.held(of); {
	case !held.IsFloat():
		return t.fromZext(of, bits)
	case flat.Width(of) == 16:
		return value{of: of, id: t.eachLane(bits, func(word *spv.Value) *spv.Value {
			return t.lane(t.Emit("Bitcast", t.Vector(held.Scalar(), 2), word), 0)
		})}
	default:
		return value{of: of, id: t.Emit("Bitcast", held, bits)}
	}
}

func (t *translator) bitcast(x value, to flat.Type) value {
	from, held := flat.Width(x.of), t.held(to)
	exact := func(of flat.Type, held *spv.Type) bool {
		return !held.IsBool() && held.Scalar().Width == flat.Width(of)
	}
	switch {
	case held == x.id.Type && from == flat.Width(to):
		return value{of: to, id: x.id, zero: x.zero}
	case exact(x.of, x.id.Type) && exact(to, held):
		return value{of: to, id: t.Emit("Bitcast", held, x.id)}
	case from == flat.Width(to):
		return t.fromBits(to, t.bitsOf(x))
	}
	return t.fromBits(to, t.join(t.regroup(t.split(t.bitsOf(x)), from, flat.Width(to))))
}

// regroup cuts or joins pieces of some width, each in a word and the lowest first, into pieces of another width.
func (t *translator) regroup(pieces []*spv.Value, from, to int) (regrouped []*spv.Value) {
	if max(from, to)%min(from, to) != 0 {
		refuse("pieces of %d bits do not line up with pieces of %d", from, to)
	}
	t.held(ir.Int{Width: to}) // refuses 64 bits without Int64
	if from > to {
		for _, piece := range pieces {
			for at := 0; at < from; at += to {
				part := t.resize("UConvert", t.withConstant("ShiftRightLogical", piece, int64(at)), wordWidth(to))
				if at+to < from && to < 32 {
					part = t.withConstant("BitwiseAnd", part, int64(ones(to)))
				}
				regrouped = append(regrouped, part)
			}
		}
		return regrouped
	}
	for group := range slices.Chunk(pieces, to/from) {
		whole := t.Constant(t.Int(wordWidth(to)), 0)
		for i, piece := range group {
			widened := t.resize("UConvert", piece, wordWidth(to))
			whole = t.folded("BitwiseOr", whole, t.withConstant("ShiftLeftLogical", widened, int64(i*from)))
		}
		regrouped = append(regrouped, whole)
	}
	return regrouped
}
