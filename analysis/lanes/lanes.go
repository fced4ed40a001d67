// Package lanes says what the lanes of a wave touch in a kernel, and what is wrong with that.
//
// Package trace follows the threads. Here, meter.go turns their addresses into bank conflicts and cache
// lines, check.go into warnings, and cure.go into a better layout. Package explain words the figures.
package lanes

import (
	"context"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/trace"
	"memref-lsp/analysis/lanes/varying"
)

// Figure is what one access costs, at its worst in any wave and on any trip that was followed.
type Figure struct {
	*trace.Site
	*Setup

	Banks *BankFigure // nil unless it is in workgroup memory, and its addresses are known
	Lines *LineFigure // nil unless it is in global memory, and its addresses are known
	// Reason says why both are nil.
	Reason string

	// IsSampled says that it may change with trips or blocks that were not followed.
	IsSampled bool
	// Guard is why it is not known which lanes take part, so that all which may were counted.
	Guard varying.Cause
	// Shift is why it is not known where a wave's bytes start, so that the worst start was counted.
	Shift varying.Cause

	loops     []*ir.Op  // that it varies with
	patterns  []pattern // some of its addresses, to try other layouts on
	isClipped bool
}

// The efforts for a report on the command line, for a hover, and for what is shown after each edit.
var (
	Thorough = trace.Effort{Steps: 20_000_000, MaxSteps: 400_000_000, MaxTrips: 4096, Speculates: true}
	Prompt   = trace.Effort{Steps: 1_500_000, MaxSteps: 16_000_000, MaxTrips: 256, Speculates: true}
	Casual   = trace.Effort{Steps: 300_000, MaxSteps: 12_000_000, MaxTrips: 128, Speculates: true}
)

// Measure returns the figures of the wanted accesses, in the order of the text. If ctx ends, they lack some.
func (k *Kernel) Measure(
	ctx context.Context, options Options, effort trace.Effort, wants func(*trace.Site) bool,
) []*Figure {
	m := newMeter(k.Setup(options), k.sitesWhere(wants))
	m.follow(ctx, effort)
	return m.figures
}
