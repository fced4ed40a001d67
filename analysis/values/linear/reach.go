package linear

import "memref-lsp/parser/source"

// Reach is how far a form is certain to get.
type Reach struct {
	Value int64
	Loop  source.Span // the innermost induction variable that takes it there; empty if it is always that far

	choice Loops
}

// maxSteps is how many variables one question replaces by their bounds.
const maxSteps = 32

// AttainedMax returns a value that f is certain to reach or pass, given that the unguarded
// loops take all their values. Every other variable is taken at its least helpful.
func (f Form) AttainedMax(unguarded Loops) (reach Reach, ok bool) {
	reach, ok = f.substitute(unguarded)
	if unguarded == 0 || len(f.terms) == 0 {
		return reach, ok
	}
	// The last trip of a loop that may be empty can seem to come before its first.
	if floor, bounded := f.substitute(0); bounded && (!ok || floor.Value >= reach.Value) {
		return floor, true
	}
	return reach, ok
}

func (f Form) substitute(unguarded Loops) (reach Reach, ok bool) {
	for range maxSteps {
		if len(f.terms) == 0 {
			reach.Value = f.constant
			return reach, true
		}
		t := f.terms[len(f.terms)-1]
		end, chosen := t.highestCertain(unguarded)
		if chosen { // and not again: i and i floordiv 2 cannot be set apart
			unguarded = unguarded.Without(t.choice)
			if reach.choice == 0 {
				reach.Loop = t.loop
			}
			reach.choice |= t.choice
		}
		f, ok = addTimes(Form{f.constant, f.terms[:len(f.terms)-1]}, end.Form, t.factor)
		if !ok || !end.known {
			break
		}
	}
	return Reach{}, false
}

// highestCertain returns the end of a variable's range that makes the term highest, if unguarded
// loops can be chosen to take it there, and else the other end.
func (t term) highestCertain(unguarded Loops) (end bound, chosen bool) {
	highest, lowest := t.high, t.low
	if t.factor < 0 {
		highest, lowest = lowest, highest
	}
	if highest.attained && t.choice != 0 && t.choice.Without(unguarded) == 0 {
		return highest, true
	}
	return lowest, false
}

// AttainedMin is like [Form.AttainedMax], downwards.
func (f Form) AttainedMin(unguarded Loops) (reach Reach, ok bool) {
	if len(f.terms) == 0 {
		return Reach{Value: f.constant}, true
	}
	negated, ok := addTimes(Form{}, f, -1)
	if ok {
		reach, ok = negated.AttainedMax(unguarded)
	}
	reach.Value = -reach.Value
	return reach, ok
}

// Floor returns a value that f is never below.
func (f Form) Floor() (n int64, ok bool) {
	reach, ok := f.AttainedMax(0)
	return reach.Value, ok
}

// Ceiling returns a value that f is never above.
func (f Form) Ceiling() (n int64, ok bool) {
	reach, ok := f.AttainedMin(0)
	return reach.Value, ok
}

// AtLeast reports whether f is never below n.
func (f Form) AtLeast(n int64) bool {
	floor, ok := f.Floor()
	return ok && floor >= n
}

// AtMost reports whether f is never above n.
func (f Form) AtMost(n int64) bool {
	ceiling, ok := f.Ceiling()
	return ok && ceiling <= n
}
