package llvm

import (
	"strconv"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// C takes a memref by a pointer to its descriptor, and a result that is a struct through a leading pointer.
const cPrefix = "_mlir_ciface_"

func returnsStruct(f *flat.Function) bool {
	return len(f.Results) > 0 && ir.Is[*flat.Struct](f.Results[0])
}

// exportToC adds the wrapper through which C calls f.
func exportToC(b *flat.Builder, f *flat.Function, signature *ir.Function) {
	wrapper := &flat.Function{Name: cPrefix + f.Name, Results: f.Results}
	param := func(name string, t flat.Type) *flat.Value {
		wrapper.Params = append(wrapper.Params, &flat.Value{Kind: flat.Param, Type: t, Stem: name})
		return wrapper.Params[len(wrapper.Params)-1]
	}
	b.Function(wrapper, func() {
		var out *flat.Value
		if returnsStruct(f) {
			out, wrapper.Results = param("result", flat.Pointer{}), nil
		}
		var args []*flat.Value
		for i, t := range signature.Inputs {
			if name := "arg" + strconv.Itoa(i); ir.IsMemRef(t) {
				args = append(args, b.Unpack(t, b.Compute(flat.Load, b.TypeOf(t), param(name, flat.Pointer{})))...)
			} else {
				args = append(args, param(name, b.TypeOf(t)))
			}
		}
		results := b.Emit(&flat.Instr{Op: flat.Call, Text: f.Name, Args: args}, f.Results...).Results
		if out != nil {
			store(b, results[0], out)
			results = nil
		}
		b.Emit(&flat.Instr{Op: flat.Return, Args: results})
	})
}

// importFromC adds the declaration f with a body that calls a function written in C.
func importFromC(b *flat.Builder, f *flat.Function, signature *ir.Function) {
	f.Private = true
	b.Function(f, func() {
		var args []*flat.Value
		returned := f.Results
		if returnsStruct(f) {
			args, returned = append(args, alloca(b, f.Results[0], b.Const(1))), nil
		}
		params := f.Params
		for _, t := range signature.Inputs {
			arg, count := params[0], 1
			if ir.IsMemRef(t) {
				count = len(b.PartTypes(t))
				arg = spill(b, b.Pack(t, params[:count]))
			}
			args, params = append(args, arg), params[count:]
		}
		results := b.Emit(&flat.Instr{Op: flat.Call, Text: cPrefix + f.Name, Args: args}, returned...).Results
		if returnsStruct(f) {
			results = []*flat.Value{b.Compute(flat.Load, f.Results[0], args[0])}
		}
		b.Emit(&flat.Instr{Op: flat.Return, Args: results})
	})
}
