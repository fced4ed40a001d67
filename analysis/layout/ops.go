package layout

import "memref-lsp/analysis/ir"

// Slice returns the view that a subview op infers from its source, at full rank.
// Its source must be strided, and its lists as long as the source's rank.
func Slice(subview *ir.Op) Static {
	from, _ := Of(subview.MemRef("source"))
	list := func(name string) []ir.Extent { return ir.Extents(subview.Ints(name)) }
	return from.Subview(Extents, list("static_offsets"), list("static_sizes"), list("static_strides"))
}

// DroppedBy returns which dimensions of its source a valid subview op drops.
func DroppedBy(subview *ir.Op) []bool {
	result, _ := Of(subview.MemRef("result"))
	dropped, _ := Dropped(Slice(subview), result)
	return dropped
}

// Groups returns the reassociation of an expand_shape or collapse_shape op.
func Groups(op *ir.Op) (groups [][]int64) {
	for _, item := range op.Attr("reassociation").(*ir.ArrayAttr).Items {
		group, _ := ir.IntsOf(item)
		groups = append(groups, group)
	}
	return groups
}

// Order returns the source dimension behind each dimension of a valid transpose op's result.
func Order(transpose *ir.Op) (order []int64) {
	for _, dim := range transpose.Map("permutation").Results {
		order = append(order, dim.Value)
	}
	return order
}
