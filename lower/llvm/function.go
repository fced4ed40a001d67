package llvm

import (
	"slices"
	"strconv"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/lower/flat"
)

// convention passes a memref as all its parts and returns it as a struct, or else, if bare, as one pointer.
type convention struct{ bare bool }

// of returns the convention of a function, which may be nil.
func (c convention) of(function *ir.Op) convention {
	return convention{c.bare || function != nil && function.Flag("llvm.bareptr")}
}

func (c convention) function(b *flat.Builder, op *ir.Op) {
	c = c.of(op)
	f := Define(b, op, c.bare, nil)
	switch {
	case op.Attr("llvm.emit_c_interface") == nil || c.bare:
	case f.VarArgs:
		b.Refuse("a wrapper for C cannot pass on a variable number of arguments")
	case op.Regions[0].Entry() != nil:
		exportToC(b, f, op)
	default:
		b.Module.Functions = b.Module.Functions[:len(b.Module.Functions)-1]
		importFromC(b, f, op)
	}
}

// Define lowers a func.func or a gpu.func. If prologue is not nil, it emits what comes before the body.
func Define(b *flat.Builder, op *ir.Op, barePointers bool, prologue func()) *flat.Function {
	c, results, body := convention{barePointers}, dialect.Signature(op).Results, op.Regions[0]
	f := &flat.Function{Name: b.SymbolName(op), Results: c.resultType(b, results)}
	received := c.addParams(b, f, op)
	if len(f.Results) > 0 {
		f.ResultAttributes = resultAttrs(op, len(results)).noting(b, "the result").whole(b, f.Results[0])
	}
	carryFunctionAttrs(b, f)
	if body.Entry() == nil {
		b.Function(f, nil)
		return f
	}
	b.Function(f, func() {
		for i, parts := range received {
			switch arg := &body.Entry().Args[i]; {
			case parts == nil:
			case ir.IsMemRef(arg.Type):
				b.Define(arg, parts...)
			default:
				b.Define(arg, b.Unpack(arg.Type, parts[0])...)
			}
		}
		if prologue != nil {
			prologue()
		}
		b.OpenBody(body, c.receive)
	})
	return f
}

// addParams gives f the parameters of a function. It returns what each argument is received as, or nil for one
// that is left out.
func (c convention) addParams(b *flat.Builder, f *flat.Function, op *ir.Op) [][]*flat.Value {
	inputs, entry := dialect.Signature(op).Inputs, op.Regions[0].Entry()
	received := make([][]*flat.Value, len(inputs))
	for i, t := range inputs {
		var arg *ir.Value
		name := "%arg" + strconv.Itoa(i)
		if entry != nil {
			arg = &entry.Args[i]
			name = arg.Ref()
		}
		if arg != nil && b.OmitsArgument(arg) {
			continue
		}
		params, parts := c.receive(b, arg, name, t)
		argAttrs(op, i).noting(b, name).give(b, &f.Header, t, params)
		f.Params = append(f.Params, params...)
		received[i] = parts
	}
	return received
}

// receive returns the parameters for an argument, and a memref's parts or any other value whole.
func (c convention) receive(b *flat.Builder, arg *ir.Value, name string, t ir.Type) (params, parts []*flat.Value) {
	if !ir.IsMemRef(t) {
		params = []*flat.Value{{Kind: flat.Param, Type: b.TypeOf(t), Source: arg, Stem: flat.Stem(name)}}
		return params, params
	}
	parts = b.Params(arg, name, t)
	if !c.bare {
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

// resultType returns no type, or one: several results share a struct.
func (c convention) resultType(b *flat.Builder, results []ir.Type) []flat.Type {
	types := make([]flat.Type, len(results))
	for i, t := range results {
		types[i] = b.TypeOf(t)
		if c.bare && ir.IsMemRef(t) {
			checkBare(b, t)
			types[i] = b.PointerTo(ir.SpaceOf(t))
		}
	}
	if len(types) > 1 {
		return []flat.Type{resultStruct(b, types)}
	}
	return types
}

// mostUnnamedResults is the most fields of a struct of results that is spelled out wherever it is used.
// Each field takes an instruction that names the type, so a longer one would make the listing quadratic.
const mostUnnamedResults = 32

// resultStruct returns the struct in which a function returns several results.
func resultStruct(b *flat.Builder, fields []flat.Type) *flat.Struct {
	t := &flat.Struct{Fields: fields}
	if len(fields) <= mostUnnamedResults {
		return t
	}
	for _, alias := range b.Module.Aliases {
		if flat.SameType(alias.Type, t) {
			return alias.Type
		}
	}
	name := "results" + strconv.Itoa(len(b.Module.Aliases))
	b.Module.Aliases = append(b.Module.Aliases, flat.Alias{Name: name, Source: b.Op, Type: t})
	return t
}

func (c convention) leave(b *flat.Builder, op *ir.Op) {
	c = c.of(op.Parent())
	results := make([]*flat.Value, len(op.Uses))
	for i := range op.Uses {
		results[i] = c.returned(b, &op.Uses[i])
	}
	if len(results) > 1 {
		all := flat.Undefined(resultStruct(b, flat.TypesOf(results)))
		for i, result := range results {
			all = b.WithField(all, result, int64(i))
		}
		results = []*flat.Value{all}
	}
	b.Emit(&flat.Instr{Op: flat.Return, Args: results})
}

// returned returns a result as the caller gets it.
func (c convention) returned(b *flat.Builder, use *ir.Use) *flat.Value {
	parts := b.Parts(use)
	switch {
	case c.bare && ir.IsMemRef(use.Type):
		if parts[0] != parts[1] {
			b.Notef("a bare pointer is returned as the allocated one, " +
				"so the caller loses any alignment that was added to it")
		}
		return parts[0]
	case ir.Is[*ir.UnrankedMemRef](use.Type):
		parts = moveToHeap(b, parts)
	}
	return b.Pack(use.Type, parts)
}
