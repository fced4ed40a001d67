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
		parts = parts[1:]
		if part.IsConstant() {
			return part
		}
		paths = append(paths, path)
		pending = append(pending, part)
		return Undefined(leaf)
	})
	for i, part := range pending {
		whole = b.WithField(whole, part, paths[i]...)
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
	if known := insertedAt(whole, path); known != nil {
		return known
	}
	return b.Emit(&Instr{Op: ExtractValue, Args: []*Value{whole}, Indices: path}, t).Result()
}

// insertedAt returns the member that the instructions just before have put at a path, or nil.
func insertedAt(whole *Value, path []int64) *Value {
	const furthest = 64
	for range furthest {
		def := whole.Def
		if def == nil || def.Op != InsertValue {
			break
		}
		if common := min(len(def.Indices), len(path)); !slices.Equal(def.Indices[:common], path[:common]) {
			whole = def.Args[0]
			continue
		}
		if len(def.Indices) > len(path) { // only a part of the member was replaced
			return nil
		}
		whole, path = def.Args[1], path[len(def.Indices):]
		if len(path) == 0 {
			return whole
		}
	}
	for ; len(path) > 0 && whole.Kind == Aggregate; path = path[1:] {
		whole = whole.Elements[path[0]]
	}
	if len(path) > 0 {
		return nil
	}
	return whole
}

// WithField returns an array or a struct with one member replaced.
func (b *Builder) WithField(whole, member *Value, path ...int64) *Value {
	return b.Emit(&Instr{Op: InsertValue, Args: []*Value{whole, member}, Indices: path}, whole.Type).Result()
}

func isComposite(t ir.Type) bool {
	v, ok := t.(*ir.Vector)
	return ir.IsMemRef(t) || ok && v.Rank() > 1
}

// assemble makes a constant of an aggregate type from its leaves, in order.
func assemble(t Type, path []int64, leaf func(path []int64, t Type) *Value) *Value {
	var count int64
	switch t := t.(type) {
	case *Struct:
		count = int64(len(t.Fields))
	case Array:
		count = t.Len
	default:
		return leaf(path, t)
	}
	whole := &Value{Kind: Aggregate, Type: t}
	for i := range count {
		member := assemble(MemberOf(t, []int64{i}), append(slices.Clip(path), i), leaf)
		whole.Elements = append(whole.Elements, member)
	}
	if !slices.ContainsFunc(whole.Elements, func(v *Value) bool { return v.Kind != Poison }) {
		return Undefined(t)
	}
	return whole
}
