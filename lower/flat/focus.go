package flat

import (
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// A job with a focus lowers only the ops that overlap it, and the ops around
// those. This file supplies what the rest of the function would have.

// maxRecall bounds how long a chain of ops outside the focus is followed.
const maxRecall = 8

// lowerInFocus lowers an op, and keeps its results although their users may be left out.
func (b *Builder) lowerInFocus(op *ir.Op) {
	b.lower(op)
	if !b.Module.Partial || op.Def == nil {
		return
	}
	for i := range op.Results {
		b.keep(&op.Results[i])
	}
}

// keep holds on to the parts of a result. Of an inserted vector, these are only the rows that are new.
func (b *Builder) keep(v *ir.Value) {
	instr := &Instr{Op: Keep, Source: v.Op, Text: v.Ref(), Args: b.values[v], Type: v.Type}
	if version := b.versions()[v]; version != nil {
		instr.Args = mapped(version.inserted, func(insert numberedRow) *Value { return insert.row })
	}
	if instr.Args != nil {
		b.block.Instrs = append(b.block.Instrs, instr)
	}
}

// recall lowers the op behind a value from outside the focus, if that has no
// effects, so that constants and views fold as they do in the whole function.
func (b *Builder) recall(v *ir.Value) {
	op := v.Op
	if !b.Module.Partial || b.recalled >= maxRecall {
		return
	}
	if !op.Has(ir.Pure) || len(op.Regions) > 0 || b.Focus.Overlaps(op.NameSpan()) {
		return
	}
	b.recalled++
	b.attempt(op, func() { b.ruleFor(op)(b, op) })
	b.recalled--
}

// lowerInside reaches the focus through an op that is itself a gap.
func (b *Builder) lowerInside(op *ir.Op) {
	def := op.Definition()
	for inner := range b.opsIn(op) {
		switch {
		case def != nil && def.Control == ir.Masked:
			b.leaveGap(inner, "the "+op.Name()+" around it changes what it does, and is not lowered")
		case inner.Has(ir.Symbol):
			b.lower(inner)
		default:
			b.fragment(inner, func() { b.lowerInFocus(inner) })
			b.noteForeignAncestor(inner)
		}
	}
}

// noteForeignAncestor says that an op was lowered without the foreign op around it, which may mask or repeat it.
func (b *Builder) noteForeignAncestor(op *ir.Op) {
	outer := op.Parent()
	if !dialect.IsForeign(outer) || dialect.SeemsFunction(outer) || op.Def == nil {
		return
	}
	b.Out.Notef(b.firstInFocus(op).NameSpan(), "this stands in the foreign op %s, and is lowered as if that "+
		"did not change its meaning", outer.Name())
}

// firstInFocus returns the first op, from op inwards, whose name is in the focus.
func (b *Builder) firstInFocus(op *ir.Op) *ir.Op {
	if !b.Focus.Overlaps(op.NameSpan()) {
		for inner := range b.opsIn(op) {
			return b.firstInFocus(inner)
		}
	}
	return op
}

// fragment emits code that may stand in no function.
func (b *Builder) fragment(op *ir.Op, emit func()) {
	if b.block != nil {
		emit()
		return
	}
	b.attempt(op.Parent(), func() { b.Function(&Function{Name: b.FreshSymbol("fragment")}, emit) })
}

func extentOf(block *ir.Block) source.Span {
	if last := block.Last(); last != nil {
		return block.Span().Union(last.Span())
	}
	return block.Span()
}

// Describe says in words what a Keep holds, or returns "" if the op's own
// instructions show that. spell writes a value as the listing does.
func (i *Instr) Describe(spell func(*Value) string) string {
	list := func(values []*Value) string {
		texts := make([]string, len(values))
		for n, v := range values {
			texts[n] = spell(v)
		}
		return ir.Join(texts)
	}
	if t, ok := i.Type.(*ir.MemRef); ok {
		m := MemRefOf(t, i.Args)
		return i.Text + " is " + spell(m.Aligned) + " with offset " + spell(m.Offset) +
			", sizes [" + list(m.Sizes) + "], strides [" + list(m.Strides) + "]"
	}
	if t, ok := i.Type.(*ir.Vector); ok && product(Leading(t)) > 1 {
		return ""
	}
	if first := i.Args[0]; len(i.Args) == 1 && (first.Kind != Computed || first.Def.Source != i.Source) {
		return i.Text + " is " + spell(first) + ", which takes no instruction"
	}
	return ""
}
