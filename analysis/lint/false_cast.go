package lint

import (
	"fmt"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser/source"
)

var falseCast = Check{
	Code:     "false-cast",
	Severity: source.Warning,
	Summary:  "A cast promises a rank, a size, a stride or an offset that its source does not have.",
	onOp:     checkCast,
}

func checkCast(p *pass, op *ir.Op) {
	if !op.IsView(ir.CastView) {
		return
	}
	from := op.Result().Viewed()
	m := p.At(from)
	to, ranked := op.Result().Type.(*ir.MemRef)
	if !ranked || !m.Ranked {
		return
	}
	report := func(e excess, format string, args ...any) {
		d := p.report(op.TypeSpan(op.Def.Results[0].Name), format, args...)
		e.blame(d).Note(definition(from), "the source is defined here")
	}
	if rank := len(m.View.Sizes); rank != to.Rank() {
		report(excess{}, "this type promises rank %d, but %s has rank %d", to.Rank(), from.Ref(), rank)
		return
	}
	for _, c := range promises(p, m, to) {
		if e, ok := p.differs(c.actual, c.promised); ok {
			promised := spell(c.promised, "what dense rows give")
			actual := spell(e.value, fmt.Sprint(e.by, " away from that"))
			report(e, "this type promises that %s is %s, but that of %s %s %s",
				c.what, promised, from.Ref(), e.verb, actual)
			return
		}
	}
}

// promise is a number of a view that a type fixes.
type promise struct {
	what             string
	promised, actual form
}

func promises(p *pass, m *memory, to *ir.MemRef) (all []promise) {
	add := func(what string, promised ir.Extent, actual form) {
		if n, static := promised.Static(); static {
			all = append(all, promise{what, p.Const(n), actual})
		}
	}
	for dim, size := range to.Shape {
		add(fmt.Sprint("size ", dim), size, m.View.Sizes[dim])
	}
	typed, strided := layout.Of(to)
	if !strided || !m.Strided || anyEmpty(m.View.Sizes) {
		return all
	}
	add("the offset", typed.Offset, m.View.Offset)
	dense := layout.RowMajor(p, m.View.Sizes).Strides
	for dim, stride := range m.View.Strides {
		switch what := fmt.Sprint("stride ", dim); {
		case m.View.Sizes[dim].AtMost(1), to.Shape[dim].Is(1): // nothing is ever a stride away
		case to.Layout == nil && typed.Strides[dim].IsDynamic():
			all = append(all, promise{what, dense[dim], stride})
		default:
			add(what, typed.Strides[dim], stride)
		}
	}
	return all
}
