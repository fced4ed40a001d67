package lint

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/values/origin"
	"memref-lsp/parser/source"
)

var stackEscape = Check{
	Code:     "stack-escape",
	Severity: source.Warning,
	Summary:  "A function or an alloca_scope returns a buffer on its own stack.",
	onOp:     checkStackEscape,
}

func checkStackEscape(p *pass, op *ir.Op) {
	if !op.Has(ir.ReturnLike) {
		return
	}
	for i := range op.Uses {
		use := &op.Uses[i]
		if !ir.IsMemRef(use.Type) {
			continue
		}
		// Where paths meet in an alloca_scope, one of them may bring a buffer from outside.
		m, scope := p.At(use), op.Parent()
		mayBeFromOutside := !scope.Has(ir.FunctionLike) && m.Buffer != m.Maker
		if m.Kind != origin.Stack || mayBeFromOutside || stackScope(m.Maker.Op) != scope {
			continue
		}
		p.report(use.Span(), "%s is on the stack of this %s, and is gone once that ends",
			subject(use, m), scope.Name()).
			Note(m.Maker.Span(), "allocated here")
	}
}

// stackScope returns the function or the alloca_scope at whose end an alloca is gone at the latest.
func stackScope(alloca *ir.Op) *ir.Op {
	for outer := range alloca.Ancestors() {
		if outer.Has(ir.StackScope | ir.Isolated) {
			return outer
		}
	}
	return nil
}
