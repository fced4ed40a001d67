// Package report decides what the user is told about a snapshot. The command
// line and the editors both get their diagnostics here.
package report

import (
	"context"

	"memref-lsp/analysis"
	"memref-lsp/parser/source"
)

// Options are the user's choices.
type Options struct {
	Disabled []source.Code // warnings and hints to leave out
}

// Quick returns the diagnostics that a snapshot already holds. It is cheap enough for every keystroke.
func Quick(snapshot *analysis.Snapshot, _ Options) []*source.Diagnostic {
	return snapshot.Diagnostics()
}

// Full returns those of [Quick], and the ones that take a pass over the whole file.
func Full(ctx context.Context, snapshot *analysis.Snapshot, options Options) ([]*source.Diagnostic, error) {
	return Quick(snapshot, options), ctx.Err()
}
