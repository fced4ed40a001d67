package ods

import (
	"cmp"
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
)

// build fills in what the custom form leaves out, as far as that can be told.
func (r rules) build(b *ir.Builder) {
	op := b.Op
	if r.isReadByHand {
		dropForeignAttrs(op)
	}
	if r.isFunction {
		dialect.BuildSignature(b)
	}
	if !r.countResults(b) {
		b.GiveUp()
		return
	}
	r.relate(op)
	for name, builder := range r.built {
		if !slices.ContainsFunc(r.relations, func(rel relation) bool { return rel.to == name }) {
			fill(op, name, func() ir.Type { return builder.Type(nil) })
		}
	}
	r.relate(op)
	if r.bufferResult && len(op.Results) > 0 && op.Result().Type == nil {
		b.GiveUp()
	}
}

// dropForeignAttrs does as MLIR does after a parser in C++: it ignores an attribute of another class than
// the op declares. The class is not known here, so only integers are kept, whose type is often wrong.
func dropForeignAttrs(op *ir.Op) {
	for _, def := range op.Def.Attrs {
		op.Attrs = slices.DeleteFunc(op.Attrs, func(attr ir.NamedAttr) bool {
			return attr.Name == def.Name && !def.Allows(attr.Value) && !ir.Is[ir.IntAttr](attr.Value)
		})
	}
}

// countResults sizes a group of results whose types are not written by the group that it is tied to,
// or else by the names that it is given.
func (r rules) countResults(b *ir.Builder) (ok bool) {
	defs := b.Op.Def.Results
	for i, def := range defs {
		if def.Arity == parser.One || def.Derivation == nil || len(b.Op.ResultGroup(def.Name)) > 0 {
			continue
		}
		spare := b.NamedResults() - len(b.Op.Results)
		if at := slices.IndexFunc(r.ties, func(t tie) bool { return t.to == def.Name }); at >= 0 {
			spare = len(typesOf(b.Op, r.ties[at].from))
		}
		if spare > 0 && i < len(defs)-1 {
			return false
		} else if spare > 0 {
			b.SetResults(make([]ir.Type, spare))
		}
	}
	return true
}

func (r rules) relate(op *ir.Op) {
	for _, t := range r.ties {
		from, to := typesOf(op, t.from), typesOf(op, t.to)
		for i := range min(len(from), len(to)) {
			*to[i] = cmp.Or(*to[i], *from[i])
		}
	}
	for changed := true; changed; {
		changed = false
		for _, rel := range r.relations {
			changed = fill(op, rel.to, func() ir.Type { return rel.typeIn(op) }) || changed
		}
	}
}

func (rel relation) typeIn(op *ir.Op) ir.Type {
	var from ir.Type
	switch v := varNamed(op, rel.from); {
	case v == nil:
	case v.Kind == parser.AttributeVar:
		from = ir.TypeOf(op.Attr(rel.from))
	case v.Arity != parser.Variadic || rel.transform == nil: // a transform of a group takes all its types at once
		from = op.TypeOf(rel.from)
	}
	if from == nil || rel.transform == nil {
		return from
	}
	return rel.transform.Type(from)
}

func varNamed(op *ir.Op, name string) *parser.Var {
	vars := op.Def.Syntax.Vars
	if i := slices.IndexFunc(vars, func(v parser.Var) bool { return v.Name == name }); i >= 0 {
		return &vars[i]
	}
	return nil
}

// typesOf returns where the members of a group of operands or results keep their types.
func typesOf(op *ir.Op, name string) (types []*ir.Type) {
	if varNamed(op, name) == nil {
		return nil
	}
	uses, results := op.Operands(name), op.ResultGroup(name)
	for i := range uses {
		types = append(types, &uses[i].Type)
	}
	for i := range results {
		types = append(types, &results[i].Type)
	}
	return types
}

// fill gives a type to the members of a group that have none, and reports whether that changed any.
func fill(op *ir.Op, name string, find func() ir.Type) (changed bool) {
	for _, t := range typesOf(op, name) {
		if *t == nil {
			*t = find()
			changed = changed || *t != nil
		}
	}
	return changed
}
