// Package lint finds what MLIR accepts but is provably wrong when its line runs.
//
// Each check is one file. walk.go goes through the code and tells the checks what is known, and
// survey.go then finds how each buffer is used. summary.go says what a caller learns of a
// function, and cache.go keeps that and the function's findings for the next version.
package lint

import (
	"context"
	"slices"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// Check is one kind of warning or hint.
type Check struct {
	Code     source.Code
	Severity source.Severity
	Summary  string

	// onOp sees each valid op that handles a memref or calls, and that may run, after those that run before it.
	onOp func(p *pass, op *ir.Op)
	// onScope sees each function or module once its ops are done and surveyed.
	onScope func(p *pass, scope *ir.Op)
}

// Checks lists all that [Run] can report.
var Checks = []Check{
	outOfBounds, viewOutOfBounds,
	useAfterFree, doubleFree, invalidFree, stackEscape, constantStore, allocaInLoop, uninitializedRead,
	falseCast, lostOffset, falseAlignment, overlappingCopy, sizeOverflow, subByteVector, bufferTooLarge,
	leak, unusedValue,
}

// Run returns what the checks find, in the order of the text. It fails only if ctx ends.
// After an edit, it checks only the functions whose text or whose callees' summaries have changed.
func Run(ctx context.Context, snapshot *analysis.Snapshot) ([]*source.Diagnostic, error) {
	return newRun(ctx, snapshot).checkFile()
}

// run is the work on one version of a file.
type run struct {
	ctx      context.Context
	snapshot *analysis.Snapshot
	errors   []int // where they start, in order

	before  map[*parser.Node]*outcome // of the functions of an earlier version
	now     map[int]*outcome          // by where each function starts; nil while it is being checked
	depth   int                       // of the calls being followed
	checked int                       // the functions whose earlier outcome did not do
	found   []*source.Diagnostic
}

func newRun(ctx context.Context, snapshot *analysis.Snapshot) *run {
	r := &run{ctx: ctx, snapshot: snapshot, before: earlierOutcomes(snapshot), now: map[int]*outcome{}}
	for _, d := range snapshot.Diagnostics() {
		if analysis.IsError(d) {
			r.errors = append(r.errors, d.Span.Start)
		}
	}
	slices.Sort(r.errors)
	return r
}

func (r *run) checkFile() ([]*source.Diagnostic, error) {
	for _, section := range r.snapshot.Sections {
		r.checkScope(section.Root)
	}
	if err := r.ctx.Err(); err != nil {
		return nil, err
	}
	keepOutcomes(r.snapshot, r.now)
	slices.SortStableFunc(r.found, func(a, b *source.Diagnostic) int { return a.Span.Start - b.Span.Start })
	return r.found, nil
}

// checkScope adds the findings of a function or a module, and of those in it.
func (r *run) checkScope(scope *ir.Op) {
	var nested []int
	if scope.Has(ir.FunctionLike) {
		o := r.outcomeOf(scope)
		r.found = append(r.found, r.placed(o, scope)...)
		nested = o.nested
	} else {
		p := newPass(r, scope)
		p.checkAll()
		r.found = append(r.found, p.found...)
		nested = p.survey.nested
	}
	for _, offset := range nested {
		r.checkScope(r.snapshot.OpAt(scope.Span().Start + offset))
	}
}
