package llvm

import (
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/lower/flat"
)

func init() {
	register(map[string]flat.Rule{
		"memref.global":     func(b *flat.Builder, op *ir.Op) { globalOf(b, op) },
		"memref.get_global": lowerGetGlobal,
	})
}

// neverFreed is upstream's allocated pointer for a global, which makes a stray free crash.
const neverFreed = 0xdeadbeef

func lowerGetGlobal(b *flat.Builder, op *ir.Op) {
	t, ref := op.Result().Type.(*ir.MemRef), op.Attr("name").(*ir.SymbolRef)
	var global *flat.Global
	if source, _ := op.Resolve(ref); source.Is("memref.global") && !b.Snapshot.Invalid(source) {
		global = globalOf(b, source)
	} else {
		global = b.Global(ref.Path[0], func() *flat.Global { return externalGlobal(b, ref.Path[0], t) })
	}
	b.SetMemRefResult(flat.MemRef{
		Allocated: flat.Int(b.PointerTo(t.Space), neverFreed), Aligned: flat.AddressOf(global.Name, global.Space),
		View: layout.RowMajor(b, b.Sizes(t, nil)),
	})
}

func externalGlobal(b *flat.Builder, name string, t *ir.MemRef) *flat.Global {
	count, known := layout.Product(layout.Extents, t.Shape).Static()
	if !known {
		b.Refuse("%s has more elements than 64 bits can count", t)
	}
	if t.Layout != nil {
		_, reach := newBuffer(b, t, b.Sizes(t, nil))
		count = reach.Int
	}
	return &flat.Global{
		Name: name, Source: b.Op, Element: b.TypeOf(t.Element), Len: count,
		Space: b.PointerTo(t.Space).Space, External: true,
	}
}

func globalOf(b *flat.Builder, op *ir.Op) *flat.Global {
	return b.Global(op, func() *flat.Global {
		global := externalGlobal(b, b.SymbolName(op), dialect.GlobalType(op).(*ir.MemRef))
		initial, visibility := op.Attr("initial_value"), op.Keyword("sym_visibility")
		global.Source = op
		global.Constant = op.Flag("constant")
		global.Private = visibility == "private" || visibility == "nested"
		global.External = initial == nil && !global.Private // nothing outside could define a private one
		global.Align, _ = op.Int("alignment")
		if elements, ok := initial.(*ir.Elements); ok {
			setInitial(b, global, elements)
		}
		return global
	})
}

// longestListedSplat is the most elements for which a splat is written out, where nothing else will do.
const longestListedSplat = 1 << 20

// setInitial gives a global its initial value. Past the limit, the global is only declared.
func setInitial(b *flat.Builder, global *flat.Global, elements *ir.Elements) {
	if ir.Is[ir.Float](scalarOf(global)) && flat.Width(scalarOf(global)) > 64 {
		b.Refuse("initial values of type %s are not lowered", global.Element)
	}
	global.Initial = b.Constant(elements)
	listed := shownElements(&b.Module, global)
	switch {
	case isZero(global) || isSplatOfVectors(global):
	case global.Initial.Splat && listed > longestListedSplat:
		b.Refuse("LLVM IR must list all %d elements of this splat, and the limit is %d", listed, longestListedSplat)
	case global.Initial.Splat:
		b.Spend(int(listed))
	case !b.List(listed):
		b.Gapf(global.Source, "its %d elements, with those of the globals before it, pass the limit of %d, "+
			"so it is only declared", listed, flat.MaxListed)
		global.Initial, global.External, global.Private = nil, true, false
	}
}
