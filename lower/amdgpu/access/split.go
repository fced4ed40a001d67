package access

import (
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/lower/amdgpu/offset"
	"memref-lsp/lower/flat"
)

// How LLVM shares a buffer offset among an instruction's operands.

// split is an offset as voffset + soffset + immediate.
type split struct {
	voffset            offset.Sum
	soffset, immediate int64
}

// splitVector is the split of raw, struct and typed accesses, which leaves soffset to the caller.
func splitVector(c *chip.Chip, byteOffset offset.Sum, noWrap bool) split {
	// gfx1250 adds the parts in more than 32 bits, so a sum that wraps would change.
	if byteOffset.Constant < 0 || c == chip.GFX1250 && !noWrap && !byteOffset.IsConstant() {
		return split{voffset: byteOffset}
	}
	immediate := byteOffset.Constant & c.MaxBufferImmediate()
	return split{voffset: byteOffset.With(byteOffset.Constant - immediate), immediate: immediate}
}

// maxInline is the largest soffset that needs no register, before gfx12.
const maxInline = 64

// splitScalar is the split of an s_buffer_load whose offset differs among lanes.
// The immediate leaves room for align bytes, as further instructions may add to it.
func splitScalar(c *chip.Chip, byteOffset offset.Sum, align int64) split {
	constant, mask := byteOffset.Constant, c.MaxBufferImmediate()
	s := split{voffset: byteOffset.With(0), immediate: constant}
	if most := mask &^ (align - 1); constant > most+maxInline {
		s.immediate = (constant + align) & mask
	} else if constant > most {
		s.immediate = most
	}
	s.soffset = constant - s.immediate
	if constant < 0 || s.soffset != 0 && c.Generation == 12 {
		return split{voffset: byteOffset}
	}
	return s
}

// cannotWrap reports whether LLVM knows that adding the constant to the rest of an offset stays within 32 bits.
func cannotWrap(byteOffset *flat.Value) bool {
	add := byteOffset.Def
	addsConstant := byteOffset.Kind == flat.Computed && add.Op == flat.Add && add.Args[1].IsConstant()
	if addsConstant && slices.Contains(add.Flags, "nuw") {
		return true
	}
	return offset.Of(byteOffset).CannotCarry()
}
