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
		if m := p.At(a.Use); a.writes && m.Kind == origin.Constant {
			global := p.Tracer.Of(m.Maker).Symbol
			p.report(a.Span(), "%s writes to %s, which is in the constant global %s", op.Name(), a.Ref(), m.Maker.Op.Attr(m.Maker.Op.Def.GetsGlobal)).
				Note(global.SymbolSpan(), "declared constant here")
		}
	}
}
