package spirv

import (
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
)

// A library function returns a memref as it takes one: as the pointer to its buffer.

// resultTypes returns the parts of a function's results.
func resultTypes(b *flat.Builder, function *ir.Op) (types []flat.Type) {
	for _, t := range dialect.Signature(function).Results {
		if ir.Is[*ir.UnrankedMemRef](t) {
			b.Refuse("its result %s is unranked, and a SPIR-V buffer carries no rank or sizes", t)
		}
		if memref, ok := t.(*ir.MemRef); ok {
			types = append(types, b.PointerTo(memref.Space))
		} else {
			types = append(types, b.PartTypes(t)...)
		}
	}
	return types
}

// resultType puts several results in a struct. memrefs has the type of each result that is a pointer.
func (t *translator) resultType(results []flat.Type, memrefs []*ir.MemRef) *spv.Type {
	var members []*spv.Type
	for _, result := range results {
		if pointer, ok := result.(flat.Pointer); ok && len(memrefs) > 0 {
			members = append(members, t.returnedPointer(memrefs[0], classes[pointer.Space], len(results)))
			memrefs = memrefs[1:]
		} else {
			members = append(members, t.held(result))
		}
	}
	switch len(members) {
	case 0:
		return t.Void()
	case 1:
		return members[0]
	}
	return t.Struct(members...)
}

func returnedMemRefs(function *ir.Op) (memrefs []*ir.MemRef) {
	if !isFunction(function) {
		return nil
	}
	for _, t := range dialect.Signature(function).Results {
		if memref, ok := t.(*ir.MemRef); ok {
			memrefs = append(memrefs, memref)
		}
	}
	return memrefs
}

func (t *translator) returnedPointer(result *ir.MemRef, class spv.Class, results int) *spv.Type {
	const remedy = "make the function private, so that it is only inlined"
	view, strided := layout.Of(result)
	if !strided || view.Offset.IsDynamic() || result.Layout != nil && ir.CountDynamic(view.Strides) > 0 {
		refuse("only a buffer is returned, so the layout of %s would be lost; %s", result, remedy)
	}
	if !t.env.openCL && class != spv.PhysicalStorageBuffer {
		if results > 1 || class != spv.StorageBuffer && class != spv.Workgroup {
			refuse("on Vulkan, a memref result must be the only one, and in StorageBuffer or Workgroup memory; %s",
				remedy)
		}
		t.notef("returning a buffer takes variable pointers, which upstream does not declare")
	}
	_, content := t.passedBuffer(nil, "result", result, class)
	return t.Pointer(content, class)
}

func (t *translator) leave(results []value) {
	declared := t.Function.Result
	if declared == t.Void() { // also where the results are a gap
		t.Emit("Return", nil)
		return
	}
	types := declared.Members
	if len(results) == 1 {
		types = []*spv.Type{declared}
	}
	var ids []*spv.Value
	for i, result := range results {
		ids = append(ids, t.returned(result, types[i]))
	}
	if len(ids) == 1 {
		t.Emit("ReturnValue", nil, ids[0])
		return
	}
	t.Emit("ReturnValue", nil, t.named("results", t.Emit("CompositeConstruct", declared, ids...)))
}

func (t *translator) returned(result value, declared *spv.Type) *spv.Value {
	if result.missing != "" {
		refuse("%s", result.missing)
	}
	if result.pointer == nil {
		return t.passed(result)
	}
	b := result.pointer.buffer
	switch {
	case b.class != declared.Class || b.class == spv.InFunction && b.variable.Def() != nil:
		refuse("%%%s is a %s variable, which cannot be this function's result", b.name, b.class)
	case !result.pointer.index.Is(0):
		refuse("only a whole buffer can be returned, and this starts inside %%%s", b.name)
	case b.variable.Type == declared:
		return b.variable
	case !t.env.openCL:
		refuse("Vulkan cannot cast the pointer to %%%s to that of the result; return the buffer with its own type",
			b.name)
	}
	return t.Emit("Bitcast", declared, b.variable)
}

// lowerReturn passes on only the buffer of a memref.
func lowerReturn(b *flat.Builder, op *ir.Op) {
	var results []*flat.Value
	for i := range op.Uses {
		if use := &op.Uses[i]; ir.Is[*ir.MemRef](use.Type) {
			buffer := b.MemRefAt(use).Aligned
			if buffer.Type != b.PointerTo(ir.SpaceOf(use.Type)) {
				b.Refuse("%s is a Function variable, which is gone when the function returns", use.Ref())
			}
			results = append(results, buffer)
		} else {
			results = append(results, b.Parts(use)...)
		}
	}
	b.Emit(&flat.Instr{Op: flat.Return, Args: results})
}
