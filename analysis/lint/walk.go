package lint

import (
	"iter"
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/values"
	"memref-lsp/analysis/values/linear"
)

// place is what is certain whenever some op runs.
type place struct {
	// unguarded holds the induction variables that no condition on the way
	// depends on: if the op runs at all, it runs for each of their values.
	unguarded linear.Loops
	freed     *history

	// certain says that the op runs in each call of its function for which the conditions hold.
	certain    bool
	conditions *condition
}

func (at place) guardedBy(variables linear.Loops) place {
	at.unguarded = at.unguarded.Without(variables)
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
	starts := irreducibleLoopHeaders(order, entry.freed)
	starts[region.Entry()] = entry.freed
	var ends []*history
	for i, block := range order {
		freed, reached := starts[block]
		if !reached || p.cancelled() {
			continue
		}
		at := place{freed: freed}
		if i == 0 {
			at = entry
		}
		freed = p.walkBlock(block, at)
		if len(block.Successors()) == 0 {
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

// irreducibleLoopHeaders assumes the least for each block of a loop that has several ways in,
// as the walk comes to it too early.
func irreducibleLoopHeaders(order []*ir.Block, freed *history) map[*ir.Block]*history {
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
	control := last.Interfaces().Control
	if !p.Understood(last) || control != ir.CondBranch && control != ir.SwitchBranch {
		return successors
	}
	flag, static := p.Of(&last.Uses[0]).Static()
	switch {
	case !static:
		return successors
	case control == ir.CondBranch:
		return []*ir.Block{values.Chosen(flag, successors)}
	}
	return []*ir.Block{caseFor(flag, dialect.SwitchCases(last), successors)}
}

// caseFor returns where a switch goes. Its default comes before its cases.
func caseFor[T any](flag int64, cases []int64, destinations []T) T {
	return destinations[1+slices.Index(cases, flag)]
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
	p.Learn(block.Args)
	for op := range block.Ops() {
		if p.cancelled() {
			break
		}
		at = p.walkOp(op, at)
	}
	return at.freed
}

// walkOp checks an op and those in it, and returns the place after it.
func (p *pass) walkOp(op *ir.Op, at place) place {
	if op.Has(ir.Isolated) {
		return at
	}
	if p.Understood(op) {
		at = p.visit(op, at)
	} else {
		p.mayStop = true
	}
	if len(op.Regions) > 0 {
		assertsBefore := p.asserts
		at.freed = p.walkInside(op, at)
		if p.asserts > assertsBefore {
			at.unguarded = 0
		}
	}
	p.Learn(op.Results)
	return at
}

// walkInside checks the regions of an op, and returns what is freed after it.
func (p *pass) walkInside(op *ir.Op, at place) *history {
	switch control := op.Interfaces().Control; {
	case !p.Understood(op):
	case op.InductionVariables() > 0:
		return p.walkLoop(op, at)
	case control == ir.If, control == ir.IfInSet, control == ir.Switch:
		regions, depends := p.chosen(op)
		ends := make([]*history, len(regions))
		inside := at.guardedBy(depends)
		inside.certain = at.certain && len(regions) == 1
		for i, region := range regions {
			ends[i] = p.walkRegion(region, inside)
		}
		return p.joinAll(ends, at.freed)
	case control == ir.Once:
		return p.walkRegion(op.Regions[0], at)
	case control == ir.While:
		return p.walkWhile(op, at)
	}
	for _, region := range op.Regions { // they may run at any time, or never
		p.walkRegion(region, place{freed: at.freed})
	}
	return at.freed
}

func (p *pass) walkWhile(loop *ir.Op, at place) *history {
	freed := p.walkRegion(loop.Regions[0], at)
	last := loop.Regions[0].Entry().Terminator()
	stopsAtOnce := p.Understood(last) && last.Def.Control == ir.Condition && p.Of(&last.Uses[0]).Is(0)
	if !stopsAtOnce {
		p.walkRegion(loop.Regions[1], place{freed: freed})
	}
	return freed
}

func (p *pass) walkLoop(loop *ir.Op, at place) *history {
	inside := at
	runs := true
	for _, v := range p.InductionVariables(loop) {
		if v.Never {
			return at.freed
		}
		inside.unguarded = inside.unguarded.Without(v.Guard).With(v.Self)
		if v.Trips == 0 {
			runs = false
			inside.conditions = &condition{v.Room, inside.conditions}
		}
	}
	overrunsBefore := len(p.overruns)
	freed := p.walkRegion(loop.Regions[0], inside)
	if p.mayStop { // before the trip that overruns
		p.overruns = p.overruns[:overrunsBefore]
	}
	if !runs {
		return at.freed
	}
	return freed
}

// chosen returns the regions of an if or a switch that may run, and what the choice varies with.
func (p *pass) chosen(op *ir.Op) ([]*ir.Region, linear.Loops) {
	if op.Def.Control == ir.IfInSet {
		return p.chosenBySet(op)
	}
	flag := p.Of(&op.Uses[0])
	n, static := flag.Static()
	switch {
	case !static:
		return op.Regions, flag.Depends()
	case op.Def.Control == ir.If:
		return []*ir.Region{values.Chosen(n, op.Regions)}, 0
	}
	return []*ir.Region{caseFor(n, op.Ints("cases"), op.Regions)}, 0
}

func (p *pass) chosenBySet(op *ir.Op) (regions []*ir.Region, depends linear.Loops) {
	set, operands := op.Attr("condition").(*ir.IntegerSet), p.OfAll(op.Uses)
	regions = op.Regions[:1]
	for _, constraint := range set.Constraints {
		switch f := p.Evaluate(constraint.Expr, set.Dims, operands); {
		case f.AtMost(-1), constraint.IsEqual && f.AtLeast(1):
			return op.Regions[1:], 0
		case !f.AtLeast(0), constraint.IsEqual && !f.Is(0):
			regions = op.Regions
			depends = depends.With(f.Depends())
		}
	}
	return regions, depends
}

// repeating yields the loops, innermost first, that are certain to run the current op more than once.
func (p *pass) repeating(op *ir.Op) iter.Seq2[*ir.Op, values.InductionVariable] {
	return func(yield func(*ir.Op, values.InductionVariable) bool) {
		for loop := range op.Ancestors() {
			for _, v := range p.InductionVariables(loop) {
				if v.Trips > 1 && v.Self&p.unguarded != 0 && !yield(loop, v) {
					return
				}
			}
		}
	}
}
