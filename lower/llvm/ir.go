package llvm

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
	"memref-lsp/parser/lex"
)

// PrintIR appends a module to a listing as LLVM IR.
func PrintIR(out *listing.Listing, module *flat.Module) {
	out.Language = "llvm"
	p := irPrinter{printer: printer{out: out, module: module}}
	for i, global := range module.Globals {
		if i == 0 {
			p.paragraph()
		}
		p.global(global)
	}
	if len(module.Functions) > 0 {
		p.paragraph()
	}
	sideBySide(&p, module.Functions, func(p *irPrinter, f *flat.Function) {
		if f != module.Functions[0] {
			p.line(nil)
		}
		p.function(f)
	})
	for i, f := range undeclared(module) {
		if i == 0 {
			p.paragraph()
		}
		p.function(f)
	}
}

type irPrinter struct {
	printer
	lastStruct   *flat.Struct
	lastSpelling string
}

func (p *irPrinter) global(g *flat.Global) {
	kind, content, alignment := "global ", irType(flat.Array{Len: g.Len, Element: g.Element}), g.Align
	if g.Constant {
		kind = "constant "
	}
	switch {
	case g.External:
	case g.Text != "":
		content += " c" + lex.Quote(g.Text)
	case isSplatOfVectors(g):
		content, alignment = p.splatOfVectors(g), cmp.Or(alignment, 16) // what LLVM gives a large array
	case g.Initial != nil:
		content += " " + p.initialValue(g)
	default:
		content += " undef"
	}
	p.line(g.Source, lex.SymbolToken(g.Name), " = ", when(g.Private, "private "), when(g.External, "external "),
		when(g.Space != 0, fmt.Sprintf("addrspace(%d) ", g.Space)), kind, content, align(alignment))
}

func (p *irPrinter) function(f *flat.Function) {
	head := when(f.Private, "private ") + when(f.Convention != "", f.Convention+" ") + resultType(f.Results) + " " + lex.SymbolToken(f.Name)
	if len(f.Body.Blocks) == 0 {
		p.line(f.Source, "declare ", head, "(", list(flat.TypesOf(f.Params), irType), ")")
		return
	}
	p.graph = newGraph(f)
	params := list(f.Params, func(v *flat.Value) string {
		return strings.Join(slices.Concat([]string{irType(v.Type)}, f.ParamAttributes[v], []string{p.value(v)}), " ")
	})
	p.line(f.Source, "define ", head, "(", params, ")", words(f.Attributes), " {")
	sideBySide(p, p.blocks, (*irPrinter).block)
	p.line(f.Source, "}")
}

func (p *irPrinter) block(block *flat.Block) {
	p.line(block.Source, p.blockName(block), ":")
	for i, param := range block.Params {
		p.phi(block, i, param)
	}
	for _, instr := range block.Instrs {
		p.instr(instr)
	}
}

func (p *irPrinter) phi(block *flat.Block, i int, param *flat.Value) {
	name := p.value(param)
	if len(p.incoming[block]) == 0 { // as after a region that never yields
		p.line(block.Source, "  ", name, " = freeze ", p.typed(flat.Undefined(param.Type)))
		return
	}
	p.line(block.Source, "  ", name, " = phi ", irType(param.Type), " ", list(p.incoming[block], func(a arrival) string {
		return "[ " + p.value(a.args[i]) + ", %" + p.blockName(a.from) + " ]"
	}))
}

func (p *irPrinter) instr(instr *flat.Instr) {
	switch result := instr.Result(); {
	case instr.Op == flat.Gap || instr.Op == flat.Keep:
		if text := remark(instr, p.value); text != "" {
			p.line(instr.Source, "  ; ", text)
		}
	case result != nil:
		p.line(instr.Source, "  ", p.value(result), " = ", p.operation(instr))
	default:
		p.line(instr.Source, "  ", p.operation(instr))
	}
}

func (p *irPrinter) operation(instr *flat.Instr) string {
	op, args := string(instr.Op), instr.Args
	switch instr.Op {
	case flat.ICmp, flat.FCmp:
		return op + words(instr.Flags) + " " + instr.Text + " " + p.typed(args[0]) + ", " + p.value(args[1])
	case flat.FNeg, flat.Select, flat.ExtractElement, flat.InsertElement:
		return op + words(instr.Flags) + " " + list(args, p.typed)
	case flat.ExtractValue, flat.InsertValue:
		return op + " " + list(args, p.typed) + ", " + ir.Join(instr.Indices)
	case flat.Shuffle:
		return op + " " + list(args, p.typed) + ", " + shuffleMask(instr)
	case flat.ElementPointer:
		return op + words(instr.Flags) + " " + irType(instr.Type) + ", " + list(args, p.typed)
	case flat.Alloca:
		space := instr.Result().Type.(flat.Pointer).Space
		return op + " " + irType(instr.Type) + when(!args[0].Is(1), ", "+p.typed(args[0])) + align(instr.Align) +
			when(space != 0, ", addrspace("+strconv.Itoa(space)+")")
	case flat.Load:
		return op + " " + irType(instr.Result().Type) + ", " + p.typed(args[0]) + accessSuffix(instr)
	case flat.Store:
		return op + " " + list(args, p.typed) + accessSuffix(instr)
	case flat.Atomic:
		return op + " " + instr.Text + " " + list(args, p.typed) + " acq_rel"
	case flat.CompareExchange:
		return op + " " + list(args, p.typed) + " acq_rel monotonic"
	case flat.Fence:
		return fence(instr)
	case flat.Assume:
		return "call void @llvm.assume(i1 true) [ " + lex.Quote(instr.Text) + "(" + list(args, p.typed) + ") ]"
	case flat.Call, flat.Intrinsic, flat.ReadID, flat.Barrier:
		return p.call(instr)
	case flat.Branch, flat.Switch, flat.Return, flat.Unreachable:
		return p.terminator(instr)
	}
	if len(args) == 1 {
		return op + " " + p.typed(args[0]) + " to " + irType(instr.Result().Type)
	}
	return op + words(instr.Flags) + " " + p.typed(args[0]) + ", " + p.value(args[1])
}

func (p *irPrinter) call(instr *flat.Instr) string {
	callee, args := lex.SymbolToken(instr.Text), instr.Args
	if instr.Text == "" {
		callee, args = p.value(args[0]), args[1:]
	}
	return "call" + words(instr.Flags) + " " + resultType(flat.TypesOf(instr.Results)) + " " + callee + "(" + list(args, func(v *flat.Value) string {
		if instr.Align > 0 && ir.Is[flat.Pointer](flat.ScalarOf(v.Type)) {
			return fmt.Sprintf("%s align %d %s", irType(v.Type), instr.Align, p.value(v))
		}
		return p.typed(v)
	}) + ")"
}

func (p *irPrinter) terminator(instr *flat.Instr) string {
	label := func(edge flat.Edge) string { return "label %" + p.blockName(edge.To) }
	switch args := list(instr.Args, p.typed); instr.Op {
	case flat.Branch:
		return "br " + when(args != "", args+", ") + list(instr.Edges, label)
	case flat.Switch:
		var cases strings.Builder
		for i, n := range instr.Indices {
			cases.WriteString(" " + p.typed(flat.Int(instr.Args[0].Type, n)) + ", " + label(instr.Edges[1+i]))
		}
		return "switch " + args + ", " + label(instr.Edges[0]) + " [" + cases.String() + " ]"
	case flat.Return:
		return "ret " + args + when(args == "", "void")
	}
	return "unreachable"
}

func fence(instr *flat.Instr) string {
	sync := instr.Sync
	if sync == nil {
		return "fence " + instr.Text
	}
	text := fmt.Sprintf("fence syncscope(%q) %s", sync.Scope, sync.Ordering)
	if sync.WorkgroupMemoryOnly {
		text += `, !mmra !{!"amdgpu-synchronize-as", !"local"}`
	}
	return text
}

func shuffleMask(instr *flat.Instr) string {
	t := irType(flat.ShapedLike(instr.Result().Type, ir.I32))
	if !slices.ContainsFunc(instr.Indices, func(n int64) bool { return n != 0 }) {
		return t + " zeroinitializer"
	}
	return t + " <" + list(instr.Indices, func(n int64) string {
		if n < 0 {
			return "i32 poison"
		}
		return "i32 " + strconv.FormatInt(n, 10)
	}) + ">"
}

func accessSuffix(instr *flat.Instr) string {
	return align(instr.Align) + when(slices.Contains(instr.Flags, "nontemporal"), ", !nontemporal !{i32 1}")
}

func align(bytes int64) string {
	if bytes == 0 {
		return ""
	}
	return ", align " + strconv.FormatInt(bytes, 10)
}

func words(all []string) string { return when(len(all) > 0, " "+strings.Join(all, " ")) }

func resultType(results []flat.Type) string {
	return list(results, irType) + when(len(results) == 0, "void")
}
