package dialect

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// The rules of a reassociation, which memrefs and tensors share.

// checkGroups checks that the groups list the dimensions of the wider side in order, each once.
func checkGroups(c *ir.Checker, op *ir.Op, groups [][]int64, wide []ir.Extent) {
	at, dims := op.AttrSpan("reassociation"), slices.Concat(groups...)
	for i, dim := range dims {
		if dim != int64(i) {
			c.Errorf(at, CodeGroups, "the groups list the dimensions in order, so %d must come where %d is", i, dim)
		}
	}
	switch {
	case len(groups) > len(wide):
		c.Errorf(at, CodeGroups, "%s cannot form %s",
			source.Count(len(wide), "dimension"), source.Count(len(groups), "group"))
	case len(groups) > 0 && len(dims) != len(wide):
		c.Errorf(at, CodeGroups, "the groups list %s, but the shape [%s] has %d",
			source.Count(len(dims), "dimension"), ir.Join(wide), len(wide))
	case len(groups) == 0 && slices.ContainsFunc(wide, func(size ir.Extent) bool { return !size.Is(1) }):
		c.Errorf(at, CodeGroups, "without groups there is one element, but the shape is [%s]", ir.Join(wide))
	}
}

// checkGroupCount checks that an expansion has a group for each dimension of its source.
func checkGroupCount(c *ir.Checker, op *ir.Op, groups [][]int64) {
	from := op.TypeOf("src")
	if rank := len(ir.PointShape(from)); len(groups) != rank {
		c.Errorf(op.AttrSpan("reassociation"), CodeGroups, "%s needs %s, one for each dimension, not %d",
			from, source.Count(rank, "group"), len(groups))
	}
}

// checkGroupSizes checks that each group of an expansion's sizes multiplies to a size of its source.
func checkGroupSizes(c *ir.Checker, op *ir.Op, groups [][]int64, sizes []ir.Extent) {
	from := ir.PointShape(op.TypeOf("src"))
	for i, group := range groups {
		if product := groupSize(sizes, group); product != from[i] {
			c.Errorf(op.TypeSpan("result"), CodeGroups,
				"dimension %d has size %s, but the sizes [%s] that it is split into multiply to %s",
				i, from[i], ir.Join(pickedSizes(sizes, group)), product)
		}
	}
}

func groupSize(wide []ir.Extent, group []int64) ir.Extent { return sizeOfAll(pickedSizes(wide, group)) }

// checkHasOutputShape warns of an expansion as MLIR 18 and older wrote it.
func checkHasOutputShape(c *ir.Checker, op *ir.Op, sizes []ir.Extent) {
	if op.Attr("static_output_shape") != nil || c.Failed() {
		return
	}
	at := op.AttrSpan("reassociation")
	d := c.Outdatedf(at, "MLIR 22 needs the result's sizes after the groups, as in output_shape [2, %%n]")
	if ir.CountDynamic(sizes) == 0 && op.Node.Form == parser.Custom {
		text := fmt.Sprintf(" output_shape [%s]", ir.Join(sizes))
		d.Fix("Add"+text, source.Span{Start: at.End, End: at.End}, text)
	}
}

func firstEmptyGroup(groups [][]int64) int {
	return slices.IndexFunc(groups, func(group []int64) bool { return len(group) == 0 })
}

func checkNoEmptyGroup(c *ir.Checker, op *ir.Op, groups [][]int64) {
	if i := firstEmptyGroup(groups); i >= 0 {
		c.Errorf(op.AttrSpan("reassociation"), CodeGroups, "group %d is empty, but each needs at least one dimension",
			i)
	}
}

// warnOfEmptyGroup is for the ops in which MLIR 22's verifier takes an empty group for a size of 1.
func warnOfEmptyGroup(c *ir.Checker, op *ir.Op, groups [][]int64) {
	if i := firstEmptyGroup(groups); i >= 0 && !c.Failed() {
		d := c.Errorf(op.AttrSpan("reassociation"), CodeGroups,
			"group %d is empty: MLIR 22 lets that pass here, but its passes expect a dimension in each group", i)
		d.Severity = source.Warning
	}
}
