package spv

import "fmt"

// ImageFormat is how an image stores a texel, as in R32f.
type ImageFormat string

// Known reports whether SPIR-V has the format.
func (f ImageFormat) Known() bool { return imageFormats[f] != 0 }

// isExtended reports whether the format takes more than the capability Shader.
func (f ImageFormat) isExtended() bool { return f[:3] != "R32" }

// SignedInt returns the 32-bit integer with a sign, which only the texels of an image need.
func (m *Module) SignedInt() *Type {
	return m.intern(Type{Op: "TypeInt", Width: 32, Signed: true}, "si32")
}

// SampledImage returns the type of an image of 1 to 3 dimensions with its sampler. A fetch gives four of the scalar.
func (m *Module) SampledImage(scalar *Type, rank int, format ImageFormat) *Type {
	image := m.intern(Type{Op: "TypeImage", Element: scalar, Len: int64(rank), Format: format}, "image%dD_%s", rank,
		format)
	return m.intern(Type{Op: "TypeSampledImage", Element: image}, "sampled_%s", image)
}

// imageOperands follow the type of the texels.
func (t *Type) imageOperands() []operand {
	const depthUnknown, notArrayed, singleSampled, needsSampler = 2, 0, 0, 1
	return []operand{
		word(fmt.Sprint(t.Len, "D"), uint32(t.Len-1)),
		number(depthUnknown), number(notArrayed), number(singleSampled), number(needsSampler),
		word(string(t.Format), imageFormats[t.Format]),
	}
}

func (t *Type) dialectImage() string {
	return fmt.Sprintf("!spirv.image<%s, Dim%dD, DepthUnknown, NonArrayed, SingleSampled, NeedSampler, %s>",
		dialectType(t.Element), t.Len, t.Format)
}
