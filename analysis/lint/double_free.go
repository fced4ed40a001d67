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
	for i := range p.releases {
		again := &p.releases[i]
		m := p.At(again.operand)
		switch first := p.releaseOf(m); {
		case m.Buffer == nil || cannotBeFreed(m):
		case first == nil:
			checkFreedOnEachTrip(p, again, m)
		case op.Def.Call == nil: // a call gets use-after-free
			d := p.report(again.operand.Span(), "%s is already freed", subject(again.operand, m))
			again.offerRemoval(first.explain(d.Note(first.at, "first freed here")))
		}
	}
}

func checkFreedOnEachTrip(p *pass, r *release, m *memory) {
	for loop, variable := range p.repeating(r.operand.Op) {
		if loop.Span().Contains(m.Buffer.Span()) {
			continue
		}
		d := p.report(r.operand.Span(),
			"%s is the same buffer on every trip of the loop, so the second trip frees it again", r.operand.Ref())
		d.Note(variable.Span, "this loop makes at least "+source.Count(variable.Trips, "trip"))
		r.explain(d.Note(m.Buffer.Span(), "the buffer is defined outside it"))
		return
	}
}
