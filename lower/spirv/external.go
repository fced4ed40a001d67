package spirv

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
)

// externalBuffer stands for a buffer that a gap, or code outside a partial module, gives.
func (t *translator) externalBuffer(v *flat.Value) value {
	memref, ok := v.Source.Type.(*ir.MemRef)
	if !ok {
		refuse("SPIR-V has no type for %s", v.Source.Type)
	}
	class := classes[v.Type.(flat.Pointer).Space]
	if v.Source.Op.Is("memref.alloca") {
		class = stackClass(class)
	} else if v.Source.Op.Is("memref.get_global") && class != spv.Workgroup {
		class = t.tableClass()
	}
	if class == spv.Image {
		b := t.newImage(v, identifier(v.Stem))
		b.variable = spv.External(t.Pointer(t.imageType(memref), spv.UniformConstant), b.name)
		return t.start(b)
	}
	return t.undeclaredBuffer(v, t.elementType(memref.Element), elementsSpanned(memref), class)
}

// foreignBuffer stands for a buffer whose type only its use tells.
func (t *translator) foreignBuffer(v *flat.Value, element flat.Type) value {
	return t.undeclaredBuffer(v, element, unknownCount, classes[v.Type.(flat.Pointer).Space])
}

func (t *translator) undeclaredBuffer(v *flat.Value, element flat.Type, count int64, class spv.Class) value {
	if count == unknownCount && !isStorageBuffer(class) && !t.env.openCL {
		count = 1 // the length is not seen here, and no access shows it
	}
	b := t.newBuffer(v, identifier(v.Stem), element, class)
	b.variable = spv.External(t.Pointer(t.content(b, count, storedSize(element)), class), b.name)
	return t.start(b)
}
