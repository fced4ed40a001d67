package amdgpu

import (
	"math/bits"
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// The tensor data mover of gfx1250. Its descriptor is four groups of words, of which the first is the base.

var (
	dmaBaseType       = vectorOf(4, ir.I32)
	dmaDescriptorType = &flat.Struct{Fields: []flat.Type{dmaBaseType, vectorOf(8, ir.I32), dmaBaseType, dmaBaseType}}

	dmaTypes = map[string]flat.Type{
		"!amdgpu.tdm_base":        dmaBaseType,
		"!amdgpu.tdm_gather_base": dmaBaseType,
		"!amdgpu.tdm_descriptor":  dmaDescriptorType,
	}
)

func (g gpu) dmaRules() map[string]flat.Rule {
	onMover := func(rule flat.Rule) flat.Rule {
		return func(b *flat.Builder, op *ir.Op) {
			g.require(b, "tensor data mover", chip.Set{chip.GFX1250})
			rule(b, op)
		}
	}
	return map[string]flat.Rule{
		"amdgpu.make_dma_base":              onMover(makeDMABase),
		"amdgpu.make_gather_dma_base":       onMover(makeDMABase),
		"amdgpu.make_dma_descriptor":        onMover(describeTile),
		"amdgpu.make_gather_dma_descriptor": onMover(describeRows),
		"amdgpu.tensor_load_to_lds":         onMover(startTransfer("tensor.load.to.lds")),
		"amdgpu.tensor_store_from_lds":      onMover(startTransfer("tensor.store.from.lds")),
	}
}

// bitFields is a group of words that is filled in field by field.
type bitFields struct {
	b     *flat.Builder
	words []*flat.Value
}

func newBitFields(b *flat.Builder, words int) bitFields {
	return bitFields{b, slices.Repeat([]*flat.Value{i32(0)}, words)}
}

// set puts the low bits of an integer at a position. A nil one leaves the field zero.
func (f bitFields) set(position, width int, v *flat.Value) {
	if v == nil {
		return
	}
	b := f.b
	v = b.Binary(flat.And, b.Resize(flat.ZExt, v, ir.I64), flat.Int(ir.I64, 1<<width-1))
	for word := position / 32; 32*word < position+width; word++ {
		shift, distance := flat.Shl, position-32*word
		if distance < 0 {
			shift, distance = flat.LShr, -distance
		}
		part := b.Resize(flat.ZExt, b.Binary(shift, v, flat.Int(ir.I64, int64(distance))), ir.I32)
		f.words[word] = b.Binary(flat.Or, f.words[word], part)
	}
}

func (f bitFields) value() *flat.Value { return joinWords(f.b, f.words) }

// addressOf returns the address of an element as an integer.
func addressOf(b *flat.Builder, memref, indices string, t ir.Type) *flat.Value {
	m, subscripts := b.MemRef(memref), b.Operands(indices)
	return b.Convert(flat.PtrToInt, elementAddress(b, m, subscripts), t)
}

func makeDMABase(b *flat.Builder, op *ir.Op) {
	const imageType = 2
	_, rowIndex := dialect.DMABase(op.Result().Type)
	base := newBitFields(b, 4)
	base.set(0, 2, i32(1)) // the descriptor is valid
	base.set(30, 1, flat.Bool(rowIndex != ""))
	base.set(31, 1, flat.Bool(rowIndex == "i32"))
	base.set(32, 32, addressOf(b, "lds", "lds_indices", ir.I32))
	base.set(64, 57, addressOf(b, "global", "global_indices", ir.I64))
	base.set(126, 2, i32(imageType))
	b.SetResults(base.value())
}

// tile is the sizes and strides of the current descriptor, innermost first. Those that it lacks are nil.
type tile struct{ sizes, strides, sharedSizes [5]*flat.Value }

func readTile(b *flat.Builder) (t tile) {
	innermostFirst := func(operands, integers string) []*flat.Value {
		list := b.Mixed(operands, integers)
		slices.Reverse(list)
		return list
	}
	copy(t.sizes[:], innermostFirst("global_dynamic_sizes", "global_static_sizes"))
	copy(t.strides[:], innermostFirst("global_dynamic_strides", "global_static_strides")[1:]) // the innermost is 1
	copy(t.sharedSizes[:], innermostFirst("shared_dynamic_sizes", "shared_static_sizes"))
	return t
}

// optionalOperand returns nil for one that is absent.
func optionalOperand(b *flat.Builder, name string) *flat.Value {
	if b.Op.Operand(name) == nil {
		return nil
	}
	return b.Operand(name)
}

// secondGroup holds the options of a transfer, and its first two dimensions.
func secondGroup(b *flat.Builder, t tile) *flat.Value {
	group := newBitFields(b, 8)
	elementBits, _ := dialect.DMABase(b.Op.TypeOf("base"))
	if elementBits == 0 {
		b.Refuse("the size of the elements of %s is not known", b.Op.TypeOf("base"))
	}
	group.set(16, 2, i32(int64(bits.TrailingZeros(uint(elementBits/8)))))
	if mask := optionalOperand(b, "workgroup_mask"); mask != nil {
		group.set(0, 16, asBits(b, mask, ir.I16))
	}
	if timeout := optionalOperand(b, "early_timeout"); timeout != nil {
		group.set(21, 1, timeout)
		if !timeout.Is(-1) {
			b.Notef("earlyTimeout counts by its value; upstream 22 turns it on even if that is false")
		}
	}
	if b.Op.Operand("atomic_barrier_address") != nil {
		address := addressOf(b, "atomic_barrier_address", "atomic_barrier_indices", ir.I32)
		group.set(18, 1, i32(1))
		group.set(32, 16, b.Binary(flat.LShr, address, i32(3)))
	}
	amount, interval := optionalOperand(b, "pad_amount"), optionalOperand(b, "pad_interval")
	if amount != nil && interval != nil {
		exponent := b.Emit(&flat.Instr{
			Op: flat.Intrinsic, Text: "llvm.cttz.i32", Args: []*flat.Value{interval, flat.Bool(false)},
		}, ir.I32).Result()
		group.set(20, 1, i32(1))
		group.set(22, 3, b.Sub(exponent, i32(1)))
		group.set(25, 7, b.Sub(amount, i32(1)))
	}
	group.set(19, 1, flat.Bool(b.Op.Operand("global_increment") != nil))
	group.set(48, 32, t.sizes[0])
	group.set(80, 32, t.sizes[1])
	for dim := range 3 {
		group.set(112+16*dim, 16, t.sharedSizes[dim])
	}
	group.set(160, 48, t.strides[0])
	group.set(208, 48, t.strides[1])
	return group.value()
}

func describeTile(b *flat.Builder, _ *ir.Op) {
	t, third, fourth := readTile(b), newBitFields(b, 4), newBitFields(b, 4)
	second := secondGroup(b, t)
	if count := optionalOperand(b, "iteration_count"); count != nil { // this takes the place of the fourth dimension
		t.sizes[3], t.strides[2] = optionalOperand(b, "lds_increment"), optionalOperand(b, "global_increment")
		t.sharedSizes[3] = b.Sub(count, b.Const(1))
	} else if t.sharedSizes[2] != nil {
		b.Notef("the tile has the sizes that are written; upstream 22 repeats the third from the end as the fourth")
	}
	third.set(0, 32, t.sizes[2])
	third.set(32, 32, t.sizes[3])
	third.set(64, 48, t.strides[2])
	third.set(112, 16, t.sharedSizes[3])
	fourth.set(0, 48, t.strides[3])
	fourth.set(48, 32, t.sizes[4])
	fourth.set(80, 16, t.sharedSizes[4])
	giveDescriptor(b, second, third.value(), fourth.value())
}

// describeRows puts the numbers of the rows where a tile has its outer dimensions.
func describeRows(b *flat.Builder, _ *ir.Op) {
	t, rows, numbers := readTile(b), onlyRow(b, "indices"), newBitFields(b, 8)
	t.sharedSizes[1] = b.Const(int64(flat.Lanes(rows.Type)))
	width := flat.Width(rows.Type)
	for i := range flat.Lanes(rows.Type) {
		numbers.set(i*width, width, b.Lane(rows, i32(int64(i))))
	}
	giveDescriptor(b, secondGroup(b, t), joinWords(b, numbers.words[:4]), joinWords(b, numbers.words[4:]))
}

func giveDescriptor(b *flat.Builder, laterGroups ...*flat.Value) {
	descriptor := flat.Undefined(dmaDescriptorType)
	for i, group := range append([]*flat.Value{b.Operand("base")}, laterGroups...) {
		insert := &flat.Instr{Op: flat.InsertValue, Args: []*flat.Value{descriptor, group}, Indices: []int64{int64(i)}}
		descriptor = b.Emit(insert, dmaDescriptorType).Result()
	}
	b.SetResults(descriptor)
}

func startTransfer(name string) flat.Rule {
	return func(b *flat.Builder, _ *ir.Op) {
		var args []*flat.Value
		for i, t := range dmaDescriptorType.Fields {
			args = append(args, b.Field(b.Operand("desc"), t, int64(i)))
		}
		b.Call(intrinsics+name, append(args, i32(0)))
	}
}
