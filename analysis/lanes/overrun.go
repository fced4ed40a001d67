package lanes

import (
	"fmt"

	"memref-lsp/analysis/lanes/trace"
	"memref-lsp/parser/source"
)

func (p *prover) reportOverrun(a *trace.Access, o *trace.Overrun) {
	where := " in " + a.Thread(o.Thread) + o.When
	problem := "indices start at 0"
	if o.First >= 0 {
		problem = fmt.Sprintf("dimension %d of %s has size %d", o.Dim, o.MemRef.Ref(), o.Size)
	}
	covered := fmt.Sprintf("is %d", o.First)
	if o.Last > o.First {
		covered = fmt.Sprintf("covers %d to %d", o.First, o.Last)
	}

	var d *source.Diagnostic
	switch op := o.MemRef.Op; {
	case op != a.Op:
		d = warningf(op.NameSpan(), codeViewOutOfBounds,
			"the index of this slice %s%s, but %s", covered, where, problem)
		d.Note(a.Op.NameSpan(), "that thread uses the slice here")
	case op.Def.Access.Map != "":
		d = warningf(op.AttrSpan(op.Def.Access.Map), codeOutOfBounds,
			"subscript %d %s%s, but %s", o.Dim, covered, where, problem)
	default:
		index := &op.Operands(op.Def.Access.Indices)[o.Dim]
		d = warningf(index.Span(), codeOutOfBounds, "index %s %s%s, but %s", index.Ref(), covered, where, problem)
	}
	if memref := o.MemRef.Value(); memref != nil {
		d.Note(memref.Span(), "the memref is defined here")
	}
	p.report(p.noteBlock(d))
}
