package flat

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

// A view of a ranked memref is arithmetic on its parts, and often not even that.

func init() {
	register(map[string]Rule{
		"memref.subview":                  lowerSubview,
		"memref.expand_shape":             ExpandRule(false),
		"memref.collapse_shape":           lowerCollapse,
		"memref.view":                     lowerView,
		"memref.reshape":                  lowerReshape,
		"memref.memory_space_cast":        lowerSpaceCast,
		"memref.extract_strided_metadata": lowerMetadata,
		"memref.dim":                      lowerDim,
		"memref.reinterpret_cast":         func(b *Builder, _ *ir.Op) { b.Reinterpret(b.MemRef("source")) },
		"memref.rank":                     lowerRank,
		"memref.assume_alignment":         func(b *Builder, op *ir.Op) { b.SetEachResult(b.PartsOfAll(op.Uses)) },
		"memref.distinct_objects":         func(b *Builder, op *ir.Op) { b.SetEachResult(b.PartsOfAll(op.Uses)) },
		"memref.cast":                     func(b *Builder, _ *ir.Op) { b.SetMemRefResult(b.MemRef("source")) },
		"memref.transpose": func(b *Builder, op *ir.Op) {
			m := b.MemRefAt(&op.Uses[0])
			b.SetMemRefResult(m.Viewed(m.Permute(layout.Order(op))))
		},
		"memref.extract_aligned_pointer_as_index": func(b *Builder, _ *ir.Op) {
			b.SetResults(b.Convert(PtrToInt, b.MemRef("source").Aligned, b.Index))
		},
	})
}

// SetMemRefResult defines the current op's only result, and refuses if that is not ranked.
func (b *Builder) SetMemRefResult(m MemRef) {
	if t := b.Op.Result().Type; !ir.Is[*ir.MemRef](t) {
		b.Refuse("%s is not a ranked memref", t)
	}
	b.SetResults(m.Parts()...)
}

// offsetsSizesAndStrides returns the three lists of the current subview or reinterpret_cast.
func (b *Builder) offsetsSizesAndStrides() (offsets, sizes, strides []*Value) {
	offsets = b.Mixed("offsets", "static_offsets")
	sizes = b.Mixed("sizes", "static_sizes")
	strides = b.Mixed("strides", "static_strides")
	return offsets, sizes, strides
}

func lowerSubview(b *Builder, op *ir.Op) {
	m, dropped := b.MemRef("source"), layout.DroppedBy(op)
	offsets, sizes, strides := b.offsetsSizesAndStrides()
	view := m.Subview(b, offsets, sizes, strides)
	b.SetMemRefResult(m.Viewed(view.Without(dropped)))
	if dim, ok := onlySizesTell(layout.Slice(op), dropped); ok {
		b.Notef("this drops source dimension %d, as the sizes leave no choice; "+
			"--fold-memref-alias-ops in LLVM 22 goes by the strides, and drops another", dim)
	}
}

// onlySizesTell finds a dropped dimension whose stride is that of an earlier
// one of size 1, which is kept, and from which a larger one separates it.
func onlySizesTell(full layout.Static, dropped []bool) (dim int, ok bool) {
	for dim, drop := range dropped {
		for kept := 0; drop && kept < dim; kept++ {
			larger := slices.ContainsFunc(full.Sizes[kept:dim], func(size ir.Extent) bool { return !size.Is(1) })
			if !dropped[kept] && full.Sizes[kept].Is(1) && full.Strides[kept] == full.Strides[dim] && larger {
				return dim, true
			}
		}
	}
	return 0, false
}

// ExpandRule returns the rule of memref.expand_shape. bySource takes the one dynamic size
// of a group from the source even where output_shape gives it, as upstream's descriptors do.
func ExpandRule(bySource bool) Rule {
	return func(b *Builder, op *ir.Op) {
		m, groups, result := b.MemRef("src"), layout.Groups(op), op.Result().Type.(*ir.MemRef)
		sizes := b.Mixed("output_shape", "static_output_shape")
		if len(sizes) != result.Rank() { // an older spelling
			sizes = b.Sizes(result, make([]*Value, result.Rank()))
		}
		for i, group := range groups {
			shape, own := result.Shape[group[0]:][:len(group)], sizes[group[0]:][:len(group)]
			static := slices.DeleteFunc(slices.Clone(shape), ir.Extent.IsDynamic)
			others, _ := layout.Product(layout.Extents, static).Static()
			dim := slices.IndexFunc(shape, ir.Extent.IsDynamic)
			switch {
			case ir.CountDynamic(shape) > 1:
				b.Notef("--expand-strided-metadata in LLVM 22 cannot handle two dynamic sizes in one group: " +
					"it crashes or computes them wrongly")
			case dim >= 0 && others > 0 && (bySource || own[dim] == nil):
				own[dim] = b.Binary(SDiv, m.Sizes[i], b.Const(others))
			}
		}
		if slices.Contains(sizes, nil) {
			b.Refuse("it needs an output_shape")
		}
		b.SetMemRefResult(m.Viewed(m.Expand(b, groups, sizes)))
	}
}

func lowerCollapse(b *Builder, op *ir.Op) {
	m, groups := b.MemRef("src"), layout.Groups(op)
	b.SetMemRefResult(m.Viewed(m.Collapse(b, groups, func(group layout.View[*Value]) *Value {
		stride := group.Strides[0]
		for i := 1; i < len(group.Sizes); i++ {
			if m.Type.Layout == nil {
				stride = group.Strides[i]
			} else { // the stride of a dimension of size 1 may be anything
				stride = b.Select(b.Compare("eq", group.Sizes[i], b.Const(1)), stride, group.Strides[i])
			}
		}
		return stride
	})))
	result, _ := layout.Of(op.Result().Type.(*ir.MemRef))
	for i, group := range groups {
		if dim, ok := mayLendWrongStride(m, group); ok && result.Strides[i].IsDynamic() {
			b.Notef("if source dimension %d has size 1, its stride says nothing, so this takes that of an outer one; "+
				"upstream 22 takes it regardless, and then reads the wrong elements", dim)
		}
	}
}

// mayLendWrongStride finds the dimension whose stride upstream gives to a group: the last whose static size is
// not 1. It reports whether that may have size 1 all the same, with an outer one that counts instead.
func mayLendWrongStride(m MemRef, group []int64) (dim int64, ok bool) {
	counting := slices.DeleteFunc(slices.Clone(group), func(dim int64) bool { return m.Type.Shape[dim].Is(1) })
	if len(counting) < 2 || m.Type.Layout == nil {
		return 0, false
	}
	dim = counting[len(counting)-1]
	size := m.Sizes[dim]
	return dim, size.Is(1) || !size.IsConstant()
}

// Reinterpret gives the current reinterpret_cast its view of a buffer.
func (b *Builder) Reinterpret(buffer MemRef) {
	offsets, sizes, strides := b.offsetsSizesAndStrides()
	b.SetMemRefResult(buffer.Viewed(layout.View[*Value]{Offset: offsets[0], Sizes: sizes, Strides: strides}))
}

func lowerView(b *Builder, op *ir.Op) {
	m := b.MemRef("source")
	m.Aligned = b.Step(m.Aligned, ir.I8, b.Operand("byte_shift"))
	b.SetMemRefResult(m.Viewed(layout.RowMajor(b, b.Sizes(op.Result().Type.(*ir.MemRef), b.Operands("sizes")))))
}

func lowerReshape(b *Builder, _ *ir.Op) { b.Reshape(b.MemRef("source")) }

// Reshape gives the current reshape its view of a buffer.
func (b *Builder) Reshape(buffer MemRef) {
	result, ranked := b.Op.Result().Type.(*ir.MemRef)
	if !ranked {
		b.Refuse("its result is unranked")
	}
	var dynamic []*Value
	for i, size := range result.Shape {
		if size.IsDynamic() {
			dynamic = append(dynamic, b.LoadIndex(b.MemRef("shape"), b.Const(int64(i))))
		}
	}
	b.SetMemRefResult(buffer.Viewed(layout.RowMajor(b, b.Sizes(result, dynamic))))
}

// LoadIndex reads an entry of a 1-D memref of integers as an index.
func (b *Builder) LoadIndex(m MemRef, at *Value) *Value {
	return b.Resize(SExt, b.Compute(Load, b.TypeOf(m.Type.Element), b.AddressInBounds(m, []*Value{at})), b.Index)
}

func lowerSpaceCast(b *Builder, op *ir.Op) {
	m, to := b.MemRef("source"), b.PointerTo(ir.SpaceOf(op.Result().Type))
	m.Allocated = b.Convert(AddrSpaceCast, m.Allocated, to)
	m.Aligned = b.Convert(AddrSpaceCast, m.Aligned, to)
	b.SetMemRefResult(m)
}

func lowerMetadata(b *Builder, _ *ir.Op) {
	m := b.MemRef("source")
	b.SetEachResult(append([][]*Value{{m.Allocated, m.Aligned, b.Const(0)}}, singly(m.Parts()[2:])...))
}

func lowerRank(b *Builder, _ *ir.Op) {
	b.SetResults(b.Const(int64(b.MemRef("memref").Type.Rank())))
}

func lowerDim(b *Builder, _ *ir.Op) {
	sizes, dim := b.MemRef("source").Sizes, b.Operand("index")
	size := Undefined(b.Index)
	for i, candidate := range sizes {
		if i == 0 {
			size = candidate
		} else {
			size = b.Select(b.Compare("eq", dim, b.Const(int64(i))), candidate, size)
		}
	}
	b.SetResults(size)
}
