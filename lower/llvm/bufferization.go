package llvm

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/lower/flat"
)

// The two bufferization ops that work on memrefs alone.

func init() {
	register(map[string]flat.Rule{"bufferization.clone": lowerClone, "bufferization.dealloc": lowerConditionalDealloc})
}

func lowerClone(b *flat.Builder, op *ir.Op) {
	from, fromRanked := op.TypeOf("input").(*ir.MemRef)
	to, toRanked := op.Result().Type.(*ir.MemRef)
	if !fromRanked || !toRanked || from.Rank() != to.Rank() || from.Element != to.Element {
		b.Refuse("it copies only between ranked memrefs of one rank and element type")
	}
	if !mayBeDense(to) {
		b.Refuse("a new buffer is dense, which %s is not", to)
	}
	source := b.MemRefAt(op.Operand("input"))
	clone := heap{}.allocate(b, ir.NewMemRef(to.Shape, to.Element, nil, to.Space), source.Sizes)
	if IsDense(from) {
		memcpy(b, b.Start(clone), b.Start(source), bytesOf(b, source))
	} else {
		b.CopyElements(source, clone)
	}
	b.SetMemRefResult(clone)
}

// mayBeDense reports whether a row-major buffer can have the type.
func mayBeDense(t *ir.MemRef) bool {
	view, strided := layout.Of(t)
	dense := layout.RowMajor(layout.Extents, t.Shape)
	if !strided || !view.Offset.MayEqual(dense.Offset) {
		return false
	}
	return slices.EqualFunc(view.Strides, dense.Strides, ir.Extent.MayEqual)
}

// lowerConditionalDealloc tells buffers apart by their aligned pointers, as upstream does.
func lowerConditionalDealloc(b *flat.Builder, op *ir.Op) {
	memrefs, conditions := op.Operands("memrefs"), b.Operands("conditions")
	addresses, retained := addressesOf(b, memrefs), addressesOf(b, op.Operands("retained"))
	// isAmong asks whether one of the first buffers is at an address, and is owned.
	isAmong := func(first int, address *flat.Value) *flat.Value {
		found := flat.Bool(false)
		for i := range first {
			found = b.Binary(flat.Or, found, b.Binary(flat.And, conditions[i], b.Compare("eq", addresses[i], address)))
		}
		return found
	}
	for i := range memrefs {
		frees := b.Binary(flat.And, conditions[i], b.Binary(flat.Xor, isAmong(i, addresses[i]), flat.Bool(true)))
		for _, kept := range retained {
			frees = b.Binary(flat.And, frees, b.Compare("ne", addresses[i], kept))
		}
		b.If(frees, func() []*flat.Value {
			free(b, bufferOf(b, &memrefs[i]).Allocated)
			return nil
		}, nil)
	}
	for i, kept := range retained {
		b.Define(&op.Results[i], isAmong(len(memrefs), kept))
	}
}

func addressesOf(b *flat.Builder, memrefs []ir.Use) []*flat.Value {
	addresses := make([]*flat.Value, len(memrefs))
	for i := range memrefs {
		addresses[i] = b.Convert(flat.PtrToInt, bufferOf(b, &memrefs[i]).Aligned, b.Index)
	}
	return addresses
}
