package flat

import (
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
)

// How values and symbols get their names.

// Named gives a role to a value that the current op has just computed, and returns it.
func (b *Builder) Named(v *Value, role string) *Value {
	if b.hasComputed(v) {
		v.Role = role
	}
	return v
}

// hasComputed reports whether a value comes from an instruction of the current op.
func (b *Builder) hasComputed(v *Value) bool { return v.Kind == Computed && v.Def.Source == b.Op }

// nameAfter gives a value the name of a source value's n-th part, of so many.
func (v *Value) nameAfter(source *ir.Value, n, parts int) {
	v.Stem = Stem(source.Ref())
	v.Role = roleOf(source.Type, n, parts)
}

func temporaryRole(instr *Instr) string {
	switch instr.Op {
	case ElementPointer:
		return "addr"
	case ICmp, FCmp:
		return instr.Text
	case ExtractElement, ExtractValue:
		return "part"
	case InsertElement, InsertValue, Shuffle:
		return "with"
	case Intrinsic:
		return strings.Split(instr.Text, ".")[1]
	}
	return string(instr.Op)
}

// stemOf names what an op computes: after its result, or else the memref that it works on.
func stemOf(op *ir.Op) string {
	if len(op.Results) > 0 && op.Result().Name() != "" {
		return Stem(op.Result().Name())
	}
	for i := range op.Uses {
		if ir.IsMemRef(op.Uses[i].Type) {
			return Stem(op.Uses[i].Ref())
		}
	}
	return op.Name()[strings.LastIndexByte(op.Name(), '.')+1:]
}

// Stem turns a source name such as %r#1 or ^bb0 into one that every target can
// use. A number gets a letter before it, as assemblers number values themselves.
func Stem(name string) string {
	if name == "" {
		return "v"
	}
	name = strings.Replace(name[1:], "#", ".", 1)
	if name[0] >= '0' && name[0] <= '9' {
		return "v" + name
	}
	return name
}

// SymbolName returns the name of a function or a global in the output, where
// the symbols of nested modules share one namespace.
func (b *Builder) SymbolName(op *ir.Op) string {
	if b.symbols[op] == "" {
		b.symbols[op] = b.FreshSymbol(op.SymbolName())
	}
	return b.symbols[op]
}

// FreshSymbol returns a name like the given one that no symbol has yet.
func (b *Builder) FreshSymbol(like string) string {
	name := like
	for n := len(b.taken); b.taken[name] || name == ""; n++ {
		name = like + "." + strconv.Itoa(n)
	}
	b.taken[name] = true
	return name
}
