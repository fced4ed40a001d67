package origin

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

// root returns the origin of a value of which nothing but the type is known.
func (t *Tracer[N]) root(v *ir.Value, typ ir.Type) *Origin[N] {
	o := &Origin[N]{Buffer: v, Maker: v, Shift: t.numbers.Const(0), Placed: true}
	m, ranked := typ.(*ir.MemRef)
	if !ranked {
		return o
	}
	number := func(e ir.Extent, part Part) N {
		if n, ok := e.Static(); ok {
			return t.numbers.Const(n)
		}
		return t.numbers.Unknown(v, part)
	}
	list := func(role string, extents []ir.Extent) []N {
		numbers := make([]N, len(extents))
		for dim, e := range extents {
			numbers[dim] = number(e, Part{role, dim})
		}
		return numbers
	}
	sizes := list("size", m.Shape)
	o.Ranked = true
	if m.Layout == nil {
		o.Strided = true
		o.View = layout.RowMajor(t.numbers, sizes)
		return o
	}
	static, strided := layout.Of(m)
	o.Strided = strided
	if !strided {
		static = layout.Static{Strides: make([]ir.Extent, m.Rank())}
	}
	offset := number(static.Offset, Part{Role: "offset"})
	o.View = layout.View[N]{Offset: offset, Sizes: sizes, Strides: list("stride", static.Strides)}
	return o
}

// lost returns the origin of a value somewhere in the buffer of from.
func (t *Tracer[N]) lost(from *Origin[N], v *ir.Value, typ ir.Type) *Origin[N] {
	o := t.root(v, typ)
	o.takeBuffer(from)
	o.Placed = false
	return o
}

// view returns the origin of the result of a view op, given that of its source and what its own type says.
func (t *Tracer[N]) view(v *ir.Value, from, own *Origin[N]) *Origin[N] {
	o, op, a := *from, v.Op, t.numbers
	result, ranked := v.Type.(*ir.MemRef)
	switch kind := kindOfView(op); {
	case kind == ir.SameView, kind == ir.CastView, kind == ir.AlignedView, kind == ir.PairedViews:
	case !ranked:
		return t.lost(from, v, v.Type)
	case kind == ir.ReinterpretView:
		o.Ranked, o.Strided = true, true
		o.View.Offset = t.Mixed(op, "offsets")[0]
		o.View.Sizes = t.Mixed(op, "sizes")
		o.View.Strides = t.Mixed(op, "strides")
	case kind == ir.ByteView:
		o.Shift = a.Add(from.Shift, a.Of(op.Operand("byte_shift")))
		o.Strided = true
		o.View = layout.RowMajor(a, t.sizes(result, op.Operands("sizes"), own))
	case kind == ir.RetypedView:
		o.Ranked, o.Strided = true, true
		o.View = own.View
	case !from.Strided:
		return t.lost(from, v, result)
	case kind == ir.SliceView:
		full := from.View.Subview(a, t.Mixed(op, "offsets"), t.Mixed(op, "sizes"), t.Mixed(op, "strides"))
		o.View = full.Without(layout.DroppedBy(op))
	case kind == ir.TransposedView:
		o.View = from.View.Permute(layout.Order(op))
	case kind == ir.ExpandedView:
		o.View = from.View.Expand(a, layout.Groups(op), t.expandedSizes(op, own))
	case kind == ir.CollapsedView:
		o.View = t.collapsed(op, from, own)
	default:
		return t.lost(from, v, result)
	}
	if !ranked {
		return &o
	}
	if !o.Ranked || len(o.View.Sizes) != result.Rank() || o.Strided != own.Strided {
		return t.lost(from, v, result)
	}
	o.View = t.overruled(o.View, own.View)
	return &o
}

func kindOfView(op *ir.Op) ir.ViewKind {
	view := op.Def.View
	if view.Unless != "" && op.Flag(view.Unless) {
		return ir.SomeView
	}
	return view.Kind
}

// overruled lets the constants of a type replace what was computed, as they do in the code that uses the value.
func (t *Tracer[N]) overruled(computed, typed layout.View[N]) layout.View[N] {
	one := func(computed, typed N) N {
		if _, static := t.numbers.Static(typed); static {
			return typed
		}
		return computed
	}
	all := func(computed, typed []N) []N {
		list := make([]N, len(computed))
		for i := range list {
			list[i] = one(computed[i], typed[i])
		}
		return list
	}
	return layout.View[N]{
		Offset:  one(computed.Offset, typed.Offset),
		Sizes:   all(computed.Sizes, typed.Sizes),
		Strides: all(computed.Strides, typed.Strides),
	}
}

// Mixed returns the numbers of a list such as [%i, 4], by the name of its operands: "offsets", "sizes" or "strides".
func (t *Tracer[N]) Mixed(op *ir.Op, name string) []N {
	return Resolve(t.numbers, op.Mixed(name, "static_"+name))
}

// Resolve returns the numbers that the entries of a list stand for.
func Resolve[N any](numbers Numbers[N], list []ir.Mixed) []N {
	resolved := make([]N, len(list))
	for i, entry := range list {
		if entry.Use != nil {
			resolved[i] = numbers.Of(entry.Use)
		} else {
			resolved[i] = numbers.Const(entry.Constant)
		}
	}
	return resolved
}

// sizes puts operands in place of the dynamic sizes of a type.
func (t *Tracer[N]) sizes(m *ir.MemRef, dynamic []ir.Use, own *Origin[N]) []N {
	sizes := slices.Clone(own.View.Sizes)
	for dim, size := range m.Shape {
		if size.IsDynamic() && len(dynamic) > 0 {
			sizes[dim] = t.numbers.Of(&dynamic[0])
			dynamic = dynamic[1:]
		}
	}
	return sizes
}

func (t *Tracer[N]) expandedSizes(expand *ir.Op, own *Origin[N]) []N {
	if sizes := t.Mixed(expand, "output_shape"); len(sizes) == len(own.View.Sizes) {
		return sizes
	}
	return own.View.Sizes // the older spelling
}

func (t *Tracer[N]) collapsed(collapse *ir.Op, from, own *Origin[N]) layout.View[N] {
	dim, dense := -1, collapse.MemRef("src").IsIdentity()
	return from.View.Collapse(t.numbers, layout.Groups(collapse), func(group layout.View[N]) N {
		dim++
		for i, size := range slices.Backward(group.Sizes) {
			switch n, static := t.numbers.Static(size); {
			case dense || i == 0 || static && n != 1:
				return group.Strides[i]
			case !static: // it may be 1, and then its stride may be anything
				return own.View.Strides[dim]
			}
		}
		return own.View.Strides[dim]
	})
}
