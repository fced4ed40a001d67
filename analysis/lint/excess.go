package lint

import (
	"fmt"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/values/linear"
	"memref-lsp/parser/source"
)

// excess says how a number is certain to pass a limit.
type excess struct {
	by    int64
	value form   // the number when it does, which is a constant if the limit is
	verb  string // what a message puts before the value
	loop  source.Span
}

// above finds how far f is certain to get above limit at the current op.
func (p *pass) above(f, limit form) (e excess, ok bool) {
	gap := p.Sub(f, limit)
	reach, ok := gap.AttainedMax(p.unguarded)
	e = excess{reach.Value, p.Plus(limit, reach.Value), verb(gap, reach, "is at least"), reach.Loop}
	return e, ok && reach.Value > 0
}

// below is like [pass.above], downwards.
func (p *pass) below(f, limit form) (e excess, ok bool) {
	gap := p.Sub(f, limit)
	reach, ok := gap.AttainedMin(p.unguarded)
	e = excess{-reach.Value, p.Plus(limit, reach.Value), verb(gap, reach, "is at most"), reach.Loop}
	return e, ok && reach.Value < 0
}

func verb(gap form, reach linear.Reach, bounded string) string {
	switch {
	case reach.Loop.Len() > 0:
		return "reaches"
	case gap.Is(reach.Value):
		return "is"
	}
	return bounded
}

// differs finds that f is certain not to equal want at some time.
func (p *pass) differs(f, want form) (excess, bool) {
	if e, ok := p.above(f, want); ok {
		return e, true
	}
	return p.below(f, want)
}

// blame adds the loop that takes the number so far, if there is one.
func (e excess) blame(d *source.Diagnostic) *source.Diagnostic {
	if e.loop.Len() > 0 {
		d.Note(e.loop, "this induction variable takes it there")
	}
	return d
}

// spell writes a constant, or else what stands for it.
func spell(f form, otherwise string) string {
	if n, static := f.Static(); static {
		return fmt.Sprint(n)
	}
	return otherwise
}

// spanOfEntry returns where the i-th entry of an op's list, such as its "offsets", is written.
func spanOfEntry(op *ir.Op, list string, i int) source.Span {
	entries := op.Mixed(list, "static_"+list)
	if entries[i].Use != nil {
		return entries[i].Use.Span()
	}
	if spans := op.Spans("static_" + list); len(spans) == len(entries) {
		return spans[i]
	}
	return op.NameSpan()
}
