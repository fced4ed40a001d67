package lint

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

var doubleFree = Check{
	Code:     "double-free",
	Severity: source.Warning,
	Summary:  "A buffer is freed twice.",
	onOp:     checkDoubleFree,
}

func checkDoubleFree(p *pass, op *ir.Op) {
	use := op.Freed()
	if use == nil {
		return
	}
	m := p.At(use)
	if m.Buffer == nil || cannotBeFreed(m) {
		return
	}
	if by := p.freer(m); by != nil {
		d := p.report(use.Span(), "%s is already freed", subject(use, m)).Note(by.NameSpan(), "first freed here")
		offerRemoval(d, op)
		return
	}
	for loop, c := range p.repeating(op) {
		if !loop.Span().Contains(m.Buffer.Span()) {
			p.report(use.Span(), "%s is the same buffer on every trip of the loop, so the second trip frees it again", use.Ref()).
				Note(c.Span, "this loop makes at least "+source.Count(c.Trips, "trip")).Note(m.Buffer.Span(), "the buffer is defined outside it")
			return
		}
	}
}

// offerRemoval adds a fix that deletes a dealloc.
func offerRemoval(d *source.Diagnostic, dealloc *ir.Op) {
	if len(dealloc.Results) == 0 {
		d.Fix("Remove this "+dealloc.Name(), dealloc.Span(), "")
	}
}
