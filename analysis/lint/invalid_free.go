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
	use := op.Freed()
	if use == nil {
		return
	}
	m := p.At(use)
	if !cannotBeFreed(m) {
		return
	}
	// A realloc frees its source only in order to grow.
	if op.Effect(ir.Allocate) != nil && !p.grows(m, p.Tracer.Of(op.Result())) {
		return
	}
	d := p.report(use.Span(), "%s is %s, so %s must not free it", subject(use, m), unfreeable[m.Kind], op.Name())
	offerRemoval(d.Note(m.Maker.Span(), "the buffer comes from here"), op)
}

func (p *pass) grows(from, to *memory) bool {
	before := layout.Product(p, from.View.Sizes)
	after := layout.Product(p, to.View.Sizes)
	return p.Sub(after, before).AtLeast(1)
}
