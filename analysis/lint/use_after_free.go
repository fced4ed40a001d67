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
	case op.Effect(ir.Capture) != nil:
		checkHandedOn(p, op, "used")
	}
	for _, a := range p.accesses {
		how := "read"
		if a.writes {
			how = "written"
		}
		if checkAlive(p, a.Use, how) {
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
	freed := p.releaseOf(m)
	if freed == nil || freed.later {
		return false
	}
	d := p.report(use.Span(), "%s is %s after %s has freed it", subject(use, m), how, freed.who)
	freed.explain(d.Note(freed.at, "freed here"))
	return true
}
