package parser

import (
	"slices"
	"sort"
	"strings"

	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Change says which nodes an edit replaced.
type Change struct {
	Section  int     // -1 if the whole file was read again
	Path     []Step  // from the section's body down to the region that changed
	At       int     // the index in that region of the first node replaced
	Old, New []*Node // what stood there, and what stands there now
}

// Step leads from a region into a region of one of its nodes.
type Step struct{ Node, Region int }

// Edit returns the file after e, which has made text. The result equals a fresh
// parse of that, and shares with f all nodes but those that e touched and their ancestors.
func (f *File) Edit(e source.Edit, text *source.Text) (*File, Change) {
	inserted := source.Span{Start: e.Span.Start, End: e.Span.End + e.Growth()}
	if touchesBanner(f.Text, e.Span) || touchesBanner(text, inserted) {
		return Parse(text, f.table), Change{Section: -1}
	}

	sections := slices.Clone(f.Sections)
	n := sort.Search(len(sections)-1, func(i int) bool { return sections[i+1].Banner.Start > e.Span.Start })
	for i := n + 1; i < len(sections); i++ {
		sections[i].Banner = sections[i].Banner.Shift(e.Growth())
	}
	old := sections[n]
	s := splicer{text: text, table: f.table, edit: e, end: old.Span().End + e.Growth(), change: Change{Section: n}}
	s.opened = opened(e.Text) - opened(f.Text.Slice(e.Span))
	if sections[n].Body = nil; old.unmatched == (braces{}) && !old.NotIR {
		sections[n].Body = s.region(old.Body, old.Banner.End)
	}
	if sections[n].Body == nil {
		open := old.unmatched.missing - old.unmatched.extra + s.opened
		body := text.Slice(source.Span{Start: old.Banner.End, End: s.end})
		inBody := source.Edit{Span: e.Span.Shift(-old.Banner.End), Text: e.Text}
		leaves := old.Body.leavesBeside(make([]leaf, 0, strings.Count(body, "\n")), 0, inBody)
		sections[n] = old.parse(body, f.table, braces{max(open, 0), max(-open, 0)}, leaves)
		s.change = Change{Section: n, Old: old.Body.between(0, old.Body.Len()), New: sections[n].Body.nodes}
	}
	return &File{Text: text, Sections: sections, table: f.table}, s.change
}

func opened(text string) int { return strings.Count(text, "{") - strings.Count(text, "}") }

func touchesBanner(text *source.Text, span source.Span) bool {
	return hasBanner(text.Slice(text.LineAround(span.Start).Union(text.LineAround(span.End))))
}

// splicer applies one edit to the tree of one section.
type splicer struct {
	text       *source.Text // after the edit
	table      Table
	edit       source.Edit
	end        int // of the section, after the edit
	opened     int // how many more braces the edit opens than it closes
	change     Change
	unbalanced bool // the edit unbalanced the braces, so no enclosing region can take it either
}

// region returns old, which starts at base, after the edit; or nil if the
// effect of the edit does not stay inside it.
func (s *splicer) region(old *Region, base int) *Region {
	span := s.edit.Span.Shift(-base)
	first := old.firstToSee(span.Start)
	if first < old.Len() {
		if region := s.descend(old, base, first); region != nil || s.unbalanced {
			return region
		}
	}
	// Reading needs its text in one piece, and seldom much of it.
	const firstMargin = 1 << 10
	for margin := firstMargin; ; margin *= 16 {
		limit := min(s.edit.Span.Start+len(s.edit.Text)+margin, s.end)
		if region, enough := s.reread(old, base, first, limit); enough {
			return region
		}
		// A lone brace that reaches this far would be followed to the end of the section, in vain.
		if s.unbalanced = s.opened != 0 && margin > firstMargin; s.unbalanced {
			return nil
		}
	}
}

// firstToSee returns the index of the first node whose reading looked at offset or beyond.
func (r *Region) firstToSee(offset int) int {
	i := r.Search(offset - int(r.maxReach))
	for i < r.Len() && r.Span(i).End+int(r.At(i).reach) < offset {
		i++
	}
	return i
}

// descend applies the edit inside a region of the i-th node, if it lies in one.
func (s *splicer) descend(old *Region, base, i int) *Region {
	start := base + old.Span(i).Start
	for n, nested := range old.At(i).Regions {
		from := start + int(nested.Start)
		if s.edit.Span.Start <= from+int(nested.guard) || s.edit.Span.End >= from+nested.Width {
			continue
		}
		inner := s.region(nested.Region, from)
		if inner == nil {
			return nil
		}
		s.change.Path = slices.Insert(s.change.Path, 0, Step{i, n})
		region := *old
		region.nodeList = old.with(i, old.At(i).withRegion(n, inner))
		region.Width += s.edit.Growth()
		return &region
	}
	return nil
}

// reread reads nodes from the first-th on, until it is back in step with the
// old ones. It reports enough=false if it needs the text past limit.
func (s *splicer) reread(old *Region, base, first, limit int) (region *Region, enough bool) {
	from, end := base, base+old.Width+s.edit.Growth()
	if first > 0 {
		from += old.Span(first - 1).End
	} else if old.scope.depth > 0 {
		from += len("{")
	}
	r := newReader(s.text.Slice(source.Span{Start: from, End: limit}), s.table)
	r.scope = old.scope
	region = &Region{scope: old.scope, guard: old.guard, maxReach: old.maxReach}
	resume, inStep := old.Len(), false
	for !inStep && r.token.Kind != lex.EOF && !r.At("}") {
		if was := from + r.token.Start - s.edit.Growth(); was >= s.edit.Span.End {
			resume, inStep = sort.Find(old.Len(), func(i int) int { return was - base - old.Span(i).Start })
		}
		if !inStep {
			r.nodeInto(region, base-from)
		}
	}
	if from+r.reach+lex.Lookahead > limit && limit < s.end {
		return nil, false
	}
	if !inStep {
		resume = old.Len()
		inStep = from+r.token.End() == end && r.At("}") == (old.scope.depth > 0)
	}
	if s.unbalanced = !inStep || r.unmatched.missing > 0; s.unbalanced || from+r.reach > end {
		return nil, true
	}

	s.change.At, s.change.Old, s.change.New = first, old.between(first, resume), region.nodes
	region.nodeList = old.spliced(first, resume, region.nodeList, s.edit.Growth())
	return region.seal(end - base), true
}

// withRegion returns the node with its n-th region replaced, and what follows it moved.
func (n *Node) withRegion(index int, region *Region) *Node {
	old := n.Regions[index]
	growth := int32(region.Width - old.Width)
	moved := func(offset int32) int32 {
		if offset > old.Start+old.guard { // the edit is past all that the op itself looked at
			return offset + growth
		}
		return offset
	}
	node := *n
	node.width += growth
	node.Regions, node.Pieces = slices.Clone(n.Regions), slices.Clone(n.Pieces)
	node.Regions[index].Region = region
	for i := range node.Regions {
		node.Regions[i].Start = moved(node.Regions[i].Start)
	}
	for i, piece := range node.Pieces {
		node.Pieces[i].Start, node.Pieces[i].End = moved(piece.Start), moved(piece.End)
	}
	if n.Fault != nil {
		fault := *n.Fault
		fault.Span = source.Span{Start: int(moved(int32(fault.Span.Start))), End: int(moved(int32(fault.Span.End)))}
		node.Fault = &fault
	}
	return &node
}
