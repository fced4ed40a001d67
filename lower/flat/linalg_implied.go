package flat

import (
	"cmp"

	"memref-lsp/analysis/ir"
)

// The body that a named linalg op implies is in no file. Its ops are lowered by their own
// rules, but their instructions, notes and refusals all belong to the linalg op.

// inlineImplied is [Builder.Inline] for an implied body.
func (b *Builder) inlineImplied(body *ir.Block, args [][]*Value) [][]*Value {
	for i, parts := range args {
		b.Define(&body.Args[i], parts...)
	}
	for op := range body.Ops() {
		if op != body.Last() {
			b.lowerImplied(op)
		}
	}
	return b.PartsOfAll(body.Last().Uses)
}

func (b *Builder) lowerImplied(op *ir.Op) {
	rule, refusal := b.Target.Rule(op.Name())
	if rule == nil || op.Def == nil || op.Def.Call != nil {
		b.Refuse("it computes with %s, and %s", op.Name(), cmp.Or(refusal, "that is not lowered in this form"))
	}
	b.lowerAsPart(op, rule)
}
