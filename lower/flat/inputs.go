package flat

import (
	"slices"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/lex"
)

// A kernel of another project gets its buffers and sizes from that project's ops, such as
// hal.interface.binding.subspan. The results of such an op become arguments of the function.

// Receiver returns the parameters through which a function gets a value, and the value's parts.
type Receiver func(b *Builder, v *ir.Value, name string, t ir.Type) (params, parts []*Value)

// OpenBody is [Builder.Body] for a function that can take the results of foreign ops as further arguments.
func (b *Builder) OpenBody(region *ir.Region, receive Receiver) {
	outer := b.receive
	b.receive = receive
	b.Body(region)
	b.receive = outer
}

// OmitsArgument reports whether an argument of the current function has a type that only foreign ops can use,
// and can be left out. If so, it gives a note.
func (b *Builder) OmitsArgument(arg *ir.Value) bool {
	t, isForeign := arg.Type.(ir.DialectType)
	if !isForeign || strings.HasPrefix(t.Name, "!llvm.") || b.Target.DialectTypes[t.Name] != nil {
		return false
	}
	inHeader := !b.Module.Partial || b.Focus.Overlaps(b.Op.NameSpan())
	if inHeader && hasFixedSignature(b.Op) {
		return false
	}
	b.Notef("its arguments of the foreign type %s are left out", t.Name)
	return true
}

// isInput reports whether the results of a foreign op can become arguments of the current function.
func (b *Builder) isInput(op *ir.Op) bool {
	if b.receive == nil || len(op.Results) == 0 || len(op.Regions) > 0 || len(op.Successors()) > 0 {
		return false
	}
	if !dialect.IsForeign(op) || slices.Contains(machineDialects, op.Dialect()) {
		return false // upstream would lower it
	}
	function := b.function.Source
	types := ir.Fact(function, foreignResultTypes)
	runsOnce := op.Parent() == function && op.Block.Index() == 0
	for i := range op.Uses {
		operand := op.Uses[i].Value()
		if operand == nil || ir.IsMemRef(types.of(operand)) { // it may give a view of that, or write to it
			return false
		}
		if !runsOnce && operand.Constant() == nil { // it may give another result each time
			return false
		}
	}
	for i := range op.Results {
		if !b.canBeInput(&op.Results[i], types.of(&op.Results[i])) {
			return false
		}
	}
	return !hasFixedSignature(function)
}

// canBeInput reports whether a result is a memref, an index, or an integer that no operand decides.
// t is nil if only foreign ops use the result.
func (b *Builder) canBeInput(result *ir.Value, t ir.Type) bool {
	if t == nil {
		t = b.lastWrittenType(result.Op)
	}
	return ir.IsMemRef(t) || t == ir.Index || ir.Is[ir.Int](t) && len(result.Op.Uses) == 0
}

// lastWrittenType returns the type after the last ':' or '->' of a foreign op, which by custom is its result's.
func (b *Builder) lastWrittenType(op *ir.Op) ir.Type {
	lexer := lex.Lexer{Src: b.Snapshot.Text.Slice(op.Span())}
	var previous lex.Token
	var written string
	for token := lexer.Next(); token.Kind != lex.EOF; token = lexer.Next() {
		if token.Text == "<" {
			lexer.Pos = token.Start
			lexer.SkipGroup(lex.DialectBody)
		}
		switch {
		case previous.Text == ":" || previous.Text == "->":
			written = token.Text
		case token.Text == "<" && previous.Text == written:
			written = lexer.Src[previous.Start:lexer.Pos]
		}
		previous = token
	}
	return op.WrittenType(written)
}

func lowerInput(b *Builder, op *ir.Op) {
	types := ir.Fact(b.function.Source, foreignResultTypes)
	var params []*Value
	var names []string
	for i := range op.Results {
		result := &op.Results[i]
		t := types[result]
		if t == nil {
			continue
		}
		own, parts := b.receive(b, result, result.Ref(), t)
		b.values[result] = b.fixed(t, parts)
		b.inputs[result] = t
		params = append(params, own...)
		names = append(names, result.Ref())
	}
	b.function.Params = append(b.function.Params, params...)
	switch len(names) {
	case 0:
		b.Notef("%s is foreign, and is left out, as no op that is lowered uses its result", op.Name())
	case 1:
		b.Notef("%s is foreign, so %s becomes an argument of the function", op.Name(), names[0])
	default:
		b.Notef("%s is foreign, so %s become arguments of the function", op.Name(), ir.Join(names))
	}
}

// hasType reports whether a use that says t gets the parts of v. In broken code, it may not.
func (b *Builder) hasType(v *ir.Value, t ir.Type) bool {
	switch v.Type {
	case t:
		return true
	case nil:
		return b.inputs[v] == t && b.values[v] != nil
	}
	// A dialect may spell one type in several ways.
	return ir.MayEqual(v.Type, t) && SameType(b.TypeOf(v.Type), b.TypeOf(t))
}

// usedTypes gives the types with which known ops use the results of foreign ones.
type usedTypes map[*ir.Value]ir.Type

func (types usedTypes) of(v *ir.Value) ir.Type {
	if v.Type != nil {
		return v.Type
	}
	return types[v]
}

func foreignResultTypes(function *ir.Op) usedTypes {
	types := usedTypes{}
	for op := range function.Walk() {
		if op.Def == nil || dialect.IsForeign(op) {
			continue
		}
		for i := range op.Uses {
			v := op.Uses[i].Value()
			if v != nil && v.Op != nil && dialect.IsForeign(v.Op) && types[v] == nil {
				types[v] = op.Uses[i].Type
			}
		}
	}
	return types
}

// hasFixedSignature reports whether other code counts on a function's parameters being what its type says.
func hasFixedSignature(function *ir.Op) bool {
	return function.Attr("llvm.emit_c_interface") != nil || ir.Fact(function.Section().Root, findCallees)[function]
}

// callees are the functions that a known op calls, or takes the address of.
type callees map[*ir.Op]bool

func findCallees(root *ir.Op) callees {
	found := callees{}
	for op := range root.Walk() {
		if dialect.IsForeign(op) {
			continue
		}
		for _, attr := range op.Attrs {
			if ref, ok := attr.Value.(*ir.SymbolRef); ok {
				callee, _ := op.Resolve(ref)
				found[callee] = true
			}
		}
	}
	return found
}

// machineDialects are upstream's own for a machine. Their ops and memory spaces have a meaning, not to be guessed.
var machineDialects = []string{"gpu", "amdgpu", "spirv", "llvm", "nvvm", "rocdl", "ptr", "xegpu", "xevm"}

func isForeignSpace(space ir.Attr) bool {
	attr, ok := space.(ir.DialectAttr)
	owner, _, _ := strings.Cut(strings.TrimPrefix(attr.Name, "#"), ".")
	return ok && !slices.Contains(machineDialects, owner)
}

// assumeGlobal takes a foreign memory space as global memory, which is where a kernel's arguments are.
func (b *Builder) assumeGlobal(space ir.Attr) Pointer {
	if b.Op.Effect(ir.Allocate) != nil {
		b.Refuse("it allocates in the foreign memory space %s", space)
	}
	isShown := !b.Module.Partial || b.Focus.Overlaps(b.Op.NameSpan())
	if isShown && !b.assumed[space.String()] {
		b.assumed[space.String()] = true
		b.Notef("the foreign memory space %s is taken as global memory", space)
	}
	return *b.Target.ForeignSpace
}
