package interp

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser/source"
)

// The ops that give other sizes and strides to the elements of a buffer.

func init() {
	register(compileSubview, "memref.subview")
	register(compileReinterpret, "memref.reinterpret_cast")
	register(compileByteView, "memref.view")
	register(compileReshape, "memref.reshape")
	register(compileExpand, "memref.expand_shape")
	register(compileCollapse, "memref.collapse_shape")
	register(compileTranspose, "memref.transpose")
	register(compileTypeCast, "vector.type_cast")
}

func viewed(op *ir.Op) *ir.Use { return op.Operand(op.Def.View.Source) }

// slice returns the offsets, sizes and strides that an op lists.
func (c *compiler) slice(op *ir.Op) (offsets, sizes, strides []slot) {
	c.require(op.Uses, decidesAddress)
	list := func(name string) []slot { return c.mixed(op.Mixed(name, "static_"+name)) }
	return list("offsets"), list("sizes"), list("strides")
}

// viewFault stops the run at a view of a memref whose handle is given.
func (m *machine) viewFault(op *ir.Op, handle word, code source.Code, format string, args ...any) {
	f := faultf(op, code, format, args...)
	if b := m.bufferOf(handle.bits); b.made != nil && b.issued == handle.bits {
		f.about(b)
	}
	panic(f)
}

func compileSubview(c *compiler, op *ir.Op) {
	m, ref, name := c.machine, c.memRef(viewed(op)), viewed(op).Ref()
	offsets, sizes, steps := c.slice(op)
	limits, handle := ref.Sizes, ref.handle
	c.emit(func(r frame) {
		isEmpty := slices.ContainsFunc(sizes, func(size slot) bool { return r[size].bits == 0 })
		for dim := range limits {
			first, size, step := r[offsets[dim]].int(), r[sizes[dim]].int(), r[steps[dim]].int()
			limit := r[limits[dim]].int()
			if size < 0 {
				m.viewFault(op, r[handle], codeViewOutOfBounds, "this view has the size %d in dimension %d", size, dim)
			}
			distance := layout.Extents.Mul(ir.Static(size-1), ir.Static(step))
			end := layout.Extents.Add(ir.Static(first), distance)
			last, counted := end.Static()
			if !isEmpty && (!counted || min(first, last) < 0 || max(first, last) >= limit) {
				m.viewFault(op, r[handle], codeViewOutOfBounds,
					"this view runs from index %d to %d + %d*%d = %s, but dimension %d of %s has size %d",
					first, first, size-1, step, end, dim, name, limit)
			}
		}
	})
	ref.View = ref.Subview(c, offsets, sizes, steps).Without(layout.DroppedBy(op))
	c.setMemRef(op, ref)
}

// header returns the buffer of a memref, ranked or not, without a view.
func (c *compiler) header(use *ir.Use) memRef {
	v := c.use(use)
	return memRef{handle: v.lane(handleWord), base: v.lane(baseWord), records: v.lane(recordsWord)}
}

func compileReinterpret(c *compiler, op *ir.Op) {
	ref := c.header(viewed(op))
	offsets, sizes, strides := c.slice(op)
	ref.View = layout.View[slot]{Offset: offsets[0], Sizes: sizes, Strides: strides}
	c.setMemRef(op, ref)
	m, result, bytes := c.machine, c.result(op), c.elementBytes(op.Result().Type)
	c.emit(func(r frame) {
		d := descriptor(r.of(result))
		m.checkSizes(op, d)
		// An argument may stand for the start of something larger, so only its accesses are checked.
		b := m.bufferOf(d[handleWord].bits)
		if b.handle != d[handleWord].bits || b.storage == inArgument {
			return
		}
		if from, to, counted := d.reach(bytes); !counted || from < 0 || to > int64(len(b.data)) {
			m.viewFault(op, d[handleWord], codeViewOutOfBounds,
				"offset %d, sizes [%s] and strides [%s] cover elements %d to %d, but the buffer has %d",
				d.offset(), listed(d.sizes()), listed(d.strides()), from/bytes, to/bytes-1, int64(len(b.data))/bytes)
		}
	})
}

func (m *machine) checkSizes(op *ir.Op, d descriptor) {
	if slices.ContainsFunc(d.sizes(), func(size word) bool { return size.int() < 0 }) {
		m.viewFault(op, d[handleWord], codeViewOutOfBounds, "a view cannot have the sizes [%s]", listed(d.sizes()))
	}
}

func compileByteView(c *compiler, op *ir.Op) {
	t, ref := op.MemRef("result"), c.memRef(viewed(op))
	c.require(op.Uses[:2], decidesAddress)
	shift, start, available := c.operand(op, "byte_shift").at, ref.base, ref.Sizes[0]
	ref.base = c.Add(start, shift)
	ref.records = c.Add(ref.records, c.Mul(shift, c.Const(-1)))
	ref.View = layout.RowMajor(c, c.shape(t, op.Operands("sizes")))
	c.setMemRef(op, ref)
	m, result, bytes := c.machine, c.result(op), c.elementBytes(t)
	c.emit(func(r frame) {
		d := descriptor(r.of(result))
		m.checkSizes(op, d)
		_, to, counted := d.reach(bytes)
		if !d.isEmpty() && (!counted || r[shift].int() < 0 || to-r[start].int() > r[available].int()) {
			m.viewFault(op, d[handleWord], codeViewOutOfBounds,
				"[%s] elements of %s from byte %d on do not fit the %s of %s", listed(d.sizes()),
				source.Count(bytes, "byte"), r[shift].int(), source.Count(r[available].int(), "byte"), viewed(op).Ref())
		}
	})
}

// count returns how many elements some sizes make, which is dynamic if there are too many.
func count(sizes []word) ir.Extent {
	product := ir.Static(1)
	for _, size := range sizes {
		product = layout.Extents.Mul(product, ir.Static(size.int()))
	}
	return product
}

// checkCount stops the run unless sizes that split or replace others make at most as many elements.
func (m *machine) checkCount(op *ir.Op, handle word, sizes, old []word) {
	n, counted := count(sizes).Static()
	if most, _ := count(old).Static(); !counted || n > most {
		m.viewFault(op, handle, codeViewOutOfBounds, "the sizes [%s] make %s elements, but [%s] in %s has only %d",
			listed(sizes), count(sizes), listed(old), viewed(op).Ref(), most)
	}
}

func compileReshape(c *compiler, op *ir.Op) {
	c.require(op.Uses, decidesAddress)
	m, from, result, shape := c.machine, c.use(viewed(op)), c.result(op), c.accessor(op.Operand("shape"), reading)
	need := &demand{op, "a size in " + shape.name, decidesAddress}
	c.emit(func(r frame) {
		shape.open(r)
		old, d, rank := descriptor(r.of(from)), descriptor(r.of(result)), shape.view.size(0)
		if rank > int64(len(d)-headerWords)/2 {
			panic(rankLimit(op, rank))
		}
		copy(d[:headerWords], old)
		d[rankWord] = integer(rank)
		stride := int64(1)
		for dim := range slices.Backward(d.sizes()) {
			shape.indices[0] = int64(dim)
			shape.move(d.sizes()[dim : dim+1])
			d.strides()[dim] = integer(stride)
			stride *= int64(m.defined(d.sizes()[dim], need))
		}
		m.checkSizes(op, d)
		m.checkCount(op, d[handleWord], d.sizes(), old.sizes())
		if t, ranked := op.Result().Type.(*ir.MemRef); ranked {
			m.checkPromises(op, "the shape", d, layout.Static{Sizes: t.Shape})
		}
	})
}

func compileExpand(c *compiler, op *ir.Op) {
	t, ref, groups := op.MemRef("result"), c.memRef(viewed(op)), layout.Groups(op)
	c.require(op.Uses, decidesAddress)
	ref.View = ref.Expand(c, groups, c.expandedSizes(op, ref))
	c.setMemRef(op, ref)
	if ir.CountDynamic(t.Shape) == 0 {
		return
	}
	m, from, result := c.machine, c.use(viewed(op)), c.result(op)
	c.emit(func(r frame) {
		old, d := descriptor(r.of(from)), descriptor(r.of(result))
		m.checkSizes(op, d)
		for dim, group := range groups {
			m.checkCount(op, d[handleWord], d.sizes()[group[0]:][:len(group)], old.sizes()[dim:dim+1])
		}
	})
}

// expandedSizes works out the one open size of a group, as compiled code does,
// and reads output_shape if there are more.
func (c *compiler) expandedSizes(op *ir.Op, from memRef) []slot {
	t, given := op.MemRef("result"), c.mixed(op.Mixed("output_shape", "static_output_shape"))
	sizes := make([]slot, t.Rank())
	for dim, extent := range t.Shape {
		n, _ := extent.Static()
		sizes[dim] = c.Const(n)
	}
	for dim, group := range layout.Groups(op) {
		shape := t.Shape[group[0]:][:len(group)]
		static := slices.DeleteFunc(slices.Clone(shape), ir.Extent.IsDynamic)
		others, _ := layout.Product(layout.Extents, static).Static()
		switch open := len(shape) - len(static); {
		case open == 0:
		case open == 1 && others > 0:
			at := int(group[0]) + slices.IndexFunc(shape, ir.Extent.IsDynamic)
			sizes[at] = c.floorDiv(from.Sizes[dim], c.Const(others))
		case len(given) == len(sizes):
			copy(sizes[group[0]:], given[group[0]:][:len(group)])
		default:
			c.refuse("it needs an output_shape")
		}
	}
	return sizes
}

func compileCollapse(c *compiler, op *ir.Op) {
	m, ref := c.machine, c.memRef(viewed(op))
	c.require(op.Uses, decidesAddress)
	handle := ref.handle
	ref.View = ref.Collapse(c, layout.Groups(op), func(group layout.View[slot]) slot {
		stride := c.newSlot()
		c.emit(func(r frame) {
			var contiguous bool
			r[stride], contiguous = mergedStride(r, group)
			if !contiguous {
				m.viewFault(op, r[handle], codeFalseCast,
					"the sizes [%s] with strides [%s] are not contiguous, so cannot be merged",
					listed(r.at(group.Sizes)), listed(r.at(group.Strides)))
			}
		})
		return stride
	})
	c.setMemRef(op, ref)
}

// mergedStride returns that of a group's innermost dimension whose size is not 1.
func mergedStride(r frame, group layout.View[slot]) (stride word, contiguous bool) {
	stride, contiguous = r[group.Strides[len(group.Strides)-1]], true
	elements := int64(1)
	for dim, size := range slices.Backward(group.Sizes) {
		own := r[group.Strides[dim]]
		switch {
		case r[size].bits == 0:
			return stride, true
		case r[size].bits == 1:
		case elements == 1:
			stride = own
		case own.int() != elements*stride.int():
			contiguous = false
		}
		elements *= r[size].int()
	}
	return stride, contiguous
}

func compileTranspose(c *compiler, op *ir.Op) {
	ref := c.memRef(viewed(op))
	ref.View = ref.Permute(layout.Order(op))
	c.setMemRef(op, ref)
}

func compileTypeCast(c *compiler, op *ir.Op) {
	ref := c.header(viewed(op))
	ref.View = layout.RowMajor(c, c.shape(op.MemRef("result"), nil))
	c.setMemRef(op, ref)
}
