// Package lint finds what MLIR accepts but is provably wrong when its line
// runs. Each check is one file; walk.go goes through the code and tells it what is known.
package lint

import (
	"context"
	"slices"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// Check is one kind of warning or hint.
type Check struct {
	Code     source.Code
	Severity source.Severity
	Summary  string

	// onOp sees each valid op that handles a memref and may run, after those that run before it.
	onOp func(p *pass, op *ir.Op)
	// onScope sees each function or module once its ops are done.
	onScope func(p *pass, scope *ir.Op)
}

// Checks lists all that [Run] can report.
var Checks = []Check{
	outOfBounds, viewOutOfBounds,
	useAfterFree, doubleFree, invalidFree, stackEscape, constantStore, allocaInLoop,
	falseCast, lostOffset, falseAlignment, overlappingCopy, sizeOverflow, subByteVector, bufferTooLarge,
	leak, unusedValue,
}

// Run returns what the checks find, in the order of the text. It fails only if ctx ends.
func Run(ctx context.Context, snapshot *analysis.Snapshot) ([]*source.Diagnostic, error) {
	var found []*source.Diagnostic
	for _, section := range snapshot.Sections {
		found = append(found, checkScope(ctx, snapshot, section.Root)...)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	slices.SortStableFunc(found, func(a, b *source.Diagnostic) int { return a.Span.Start - b.Span.Start })
	return found, nil
}
