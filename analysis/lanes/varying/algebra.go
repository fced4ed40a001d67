package varying

import "slices"

// Algebra computes with the numbers of one workgroup.
type Algebra struct {
	Threads, Wave int

	// Steps counts the work so far: one for each number that is computed for one thread.
	Steps int64
}

// maxTerms keeps the cost of an operation bounded. A longer sum is a new unknown.
const maxTerms = 8

// Each returns the number that a function gives for each thread.
func (a *Algebra) Each(number func(thread int) int64) Int { return Int{known: a.column(number)} }

func (a *Algebra) newColumn() []int64 {
	a.Steps += int64(a.Threads)
	return make([]int64, a.Threads)
}

func (a *Algebra) column(number func(thread int) int64) column {
	each := a.newColumn()
	for thread := range each {
		each[thread] = number(thread)
	}
	return columnOf(each)
}

// Indicator returns 1 in some threads, and 0 in the others.
func (a *Algebra) Indicator(threads Set) Int { return Int{known: a.indicator(threads)} }

func (a *Algebra) indicator(threads Set) column {
	each := a.newColumn()
	for thread := range threads.All() {
		each[thread] = 1
	}
	return columnOf(each)
}

// mulAdd returns x + y*z.
func (a *Algebra) mulAdd(x, y, z column) column {
	switch {
	case y.is(0) || z.is(0):
		return x
	case x.is(0) && z.is(1):
		return y
	case x.each == nil && y.each == nil && z.each == nil:
		return column{all: x.all + y.all*z.all}
	}
	each := a.newColumn()
	for thread := range each {
		each[thread] = x.at(thread) + y.at(thread)*z.at(thread)
	}
	return columnOf(each)
}

// Const returns a constant. With Add and Mul, it makes the algebra a [layout.Arithmetic].
func (*Algebra) Const(n int64) Int { return Const(n) }

// Add returns x + y.
func (a *Algebra) Add(x, y Int) Int { return a.MulAdd(x, y, Const(1)) }

// Sub returns x - y.
func (a *Algebra) Sub(x, y Int) Int { return a.MulAdd(x, y, Const(-1)) }

// Mul returns x * y.
func (a *Algebra) Mul(x, y Int) Int { return a.MulAdd(Int{}, x, y) }

// MulAdd returns x + y*z, in 64 bits.
func (a *Algebra) MulAdd(x, y, z Int) Int {
	a.Steps++
	sum := Int{known: a.mulAdd(x.known, y.known, z.known), terms: x.terms, Varies: x.Varies | y.Varies | z.Varies}
	if y.terms == nil && z.terms == nil {
		return sum
	}
	sum.terms = slices.Clone(x.terms)
	for _, t := range z.terms {
		sum.terms = a.addTerm(sum.terms, t, y.known)
	}
	for _, t := range y.terms {
		sum.terms = a.addTerm(sum.terms, t, z.known)
		for _, u := range z.terms {
			product := &unknown{max(t.scope, u.scope), t.cause.Or(u.cause)}
			sum.terms = a.addTerm(sum.terms, term{product, t.factor}, u.factor)
		}
	}
	sum.terms = shortened(sum.terms)
	return sum
}

// addTerm adds a multiple of a term to a list, which it may change.
func (a *Algebra) addTerm(terms []term, t term, times column) []term {
	a.Steps += int64(len(terms))
	i := slices.IndexFunc(terms, func(other term) bool { return other.unknown == t.unknown })
	if i < 0 {
		i = len(terms)
		terms = append(terms, term{unknown: t.unknown})
	}
	terms[i].factor = a.mulAdd(terms[i].factor, t.factor, times)
	if terms[i].factor.is(0) {
		return slices.Delete(terms, i, i+1)
	}
	return terms
}

// shortened returns a list of at most maxTerms, which is nil if it is empty.
func shortened(terms []term) []term {
	if len(terms) == 0 {
		return nil
	}
	if len(terms) <= maxTerms {
		return terms
	}
	merged := term{unknown: new(unknown)}
	for _, t := range terms {
		merged.cause = merged.cause.Or(t.cause)
		merged.scope = max(merged.scope, t.scope)
		merged.factor.all = GCD(merged.factor.all, t.factor.all)
		if t.factor.each != nil {
			merged.scope, merged.factor.all = Thread, 1
		}
	}
	return []term{merged}
}

// Select returns x in the threads where a condition is 1, and y where it is 0.
func (a *Algebra) Select(condition, x, y Int) Int {
	switch {
	case condition.Is(1):
		return x.VaryingWith(condition.Varies)
	case condition.Is(0):
		return y.VaryingWith(condition.Varies)
	}
	return a.MulAdd(y, a.Sub(x, y), condition)
}

// Not returns the opposite of a condition.
func (a *Algebra) Not(condition Int) Int { return a.Sub(Const(1), condition) }

// FromLane gives each thread the number of one in its own wave.
func (a *Algebra) FromLane(x Int, source func(thread int) int) Int {
	moved := func(c column) column {
		return a.column(func(thread int) int64 { return c.at(source(thread)) })
	}
	result := Int{known: moved(x.known), Varies: x.Varies}
	for _, t := range x.terms {
		if t.scope == Thread {
			t.unknown = &unknown{Wave, t.cause}
		}
		result.terms = append(result.terms, term{t.unknown, moved(t.factor)})
	}
	return result
}

// All returns the set of all threads.
func (a *Algebra) All() Set { return First(a.Threads) }

// ScopeOf returns the widest scope in which some threads are certain to agree on a number.
func (a *Algebra) ScopeOf(x Int, threads Set) Scope {
	scope := a.scopeOf(x.known, threads)
	for _, t := range x.terms {
		scope = max(scope, t.scope, a.scopeOf(t.factor, threads))
	}
	return scope
}

func (a *Algebra) scopeOf(c column, threads Set) (scope Scope) {
	if c.each == nil {
		return Workgroup
	}
	previous := threads.Min()
	for thread := range threads.All() {
		a.Steps++
		if c.each[thread] != c.each[previous] {
			if thread/a.Wave == previous/a.Wave {
				return Thread
			}
			scope = Wave
		}
		previous = thread
	}
	return scope
}

// Split returns those of some threads in which a condition holds, and those in which it is not known.
func (a *Algebra) Split(condition Int, threads Set) (holds, open Set) {
	if n, static := condition.Static(); static {
		if n != 0 {
			holds = threads
		}
		return holds, open
	}
	a.Steps += int64(a.Threads)
	for thread := range threads.All() {
		if n, known := condition.At(thread); !known {
			open.Add(thread)
		} else if n != 0 {
			holds.Add(thread)
		}
	}
	return holds, open
}

// Range returns the least and the greatest number of some threads, if all are known.
func (a *Algebra) Range(x Int, threads Set) (least, greatest int64, known bool) {
	if n, static := x.Static(); static {
		return n, n, true
	}
	a.Steps += int64(a.Threads)
	least, known = x.At(max(threads.Min(), 0))
	greatest = least
	for thread := range threads.All() {
		n, isKnown := x.At(thread)
		least, greatest = min(least, n), max(greatest, n)
		known = known && isKnown
	}
	return least, greatest, known
}
