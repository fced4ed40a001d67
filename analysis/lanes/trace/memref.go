package trace

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/varying"
	"memref-lsp/analysis/layout"
)

// view is where the elements of a memref are, in each thread.
type view struct {
	base integer // the address that its offset counts from
	layout.View[integer]
}

// The parts of a memref.
const (
	basePart = iota
	offsetPart
)

func sizePart(dim int) int   { return 2 + 2*dim }
func stridePart(dim int) int { return 3 + 2*dim }

func (v view) parts() []integer {
	parts := []integer{v.base, v.Offset}
	for dim, size := range v.Sizes {
		parts = append(parts, size, v.Strides[dim])
	}
	return parts
}

// viewOf returns that of an operand that is a ranked memref.
func (m *machine) viewOf(use *ir.Use) view {
	traced := m.views.At(use).View
	v := view{base: m.baseOf(use)}
	v.Offset = m.solve(traced.Offset)
	for dim, size := range traced.Sizes {
		v.Sizes = append(v.Sizes, m.solve(size))
		v.Strides = append(v.Strides, m.solve(traced.Strides[dim]))
	}
	return v
}

func (m *machine) baseOf(use *ir.Use) integer {
	v := use.Value()
	if v == nil {
		return m.unknown(nil, varying.Unfollowed)
	}
	return m.ofPart(part{v, basePart}, m.computeBase)
}

func (m *machine) computeBase(p part) integer {
	v, op := p.value, p.value.Op
	if !m.flow.Understood(op) {
		return m.baseOfRoot(v)
	}
	switch source := v.Viewed(); {
	case op.Computes(ir.Select):
		return m.partOfRoot(p)
	case source == nil:
		return m.baseOfRoot(v)
	case op.IsView(ir.ByteView):
		return m.Add(m.baseOf(source), m.of(op.Operand("byte_shift")))
	case resetsOffset(op):
		from := m.viewOf(source)
		bytes, _ := layout.ElementBytes(ir.ElementOf(source.Type))
		return m.MulAdd(from.base, from.Offset, varying.Const(bytes))
	case op.IsView(ir.SomeView):
		return m.opaque(v)
	default:
		return m.baseOf(source)
	}
}

// resetsOffset reports whether a valid op gives the same elements, but counts them from a base of their own.
func resetsOffset(op *ir.Op) bool {
	return op.IsView(ir.SameView) && op.Def.View.Unless != "" && op.Flag(op.Def.View.Unless)
}

func (m *machine) baseOfRoot(v *ir.Value) integer {
	if m.mayBeView(v) {
		return m.opaque(v)
	}
	return varying.Const(m.buffers.addressOf(v, m.isFromHost(v)))
}

// mayBeView reports whether a memref that no view op gives may still lie anywhere in another.
func (m *machine) mayBeView(v *ir.Value) bool {
	switch {
	case m.isFromHost(v):
		return false
	case v.Op == nil, len(v.Op.Regions) > 0, v.Op.Interfaces().Call != nil:
		return true
	}
	for i := range v.Op.Uses {
		if given := v.Op.Uses[i].Value(); given != nil && ir.IsMemRef(given.Type) {
			return true
		}
	}
	return false
}

// partOfRoot returns a number of a memref that neither its type nor a view op gives.
func (m *machine) partOfRoot(p part) integer {
	v, op := p.value, p.value.Op
	partOf := func(use *ir.Use) integer { return m.viewOf(use).parts()[p.index] }
	switch {
	case !m.flow.Understood(op) || !ir.Is[*ir.MemRef](v.Type):
	case op.Computes(ir.Select):
		return m.Select(m.of(&op.Uses[0]), partOf(&op.Uses[1]), partOf(&op.Uses[2]))
	case resetsOffset(op) && p.index == offsetPart:
		return varying.Const(0)
	case resetsOffset(op):
		return partOf(v.Viewed())
	}
	if m.mayBeView(v) {
		return m.opaque(v)
	}
	name := "the offset"
	if p.index != offsetPart {
		name = [...]string{"a size", "a stride"}[p.index%2]
	}
	return varying.Unknown(varying.Workgroup, varying.Cause{Kind: varying.RunTime, Value: v, Part: name}, 0)
}
