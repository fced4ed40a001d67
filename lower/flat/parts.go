package flat

import (
	"slices"
	"strconv"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

// Parts returns the parts of an operand.
func (b *Builder) Parts(use *ir.Use) []*Value {
	v := use.Value()
	if v == nil || !b.hasType(v, use.Type) {
		return b.fixed(use.Type, b.placeholders(External, nil, use.Ref(), use.Type))
	}
	if b.values[v] == nil && b.versions()[v] == nil {
		b.recall(v)
	}
	if b.values[v] == nil && b.versions()[v] != nil {
		b.values[v] = b.restore(b.versions()[v])
	}
	if b.values[v] == nil {
		b.Define(v, b.placeholders(External, v, v.Ref(), v.Type)...)
	}
	b.Spend(len(b.values[v]))
	return b.values[v]
}

// PartsOfAll returns the parts of each operand.
func (b *Builder) PartsOfAll(uses []ir.Use) [][]*Value {
	all := make([][]*Value, len(uses))
	for i := range uses {
		all[i] = b.Parts(&uses[i])
	}
	return all
}

// Operand returns a named operand of the current op that has one part.
func (b *Builder) Operand(name string) *Value { return b.Parts(b.Op.Operand(name))[0] }

// Operands returns a named group of the current op's operands that have one part each.
func (b *Builder) Operands(name string) []*Value { return b.Scalars(b.Op.Operands(name)) }

// Scalars returns operands that have one part each.
func (b *Builder) Scalars(uses []ir.Use) []*Value { return slices.Concat(b.PartsOfAll(uses)...) }

// Mixed returns the entries of a list of indices such as [%i, 4].
func (b *Builder) Mixed(operands, integers string) (list []*Value) {
	for _, entry := range b.Op.Mixed(operands, integers) {
		if entry.Use != nil {
			list = append(list, b.Parts(entry.Use)[0])
		} else {
			list = append(list, b.Const(entry.Constant))
		}
	}
	return list
}

// Define gives a source value its parts. Those that the current op made take the value's name.
func (b *Builder) Define(v *ir.Value, parts ...*Value) {
	parts = b.fixed(v.Type, parts)
	for i, part := range parts {
		if b.hasComputed(part) && v.Name() != "" {
			part.nameAfter(v, i, len(parts))
		}
	}
	b.values[v] = parts
}

// SetResults defines the current op's only result.
func (b *Builder) SetResults(parts ...*Value) { b.Define(b.Op.Result(), parts...) }

func (b *Builder) setPoisonResult() {
	b.SetResults(mapped(b.PartTypes(b.Op.Result().Type), Undefined)...)
}

// SetEachResult defines each of the current op's results.
func (b *Builder) SetEachResult(results [][]*Value) {
	for i, parts := range results {
		b.Define(&b.Op.Results[i], parts...)
	}
}

// Params makes a parameter for every part of a value of type t. The source value may be nil.
func (b *Builder) Params(v *ir.Value, name string, t ir.Type) []*Value {
	return b.placeholders(Param, v, name, t)
}

// bindParams defines a block's argument as new parameters.
func (b *Builder) bindParams(arg *ir.Value) []*Value {
	params := b.Params(arg, arg.Ref(), arg.Type)
	b.Define(arg, params...)
	return params
}

func (b *Builder) placeholders(kind Kind, v *ir.Value, name string, t ir.Type) []*Value {
	types := b.PartTypes(t)
	parts := make([]*Value, len(types))
	for i, partType := range types {
		parts[i] = &Value{Kind: kind, Type: partType, Source: v, Stem: Stem(name), Role: roleOf(t, i, len(types))}
	}
	return parts
}

// fixed replaces the parts of a memref that its type fixes with constants.
// The type wins even where it lies, as it does in upstream's accesses.
func (b *Builder) fixed(t ir.Type, parts []*Value) []*Value {
	memref, ok := t.(*ir.MemRef)
	if !ok {
		return parts
	}
	view, strided := layout.Of(memref)
	if !strided {
		b.Refuse("the layout of %s is not strided; run --normalize-memrefs first", t)
	}
	parts = slices.Clone(parts)
	for i, extent := range slices.Concat([]ir.Extent{view.Offset}, view.Sizes, view.Strides) {
		if n, known := extent.Static(); known && !parts[2+i].Is(n) {
			parts[2+i] = b.Const(n)
		}
	}
	return parts
}

func roleOf(t ir.Type, part, parts int) string {
	switch t := t.(type) {
	case *ir.MemRef:
		dim := part - 3
		if dim >= t.Rank() {
			return "stride" + strconv.Itoa(dim-t.Rank())
		}
		if dim >= 0 {
			return "size" + strconv.Itoa(dim)
		}
		return [...]string{"allocated", "aligned", "offset"}[part]
	case *ir.UnrankedMemRef:
		return [...]string{"rank", "descriptor"}[part]
	}
	if parts > 1 {
		return "row" + strconv.Itoa(part)
	}
	return ""
}

// Split cuts a list of parts into those of each type.
func (b *Builder) Split(parts []*Value, types []ir.Type) [][]*Value {
	groups := make([][]*Value, len(types))
	for i, t := range types {
		count := len(b.PartTypes(t))
		groups[i] = parts[:count:count]
		parts = parts[count:]
	}
	return groups
}
