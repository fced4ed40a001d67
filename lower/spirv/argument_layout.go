package spirv

import (
	"fmt"

	"memref-lsp/analysis/layout"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
)

// receiveLayout says why the dynamic sizes, strides and offset of an argument are missing: only its buffer is passed.
func (t *translator) receiveLayout(m flat.MemRef, start *pointer) {
	name, last := m.Aligned.Source.Ref(), m.Type.Rank()-1
	missing := func(v *flat.Value, what, remedy string) {
		reason := fmt.Sprintf("%s of %s is unknown, as SPIR-V passes only the buffer; %s", what, name, remedy)
		t.values[v] = value{of: v.Type, missing: reason, deferred: true}
	}
	const silently = " (upstream leaves such an access unconverted, and exits with 0)"
	missing(m.Offset, "the offset", "pass the whole buffer and the offset, and take the view here"+silently)
	for i := range m.Sizes {
		missing(m.Sizes[i], fmt.Sprint("the size of dimension ", i), "make it static, or pass it as an argument")
		what, remedy := fmt.Sprint("the stride of dimension ", i), "make the stride static or flatten the buffer"
		if i == last-1 {
			what = "the row stride"
		}
		if m.Type.Layout == nil {
			remedy = "make the inner size static or flatten the buffer"
		}
		missing(m.Strides[i], what, remedy+silently)
	}
	if start != nil && last >= 0 {
		t.measure(m, start.buffer)
	}
}

// measure takes the outermost size from the length of a Vulkan buffer, where that tells it exactly.
func (t *translator) measure(m flat.MemRef, b *buffer) {
	row, known := layout.Product(layout.Extents, m.Type.Shape[1:]).Static()
	size := storedSize(t.elementType(m.Type.Element))
	if !m.Type.Shape[0].IsDynamic() || m.Type.Layout != nil || b.class != spv.StorageBuffer ||
		!known || row <= 0 || row >= 1<<20 || row*int64(size)%int64(b.cellSize()) != 0 {
		return
	}
	v, name := value{of: m.Sizes[0].Type, deferred: true}, m.Aligned.Source.Ref()
	if t.options.Form == FormDialect {
		v.missing = fmt.Sprintf("the size of %s comes from OpArrayLength, which MLIR 22's SPIR-V dialect lacks; "+
			"use the assembly or the binary, or pass the size as an argument", name)
	} else {
		v.late = func() *spv.Value {
			t.notef("the size of %s comes from OpArrayLength, so bind exactly its bytes; upstream has no dynamic sizes",
				name)
			measure := spv.Instr{Op: "ArrayLength", Args: []*spv.Value{b.variable}, Literals: []uint32{0}}
			length := t.Add(t.Int(32), measure)
			length.Name = b.name + "_length"
			if cells := row * int64(size) / int64(b.cellSize()); cells > 1 {
				length = t.op("UDiv", length, t.splat(length, cells))
				length.Name = b.name + "_rows"
			}
			return t.resize("UConvert", length, t.index.Width)
		}
	}
	t.values[m.Sizes[0]] = v
}
