// Package chip holds what differs among the AMD GPUs, as LLVM 22 treats them.
package chip

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// Address spaces.
const (
	Flat       = 0
	Global     = 1
	Workgroup  = 3
	Constant   = 4
	Private    = 5
	FatBuffer  = 7 // a resource and an offset
	Resource   = 8
	Structured = 9 // a resource, an index and an offset
)

// Chip is one GPU.
type Chip struct {
	Name       string
	Generation int   // 9, 11 or 12
	LDS        int64 // the bytes of workgroup memory that a kernel may have
}

// The chips.
var (
	GFX90A  = &Chip{"gfx90a", 9, 65536}
	GFX942  = &Chip{"gfx942", 9, 65536}
	GFX950  = &Chip{"gfx950", 9, 163840}
	GFX1100 = &Chip{"gfx1100", 11, 65536}
	GFX1201 = &Chip{"gfx1201", 12, 65536}
	GFX1250 = &Chip{"gfx1250", 12, 327680}

	All = []*Chip{GFX90A, GFX942, GFX950, GFX1100, GFX1201, GFX1250}
)

// Named returns a chip, or nil.
func Named(name string) *Chip {
	if i := slices.IndexFunc(All, func(c *Chip) bool { return c.Name == name }); i >= 0 {
		return All[i]
	}
	return nil
}

// Is reports whether the chip is one of those given.
func (c *Chip) Is(chips ...*Chip) bool { return slices.Contains(chips, c) }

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
	return c.Generation == 9 && (bytes == 1 || bytes == 2 || bytes == 4) || c == GFX950 && (bytes == 12 || bytes == 16)
}

// HasBufferAtomic reports whether one buffer instruction does an operation, named as in LLVM's intrinsics, on a type.
func (c *Chip) HasBufferAtomic(kind string, t ir.Type) bool {
	hasF64 := !c.Is(GFX1100, GFX1201)
	switch kind {
	case "fadd":
		if pair, ok := t.(*ir.Vector); ok && pair.Len() == 2 {
			return pair.Element == ir.F16 && c != GFX1100 || pair.Element == ir.BF16 && c.Is(GFX950, GFX1201, GFX1250)
		}
		return t == ir.F32 || t == ir.F64 && hasF64
	case "fmax", "fmin":
		return t == ir.F32 && c.Generation > 9 || t == ir.F64 && hasF64
	case "swap":
		return t == ir.I32 || t == ir.I64 || t == ir.F32
	}
	return t == ir.I32 || t == ir.I64
}
