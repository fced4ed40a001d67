package flat

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/listing"
)

// lowerAsPart lowers another op as a part of the current one, which gets its instructions, notes and refusal.
func (b *Builder) lowerAsPart(op *ir.Op, rule Rule) {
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
