package spirv

import (
	"fmt"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
)

// receive gives values to the parts of the argument that params starts with, and returns how many it has.
// A Vulkan entry point finds its arguments in bound buffers. Any other function takes them as parameters.
func (t *translator) receive(f *spv.Function, function *ir.Op, params []*flat.Value) int {
	first := params[0]
	var v value
	passed := len(f.Params)
	if reason := attempt(func() { v = t.receivePart(f, function, first) }); reason != "" {
		v = value{of: first.Type, missing: reason}
		// A binding that is left out moves no other, but a parameter does.
		if !t.bindsArguments(f) && !t.partial {
			t.gap(reason)
		}
	}
	t.values[first] = v
	if first.Source == nil {
		return 1
	}
	var param *spv.Value
	if len(f.Params) > passed {
		param = f.Params[passed]
	}
	t.carryDecoration(param, function, first.Source)
	memref, ok := first.Source.Type.(*ir.MemRef)
	if !ok {
		return 1
	}
	m := flat.MemRefOf(memref, params[:3+2*memref.Rank()])
	t.values[m.Aligned] = v
	t.receiveLayout(m, v.pointer)
	return len(m.Parts())
}

func (t *translator) bindsArguments(f *spv.Function) bool { return f.Entry && !t.env.openCL }

func (t *translator) receivePart(f *spv.Function, function *ir.Op, param *flat.Value) value {
	if param.Source != nil {
		switch memref := param.Source.Type.(type) {
		case *ir.UnrankedMemRef:
			refuse("%s is unranked, and a SPIR-V buffer carries no rank or sizes", param.Source.Ref())
		case *ir.MemRef:
			return t.receiveBuffer(f, function, param, memref)
		}
	}
	if t.bindsArguments(f) {
		return t.bindNumber(f, function, param)
	}
	id := &spv.Value{Type: t.held(param.Type), Name: identifier(param.Name())}
	f.Params = append(f.Params, id)
	return value{of: param.Type, id: id}
}

// passedBuffer returns a buffer that one function hands to another, and the type of its content.
func (t *translator) passedBuffer(origin any, name string, memref *ir.MemRef, class spv.Class) (*buffer, *spv.Type) {
	element := t.elementType(memref.Element)
	b := t.newBuffer(origin, name, element, class)
	b.wrapped = !t.env.openCL // as upstream passes it, whatever the class
	return b, t.content(b, elementsSpanned(memref), storedSize(element))
}

func (t *translator) receiveBuffer(f *spv.Function, function *ir.Op, param *flat.Value, memref *ir.MemRef) value {
	class := classes[param.Type.(flat.Pointer).Space]
	if class == spv.Image {
		return t.receiveImage(f, function, param, memref)
	}
	b, content := t.passedBuffer(param, identifier(param.Stem), memref, class)
	at := bindingOf(function, param.Source.Index())
	switch {
	case !f.Entry || t.env.openCL && class != spv.InFunction && class != spv.Generic:
		b.variable = &spv.Value{Type: t.Pointer(content, class), Name: b.name}
		f.Params = append(f.Params, b.variable)
	case class == spv.PhysicalStorageBuffer:
		t.bindAddress(f, b, content, at)
	case hasLayout(class):
		t.bind(f, b, content, at)
	case isForGraphics(class):
		t.notef("Vulkan binds no %s buffer to a compute shader, so the module is valid SPIR-V that it does not load", class)
		t.bind(f, b, content, at)
	default:
		refuse("%s is in %s memory, which the host cannot supply on %s", param.Source.Ref(), class, t.env.client())
	}
	return t.start(b)
}

// bindAddress gives a buffer that has a device address a binding which holds that. It is loaded at the start of the body.
func (t *translator) bindAddress(f *spv.Function, b *buffer, content *spv.Type, at binding) {
	t.notef("the binding of %%%s holds its 64-bit device address; upstream binds the buffer, which SPIR-V forbids", b.name)
	b.holder = &buffer{name: b.name + "_address", class: spv.StorageBuffer, wrapped: true, single: true}
	b.holder.cell = t.Pointer(content, b.class)
	t.bind(f, b.holder, t.BufferBlock(b.holder.cell), at)
}

// elementType is flat's TypeOf for the types that a buffer can hold.
func (t *translator) elementType(element ir.Type) flat.Type {
	if number, ok := element.(ir.Complex); ok {
		return t.elementType(ir.NewVector([]int64{2}, nil, number.Element))
	}
	scalar := ir.ElementOf(element)
	if scalar == ir.Index {
		scalar = ir.Int{Width: t.index.Width}
	} else if width := ir.BitWidth(scalar); width > 0 && (width < 16 || !ir.Is[ir.Float](scalar)) {
		scalar = ir.Int{Width: width}
	}
	if v, ok := element.(*ir.Vector); ok && v.Rank() <= 1 {
		return ir.WithElement(v, scalar)
	} else if element != ir.ElementOf(element) {
		refuse("a buffer of %s has no counterpart; use scalars, or vectors of one dimension", element)
	}
	return scalar
}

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

// bindNumber gives a scalar or a vector a buffer of its own. It is loaded at the start of the body.
func (t *translator) bindNumber(f *spv.Function, function *ir.Op, param *flat.Value) value {
	at := bindingOf(function, param.Source.Index())
	if !hasLayout(at.class) || at.class == spv.PhysicalStorageBuffer {
		refuse("the host cannot supply %s in %s memory", param.Source.Ref(), at.class)
	} else if param.Role != "" {
		refuse("%s has several rows; pass it in a memref", param.Source.Ref())
	}
	b := t.newBuffer(param, identifier(param.Stem)+"_buffer", param.Type, at.class)
	b.single = storedSize(param.Type) <= b.cellSize()
	t.bind(f, b, t.content(b, 1, storedSize(param.Type)), at)
	return t.start(b)
}

func (t *translator) bind(f *spv.Function, b *buffer, content *spv.Type, at binding) {
	for _, other := range f.Interface {
		if b.class == spv.PushConstant && other.Type.Class == b.class {
			refuse("%%%s and %%%s are both push constants, and an entry point has one block of those", other.Name, b.name)
		}
	}
	global := at.global(t.From)
	global.Bound = b.class != spv.PushConstant
	b.variable = t.Variable(b.name, content, b.class, global)
	f.Interface = append(f.Interface, b.variable)
}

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
			t.notef("the size of %s comes from OpArrayLength, so bind exactly its bytes; upstream has no dynamic sizes", name)
			length := t.Add(t.Int(32), spv.Instr{Op: "ArrayLength", Args: []*spv.Value{b.variable}, Literals: []uint32{0}})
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
