// Package access selects the instruction of each memory access in a lowered
// module, as llc 22 would, and shows where each part of its offset goes.
package access

import (
	"fmt"
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Print appends the memory instructions of a module to a listing.
func Print(out *listing.Listing, module *flat.Module, c *chip.Chip) {
	out.Language = "amdgpu"
	caveat := "; as selected for " + c.Name + "; llc may choose otherwise after optimising"
	if !module.Partial {
		out.Add(source.Span{}, caveat)
	}
	var last source.Span
	for _, f := range module.Functions {
		if len(f.Body.Blocks) == 0 {
			continue
		}
		p := &printer{Chip: c, out: out, function: f, partial: module.Partial}
		out.Add(source.Span{}, "")
		out.Add(f.Source.NameSpan(), lex.SymbolToken(f.Name)[1:]+":")
		for instr := range f.Body.Instrs {
			p.instr = instr
			p.print()
		}
		if p.selected != nil {
			last = p.selected.NameSpan()
		}
	}
	if module.Partial && last.Len() > 0 {
		out.Add(last, caveat)
	}
}

// printer prints one function.
type printer struct {
	*chip.Chip
	out      *listing.Listing
	function *flat.Function
	partial  bool

	instr    *flat.Instr // being printed
	selected *ir.Op      // the last op that got an instruction
	perLane  map[*flat.Value]bool
}

func (p *printer) print() {
	switch instr := p.instr; instr.Op {
	case flat.Load:
		if !instr.Removable { // not the kernel's hidden arguments
			p.move(instr.Args[0], transfer{verb: "load", data: p.result(), t: instr.Result().Type})
		}
	case flat.Store:
		p.move(instr.Args[1], transfer{verb: "store", data: p.register(instr.Args[0], "data"), t: instr.Args[0].Type})
	case flat.Atomic:
		p.atomic()
	case flat.CompareExchange:
		p.update(instr.Args[0], p.exchange("%"+instr.Result().Stem, instr.Args[2], instr.Args[1]))
	case flat.Call, flat.Intrinsic:
		p.call()
	case flat.Gap:
		p.commentf("gap: %s", strings.Join(strings.Fields(instr.Source.Name()+": "+instr.Text), " "))
	case flat.Keep:
		if ir.Is[*ir.MemRef](instr.Type) {
			p.commentf("%s", instr.Describe(p.name))
		}
	}
}

func (p *printer) call() {
	name, own := strings.CutPrefix(p.instr.Text, "llvm.amdgcn.")
	args := p.instr.Args
	switch {
	case isMatrixCall(p.instr):
		p.matrix()
	case own && strings.HasPrefix(name, "ds.read.tr") && len(args) == 1:
		p.transposedRead(name)
	case own && strings.HasPrefix(name, "make.buffer.rsrc") && len(args) == 4 && p.instr.Result() != nil:
		p.describeResource(p.instr)
	case own && strings.HasPrefix(name, "load.to.lds") && len(args) == 5:
		p.loadToLDS()
	case own && strings.Contains(name, "buffer."):
		p.bufferCall()
	case p.instr.Overloaded || own && strings.HasPrefix(name, "tensor."):
		if strings.Contains(name, "load") || strings.Contains(name, "store") || strings.Contains(name, "atomic") {
			p.unselected()
		}
	case strings.HasPrefix(name, "llvm.masked."):
		p.masked()
	case strings.HasPrefix(name, "llvm.memcpy."):
		p.memcpy()
	}
}

func (p *printer) unselected() {
	p.commentf("only llc selects %s; see the isa form", lex.SymbolToken(p.instr.Text)[1:])
}

func (p *printer) commentf(format string, args ...any) {
	p.out.Add(p.instr.Source.NameSpan(), "; "+fmt.Sprintf(format, args...))
}

// instruction prints one, without the operands and modifiers that are empty.
func (p *printer) instruction(mnemonic string, operands []string, modifiers ...string) {
	line := mnemonic
	separator := " "
	for _, operand := range operands {
		if operand != "" {
			line, separator = line+separator+operand, ", "
		}
	}
	for _, modifier := range modifiers {
		line += when(modifier != "", " "+modifier)
	}
	p.selected = p.instr.Source
	p.out.Add(p.instr.Source.NameSpan(), line)
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func offsetField(immediate int64) string {
	return when(immediate != 0, fmt.Sprintf("offset:%d", immediate))
}
