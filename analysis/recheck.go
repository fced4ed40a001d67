package analysis

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// After an edit, two kinds of op are checked again. Those that had a finding are, which is all
// that can take one away. And those that the edit could give one are: compare.go finds what
// has changed, and this file the users of the names that mean something else for that.

// baseline is an earlier version of a section, against which a later one is checked.
type baseline struct {
	section *Section
	places  []int // where its findings are in the later version
}

func (s *Section) asBaseline() *baseline {
	places := make([]int, len(s.findings))
	for i, f := range s.findings {
		places[i] = f.place
	}
	return &baseline{s, places}
}

// after follows an edit, whose span counts from the start of the section. The baseline may be nil.
func (b *baseline) after(e source.Edit) *baseline {
	if b == nil {
		return nil
	}
	moved := &baseline{section: b.section}
	for _, place := range b.places {
		if place >= e.Span.End {
			moved.places = append(moved.places, place+e.Growth())
		} else if place < e.Span.Start {
			moved.places = append(moved.places, place)
		}
	}
	return moved
}

// after checks next, which an edit has made of s.
func (s *Section) after(e source.Edit, next *Section, text *source.Text) *Section {
	e.Span = e.Span.Shift(-s.Banner.End)
	previous, beforeBreak := s.asBaseline().after(e), s.beforeBreak.after(e)

	r := newRechecker(next, text)
	r.hasBaseline = beforeBreak != nil
	r.since(previous)
	if r.needsBaseline {
		previous, beforeBreak = beforeBreak, nil
		r = newRechecker(next, text)
		r.since(previous)
	}
	if r.givesUp() {
		return checkAll(next, text)
	}
	if len(r.aliases.has) == 0 {
		next.AliasVersion = previous.section.AliasVersion
	}
	next.beforeBreak = beforeBreak
	if beforeBreak == nil && r.brokeWideOp {
		next.beforeBreak = previous.withoutHistory()
	}
	return r.finish()
}

func (b *baseline) withoutHistory() *baseline {
	section := *b.section
	section.beforeBreak = nil
	return &baseline{&section, b.places}
}

func checkAll(section *Section, text *source.Text) *Section {
	k := checker{text: text, section: section}
	k.tree(section.Root)
	return k.finish()
}

// rechecker checks what may have changed in a section since a baseline.
type rechecker struct {
	checker
	ops, trees map[int]bool // those that are done, by their places
	oneByOne   int          // how many ops were checked outside trees

	// The names that may mean something else now.
	aliases, symbols nameSet
	values           map[*ir.Region]*nameSet // and blocks

	// While the header of an op is broken, its body is excused much, and mending it takes that back.
	// A wide body is not checked again for that: it is compared with its version before the break.
	brokeWideOp, hasBaseline, needsBaseline bool

	needsWholeCheck bool
}

func newRechecker(section *Section, text *source.Text) *rechecker {
	return &rechecker{
		checker: checker{text: text, section: section},
		ops:     map[int]bool{}, trees: map[int]bool{}, values: map[*ir.Region]*nameSet{},
	}
}

// givesUp reports whether the section is better checked as a whole, which all cores can share.
func (r *rechecker) givesUp() bool { return r.needsWholeCheck || r.oneByOne > r.mostOneByOne() }

// bytesPerOp turns a length of text into a rough number of ops.
const bytesPerOp = 64

// mostOneByOne returns how many ops one core may check: about a quarter of the section.
func (r *rechecker) mostOneByOne() int {
	const alwaysWorthIt = 1000
	return alwaysWorthIt + r.section.Span().Len()/bytesPerOp/4
}

// aliasesReachFar measures the users of the changed aliases, so that no check of them has to be given up halfway.
func (r *rechecker) aliasesReachFar() bool {
	room := r.mostOneByOne() * bytesPerOp
	measure := func(region *ir.Region, i int) (goOn bool) {
		node := region.Node.At(i)
		if node.Form == parser.Alias {
			r.aliases.add(node.Name)
		}
		room -= node.Width()
		return room >= 0
	}
	search{&r.aliases, measure}.run(r.section.Body())
	return room < 0
}

func (r *rechecker) since(old *baseline) {
	body := r.section.Body()
	r.compareRegions(old.section.Body(), body)
	if r.needsBaseline {
		return
	}
	if r.aliasesReachFar() {
		r.needsWholeCheck = true
		return
	}
	r.checkOnce(r.section.Root)
	for _, place := range old.places {
		if r.givesUp() {
			return
		}
		r.checkAt(place)
	}
	search{&r.aliases, r.usesAlias}.run(body)
	search{&r.symbols, r.usesSymbol}.run(body)
	for region, names := range r.values {
		visit := func(region *ir.Region, i int) bool { return r.usesValue(region, i, names) }
		search{names, visit}.run(region)
	}
}

// checkOnce checks an op, which may be nil, and those around it, which may look at what is in them.
func (r *rechecker) checkOnce(op *ir.Op) {
	for ; op != nil && !r.ops[r.section.placeOf(op)]; op = op.Parent() {
		r.ops[r.section.placeOf(op)] = true
		r.oneByOne++
		r.op(op)
	}
}

func (r *rechecker) checkTree(op *ir.Op) {
	if len(op.Regions) == 0 {
		r.checkOnce(op)
		return
	}
	for outer := op; outer != nil; outer = outer.Parent() {
		if r.trees[r.section.placeOf(outer)] {
			return
		}
	}
	r.trees[r.section.placeOf(op)] = true
	r.ops[r.section.placeOf(op)] = true
	r.tree(op)
	r.checkOnce(op.Parent())
}

// checkNode checks the i-th node of a region, if there is one.
func (r *rechecker) checkNode(region *ir.Region, i int) {
	if i < 0 || i >= region.Node.Len() {
		return
	}
	switch region.Node.At(i).Form {
	case parser.Alias:
		r.oneByOne++
		r.alias(i)
	case parser.Label:
		r.checkOnce(region.Op) // which answers for its labels
	default:
		r.checkOnce(region.OpAt(i))
	}
}

// checkAt checks the node that starts at a place, if there is one.
func (r *rechecker) checkAt(place int) {
	offset := r.section.Banner.End + place
	for region := r.section.Body(); place != rootPlace && region != nil; {
		i := region.Node.Search(offset + 1 - region.Span().Start)
		if i == region.Node.Len() || region.NodeSpan(i).Start == offset {
			r.checkNode(region, i)
			return
		}
		region = regionAround(region.OpAt(i), offset)
	}
}

func regionAround(op *ir.Op, offset int) *ir.Region {
	if op == nil {
		return nil
	}
	for _, region := range op.Regions {
		if span := region.Span(); span.Start < offset && offset < span.End {
			return region
		}
	}
	return nil
}

// replaced checks the i-th node of a region as a new one.
func (r *rechecker) replaced(region *ir.Region, i int) {
	r.forget(region, region.Node.At(i))
	if op := region.OpAt(i); op != nil {
		r.checkTree(op)
	} else {
		r.checkNode(region, i)
	}
}

// forget notes that the names which a node defines, or defined, for a region may mean something else.
func (r *rechecker) forget(region *ir.Region, node *parser.Node) {
	for name := range node.DefinedNames() {
		if node.Form == parser.Alias {
			r.aliases.add(name)
		} else {
			r.forgetValue(region, name)
		}
	}
	for name := range node.Symbols() {
		r.symbols.add("@" + name)
		r.symbols.add("@") // an op that an alias names may clash with it
	}
	r.needsWholeCheck = r.needsWholeCheck || node.MayBeNamedByAlias()
}

func (r *rechecker) forgetValue(region *ir.Region, name string) {
	if r.values[region] == nil {
		r.values[region] = new(nameSet)
	}
	r.values[region].add(name)
}

// usesAlias takes a node for a new one, as its types or attributes may be others.
func (r *rechecker) usesAlias(region *ir.Region, i int) (goOn bool) {
	if owner := region.Op; region.Node.At(i).Form == parser.Label {
		r.replaced(owner.Block.Region, owner.Index())
	} else {
		r.replaced(region, i)
	}
	return !r.givesUp()
}

func (r *rechecker) usesSymbol(region *ir.Region, i int) (goOn bool) {
	if node := region.Node.At(i); node.Form == parser.Alias {
		r.symbols.add(node.Name)
	} else {
		r.checkNode(region, i)
	}
	return !r.givesUp()
}

func (r *rechecker) usesValue(region *ir.Region, i int, names *nameSet) (goOn bool) {
	r.checkNode(region, i)
	if op := region.OpAt(i); op != nil {
		followAffineUsers(op, names)
	}
	return !r.givesUp()
}

// followAffineUsers adds the results whose users must be checked too. Whether
// an index is an affine dimension or symbol depends on all that it is computed from.
func followAffineUsers(op *ir.Op, names *nameSet) {
	for i := range op.Results {
		if v := &op.Results[i]; v.Name() != "" && (v.Type == ir.Index || ir.IsMemRef(v.Type)) {
			names.add(v.Name())
		}
	}
}
