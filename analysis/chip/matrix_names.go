package chip

import (
	"fmt"
	"strings"

	"memref-lsp/analysis/ir"
)

// What LLVM and the assembler call a matrix instruction.

var formatNames = map[ir.Type]string{
	FP8: "fp8", BF8: "bf8", FP8FNUZ: "fp8", BF8FNUZ: "bf8", FP6: "fp6", BF6: "bf6", FP4: "fp4",
}

// FormatName returns AMD's name for a type of element, as in "bf8" or "f16".
func FormatName(t ir.Type) string {
	if name, isSmall := formatNames[t]; isSmall {
		return name
	}
	return t.String()
}

// HasFormatOperands reports whether one instruction serves all small floats, and is told which its factors are.
func (m Matrix) HasFormatOperands() bool {
	isWide := m.Family == ir.MFMA && m.M*m.K == 2048
	return isWide || m.Scaled && m.Family == ir.WMMA && m.M == 16
}

func (m Matrix) shape() string { return fmt.Sprintf("%dx%dx%d", m.M, m.N, m.K) }

// factors names the types of A and B, with a separator between them if they can differ.
func (m Matrix) factors(separator string) string {
	switch {
	case m.HasFormatOperands():
		return "f8f6f4"
	case m.Scaled:
		return "f4"
	case m.Reduced:
		return "xf32"
	case formatNames[m.A] != "":
		return formatNames[m.A] + separator + formatNames[m.B]
	case m.Family == ir.WMMA && ir.Is[ir.Int](m.A):
		return fmt.Sprintf("iu%d", ir.BitWidth(m.A))
	}
	return m.A.String()
}

// oldName returns the end of the name of an mfma that gfx90a has too, which follows no later rule.
func (m Matrix) oldName(separator string) (name string, isOld bool) {
	if !GFX90A.HasMatrix(m) {
		return "", false
	}
	name = m.shape() + m.A.String()
	if m.A == ir.BF16 && !GFX908.HasMatrix(m) {
		name += separator + "1k"
	}
	return name, true
}

// Intrinsic returns the name of LLVM's intrinsic, without the types on which it is overloaded.
func (m Matrix) Intrinsic() string {
	parts := []string{"llvm.amdgcn", string(m.Family)}
	if m.Scaled || m.HasFormatOperands() {
		parts = append(parts, "scale")
	}
	parts = append(parts, m.C.String())
	if name, isOld := m.oldName("."); isOld {
		return strings.Join(append(parts, name), ".")
	}
	return strings.Join(append(parts, m.shape(), m.factors(".")), ".")
}

// Mnemonic returns the name of the chip's instruction.
func (c *Chip) Mnemonic(m Matrix) string {
	parts := []string{"v", string(m.Family)}
	if m.Scaled {
		parts = append(parts, "scale")
	}
	parts = append(parts, m.C.String())
	if name, isOld := m.oldName("_"); isOld && c.Is(GFX908, GFX90A) {
		return strings.Join(append(parts, name), "_")
	}
	parts = append(parts, m.shape())
	if m.Blocks > 1 {
		parts = append(parts, fmt.Sprintf("%db", m.Blocks))
	}
	return strings.Join(append(parts, m.factors("_")), "_")
}
