package spirv

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
)

// An argument in Image memory is a sampled image. It has no addresses: a load fetches a texel by its coordinates.

// lowerLoad gives a fetch its coordinates, of which the first is that of the innermost dimension.
func lowerLoad(b *flat.Builder, op *ir.Op) {
	memref := op.MemRef("memref")
	if classOf(b, memref) != spv.Image {
		flat.Shared(op.Name())(b, op)
		return
	}
	if source := op.Operand("memref").Value(); source != nil && source.Op != nil {
		b.Refuse("an image has no views; load from the argument itself")
	}
	indices := b.Operands("indices")
	if permutation, ok := memref.Layout.(*ir.AffineMap); ok && permutation.Symbols == 0 {
		indices = b.Apply(permutation, indices)
	} else if memref.Layout != nil {
		b.Refuse("the layout of an image is a map to its coordinates, not %s", memref.Layout)
	}
	if len(indices) != memref.Rank() {
		b.Refuse("the layout of an image gives one coordinate for each dimension")
	}
	args := append([]*flat.Value{imageOf(b, op.Operand("memref"))}, indices...)
	slices.Reverse(args[1:])
	b.SetResults(b.Emit(&flat.Instr{Op: opFetch, Args: args}, b.TypeOf(memref.Element)).Result())
}

// isUnstridedImage reports whether flat has no parts for an argument, which a fetch can read all the same.
func isUnstridedImage(b *flat.Builder, t ir.Type) bool {
	memref, ok := t.(*ir.MemRef)
	if !ok || classOf(b, memref) != spv.Image {
		return false
	}
	_, strided := layout.Of(memref)
	return !strided
}

func imageOf(b *flat.Builder, use *ir.Use) *flat.Value {
	for _, param := range b.Current().Params {
		if param.Source != nil && param.Source == use.Value() {
			return param
		}
	}
	return b.Parts(use)[0]
}

// imageType returns the type of an image. Vulkan gives texels as 32 bits, whatever their format.
func (t *translator) imageType(memref *ir.MemRef) *spv.Type {
	scalar, kind := t.SignedInt(), "i"
	if integer, ok := memref.Element.(ir.Int); ok && integer.Sign == ir.Unsigned {
		scalar, kind = t.Int(32), "ui"
	} else if memref.Element == ir.F16 || memref.Element == ir.F32 {
		scalar, kind = t.Float(32), "f"
	} else if !ok {
		kind = "?"
	}
	format := spv.ImageFormat(fmt.Sprint("R", ir.BitWidth(memref.Element), kind))
	if !format.Known() || memref.Rank() < 1 || memref.Rank() > 3 {
		refuse("an image has 1 to 3 dimensions of f16, f32, or integers of 8, 16 or 32 bits, unlike %s", memref)
	}
	return t.SampledImage(scalar, memref.Rank(), format)
}

func (t *translator) newImage(origin any, name string) *buffer {
	return &buffer{origin: origin, name: name, class: spv.Image, cell: t.Int(32)}
}

func (t *translator) receiveImage(f *spv.Function, function *ir.Op, param *flat.Value, memref *ir.MemRef) value {
	b := t.newImage(param, identifier(param.Stem))
	if f.Entry {
		at := bindingOf(function, param.Source.Index())
		b.variable = t.Variable(b.name, t.imageType(memref), spv.UniformConstant, at.global(t.From))
		f.Interface = append(f.Interface, b.variable)
	} else {
		b.variable = &spv.Value{Type: t.Pointer(t.imageType(memref), spv.UniformConstant), Name: b.name}
		f.Params = append(f.Params, b.variable)
	}
	return t.start(b)
}

func (t *translator) fetch(from pointer, indices []value, of flat.Type) value {
	if from.buffer.class != spv.Image {
		refuse("%%%s is no image, whatever it is cast to", from.buffer.name)
	}
	var coordinates []*spv.Value
	for _, index := range indices {
		coordinates = append(coordinates, t.resize("UConvert", index.id, 32))
	}
	sampled := t.named("sampled", t.read(from.buffer.variable))
	image := t.named("image", t.Emit("Image", sampled.Type.Element, sampled))
	scalar := image.Type.Element
	texel := t.Emit("ImageFetch", t.Vector(scalar, 4), image, t.named("at", t.join(coordinates)))
	red := t.member(t.named("texel", texel), scalar, 0)
	switch {
	case scalar.IsFloat():
		return t.fromReal(of, red)
	case scalar.Signed:
		return t.fromSext(of, t.Emit("Bitcast", t.Int(32), red))
	}
	return t.fromZext(of, red)
}
