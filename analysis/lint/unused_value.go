package lint

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// CodeUnused marks code that could be deleted, which editors fade.
const CodeUnused source.Code = "unused-value"

var unusedValue = Check{
	Code:     CodeUnused,
	Severity: source.Hint,
	Summary:  "An op has no effect, and nothing uses its results.",
	onScope:  checkUnused,
}

func checkUnused(p *pass, _ *ir.Op) {
	for op := range p.survey.unused {
		p.report(op.Result().Span(), "%s is never used, and %s has no other effect", op.Result().Name(), op.Name())
	}
}

func onlyGivesResults(op *ir.Op) bool {
	return op.Has(ir.Pure) && len(op.Regions) == 0 && len(op.Results) > 0 && op.Result().Name() != ""
}
