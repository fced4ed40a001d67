package llvm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/parser/lex"
)

// printDialect appends a module to a listing in MLIR's LLVM dialect.
func printDialect(shared printer) {
	p, module := dialectPrinter{printer: shared}, shared.module
	p.out.Language = "mlir"
	for _, alias := range module.Aliases {
		p.line(alias.Source, "!", alias.Name, " = ", mlirType(alias.Type))
	}
	attrs := p.platform.dialectAttrs()
	if len(attrs) > 0 {
		p.line(nil, "module attributes", dictionary(list(attrs, spellEntry)), " {")
	}
	for _, global := range module.Globals {
		p.global(global)
	}
	for _, f := range undeclared(module) {
		if !isIntrinsic(f.Name) {
			p.function(f)
		}
	}
	for _, f := range module.Functions {
		p.paragraph()
		p.function(f)
	}
	if len(attrs) > 0 {
		p.line(nil, "}")
	}
}

type dialectPrinter struct {
	printer
	from      *ir.Op            // of the instruction being printed
	constants map[string]string // the names of those that the current block has, by their ops
}

func isIntrinsic(name string) bool { return strings.HasPrefix(name, "llvm.") }

func (p *dialectPrinter) global(g *flat.Global) {
	t, linkage := mlirType(flat.Array{Len: g.Len, Element: g.Element}), "external"
	if g.Private {
		linkage = "private"
	}
	head := spaced("llvm.mlir.global", linkage, when(g.Constant, "constant"), lex.SymbolToken(g.Name)) + "("
	tail := ")" + dictionary(fmt.Sprintf("addr_space = %d : i32", g.Space), alignment(g.Align)) + " : " + t
	switch {
	case g.External:
		p.line(g.Source, head, tail)
	case g.Text != "":
		p.line(g.Source, head, lex.Quote(g.Text), tail)
	case g.Initial != nil && g.Len > 0:
		p.initialValue(g, head, tail)
	default:
		p.line(g.Source, head, tail, " {")
		p.line(g.Source, "  %undef = llvm.mlir.undef : ", t)
		p.line(g.Source, "  llvm.return %undef : ", t)
		p.line(g.Source, "}")
	}
}

func (p *dialectPrinter) instr(instr *flat.Instr) {
	p.from = instr.Source
	if instr.Op == flat.Gap || instr.Op == flat.Keep {
		if text := remark(instr, (&irPrinter{printer: p.printer}).value); text != "" {
			p.line(p.from, "  // ", text)
		}
		return
	}
	operation := p.operation(instr) // which prints its constants first
	if result := instr.Result(); result != nil {
		operation = p.value(result) + " = " + operation
	}
	p.line(p.from, "  ", operation)
}

// renamed lists the keywords that the dialect spells otherwise than LLVM IR.
var renamed = map[string]string{"and": "_and", "or": "_or", "xor": "_xor", "true": "_true", "false": "_false"}

func (p *dialectPrinter) operation(instr *flat.Instr) string {
	op, types, text := "llvm."+string(instr.Op)+" ", flat.TypesOf(instr.Args), cmp.Or(renamed[instr.Text], instr.Text)
	args := make([]string, len(instr.Args))
	for i, arg := range instr.Args {
		args[i] = p.value(arg)
	}
	all, result := strings.Join(args, ", "), list(instr.Results, p.typeOf)
	switch instr.Op {
	case flat.ICmp, flat.FCmp:
		return op + lex.Quote(text) + " " + all + flagsOf(instr) + " : " + mlirType(types[0])
	case flat.Select:
		return op + all + flagsOf(instr) + " : " + list(types[:2], mlirType)
	case flat.ExtractElement:
		return fmt.Sprintf("%s%s[%s : %s] : %s", op, args[0], args[1], types[1], types[0])
	case flat.InsertElement:
		return fmt.Sprintf("%s%s, %s[%s : %s] : %s", op, args[1], args[0], args[2], types[2], result)
	case flat.Shuffle:
		return op + all + " [" + ir.Join(instr.Indices) + "] : " + mlirType(types[0])
	case flat.ExtractValue, flat.InsertValue:
		slices.Reverse(args)
		return op + strings.Join(args, ", ") + "[" + ir.Join(instr.Indices) + "] : " + p.typeOf(instr.Args[0])
	case flat.ElementPointer:
		flags := when(len(instr.Flags) > 0, strings.Join(instr.Flags, "|")+" ")
		signature := fmt.Sprintf("(%s) -> %s", mlirTypes(instr.Args), result)
		return fmt.Sprintf("%s%s%s[%s] : %s, %s", op, flags, args[0], args[1], signature, mlirType(instr.Type))
	case flat.Alloca:
		attrs := dictionary(alignment(instr.Align))
		return fmt.Sprintf("%s%s x %s%s : (%s) -> %s", op, all, mlirType(instr.Type), attrs, types[0], result)
	case flat.Load, flat.Store:
		attrs := dictionary(append(slices.Clip(instr.Flags), alignment(instr.Align))...)
		return op + all + attrs + " : " + mlirTypes(instr.Args) + when(result != "", " -> "+result)
	case flat.Atomic:
		return op + text + " " + all + " acq_rel : " + mlirTypes(instr.Args)
	case flat.CompareExchange:
		return op + all + " acq_rel monotonic : " + list(types[:2], mlirType)
	case flat.Assume:
		bundle := fmt.Sprintf("%q(%s : %s)", text, all, mlirTypes(instr.Args))
		return fmt.Sprintf("llvm.intr.assume %s [%s] : i1", p.value(flat.Bool(true)), bundle)
	case flat.Call, flat.Intrinsic:
		return dialectCall(instr, args)
	case flat.Branch, flat.Switch, flat.Return, flat.Unreachable:
		return p.terminator(instr, all)
	}
	if len(args) == 1 && instr.Op != flat.FNeg {
		return op + all + flagsOf(instr) + " : " + mlirType(types[0]) + " to " + result
	}
	return op + when(slices.Contains(instr.Flags, "exact"), "exact ") + all + flagsOf(instr) + " : " + result
}

func (p *dialectPrinter) terminator(instr *flat.Instr, args string) string {
	edge := func(e flat.Edge) string {
		return "^" + p.blockName(e.To) + when(len(e.Args) > 0, "("+list(e.Args, p.value)+" : "+mlirTypes(e.Args)+")")
	}
	switch {
	case instr.Op == flat.Branch && args == "":
		return "llvm.br " + edge(instr.Edges[0])
	case instr.Op == flat.Branch:
		weights := when(len(instr.Indices) > 0, " weights(["+ir.Join(instr.Indices)+"])")
		return "llvm.cond_br " + args + weights + ", " + list(instr.Edges, edge)
	case instr.Op == flat.Switch:
		cases := make([]string, len(instr.Indices))
		for i, n := range instr.Indices {
			cases[i] = fmt.Sprintf("%d: %s", n, edge(instr.Edges[1+i]))
		}
		flag, otherwise := args+" : "+mlirTypes(instr.Args), edge(instr.Edges[0])
		return fmt.Sprintf("llvm.switch %s, %s [%s]", flag, otherwise, strings.Join(cases, ", "))
	case instr.Op == flat.Return:
		return "llvm.return" + when(args != "", " "+args+" : "+mlirTypes(instr.Args))
	}
	return "llvm.unreachable"
}

func flagsOf(instr *flat.Instr) string {
	switch flags := strings.Join(instr.Flags, ", "); {
	case flags == "" || flags == "exact":
		return ""
	case instr.Flags[0] == "nsw" || instr.Flags[0] == "nuw":
		return " overflow<" + flags + ">"
	default:
		return dictionary(fastMathEntry(instr.Flags))
	}
}

func fastMathEntry(flags []string) string {
	return when(len(flags) > 0, "fastmathFlags = #llvm.fastmath<"+strings.Join(flags, ", ")+">")
}

func alignment(bytes int64) string {
	return when(bytes > 0, fmt.Sprintf("alignment = %d : i64", bytes))
}

// dictionary writes the entries that are not empty, or nothing.
func dictionary(entries ...string) string {
	entries = slices.DeleteFunc(entries, func(entry string) bool { return entry == "" })
	return when(len(entries) > 0, " {"+strings.Join(entries, ", ")+"}")
}
