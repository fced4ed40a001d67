package lint

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

var leak = Check{
	Code:     "leak",
	Severity: source.Hint,
	Summary:  "A heap buffer is neither freed nor handed to anything that could free it.",
	onScope:  checkLeaks,
}

func checkLeaks(p *pass, scope *ir.Op) {
	for v := range p.survey.unkept {
		// Other memory spaces are often static, and have no dealloc.
		if ir.SpaceOf(v.Type) == nil && v.Name() != "" {
			p.report(v.Span(), "%s is never freed", v.Name()).
				Note(scope.SymbolSpan(), "nothing here frees it or hands it on")
		}
	}
}
