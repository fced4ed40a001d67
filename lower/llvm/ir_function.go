package llvm

import (
	"fmt"
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/parser/lex"
)

// How LLVM IR writes the first line of a function, and a call.

func (p *irPrinter) function(f *flat.Function) {
	var attributes, metadata []string
	for _, text := range f.Attributes {
		if strings.HasPrefix(text, "!") {
			metadata = append(metadata, text)
		} else {
			attributes = append(attributes, text)
		}
	}
	if len(f.Body.Blocks) == 0 {
		p.line(f.Source, "declare", words(metadata), " ", p.header(f, attributes))
		return
	}
	p.graph = newGraph(f)
	p.line(f.Source, "define ", p.header(f, attributes), words(metadata), " {")
	sideBySide(p, p.blocks, (*irPrinter).block)
	p.line(f.Source, "}")
}

func (p *irPrinter) header(f *flat.Function, attributes []string) string {
	params := list(f.Params, func(v *flat.Value) string {
		text := irType(v.Type) + words(texts(f.ParamAttributes[v]))
		if len(f.Body.Blocks) > 0 {
			text += " " + p.value(v)
		}
		return text
	})
	return spaced(
		linkageOf(f), when(f.DSOLocal, "dso_local"), f.Visibility, f.Convention,
		spaced(texts(f.ResultAttributes)...), p.resultType(f.Results),
		lex.SymbolToken(f.Name)+"("+withEllipsis(params, f.VarArgs)+")",
		f.UnnamedAddr, spaced(attributes...),
		when(f.Section != "", "section "+lex.Quote(f.Section)),
		when(f.Align > 0, "align "+strconv.FormatInt(f.Align, 10)),
		when(f.GC != "", "gc "+lex.Quote(f.GC)),
		when(f.Personality != "", "personality ptr "+lex.SymbolToken(f.Personality)),
	)
}

func (p *irPrinter) call(instr *flat.Instr) string {
	site := siteOf(instr)
	callee, first := lex.SymbolToken(instr.Text), 0
	if instr.Text == "" {
		callee, first = p.value(instr.Args[0]), 1
	}
	args := make([]string, 0, len(instr.Args))
	for i, arg := range instr.Args[first:] {
		attributes := words(texts(site.ArgAttributes[first+i]))
		if instr.Align > 0 && ir.Is[flat.Pointer](flat.ScalarOf(arg.Type)) {
			attributes += fmt.Sprintf(" align %d", instr.Align)
		}
		args = append(args, p.spellType(arg.Type)+attributes+" "+p.value(arg))
	}
	t := p.resultType(flat.TypesOf(instr.Results))
	if site.VarArgs {
		t += " (" + withEllipsis(list(flat.TypesOf(instr.Args[first:]), irType), true) + ")"
	}
	return spaced(
		site.Tail, "call", spaced(instr.Flags...), site.Convention, spaced(texts(site.ResultAttributes)...),
		t, callee+"("+strings.Join(args, ", ")+")", spaced(site.Attributes...),
	)
}

func texts(attributes []flat.ParamAttribute) (all []string) {
	for _, attribute := range attributes {
		all = append(all, attribute.Text)
	}
	return all
}

func (p *irPrinter) resultType(results []flat.Type) string {
	return list(results, p.spellType) + when(len(results) == 0, "void")
}
