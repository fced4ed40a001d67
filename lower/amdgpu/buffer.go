package amdgpu

import (
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/amdgpu/offset"
	"memref-lsp/lower/flat"
)

// The accesses of the amdgpu dialect.

func (g gpu) bufferRules() map[string]flat.Rule {
	rules := map[string]flat.Rule{
		"amdgpu.fat_raw_buffer_cast": g.castToFatBuffer,
		"amdgpu.raw_buffer_load": func(b *flat.Builder, _ *ir.Op) {
			b.SetResults(g.locate(b).load(bufferType(b)))
		},
		"amdgpu.raw_buffer_store": func(b *flat.Builder, _ *ir.Op) {
			bufferType(b)
			g.locate(b).store(b.Operand("value"))
		},
		"amdgpu.raw_buffer_atomic_cmpswap": g.compareAndSwap,
	}
	for _, kind := range []string{"fadd", "fmax", "smax", "umin"} {
		rules["amdgpu.raw_buffer_atomic_"+kind] = func(b *flat.Builder, op *ir.Op) { g.atomic(b, op, kind) }
	}
	return rules
}

// place is where in a buffer the current op works.
type place struct {
	*flat.Builder
	resource, soffset *flat.Value
	variable          *flat.Value // of the offset in bytes, which is variable + constant
	constant          int64
}

// locate keeps the offset's constant for last, which is the only shape from which llc always takes an immediate.
func (g gpu) locate(b *flat.Builder) place {
	m := b.MemRef("memref")
	if isSubByte(m.Type.Element) {
		b.Refuse("upstream 22 rounds the size of %s down to 0 bytes, "+
			"so that every offset and the record count are 0; view the buffer as i8", m.Type.Element)
	}
	p := place{Builder: b, soffset: i32(0), variable: i32(0)}
	p.resource = g.resource(b, chip.Resource, b.Start(m), flat.Int(ir.I16, 0), g.records(b, m))
	p.resource.Stem, p.resource.Role = flat.Stem(b.Op.Operand("memref").Ref()), "rsrc"

	indexOffset, _ := b.Op.Int("indexOffset")
	if indexOffset < 0 {
		b.Notef("the indexOffset of %d is applied here, but upstream 22 drops a negative one; "+
			"add it to an index instead", indexOffset)
	}
	byteOffset := offset.Sum{Constant: indexOffset}
	for i, index := range b.Operands("indices") {
		byteOffset = byteOffset.Plus(offset.Of(b.Mul(index, b.Resize(flat.SExt, m.Strides[i], ir.I32))))
	}
	byteOffset = byteOffset.Times(elementBytes(b, m)).Wrapped(32)
	for _, term := range byteOffset.Terms {
		p.variable = b.Add(p.variable, b.Mul(b.Resize(flat.SExt, term.Value, ir.I32), i32(term.Factor)))
	}
	p.constant = byteOffset.Constant
	if b.Op.Operand("sgprOffset") != nil {
		p.soffset = b.Named(b.Mul(b.Operand("sgprOffset"), i32(elementBytes(b, m))), "soffset")
	}
	return p
}

// call does a buffer operation so many bytes further on.
func (p place) call(operation string, t flat.Type, further int64, data ...*flat.Value) *flat.Value {
	byteOffset := p.Add(p.variable, i32(p.constant+further))
	if byteOffset != p.variable {
		p.Named(byteOffset, "offset")
	}
	name := flat.Mangle(intrinsics+"raw.ptr.buffer."+operation, t)
	args := append(data, p.resource, byteOffset, p.soffset, i32(0))
	if operation == "store" {
		return p.Call(name, args)
	}
	result := p.Named(p.Call(name, args, t), "bits")
	if operation != "load" {
		perLane(result) // each lane finds what the one before it left
	}
	return result
}

// maxBufferBits bounds how wide an access is cut into instructions.
const maxBufferBits = 4096

// bufferType returns the type that the current op moves.
func bufferType(b *flat.Builder) flat.Type {
	t := b.TypeOf(b.Op.TypeOf("value"))
	if bitsOf(t) == 0 || bitsOf(t)%8 != 0 || bitsOf(t) > maxBufferBits {
		b.Refuse("a buffer access moves a number or a 1-D vector of 1 to %d whole bytes, which %s is not",
			maxBufferBits/8, b.Op.TypeOf("value"))
	}
	return t
}

// carrier returns the type in which one instruction moves a value of type t.
func carrier(t flat.Type) flat.Type {
	row, isRow := t.(*ir.Vector)
	switch bits := bitsOf(t); {
	case !isRow && bits <= 64, isRow && row.Len() > 1 && (flat.Width(t) == 32 || flat.Width(t) == 64):
		return t
	case bits <= 32:
		return ir.Int{Width: bits}
	default:
		return ir.NewVector([]int64{int64(bits / 32)}, nil, ir.I32)
	}
}

// pieces returns the widths of the instructions that move a value of type t.
func (p place) pieces(t flat.Type) (widths []int) {
	left := bitsOf(t)
	for _, width := range []int{128, 96, 64, 32, 16, 8} {
		widths = append(widths, slices.Repeat([]int{width}, left/width)...)
		left %= width
	}
	if len(widths) > 1 {
		upstream := "upstream 22 accepts it, and llc then aborts"
		if bitsOf(t) > 32 && ir.Is[*ir.Vector](t) {
			upstream = "upstream 22 fails to lower it"
		}
		p.Notef("no buffer instruction moves %d bits, so this takes %d, of %s bits; %s",
			bitsOf(t), len(widths), ir.Join(widths), upstream)
	}
	return widths
}

func (p place) load(t flat.Type) *flat.Value {
	widths := p.pieces(t)
	if len(widths) == 1 {
		return p.Convert(flat.Bitcast, p.call("load", carrier(t), 0), t)
	}
	whole, at := flat.Int(ir.Int{Width: bitsOf(t)}, 0), int64(0)
	for _, width := range widths {
		bits := ir.Int{Width: width}
		piece := p.Convert(flat.Bitcast, p.call("load", carrier(bits), at/8), bits)
		placed := p.Binary(flat.Shl, p.Convert(flat.ZExt, piece, whole.Type), flat.Int(whole.Type, at))
		whole = p.Binary(flat.Or, whole, placed)
		at += int64(width)
	}
	return p.Convert(flat.Bitcast, whole, t)
}

func (p place) store(v *flat.Value) {
	widths := p.pieces(v.Type)
	if len(widths) == 1 {
		p.call("store", carrier(v.Type), 0, p.Named(p.Convert(flat.Bitcast, v, carrier(v.Type)), "bits"))
		return
	}
	whole, at := p.Convert(flat.Bitcast, v, ir.Int{Width: bitsOf(v.Type)}), int64(0)
	for _, width := range widths {
		bits := ir.Int{Width: width}
		piece := p.Convert(flat.Trunc, p.Binary(flat.LShr, whole, flat.Int(whole.Type, at)), bits)
		p.call("store", carrier(bits), at/8, p.Convert(flat.Bitcast, piece, carrier(bits)))
		at += int64(width)
	}
}

// swap replaces the bits in the buffer if they are as expected, and returns those that it found.
func (p place) swap(replacement, expected *flat.Value) *flat.Value {
	bits := ir.Int{Width: bitsOf(expected.Type)}
	replacement = p.Convert(flat.Bitcast, replacement, bits)
	expected = p.Convert(flat.Bitcast, expected, bits)
	return p.call("atomic.cmpswap", bits, 0, replacement, expected)
}

func (g gpu) compareAndSwap(b *flat.Builder, _ *ir.Op) {
	t := bufferType(b)
	if bitsOf(t) != 32 && bitsOf(t) != 64 {
		b.Refuse("a compare-and-swap moves 32 or 64 bits, not %d; llc aborts on any other width", bitsOf(t))
	}
	b.SetResults(b.Convert(flat.Bitcast, g.locate(b).swap(b.Operand("src"), b.Operand("cmp")), t))
}

// atomic takes the kind of update by the name that LLVM's intrinsics have for it.
func (g gpu) atomic(b *flat.Builder, op *ir.Op, kind string) {
	t := bufferType(b)
	p, value := g.locate(b), b.Operand("value")
	var old *flat.Value
	if g.HasBufferAtomic(kind, t.(ir.Type)) && (len(op.Results) == 0 || g.ReturnsFromBufferAtomic(kind)) {
		old = p.call("atomic."+kind, t, 0, value)
	} else {
		upstream := "as with upstream's --amdgpu-emulate-atomics"
		if t == flat.Type(ir.F64) {
			upstream = "upstream 22 keeps the atomic, and llc then aborts"
		}
		b.Notef("%s has no buffer %s of %s, so this is a compare-and-swap loop; %s", g.Name, kind, t, upstream)
		old = p.update(t, func(old *flat.Value) *flat.Value {
			return b.Combine(map[string]string{"fadd": "addf", "fmax": "maximumf"}[kind], value, old)
		})
	}
	if len(op.Results) > 0 {
		b.SetResults(old)
	}
}

// update changes a value by a compare-and-swap loop, and returns the one that it replaced.
func (p place) update(t flat.Type, change func(old *flat.Value) *flat.Value) *flat.Value {
	first := p.Named(p.call("load", ir.Int{Width: bitsOf(t)}, 0), "first")
	var found *flat.Value
	return p.Loop(first.Stem, []*flat.Value{first}, func(state []*flat.Value) (*flat.Value, []*flat.Value) {
		old := p.Named(p.Convert(flat.Bitcast, state[0], t), "old")
		found = p.Named(p.swap(change(old), state[0]), "found")
		return p.Named(p.Compare("ne", found, state[0]), "retry"), []*flat.Value{old}
	}, func() []*flat.Value { return []*flat.Value{found} })[0]
}
