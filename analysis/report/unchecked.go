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

// unchecked goes by the syntax, as building every op would cost as much as opening the file.
func unchecked(snapshot *analysis.Snapshot) (hints []*source.Diagnostic) {
	seen := map[string]bool{}
	for _, section := range snapshot.Sections {
		for start, node := range section.Body().Node.NotCustom() {
			prefix, _, hasPrefix := strings.Cut(node.Name, ".")
			isKnown := snapshot.Registry.Lookup(node.Name) != nil || dialect.IsRemoved(node.Name)
			if !hasPrefix || seen[prefix] || isKnown {
				continue
			}
			op := section.Body().Innermost(section.Banner.End + start)
			if !snapshot.Invalid(op) {
				seen[prefix] = true
				hints = append(hints, uncheckedHint(snapshot, op))
			}
		}
	}
	return hints
}

func uncheckedHint(snapshot *analysis.Snapshot, op *ir.Op) *source.Diagnostic {
	what := "the dialect " + source.Quote(op.Dialect()) + " is unknown, so its ops are"
	if snapshot.Registry.Has(op.Dialect()) {
		what = fmt.Sprintf("only some ops of %s are known; others, like this one, are", op.Dialect())
	}
	message := what + " not checked. Known ops inside them are"
	return &source.Diagnostic{Span: op.NameSpan(), Severity: source.Hint, Code: CodeUnchecked, Message: message}
}
