package lanes

import (
	"cmp"
	"math/bits"
	"slices"

	"memref-lsp/analysis/lanes/trace"
	"memref-lsp/analysis/lanes/varying"
)

// LineFigure is the first wave to touch the most cache lines.
type LineFigure struct {
	Count     int
	LineBytes int64
	UsedBytes int64
	// Extents are what its lanes touch, in the order of their addresses.
	Extents []Extent

	Wave int
	When string // as [trace.Access.When] says, unless it is the first time
}

// Extent is the bytes [Start, End) that a lane touches.
type Extent struct {
	Start, End int64
	Lane       int
}

// Used returns the share of the fetched bytes that the wave wants.
func (f *LineFigure) Used() float64 {
	return float64(f.UsedBytes) / float64(int64(f.Count)*f.LineBytes)
}

// IsPoor reports whether half of what is fetched is wasted, and not only for a start in the middle of a line.
func (f *LineFigure) IsPoor() bool {
	fewest := (f.UsedBytes + f.LineBytes - 1) / f.LineBytes
	return f.Used() <= 0.5 && int64(f.Count) > fewest+1
}

// countLines measures an access in the wave that starts at a thread.
func (m *meter) countLines(f *Figure, a *trace.Access, first int) {
	if len(a.Runs) > 1 && a.Spacing.Kind != varying.NoCause {
		f.giveUp(a.Spacing)
		return
	}
	shift := m.collectExtents(a, first)
	if shift.Differs {
		f.giveUp(shift.Cause)
		return
	}
	if len(m.extents) == 0 {
		return
	}
	line, _ := m.Chip.CacheLine()
	starts := startsWithin(line, shift.Step)
	if len(starts) > 1 {
		f.Shift = f.Shift.Or(shift.Cause)
	}
	a.Spend(len(m.extents) * (4 + len(starts)))
	for _, start := range starts {
		count := linesTouched(m.extents, start, line)
		if f.Lines != nil && count <= f.Lines.Count {
			continue
		}
		isFirst := f.Lines == nil
		f.Lines = &LineFigure{Count: count, LineBytes: line, UsedBytes: bytesTouched(m.extents), Wave: first / m.Wave}
		if !isFirst {
			f.Lines.When = a.When(first + m.extents[0].Lane)
		}
		for _, e := range m.extents {
			f.Lines.Extents = append(f.Lines.Extents, Extent{e.Start + start, e.End + start, e.Lane})
		}
	}
}

// collectExtents puts those of a wave in order, with each unknown taken as 0, and returns what the unknowns add.
func (m *meter) collectExtents(a *trace.Access, first int) (shift varying.Shift) {
	m.extents = m.extents[:0]
	var all varying.Lanes
	for i := range a.Runs {
		run := &a.Runs[i]
		lanes := run.Active.Wave(first, m.Wave)
		all |= lanes
		for lane := range lanes.All() {
			start := run.Address.KnownPart(first + lane)
			m.extents = append(m.extents, Extent{start, start + run.Bytes, lane})
		}
	}
	if all == 0 {
		return shift
	}
	slices.SortFunc(m.extents, func(a, b Extent) int { return cmp.Or(cmp.Compare(a.Start, b.Start), a.Lane-b.Lane) })
	return a.Runs[0].Address.ShiftIn(first, all)
}

// linesTouched counts the lines under some extents, which are in order and of one length, once they are shifted.
func linesTouched(extents []Extent, shift, line int64) (count int) {
	log := bits.TrailingZeros64(uint64(line))
	next := (extents[0].Start + shift) >> log
	for _, e := range extents {
		first, end := max((e.Start+shift)>>log, next), (e.End+shift-1)>>log+1
		count += int(max(end-first, 0))
		next = max(next, end)
	}
	return count
}

func bytesTouched(extents []Extent) int64 { return int64(linesTouched(extents, 0, 1)) }
