package analysis

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
)

// changesDeclarations reports whether a change may alter an alias or a symbol,
// which any op of the section could depend on.
func changesDeclarations(change parser.Change) bool {
	atTopLevel := len(change.Path) == 0 && len(change.Old)+len(change.New) > 0
	return atTopLevel || anyPiece(change, func(_ *parser.Node, p parser.Piece) bool { return p.Role == parser.Definition })
}

// changesBlocks reports whether a change may alter its region's control flow.
func changesBlocks(change parser.Change) bool {
	return anyPiece(change, func(n *parser.Node, p parser.Piece) bool { return n.Form == parser.Label || p.Role == parser.Successor })
}

func anyPiece(change parser.Change, test func(*parser.Node, parser.Piece) bool) bool {
	return slices.ContainsFunc(slices.Concat(change.Old, change.New), func(node *parser.Node) bool {
		return slices.ContainsFunc(node.Pieces, func(p parser.Piece) bool { return test(node, p) })
	})
}

// movedTo returns the section at its place in the next version, its text unchanged.
func (s *Section) movedTo(syntax parser.Section) *Section {
	next := newSection(syntax, s.Defs, s.Terms)
	var findings []finding
	for _, f := range s.findings {
		findings = checkOp(findings, next.counterpart(f.op, parser.Change{}))
	}
	next.keep(findings)
	return next
}

// after returns the section after a change that alters no declaration. It checks
// the new ops, their neighbours, their ancestors and the users of their results.
// Ops that had a diagnostic are checked again too, which keeps its places current.
func (s *Section) after(syntax parser.Section, change parser.Change) *Section {
	next := newSection(syntax, s.Defs, s.Terms)
	var findings []finding
	for _, f := range s.findings {
		findings = checkOp(findings, next.counterpart(f.op, change))
	}
	region := next.regionAt(change.Path)
	for ancestor := range region.Op.Ancestors() {
		findings = checkOp(findings, ancestor)
	}
	// An op that gains or loses a block may turn opaque, or stop being so.
	if before := s.regionAt(change.Path).Op; before.Def != region.Op.Def {
		next.keep(checkTree(next.Root))
		return next
	}
	if changesBlocks(change) {
		next.keep(append(findings, checkTree(region.Op)...))
		return next
	}
	findings = checkOp(findings, region.Op)
	findings = checkOp(findings, region.OpAt(change.At-1))
	findings = checkOp(findings, region.OpAt(change.At+len(change.New)))
	for i := range change.New {
		findings = append(findings, checkTree(region.OpAt(change.At+i))...)
	}
	next.keep(checkUsers(findings, region, slices.Concat(change.Old, change.New)))
	return next
}

func (s *Section) regionAt(path []parser.Step) *ir.Region {
	region := s.Body()
	for _, step := range path {
		region = writtenRegion(region.OpAt(step.Node), step.Region)
	}
	return region
}

// writtenRegion returns the n-th of the regions that the op's text has, which may not be all.
func writtenRegion(op *ir.Op, n int) *ir.Region {
	return op.Regions[slices.IndexFunc(op.Regions, func(r *ir.Region) bool { return r.Node == op.Node.Regions[n].Region })]
}

// counterpart returns what an op of the version before has become, or nil if the change replaced it.
func (s *Section) counterpart(old *ir.Op, change parser.Change) *ir.Op {
	op, _ := s.follow(old, change)
	return op
}

// follow also returns how many steps of the change's path lead to the op, or -1 if it is off that path.
func (s *Section) follow(old *ir.Op, change parser.Change) (op *ir.Op, steps int) {
	if old.Block == nil {
		return s.Root, 0
	}
	parent, steps := s.follow(old.Parent(), change)
	if parent == nil {
		return nil, -1
	}
	region, written := parent.Regions[0], 0
	if parent.Block != nil {
		written = slices.IndexFunc(old.Parent().Node.Regions, func(n parser.Nested) bool { return n.Region == old.Block.Region.Node })
		region = writtenRegion(parent, written)
	}
	index := old.Index()
	switch {
	case steps < 0 || steps > 0 && change.Path[steps-1].Region != written:
	case steps < len(change.Path):
		if change.Path[steps].Node == index {
			return region.OpAt(index), steps + 1
		}
	case index >= change.At+len(change.Old):
		index += len(change.New) - len(change.Old)
	case index >= change.At:
		return nil, -1
	}
	return region.OpAt(index), -1
}

// checkUsers checks the ops in region that use or redefine a result of the changed nodes.
func checkUsers(findings []finding, region *ir.Region, changed []*parser.Node) []finding {
	u := users{names: map[string]bool{}, findings: findings}
	for _, node := range changed {
		for _, piece := range node.Pieces {
			if piece.Role == parser.Result {
				u.names[piece.Text] = true
			}
		}
	}
	for known := 0; known < len(u.names); {
		known = len(u.names)
		u.visit(region.Node, func() *ir.Region { return region })
	}
	return u.findings
}

type users struct {
	names    map[string]bool
	findings []finding
}

// visit searches the syntax, and builds only the ops that it must check.
func (u *users) visit(syntax *parser.Region, region func() *ir.Region) {
	for i, node := range syntax.All() {
		if u.isIn(node) {
			u.check(region(), i)
		}
		for n, nested := range node.Regions {
			u.visit(nested.Region, func() *ir.Region { return writtenRegion(region().OpAt(i), n) })
		}
	}
}

func (u *users) isIn(node *parser.Node) bool {
	for i := range node.Pieces {
		if text := node.Pieces[i].Text; text != "" && text[0] == '%' {
			if name, _, _ := strings.Cut(text, "#"); u.names[name] {
				return true
			}
		}
	}
	return false
}

func (u *users) check(region *ir.Region, node int) {
	op := region.OpAt(node)
	if op == nil {
		u.findings = checkOp(u.findings, region.Op) // which answers for its block labels
		return
	}
	u.findings = checkOp(u.findings, op)
	// Whether an index is an affine dimension or symbol depends on all that it is computed from.
	for i := range op.Results {
		if v := &op.Results[i]; v.Name() != "" && (v.Type == ir.Index || ir.IsMemRef(v.Type)) {
			u.names[v.Name()] = true
		}
	}
}
