package spirv

import (
	"fmt"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
	"memref-lsp/parser/source"
)

func (t *translator) module(code *flat.Module) *spv.Module {
	for _, f := range code.Functions {
		t.declareFunction(f)
	}
	for _, f := range code.Functions {
		if len(f.Body.Blocks) > 0 {
			t.defineFunction(f)
		}
	}
	return t.Module
}

const maxParams = 255

// declareFunction makes a function's signature, so that it can be called before its body is translated.
func (t *translator) declareFunction(f *flat.Function) {
	t.at(f.Source, f.Name)
	out := &spv.Function{Name: f.Name, From: t.From, Result: t.Void(), Entry: isEntry(f.Source)}
	if len(f.Body.Blocks) == 0 {
		out.Linkage = &spv.Linkage{Name: f.Name, Type: "Import"}
	} else if !out.Entry && t.roots[f.Source] {
		out.Linkage = &spv.Linkage{Name: f.Name, Type: "Export"}
	}
	t.addFunction(out)
	if out.Entry {
		out.LocalSize = t.localSize(f.Source)
	}
	if isFunction(f.Source) { // and not what holds a fragment
		t.carryFunctionAttrs(out, f.Source)
	}
	for params := f.Params; len(params) > 0; {
		params = params[t.receive(out, f.Source, params):]
	}
	if len(out.Params) > maxParams || len(f.Results) > maxParams {
		t.gap(fmt.Sprintf("it has more than %d parameters or results, which is SPIR-V's limit", maxParams))
	}
	memrefs := returnedMemRefs(f.Source)
	if reason := attempt(func() { out.Result = t.resultType(f.Results, memrefs) }); reason != "" {
		t.gap(reason)
	}
}

func (t *translator) addFunction(f *spv.Function) {
	t.functions[f.Name] = f
	t.Functions = append(t.Functions, f)
}

func (t *translator) localSize(entry *ir.Op) []uint32 {
	size := workgroupSize(entry)
	if size != nil || t.env.openCL {
		return size
	}
	t.notef("Vulkan needs the size of a workgroup, and none is given, so it is 1x1x1; set " +
		"spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [x, y, z]>, which upstream demands")
	return []uint32{1, 1, 1}
}

func (t *translator) defineFunction(f *flat.Function) {
	t.Builder = t.NewBuilder(t.functions[f.Name])
	t.at(f.Source, f.Name)
	for _, param := range f.Params {
		p := t.values[param].pointer
		t.Stem = identifier(param.Name())
		switch {
		case p == nil:
		case !ir.Is[flat.Pointer](param.Type) && param.Used():
			t.values[param] = t.loadArgument(*p, param)
		case p.buffer.holder != nil && p.buffer.variable == nil:
			p.buffer.variable = t.read(t.address(p.buffer.holder, nil))
			p.buffer.variable.Name = p.buffer.name
		}
	}
	last := t.body(&f.Body)
	if last.Source == nil { // the return is a gap, or outside a partial module
		t.From = source.Span{}
	}
	if last.Op != flat.Return {
		t.Emit("Unreachable", nil)
	} else if reason := attempt(func() { t.leave(t.operands(last.Args)) }); reason != "" {
		t.gap(reason)
		t.Emit("Unreachable", nil)
	}
}

// loadArgument reads a number that the host has bound as a buffer.
func (t *translator) loadArgument(p pointer, param *flat.Value) value {
	v := t.fromStored(param.Type, t.loadStored(p, asStored(param.Type)))
	v.id.Name = t.Stem
	return v
}

func (t *translator) call(in *flat.Instr, args []value) (results []value) {
	var ids []*spv.Value
	for _, arg := range args {
		ids = append(ids, t.passed(arg))
	}
	returned := t.resultType(flat.TypesOf(in.Results), nil)
	callee := t.functions[in.Text]
	if callee == nil { // outside a partial module, or a gap
		callee = &spv.Function{Name: in.Text, Result: returned, Linkage: &spv.Linkage{Name: in.Text, Type: "Import"}}
		for _, id := range ids {
			callee.Params = append(callee.Params, &spv.Value{Type: id.Type, Name: "arg"})
		}
		t.addFunction(callee)
	}
	whole := t.Add(returned, spv.Instr{Op: "FunctionCall", Callee: callee, Args: ids})
	for i, result := range in.Results {
		id := whole
		if len(in.Results) > 1 {
			id = t.member(whole, returned.Members[i], i)
		}
		results = append(results, value{of: result.Type, id: id})
	}
	return results
}

// barrier also orders the accesses to buffers, as gpu.barrier promises; upstream orders only workgroup memory.
func (t *translator) barrier() {
	buffers := spv.StorageBuffer
	if t.env.openCL {
		buffers = spv.CrossWorkgroup
	}
	scope := t.u32(spv.ScopeWorkgroup)
	t.Emit("ControlBarrier", nil, scope, scope, t.u32(ordering(spv.Workgroup)|ordering(buffers)))
}
