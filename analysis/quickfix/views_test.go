package quickfix_test

import (
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

// Random view ops. Small numbers make strides collide, which is where the rules have their corners.

// view is an op on a memref, from after its operand up to its types.
type view struct {
	name, arguments, to string
	result              *ir.MemRef // likely to be right
}

func (v view) line(operand string, from, result *ir.MemRef) string {
	return fmt.Sprintf("memref.%s %s%s : %s %s %s", v.name, operand, v.arguments, from, v.to, result)
}

type dice struct{ *rapid.T }

func (d dice) below(n int) int { return int(rapid.Uint32().Draw(d.T, "")*2654435761>>8) % n }

func oneOf[T any](d dice, choices ...T) T { return choices[d.below(len(choices))] }

const open = ir.DynamicMarker

func (d dice) extents(count int, choices ...int64) []ir.Extent {
	list := make([]int64, count)
	for i := range list {
		list[i] = oneOf(d, choices...)
	}
	return ir.Extents(list)
}

func (d dice) sizes(count int) []ir.Extent {
	return d.extents(count, 1, 1, 1, 1, 2, 2, 4, 4, 4, 6, 8, 8, open, open, 0)
}

func (d dice) memRef() *ir.MemRef {
	shape := d.sizes(oneOf(d, 0, 1, 2, 2, 3, 3, 4))
	space := oneOf[ir.Attr](d, nil, nil, ir.IntAttr{Value: 3, Type: ir.I64})
	dense := ir.NewMemRef(shape, ir.F32, nil, space)
	v, _ := layout.Of(dense)
	v.Offset = d.extents(1, 0, 0, 5, open)[0]
	switch d.below(5) {
	case 0:
		v.Strides = d.extents(dense.Rank(), 1, 1, 2, 4, 8, 8, 32, -1, 0, open)
	case 1, 2:
		return dense
	}
	return d.spelt(v, dense)
}

// spelt writes a layout with strides, or at times as an affine map.
func (d dice) spelt(v layout.Static, like *ir.MemRef) *ir.MemRef {
	if d.below(5) > 0 {
		return layout.Type(v, like)
	}
	m := &ir.AffineMap{Dims: len(v.Sizes)}
	term := func(e ir.Extent) *ir.Expr {
		if n, static := e.Static(); static {
			return ir.Const(n)
		}
		m.Symbols++
		return ir.Sym(m.Symbols - 1)
	}
	sum := term(v.Offset)
	for i, stride := range v.Strides {
		sum = ir.Binary(ir.ExprAdd, sum, ir.Binary(ir.ExprMul, ir.Dim(i), term(stride)))
	}
	m.Results = []*ir.Expr{sum}
	return ir.NewMemRef(v.Sizes, like.Element, m, like.Space)
}

// slipped changes one thing in a type.
func (d dice) slipped(t *ir.MemRef) *ir.MemRef {
	v, _ := layout.Of(t)
	v.Sizes, v.Strides = slices.Clone(v.Sizes), slices.Clone(v.Strides)
	switch i, what := d.below(max(t.Rank(), 1)), d.below(8); {
	case what == 0:
		return ir.NewMemRef(t.Shape, t.Element, nil, t.Space)
	case what == 1:
		return ir.NewMemRef(t.Shape, t.Element, t.Layout, ir.IntAttr{Value: 1, Type: ir.I64})
	case what == 2:
	case what == 3 || t.Rank() == 0:
		v.Offset = d.extents(1, 0, 1, open)[0]
	case what == 4:
		v.Sizes[i] = d.sizes(1)[0]
	default:
		v.Strides[i] = oneOf(d, ir.Dynamic, ir.Static(1), ir.Static(8), oneOf(d, v.Strides...))
	}
	return d.spelt(v, t)
}

func list(extents []ir.Extent) string {
	return "[" + strings.ReplaceAll(ir.Join(extents), "?", "%n") + "]"
}

func (d dice) subview(from *ir.MemRef) view {
	offsets := d.extents(from.Rank(), 0, 0, 0, 0, 0, 1, open)
	sizes := d.sizes(from.Rank())
	steps := d.extents(from.Rank(), 1, 1, 1, 1, 1, 2, -1, 0, open)
	dropped := make([]bool, from.Rank())
	for i, limit := range from.Shape {
		if d.below(4) > 0 {
			sizes[i] = oneOf(d, ir.Static(1), limit)
		}
		dropped[i] = sizes[i].Is(1) && d.below(2) == 0
	}
	v, _ := layout.Of(from)
	slice := v.Subview(layout.Extents, offsets, sizes, steps).Without(dropped)
	return view{"subview", list(offsets) + list(sizes) + list(steps), "to", layout.Type(slice, from)}
}

func groupList(groups [][]int64) string { return strings.ReplaceAll(fmt.Sprint(groups), " ", ", ") }

func reshaped(v layout.Static, from *ir.MemRef) *ir.MemRef {
	if from.Layout == nil {
		return ir.NewMemRef(v.Sizes, from.Element, nil, from.Space)
	}
	return layout.Type(v, from)
}

func (d dice) expand(from *ir.MemRef) view {
	var groups [][]int64
	sizes := d.extents(d.below(3)*max(1-from.Rank(), 0), 1)
	for _, size := range from.Shape {
		parts := []ir.Extent{size}
		if n, static := size.Static(); !static || n%2 == 0 {
			parts = oneOf(d, parts, []ir.Extent{ir.Static(2), oneOf(d, size, ir.Static(n/2))})
			if static && len(parts) == 2 {
				parts[1] = ir.Static(n / 2)
			}
		}
		parts = slices.Insert(parts, d.below(len(parts)+1), d.extents(d.below(2), 1)...)
		var group []int64
		for _, part := range parts {
			group = append(group, int64(len(sizes)))
			sizes = append(sizes, part)
		}
		groups = append(groups, group)
	}
	v, _ := layout.Of(from)
	expanded := reshaped(v.Expand(layout.Extents, groups, sizes), from)
	return view{"expand_shape", " " + groupList(groups) + " output_shape " + list(sizes), "into", expanded}
}

func (d dice) collapse(from *ir.MemRef) view {
	var groups [][]int64
	for i := range int64(from.Rank()) {
		if i == 0 || d.below(3) == 0 {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], i)
	}
	if d.below(10) == 0 {
		groups = nil
	}
	v, _ := layout.Of(from)
	lastStride := func(group layout.Static) ir.Extent { return group.Strides[len(group.Strides)-1] }
	collapsed := v.Collapse(layout.Extents, groups, lastStride)
	return view{"collapse_shape", " " + groupList(groups), "into", reshaped(collapsed, from)}
}

func (d dice) transpose(from *ir.MemRef) view {
	var order []int64
	var before, after []string
	for i := range from.Rank() {
		at, name := d.below(i+1), fmt.Sprint("d", i)
		order = slices.Insert(order, at, int64(i))
		before = append(before, name)
		after = slices.Insert(after, at, name)
	}
	v, _ := layout.Of(from)
	permutation := fmt.Sprintf(" (%s) -> (%s)", strings.Join(before, ", "), strings.Join(after, ", "))
	return view{"transpose", permutation, "to", layout.Type(v.Permute(order), from)}
}

func (d dice) reinterpret(from *ir.MemRef) view {
	to := d.memRef()
	v, _ := layout.Of(to)
	arguments := fmt.Sprintf(" to offset: %s, sizes: %s, strides: %s",
		list([]ir.Extent{v.Offset}), list(v.Sizes), list(v.Strides))
	return view{"reinterpret_cast", arguments, "to", ir.NewMemRef(to.Shape, from.Element, to.Layout, from.Space)}
}

func (d dice) cast(from *ir.MemRef) view { return view{"cast", "", "to", d.slipped(from)} }

// isNewerCast reports whether v changes the stride of a dimension of size 1, which only versions after MLIR 22 allow.
func (v view) isNewerCast(from *ir.MemRef) bool {
	before, _ := layout.Of(from)
	after, _ := layout.Of(v.result)
	for i := range min(from.Rank(), v.result.Rank()) {
		isUnit := before.Sizes[i].Is(1) || after.Sizes[i].Is(1)
		if v.name == "cast" && isUnit && !before.Strides[i].MayEqual(after.Strides[i]) {
			return true
		}
	}
	return false
}

func (d dice) spaceCast(from *ir.MemRef) view {
	far := ir.NewMemRef(from.Shape, from.Element, from.Layout, ir.StringAttr("far"))
	return view{"memory_space_cast", "", "to", far}
}
