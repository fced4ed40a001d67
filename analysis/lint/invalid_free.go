package lint

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/analysis/values/origin"
	"memref-lsp/parser/source"
)

var invalidFree = Check{
	Code:     "invalid-free",
	Severity: source.Warning,
	Summary:  "What is freed is on the stack, a global, or a kernel's own memory.",
	onOp:     checkFreeable,
}

var unfreeable = map[origin.Kind]string{
	origin.Stack:       "on the stack",
	origin.Global:      "a global",
	origin.Constant:    "a constant global",
	origin.Attribution: "memory that the kernel is given for its whole run",
}

func cannotBeFreed(m *memory) bool { return unfreeable[m.Kind] != "" }

func checkFreeable(p *pass, op *ir.Op) {
	for i := range p.releases {
		r := &p.releases[i]
		m := p.At(r.operand)
		if !cannotBeFreed(m) {
			continue
		}
		if r.resizes && (op.Def.Call != nil || !p.grows(m, p.Tracer.Of(op.Result()))) {
			continue
		}
		d := p.report(r.operand.Span(), "%s is %s, so %s must not free it",
			subject(r.operand, m), unfreeable[m.Kind], r.who)
		r.offerRemoval(r.explain(d.Note(m.Maker.Span(), "the buffer comes from here")))
	}
}

func (p *pass) grows(from, to *memory) bool {
	before := layout.Product(p, from.View.Sizes)
	after := layout.Product(p, to.View.Sizes)
	return p.Sub(after, before).AtLeast(1)
}
