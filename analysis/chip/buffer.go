package chip

import "memref-lsp/analysis/ir"

// What a chip's buffer instructions can do.

// ResourceFlags returns the last word of a buffer resource.
func (c *Chip) ResourceFlags(boundsCheck bool) int64 {
	switch {
	case c == GFX1250:
		return 0
	case c.Generation == 9:
		return 0x27000
	case boundsCheck:
		return 0x31027000
	}
	return 0x21027000
}

// RecordBits returns the width of a resource's record count.
func (c *Chip) RecordBits() int {
	if c == GFX1250 {
		return 45
	}
	return 32
}

// MaxBufferImmediate returns the largest offset that a buffer instruction holds, which is also its mask.
func (c *Chip) MaxBufferImmediate() int64 {
	if c.Generation == 12 {
		return 1<<23 - 1
	}
	return 1<<12 - 1
}

// MaxScalarImmediate returns the largest offset that an s_buffer_load holds.
func (c *Chip) MaxScalarImmediate() int64 {
	if c.Generation == 12 {
		return 1<<23 - 1
	}
	return 1<<20 - 1
}

// LoadsToLDS reports whether a lane can move so many bytes from memory straight into workgroup memory.
func (c *Chip) LoadsToLDS(bytes int64) bool {
	switch bytes {
	case 1, 2, 4:
		return c.Generation <= 10
	case 12, 16:
		return c == GFX950
	}
	return false
}

// HasBufferAtomic reports whether one buffer instruction does an operation, named as in LLVM's intrinsics, on a type.
func (c *Chip) HasBufferAtomic(kind string, t ir.Type) bool {
	hasF64 := c.Is(GFX90A, GFX942, GFX950, GFX1250)
	switch kind {
	case "fadd":
		if pair, ok := t.(*ir.Vector); ok && pair.Len() == 2 {
			hasF16, hasBF16 := c.Is(CDNA...) || c.Generation == 12, c == GFX950 || c.Generation == 12
			return pair.Element == ir.F16 && hasF16 || pair.Element == ir.BF16 && hasBF16
		}
		return t == ir.F32 && c != GFX1030 || t == ir.F64 && hasF64
	case "fmax", "fmin":
		return t == ir.F32 && c.Generation > 9 || t == ir.F64 && (hasF64 || c == GFX1030)
	case "swap":
		return t == ir.I32 || t == ir.I64 || t == ir.F32
	}
	return t == ir.I32 || t == ir.I64
}

// ReturnsFromBufferAtomic reports whether an atomic that the chip has can also give the old value.
func (c *Chip) ReturnsFromBufferAtomic(kind string) bool { return c != GFX908 || kind != "fadd" }
