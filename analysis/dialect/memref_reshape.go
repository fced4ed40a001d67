package dialect

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// The memref ops that split, merge and reorder dimensions.

func memrefReshapeOps() (ops defs) {
	ops.add(&ir.Def{
		Name:       "memref.expand_shape",
		Summary:    "Splits each dimension into a group of dimensions.",
		Format:     expandFormat,
		Operands:   valueDefs{one("src", stridedMemRef), variadic("output_shape", indexType)},
		Results:    valueDefs{one("result", stridedMemRef)},
		Attrs:      attrs{required("reassociation", groupsAttr), maybe("static_output_shape", i64ArrayAttr)},
		Traits:     ir.Pure,
		Interfaces: viewing(ir.ExpandedView, "src"),
		Verify:     verifyExpand,
	}, &ir.Def{
		Name:       "memref.collapse_shape",
		Summary:    "Merges each group of dimensions into one. A group must be contiguous in memory.",
		Format:     collapseFormat,
		Operands:   valueDefs{one("src", stridedMemRef)},
		Results:    valueDefs{one("result", stridedMemRef)},
		Attrs:      attrs{required("reassociation", groupsAttr)},
		Traits:     ir.Pure,
		Interfaces: viewing(ir.CollapsedView, "src"),
		Verify:     verifyCollapse,
	}, &ir.Def{
		Name:       "memref.transpose",
		Summary:    "Reorders the dimensions, by reordering sizes and strides. No element moves.",
		Format:     "$in custom<BareMap>($permutation) attr-dict `:` type($in) `to` type($result)",
		Operands:   valueDefs{one("in", stridedMemRef)},
		Results:    valueDefs{one("result", stridedMemRef)},
		Attrs:      attrs{required("permutation", affineMapAttr)},
		Traits:     ir.Pure,
		Interfaces: viewing(ir.TransposedView, "in"),
		Verify:     verifyTranspose,
	})
	return ops
}

const (
	expandFormat = "$src $reassociation (`output_shape` custom<OutputShape>($output_shape, $static_output_shape))? " +
		"attr-dict `:` type($src) `into` type($result)"
	collapseFormat = "$src $reassociation attr-dict `:` type($src) `into` type($result)"
)

var groupsAttr = listOf("lists of dimensions", i64ListAttr.Predicate)

// readOutputShape keeps an empty list apart from none, which is how MLIR 18 and older wrote the op.
func readOutputShape(r *parser.Reader, vars []string) {
	open := r.Peek()
	if r.MixedList("[", "]", vars[0], vars[1]) == 0 {
		r.Add(parser.Attribute, vars[1], r.Since(open), "array<i64>")
	}
}

// checkReshaped compares the result with a view that has a layout only if the source has.
func checkReshaped(c *ir.Checker, op *ir.Op, view layout.Static, verb string) {
	from := op.MemRef("src")
	want := ir.NewMemRef(view.Sizes, from.Element, nil, from.Space)
	reason := fmt.Sprintf("%s [%s] gives sizes [%s]", verb, ir.Join(from.Shape), ir.Join(view.Sizes))
	if !from.IsIdentity() {
		want = layout.Type(view, from)
		reason += fmt.Sprintf(" and strides [%s] at the same offset", ir.Join(view.Strides))
	}
	if !ir.MayEqual(want, op.Result().Type) {
		wrongResult(c, op, want, reason)
	}
}

func verifyExpand(c *ir.Checker, op *ir.Op) {
	from, groups, sizes := op.MemRef("src"), layout.Groups(op), expandedSizes(c, op)
	checkGroupCount(c, op, groups)
	checkGroups(c, op, groups, sizes)
	if c.Failed() || anyForeignLayout(op) {
		return
	}
	checkGroupSizes(c, op, groups, sizes)
	view, _ := layout.Of(from)
	checkReshaped(c, op, view.Expand(layout.Extents, groups, sizes), "expanding")
	checkHasOutputShape(c, op, sizes)
	warnOfEmptyGroup(c, op, groups)
}

// expandedSizes returns the result's shape if output_shape allows it, and else that list.
func expandedSizes(c *ir.Checker, op *ir.Op) []ir.Extent {
	written, given := op.MemRef("result").Shape, ir.Extents(op.Ints("static_output_shape"))
	if op.Attr("static_output_shape") == nil {
		return written
	}
	checkMixedList(c, op, "output_shape", len(given), "")
	if i := slices.IndexFunc(given, isNegative); i >= 0 {
		c.Errorf(entrySpan(op, "static_output_shape", i), CodeGroups, "the size %s is negative", given[i])
	}
	if slices.EqualFunc(written, given, func(w, g ir.Extent) bool { return w == g || w.IsDynamic() }) {
		return written
	}
	return given
}

func verifyCollapse(c *ir.Checker, op *ir.Op) {
	from, groups := op.MemRef("src"), layout.Groups(op)
	if !from.IsIdentity() && !hasForeignLayout(from) {
		checkNoEmptyGroup(c, op, groups) // MLIR 22 crashes on it
	}
	checkGroups(c, op, groups, from.Shape)
	if c.Failed() || anyForeignLayout(op) {
		return
	}
	view, _ := layout.Of(from)
	collapsed := view.Collapse(layout.Extents, groups, innermostStride)
	for i, group := range groups {
		collapsed.Sizes[i] = groupSize(from.Shape, group)
		if from.Layout != nil && len(group) > 0 {
			checkContiguous(c, op, view, group, collapsed.Strides[i])
		}
	}
	checkReshaped(c, op, collapsed, "collapsing")
	warnOfEmptyGroup(c, op, groups)
}

// innermostStride skips sizes of 1, whose strides mean nothing; a dynamic size may be 1.
func innermostStride(group layout.Static) ir.Extent {
	last := len(group.Sizes) - 1
	for last > 0 && group.Sizes[last].Is(1) {
		last--
	}
	if last > 0 && group.Sizes[last].IsDynamic() {
		return ir.Dynamic
	}
	return group.Strides[last]
}

func checkContiguous(c *ir.Checker, op *ir.Op, view layout.Static, group []int64, stride ir.Extent) {
	for _, inner := range slices.Backward(group[1:]) {
		stride = layout.Extents.Mul(stride, view.Sizes[inner])
		if outer := inner - 1; !view.Sizes[outer].Is(1) && !stride.MayEqual(view.Strides[outer]) {
			c.Errorf(op.AttrSpan("reassociation"), CodeLayout,
				"the group [%s] is not contiguous: dimension %d has stride %s, but merging needs %s; "+
					"copy to a dense buffer first",
				ir.Join(group), outer, view.Strides[outer], stride)
		}
	}
}

func verifyTranspose(c *ir.Checker, op *ir.Op) {
	from, to, m := op.MemRef("in"), op.MemRef("result"), op.Map("permutation")
	order := layout.Order(op)
	isPermutation := m.Symbols == 0 && len(order) == m.Dims && isProjectedPermutation(m)
	if !isPermutation || m.Dims != from.Rank() {
		c.Errorf(op.AttrSpan("permutation"), ir.CodeAttribute, "the map must return each of the source's %s once",
			source.Count(from.Rank(), "dimension"))
	}
	if c.Failed() || anyForeignLayout(op) {
		return
	}
	view, _ := layout.Of(from)
	written, _ := layout.Of(to)
	// Any spelling of the layout will do, except that strided<[1]> must be written out.
	want := layout.Type(view.Permute(order), from)
	if !ir.MayEqual(want, layout.Type(written, to)) || want.IsIdentity() && to.Layout == nil {
		wrongResult(c, op, want, fmt.Sprintf("the sizes [%s] and strides [%s] are taken in the order [%s]",
			ir.Join(view.Sizes), ir.Join(view.Strides), ir.Join(order)))
	}
}
