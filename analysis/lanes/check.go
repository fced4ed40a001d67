package lanes

import (
	"context"
	"fmt"
	"slices"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/trace"
	"memref-lsp/parser/source"
)

// The codes. Those of bounds are the lints' too, and those of races and barriers the interpreter's.
const (
	CodeDataRace         source.Code = "data-race"
	CodeDivergentBarrier source.Code = "divergent-barrier"
	CodeWorkgroupMemory  source.Code = "workgroup-memory"
	CodeBankConflict     source.Code = "bank-conflict"

	codeOutOfBounds     source.Code = "out-of-bounds"
	codeViewOutOfBounds source.Code = "view-out-of-bounds"
)

// Codes lists those that only kernels get.
var Codes = []source.Code{CodeDataRace, CodeDivergentBarrier, CodeWorkgroupMemory, CodeBankConflict}

// maxFileSteps is after how many steps no more kernels of a file are checked.
const maxFileSteps = 200_000_000

// Check returns the warnings and hints of a file's kernels. It fails only if ctx ends.
// After an edit, it follows only the kernels that have changed.
func Check(ctx context.Context, snapshot *analysis.Snapshot, options Options) ([]*source.Diagnostic, error) {
	var found []*source.Diagnostic
	var steps int64
	kept := newCache(snapshot)
	for _, section := range snapshot.Sections {
		for _, k := range candidatesIn(snapshot, section) {
			if !k.isEntry || steps > maxFileSteps {
				continue
			}
			o := kept.outcomeOf(k, options, func() outcome { return k.check(ctx, options) })
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			steps += o.steps
			found = append(found, o.found...)
			found = append(found, k.checkDynamicMemory(o.memoryBytes)...)
		}
	}
	kept.save()
	return withoutRepeats(found), nil
}

// outcome is what the checks make of one kernel.
type outcome struct {
	found       []*source.Diagnostic
	memoryBytes int64
	steps       int64
}

func (k *Kernel) check(ctx context.Context, options Options) outcome {
	o := outcome{memoryBytes: k.survey().memory.peak}
	if d := k.checkMemory(); d != nil {
		o.found = append(o.found, d)
	}
	effort := Casual
	effort.Speculates = false
	for _, l := range k.launches {
		found, steps := k.prove(ctx, l, shared(effort, len(k.launches)))
		o.found = append(o.found, found...)
		o.steps += steps
	}
	if setup := k.Setup(options); !setup.IsBlockGuessed {
		isShared := func(s *trace.Site) bool { return s.Space == trace.Workgroup && s.Kind != trace.Atomic }
		m := newMeter(setup, k.sitesWhere(isShared))
		o.steps += m.follow(ctx, effort)
		o.found = append(o.found, conflictHints(m.figures)...)
	}
	return o
}

// prove returns what is wrong with a launch for each size that a wave may have.
func (k *Kernel) prove(ctx context.Context, l launch, effort trace.Effort) (found []*source.Diagnostic, steps int64) {
	for i, wave := range k.possibleWaves() {
		p := newProver(k, l)
		summary := k.program.Run(ctx, l.of(k.Op, wave), effort, p)
		steps += summary.Steps
		if i == 0 {
			found = p.found
		}
		found = slices.DeleteFunc(found, func(d *source.Diagnostic) bool { return !p.has(d.Span, d.Code) })
		// Threads of different wide waves are of different narrow ones too.
		if len(found) == 0 || !summary.ReadsWave && !p.barriers.dependsOnWave {
			break
		}
	}
	return found, steps
}

// prover is the [trace.Observer] that finds what is certain to go wrong.
type prover struct {
	kernel   *Kernel
	launch   launch
	found    []*source.Diagnostic
	reported map[finding]bool
	overruns map[*trace.Site]*trace.Overrun // of the latest access, or the first that was proved

	races    races
	barriers barriers
}

type finding struct {
	span source.Span
	code source.Code
}

func newProver(k *Kernel, l launch) *prover {
	p := &prover{kernel: k, launch: l, reported: map[finding]bool{}, overruns: map[*trace.Site]*trace.Overrun{}}
	p.races = newRaces(p)
	p.barriers.prover = p
	return p
}

func (p *prover) has(span source.Span, code source.Code) bool { return p.reported[finding{span, code}] }

func (p *prover) report(d *source.Diagnostic) {
	if !p.has(d.Span, d.Code) {
		p.reported[finding{d.Span, d.Code}] = true
		p.found = append(p.found, d)
	}
}

func (p *prover) Wants(*trace.Site) bool { return true }

func (p *prover) Access(a *trace.Access) {
	overrun := p.overruns[a.Site]
	if overrun != nil && overrun.IsProven {
		return
	}
	if !a.IsRepeat {
		overrun = a.Overrun()
		p.overruns[a.Site] = overrun
	}
	switch {
	case overrun == nil:
		p.races.access(a)
	case overrun.IsProven:
		p.reportOverrun(a, overrun)
	}
}

func (p *prover) Barrier(op *ir.Op, at trace.Place) {
	p.races.fence(op.Def.Barrier.Fences)
	if at.Active != at.All() || !at.KeepsThreads() {
		p.races.stop() // waves may now be at different barriers, so the text no longer orders them
		p.barriers.partial(op, at)
	}
}

func (p *prover) Unordered() {
	p.races.fence(ir.AllMemory)
	p.barriers.isUncounted = true
}

func (p *prover) EndBlock(at trace.Place) {
	p.races.endBlock()
	p.barriers.endBlock(at)
}

// noteBlock says how many threads a warning counts on.
func (p *prover) noteBlock(d *source.Diagnostic) *source.Diagnostic {
	if !p.launch.hasBlock() {
		return d
	}
	return d.Note(p.kernel.Op.SymbolSpan(),
		fmt.Sprintf("a block has %s threads, by %s", Sizes(p.launch.block), p.launch.blockOrigin))
}

// Sizes words those of a block, as in "256" or "32×8".
func Sizes(block [3]int64) string {
	switch {
	case block[2] != 1:
		return fmt.Sprintf("%d×%d×%d", block[0], block[1], block[2])
	case block[1] != 1:
		return fmt.Sprintf("%d×%d", block[0], block[1])
	}
	return fmt.Sprint(block[0])
}

func warningf(span source.Span, code source.Code, format string, args ...any) *source.Diagnostic {
	return &source.Diagnostic{Span: span, Severity: source.Warning, Code: code, Message: fmt.Sprintf(format, args...)}
}

// withoutRepeats keeps the first of what several launches, or several callers of a function, have found.
func withoutRepeats(found []*source.Diagnostic) []*source.Diagnostic {
	seen := map[finding]bool{}
	return slices.DeleteFunc(found, func(d *source.Diagnostic) bool {
		isRepeat := seen[finding{d.Span, d.Code}]
		seen[finding{d.Span, d.Code}] = true
		return isRepeat
	})
}
