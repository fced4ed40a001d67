package quickfix

import (
	"slices"
	"sort"

	"memref-lsp/analysis"
	"memref-lsp/parser/source"
)

// mostRounds bounds how far a type is followed. Each view of a view takes two.
const mostRounds = 64

// policy says how far a type may flow.
type policy uint8

const (
	keepSharedSignatures policy = iota
	changeSharedSignatures
)

// settlement is an edit of a type with all that follows from it.
type settlement struct {
	patch
	snapshot *analysis.Snapshot   // after the edits
	errors   []*source.Diagnostic // that they bring
}

// settler follows one type through a file.
type settler struct {
	original *analysis.Snapshot
	policy   policy
	before   map[fault]bool       // the errors that were there already
	frozen   map[source.Span]bool // the places of the original text that must stay
}

type fault struct {
	start int
	code  source.Code
}

// settle applies an edit, fixes each error that this brings and that has one answer,
// and so on; the rules of the ops thus stay the only place that knows their types.
func settle(snapshot *analysis.Snapshot, first source.Edit, p policy) settlement {
	const mostAttempts = 4
	s := settler{snapshot, p, map[fault]bool{}, map[source.Span]bool{}}
	for _, d := range snapshot.Diagnostics() {
		s.before[fault{d.Culprit().Start, d.Code}] = true
	}
	result := s.follow(first)
	for range mostAttempts - 1 {
		froze := s.freezeSpoiltOps(result, first)
		if !froze {
			break
		}
		result = s.follow(first)
	}
	return result
}

// follow returns the last of the rounds that bring the fewest errors.
func (s *settler) follow(first source.Edit) (best settlement) {
	now := settlement{snapshot: s.original}
	next := []source.Edit{first}
	for round := 0; len(next) > 0 && round < mostRounds; round++ {
		now = settlement{patch: now.with(next), snapshot: now.snapshot.Apply(next)}
		now.errors = s.errorsBrought(now)
		if round == 0 || len(now.errors) <= len(best.errors) {
			best = now
		}
		next = s.answers(now)
	}
	return best
}

func (s *settler) errorsBrought(now settlement) []*source.Diagnostic {
	return slices.DeleteFunc(now.snapshot.Diagnostics(), func(d *source.Diagnostic) bool {
		was, rewritten := now.original(d.Culprit())
		return !analysis.IsError(d) || s.before[fault{was.Start, d.Code}] && !rewritten
	})
}

// answers returns the edits that fix those errors which have one answer.
func (s *settler) answers(now settlement) (edits []source.Edit) {
	taken := map[source.Span]bool{}
	for _, d := range now.errors {
		if s.policy == keepSharedSignatures && feedsSharedSignature(now.snapshot, now.snapshot.OpAt(d.Span.Start)) {
			continue
		}
		edit, ok := retype(now.snapshot, d)
		// A type that was rewritten once, and is now wanted otherwise, has no one answer.
		was, again := now.original(edit.Span)
		if ok && !again && !s.frozen[was] && !taken[edit.Span] {
			edits = append(edits, edit)
			taken[edit.Span] = true
		}
	}
	return edits
}

// freezeSpoiltOps rules out the edits of each op that they leave with an error, as
// they would an extf from f32 to f32. It reports whether there were any.
func (s *settler) freezeSpoiltOps(result settlement, first source.Edit) (froze bool) {
	for _, d := range result.errors {
		spoilt := result.snapshot.OpAt(d.Span.Start)
		for i, edit := range result.edits {
			if edit != first && result.snapshot.OpAt(result.now[i].Start) == spoilt {
				s.frozen[edit.Span] = true
				froze = true
			}
		}
	}
	return froze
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
		next.now = append(next.now, source.Span{Start: start, End: start + len(e.Text)})
		growth += e.Growth()
	}
	return next
}
