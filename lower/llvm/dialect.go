package llvm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
	"memref-lsp/parser/lex"
)

// PrintDialect appends a module to a listing in MLIR's LLVM dialect.
func PrintDialect(out *listing.Listing, module *flat.Module) {
	out.Language = "mlir"
	p := dialectPrinter{printer: printer{out: out, module: module}}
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
}

type dialectPrinter struct {
	printer
	from      *ir.Op            // of the instruction being printed
	constants map[string]string // the names of those that the current block has, by their ops
}

func isIntrinsic(name string) bool { return strings.HasPrefix(name, "llvm.") }

func (p *dialectPrinter) global(g *flat.Global) {
	t, initial := mlirType(flat.Array{Len: g.Len, Element: g.Element}), ""
	if g.Text != "" {
		initial = lex.Quote(g.Text)
	} else if g.Initial != nil && g.Len > 0 {
		initial = p.initialValue(g)
	}
	linkage := "external "
	if g.Private {
		linkage = "private "
	}
	attrs := dictionary(fmt.Sprintf("addr_space = %d : i32", g.Space), alignment(g.Align))
	head := "llvm.mlir.global " + linkage + when(g.Constant, "constant ") + lex.SymbolToken(g.Name) + "(" + initial + ")" + attrs + " : " + t
	if g.External || initial != "" {
		p.line(g.Source, head)
		return
	}
	p.line(g.Source, head, " {")
	p.line(g.Source, "  %undef = llvm.mlir.undef : ", t)
	p.line(g.Source, "  llvm.return %undef : ", t)
	p.line(g.Source, "}")
}

func (p *dialectPrinter) function(f *flat.Function) {
	head := "llvm.func " + when(f.Private, "private ") + lex.SymbolToken(f.Name)
	results := when(len(f.Results) > 0, " -> "+list(f.Results, mlirType))
	if len(f.Body.Blocks) == 0 {
		p.line(f.Source, head, "(", mlirTypes(f.Params), ")", results)
		return
	}
	p.graph = newGraph(f)
	param := func(v *flat.Value) string {
		return p.value(v) + ": " + mlirType(v.Type) + dictionary(list(f.ParamAttributes[v], func(name string) string { return "llvm." + name }))
	}
	p.line(f.Source, head, "(", list(f.Params, param), ")", results, " {")
	for i, block := range p.blocks {
		if p.constants = map[string]string{}; i > 0 {
			p.line(block.Source, "^", p.blockName(block), when(len(block.Params) > 0, "("+list(block.Params, param)+")"), ":")
		}
		for _, instr := range block.Instrs {
			p.instr(instr)
		}
	}
	p.line(f.Source, "}")
}

func (p *dialectPrinter) instr(instr *flat.Instr) {
	if p.from = instr.Source; instr.Op == flat.Gap || instr.Op == flat.Keep {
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
	all, result := strings.Join(args, ", "), mlirTypes(instr.Results)
	switch instr.Op {
	case flat.ICmp, flat.FCmp:
		return op + lex.Quote(text) + " " + all + flagsOf(instr) + " : " + mlirType(types[0])
	case flat.Select:
		return op + all + " : " + list(types[:2], mlirType)
	case flat.ExtractElement:
		return fmt.Sprintf("%s%s[%s : %s] : %s", op, args[0], args[1], types[1], types[0])
	case flat.InsertElement:
		return fmt.Sprintf("%s%s, %s[%s : %s] : %s", op, args[1], args[0], args[2], types[2], result)
	case flat.Shuffle:
		return op + all + " [" + ir.Join(instr.Indices) + "] : " + mlirType(types[0])
	case flat.ExtractValue, flat.InsertValue:
		slices.Reverse(args)
		return op + strings.Join(args, ", ") + "[" + ir.Join(instr.Indices) + "] : " + mlirType(types[0])
	case flat.ElementPointer:
		flags := when(len(instr.Flags) > 0, strings.Join(instr.Flags, "|")+" ")
		return fmt.Sprintf("%s%s%s[%s] : (%s) -> %s, %s", op, flags, args[0], args[1], mlirTypes(instr.Args), result, mlirType(instr.Type))
	case flat.Alloca:
		return fmt.Sprintf("%s%s x %s%s : (%s) -> %s", op, all, mlirType(instr.Type), dictionary(alignment(instr.Align)), types[0], result)
	case flat.Load, flat.Store:
		attrs := dictionary(append(slices.Clip(instr.Flags), alignment(instr.Align))...)
		return op + all + attrs + " : " + mlirTypes(instr.Args) + when(result != "", " -> "+result)
	case flat.Atomic:
		return op + text + " " + all + " acq_rel : " + mlirTypes(instr.Args)
	case flat.CompareExchange:
		return op + all + " acq_rel monotonic : " + list(types[:2], mlirType)
	case flat.Assume:
		return fmt.Sprintf("llvm.intr.assume %s [%q(%s : %s)] : i1", p.value(flat.Bool(true)), text, all, mlirTypes(instr.Args))
	case flat.Call, flat.Intrinsic:
		return dialectCall(instr, args)
	case flat.Branch, flat.Switch, flat.Return, flat.Unreachable:
		return p.terminator(instr, all)
	}
	if len(args) == 1 && instr.Op != flat.FNeg {
		return op + all + " : " + mlirType(types[0]) + " to " + result
	}
	return op + when(slices.Contains(instr.Flags, "exact"), "exact ") + all + flagsOf(instr) + " : " + result
}

func dialectCall(instr *flat.Instr, args []string) string {
	signature := func(args []*flat.Value) string {
		return "(" + mlirTypes(args) + ") -> " + cmp.Or(mlirTypes(instr.Results), "()")
	}
	switch all := strings.Join(args, ", "); {
	case instr.Text == "":
		return "llvm.call " + args[0] + "(" + strings.Join(args[1:], ", ") + ") : !llvm.ptr, " + signature(instr.Args[1:])
	case !isIntrinsic(instr.Text):
		return "llvm.call " + lex.SymbolToken(instr.Text) + "(" + all + ") : " + signature(instr.Args)
	default:
		types := list(instr.Args, func(v *flat.Value) string {
			return mlirType(v.Type) + when(instr.Align > 0 && ir.Is[flat.Pointer](flat.ScalarOf(v.Type)), fmt.Sprintf(" {llvm.align = %d : i64}", instr.Align))
		})
		return "llvm.call_intrinsic " + lex.Quote(instr.Text) + "(" + all + ")" + flagsOf(instr) +
			" : (" + types + ") -> " + cmp.Or(mlirTypes(instr.Results), "()")
	}
}

func (p *dialectPrinter) terminator(instr *flat.Instr, args string) string {
	edge := func(e flat.Edge) string {
		return "^" + p.blockName(e.To) + when(len(e.Args) > 0, "("+list(e.Args, p.value)+" : "+mlirTypes(e.Args)+")")
	}
	switch {
	case instr.Op == flat.Branch && args == "":
		return "llvm.br " + edge(instr.Edges[0])
	case instr.Op == flat.Branch:
		return "llvm.cond_br " + args + ", " + list(instr.Edges, edge)
	case instr.Op == flat.Switch:
		cases := make([]string, len(instr.Indices))
		for i, n := range instr.Indices {
			cases[i] = fmt.Sprintf("%d: %s", n, edge(instr.Edges[1+i]))
		}
		return fmt.Sprintf("llvm.switch %s : %s, %s [%s]", args, mlirTypes(instr.Args), edge(instr.Edges[0]), strings.Join(cases, ", "))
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
		return dictionary("fastmathFlags = #llvm.fastmath<" + flags + ">")
	}
}

func alignment(bytes int64) string {
	return when(bytes > 0, fmt.Sprintf("alignment = %d : i64", bytes))
}

// dictionary writes the entries that are not empty, or nothing.
func dictionary(entries ...string) string {
	entries = slices.DeleteFunc(entries, func(entry string) bool { return entry == "" })
	return when(len(entries) > 0, " {"+strings.Join(entries, ", ")+"}")
}
