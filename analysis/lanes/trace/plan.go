package trace

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// step is an op at which the threads do something that an observer, or a later address, can tell.
type step struct {
	op     *ir.Op
	sites  []*Site
	callee *ir.Op // if its body is followed
	opaque bool   // it may wait for other threads in a way that is not followed
	inside contents
}

// contents sums up some steps.
type contents struct {
	isEmpty      bool
	synchronizes bool
	loops        int64 // the outermost
}

// planOf returns the steps of a block.
func (m *machine) planOf(block *ir.Block) []*step {
	steps, isPlanned := m.plans[block]
	if isPlanned {
		return steps
	}
	for op := range block.Ops() {
		if m.stopped() {
			break
		}
		if s := m.plan(op); s != nil {
			steps = append(steps, s)
		}
	}
	m.plans[block] = steps
	return steps
}

// stepCost is about how many operations take as long as looking at one op does.
const stepCost = 32

func (m *machine) plan(op *ir.Op) *step {
	m.spend(stepCost)
	understood := m.flow.Understood(op)
	if op.Has(ir.Isolated) || understood && len(op.Regions) == 0 && op.Has(ir.Pure|ir.Terminator) {
		return nil
	}
	s := &step{op: op, opaque: !understood || isOpaque(op), inside: m.survey(op.Regions)}
	if callee := m.calleeOf(op); callee != nil && !m.callers[callee] {
		m.callers[callee] = true
		s.callee, s.opaque, s.inside = callee, false, m.survey(callee.Regions)
		delete(m.callers, callee)
	}
	for _, site := range m.SitesOf(op) {
		if site.Unfollowed == "" && m.observer.Wants(site) {
			s.sites = append(s.sites, site)
		}
	}
	meaning := op.Interfaces()
	handsOn := (len(op.Regions) > 0 || s.callee != nil) && countParts(op.Results) > 0
	acts := s.opaque || s.sites != nil || meaning.Barrier != nil || meaning.Control == ir.Assert
	if !acts && !handsOn && s.inside.isEmpty {
		return nil
	}
	return s
}

// isOpaque reports whether a valid op may make threads wait for each other without being a barrier.
func isOpaque(op *ir.Op) bool {
	meaning := op.Interfaces()
	switch {
	case meaning.Collective != nil:
		return meaning.Collective.Kind == ir.WorkgroupReduce
	case op.Has(ir.Pure), meaning.Schedules, meaning.Control != ir.NoControl, meaning.Loop != nil:
		return false
	case meaning.Barrier != nil, meaning.Matrix != nil, meaning.Access != nil, meaning.Moves != nil:
		return false
	}
	movesData := func(e ir.Effect) bool { return e.Kind == ir.Read || e.Kind == ir.Write }
	return op.Def.Loaded != nil || len(meaning.Effects) == 0 || slices.ContainsFunc(meaning.Effects, movesData)
}

func (m *machine) survey(regions []*ir.Region) contents {
	all := contents{isEmpty: true}
	for _, region := range regions {
		if len(region.Blocks) > 1 {
			all.loops++
		}
		for _, block := range region.Blocks {
			for _, s := range m.planOf(block) {
				all.add(s)
			}
		}
	}
	return all
}

func (c *contents) add(s *step) {
	meaning := s.op.Interfaces()
	c.isEmpty = false
	c.synchronizes = c.synchronizes || s.opaque || s.inside.synchronizes || meaning.Barrier != nil
	if meaning.Loop != nil || meaning.Control == ir.While {
		c.loops++
	} else {
		c.loops += s.inside.loops
	}
}

// calleeOf returns the function with a body that a valid op calls, or nil.
func (p *Program) calleeOf(op *ir.Op) *ir.Op {
	callee := op.Callee()
	if !p.flow.Understood(op) || !p.flow.Understood(callee) || op.Def.Call.Launch || callee.Regions[0].Entry() == nil {
		return nil
	}
	return callee
}

// Walk calls visit with each op of a kernel and of the functions that it calls, once.
func (p *Program) Walk(kernel *ir.Op, visit func(*ir.Op)) {
	functions := []*ir.Op{kernel}
	seen := map[*ir.Op]bool{kernel: true}
	for i := 0; i < len(functions); i++ {
		for op := range functions[i].Walk() {
			visit(op)
			if callee := p.calleeOf(op); callee != nil && !seen[callee] {
				seen[callee] = true
				functions = append(functions, callee)
			}
		}
	}
}
