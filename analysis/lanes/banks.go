package lanes

import (
	"cmp"
	"fmt"
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/lanes/trace"
	"memref-lsp/analysis/lanes/varying"
)

// BankFigure is how the lanes of a wave collide in the banks of workgroup memory.
type BankFigure struct {
	// Ways is the most words that one phase wants from one bank. 1 is no conflict.
	Ways int
	// ExtraCycles is the most that all phases of all instructions of the access take beyond one each.
	ExtraCycles int
	// Instructions is how many the access becomes.
	Instructions int
	// Worst is the first phase with that many ways.
	Worst Phase

	row pattern // that it is a phase of
}

// Phase is the lanes of an instruction that workgroup memory serves together.
type Phase struct {
	chip.Piece
	Banks    int
	Evidence chip.Evidence
	Lanes    varying.Lanes

	Wave int
	When string // as [trace.Access.When] says, unless it is the first time

	addresses *addresses
	at        int64 // what the instruction adds to those
	isAtomic  bool
}

// addresses has one for each lane of a wave.
type addresses [64]int64

// pattern is a row of an access in one wave. Its addresses count from the start of its buffer.
type pattern struct {
	addresses addresses
	lanes     varying.Lanes
	bytes     int64
}

// Word is a request of some lanes to a bank, which takes one cycle.
type Word struct {
	Bank  int
	Lanes varying.Lanes

	number int64
}

// Words returns the requests of a phase, by bank and then by address.
// Lanes that want the same word share a request, unless they update it atomically.
func (p *Phase) Words() []Word {
	var words []Word
	for lane := range p.Lanes.All() {
		first, last := p.wordsOf(lane)
		for n := first; n <= last; n++ {
			words = append(words, Word{p.bankOf(n), 1 << lane, n})
		}
	}
	slices.SortStableFunc(words, func(a, b Word) int { return cmp.Or(a.Bank-b.Bank, cmp.Compare(a.number, b.number)) })
	merged := words[:0]
	for _, word := range words {
		if last := len(merged) - 1; last >= 0 && merged[last].number == word.number && !p.isAtomic {
			merged[last].Lanes |= word.Lanes
		} else {
			merged = append(merged, word)
		}
	}
	return merged
}

const bankShift = 2 // the logarithm of chip.BankBytes

func (p *Phase) wordsOf(lane int) (first, last int64) {
	start := p.addresses[lane] + p.at
	return start >> bankShift, (start + p.Unit() - 1) >> bankShift
}

func (p *Phase) bankOf(word int64) int { return int(word) & (p.Banks - 1) }

// ways returns the most of [Phase.Words] that go to one bank, without making the list.
func (p *Phase) ways() (ways int) {
	const mostWords = 64 * (chip.MaxAccessBytes/chip.BankBytes + 1)
	// The words of each bank are chained, newest first. A link counts from 1.
	var (
		words        [mostWords]int64
		earlier      [mostWords]uint16
		newest, load [64]uint16
		count        uint16
	)
	for lane := range p.Lanes.All() {
		first, last := p.wordsOf(lane)
		for n := first; n <= last; n++ {
			bank := p.bankOf(n)
			link := newest[bank]
			for link != 0 && words[link-1] != n {
				link = earlier[link-1]
			}
			if link != 0 && !p.isAtomic {
				continue
			}
			words[count], earlier[count] = n, newest[bank]
			count++
			newest[bank] = count
			load[bank]++
			ways = max(ways, int(load[bank]))
		}
	}
	return ways
}

// Busiest returns the first bank that is asked for the most words, and the lanes that ask.
func (p *Phase) Busiest() (bank int, lanes varying.Lanes) {
	var load [64]int
	var askers [64]varying.Lanes
	for _, word := range p.Words() {
		load[word.Bank]++
		askers[word.Bank] |= word.Lanes
		if load[word.Bank] > load[bank] {
			bank = word.Bank
		}
	}
	return bank, askers[bank]
}

// serve returns how the chip serves a row that is promised an alignment.
func (s *Setup) serve(row *pattern, kind trace.Kind, align int64) (f BankFigure) {
	for piece := range s.Chip.Split(chip.Workgroup, row.bytes, align) {
		f.Instructions++
		phases := s.Chip.Phases(piece, kind != trace.Read, s.Wave)
		for at := piece.At; at < piece.At+piece.Bytes; at += piece.Unit() {
			for _, lanes := range phases.Lanes {
				phase := Phase{
					Piece: piece, Banks: phases.Banks, Evidence: phases.Evidence,
					Lanes:     varying.Lanes(lanes) & row.lanes,
					addresses: &row.addresses, at: at, isAtomic: kind == trace.Atomic,
				}
				f.count(&phase)
			}
		}
	}
	return f
}

func (f *BankFigure) count(phase *Phase) {
	if phase.Lanes == 0 {
		return
	}
	ways := phase.ways()
	f.ExtraCycles += ways - 1
	if ways > f.Ways {
		f.Ways, f.Worst = ways, *phase
	}
}

// countBanks measures an access in the wave that starts at a thread.
func (m *meter) countBanks(f *Figure, a *trace.Access, first int) {
	var cycles, instructions int
	for i := range a.Runs {
		run := &a.Runs[i]
		lanes := run.Active.Wave(first, m.Wave)
		if lanes == 0 {
			continue
		}
		shift := run.Address.ShiftIn(first, lanes)
		if shift.Differs {
			f.giveUp(shift.Cause)
			return
		}
		// Moving all lanes by whole words changes nothing, and what fills a word is taken to start one.
		step := shift.Step
		if run.Bytes >= chip.BankBytes {
			step = 0
		}
		var worst BankFigure
		for _, start := range startsWithin(chip.BankBytes, step) {
			row := patternOf(a, run, first, lanes, start)
			served := m.serve(row, a.Kind, a.Align)
			a.Spend(lanes.Len() * int(2+run.Bytes/2))
			m.keep(f, a, first, row, served)
			worst.ExtraCycles, worst.Instructions = max(worst.ExtraCycles, served.ExtraCycles), served.Instructions
		}
		cycles += worst.ExtraCycles
		instructions += worst.Instructions
	}
	if instructions > 0 {
		f.Banks.ExtraCycles = max(f.Banks.ExtraCycles, cycles)
		f.Banks.Instructions = max(f.Banks.Instructions, instructions)
	}
}

func patternOf(a *trace.Access, run *trace.Run, first int, lanes varying.Lanes, shift int64) *pattern {
	row := &pattern{lanes: lanes, bytes: run.Bytes}
	if buffer := a.Buffer(run.Address.KnownPart(first + lanes.Min())); buffer != nil {
		shift -= buffer.Start
	}
	for lane := range lanes.All() {
		row.addresses[lane] = run.Address.KnownPart(first+lane) + shift
	}
	return row
}

// keep remembers a row if it is the worst so far, or among the first.
func (m *meter) keep(f *Figure, a *trace.Access, first int, row *pattern, served BankFigure) {
	isFirst := f.Banks == nil
	if isFirst {
		f.Banks = new(BankFigure)
	}
	isWorst := served.Ways > f.Banks.Ways
	if isWorst {
		f.Banks.Ways, f.Banks.Worst, f.Banks.row = served.Ways, served.Worst, *row
		f.Banks.Worst.Wave = first / m.Wave
	}
	if isWorst && !isFirst {
		f.Banks.Worst.When = a.When(first + served.Worst.Lanes.Min())
	}
	if isWorst && m.keptPatterns > 0 || len(f.patterns) < m.keptPatterns {
		f.patterns = append(f.patterns, *row)
	}
}

// Instruction names the one with the worst phase, of an access that has a [BankFigure].
func (f *Figure) Instruction() string {
	switch piece := f.Banks.Worst.Piece; {
	case f.Kind == trace.Atomic:
		return fmt.Sprintf("an atomic of %d bits", 8*piece.Bytes)
	case f.Move != nil && f.Move.Distances == "":
		return fmt.Sprintf("a %s of %d bits", f.Kind, 8*piece.Bytes)
	default:
		return f.Chip.WorkgroupMnemonic(piece, f.Kind == trace.Write)
	}
}

// WithAlignment returns the widest alignment that the worst row of a [BankFigure] has, and its ways if the op
// promised that.
func (f *Figure) WithAlignment() (align int64, ways int) {
	row := f.Banks.row
	align = varying.GCD(chip.MaxAccessBytes, row.bytes)
	for lane := range row.lanes.All() {
		align = varying.GCD(align, row.addresses[lane])
	}
	return align, f.serve(&row, f.Kind, max(align, f.Align)).Ways
}
