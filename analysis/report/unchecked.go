package report

import (
	"fmt"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// CodeUnchecked marks the first foreign op of each dialect.
const CodeUnchecked source.Code = "unchecked"

func isForeign(op *ir.Op) bool { return op.Definition() == nil }

func unchecked(snapshot *analysis.Snapshot) (hints []*source.Diagnostic) {
	seen := map[string]bool{}
	for _, section := range snapshot.Sections {
		for op := range section.Root.Walk() {
			if !isForeign(op) || seen[op.Dialect()] || op.Dialect() == op.Name() || snapshot.Invalid(op) {
				continue
			}
			seen[op.Dialect()] = true
			what := "the dialect " + source.Quote(op.Dialect()) + " is unknown, so its ops are"
			if snapshot.Registry.Has(op.Dialect()) {
				what = fmt.Sprintf("only some ops of %s are known; others, like this one, are", op.Dialect())
			}
			hints = append(hints, &source.Diagnostic{
				Span: op.NameSpan(), Severity: source.Hint, Code: CodeUnchecked,
				Message: what + " not checked. Known ops inside them are",
			})
		}
	}
	return hints
}
