package lint

import (
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

// lanes returns how many elements an access is certain to touch along each dimension; 0 where it promises nothing.
func (p *pass) lanes(op *ir.Op, a access, t *ir.MemRef) []form {
	lanes := slices.Repeat([]form{p.Const(1)}, t.Rank())
	if a.Vector == "" {
		return lanes
	}
	vector, ok := op.TypeOf(a.Vector).(*ir.Vector)
	if !ok {
		return nil
	}
	var shape []form
	for _, size := range vector.Shape {
		shape = append(shape, p.Const(size))
	}
	if a.Mask != "" {
		if mask := op.Operand(a.Mask); mask != nil && !p.narrowToMask(a, mask, shape) {
			return nil
		}
	}
	switch {
	case a.isTransfer():
		promises := op.Attr(a.InBounds).(*ir.ArrayAttr).Items
		for i, e := range op.Map(a.PermutationMap).Results {
			if e.Kind == ir.ExprDim && promises[i] == ir.Bool(true) {
				lanes[e.Value] = shape[i]
			} else if e.Kind == ir.ExprDim {
				lanes[e.Value] = p.Const(0)
			}
		}
	case !ir.Is[*ir.Vector](t.Element) && len(shape) <= len(lanes):
		copy(lanes[len(lanes)-len(shape):], shape)
	}
	return lanes
}

// narrowToMask cuts a vector's shape down to the lanes that are on, and reports whether some are certain to be.
func (p *pass) narrowToMask(a access, mask *ir.Use, shape []form) bool {
	var limits []form
	switch v := mask.Value(); {
	case v == nil || !p.Understood(v.Op):
		return false
	case v.Op.Computes(ir.CreateMask):
		limits = p.OfAll(v.Op.Uses)
	case v.Op.Computes(ir.ConstantMask):
		for _, n := range v.Op.Ints("mask_dim_sizes") {
			limits = append(limits, p.Const(n))
		}
	default:
		return false
	}
	var dims []int
	if a.isTransfer() {
		dims = dialect.MaskDims(a.Op)
	}
	for dim, limit := range limits {
		if dim < len(dims) {
			dim = dims[dim]
		}
		if !limit.AtLeast(1) || dim >= len(shape) {
			return false
		}
		shape[dim] = p.Min(shape[dim], limit)
	}
	return true
}

// mayEndInLaterRow reports whether a flat vector that passes the end of a row may
// still be inside a dense memref. Only a transfer promises to stay in its row.
func (p *pass) mayEndInLaterRow(a access, indices []form, lanes form) bool {
	isFlatVector := a.Vector != "" && a.Op.TypeOf(a.Vector).(*ir.Vector).Rank() == 1
	if !isFlatVector || len(indices) < 2 || lanes.AtMost(1) || a.isTransfer() {
		return false
	}
	view, row := p.At(a.Use).View, len(indices)-2
	if _, padded := p.above(view.Strides[row], view.Sizes[row+1]); padded {
		return false
	}
	end := p.Add(layout.RowMajor(p, view.Sizes).Element(p, indices), lanes)
	_, leaves := p.above(end, layout.Product(p, view.Sizes))
	return !leaves
}
