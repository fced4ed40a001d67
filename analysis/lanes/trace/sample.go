package trace

// sample decides how many trips of a loop, or blocks of a grid, are followed.
type sample struct {
	m            *machine
	start, share int64
	turns        int64
}

func (m *machine) newSample(share int64) *sample {
	return &sample{m: m, start: m.spent(), share: share}
}

func (s *sample) count() { s.turns++ }

// isShort reports whether the trace has so few steps left that the code after this loop needs them.
func (s *sample) isShort() bool { return s.m.stopped() || s.m.spent() > s.m.effort.MaxSteps/2 }

// affordsMore reports whether the share pays for another turn, and for the last one too.
// A second turn is always worth its cost, as it shows what one turn does to the next.
func (s *sample) affordsMore() bool {
	switch {
	case s.isShort(), s.turns >= s.m.effort.MaxTrips:
		return false
	case s.turns < 2:
		return true
	}
	spent := s.m.spent() - s.start
	return spent+2*spent/s.turns <= s.share
}

// shareOfInner returns the steps for each of some loops in the body of one that makes so many trips.
func (s *sample) shareOfInner(trips, loops int64) int64 {
	const tripsToSpare = 4
	return s.share / min(max(trips, 1), tripsToSpare) / max(loops, 1)
}
