package spirv

import (
	"memref-lsp/analysis/ir"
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
		t.notef("Vulkan binds no %s buffer to a compute shader, so the module is valid SPIR-V that it does not load",
			class)
		t.bind(f, b, content, at)
	default:
		refuse("%s is in %s memory, which the host cannot supply on %s", param.Source.Ref(), class, t.env.client())
	}
	return t.start(b)
}

// bindAddress gives a buffer a binding that holds its device address. That is loaded at the start of the body.
func (t *translator) bindAddress(f *spv.Function, b *buffer, content *spv.Type, at binding) {
	t.notef("the binding of %%%s holds its 64-bit device address; upstream binds the buffer, which SPIR-V forbids",
		b.name)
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
			refuse("%%%s and %%%s are both push constants, and an entry point has one block of those", other.Name,
				b.name)
		}
	}
	global := at.global(t.From)
	global.Bound = b.class != spv.PushConstant
	b.variable = t.Variable(b.name, content, b.class, global)
	f.Interface = append(f.Interface, b.variable)
}
