package lint

import (
	"slices"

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

func checkUnused(p *pass, scope *ir.Op) {
	var pure []*ir.Op
	used := map[*ir.Op]bool{}
	for op := range p.opsIn(scope) {
		for i := range op.Uses {
			if v := op.Uses[i].Value(); v != nil {
				used[v.Op] = true
			}
		}
		if op.Has(ir.Pure) && len(op.Regions) == 0 && len(op.Results) > 0 && op.Result().Name() != "" {
			pure = append(pure, op)
		}
	}
	for _, op := range slices.DeleteFunc(pure, func(op *ir.Op) bool { return used[op] || !p.Understood(op) }) {
		p.report(op.Result().Span(), "%s is never used, and %s has no other effect", op.Result().Name(), op.Name())
	}
}
