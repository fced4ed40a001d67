package lanes

import (
	"fmt"

	"memref-lsp/parser/source"
)

// conflictHints returns one for each access whose lanes collide.
func conflictHints(figures []*Figure) (hints []*source.Diagnostic) {
	for _, f := range figures {
		if f.Banks == nil || f.Banks.Ways == 1 {
			continue
		}
		bank, lanes := f.Banks.Worst.Busiest()
		cost := "a wave " + source.Count(f.Banks.ExtraCycles, "extra cycle")
		hints = append(hints, &source.Diagnostic{
			Span: f.Op.NameSpan(), Severity: source.Hint, Code: CodeBankConflict, Data: f.Chip.Name,
			Message: fmt.Sprintf("%d-way bank conflict on %s: %s want different words of bank %d, which costs %s",
				f.Banks.Ways, f.Chip.Name, lanes, bank, cost),
		})
	}
	return hints
}
