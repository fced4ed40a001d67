package trace

import (
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/varying"
)

// Access is one time that the threads of a workgroup come to a site.
type Access struct {
	*Site
	Place
	Runs []Run
	// IsClipped says that the end of the memref has left out some element.
	IsClipped bool
	// IsRepeat says that the threads did just the same the last time.
	IsRepeat bool
	// Spacing is why it is not known how far apart the runs are. Its kind is [varying.NoCause] if it is known.
	Spacing varying.Cause

	view    view
	indices []integer
	varies  levels // what its addresses, masks and bounds do
	turn    int64  // of the innermost of those
}

// Run is some neighbouring bytes that each thread moves: a row of a vector or, where the lowering cuts that up,
// one element.
type Run struct {
	Address varying.Int
	Bytes   int64
	Active  varying.Set
	// IsExact says that no mask leaves it open whether an active thread takes part.
	IsExact bool

	position []int64 // in the tile
	elements int64
}

// Buffer returns the one that an address of the access belongs to, or nil.
func (a *Access) Buffer(address int64) *Buffer { return a.m.buffers.at(address) }

// When says in which block and on which trips a thread has these addresses, or is "". It starts with a blank.
func (a *Access) When(thread int) string { return a.m.when(a.varies|a.guards, thread) }

// Loops yields those around the access that it may change with. The kernel stands for the blocks of its grid.
func (a *Access) Loops(yield func(*ir.Op) bool) {
	for i, l := range a.m.open {
		if a.varies.With(a.guards).Overlaps(1<<i) && !yield(l.op) {
			return
		}
	}
}

func (m *machine) access(s *Site, at Place) {
	at = at.observed()
	a := m.repeated(s, at)
	if a == nil {
		a = m.newAccess(s, at)
	}
	if isInLoop := len(m.open) > 1; isInLoop {
		m.latest[s] = a
	}
	if !m.stopped() {
		m.observer.Access(a)
	}
}

// repeated returns the last access of a site again, or nil if something that it depends on may have changed.
func (m *machine) repeated(s *Site, at Place) *Access {
	last := m.latest[s]
	if last == nil || last.turn != m.turnOf(last.varies) || last.Active != at.Active || last.hidden != at.hidden {
		return nil
	}
	again := *last
	again.IsRepeat, again.Branch, again.guards = true, at.Branch, at.guards
	return &again
}

func (m *machine) newAccess(s *Site, at Place) *Access {
	a := &Access{Site: s, Place: at, view: m.viewOf(s.MemRef), indices: m.indicesOf(s)}
	start := m.MulAdd(a.view.base, m.firstElement(a), varying.Const(s.stride))
	if s.Move != nil && s.Move.InLaneOrder {
		start = m.inLaneOrder(start, s.Bytes, at.Active)
	}
	perRun := int64(1)
	if a.movesWholeRows() {
		perRun = s.shape[len(s.shape)-1]
	}
	for n := int64(0); n < s.elements() && !m.stopped(); n += perRun {
		run := Run{Bytes: (perRun*s.bits + 7) / 8, position: positionOf(n, s.shape), elements: perRun}
		distance := a.distanceTo(run.position)
		run.Address = m.MulAdd(start, distance, varying.Const(s.stride))
		a.Spacing = a.Spacing.Or(distance.Cause())
		a.varies = a.varies.With(run.Address.Varies)
		a.narrow(&run)
		if !run.Active.IsEmpty() {
			a.Runs = append(a.Runs, run)
		}
	}
	for _, size := range a.view.Sizes {
		a.varies = a.varies.With(size.Varies)
	}
	a.turn = m.turnOf(a.varies)
	return a
}

func (m *machine) indicesOf(s *Site) []integer {
	if s.Move != nil {
		return m.ofAll(s.Op.Operands(s.Move.Indices))
	}
	access := s.Op.Def.Access
	indices := m.ofAll(s.Op.Operands(access.Indices))
	if access.Map != "" {
		return m.apply(s.Op.Map(access.Map), indices)
	}
	return indices
}

// firstElement returns how many elements from its base an access starts.
func (m *machine) firstElement(a *Access) integer {
	n := a.view.Offset
	for dim, index := range a.indices[:min(len(a.indices), len(a.view.Strides))] {
		n = m.MulAdd(n, index, a.view.Strides[dim])
	}
	if a.Move == nil {
		return n
	}
	for _, name := range a.Move.Offsets {
		if offset, isAttribute := a.Op.Int(name); isAttribute {
			n = m.Add(n, varying.Const(offset))
		} else if use := a.Op.Operand(name); use != nil {
			n = m.Add(n, m.of(use))
		}
	}
	return n
}

// inLaneOrder gives each lane the slot after that of the one before, from the first lane's address on.
func (m *machine) inLaneOrder(address integer, bytes int64, active varying.Set) integer {
	m.ReadsWave = true
	slot := max(bytes, chip.BankBytes)
	if bytes == 12 {
		slot = chip.MaxAccessBytes
	}
	distances := m.Each(func(thread int) int64 { return int64(thread%m.Wave) * slot })
	return m.Add(m.fromFirstActive(address, active), distances)
}

// movesWholeRows reports whether the lowering keeps the rows of the tile in one piece.
func (a *Access) movesWholeRows() bool {
	last := len(a.shape) - 1
	dim := a.along[last]
	if dim == nowhere || a.masks != nil || !a.view.Strides[dim].Is(1) || a.bits > 8*a.stride {
		return false
	}
	if ir.Is[*ir.Vector](ir.ElementOf(a.MemRef.Type)) {
		return false
	}
	if !a.clipped[last] {
		return true
	}
	room := a.m.Sub(a.view.Sizes[dim], a.indices[dim])
	left, isConstant := room.Static()
	return isConstant && room.Varies == 0 && left >= a.shape[last]
}

// distanceTo returns how many elements from the first a position of the tile is.
func (a *Access) distanceTo(position []int64) (distance integer) {
	m := a.m
	if a.Move != nil && a.Move.Distances != "" {
		distance = m.elementOf(a.Op.Operand(a.Move.Distances), numberOf(position, a.shape))
		if rank := len(a.view.Strides); rank > 0 {
			distance = m.Mul(distance, a.view.Strides[rank-1])
		}
		return distance
	}
	for i, dim := range a.along {
		if dim != nowhere {
			distance = m.MulAdd(distance, a.view.Strides[dim], varying.Const(position[i]))
		}
	}
	return distance
}

// narrow finds the threads that the masks and the ends of the memref let take part in a run.
func (a *Access) narrow(run *Run) {
	m, isOn := a.m, varying.Const(1)
	for i, dim := range a.along {
		if !a.clipped[i] {
			continue
		}
		index := m.Add(a.indices[dim], varying.Const(run.position[i]))
		isOn = m.Mul(isOn, m.Compare("ult", indexWidth, index, a.view.Sizes[dim]))
	}
	if inside, _ := m.Split(isOn, a.Active); inside != a.Active {
		a.IsClipped = true
	}
	for _, mask := range a.masks {
		isOn = m.Mul(isOn, m.elementOf(mask, a.maskElement(mask, run.position)))
	}
	on, open := m.Split(isOn, a.Active)
	run.Active, run.IsExact = on.With(open), open.IsEmpty()
	a.varies = a.varies.With(isOn.Varies)
	if !run.IsExact {
		a.Doubt = a.Doubt.Or(isOn.Cause())
	}
}

// maskElement returns the element of a mask that stands for a position of the tile.
func (a *Access) maskElement(mask *ir.Use, position []int64) int {
	t, isVector := mask.Type.(*ir.Vector)
	if !isVector {
		return 0
	}
	if a.isTransfer() {
		inTile := slices.Clone(position)
		position = position[:0:0]
		for _, i := range dialect.MaskDims(a.Op) {
			position = append(position, inTile[i])
		}
	}
	if len(position) != t.Rank() {
		return 0
	}
	return numberOf(position, t.Shape)
}
