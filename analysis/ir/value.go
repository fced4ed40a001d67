package ir

import (
	"strconv"

	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// Value is a result of an op or an argument of a block. Within one version of a
// file, pointers to values compare.
type Value struct {
	Type  Type
	Op    *Op    // whose result it is; nil for an argument
	Block *Block // where it is defined

	name, written  *parser.Piece // nil if left out
	base           int32         // where the node of those pieces starts
	index, inGroup int32
	slot           parser.Slot
	grouped        bool // named as in %r:2
}

// ValueID tells the values of one version of a file apart. Unlike a pointer, it keeps no op in memory.
type ValueID struct{ start, index int32 }

// ID returns the value's identity. The value may be nil.
func (v *Value) ID() ValueID {
	if v == nil {
		return ValueID{start: -1}
	}
	return ValueID{int32(v.Span().Start), v.index}
}

// Name returns the name as defined, such as "%r", or "" if there is none.
func (v *Value) Name() string {
	if v.name == nil {
		return ""
	}
	return v.name.Text
}

// Ref returns how a use is written, such as "%r#1".
func (v *Value) Ref() string {
	if v.grouped {
		return v.Name() + "#" + strconv.Itoa(int(v.inGroup))
	}
	return v.Name()
}

// Index returns the value's position among its op's results or its block's arguments.
func (v *Value) Index() int { return int(v.index) }

// Owner returns the op whose result the value is, or else the op around its block.
func (v *Value) Owner() *Op {
	if v.Op != nil {
		return v.Op
	}
	return v.Block.Region.Op
}

// Span returns the place of the value's name, or else of its owner's.
func (v *Value) Span() source.Span {
	if v.name == nil {
		return v.Owner().NameSpan()
	}
	return v.name.Span(int(v.base))
}

// TypeSpan returns where the type is written, or else the place of its owner's name.
func (v *Value) TypeSpan() (span source.Span, written bool) {
	if v.written == nil {
		return v.Owner().NameSpan(), false
	}
	return v.written.Span(int(v.base)), true
}

// Constant returns the attribute that a constant op gives the value, or nil. The value may be nil.
func (v *Value) Constant() Attr {
	if v == nil || !v.Op.Has(ConstantLike) {
		return nil
	}
	return v.Op.Attr("value")
}

// ConstantInt returns the integer that a constant op gives the value. The value may be nil.
func (v *Value) ConstantInt() (n int64, ok bool) {
	attr, ok := v.Constant().(IntAttr)
	return attr.Value, ok && attr.Wide == nil
}

// Use is an operand.
type Use struct {
	Type Type // as the op writes or implies it, which may differ from the value's
	Op   *Op

	name, written *parser.Piece
	slot          parser.Slot
}

// Ref returns the use as written, such as "%r#1".
func (u *Use) Ref() string { return u.name.Text }

// Value returns what the use refers to, or nil if that is not defined.
func (u *Use) Value() *Value { return u.Op.Lookup(u.name.Text) }

// Span returns the place of the use.
func (u *Use) Span() source.Span { return u.name.Span(int(u.Op.start)) }

// TypeSpan returns where the type is written, or else the place of the use.
func (u *Use) TypeSpan() (span source.Span, written bool) {
	if u.written == nil {
		return u.Span(), false
	}
	return u.written.Span(int(u.Op.start)), true
}

// UseTypes returns the types of operands.
func UseTypes(uses []Use) []Type {
	types := make([]Type, len(uses))
	for i := range uses {
		types[i] = uses[i].Type
	}
	return types
}

// ValueTypes returns the types of results or arguments.
func ValueTypes(values []Value) []Type {
	types := make([]Type, len(values))
	for i := range values {
		types[i] = values[i].Type
	}
	return types
}
