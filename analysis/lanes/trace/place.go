package trace

import (
	"fmt"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/varying"
)

// Place says which threads run an op, and how sure that is.
type Place struct {
	// Active holds the threads that may run it.
	Active varying.Set
	// Doubt is why a condition on the way is not decided. Its kind is [varying.NoCause] if all are.
	Doubt varying.Cause
	// Branch is the innermost region around it that may not run, or nil.
	Branch *Branch
	// Guard is the last op to have left some threads out, or nil.
	Guard *ir.Op

	guards levels // Active may change with these
	hidden levels // an undecided condition varies with these, so the op may not run on their present turn
	m      *machine
}

// Branch is one run of a region under a condition that is not decided.
type Branch struct{ ended bool }

// HasEnded reports whether the threads have left the branch, which may be nil.
func (b *Branch) HasEnded() bool { return b != nil && b.ended }

// The members of a set of levels that are no loops.
const (
	blockLevel levels = 1
	// someThreads is hidden if the op may run without all of Active.
	someThreads levels = 1 << 63
	// unfollowed is a guard, and hidden, if even threads that are not Active may run the op.
	unfollowed levels = 1 << 62
)

// IsCertain reports whether all active threads run the op now, if it runs at all.
func (at Place) IsCertain() bool { return at.hidden == 0 }

// KeepsThreads reports whether the active threads run the op all together, or none of them does.
func (at Place) KeepsThreads() bool { return !at.hidden.Overlaps(someThreads) }

// ExcludesOthers reports whether, if the op runs at all, it runs at some time without the threads that are not active.
func (at Place) ExcludesOthers() bool { return !at.guards.Overlaps(at.hidden) }

// proves reports whether, if the op runs at all, each active thread runs it with what a number is now.
func (at Place) proves(varies levels) bool {
	return !at.hidden.Overlaps(varies | at.guards | someThreads)
}

// All returns the threads of the workgroup.
func (at Place) All() varying.Set { return at.m.All() }

// Threads returns how many there are.
func (at Place) Threads() int { return at.m.Threads }

// Wave returns the lanes of a wave.
func (at Place) Wave() int { return at.m.Wave }

// Spend counts an observer's own work.
func (at Place) Spend(steps int) { at.m.spend(steps) }

// When says in which block and on which trips just these threads are active, or is "". It starts with a blank.
func (at Place) When() string { return at.m.when(at.guards, at.Active.Min()) }

// Thread names one, as in "thread 70" or "thread (6, 2, 0)".
func (at Place) Thread(thread int) string {
	if int(at.m.extent[0]) == at.m.Threads {
		return fmt.Sprintf("thread %d", thread)
	}
	m := at.m
	return fmt.Sprintf("thread (%d, %d, %d)", m.position(thread, 0), m.position(thread, 1), m.position(thread, 2))
}

// where returns the place of the threads in which a condition may hold. The caller must [Place.end] it.
func (at Place) where(condition integer, guard *ir.Op) Place {
	holds, open := at.m.Split(condition, at.Active)
	if open != at.Active {
		at.guards = at.guards.With(condition.Varies)
	}
	if holds.With(open) != at.Active {
		at.Active, at.Guard = holds.With(open), guard
	}
	if open.IsEmpty() {
		return at
	}
	at.hidden = at.hidden.With(condition.Varies)
	if !holds.IsEmpty() || !at.m.agree(condition, open) {
		at.hidden = at.hidden.With(someThreads)
	}
	at.Doubt = at.Doubt.Or(condition.Cause())
	at.Branch = new(Branch)
	return at
}

// agree reports whether a condition is certain to come out the same in some threads.
func (m *machine) agree(condition integer, threads varying.Set) bool {
	return condition.Cause().Kind != varying.Skipped && m.ScopeOf(condition, threads) == varying.Workgroup
}

// end says that the threads are back at an outer place.
func (at Place) end(outer Place) {
	if at.Branch != outer.Branch {
		at.Branch.ended = true
	}
}

// unproven returns the place of code that may run at any time, in any threads.
func (at Place) unproven() Place {
	at.guards = at.guards.With(unfollowed)
	at.hidden = at.hidden.With(unfollowed | someThreads)
	return at
}

// observed returns the place as an observer must take it.
func (at Place) observed() Place {
	at.hidden = at.hidden.With(at.m.asserted)
	return at
}
