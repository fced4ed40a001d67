package trace

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/varying"
)

// runRegion runs a region, and returns the parts of what it hands to some values.
func (m *machine) runRegion(region *ir.Region, at Place, receivers []ir.Value) []integer {
	switch {
	case len(region.Blocks) == 0:
		return m.unknowns(receivers, varying.Unfollowed)
	case len(m.open) >= maxLevels:
		m.Sampled[region.Op] = true
		m.skip(m.survey([]*ir.Region{region}))
		return m.unknowns(receivers, varying.Unfollowed)
	case len(region.Blocks) > 1:
		return m.runBranches(region, at, receivers)
	}
	m.runBlock(region.Entry(), at)
	return m.partsFor(receivers, m.yielded(region.Entry()))
}

// yielded returns the operands of a block's terminator, if that is understood.
func (m *machine) yielded(block *ir.Block) []ir.Use {
	if last := block.Terminator(); m.flow.Understood(last) {
		return last.Uses
	}
	return nil
}

// skip tells the observer what follows from leaving some code out.
func (m *machine) skip(code contents) {
	if code.synchronizes {
		m.observer.Unordered()
	}
}

func (m *machine) runBlock(block *ir.Block, at Place) {
	m.spend(stepCost)
	m.entries[block] = entry{m.openLevels(), at.guards.Without(unfollowed), at.Active}
	for _, s := range m.planOf(block) {
		if m.stopped() {
			return
		}
		m.spend(stepCost)
		m.runStep(s, at)
	}
}

func (m *machine) runStep(s *step, at Place) {
	for _, site := range s.sites {
		m.access(site, at)
	}
	op := s.op
	switch meaning := op.Interfaces(); {
	case !m.flow.Understood(op):
		m.runUnknown(s, at)
	case s.callee != nil:
		m.call(s, at)
	case meaning.Barrier != nil:
		m.observer.Barrier(op, at.observed())
	case meaning.Loop != nil:
		m.runLoop(s, at)
	case meaning.Control == ir.While:
		m.runWhile(s, at)
	case meaning.Control == ir.If, meaning.Control == ir.IfInSet, meaning.Control == ir.Switch:
		m.choose(op, at)
	case meaning.Control == ir.Once, meaning.Control == ir.Masked:
		m.setResults(op, at, m.runRegion(op.Regions[0], at, op.Results))
	case meaning.Control == ir.Assert:
		m.assert(m.of(&op.Uses[0]), at)
	default:
		m.runUnknown(s, at)
	}
}

// runUnknown runs each region of an op once, though it may run at any time or never.
func (m *machine) runUnknown(s *step, at Place) {
	if s.opaque {
		m.observer.Unordered()
	}
	for _, region := range s.op.Regions {
		m.runRegion(region, at.unproven(), nil)
	}
}

func (m *machine) assert(condition integer, at Place) {
	if holds, _ := m.Split(condition, at.Active); holds == at.Active {
		return
	}
	m.asserted = m.asserted.With(condition.Varies)
	if !m.agree(condition, at.Active) {
		m.asserted = m.asserted.With(someThreads)
	}
}

func (m *machine) call(s *step, at Place) {
	if m.callers[s.callee] {
		m.observer.Unordered()
		m.setResults(s.op, at, m.unknowns(s.op.Results, varying.Unfollowed))
		return
	}
	m.callers[s.callee] = true
	defer delete(m.callers, s.callee)

	body := s.callee.Regions[0]
	arguments := m.partsFor(body.Entry().Args, s.op.Operands(s.op.Def.Call.Arguments))
	self := m.enter(s.op, nil)
	m.bind(body.Entry().Args, arguments, self)
	results := m.runRegion(body, at, s.op.Results)
	m.leave()
	m.setResults(s.op, at, results)
}

// setResults binds those of an op with regions, which hold only in the threads that have run it.
func (m *machine) setResults(op *ir.Op, at Place, parts []integer) {
	for i := range parts {
		parts[i].Varies = parts[i].Varies.With(at.guards) & m.openLevels()
	}
	m.bind(op.Results, parts, 0)
}

// choose runs each region of an if or a switch with the threads that may take it.
func (m *machine) choose(op *ir.Op, at Place) {
	var results []integer
	for i, condition := range m.conditions(op) {
		inside := at.where(condition, op)
		if inside.Active.IsEmpty() {
			continue
		}
		yielded := m.runRegion(op.Regions[i], inside, op.Results)
		inside.end(at)
		results = m.merge(condition, yielded, results)
	}
	m.setResults(op, at, results)
}

// merge returns the parts that some threads have come with where a condition holds, and elsewhere those from before.
func (m *machine) merge(condition integer, parts, before []integer) []integer {
	merged := make([]integer, len(parts))
	for i, x := range parts {
		if before == nil {
			merged[i] = x.VaryingWith(condition.Varies)
		} else {
			merged[i] = m.Select(condition, x, before[i])
		}
	}
	return merged
}

// conditions returns, for each region of an if or a switch, whether it runs.
func (m *machine) conditions(op *ir.Op) []integer {
	switch op.Def.Control {
	case ir.Switch:
		return m.cases(&op.Uses[0], op.Ints("cases"))
	case ir.IfInSet:
		return m.thenAndElse(m.isInSet(op))
	}
	return m.thenAndElse(m.of(&op.Uses[0]))
}

func (m *machine) thenAndElse(condition integer) []integer {
	return []integer{condition, m.Not(condition)}
}

// cases returns whether a flag takes a switch to its default, and then whether to each case.
func (m *machine) cases(flag *ir.Use, values []int64) []integer {
	conditions := []integer{varying.Const(1)}
	for _, n := range values {
		matches := m.Compare("eq", widthOf(flag.Type), m.of(flag), varying.Const(n))
		conditions[0] = m.Sub(conditions[0], matches)
		conditions = append(conditions, matches)
	}
	return conditions
}

func (m *machine) isInSet(op *ir.Op) integer {
	set, operands := op.Attr("condition").(*ir.IntegerSet), m.ofAll(op.Uses)
	holds := varying.Const(1)
	for _, constraint := range set.Constraints {
		predicate := "sge"
		if constraint.IsEqual {
			predicate = "eq"
		}
		value := m.evaluate(constraint.Expr, set.Dims, operands)
		holds = m.Mul(holds, m.Compare(predicate, indexWidth, value, varying.Const(0)))
	}
	return holds
}
