package llvm

import (
	"cmp"
	"fmt"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/parser/lex"
)

// How the LLVM dialect writes a function and a call.

func (p *dialectPrinter) function(f *flat.Function) {
	if len(f.Body.Blocks) == 0 {
		p.line(f.Source, p.header(f))
		return
	}
	p.graph = newGraph(f)
	p.line(f.Source, p.header(f), " {")
	for i, block := range p.blocks {
		if p.isCancelled() {
			return
		}
		p.constants = map[string]string{}
		if i > 0 {
			params := list(block.Params, func(v *flat.Value) string { return p.value(v) + ": " + mlirType(v.Type) })
			p.line(block.Source, "^", p.blockName(block), when(params != "", "("+params+")"), ":")
		}
		for _, instr := range block.Instrs {
			p.instr(instr)
		}
	}
	p.line(f.Source, "}")
}

func (p *dialectPrinter) header(f *flat.Function) string {
	params := list(f.Params, func(v *flat.Value) string {
		text := mlirType(v.Type) + paramDictionary(f.ParamAttributes[v])
		if len(f.Body.Blocks) > 0 {
			text = p.value(v) + ": " + text
		}
		return text
	})
	return spaced(
		"llvm.func", linkageOf(f), f.Visibility, f.UnnamedAddr, conventionInDialect(f.Convention),
		lex.SymbolToken(f.Name)+"("+withEllipsis(params, f.VarArgs)+")",
		when(len(f.Results) > 0, "-> "+dialectResult(f.Results, f.ResultAttributes)),
		when(len(f.DialectAttrs) > 0, "attributes"+dictionary(list(f.DialectAttrs, spellEntry))),
	)
}

func dialectCall(instr *flat.Instr, args []string) string {
	site := siteOf(instr)
	callee, first := lex.SymbolToken(instr.Text), 0
	if instr.Text == "" {
		callee, first = args[0], 1
	}
	var types []string
	for i, arg := range instr.Args[first:] {
		attributes := site.ArgAttributes[first+i]
		if instr.Align > 0 && ir.Is[flat.Pointer](flat.ScalarOf(arg.Type)) {
			attributes = []flat.ParamAttribute{{Dialect: fmt.Sprintf("llvm.align = %d : i64", instr.Align)}}
		}
		types = append(types, mlirType(arg.Type)+paramDictionary(attributes))
	}
	results := flat.TypesOf(instr.Results)
	passed := "(" + strings.Join(args[first:], ", ") + ")"
	signature := "(" + strings.Join(types, ", ") + ") -> " + dialectResult(results, site.ResultAttributes)
	if isIntrinsic(instr.Text) {
		return "llvm.call_intrinsic " + lex.Quote(instr.Text) + passed + flagsOf(instr) + " : " + signature
	}
	if site.VarArgs {
		fixed := withEllipsis(mlirTypes(instr.Args[first:]), true)
		passed += " vararg(!llvm.func<" + cmp.Or(list(results, mlirType), "void") + " (" + fixed + ")>)"
	}
	passed += dictionary(fastMathEntry(instr.Flags), list(site.DialectAttrs, spellEntry))
	return spaced(
		"llvm.call", conventionInDialect(site.Convention), site.Tail, callee+passed,
		":", when(first > 0, "!llvm.ptr,"), signature,
	)
}

func dialectResult(results []flat.Type, attributes []flat.ParamAttribute) string {
	if len(results) == 1 && len(attributes) == 0 {
		return mlirType(results[0])
	}
	return "(" + list(results, mlirType) + paramDictionary(attributes) + ")"
}

func paramDictionary(attributes []flat.ParamAttribute) string {
	return dictionary(list(attributes, func(a flat.ParamAttribute) string { return a.Dialect }))
}

func spellEntry(entry ir.NamedAttr) string {
	if entry.Value == (ir.UnitAttr{}) {
		return entry.Name
	}
	return entry.Name + " = " + spellAttr(entry.Value)
}

// spellAttr is like the attribute's String, which cuts a long text short.
func spellAttr(attr ir.Attr) string {
	switch attr := attr.(type) {
	case ir.StringAttr:
		return lex.Quote(string(attr))
	case ir.DialectAttr:
		return attr.Name + "<" + attr.Body + ">"
	case *ir.ArrayAttr:
		return "[" + list(attr.Items, spellAttr) + "]"
	}
	return attr.String()
}
