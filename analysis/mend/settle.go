package mend

import (
	"slices"
	"sort"

	"memref-lsp/analysis"
	"memref-lsp/parser/source"
)

// mostRounds bounds how far a type is followed. Each view of a view takes two.
const mostRounds = 64

// settle returns an edit of a type with all that must follow from it. It applies
// the edit, mends each error that this brings and that has one answer, and so on;
// the rules of the ops thus stay the only place that knows their types.
func settle(snapshot *analysis.Snapshot, first source.Edit) []source.Edit {
	type key struct {
		start int
		code  source.Code
	}
	before := map[key]bool{}
	for _, d := range snapshot.Diagnostics() {
		before[key{d.Culprit().Start, d.Code}] = true
	}
	var made patch
	best, fewest := []source.Edit{first}, -1
	for round, next := 0, []source.Edit{first}; len(next) > 0 && round < mostRounds; round++ {
		snapshot, made = snapshot.Apply(next), made.with(next)
		next = nil
		brought, taken := 0, map[source.Span]bool{}
		for _, d := range snapshot.Diagnostics() {
			was, rewritten := made.original(d.Culprit())
			if !analysis.IsError(d) || before[key{was.Start, d.Code}] && !rewritten {
				continue
			}
			brought++
			if edit, ok := retype(snapshot, d); ok && !taken[edit.Span] {
				// A type that was rewritten once, and is now wanted otherwise, has no one answer.
				if _, again := made.original(edit.Span); !again {
					next, taken[edit.Span] = append(next, edit), true
				}
			}
		}
		if fewest < 0 || brought <= fewest {
			best, fewest = made.edits, brought
		}
	}
	return best
}

// patch is the edits made so far, each of one whole type.
type patch struct {
	edits []source.Edit // of the original text, in order
	now   []source.Span // where their new texts are
}

// original returns the place in the original text of a span of the present one, and whether an edit wrote it.
func (p patch) original(span source.Span) (was source.Span, rewritten bool) {
	i := sort.Search(len(p.now), func(i int) bool { return p.now[i].Start >= span.End }) - 1
	switch {
	case i < 0:
		return span, false
	case p.now[i].Overlaps(span):
		return p.edits[i].Span, true
	}
	return span.Shift(p.edits[i].Span.End - p.now[i].End), false
}

// with adds edits of the present text.
func (p patch) with(more []source.Edit) patch {
	edits := slices.Clone(p.edits)
	for _, e := range more {
		e.Span, _ = p.original(e.Span)
		edits = append(edits, e)
	}
	next, growth := patch{edits: source.InOrder(edits)}, 0
	for _, e := range next.edits {
		start := e.Span.Start + growth
		next.now, growth = append(next.now, source.Span{Start: start, End: start + len(e.Text)}), growth+e.Growth()
	}
	return next
}
