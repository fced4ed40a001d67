package report

import (
	"fmt"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// CodeUnchecked marks the first foreign op of each dialect.
const CodeUnchecked source.Code = "unchecked"

func isForeign(op *ir.Op) bool { return dialect.Lookup(op.Name()) == nil }

func unchecked(snapshot *analysis.Snapshot) (hints []*source.Diagnostic) {
	seen, partlyKnown := map[string]bool{}, map[string]bool{}
	for def := range dialect.All() {
		name, _, _ := strings.Cut(def.Name, ".")
		partlyKnown[name] = true
	}
	for _, section := range snapshot.Sections {
		for op := range section.Root.Walk() {
			if op.Def != nil || seen[op.Dialect()] || op.Dialect() == op.Name() || !isForeign(op) || snapshot.Invalid(op) {
				continue
			}
			seen[op.Dialect()] = true
			what := "the dialect " + source.Quote(op.Dialect()) + " is unknown, so its ops are"
			if partlyKnown[op.Dialect()] {
				what = fmt.Sprintf("only some ops of %s are known; others, like this one, are", op.Dialect())
			}
			hints = append(hints, &source.Diagnostic{
				Span: op.NameSpan(), Severity: source.Hint, Code: CodeUnchecked, Message: what + " not checked. Known ops inside them are",
			})
		}
	}
	return hints
}
