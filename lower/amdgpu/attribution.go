package amdgpu

import (
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/lower/flat"
)

// The buffers of a fixed size that a function or a launch gives its body.

func defineAttributions(b *flat.Builder, function *ir.Op) {
	if !function.Has(ir.Attributions) {
		return
	}
	workgroup, private := dialect.Attributions(function)
	for i := range workgroup {
		align := attributedAlignment(function.Attr("workgroup_attrib_attrs"), i)
		b.Define(&workgroup[i], workgroupBuffer(b, &workgroup[i], align).Parts()...)
	}
	for i := range private {
		align := attributedAlignment(function.Attr("private_attrib_attrs"), i)
		b.Define(&private[i], privateBuffer(b, &private[i], align).Parts()...)
	}
}

// attributedAlignment returns the llvm.align in one of a list of dictionaries, or 0.
func attributedAlignment(dictionaries ir.Attr, i int) int64 {
	list, ok := dictionaries.(*ir.ArrayAttr)
	if !ok || i >= len(list.Items) {
		return 0
	}
	attrs, ok := list.Items[i].(*ir.DictAttr)
	if !ok {
		return 0
	}
	align, _ := attrs.Get("llvm.align").(ir.IntAttr)
	if align.Value <= 0 || align.Value&(align.Value-1) != 0 {
		return 0
	}
	return align.Value
}

func privateBuffer(b *flat.Builder, v *ir.Value, align int64) flat.MemRef {
	t := v.Type.(*ir.MemRef)
	length := b.Const(fixedLength(b, v))
	slot := &flat.Instr{Op: flat.Alloca, Type: b.TypeOf(t.Element), Args: []*flat.Value{length}, Align: align}
	return wholeBuffer(b, t, b.Emit(slot, flat.Pointer{Space: chip.Private}).Result())
}

// workgroupBuffer gives a memref a place of its own in workgroup memory.
func workgroupBuffer(b *flat.Builder, v *ir.Value, align int64) flat.MemRef {
	t := v.Type.(*ir.MemRef)
	global := b.Global(v, func() *flat.Global {
		return &flat.Global{
			Element: b.TypeOf(t.Element), Len: fixedLength(b, v), Space: chip.Workgroup, Align: align, Private: true,
			Name: b.FreshSymbol(b.Current().Name + "." + flat.Stem(v.Name())), Source: b.Op,
		}
	})
	return wholeBuffer(b, t, flat.AddressOf(global.Name, chip.Workgroup))
}

func wholeBuffer(b *flat.Builder, t *ir.MemRef, start *flat.Value) flat.MemRef {
	start = castPointer(b, start, b.PointerTo(t.Space))
	return flat.MemRef{Allocated: start, Aligned: start, View: layout.RowMajor(b, b.Sizes(t, nil))}
}

func fixedLength(b *flat.Builder, v *ir.Value) int64 {
	length, known := lengthOf(v.Type.(*ir.MemRef))
	if !known {
		b.Refuse("the size of %s must be fixed, which %s does not do", v.Ref(), v.Type)
	}
	return length
}

// lengthOf returns how many elements a buffer needs for a view of it to be of type t.
func lengthOf(t *ir.MemRef) (length int64, known bool) {
	view, strided := layout.Of(t)
	if !strided || slices.ContainsFunc(view.Strides, func(e ir.Extent) bool { n, _ := e.Static(); return n < 0 }) {
		return 0, false
	}
	if slices.Contains(view.Sizes, ir.Static(0)) {
		return 0, ir.CountDynamic(view.Sizes) == 0
	}
	last := make([]ir.Extent, t.Rank())
	for i, size := range view.Sizes {
		last[i] = layout.Extents.Add(size, ir.Static(-1))
	}
	length, known = layout.Extents.Add(view.Element(layout.Extents, last), ir.Static(1)).Static()
	return length, known && length >= 0 && ir.CountDynamic(view.Sizes) == 0
}
