package lint

import (
	"iter"
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lint/linear"
)

// place is what is certain whenever some op runs.
type place struct {
	// free holds the counters that no condition on the way depends on: if the
	// op runs at all, it runs for each of their values.
	free  linear.Counters
	freed *history
}

func (at place) guardedBy(counters linear.Counters) place {
	at.free &^= counters
	return at
}

// walkRegion checks the ops that may run, and returns what is freed when the region ends.
func (p *pass) walkRegion(region *ir.Region, entry place) *history {
	switch {
	case len(region.Blocks) == 0:
		return entry.freed
	case len(region.Blocks) == 1:
		return p.walkBlock(region.Entry(), entry)
	}
	order := region.ReversePostorder()
	starts := startsOfTangles(order, entry.freed)
	starts[region.Entry()] = entry.freed
	var ends []*history
	for i, block := range order {
		freed, reached := starts[block]
		if !reached || p.ctx.Err() != nil {
			continue
		}
		at := place{freed: freed}
		if i == 0 {
			at.free = entry.free
		}
		if freed = p.walkBlock(block, at); len(block.Successors()) == 0 {
			ends = append(ends, freed)
		}
		for _, next := range p.taken(block) {
			if before, reached := starts[next]; !reached {
				starts[next] = freed
			} else if !next.Dominates(block) {
				starts[next] = p.frees.join(before, freed)
			}
		}
	}
	return p.joinAll(ends, entry.freed)
}

// startsOfTangles assumes the least for each block of a loop that has several ways in, as the walk comes to it too early.
func startsOfTangles(order []*ir.Block, freed *history) map[*ir.Block]*history {
	starts, seen := map[*ir.Block]*history{}, map[*ir.Block]bool{}
	for _, block := range order {
		seen[block] = true
		for _, next := range block.Successors() {
			if seen[next] && !next.Dominates(block) {
				starts[next] = freed
			}
		}
	}
	return starts
}

// taken returns the successors of a block that a constant does not rule out.
func (p *pass) taken(block *ir.Block) []*ir.Block {
	successors, last := block.Successors(), block.Last()
	if !p.Understood(last) || !last.Is("cf.cond_br") && !last.Is("cf.switch") {
		return successors
	}
	switch flag, static := p.Of(&last.Uses[0]).Static(); {
	case static && last.Is("cf.cond_br"):
		return successors[1-flag&1:][:1]
	case static:
		return successors[1+slices.Index(dialect.SwitchCases(last), flag):][:1]
	}
	return successors
}

func (p *pass) joinAll(ends []*history, otherwise *history) *history {
	if len(ends) == 0 {
		return otherwise
	}
	joined := ends[0]
	for _, end := range ends[1:] {
		joined = p.frees.join(joined, end)
	}
	return joined
}

func (p *pass) walkBlock(block *ir.Block, at place) *history {
	p.learn(block.Args)
	for op := range block.Ops() {
		if p.ctx.Err() != nil {
			break
		}
		if op.Has(ir.Isolated) {
			continue
		}
		if p.Understood(op) {
			at = p.visit(op, at)
		}
		if asserts := p.asserts; len(op.Regions) > 0 {
			if at.freed = p.walkInside(op, at); p.asserts > asserts {
				at.free = 0
			}
		}
		p.learn(op.Results)
	}
	return at.freed
}

// learn works values out as they are defined, so that no later question has a long chain to follow.
func (p *pass) learn(values []ir.Value) {
	for i := range values {
		if v := &values[i]; isInteger(v.Type) {
			p.value(v)
		} else if ir.IsMemRef(v.Type) {
			p.Tracer.Of(v)
		}
	}
}

// walkInside checks the regions of an op, and returns what is freed after it.
func (p *pass) walkInside(op *ir.Op, at place) *history {
	switch {
	case !p.Understood(op):
	case counterCount(op) > 0:
		return p.walkLoop(op, at)
	case op.Is("scf.if"), op.Is("affine.if"), op.Is("scf.index_switch"):
		regions, depends := p.chosen(op)
		ends := make([]*history, len(regions))
		for i, region := range regions {
			ends[i] = p.walkRegion(region, at.guardedBy(depends))
		}
		return p.joinAll(ends, at.freed)
	case op.Is("scf.execute_region"), op.Is("memref.alloca_scope"):
		return p.walkRegion(op.Regions[0], at)
	case op.Is("scf.while"):
		freed, condition := p.walkRegion(op.Regions[0], at), op.Regions[0].Entry().Terminator()
		if !p.Understood(condition) || !condition.Is("scf.condition") || !p.Of(&condition.Uses[0]).Is(0) {
			p.walkRegion(op.Regions[1], place{freed: freed})
		}
		return freed
	}
	for _, region := range op.Regions { // they may run at any time, or never
		p.walkRegion(region, place{freed: at.freed})
	}
	return at.freed
}

func (p *pass) walkLoop(loop *ir.Op, at place) *history {
	inside, runs := at, true
	for _, c := range p.counters(loop) {
		if c.never {
			return at.freed
		}
		inside.free, runs = inside.free&^c.guard|c.self, runs && c.trips > 0
	}
	if freed := p.walkRegion(loop.Regions[0], inside); runs {
		return freed
	}
	return at.freed
}

// chosen returns the regions of an if or a switch that may run, and the counters that the choice depends on.
func (p *pass) chosen(op *ir.Op) ([]*ir.Region, linear.Counters) {
	if op.Is("affine.if") {
		return p.chosenBySet(op)
	}
	flag := p.Of(&op.Uses[0])
	switch n, static := flag.Static(); {
	case static && op.Is("scf.if"):
		return op.Regions[1-n&1:][:1], 0
	case static:
		return op.Regions[1+slices.Index(op.Ints("cases"), n):][:1], 0
	}
	return op.Regions, flag.Depends()
}

func (p *pass) chosenBySet(op *ir.Op) (regions []*ir.Region, depends linear.Counters) {
	set, operands := op.Attr("condition").(*ir.IntegerSet), p.all(op.Uses)
	regions = op.Regions[:1]
	for _, constraint := range set.Constraints {
		switch f := p.evaluate(constraint.Expr, set.Dims, operands); {
		case f.AtMost(-1), constraint.IsEqual && f.AtLeast(1):
			return op.Regions[1:], 0
		case !f.AtLeast(0), constraint.IsEqual && !f.Is(0):
			regions, depends = op.Regions, depends|f.Depends()
		}
	}
	return regions, depends
}

// repeating yields the loops, innermost first, that are certain to run the current op more than once.
func (p *pass) repeating(op *ir.Op) iter.Seq2[*ir.Op, counter] {
	return func(yield func(*ir.Op, counter) bool) {
		for loop := range op.Ancestors() {
			for _, c := range p.loops[loop] {
				if c.trips > 1 && c.self&p.free != 0 && !yield(loop, c) {
					return
				}
			}
		}
	}
}
