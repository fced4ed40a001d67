package amdgpu

import (
	"fmt"
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// A buffer resource is a base address, a stride, a count of records and flags.

// resource makes one for the current op, as a pointer into the given space.
func (g gpu) resource(b *flat.Builder, space int, base, stride, records *flat.Value) *flat.Value {
	t, flags := flat.Pointer{Space: space}, i32(g.ResourceFlags(dialect.BoundsChecked(b.Op)))
	return intrinsic(b, flat.Mangle("make.buffer.rsrc", t, base.Type), t, base, stride, records, flags)
}

// records returns upstream's count of bytes: that of the dimension whose size times stride is largest.
func (g gpu) records(b *flat.Builder, m flat.MemRef) *flat.Value {
	if g.Chip == chip.GFX1250 && !dialect.BoundsChecked(b.Op) {
		return flat.Int(ir.I64, 1<<g.RecordBits()-1) // it has no flag that turns the check off
	}
	elements := b.Const(1)
	for i, size := range m.Sizes {
		switch reach := b.Mul(size, m.Strides[i]); {
		case i == 0:
			elements = reach
		case m.Type.Layout == nil: // no other dimension reaches further than the first
		case reach.IsConstant() && elements.IsConstant():
			elements = b.Extreme("smax", elements, reach)
		default:
			elements = b.Extreme("umax", elements, reach)
		}
	}
	if n, known := elements.Const(); known && n < 0 {
		elements = b.Const(0)
	}
	bytes := b.Named(b.Mul(b.Resize(flat.ZExt, elements, ir.I64), flat.Int(ir.I64, elementBytes(b, m))), "records")
	if n, known := bytes.Const(); known && n >= 1<<32 {
		g.noteHugeBuffer(b, n)
	}
	return bytes
}

func (g gpu) noteHugeBuffer(b *flat.Builder, bytes int64) {
	gibibytes := float64(bytes) / (1 << 30)
	message := fmt.Sprintf("the buffer is %.4g GiB, and buffer offsets on %s are 32-bit", gibibytes, g.Name)
	if kept := bytes & (1<<g.RecordBits() - 1); kept != bytes {
		message += fmt.Sprintf(", as is the record count, which wraps to %d bytes", kept)
	}
	message += "; take a smaller view"
	if b.Op.Is("amdgpu.fat_raw_buffer_cast") {
		message += " and cast it with resetOffset"
	}
	b.Notef("%s", message)
}

func elementBytes(b *flat.Builder, m flat.MemRef) int64 { return b.SizeOf(b.TypeOf(m.Type.Element)) }

func isSubByte(t ir.Type) bool { return ir.BitWidth(t) > 0 && ir.BitWidth(t) < 8 }

func (g gpu) castToFatBuffer(b *flat.Builder, op *ir.Op) {
	m := b.MemRef("source")
	switch where := spaceOf(b, m.Type); where {
	case chip.Flat, chip.Global, chip.Constant:
	case chip.FatBuffer:
		m.Aligned = baseOfResource(b, m.Aligned)
	default:
		b.Refuse("a buffer is in global memory, not in space %d", where)
	}
	var records *flat.Value
	if op.Operand("validBytes") != nil {
		records = b.Operand("validBytes")
	} else {
		records = g.records(b, m)
		g.noteShortCount(b, m, records)
	}
	base := m.Aligned
	if op.Flag("resetOffset") {
		base, m.Offset = b.Start(m), b.Const(0)
	}
	m.Aligned = g.resource(b, chip.FatBuffer, base, g.swizzle(b), records)
	m.Allocated = m.Aligned
	b.SetMemRefResult(m)
	b.Named(m.Aligned, "rsrc")
}

// baseOfResource returns the address from which an earlier cast made a fat pointer.
func baseOfResource(b *flat.Builder, fat *flat.Value) *flat.Value {
	if fat.Kind != flat.Computed || !strings.HasPrefix(fat.Def.Text, intrinsics+"make.buffer.rsrc") {
		b.Refuse("its source is a fat buffer already, whose address is not known here; cast the original memref")
	}
	b.Notef("the new resource has the base of the old one; upstream 22 passes the fat pointer, on which llc aborts")
	return fat.Def.Args[0]
}

func (g gpu) noteShortCount(b *flat.Builder, m flat.MemRef, records *flat.Value) {
	if isSubByte(m.Type.Element) {
		b.Notef("the record count takes a byte for each element, as memref.load does; "+
			"upstream 22 rounds the size of %s down, and counts 0 bytes", m.Type.Element)
	}
	if b.Op.Flag("resetOffset") || m.Offset.Is(0) || g.Generation > 9 && !dialect.BoundsChecked(b.Op) {
		return
	}
	effect := ", so the bounds check may cut off the view's end"
	offset, fixed := m.Offset.Const()
	if bytes, known := records.Const(); known && fixed {
		effect = fmt.Sprintf(": the bounds check covers %d bytes from the base, but the view starts at byte %d",
			bytes, offset*elementBytes(b, m))
	}
	b.Notef("as in upstream 22, the record count ignores the view's offset%s; "+
		"add resetOffset, or give validBytes", effect)
}

// swizzle returns the stride field of the current cast's resource.
func (g gpu) swizzle(b *flat.Builder) *flat.Value {
	const enable = 1 << 14
	if b.Op.Operand("cacheSwizzleStride") != nil {
		if g.Is(chip.GFX942, chip.GFX950) {
			stride := b.Resize(flat.ZExt, b.Operand("cacheSwizzleStride"), ir.I16)
			return b.Binary(flat.Or, stride, flat.Int(ir.I16, enable))
		}
		b.Notef("%s does not swizzle its cache, so cacheSwizzleStride has no effect", g.Name)
	}
	return flat.Int(ir.I16, 0)
}
