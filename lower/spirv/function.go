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
	out.Exported = !out.Entry && t.roots[f.Source]
	t.functions[f.Name], t.Functions = out, append(t.Functions, out)
	if out.Entry {
		if out.LocalSize = workgroupSize(f.Source); out.LocalSize == nil && !t.env.openCL {
			out.LocalSize = []uint32{1, 1, 1}
			t.notef("Vulkan needs the size of a workgroup, and none is given, so it is 1x1x1; set " +
				"spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [x, y, z]>, which upstream demands")
		}
	}
	for params := f.Params; len(params) > 0; {
		params = params[t.receive(out, f.Source, params):]
	}
	if len(out.Params) > maxParams || len(f.Results) > maxParams {
		t.gap(fmt.Sprintf("it has more than %d parameters or results, which is SPIR-V's limit", maxParams))
	}
	if reason := attempt(func() { out.Result = t.resultType(f.Results) }); reason != "" {
		t.gap(reason)
	}
}

// resultType puts several results in a struct.
func (t *translator) resultType(results []flat.Type) *spv.Type {
	var members []*spv.Type
	for _, result := range results {
		if ir.Is[flat.Pointer](result) {
			refuse("a function cannot return a memref; make it private, so that it is only inlined")
		}
		members = append(members, t.held(result))
	}
	switch len(members) {
	case 0:
		return t.Void()
	case 1:
		return members[0]
	}
	return t.Struct(members...)
}

func (t *translator) defineFunction(f *flat.Function) {
	t.Builder = t.NewBuilder(t.functions[f.Name])
	t.at(f.Source, f.Name)
	for _, param := range f.Params {
		if v := t.values[param]; v.pointer != nil && !ir.Is[flat.Pointer](param.Type) && param.Used() {
			t.Stem = identifier(param.Name())
			t.values[param] = t.loadArgument(*v.pointer, param)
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

func (t *translator) leave(results []value) {
	var ids []*spv.Value
	for _, result := range results {
		if result.missing != "" {
			refuse("%s", result.missing)
		} else if t.Function.Result != t.Void() {
			ids = append(ids, t.passed(result))
		}
	}
	switch len(ids) {
	case 0:
		t.Emit("Return", nil)
	case 1:
		t.Emit("ReturnValue", nil, ids[0])
	default:
		t.Emit("ReturnValue", nil, t.named("results", t.Emit("CompositeConstruct", t.Function.Result, ids...)))
	}
}

func (t *translator) call(in *flat.Instr, args []value) (results []value) {
	var ids []*spv.Value
	for _, arg := range args {
		ids = append(ids, t.passed(arg))
	}
	returned := t.resultType(flat.TypesOf(in.Results))
	callee := t.functions[in.Text]
	if callee == nil { // outside a partial module, or a gap
		callee = &spv.Function{Name: in.Text, Result: returned}
		for _, id := range ids {
			callee.Params = append(callee.Params, &spv.Value{Type: id.Type, Name: "arg"})
		}
		t.functions[in.Text], t.Functions = callee, append(t.Functions, callee)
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
