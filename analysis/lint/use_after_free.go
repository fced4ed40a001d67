package lint

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

var useAfterFree = Check{
	Code:     "use-after-free",
	Severity: source.Warning,
	Summary:  "A buffer is read, written, returned or passed to a function after it is freed.",
	onOp:     checkUseAfterFree,
}

func checkUseAfterFree(p *pass, op *ir.Op) {
	if p.freed == nil {
		return
	}
	switch {
	case op.Has(ir.ReturnLike) && op.Parent().Has(ir.FunctionLike):
		checkHandedOn(p, op, "returned")
	case op.Def.Call != nil:
		checkHandedOn(p, op, "passed on")
	}
	for _, a := range p.accesses {
		if a.writes && checkAlive(p, a.Use, "written") || !a.writes && checkAlive(p, a.Use, "read") {
			return
		}
	}
}

func checkHandedOn(p *pass, op *ir.Op, how string) {
	for i := range op.Uses {
		if use := &op.Uses[i]; ir.IsMemRef(use.Type) && checkAlive(p, use, how) {
			return
		}
	}
}

// checkAlive reports whether it has found a fault.
func checkAlive(p *pass, use *ir.Use, how string) bool {
	m := p.At(use)
	by := p.freer(m)
	if by == nil || freesLater(by) {
		return false
	}
	p.report(use.Span(), "%s is %s after %s has freed it", subject(use, m), how, by.Name()).Note(by.NameSpan(), "freed here")
	return true
}

// freesLater reports whether a free is asynchronous, and so happens when its tokens say.
func freesLater(op *ir.Op) bool {
	token := op.Effect(ir.Free).Token
	return token != "" && len(op.ResultGroup(token)) > 0
}
