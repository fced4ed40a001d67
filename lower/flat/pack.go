package flat

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// Pack joins the parts of a value into one of type [Builder.TypeOf].
func (b *Builder) Pack(t ir.Type, parts []*Value) *Value {
	if !isComposite(t) {
		return parts[0]
	}
	var paths [][]int64
	var pending []*Value
	whole := assemble(b.TypeOf(t), nil, func(path []int64, leaf Type) *Value {
		part := parts[0]
		if parts = parts[1:]; part.IsConstant() {
			return part
		}
		paths, pending = append(paths, path), append(pending, part)
		return Undefined(leaf)
	})
	for i, part := range pending {
		whole = b.Emit(&Instr{Op: InsertValue, Args: []*Value{whole, part}, Indices: paths[i]}, whole.Type).Result()
	}
	return whole
}

// Unpack undoes [Builder.Pack].
func (b *Builder) Unpack(t ir.Type, whole *Value) (parts []*Value) {
	if !isComposite(t) {
		return []*Value{whole}
	}
	b.PartTypes(t) // refuses a type that has too many
	assemble(whole.Type, nil, func(path []int64, leaf Type) *Value {
		parts = append(parts, b.Field(whole, leaf, path...))
		return Undefined(leaf)
	})
	return parts
}

// Field reads a member of an array or a struct.
func (b *Builder) Field(whole *Value, t Type, path ...int64) *Value {
	return b.Emit(&Instr{Op: ExtractValue, Args: []*Value{whole}, Indices: path}, t).Result()
}

func isComposite(t ir.Type) bool {
	v, ok := t.(*ir.Vector)
	return ir.IsMemRef(t) || ok && v.Rank() > 1
}

// assemble makes a constant of an aggregate type from its leaves, in order.
func assemble(t Type, path []int64, leaf func(path []int64, t Type) *Value) *Value {
	var members []Type
	switch t := t.(type) {
	case *Struct:
		members = t.Fields
	case Array:
		members = slices.Repeat([]Type{t.Element}, int(t.Len))
	default:
		return leaf(path, t)
	}
	whole := &Value{Kind: Aggregate, Type: t}
	for i, member := range members {
		whole.Elements = append(whole.Elements, assemble(member, append(slices.Clip(path), int64(i)), leaf))
	}
	if !slices.ContainsFunc(whole.Elements, func(v *Value) bool { return v.Kind != Poison }) {
		return Undefined(t)
	}
	return whole
}
