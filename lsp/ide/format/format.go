// Package format lays out MLIR text. It changes only blanks, and never joins or breaks lines.
package format

import (
	"slices"

	"memref-lsp/analysis"
	"memref-lsp/parser/source"
)

// Edits returns the edits that indent each line by its nesting, with unit as one level,
// trim its end, and space the known ops on it as MLIR prints them.
func Edits(s *analysis.Snapshot, unit string) []source.Edit {
	text := s.Text.String()
	return source.InOrder(slices.Concat(indentEdits(s, text, unit), spacingEdits(s, text)))
}
