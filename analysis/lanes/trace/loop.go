package trace

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/varying"
)

// counter is the range of one induction variable.
type counter struct {
	variable           *ir.Value
	lower, upper, step integer
	isUnsigned         bool
}

// loop is a counted loop that is under way.
type loop struct {
	*step
	counters []counter
	carriers []ir.Value // the arguments of its body that carry values from trip to trip
	carried  []integer  // their parts for the next trip
	previous []integer  // their parts for the last trip that has run
	results  []integer  // their parts after the last trip that each thread has made
}

func (m *machine) runLoop(s *step, at Place) {
	op, body := s.op, s.op.Regions[0].Entry()
	isForOtherThreads := op.Def.Loop.Parallel && op.Attr("mapping") != nil
	if body == nil || isForOtherThreads || len(m.open)+op.InductionVariables() >= maxLevels {
		m.runUnknown(s, at)
		return
	}
	l := &loop{step: s, counters: m.counters(op)}
	if inits := op.Def.Loop.Inits; inits != "" {
		l.carriers = body.Args[len(l.counters):]
		l.carried = m.partsFor(l.carriers, op.Operands(inits))
		l.results = l.carried
	}
	m.runCounters(l, l.counters, at)
	if l.carriers != nil {
		m.setResults(op, at, l.results)
	}
}

func (m *machine) counters(op *ir.Op) (counters []counter) {
	how, args := op.Def.Loop, op.Regions[0].Entry().Args
	if how.Affine != nil {
		for i, bounds := range how.Affine(op) {
			lower := m.extreme(ir.MaxSigned, bounds.Lower.Map, bounds.Lower.Operands)
			upper := m.extreme(ir.MinSigned, bounds.Upper.Map, bounds.Upper.Operands)
			counters = append(counters, counter{&args[i], lower, upper, varying.Const(bounds.Step), false})
		}
		return counters
	}
	lower, upper := m.ofMixed(op.List(how.Lower)), m.ofMixed(op.List(how.Upper))
	isUnsigned := how.Unsigned != "" && op.Flag(how.Unsigned)
	for i, step := range m.ofMixed(op.List(how.Step)) {
		counters = append(counters, counter{&args[i], lower[i], upper[i], step, isUnsigned})
	}
	return counters
}

// tripCount is how many trips each thread makes.
type tripCount struct {
	each         integer
	fewest, most int64
	isKnown      bool
}

func (m *machine) tripsOf(c counter, threads varying.Set) (trips tripCount) {
	if least, _, known := m.Range(c.step, threads); !known || least < 1 || c.isUnsigned {
		return trips
	}
	trips.each = m.Affine(ir.ExprCeilDiv, m.Sub(c.upper, c.lower), c.step)
	trips.fewest, trips.most, trips.isKnown = m.Range(trips.each, threads)
	return trips
}

// firstOfLast returns the trip from which on each thread makes its last, or else the last but one of all.
func (t tripCount) firstOfLast() int64 { return max(t.fewest, t.most-1) - 1 }

// makes returns whether each thread makes a trip, on which the induction variable has the given value.
func (m *machine) makes(c counter, trips tripCount, trip int64, value integer) integer {
	switch {
	case trips.isKnown && trip < trips.fewest:
		return varying.Const(1).VaryingWith(trips.each.Varies)
	case trips.isKnown:
		return m.Compare("slt", indexWidth, varying.Const(trip), trips.each)
	case c.isUnsigned:
		return m.Compare("ult", widthOf(c.variable.Type), value, c.upper)
	}
	return m.Compare("slt", indexWidth, value, c.upper)
}

// runCounters runs the nest of loops over some induction variables.
func (m *machine) runCounters(l *loop, counters []counter, at Place) {
	if len(counters) == 0 {
		l.previous = l.carried
		l.carried = m.runRegion(l.op.Regions[0], at, l.carriers)
		return
	}
	c := counters[0]
	trips := m.tripsOf(c, at.Active)
	sample := m.newSample(m.share)
	self := m.enter(l.op, c.variable)
	defer func() {
		m.leave()
		m.share = sample.share
	}()
	expected := int64(maxGuesses)
	if trips.isKnown {
		expected = trips.most
	}
	for trip := int64(0); ; trip++ {
		value := m.MulAdd(c.lower, c.step, varying.Const(trip))
		makes := m.makes(c, trips, trip, value)
		inside := at.where(makes, l.op)
		l.results = m.merge(varying.Const(1).VaryingWith(makes.Varies), l.results, nil)
		if inside.Active.IsEmpty() {
			return
		}
		isGuess := inside.Branch != at.Branch
		isAmongLast := trips.isKnown && trip >= trips.firstOfLast() && !sample.isShort()
		if trip > 0 && !isAmongLast && (!sample.affordsMore() || isGuess && trip >= maxGuesses) {
			m.skipTrips(l, inside.KeepsThreads() && inside.Active == at.Active)
			if !trips.isKnown || sample.isShort() {
				return
			}
			trip = trips.firstOfLast() - 1
			continue
		}
		if inside.Active != at.Active {
			inside.guards = inside.guards.With(self)
		}
		if isGuess && trip > 0 {
			inside.hidden = inside.hidden.With(self)
		}
		m.advance()
		m.share = sample.shareOfInner(expected, l.inside.loops)
		m.bound[part{c.variable, 0}] = value.VaryingWith(self)
		m.bind(l.carriers, l.carried, self)
		m.runCounters(l, counters[1:], inside)
		inside.end(at)
		l.results = m.merge(makes, l.carried, l.results)
		sample.count()
	}
}

// skipTrips forgets what some trips that are left out may change.
//
// If all threads make them, each is taken to move what it carries as the last one has, so that the lanes
// keep their distances. That serves the figures, and proves nothing: no thread knows the new values.
func (m *machine) skipTrips(l *loop, areMadeByAll bool) {
	const farAndAligned = 1 << 32
	m.Sampled[l.op] = true
	m.skip(l.inside)
	after := m.unknowns(l.carriers, varying.Skipped)
	if areMadeByAll && len(l.previous) == len(after) {
		for i, x := range l.carried {
			times := func() integer { return varying.Unknown(varying.Workgroup, after[i].Cause(), m.openLevels()) }
			x = m.MulAdd(x, m.Sub(x, l.previous[i]), times())
			after[i] = m.MulAdd(x, varying.Const(farAndAligned), times())
		}
	}
	l.carried, l.results = after, after
}

func (m *machine) runWhile(s *step, at Place) {
	op := s.op
	before, after := op.Regions[0].Entry(), op.Regions[1].Entry()
	if before == nil || after == nil || len(m.yielded(before)) == 0 || len(m.open) >= maxLevels {
		m.runUnknown(s, at)
		return
	}
	carried := m.partsFor(before.Args, op.Uses)
	var results []integer
	sample := m.newSample(m.share)
	self := m.enter(op, nil)
	m.share = sample.shareOfInner(maxGuesses, s.inside.loops)
	// going is whether each thread has come as far as this trip.
	inside, going := at, varying.Const(1)
	for {
		m.advance()
		m.bind(before.Args, carried, self)
		m.runBlock(before, inside)
		handed := m.yielded(before)
		passed := m.partsFor(op.Results, handed[1:])
		results = m.merge(going, passed, results)
		condition := m.of(&handed[0])
		going = m.Mul(going, condition)
		inside.end(at)
		inside = inside.where(condition, op)
		if inside.Active.IsEmpty() {
			break
		}
		isGuess := inside.Branch != at.Branch
		if isGuess {
			inside.hidden = inside.hidden.With(self)
		}
		if !sample.affordsMore() || isGuess && sample.turns >= maxGuesses {
			m.Sampled[op] = true
			m.skip(s.inside)
			results = m.unknowns(op.Results, varying.Skipped)
			break
		}
		m.bind(after.Args, passed, self)
		carried = m.runRegion(op.Regions[1], inside, before.Args)
		sample.count()
	}
	m.leave()
	m.share = sample.share
	m.setResults(op, at, m.merge(varying.Const(1).VaryingWith(going.Varies), results, nil))
}
