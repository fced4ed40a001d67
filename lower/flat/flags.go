package flat

import (
	"slices"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
)

// The attributes of an op that become flags of its instructions, and those that are left out with a note.

// flags returns the overflow, exactness and fast-math flags that the current op has by its definition.
func (b *Builder) flags() (flags []string) {
	for _, attr := range b.Op.Def.Attrs {
		switch attr.Name {
		case "fastmath", "overflowFlags":
			if set, ok := b.Op.Attr(attr.Name).(ir.DialectAttr); ok {
				flags = append(flags, strings.Split(set.Body, ", ")...)
			}
		case "isExact":
			if b.Op.Flag(attr.Name) {
				flags = append(flags, "exact")
			}
		}
	}
	return slices.DeleteFunc(flags, func(flag string) bool { return flag == "none" })
}

// withFlags gives the current op's flags to a value that it has just computed.
func (b *Builder) withFlags(v *Value) *Value {
	if b.hasComputed(v) {
		v.Def.Flags = b.flags()
	}
	return v
}

// FastMathFlags returns the flags of an #llvm.fastmath, which may be nil.
func FastMathFlags(attr ir.Attr) (flags []string) {
	for _, flag := range dialect.FastMath.Get(attr, "flags").Items() {
		if flag != "none" {
			flags = append(flags, flag.Text())
		}
	}
	return flags
}

// isInherent reports whether an attribute belongs to the definition of op. Any other means nothing to the op.
func isInherent(op *ir.Op, name string) bool {
	return slices.ContainsFunc(op.Def.Attrs, func(attr ir.AttrDef) bool { return attr.Name == name })
}

// optimiserHints are the attributes that upstream passes on from any op to the LLVM op that it becomes.
var optimiserHints = []string{
	"loop_annotation", "llvm.mmra", "access_groups", "alias_scopes", "noalias_scopes", "tbaa",
	"isDisjoint", "nonNeg",
}

func (b *Builder) noteOptimiserHints(op *ir.Op) {
	for _, attr := range op.Attrs {
		if slices.Contains(optimiserHints, attr.Name) {
			b.Notef("%s is left out; upstream 22 can pass it on as a hint for LLVM's optimiser", attr.Name)
		}
	}
}
