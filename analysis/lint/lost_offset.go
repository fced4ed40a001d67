package lint

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

var lostOffset = Check{
	Code:     "lost-offset",
	Severity: source.Warning,
	Summary:  "A reinterpret_cast starts before its source, as its offset counts from the start of the buffer.",
	onOp:     checkLostOffset,
}

func checkLostOffset(p *pass, op *ir.Op) {
	if !op.IsView(ir.ReinterpretView) {
		return
	}
	from := op.Operand("source")
	m, offset := p.At(from), p.Mixed(op, "offsets")[0]
	n, static := offset.Static()
	if !static || n < 0 || !m.Strided {
		return
	}
	if v := from.Value(); v != nil && v.Op.IsView(ir.ReinterpretView) {
		return // the source's offset was written from the start of the buffer too
	}
	lowest := m.View.Offset
	for dim, stride := range m.View.Strides {
		if stride.AtMost(-1) {
			lowest = p.Add(lowest, p.Mul(p.Plus(m.View.Sizes[dim], -1), stride))
		}
	}
	if e, ok := p.above(lowest, offset); ok {
		d := p.report(spanOfEntry(op, "offsets", 0),
			"offset %d counts from the start of the buffer, not from %s, whose own offset %s %d and is lost",
			n, from.Ref(), e.verb, n+e.by)
		e.blame(d).Note(definition(from), "the source gets its offset here")
	}
}
