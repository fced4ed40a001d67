package llvm

import (
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// C takes a memref by a pointer to its descriptor, and a result that is a struct through a leading pointer.
const cPrefix = "_mlir_ciface_"

func returnsStruct(f *flat.Function) bool {
	return len(f.Results) > 0 && ir.Is[*flat.Struct](f.Results[0])
}

// cFunction returns f as C sees it, without a body.
func cFunction(b *flat.Builder, f *flat.Function, op *ir.Op) *flat.Function {
	c := &flat.Function{Name: cPrefix + f.Name, Results: f.Results}
	for _, attr := range op.Attrs {
		if !strings.HasPrefix(attr.Name, "llvm.") && !isOverridden(op, attr.Name) { // upstream keeps those for f
			carryAttr(b, &c.Header, attr, op.Regions[0].Entry() != nil)
		}
	}
	if returnsStruct(f) {
		c.Params = []*flat.Value{{Kind: flat.Param, Type: flat.Pointer{}, Stem: "result"}}
		c.Results = nil
	} else {
		c.ResultAttributes = f.ResultAttributes
	}
	for i, t := range dialect.Signature(op).Inputs {
		param := &flat.Value{Kind: flat.Param, Type: flat.Pointer{}, Stem: "arg" + strconv.Itoa(i)}
		if !ir.IsMemRef(t) {
			param.Type = b.TypeOf(t)
		}
		c.AddParamAttributes(param, argAttrs(op, i).whole(b, param.Type)...)
		c.Params = append(c.Params, param)
	}
	return c
}

// exportToC adds the wrapper through which C calls f.
func exportToC(b *flat.Builder, f *flat.Function, op *ir.Op) {
	wrapper, inputs := cFunction(b, f, op), dialect.Signature(op).Inputs
	b.Function(wrapper, func() {
		var args []*flat.Value
		for i, param := range wrapper.Params[len(wrapper.Params)-len(inputs):] {
			if t := inputs[i]; ir.IsMemRef(t) {
				args = append(args, b.Unpack(t, b.Compute(flat.Load, b.TypeOf(t), param))...)
			} else {
				args = append(args, param)
			}
		}
		results := callFunction(b, f, args)
		if returnsStruct(f) {
			store(b, results[0], wrapper.Params[0])
			results = nil
		}
		b.Emit(&flat.Instr{Op: flat.Return, Args: results})
	})
}

// importFromC adds the declaration f with a body that calls a function written in C.
func importFromC(b *flat.Builder, f *flat.Function, op *ir.Op) {
	external := cFunction(b, f, op)
	for _, attr := range op.Attrs {
		if definitionRules[attr.Name] != nil {
			carryAttr(b, &f.Header, attr, true)
		}
	}
	f.Private, f.Linkage, f.Visibility = true, "", ""
	b.Function(f, func() {
		var args []*flat.Value
		if returnsStruct(f) {
			args = append(args, alloca(b, f.Results[0], b.Const(1)))
		}
		params := f.Params
		for _, t := range dialect.Signature(op).Inputs {
			arg, count := params[0], 1
			if ir.IsMemRef(t) {
				count = len(b.PartTypes(t))
				arg = spill(b, b.Pack(t, params[:count]))
			}
			args = append(args, arg)
			params = params[count:]
		}
		results := callFunction(b, external, args)
		if returnsStruct(f) {
			results = []*flat.Value{b.Compute(flat.Load, f.Results[0], args[0])}
		}
		b.Emit(&flat.Instr{Op: flat.Return, Args: results})
	})
	b.Function(external, nil)
}

// callFunction emits a call that has the callee's convention, and returns its results.
func callFunction(b *flat.Builder, callee *flat.Function, args []*flat.Value) []*flat.Value {
	site := &flat.CallSite{Convention: callee.Convention, ResultAttributes: inABI(callee.ResultAttributes)}
	for i, param := range callee.Params {
		setArgAttributes(site, i, inABI(callee.ParamAttributes[param]))
	}
	call := b.Emit(&flat.Instr{Op: flat.Call, Text: callee.Name, Args: args, Site: site}, callee.Results...)
	return slices.Clone(call.Results)
}
