// Package varying holds integers that have a value in each thread of a workgroup.
//
// What only the running program knows stays a symbol: row*n + thread is a number for each thread, plus
// a multiple of an unknown. That is enough to tell how far apart the lanes of a wave are.
package varying

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// Int is a number for each thread, plus multiples of unknowns. The zero value is 0. It is immutable.
type Int struct {
	known column
	terms []term

	// Varies holds the blocks and loops from one of whose turns to the next it may change.
	Varies Levels
}

// Levels is a set of the loops around some place, outermost in the lowest bit.
type Levels uint64

// With returns the union of two sets.
func (s Levels) With(other Levels) Levels { return s | other }

// Without returns what is in s and not in other.
func (s Levels) Without(other Levels) Levels { return s &^ other }

// Overlaps reports whether two sets share a member.
func (s Levels) Overlaps(other Levels) bool { return s&other != 0 }

// column has a number for each thread.
type column struct {
	each []int64
	all  int64 // if each is nil
}

func (c column) at(thread int) int64 {
	if c.each == nil {
		return c.all
	}
	return c.each[thread]
}

func (c column) is(n int64) bool { return c.each == nil && c.all == n }

func columnOf(each []int64) column {
	if slices.ContainsFunc(each, func(n int64) bool { return n != each[0] }) {
		return column{each: each}
	}
	return column{all: each[0]}
}

type term struct {
	*unknown
	factor column
}

type unknown struct {
	scope Scope
	cause Cause
}

// Scope says which threads are certain to agree on a number.
type Scope uint8

// The scopes, widest first.
const (
	Workgroup Scope = iota
	Wave
	Thread
)

// Cause says why a number is unknown.
type Cause struct {
	Kind  CauseKind
	Value *ir.Value // nil if it is the result of an operation that has none, such as a division by zero
	Part  string    // of a memref, as in "a stride"
}

// CauseKind is a kind of [Cause].
type CauseKind uint8

// The kinds of [Cause]. Of two, the later is the one to tell.
const (
	NoCause    CauseKind = iota
	RunTime              // it comes from the host
	Unfollowed           // an op gives it whose arithmetic is not known
	Loaded
	Skipped // it is carried through trips of a loop that were left out
)

// Or returns the cause to tell of two.
func (c Cause) Or(other Cause) Cause {
	if other.Kind > c.Kind {
		return other
	}
	return c
}

// String completes "it depends on".
func (c Cause) String() string {
	if c.Value == nil || c.Value.Name() == "" {
		return "a value that is not known"
	}
	subject := c.Value.Ref()
	if c.Part != "" {
		subject = c.Part + " of " + subject
	}
	return subject + [...]string{
		RunTime:    ", which only the running program knows",
		Unfollowed: ", whose value is not followed",
		Loaded:     ", which is loaded from memory",
		Skipped:    ", which is carried through more trips than were followed",
	}[c.Kind]
}

// Const returns the same number in each thread.
func Const(n int64) Int { return Int{known: column{all: n}} }

// Unknown returns a number of which only its scope is known.
func Unknown(scope Scope, cause Cause, varies Levels) Int {
	return Int{terms: []term{{&unknown{scope, cause}, column{all: 1}}}, Varies: varies}
}

// VaryingWith returns the same number, marked as one that may change with more loops.
func (x Int) VaryingWith(levels Levels) Int {
	x.Varies = x.Varies.With(levels)
	return x
}

// Static returns the number, if it is known and all threads agree on it.
func (x Int) Static() (n int64, ok bool) { return x.known.all, x.known.each == nil && x.terms == nil }

// Is reports whether the number is n in each thread.
func (x Int) Is(n int64) bool { return x.terms == nil && x.known.is(n) }

// IsKnown reports whether the number is known in each thread.
func (x Int) IsKnown() bool { return x.terms == nil }

// At returns a thread's number with each unknown taken as 0, and whether it has none.
func (x *Int) At(thread int) (n int64, known bool) {
	for i := range x.terms {
		if x.terms[i].factor.at(thread) != 0 {
			return x.known.at(thread), false
		}
	}
	return x.known.at(thread), true
}

// KnownPart returns a thread's number with each unknown taken as 0.
func (x *Int) KnownPart(thread int) int64 { return x.known.at(thread) }

// Cause returns why the number is not known.
func (x Int) Cause() (cause Cause) {
	for _, t := range x.terms {
		cause = cause.Or(t.cause)
	}
	return cause
}

// Shift is what the unknowns add to the numbers of some lanes.
type Shift struct {
	Step    int64 // they add some multiple of this
	Differs bool  // they may add something else in each lane
	Cause   Cause
}

// ShiftIn returns what the unknowns add in some lanes of the wave that starts at a thread.
func (x Int) ShiftIn(first int, lanes Lanes) (shift Shift) {
	var uneven Cause
	for _, t := range x.terms {
		factor := t.factor.at(first + lanes.Min())
		differs := factor != 0 && t.scope == Thread && lanes.Len() > 1
		for lane := range lanes.All() {
			differs = differs || t.factor.at(first+lane) != factor
		}
		if differs {
			uneven = uneven.Or(t.cause)
		} else if factor != 0 {
			shift = Shift{Step: GCD(shift.Step, factor), Cause: shift.Cause.Or(t.cause)}
		}
	}
	if uneven.Kind != NoCause {
		return Shift{Differs: true, Cause: uneven}
	}
	return shift
}

// GCD returns the greatest common divisor.
func GCD(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}
