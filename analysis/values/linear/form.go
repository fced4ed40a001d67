// Package linear is the arithmetic of the checks: sums of variables times
// constants, and what values such a sum is certain to take. Keeping the
// variables apart is what lets i - i be 0, and not a range.
package linear

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// Form is a constant plus multiples of variables. The zero value is 0.
type Form struct {
	constant int64
	terms    []term // oldest variable first; never changed
}

type term struct {
	*variable
	factor int64
}

// maxTerms keeps each operation constant in time. A longer sum is a new unknown.
const maxTerms = 12

// Loops is a set of the induction variables around some place, outermost in the lowest bit.
type Loops uint64

// All holds every induction variable.
const All = ^Loops(0)

// With returns the union of two sets.
func (s Loops) With(other Loops) Loops { return s | other }

// Without returns what is in s and not in other.
func (s Loops) Without(other Loops) Loops { return s &^ other }

// variable is an induction variable, or any other number that is not a sum.
type variable struct {
	id        int
	low, high bound // in terms of older variables
	depends   Loops // it may vary with these
	choice    Loops // it attains its bounds when these take the right values
	dense     bool  // it takes every value between them too
	loop      source.Span
	quotient  *quotient // what it equals, if that is a division
}

// quotient is rounded down.
type quotient struct {
	dividend Form
	divisor  int64
}

// bound is one end of a range. The zero value is no bound.
type bound struct {
	Form
	known    bool
	attained bool // it is taken, and not merely never passed
}

// Algebra makes forms. The zero value is ready for use.
type Algebra struct{ variables int }

func (a *Algebra) fresh(v variable) Form {
	a.variables++
	v.id = a.variables
	return Form{terms: []term{{&v, 1}}}
}

// Unknown returns a number of which nothing is known, but that it varies only with the given loops.
func (a *Algebra) Unknown(depends Loops) Form { return a.fresh(variable{depends: depends}) }

// Natural is like [Algebra.Unknown], but never negative.
func (a *Algebra) Natural(depends Loops) Form {
	return a.fresh(variable{depends: depends, low: bound{known: true}})
}

// Below returns a number from 0 to limit-1, of which neither end is certain to be taken.
func (a *Algebra) Below(limit int64) Form {
	return a.fresh(variable{low: bound{known: true}, high: bound{Form: Form{constant: limit - 1}, known: true}})
}

// Induction returns a number that takes each value from 0 to last.
func (a *Algebra) Induction(self Loops, last Form, loop source.Span) Form {
	return a.fresh(variable{
		low: bound{known: true, attained: true}, high: bound{last, true, true},
		depends: self | last.Depends(), choice: self, dense: true, loop: loop,
	})
}

// UnknownStep returns an induction variable that starts at 0 and never passes limit, but whose step is unknown.
func (a *Algebra) UnknownStep(self, depends Loops, limit Form, loop source.Span) Form {
	return a.fresh(variable{
		low: bound{known: true, attained: true}, high: bound{Form: limit, known: true},
		depends: self | depends | limit.Depends(), choice: self, loop: loop,
	})
}

// Const returns a constant.
func (*Algebra) Const(n int64) Form { return Form{constant: n} }

// Static returns the value of a constant.
func (*Algebra) Static(f Form) (n int64, ok bool) { return f.Static() }

// Static returns the value of a constant.
func (f Form) Static() (n int64, ok bool) { return f.constant, len(f.terms) == 0 }

// Is reports whether f is the constant n.
func (f Form) Is(n int64) bool { return len(f.terms) == 0 && f.constant == n }

// Equal reports whether two forms are the same.
func (*Algebra) Equal(f, g Form) bool {
	return f.constant == g.constant && slices.Equal(f.terms, g.terms)
}

// Depends returns the loops that f may vary with.
func (f Form) Depends() (loops Loops) {
	for _, t := range f.terms {
		loops |= t.depends
	}
	return loops
}

// Add returns f + g.
func (a *Algebra) Add(f, g Form) Form { return a.addTimes(f, g, 1) }

// Sub returns f - g.
func (a *Algebra) Sub(f, g Form) Form { return a.addTimes(f, g, -1) }

// Plus returns f + n.
func (a *Algebra) Plus(f Form, n int64) Form { return a.addTimes(f, Form{constant: n}, 1) }

// Mul returns f * g, which is unknown unless one is a constant.
func (a *Algebra) Mul(f, g Form) Form {
	if n, ok := g.Static(); ok {
		return a.addTimes(Form{}, f, n)
	}
	if n, ok := f.Static(); ok {
		return a.addTimes(Form{}, g, n)
	}
	return a.Unknown(f.Depends() | g.Depends())
}

func (a *Algebra) addTimes(f, g Form, n int64) Form {
	if sum, ok := addTimes(f, g, n); ok {
		return sum
	}
	return a.Unknown(f.Depends() | g.Depends())
}

// addTimes returns f + g*n, unless that overflows or has too many terms.
func addTimes(f, g Form, n int64) (sum Form, ok bool) {
	sum.constant, ok = mulAdd(f.constant, g.constant, n)
	if !ok || len(g.terms) == 0 {
		return Form{sum.constant, f.terms}, ok
	}
	left := f.terms
	sum.terms = make([]term, 0, len(left)+len(g.terms))
	for _, t := range g.terms {
		var had int64
		for ; len(left) > 0 && left[0].id <= t.id; left = left[1:] {
			if left[0].id == t.id {
				had = left[0].factor
			} else {
				sum.terms = append(sum.terms, left[0])
			}
		}
		t.factor, ok = mulAdd(had, t.factor, n)
		if !ok {
			return Form{}, false
		}
		if t.factor != 0 {
			sum.terms = append(sum.terms, t)
		}
	}
	sum.terms = append(sum.terms, left...)
	return sum, len(sum.terms) <= maxTerms
}

// mulAdd returns a + b*c, if that fits and so does its negation.
func mulAdd(a, b, c int64) (n int64, ok bool) {
	product, _ := ir.Static(b).Mul(ir.Static(c))
	sum, _ := ir.Static(a).Add(product)
	n, ok = sum.Static()
	return n, ok && n != ir.DynamicMarker
}

// Remainder returns f modulo a positive m, if that is the same whatever the variables are.
func (f Form) Remainder(m int64) (n int64, ok bool) {
	varies := slices.ContainsFunc(f.terms, func(t term) bool { return t.factor%m != 0 })
	return ir.ExprMod.Apply(f.constant, m), !varies
}

// VariesModulo reports whether some unguarded induction variable is certain to change the remainder of f by m.
func (f Form) VariesModulo(m int64, unguarded Loops) (loop source.Span, ok bool) {
	for i, t := range f.terms {
		others := Form{terms: slices.Delete(slices.Clone(f.terms), i, i+1)}
		variesAlone := t.choice&unguarded.Without(others.Depends()) != 0
		if t.dense && variesAlone && t.factor%m != 0 && t.high.AtLeast(1) {
			return t.loop, true
		}
	}
	return source.Span{}, false
}
