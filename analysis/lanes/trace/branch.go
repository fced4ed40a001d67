package trace

import (
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/varying"
)

// Regions of several blocks. The blocks run in reverse postorder, and a loop runs to its end before any
// block after it. So threads that have parted meet again at the first block that they have in common.

// graph is such a region that is under way.
type graph struct {
	*machine
	region  *ir.Region
	self    levels
	at      Place // what all branches so far leave certain
	order   []*ir.Block
	loops   map[*ir.Block]map[*ir.Block]bool // the blocks of each, by its header
	waiting map[*ir.Block]*arrival
	seen    map[*ir.Block]bool

	receivers []ir.Value
	exit      arrival
}

// arrival is the threads that wait at a block, with the parts of its arguments.
type arrival struct {
	threads varying.Set
	parts   []integer
}

func (m *machine) runBranches(region *ir.Region, at Place, receivers []ir.Value) []integer {
	g := &graph{
		machine: m, region: region, at: at, order: region.ReversePostorder(), receivers: receivers,
		waiting: map[*ir.Block]*arrival{region.Entry(): {threads: at.Active}}, seen: map[*ir.Block]bool{},
	}
	g.findLoops()
	outer := m.share
	m.share /= int64(len(g.loops) + 1)
	g.self = m.enter(g.firstBranch(), nil)
	g.runBlocks(g.order, nil)
	m.leave()
	m.share = outer
	if g.exit.threads.IsEmpty() {
		return m.unknowns(receivers, varying.Unfollowed)
	}
	return m.merge(varying.Const(1).VaryingWith(g.at.guards), g.exit.parts, nil)
}

// firstBranch stands for the loops of the region, as its own op may be a loop or the kernel.
func (g *graph) firstBranch() *ir.Op { return g.region.Entry().Last() }

func (g *graph) findLoops() {
	g.loops = map[*ir.Block]map[*ir.Block]bool{}
	predecessors := map[*ir.Block][]*ir.Block{}
	for _, block := range g.order {
		for _, next := range block.Successors() {
			predecessors[next] = append(predecessors[next], block)
		}
	}
	for _, header := range g.order {
		isBefore := func(from *ir.Block) bool { return !header.Dominates(from) }
		work := slices.DeleteFunc(slices.Clone(predecessors[header]), isBefore)
		if len(work) == 0 || g.stopped() {
			continue
		}
		members := map[*ir.Block]bool{header: true}
		for i := 0; i < len(work); i++ {
			if block := work[i]; !members[block] {
				members[block] = true
				work = append(work, predecessors[block]...)
			}
		}
		g.spend(stepCost * len(work))
		g.loops[header] = members
	}
}

// runBlocks runs the whole region, or one trip of the loop with the given header.
func (g *graph) runBlocks(blocks []*ir.Block, header *ir.Block) {
	for i, block := range blocks {
		switch {
		case g.waiting[block] == nil, g.stopped():
		case block != header && g.loops[block] != nil:
			g.runCycle(block, blocks[i:])
		default:
			g.visit(block)
		}
	}
}

func (g *graph) runCycle(header *ir.Block, later []*ir.Block) {
	members, entered := g.loops[header], g.waiting[header].threads
	g.spend(len(later))
	blocks := slices.DeleteFunc(slices.Clone(later), func(block *ir.Block) bool { return !members[block] })
	sample := g.newSample(g.share)
	g.share = sample.shareOfInner(maxGuesses, 1)
	for g.waiting[header] != nil {
		isGuess := !g.at.IsCertain()
		if sample.turns > 0 && (!sample.affordsMore() || isGuess && sample.turns >= maxGuesses) {
			g.abandon(blocks, entered)
			break
		}
		g.runBlocks(blocks, header)
		sample.count()
	}
	g.share = sample.share
}

// abandon leaves out the other trips of a loop, and lets its threads take each way out of it.
func (g *graph) abandon(blocks []*ir.Block, threads varying.Set) {
	members := g.loops[blocks[0]]
	g.lose()
	g.advance()
	for _, block := range blocks {
		delete(g.waiting, block)
		g.bind(block.Args, g.unknowns(block.Args, varying.Skipped), g.self)
		for _, next := range block.Successors() {
			if !members[next] {
				g.arrive(g.arrivalAt(next), threads, g.unknowns(next.Args, varying.Skipped))
			}
		}
	}
}

// lose says that some threads go on in a way that is not followed.
func (g *graph) lose() {
	g.Sampled[g.firstBranch()] = true
	g.observer.Unordered()
	g.at = g.at.unproven()
}

func (g *graph) visit(block *ir.Block) {
	come := g.waiting[block]
	delete(g.waiting, block)
	if block != g.region.Entry() {
		g.bindArgumentsOf(block, come)
	}
	g.seen[block] = true
	g.at.Active = come.threads
	g.runBlock(block, g.at)
	if len(block.Successors()) > 0 {
		g.branch(block, come.threads)
	} else {
		g.arrive(&g.exit, come.threads, g.partsFor(g.receivers, g.yielded(block)))
	}
}

// bindArgumentsOf leaves the threads that have not come with what they had, which they may use after a loop.
func (g *graph) bindArgumentsOf(block *ir.Block, come *arrival) {
	parts := come.parts
	if g.seen[block] {
		parts = g.merge(g.Indicator(come.threads), parts, g.boundTo(block.Args))
	}
	g.advance()
	g.bind(block.Args, parts, g.self)
}

func (g *graph) branch(block *ir.Block, threads varying.Set) {
	last := block.Last()
	var branches []ir.Branch
	if g.flow.Understood(last) {
		branches = last.Branches()
	}
	if branches == nil {
		g.at = g.at.unproven()
		for _, next := range block.Successors() {
			g.arrive(g.arrivalAt(next), threads, g.unknowns(next.Args, varying.Unfollowed))
		}
		return
	}
	for i, condition := range g.ways(last, len(branches)) {
		g.at.Active = threads
		taken := g.at.where(condition, last)
		if taken.Branch != g.at.Branch {
			taken.hidden = taken.hidden.With(someThreads) // nothing here says where the branch ends
			taken.Branch = g.at.Branch
		}
		g.at = taken
		next := branches[i].Block
		if taken.Active.IsEmpty() || next == nil {
			continue
		}
		if g.isIrreducible(block, next) {
			g.lose()
			continue
		}
		g.arrive(g.arrivalAt(next), taken.Active, g.partsFor(next.Args, branches[i].Args))
	}
}

// isIrreducible reports whether a branch goes back to a block that is no header of a loop around it.
func (g *graph) isIrreducible(from, to *ir.Block) bool {
	g.spend(len(g.order))
	return slices.Index(g.order, to) <= slices.Index(g.order, from) && !g.loops[to][from]
}

// ways returns, for each successor of a valid terminator, whether it is taken.
func (g *graph) ways(last *ir.Op, successors int) []integer {
	switch last.Def.Control {
	case ir.CondBranch:
		return g.thenAndElse(g.of(&last.Uses[0]))
	case ir.SwitchBranch:
		return g.cases(&last.Uses[0], dialect.SwitchCases(last))
	}
	if successors == 1 {
		return []integer{varying.Const(1)}
	}
	return slices.Repeat([]integer{g.unknown(nil, varying.Unfollowed)}, successors)
}

func (g *graph) arrivalAt(block *ir.Block) *arrival {
	if g.waiting[block] == nil {
		g.waiting[block] = new(arrival)
	}
	return g.waiting[block]
}

func (g *graph) arrive(to *arrival, threads varying.Set, parts []integer) {
	if to.threads.IsEmpty() {
		to.threads, to.parts = threads, parts
		return
	}
	// A thread that may also have come by another way has either's values.
	alone := threads.Without(to.threads)
	either := g.Indicator(threads.Without(alone))
	choice := varying.Unknown(varying.Thread, g.at.Doubt.Or(varying.Cause{Kind: varying.RunTime}), g.openLevels())
	to.parts = g.merge(g.MulAdd(g.Indicator(alone), either, choice), parts, to.parts)
	to.threads = to.threads.With(threads)
}
