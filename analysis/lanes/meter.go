package lanes

import (
	"context"
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/trace"
	"memref-lsp/analysis/lanes/varying"
)

// meter is the [trace.Observer] that keeps the worst of each access.
type meter struct {
	*Setup
	figures []*Figure
	bySite  map[*trace.Site]*Figure

	keptPatterns int      // of each access, beside each that was the worst so far
	extents      []Extent // scratch
}

func newMeter(setup *Setup, sites []*trace.Site) *meter {
	m := &meter{Setup: setup, bySite: map[*trace.Site]*Figure{}}
	for _, site := range sites {
		f := &Figure{Site: site, Setup: setup, Reason: site.Unfollowed}
		if f.Reason == "" && site.Space != trace.Workgroup && site.Space != trace.Global {
			f.Reason = "it is in neither workgroup nor global memory"
		}
		m.figures = append(m.figures, f)
		m.bySite[site] = f
	}
	return m
}

// follow measures each launch, and returns the steps that it took.
func (m *meter) follow(ctx context.Context, effort trace.Effort) (steps int64) {
	if len(m.figures) == 0 {
		return 0
	}
	var summaries []trace.Summary
	for _, l := range m.launches {
		summary := m.Kernel.program.Run(ctx, l.of(m.Kernel.Op, m.Wave), shared(effort, len(m.launches)), m)
		summaries = append(summaries, summary)
		steps += summary.Steps
	}
	m.finish(summaries)
	return steps
}

// shared returns the effort for each of some traces.
func shared(effort trace.Effort, traces int) trace.Effort {
	effort.Steps /= int64(traces)
	return effort
}

// finish says of each figure what the traces have left out.
func (m *meter) finish(summaries []trace.Summary) {
	unreached := "no thread reaches it"
	for _, summary := range summaries {
		for _, f := range m.figures {
			wasSampled := func(loop *ir.Op) bool { return summary.Sampled[loop] }
			f.IsSampled = f.IsSampled || summary.Stopped || slices.ContainsFunc(f.loops, wasSampled)
		}
		if summary.Stopped {
			unreached = "the kernel is too long to follow that far"
		} else if len(summary.Sampled) > 0 {
			unreached = "no thread reaches it in the trips and blocks that were followed"
		}
	}
	for _, f := range m.figures {
		if !f.isMeasured() && f.Reason == "" {
			f.Reason = unreached
		}
	}
}

func (f *Figure) isMeasured() bool { return f.Banks != nil || f.Lines != nil }

func (m *meter) Wants(site *trace.Site) bool {
	f := m.bySite[site]
	return f != nil && f.Reason == ""
}

func (m *meter) Access(a *trace.Access) {
	if !m.Wants(a.Site) {
		return
	}
	f := m.bySite[a.Site]
	for loop := range a.Loops {
		if !slices.Contains(f.loops, loop) {
			f.loops = append(f.loops, loop)
		}
	}
	if a.IsRepeat || f.isMeasured() && isWeakEvidence(a) {
		return
	}
	f.IsSampled = f.IsSampled || followsSkippedTrips(a)
	if !a.KeepsThreads() || slices.ContainsFunc(a.Runs, func(run trace.Run) bool { return !run.IsExact }) {
		f.Guard = f.Guard.Or(a.Doubt)
	}
	f.isClipped = f.isClipped || a.IsClipped
	for first := 0; first < a.Threads() && f.Reason == ""; first += m.Wave {
		if a.Space == trace.Workgroup {
			m.countBanks(f, a, first)
		} else {
			m.countLines(f, a, first)
		}
	}
}

// isWeakEvidence reports whether an access rests on trips that were left out, or is a guess that leaves its memref.
func isWeakEvidence(a *trace.Access) bool {
	return followsSkippedTrips(a) || !a.IsCertain() && a.Overrun() != nil
}

func followsSkippedTrips(a *trace.Access) bool {
	return a.Doubt.Kind == varying.Skipped || len(a.Runs) > 0 && a.Runs[0].Address.Cause().Kind == varying.Skipped
}

// giveUp says that a figure depends on what is not known.
func (f *Figure) giveUp(why varying.Cause) {
	f.Banks, f.Lines = nil, nil
	f.Reason = "its addresses depend on " + why.String()
}

// startsWithin returns what unknowns that add some multiple of step can add, modulo a power of two.
func startsWithin(period, step int64) (starts []int64) {
	for start := int64(0); start < period; start += varying.GCD(period, step) {
		starts = append(starts, start)
	}
	return starts
}

func (*meter) Barrier(*ir.Op, trace.Place) {}
func (*meter) Unordered()                  {}
func (*meter) EndBlock(trace.Place)        {}
