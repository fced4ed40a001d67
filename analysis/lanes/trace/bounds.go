package trace

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/varying"
)

// Overrun is a thread that goes outside a memref along one dimension.
type Overrun struct {
	MemRef      *ir.Use // of the access, or the source of a slice that it goes through
	Dim         int
	First, Last int64 // the indices that it covers
	Size        int64 // if First is not negative
	Thread      int
	When        string // as [Access.When] says

	// IsProven says that it happens if the access runs at all. Otherwise a guard may rule it out.
	IsProven bool
}

// Overrun returns a thread that an access takes outside its memref, or outside the source of a slice. It may be nil.
func (a *Access) Overrun() *Overrun {
	if a.Move != nil || a.IsChecked {
		return nil
	}
	for dim := range a.indices {
		if found := a.overrunAlong(dim); found != nil {
			return found
		}
	}
	var threads varying.Set
	for i := range a.Runs {
		if a.Runs[i].IsExact {
			threads = threads.With(a.Runs[i].Active)
		}
	}
	v := a.MemRef.Value()
	for depth := 0; depth < maxDepth && v != nil && a.m.flow.Understood(v.Op) && v.Viewed() != nil; depth++ {
		if found := a.overrunOfSlice(v.Op, threads); found != nil {
			return found
		}
		v = v.Viewed().Value()
	}
	return nil
}

func (a *Access) overrunAlong(dim int) *Overrun {
	m, index, size := a.m, a.indices[dim], a.view.Sizes[dim]
	i := slices.Index(a.along, dim)
	reach := int64(0)
	if i >= 0 {
		reach = a.shape[i] - 1
	}
	if i >= 0 && a.clipped[i] || m.outside(index, varying.Const(reach), size, a.Active) == nil {
		return nil
	}
	for _, run := range a.Runs {
		first, length := index, int64(0)
		if i >= 0 {
			first = m.Add(index, varying.Const(run.position[i]))
		}
		if i == len(a.shape)-1 {
			length = run.elements - 1
		}
		found := m.outside(first, varying.Const(length), size, a.mustStayInRow(dim, &run))
		if found != nil && run.IsExact {
			return a.blame(found, a.MemRef, dim, a.varies)
		}
	}
	return nil
}

// mustStayInRow returns the threads of a run, less those whose flat vector starts in its row of a dense memref and
// may end in a later one.
func (a *Access) mustStayInRow(dim int, run *Run) varying.Set {
	m, rank := a.m, len(a.indices)
	if a.isTransfer() || len(a.shape) > 1 || a.along[0] != dim || rank < 2 {
		return run.Active
	}
	isPadded := m.Compare("sgt", indexWidth, a.view.Strides[dim-1], a.view.Sizes[dim])
	mustStay := m.Compare("uge", indexWidth, a.indices[dim], a.view.Sizes[dim])
	var start integer
	total := varying.Const(1)
	for d, size := range a.view.Sizes {
		start = m.MulAdd(a.indices[d], start, size)
		total = m.Mul(total, size)
	}
	end := m.Add(start, varying.Const(run.position[0]+run.elements))
	mustStay = m.Binary(ir.Or, 1, mustStay, isPadded)
	mustStay = m.Binary(ir.Or, 1, mustStay, m.Compare("sgt", indexWidth, end, total))
	threads, _ := m.Split(mustStay, run.Active)
	return threads
}

func (a *Access) overrunOfSlice(op *ir.Op, threads varying.Set) *Overrun {
	if !op.IsView(ir.SliceView) {
		return nil
	}
	m, source := a.m, op.Result().Viewed()
	list := func(name string) []integer { return m.ofMixed(op.Mixed(name, "static_"+name)) }
	offsets, lengths, steps := list("offsets"), list("sizes"), list("strides")
	for dim, size := range m.viewOf(source).Sizes {
		reach := m.Mul(m.Sub(lengths[dim], varying.Const(1)), steps[dim])
		hasElements, _ := m.Split(m.Compare("sgt", indexWidth, lengths[dim], varying.Const(0)), threads)
		if found := m.outside(offsets[dim], reach, size, hasElements); found != nil {
			return a.blame(found, source, dim, a.varies|offsets[dim].Varies|reach.Varies|size.Varies)
		}
	}
	return nil
}

func (a *Access) blame(found *Overrun, memref *ir.Use, dim int, varies levels) *Overrun {
	found.MemRef, found.Dim = memref, dim
	found.IsProven = a.proves(varies)
	found.When = a.m.when(varies|a.guards, found.Thread)
	return found
}

// outside returns the first of some threads in which the indices from first to first+reach are not all below a size.
func (m *machine) outside(first, reach, size integer, threads varying.Set) *Overrun {
	m.spend(m.Threads)
	for thread := range threads.All() {
		from, knowsFirst := first.At(thread)
		further, knowsReach := reach.At(thread)
		limit, knowsSize := size.At(thread)
		if !knowsFirst || !knowsReach {
			continue
		}
		low, high := min(from, from+further), max(from, from+further)
		if low < 0 || knowsSize && high >= limit {
			return &Overrun{First: low, Last: high, Size: limit, Thread: thread}
		}
	}
	return nil
}
