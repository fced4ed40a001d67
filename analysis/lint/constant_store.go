package lint

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/values/origin"
	"memref-lsp/parser/source"
)

var constantStore = Check{
	Code:     "constant-store",
	Severity: source.Warning,
	Summary:  "A constant global is written.",
	onOp:     checkConstantStore,
}

func checkConstantStore(p *pass, op *ir.Op) {
	for _, a := range p.accesses {
		if !a.writes {
			continue
		}
		reportIfConstant(p, a.Use, op.Name())
		if a.Indices == "" && op.Def.LoopNest == nil && op.Def.Copy == nil || isMasked(op) {
			continue // it may write nothing
		}
		p.noteWrite(a.Use, p.nonEmpty(op))
	}
	for f := range p.calledFacts(writesArgument) {
		p.noteWrite(f.operand(), f.provided)
		if !noneNegative(f.provided) {
			continue
		}
		if d := reportIfConstant(p, f.operand(), f.call.callee.String()); d != nil {
			d.Note(p.siteOf(f), "it is written here")
		}
	}
}

// reportIfConstant returns the warning, or nil if there is none.
func reportIfConstant(p *pass, use *ir.Use, writer string) *source.Diagnostic {
	m := p.At(use)
	if m.Kind != origin.Constant {
		return nil
	}
	get := m.Maker.Op
	d := p.report(use.Span(), "%s writes to %s, which is in the constant global %s",
		writer, use.Ref(), get.Attr(get.Def.GetsGlobal))
	return d.Note(p.Tracer.Of(m.Maker).Symbol.SymbolSpan(), "declared constant here")
}
