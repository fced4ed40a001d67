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
	b.GiveMemRef(flat.MemRef{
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
	return &flat.Global{Name: name, Source: b.Op, Element: b.TypeOf(t.Element), Len: count, Space: b.PointerTo(t.Space).Space, External: true}
}

func globalOf(b *flat.Builder, op *ir.Op) *flat.Global {
	return b.Global(op, func() *flat.Global {
		global := externalGlobal(b, b.SymbolName(op), dialect.GlobalType(op).(*ir.MemRef))
		initial := op.Attr("initial_value")
		global.Source, global.External, global.Constant = op, initial == nil, op.Flag("constant")
		global.Private = !global.External && op.Keyword("sym_visibility") == "private"
		global.Align, _ = op.Int("alignment")
		if elements, ok := initial.(*ir.Elements); ok {
			global.Initial = b.Dense(elements)
			checkInitial(b, global)
		}
		return global
	})
}

// maxListed is the most elements for which a splat is written out, where nothing else will do.
const maxListed = 1 << 20

func checkInitial(b *flat.Builder, global *flat.Global) {
	switch initial := global.Initial; {
	case ir.Is[ir.Float](scalarOf(global)) && flat.Width(scalarOf(global)) > 64:
		b.Refuse("initial values of type %s are not lowered", global.Element)
	case !initial.Splat || isZero(global) || isSplatOfVectors(global) || b.Module.Partial:
	case global.Len > maxListed:
		b.Refuse("LLVM IR must list all %d elements of this splat, and the limit is %d", global.Len, maxListed)
	default:
		b.Spend(int(global.Len))
	}
}

// scalarOf returns the type of the numbers in a global's initial value.
func scalarOf(global *flat.Global) flat.Type {
	if pair, ok := global.Element.(*flat.Struct); ok {
		return pair.Fields[0]
	}
	return flat.ScalarOf(global.Element)
}

func isZero(global *flat.Global) bool {
	for attr := range global.Initial.Values {
		if v := flat.Scalar(scalarOf(global), attr); v.Int != 0 || v.Bits != 0 || v.Wide != nil {
			return false
		}
	}
	return true
}
