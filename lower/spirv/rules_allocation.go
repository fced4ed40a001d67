package spirv

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
)

func classOf(b *flat.Builder, memref ir.Type) spv.Class {
	return classes[b.PointerTo(ir.SpaceOf(memref)).Space]
}

// stackClass returns where an alloca is, given the class of its memory space.
func stackClass(class spv.Class) spv.Class {
	if class == spv.Workgroup || class == spv.Private {
		return class
	}
	return spv.InFunction
}

func lowerAlloca(b *flat.Builder, op *ir.Op) {
	class := classOf(b, op.Result().Type)
	if stackClass(class) != class {
		b.Notef("this is a Function variable, although its memory space means %s; "+
			"upstream needs #spirv.storage_class<Function>", class)
	}
	allocate(b, op.Result(), stackClass(class), b.Operands("dynamicSizes"))
}

const noHeap = "a kernel has no heap, and this is %s memory; use memref.alloca, workgroup memory or an argument"

func lowerAlloc(b *flat.Builder, op *ir.Op) {
	if class := classOf(b, op.Result().Type); class != spv.Workgroup {
		b.Refuse(noHeap, class)
	}
	allocate(b, op.Result(), spv.Workgroup, b.Operands("dynamicSizes"))
}

func lowerDealloc(b *flat.Builder, op *ir.Op) {
	if class := classOf(b, op.Uses[0].Type); class != spv.Workgroup {
		b.Refuse(noHeap, class)
	}
}

func (p *plan) lowerGetGlobal(b *flat.Builder, op *ir.Op) {
	global, _ := op.Resolve(op.Attr("name").(*ir.SymbolRef))
	if !global.Is("memref.global") || b.Snapshot.Invalid(global) {
		b.Refuse("its global is foreign, or has an error")
	}
	switch initial, filled := global.Attr("initial_value").(*ir.Elements); {
	case filled && global.Flag("constant"):
		p.lowerTable(b, op, global, initial)
	case !filled && classOf(b, op.Result().Type) == spv.Workgroup:
		allocation := allocate(b, op.Result(), spv.Workgroup, nil)
		allocation.Op, allocation.Text = opShared, b.SymbolName(global)
	default:
		b.Refuse("a global must be constant, or in workgroup memory without an initial value; " +
			"mark it constant if nothing writes it, or pass the buffer as an argument")
	}
}

// allocate defines a value as a new buffer, whose sizes and strides must come out as constants.
func allocate(b *flat.Builder, v *ir.Value, class spv.Class, dynamicSizes []*flat.Value) *flat.Instr {
	t, ranked := v.Type.(*ir.MemRef)
	if !ranked || len(dynamicSizes) < ir.CountDynamic(t.Shape) {
		b.Refuse("%s needs a static size, as every SPIR-V variable does", v.Ref())
	}
	var shape []ir.Extent
	for _, size := range b.Sizes(t, dynamicSizes) {
		n, known := size.Const()
		if !known || n < 0 {
			b.Refuse("%s needs a static size, as every SPIR-V variable does; "+
				"allocate the most that it can need, and take a subview", v.Ref())
		}
		shape = append(shape, ir.Static(n))
	}
	fixed := ir.NewMemRef(shape, t.Element, t.Layout, t.Space)
	count := elementsSpanned(fixed)
	if count == unknownCount {
		b.Refuse("%s needs static strides and a static offset, and fewer than 2^63 elements", v.Ref())
	}
	instr := &flat.Instr{Op: flat.Alloca, Type: b.TypeOf(t.Element), Indices: []int64{count}, Text: flat.Stem(v.Ref())}
	buffer := b.Emit(instr, flat.Pointer{Space: slices.Index(classes, class)}).Result()
	parts := []*flat.Value{buffer, buffer}
	view, _ := layout.Of(fixed)
	for _, extent := range slices.Concat([]ir.Extent{view.Offset}, view.Sizes, view.Strides) {
		n, _ := extent.Static()
		parts = append(parts, b.Const(n))
	}
	b.Define(v, parts...)
	return instr
}

// elementsSpanned returns the length of the array behind a memref, or unknownCount. That is
// upstream's offset + max(size * stride), unless overlapping or negative strides reach further.
func elementsSpanned(t *ir.MemRef) int64 {
	view, strided := layout.Of(t)
	if !strided {
		return unknownCount
	} else if slices.Contains(view.Sizes, ir.Static(0)) {
		return 0
	}
	a := layout.Extents
	reach, candidates := ir.Static(1), []ir.Extent{}
	for i, stride := range view.Strides {
		if n, known := stride.Static(); !known || n > 0 {
			reach = a.Add(reach, a.Mul(a.Add(view.Sizes[i], ir.Static(-1)), stride))
			candidates = append(candidates, a.Mul(view.Sizes[i], stride))
		}
	}
	var most int64
	for _, candidate := range append(candidates, reach) {
		n, known := a.Add(view.Offset, candidate).Static()
		if !known {
			return unknownCount
		}
		most = max(most, n)
	}
	return most
}
