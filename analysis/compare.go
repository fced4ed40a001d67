package analysis

import (
	"cmp"
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
)

// change says which nodes of a region stand where others did.
type change struct {
	old, region *ir.Region
	before, now parser.Range
}

// compareRegions checks what differs between two versions of a region, and notes the names that it defines.
func (r *rechecker) compareRegions(old, region *ir.Region) {
	if old.Node == region.Node {
		return
	}
	var changes []change
	for before, now := range region.Node.Changes(old.Node) {
		changes = append(changes, r.narrowed(change{old, region, before, now}))
	}
	if len(changes) == 0 {
		return
	}
	if slices.ContainsFunc(changes, change.movesLabel) || !sameControlFlow(old, region) {
		r.checkTree(region.Op)
		return
	}
	for _, c := range changes {
		r.checkNeighbours(c)
		r.compareNodes(c)
	}
}

// narrowed leaves out the nodes at both ends that were read again, but say the same as before.
func (r *rechecker) narrowed(c change) change {
	isKept := func(was, i int) bool {
		if c.before.Len() == 0 || c.now.Len() == 0 {
			return false
		}
		a, b := c.old.Node.At(was), c.region.Node.At(i)
		return len(a.Regions) == 0 && a.Fault == nil && sameHeader(a, b)
	}
	// They are checked all the same, as the places of their findings may have been in the edit.
	for isKept(c.before.From, c.now.From) {
		r.checkNode(c.region, c.now.From)
		c.before.From++
		c.now.From++
	}
	for isKept(c.before.To-1, c.now.To-1) {
		c.before.To--
		c.now.To--
		r.checkNode(c.region, c.now.To)
	}
	return c
}

// checkNeighbours checks the ops that may have come to end their block, or ceased to, and its terminator.
func (r *rechecker) checkNeighbours(c change) {
	r.checkNode(c.region, c.now.From-1)
	r.checkNode(c.region, c.now.To)
	if len(c.region.Blocks) > 0 {
		r.checkOnce(c.region.BlockAt(c.now.From).Last())
	}
}

func (r *rechecker) compareNodes(c change) {
	revisionOf := c.pairOps()
	isRevised := map[int]bool{}
	for i := c.now.From; i < c.now.To && !r.givesUp(); i++ {
		if was, ok := revisionOf[i]; ok {
			isRevised[was] = true
			r.compareOps(c.old.OpAt(was), c.region.OpAt(i))
		} else {
			r.replaced(c.region, i)
		}
	}
	for i := c.before.From; i < c.before.To; i++ {
		if !isRevised[i] {
			r.forget(c.region, c.old.Node.At(i))
		}
	}
}

// sameHeader reports whether two nodes say the same, leaving out what is in their regions.
func sameHeader(a, b *parser.Node) bool {
	samePiece := func(p, q parser.Piece) bool { return p.Text == q.Text && p.Role == q.Role && p.Slot == q.Slot }
	sameSlot := func(m, n parser.Nested) bool { return m.Slot == n.Slot }
	return a.Name == b.Name && a.Form == b.Form && (a.Fault == nil) == (b.Fault == nil) &&
		slices.EqualFunc(a.Pieces, b.Pieces, samePiece) && slices.EqualFunc(a.Regions, b.Regions, sameSlot)
}

// movesLabel reports whether ops may have come to be in other blocks.
func (c change) movesLabel() bool {
	hasLabel := func(region *ir.Region, nodes parser.Range) bool {
		next, _ := slices.BinarySearch(region.Node.Labels, int32(nodes.From))
		return next < len(region.Node.Labels) && int(region.Node.Labels[next]) < nodes.To
	}
	had, has := hasLabel(c.old, c.before), hasLabel(c.region, c.now)
	onlyRevises := had && has && c.before.Len() == 1 && c.now.Len() == 1
	return (had || has) && !onlyRevises
}

func sameControlFlow(old, region *ir.Region) bool {
	if len(old.Node.Labels)+len(region.Node.Labels) == 0 {
		return true
	}
	sameIndex := func(a, b *ir.Block) bool { return a.Index() == b.Index() }
	return slices.EqualFunc(old.Blocks, region.Blocks, func(a, b *ir.Block) bool {
		return labelOf(a) == labelOf(b) && slices.EqualFunc(a.Successors(), b.Successors(), sameIndex)
	})
}

func labelOf(block *ir.Block) string {
	if block.Label == nil {
		return ""
	}
	return block.Label.Name
}

// pairOps guesses which old op with regions each new one is a revision of. A wrong guess only costs time.
func (c change) pairOps() map[int]int {
	withRegions := func(region *ir.Region, nodes parser.Range) (found []int) {
		for i := nodes.From; i < nodes.To; i++ {
			if len(region.Node.At(i).Regions) > 0 {
				found = append(found, i)
			}
		}
		return found
	}
	before, now := withRegions(c.old, c.before), withRegions(c.region, c.now)
	pairs := map[int]int{}
	// The widest go together first, so that an op typed beside a large one is not taken for it.
	if len(before) > 0 && len(now) > 0 {
		a, b := widest(c.old, before), widest(c.region, now)
		if c.pair(pairs, before[a:a+1], now[b:b+1]) {
			c.pair(pairs, before[:a], now[:b])
			c.pair(pairs, before[a+1:], now[b+1:])
		}
	}
	return pairs
}

func widest(region *ir.Region, nodes []int) int {
	byWidth := func(i, j int) int { return cmp.Compare(region.Node.At(i).Width(), region.Node.At(j).Width()) }
	return slices.Index(nodes, slices.MaxFunc(nodes, byWidth))
}

// pair matches ops in order for as long as they are of one kind, and reports whether there were any.
func (c change) pair(pairs map[int]int, before, now []int) bool {
	for n := range min(len(before), len(now)) {
		a, b := c.old.Node.At(before[n]), c.region.Node.At(now[n])
		if a.Name != b.Name || len(a.Regions) != len(b.Regions) {
			return n > 0
		}
		pairs[now[n]] = before[n]
	}
	return true
}

// compareOps checks an op with regions against its version before, and keeps as much of its body as it can.
func (r *rechecker) compareOps(old, op *ir.Op) {
	if !isAsBefore(old, op) {
		r.forget(op.Block.Region, old.Node)
		r.forget(op.Block.Region, op.Node)
		if !r.keepsBody(old, op) {
			if !r.needsBaseline {
				r.checkTree(op)
			}
			return
		}
		r.checkTerminators(op)
	}
	r.checkOnce(op)
	for n := range op.Node.Regions {
		before, region := writtenRegion(old, n), writtenRegion(op, n)
		r.compareBindings(before, region)
		r.compareRegions(before, region)
	}
}

// isAsBefore reports whether an op is the same to the ops in it and around it.
func isAsBefore(old, op *ir.Op) bool {
	sameType := func(a, b ir.Value) bool { return a.Type == b.Type }
	sameEntry := func(a, b *ir.Region) bool { return (a.Entry() == nil) == (b.Entry() == nil) }
	return old.Def == op.Def && strictness(old) == strictness(op) && sameHeader(old.Node, op.Node) &&
		slices.EqualFunc(old.Results, op.Results, sameType) && slices.EqualFunc(old.Regions, op.Regions, sameEntry)
}

// strictness ranks how much an op demands of those in it. Less of it never gives them a new error.
func strictness(op *ir.Op) int {
	switch {
	case op.Def != nil:
		return 2
	case op.Fault == nil:
		return 1
	}
	return 0
}

// keepsBody reports whether a new header matters only to the terminators, and to the users of what it binds.
func (r *rechecker) keepsBody(old, op *ir.Op) bool {
	switch change := strictness(op) - strictness(old); {
	case op.Node.Width() <= parser.ChunkWidth: // not worth the thought
		return false
	case change > 0:
		r.needsBaseline = r.needsBaseline || r.hasBaseline
		return false
	case change < 0:
		r.brokeWideOp = true
		return true
	}
	sameAttr := func(a, b ir.NamedAttr) bool { return a.Name == b.Name && ir.EqualAttr(a.Value, b.Value) }
	return op.Def == nil || slices.EqualFunc(attrsForBody(old), attrsForBody(op), sameAttr)
}

// signatureAttrs are the attributes that, of the ops in a body, only the terminators may look at.
var signatureAttrs = []string{"sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"}

func attrsForBody(op *ir.Op) []ir.NamedAttr {
	isSignature := func(attr ir.NamedAttr) bool { return slices.Contains(signatureAttrs, attr.Name) }
	return slices.DeleteFunc(slices.Clone(op.Attrs), isSignature)
}

func (r *rechecker) checkTerminators(op *ir.Op) {
	for _, region := range op.Regions {
		for _, block := range region.Blocks {
			r.checkOnce(block.Last())
		}
	}
}

// compareBindings notes the arguments that an op's own syntax has added to a region, taken from it, or changed.
func (r *rechecker) compareBindings(old, region *ir.Region) {
	same := 0
	for same < min(len(old.Bound), len(region.Bound)) && sameBinding(&old.Bound[same], &region.Bound[same]) {
		same++
	}
	before, now := old.Bound[same:], region.Bound[same:]
	// The place of a loop's argument says whether it is an induction variable. That of a function's says nothing.
	if region.Op.Definition().Has(ir.FunctionLike) {
		for len(before) > 0 && len(now) > 0 && sameBinding(&before[len(before)-1], &now[len(now)-1]) {
			before, now = before[:len(before)-1], now[:len(now)-1]
		}
	}
	for _, v := range slices.Concat(before, now) {
		r.forgetValue(region, v.Name())
	}
}

func sameBinding(a, b *ir.Value) bool { return a.Name() == b.Name() && a.Type == b.Type }
