package linear

import "memref-lsp/analysis/ir"

// monotone returns apply(f), for a function that never falls as its argument rises.
func (a *Algebra) monotone(f Form, apply func(int64) int64) Form {
	v := variable{depends: f.Depends()}
	end := func(limit func() (int64, bool), reach func(Loops) (Reach, bool)) bound {
		n, known := limit()
		if !known {
			return bound{}
		}
		reached, ok := reach(All)
		attained := ok && apply(reached.Value) == apply(n)
		if attained && reached.choice != 0 {
			v.choice = v.choice.With(reached.choice)
			v.loop = reached.Loop
		}
		return bound{Form{constant: apply(n)}, true, attained}
	}
	v.low = end(f.Floor, f.AttainedMin)
	v.high = end(f.Ceiling, f.AttainedMax)
	if v.low.known && v.high.known && v.low.constant == v.high.constant {
		return v.low.Form
	}
	return a.fresh(v)
}

// FloorDiv returns f / g, rounded down. It is unknown unless g is a positive constant.
func (a *Algebra) FloorDiv(f, g Form) Form {
	m, ok := g.Static()
	if !ok || m < 1 {
		return a.Unknown(f.Depends() | g.Depends())
	}
	if _, even := f.Remainder(m); !even {
		rounded := a.monotone(f, func(n int64) int64 { return ir.ExprFloorDiv.Apply(n, m) })
		if len(rounded.terms) > 0 {
			rounded.terms[0].quotient = &quotient{f, m}
		}
		return rounded
	}
	exact := Form{constant: ir.ExprFloorDiv.Apply(f.constant, m)}
	for _, t := range f.terms {
		exact.terms = append(exact.terms, term{t.variable, t.factor / m})
	}
	return exact
}

// CeilDiv is like [Algebra.FloorDiv], rounded up.
func (a *Algebra) CeilDiv(f, g Form) Form { return a.FloorDiv(a.Add(f, a.Plus(g, -1)), g) }

// Mod returns what [Algebra.FloorDiv] leaves.
func (a *Algebra) Mod(f, g Form) Form {
	m, ok := g.Static()
	if !ok || m < 1 {
		return a.Unknown(f.Depends() | g.Depends())
	}
	if n, even := f.Remainder(m); even {
		return Form{constant: n}
	}
	if times, fixed := a.FloorDiv(f, g).Static(); fixed {
		return a.addTimes(f, g, -times)
	}
	v := variable{depends: f.Depends(), low: bound{known: true}, high: bound{Form: Form{constant: m - 1}, known: true}}
	// An induction variable that steps by one over a multiple of m meets both ends.
	t := f.terms[0]
	stepsByOne := len(f.terms) == 1 && t.dense && (t.factor == 1 || t.factor == -1)
	if stepsByOne && len(t.low.terms)+len(t.high.terms) == 0 {
		attained := t.low.attained && t.high.attained
		v.low.attained, v.high.attained = attained, attained
		v.choice, v.loop = t.choice, t.loop
	}
	return a.fresh(v)
}

// Min returns the smaller of f and g.
func (a *Algebra) Min(f, g Form) Form {
	switch gap := a.Sub(f, g); {
	case gap.AtMost(0):
		return f
	case gap.AtLeast(0):
		return g
	case len(f.terms) == 0:
		f, g = g, f
	}
	limit, static := g.Static()
	if !static {
		return a.Unknown(f.Depends() | g.Depends())
	}
	return a.monotone(f, func(n int64) int64 { return min(n, limit) })
}

// Max returns the larger of f and g.
func (a *Algebra) Max(f, g Form) Form {
	return a.Sub(Form{}, a.Min(a.Sub(Form{}, f), a.Sub(Form{}, g)))
}

// Either returns a number that is f or g, by a choice that may vary with the given loops.
func (a *Algebra) Either(f, g Form, depends Loops) Form {
	if a.Equal(f, g) {
		return f
	}
	hull := func(limit func(Form) (int64, bool), outer func(m, n int64) int64) bound {
		m, first := limit(f)
		n, second := limit(g)
		return bound{Form: Form{constant: outer(m, n)}, known: first && second}
	}
	return a.fresh(variable{
		depends: depends | f.Depends() | g.Depends(),
		low:     hull(Form.Floor, func(m, n int64) int64 { return min(m, n) }),
		high:    hull(Form.Ceiling, func(m, n int64) int64 { return max(m, n) }),
	})
}
