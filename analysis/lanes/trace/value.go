package trace

import (
	"slices"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/varying"
)

// part is one integer of a value: an element of a vector, a number of a memref, or else 0.
type part struct {
	value *ir.Value
	index int
}

// anyElement is the part that stands for a whole vector, of which only the scope can be known.
const anyElement = -1

// memo is a part that has been worked out, and the turn of the innermost level that it varies with.
type memo struct {
	integer
	turn int64
}

const (
	indexWidth = 64
	// maxDepth is how many new values one question follows.
	maxDepth = 1000
)

// widthOf returns the bits of an integer, or of the elements of a vector of them. It is 0 for any that is not followed.
func widthOf(t ir.Type) int {
	if vector, ok := t.(*ir.Vector); ok {
		t = vector.Element
	}
	if t != ir.Index && !ir.Is[ir.Int](t) || number.Width(t) > indexWidth {
		return 0
	}
	return number.Width(t)
}

// of returns the value of an operand.
func (m *machine) of(use *ir.Use) integer { return m.elementOf(use, anyElement) }

// elementOf returns an element of an operand that is a vector, and else the operand.
func (m *machine) elementOf(use *ir.Use, element int) integer {
	if !ir.Is[*ir.Vector](use.Type) {
		element = 0
	}
	v := use.Value()
	if v == nil || ir.IsMemRef(use.Type) {
		return m.unknown(v, varying.Unfollowed)
	}
	return m.ofPart(part{v, element}, m.compute)
}

func (m *machine) ofAll(uses []ir.Use) []integer {
	values := make([]integer, len(uses))
	for i := range uses {
		values[i] = m.of(&uses[i])
	}
	return values
}

func (m *machine) ofMixed(list []ir.Mixed) []integer {
	values := make([]integer, len(list))
	for i, entry := range list {
		values[i] = varying.Const(entry.Constant)
		if entry.Use != nil {
			values[i] = m.of(entry.Use)
		}
	}
	return values
}

// ofPart returns a part that is bound or still holds, and else computes it.
func (m *machine) ofPart(p part, compute func(part) integer) integer {
	m.spend(stepCost)
	if x, isBound := m.bound[p]; isBound {
		return x
	}
	if known, ok := m.computed[p]; ok && known.turn >= 0 && known.turn == m.turnOf(known.Varies) {
		return known.integer
	}
	if m.depth >= maxDepth || m.stopped() {
		return m.unknown(p.value, varying.Unfollowed)
	}
	m.depth++
	x := compute(p)
	m.depth--
	m.computed[p] = memo{x, m.turnOf(x.Varies)}
	return x
}

// unknown returns a number of which nothing is known. The value that it stands for may be nil.
func (m *machine) unknown(v *ir.Value, why varying.CauseKind) integer {
	return varying.Unknown(varying.Thread, varying.Cause{Kind: why, Value: v}, m.openLevels())
}

// isFromHost reports whether all threads of a kernel get a value from outside it.
func (m *machine) isFromHost(v *ir.Value) bool {
	_, isInKernel := m.entries[v.Block]
	return !isInKernel || v.Op == nil && v.Block == m.launch.Op.Regions[0].Entry()
}

// opaque returns a value that is not computed.
func (m *machine) opaque(v *ir.Value) integer {
	if m.isFromHost(v) {
		return varying.Unknown(varying.Workgroup, varying.Cause{Kind: varying.RunTime, Value: v}, 0)
	}
	cause, open := varying.Cause{Kind: varying.Unfollowed, Value: v}, m.entries[v.Block].open
	switch op := v.Op; {
	case !m.flow.Understood(op):
	case op.Effect(ir.Read) != nil:
		cause.Kind = varying.Loaded
		return varying.Unknown(m.scopeOfLoad(op), cause, open)
	case isFunctionOfOperands(op):
		return m.Opaque(cause, m.ofAll(op.Uses)...)
	}
	return varying.Unknown(varying.Thread, cause, open)
}

func isFunctionOfOperands(op *ir.Op) bool {
	meaning := op.Interfaces()
	crossesLanes := meaning.Collective != nil || meaning.Matrix != nil || meaning.Intrinsic != nil
	return op.Has(ir.Pure) && len(op.Regions) == 0 && op.Def.Loaded == nil && !crossesLanes
}

// scopeOfLoad returns the threads that read the same: those that have one address in memory that they share.
func (m *machine) scopeOfLoad(op *ir.Op) varying.Scope {
	sites := m.SitesOf(op)
	if len(sites) != 1 {
		return varying.Thread
	}
	site := sites[0]
	if site.Kind != Read || site.Unfollowed != "" || site.Space == Private || op.Def.Access == nil {
		return varying.Thread
	}
	view := m.viewOf(site.MemRef)
	inputs := slices.Concat(view.Strides, []integer{view.base, view.Offset})
	for i := range op.Uses {
		if use := &op.Uses[i]; use != site.MemRef {
			inputs = append(inputs, m.of(use))
		}
	}
	if buffer := m.buffers.at(view.base.KnownPart(0)); buffer == nil || buffer.isOwn {
		return varying.Thread
	}
	return m.ScopeOf(m.Opaque(varying.Cause{}, inputs...), m.All())
}

func (m *machine) compute(p part) integer {
	v := p.value
	if !m.flow.Understood(v.Owner()) {
		return m.opaque(v)
	}
	if computes, axis, ok := Placement(v); ok {
		return m.place(v, computes, axis)
	}
	if v.Op.Has(ir.ConstantLike) {
		return m.constant(p)
	}
	if v.Op == nil || widthOf(v.Type) == 0 || p.index == anyElement {
		return m.opaque(v)
	}
	if x, ok := m.result(v, p.index); ok {
		return x
	}
	return m.opaque(v)
}

func (m *machine) constant(p part) integer {
	value := p.value.Constant()
	if all, ok := value.(*ir.Elements); ok && all.Values != nil && p.index != anyElement {
		rest := p.index
		m.spend(rest)
		for value = range all.Values {
			if rest == 0 || all.Splat {
				break
			}
			rest--
		}
	}
	n, isInteger := value.(ir.IntAttr)
	width := widthOf(p.value.Type)
	if !isInteger || n.Wide != nil || width == 0 {
		return m.Opaque(varying.Cause{Kind: varying.RunTime, Value: p.value})
	}
	return m.Cast(ir.CastSigned, indexWidth, width, varying.Const(n.Value))
}
