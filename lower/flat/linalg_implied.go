package flat

import (
	"cmp"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/listing"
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
	out, notes := b.Out, new(listing.Listing)
	instrs, functions := len(b.block.Instrs), len(b.Module.Functions)
	b.Out = notes
	reason := b.attempt(op, func() { rule(b, op) })
	b.Out = out
	if reason != "" {
		b.Refuse("%s", reason)
	}
	for _, note := range notes.Notes {
		b.Notef("%s", note.Message)
	}
	b.adopt(b.block.Instrs[instrs:])
	for _, f := range b.Module.Functions[functions:] {
		f.Source = b.Op
		b.adoptRegion(&f.Body)
	}
}

// adopt makes the current op the source of instructions.
func (b *Builder) adopt(instrs []*Instr) {
	for _, instr := range instrs {
		instr.Source = b.Op
		for _, region := range instr.Regions {
			b.adoptRegion(region)
		}
	}
}

func (b *Builder) adoptRegion(region *Region) {
	for _, block := range region.Blocks {
		block.Source = b.Op
		b.adopt(block.Instrs)
	}
}
