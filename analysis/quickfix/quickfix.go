// Package quickfix finds the quick fixes that take a search through the file, and
// so are worked out only when someone asks.
package quickfix

import (
	"iter"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Fixes returns all fixes of one of a snapshot's diagnostics, the best first.
func Fixes(snapshot *analysis.Snapshot, d *source.Diagnostic) []source.Fix {
	switch d.Code {
	case analysis.CodeUndefined, ir.CodeSymbol:
		if len(d.Fixes) == 0 {
			return respell(snapshot, d)
		}
	case ir.CodeOldSpelling:
		if len(d.Fixes) == 0 {
			return modernize(snapshot, d)
		}
	case analysis.CodeUseType, dialect.CodeViewType:
		if fixes := retypings(snapshot, d); len(fixes) > 0 {
			return fixes
		}
	case lanes.CodeBankConflict:
		return padRows(snapshot, d)
	case ir.CodeSignature:
		if len(d.Fixes) == 0 {
			return bridgesAlone(snapshot, d)
		}
	}
	return d.Fixes
}

// respell offers the one name in scope that is close to an undefined one.
func respell(snapshot *analysis.Snapshot, d *source.Diagnostic) []source.Fix {
	op, written := snapshot.OpAt(d.Culprit().Start), snapshot.Text.Slice(d.Culprit())
	var names iter.Seq[string]
	switch {
	case op.Block == nil:
		return nil
	case strings.HasPrefix(written, "%"):
		names = valuesFor(op, d.Culprit())
	case strings.HasPrefix(written, "^"):
		names = labels(op.Block.Region)
	case strings.HasPrefix(written, "@") && d.Culprit() != op.SymbolSpan():
		names = symbols(op)
	default:
		return nil
	}
	if meant := source.Closest(written, names); meant != "" {
		return []source.Fix{{Title: "Write " + meant, Edits: []source.Edit{{Span: d.Culprit(), Text: meant}}}}
	}
	return nil
}

// valuesFor yields the values in scope that have the type of the operand at a span.
func valuesFor(op *ir.Op, at source.Span) iter.Seq[string] {
	var want ir.Type
	for i := range op.Uses {
		if op.Uses[i].Span() == at {
			want = op.Uses[i].Type
		}
	}
	return func(yield func(string) bool) {
		for v := range op.Visible {
			if (v.Type == want || v.Type == nil || want == nil) && !yield(v.Ref()) {
				return
			}
		}
	}
}

func labels(region *ir.Region) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, block := range region.Blocks[1:] {
			if !yield(block.Label.Name) {
				return
			}
		}
	}
}

func symbols(op *ir.Op) iter.Seq[string] {
	return func(yield func(string) bool) {
		for symbol := range op.VisibleSymbols {
			if !yield(lex.SymbolToken(symbol.SymbolName())) {
				return
			}
		}
	}
}
