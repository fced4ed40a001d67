package describe

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/analysis/values/origin"
)

// MovesElements reports whether the result of a valid op is a view, or a slice or a reshape of a tensor.
func MovesElements(op *ir.Op) bool {
	onTensors := []ir.Computation{ir.ExtractSlice, ir.InsertSlice, ir.ExpandShape, ir.CollapseShape}
	return op.Def.View != nil || len(op.Results) > 0 && slices.Contains(onTensors, op.Def.Computes)
}

// tensor says which elements of another tensor a slice or a reshape stands for. It is empty for any other value.
func (d *Describer) tensor(v *ir.Value) Description {
	op := v.Op
	if !d.tracer.Understood(op) {
		return Description{}
	}
	switch op.Def.Computes {
	case ir.ExtractSlice:
		return d.tensorSlice(op, &op.Uses[0], v.Type)
	case ir.InsertSlice:
		return d.tensorSlice(op, &op.Uses[1], op.Uses[0].Type)
	case ir.ExpandShape:
		sizes := d.dense(v, v.Type).View.Sizes
		for dim, given := range d.tracer.Mixed(op, "output_shape") {
			if isDynamic(sizes[dim]) {
				sizes[dim] = given
			}
		}
		return regrouped(op, sizes)
	case ir.CollapseShape:
		return regrouped(op, d.dense(op.Uses[0].Value(), op.Uses[0].Type).View.Sizes)
	}
	return Description{}
}

// dense lays a ranked tensor out in row-major order. The value names its dynamic sizes, and may be nil.
func (d *Describer) dense(v *ir.Value, t ir.Type) *origin.Origin[formula] {
	var sizes []formula
	for dim, size := range ir.PointShape(t) {
		if n, static := size.Static(); static {
			sizes = append(sizes, math.Const(n))
		} else {
			sizes = append(sizes, math.Unknown(v, origin.Part{Role: "size", Dim: dim}))
		}
	}
	return &origin.Origin[formula]{View: layout.RowMajor(math, sizes), Ranked: true, Strided: true}
}

// tensorSlice describes the part of a whole that an op takes or replaces.
func (d *Describer) tensorSlice(op *ir.Op, whole *ir.Use, part ir.Type) Description {
	offsets, sizes, steps := d.tracer.Mixed(op, "offsets"), d.tracer.Mixed(op, "sizes"), d.tracer.Mixed(op, "strides")
	all := d.dense(whole.Value(), whole.Type)
	rank := len(all.View.Sizes)
	dropped, fits := layout.DroppedSizes(ir.Extents(op.Ints("static_sizes")), ir.PointShape(part))
	if !fits || len(offsets) != rank || len(sizes) != rank || len(steps) != rank {
		return Description{}
	}
	view := all.View.Subview(math, offsets, sizes, steps).Without(dropped)
	names := indexNames(len(view.Sizes), slices.Concat(offsets, steps))
	indices, next := slices.Clone(offsets), 0
	for dim := range indices {
		if !dropped[dim] {
			indices[dim] = math.Add(offsets[dim], math.Mul(steps[dim], named(names[next])))
			next++
		}
	}
	facts := []string{
		fmt.Sprintf("%s of the %s in %s.", elements(sizes), layout.Product(math, all.View.Sizes), whole.Ref()),
		correspondence(op, names, indices),
	}
	return Description{
		Facts:   append(facts, droppedDimensions(dropped, whole)...),
		Picture: picture(place{view: view, buffer: all, unit: "element"}),
	}
}

// regrouped describes a reshape, given the sizes of its side with more dimensions.
func regrouped(op *ir.Op, wide []formula) Description {
	names := indexNames(len(wide), wide)
	var indices []formula
	for _, group := range layout.Groups(op) {
		var sizes, inGroup []formula
		for _, dim := range group {
			sizes = append(sizes, wide[dim])
			inGroup = append(inGroup, named(names[dim]))
		}
		indices = append(indices, layout.RowMajor(math, sizes).Element(math, inGroup))
	}
	return Description{Facts: []string{elements(wide) + ", in the same order.", correspondence(op, names, indices)}}
}

// correspondence says where an op moves an element: from the place that the names give, or else to it.
func correspondence(op *ir.Op, names []string, indices []formula) string {
	from := op.Uses[0].Ref()
	if op.Computes(ir.ExtractSlice) || op.Computes(ir.ExpandShape) {
		return fmt.Sprintf("[%s] is [%s] of %s.", ir.Join(names), ir.Join(indices), from)
	}
	return fmt.Sprintf("[%s] of %s goes to [%s].", ir.Join(names), from, ir.Join(indices))
}
