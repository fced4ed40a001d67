package amdgpu

import (
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// The ops that move values among the lanes of a wave.

func (g gpu) exchangeRules() map[string]flat.Rule {
	return map[string]flat.Rule{
		"gpu.shuffle":            shuffle,
		"gpu.rotate":             g.rotate,
		"gpu.subgroup_broadcast": broadcast,
		"amdgpu.swizzle_bitmode": swizzle,
		"amdgpu.permlane_swap":   g.swapRows,
		"amdgpu.dpp":             g.dpp,
	}
}

// fromLane returns what another lane holds of a value.
func fromLane(b *flat.Builder, v, lane *flat.Value) *flat.Value {
	address := b.Named(b.Binary(flat.Shl, lane, i32(2)), "from")
	return wordByWord(b, func(words []*flat.Value) *flat.Value {
		return perLane(intrinsic(b, "ds.bpermute", ir.I32, address, words[0]))
	}, v)
}

func firstLane(b *flat.Builder, word *flat.Value) *flat.Value {
	return uniform(intrinsic(b, "readfirstlane.i32", ir.I32, word))
}

// moveEachWord defines the result of the current op by what move makes of each word of the named operands.
func moveEachWord(b *flat.Builder, move func(words []*flat.Value) *flat.Value, operands ...string) {
	rows := make([]*flat.Value, len(b.Operands(operands[0])))
	for i := range rows {
		var args []*flat.Value
		for _, name := range operands {
			args = append(args, b.Operands(name)[i])
		}
		rows[i] = wordByWord(b, move, args...)
	}
	b.SetResults(rows...)
}

func shuffle(b *flat.Builder, op *ir.Op) {
	own, offset, width := laneID(b), b.Operand("offset"), b.Operand("width")
	// As in upstream, a lane may read up to the end of its own group of width lanes.
	groupMask := b.Sub(i32(0), width)
	end := b.Named(b.Binary(flat.And, b.Add(own, width), groupMask), "end")
	source, isBefore := offset, "slt"
	switch op.Keyword("mode") {
	case "xor":
		source = b.Binary(flat.Xor, own, offset)
	case "down":
		source = b.Add(own, offset)
	case "up":
		source, isBefore = b.Sub(own, offset), "ult"
		b.Notef("a lane that would read from before lane 0 keeps its value and is not valid; " +
			"upstream 22 calls it valid")
	}
	valid := b.Compare(isBefore, source, end)
	moved := fromLane(b, b.Operand("value"), b.Select(valid, source, own))
	b.SetEachResult([][]*flat.Value{{moved}, {valid}})
}

func (g gpu) rotate(b *flat.Builder, op *ir.Op) {
	offset, _ := op.Int("offset")
	width, _ := op.Int("width")
	g.requireLanes(b, width)
	b.Notef("this is a permutation of the lanes; %s", notInUpstream)
	own := laneID(b)
	group := b.Binary(flat.And, own, i32(-width))
	within := b.Binary(flat.And, b.Add(own, i32(offset)), i32(width-1))
	moved := fromLane(b, b.Operand("value"), b.Binary(flat.Or, group, within))
	b.SetEachResult([][]*flat.Value{{moved}, {b.Compare("ult", own, i32(width))}})
}

func (g gpu) requireLanes(b *flat.Builder, lanes int64) {
	if wave := g.wave(b.Op); lanes > int64(wave) {
		b.Refuse("it spans %d lanes, and a wave of %s has %d", lanes, g.Name, wave)
	}
}

func broadcast(b *flat.Builder, op *ir.Op) {
	moveEachWord(b, func(words []*flat.Value) *flat.Value {
		if op.Operand("lane") == nil {
			return firstLane(b, words[0])
		}
		return uniform(intrinsic(b, "readlane.i32", ir.I32, words[0], b.Operand("lane")))
	}, "src")
}

func swizzle(b *flat.Builder, op *ir.Op) {
	var pattern int64
	for i, name := range []string{"and_mask", "or_mask", "xor_mask"} {
		mask, _ := op.Int(name)
		if mask < 0 || mask > 31 {
			b.Refuse("each mask has 5 bits, so %s cannot be %d; upstream 22 lets it spill into the next", name, mask)
		}
		pattern |= mask << (5 * i)
	}
	moveEachWord(b, func(words []*flat.Value) *flat.Value {
		return perLane(intrinsic(b, "ds.swizzle", ir.I32, words[0], i32(pattern)))
	}, "src")
}

func (g gpu) swapRows(b *flat.Builder, op *ir.Op) {
	name, chips := "permlane16.swap", chip.Set{chip.GFX950, chip.GFX1250}
	if length, _ := op.Int("row_length"); length == 32 {
		name, chips = "permlane32.swap", chip.Set{chip.GFX950}
	}
	g.require(b, name, chips)
	pair := &flat.Struct{Fields: []flat.Type{ir.I32, ir.I32}}
	moveEachWord(b, func(words []*flat.Value) *flat.Value {
		own := words[0]
		both := perLane(intrinsic(b, name, pair, own, own, flag(op, "fetch_inactive"), flag(op, "bound_ctrl")))
		// One of the two is the lane's own word, and the other its partner's.
		first, second := b.Field(both, ir.I32, 0), b.Field(both, ir.I32, 1)
		return b.Select(b.Compare("eq", first, own), second, first)
	}, "src")
}

func flag(op *ir.Op, name string) *flat.Value { return flat.Bool(op.Flag(name)) }

// dppControls gives the encoding of each pattern, to which its argument is added.
var dppControls = map[string]int64{
	"quad_perm": 0, "row_shl": 0x100, "row_shr": 0x110, "row_ror": 0x120,
	"wave_shl": 0x130, "wave_rol": 0x134, "wave_shr": 0x138, "wave_ror": 0x13c,
	"row_mirror": 0x140, "row_half_mirror": 0x141, "row_bcast_15": 0x142, "row_bcast_31": 0x143,
}

func (g gpu) dpp(b *flat.Builder, op *ir.Op) {
	kind := op.Keyword("kind")
	if strings.HasPrefix(kind, "wave_") || strings.HasPrefix(kind, "row_bcast") {
		g.require(b, kind+", which crosses rows of 16 lanes", chip.CDNA)
	}
	distance, _ := op.Int("permArgument")
	control := dppControls[kind] + distance
	if kind == "quad_perm" {
		for i, lane := range op.Ints("permArgument") {
			control |= lane << (2 * i)
		}
	}
	mask := func(name string) *flat.Value {
		if bits, given := op.Int(name); given {
			return i32(bits)
		}
		return i32(0xf)
	}
	moveEachWord(b, func(words []*flat.Value) *flat.Value {
		return perLane(intrinsic(b, "update.dpp.i32", ir.I32,
			words[0], words[1], i32(control), mask("row_mask"), mask("bank_mask"), flag(op, "bound_ctrl")))
	}, "old", "src")
}
