package llvm

import (
	"slices"
	"strconv"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/lower/flat"
)

func init() {
	register(map[string]flat.Rule{
		"func.constant": func(b *flat.Builder, op *ir.Op) {
			name, _ := calleeOf(b, op.Attr("value"))
			b.SetResults(flat.AddressOf(name, 0))
		},
	})
}

// convention passes a memref as all its parts and returns it as a struct, or else, if bare, as one pointer.
type convention struct{ bare bool }

func (c convention) of(function *ir.Op) convention {
	return convention{c.bare || function != nil && function.Flag("llvm.bareptr")}
}

func (c convention) function(b *flat.Builder, op *ir.Op) {
	c = c.of(op)
	f := Define(b, op, c.bare, nil)
	if op.Attr("llvm.emit_c_interface") == nil || c.bare {
		return
	}
	if op.Regions[0].Entry() != nil {
		exportToC(b, f, dialect.Signature(op))
		return
	}
	b.Module.Functions = b.Module.Functions[:len(b.Module.Functions)-1]
	importFromC(b, f, dialect.Signature(op))
}

// Define lowers a func.func or a gpu.func. If prologue is not nil, it emits what comes before the body.
func Define(b *flat.Builder, op *ir.Op, barePointers bool, prologue func()) *flat.Function {
	c, signature, body := convention{barePointers}, dialect.Signature(op), op.Regions[0]
	f := &flat.Function{Name: b.SymbolName(op), Results: c.resultType(b, signature.Results), ParamAttributes: map[*flat.Value][]string{}}
	var received [][]*flat.Value
	for i, t := range signature.Inputs {
		var arg *ir.Value
		name := "%arg" + strconv.Itoa(i)
		if body.Entry() != nil {
			arg = &body.Entry().Args[i]
			name = arg.Ref()
		}
		if arg != nil && b.OmitsArgument(arg) {
			received = append(received, nil)
			continue
		}
		params, parts := c.receive(b, arg, name, t)
		f.Params, received = append(f.Params, params...), append(received, parts)
		if ir.Is[*ir.MemRef](t) && dialect.ArgAttr(op, i, "llvm.noalias") != nil {
			f.ParamAttributes[parts[1]] = []string{"noalias"}
		}
	}
	for _, attr := range op.Attrs {
		if carry := b.Target.FunctionAttrs[attr.Name]; carry != nil {
			carry(b, f, attr.Value)
		}
	}
	if body.Entry() == nil {
		b.Function(f, nil)
		return f
	}
	b.Function(f, func() {
		for i, parts := range received {
			arg := &body.Entry().Args[i]
			if parts == nil {
				continue
			}
			if !ir.IsMemRef(arg.Type) {
				parts = b.Unpack(arg.Type, parts[0])
			}
			b.Define(arg, parts...)
		}
		if prologue != nil {
			prologue()
		}
		b.OpenBody(body, c.receive)
	})
	return f
}

// receive returns the parameters for an argument, and a memref's parts or any other value whole.
func (c convention) receive(b *flat.Builder, arg *ir.Value, name string, t ir.Type) (params, parts []*flat.Value) {
	if !ir.IsMemRef(t) {
		params = []*flat.Value{{Kind: flat.Param, Type: b.TypeOf(t), Source: arg, Stem: flat.Stem(name)}}
		return params, params
	}
	if parts = b.Params(arg, name, t); !c.bare {
		return parts, parts
	}
	checkBare(b, t)
	parts[0] = parts[1]
	return parts[1:2], parts
}

func checkBare(b *flat.Builder, t ir.Type) {
	if memref, ranked := t.(*ir.MemRef); ranked {
		view, strided := layout.Of(memref)
		if strided && ir.CountDynamic(slices.Concat(view.Sizes, view.Strides)) == 0 && !view.Offset.IsDynamic() {
			return
		}
	}
	b.Refuse("a bare pointer cannot stand for %s, whose sizes, strides or offset are dynamic", t)
}

// pass returns the arguments for a value.
func (c convention) pass(b *flat.Builder, t ir.Type, parts []*flat.Value) []*flat.Value {
	switch {
	case !ir.IsMemRef(t):
		return []*flat.Value{b.Pack(t, parts)}
	case c.bare:
		checkBare(b, t)
		return parts[1:2]
	}
	return parts
}

// resultType returns no type, or one: several results share a struct.
func (c convention) resultType(b *flat.Builder, results []ir.Type) []flat.Type {
	types := make([]flat.Type, len(results))
	for i, t := range results {
		if types[i] = b.TypeOf(t); c.bare && ir.IsMemRef(t) {
			checkBare(b, t)
			types[i] = b.PointerTo(ir.SpaceOf(t))
		}
	}
	if len(types) > 1 {
		return []flat.Type{&flat.Struct{Fields: types}}
	}
	return types
}

func (c convention) leave(b *flat.Builder, op *ir.Op) {
	c = c.of(op.Parent())
	var results []*flat.Value
	for i := range op.Uses {
		switch t, parts := op.Uses[i].Type, b.Parts(&op.Uses[i]); {
		case c.bare && ir.IsMemRef(t):
			if results = append(results, parts[0]); parts[0] != parts[1] {
				b.Notef("a bare pointer is returned as the allocated one, so the caller loses any alignment that was added to it")
			}
		case ir.Is[*ir.UnrankedMemRef](t):
			results = append(results, b.Pack(t, moveToHeap(b, parts)))
		default:
			results = append(results, b.Pack(t, parts))
		}
	}
	if len(results) > 1 {
		all := flat.Undefined(&flat.Struct{Fields: flat.TypesOf(results)})
		for i, result := range results {
			all = b.Emit(&flat.Instr{Op: flat.InsertValue, Args: []*flat.Value{all, result}, Indices: []int64{int64(i)}}, all.Type).Result()
		}
		results = []*flat.Value{all}
	}
	b.Emit(&flat.Instr{Op: flat.Return, Args: results})
}

func (c convention) call(b *flat.Builder, op *ir.Op) {
	var name string
	if op.Is("func.call") {
		var callee *ir.Op
		name, callee = calleeOf(b, op.Attr("callee"))
		c = c.of(callee)
	}
	var args []*flat.Value
	for i := range op.Uses {
		args = append(args, c.pass(b, op.Uses[i].Type, b.Parts(&op.Uses[i]))...)
	}
	types := ir.ValueTypes(op.Results)
	returned := b.Call(name, args, c.resultType(b, types)...)
	for i, t := range types {
		whole := returned
		if len(types) > 1 {
			whole = b.Field(returned, returned.Type.(*flat.Struct).Fields[i], int64(i))
		}
		b.Define(&op.Results[i], c.accept(b, t, whole)...)
	}
}

// accept returns the parts of a result that a call has returned.
func (c convention) accept(b *flat.Builder, t ir.Type, whole *flat.Value) []*flat.Value {
	switch {
	case c.bare && ir.IsMemRef(t):
		parts := b.Params(nil, "", t) // the type fixes all but the pointers
		parts[0], parts[1] = whole, whole
		return parts
	case ir.Is[*ir.UnrankedMemRef](t):
		return moveToStack(b, b.Unpack(t, whole))
	}
	return b.Unpack(t, whole)
}

// calleeOf also returns the function's op, which a pass dump may lack.
func calleeOf(b *flat.Builder, ref ir.Attr) (string, *ir.Op) {
	symbol := ref.(*ir.SymbolRef)
	if callee, _ := b.Op.Resolve(symbol); callee != nil {
		return b.SymbolName(callee), callee
	}
	return symbol.Path[0], nil
}
