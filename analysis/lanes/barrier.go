package lanes

import (
	"slices"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/trace"
	"memref-lsp/parser/source"
)

// barriers finds those that only some threads of a block reach.
//
// AMD's own barriers count waves, so a kernel may let some waves run one barrier ahead of the others.
// That is wrong only if the waves end with different counts.
type barriers struct {
	*prover
	passed        [chip.MaxThreads]int // by the first thread of each wave: the barriers that not all waves came to
	first         *source.Diagnostic   // about the first of those
	isUncounted   bool                 // some barrier may have been passed that passed lacks
	dependsOnWave bool
}

// partial notes a barrier that some threads may not reach.
func (b *barriers) partial(op *ir.Op, at trace.Place) {
	countsWaves := op.Def.Barrier.CountsWaves
	b.dependsOnWave = b.dependsOnWave || countsWaves
	if !countsWaves || splitsWave(at) {
		b.isUncounted = true
		if at.Active != at.All() && at.ExcludesOthers() {
			b.report(b.describe(op, at))
		}
		return
	}
	if !at.IsCertain() || at.Branch != nil {
		b.isUncounted = true
		return
	}
	for thread := 0; thread < at.Threads(); thread += at.Wave() {
		if at.Active.Has(thread) {
			b.passed[thread/at.Wave()]++
		}
	}
	if b.first == nil {
		b.first = b.describe(op, at)
	}
}

func splitsWave(at trace.Place) bool {
	all := at.All()
	for first := 0; first < at.Threads(); first += at.Wave() {
		if lanes := at.Active.Wave(first, at.Wave()); lanes != 0 && lanes != all.Wave(first, at.Wave()) {
			return true
		}
	}
	return false
}

func (b *barriers) endBlock(at trace.Place) {
	passed := b.passed[:(at.Threads()+at.Wave()-1)/at.Wave()]
	if b.first != nil && !b.isUncounted && at.IsCertain() && slices.Min(passed) != slices.Max(passed) {
		b.report(b.first)
	}
	clear(passed)
	b.first, b.isUncounted = nil, false
}

func (b *barriers) describe(op *ir.Op, at trace.Place) *source.Diagnostic {
	quantity := "only"
	if !at.KeepsThreads() {
		quantity = "at most"
	}
	d := warningf(op.NameSpan(), CodeDivergentBarrier, "%s %d of %d threads reach this barrier%s; %s does not",
		quantity, at.Active.Len(), at.Threads(), at.When(), at.Thread(at.All().Without(at.Active).Min()))
	if at.Guard != nil {
		d.Note(at.Guard.NameSpan(), "the threads part here")
	}
	return b.noteBlock(d)
}
