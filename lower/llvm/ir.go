package llvm

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
	"memref-lsp/parser/lex"
)

// PrintIRContext appends a module to a listing as LLVM IR. It stops early if ctx is cancelled.
func PrintIRContext(ctx context.Context, out *listing.Listing, module *flat.Module) {
	printIR(printer{ctx: ctx, out: out, module: module})
}

func printIR(shared printer) {
	p, module := irPrinter{printer: shared}, shared.module
	p.out.Language = "llvm"
	p.platform.printHeader(&p.printer)
	if len(module.Aliases)+len(module.Globals) > 0 {
		p.paragraph()
	}
	for _, alias := range module.Aliases {
		p.line(alias.Source, "%", alias.Name, " = type ", irType(alias.Type))
	}
	for _, global := range module.Globals {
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
	missing := undeclared(module)
	if len(missing) > 0 {
		p.paragraph()
	}
	for _, f := range missing {
		p.function(f)
	}
	p.platform.printMetadata(&p.printer)
}

type irPrinter struct {
	printer
	lastStruct   *flat.Struct
	lastSpelling string
}

func (p *irPrinter) global(g *flat.Global) {
	kind := "global "
	if g.Constant {
		kind = "constant "
	}
	head := spaced(lex.SymbolToken(g.Name), "=", when(g.Private, "private"), when(g.External, "external"),
		when(g.Space != 0, fmt.Sprintf("addrspace(%d)", g.Space)), kind)
	array, tail := irType(flat.Array{Len: g.Len, Element: g.Element}), align(g.Align)
	switch {
	case g.External:
		p.line(g.Source, head, array, tail)
	case g.Text != "":
		p.line(g.Source, head, array, " c", lex.Quote(g.Text), tail)
	case g.Initial == nil:
		p.line(g.Source, head, array, " undef", tail)
	case isZero(g):
		p.line(g.Source, head, array, " zeroinitializer", tail)
	case isSplatOfVectors(g):
		p.line(g.Source, head, p.splatOfVectors(g), align(cmp.Or(g.Align, 16))) // what LLVM gives a large array
	default:
		element := irType(g.Element) + " "
		p.listElements(g, head+array+" [", "]"+tail, func(numbers []*flat.Value) string {
			if len(numbers) == 1 {
				return element + p.value(numbers[0])
			}
			return element + "{ " + list(numbers, p.typed) + " }"
		})
	}
}

func (p *irPrinter) block(block *flat.Block) {
	if p.isCancelled() {
		return
	}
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
	arrivals := list(p.incoming[block], func(a arrival) string {
		return "[ " + p.value(a.args[i]) + ", %" + p.blockName(a.from) + " ]"
	})
	p.line(block.Source, "  ", name, " = phi ", irType(param.Type), " ", arrivals)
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
		return op + " " + p.spellType(instr.Type) + when(!args[0].Is(1), ", "+p.typed(args[0])) + align(instr.Align) +
			when(space != 0, ", addrspace("+strconv.Itoa(space)+")")
	case flat.Load:
		return op + " " + p.spellType(instr.Result().Type) + ", " + p.typed(args[0]) + accessSuffix(instr)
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
		return op + words(instr.Flags) + " " + p.typed(args[0]) + " to " + irType(instr.Result().Type)
	}
	return op + words(instr.Flags) + " " + p.typed(args[0]) + ", " + p.value(args[1])
}

func (p *irPrinter) terminator(instr *flat.Instr) string {
	label := func(edge flat.Edge) string { return "label %" + p.blockName(edge.To) }
	switch args := list(instr.Args, p.typed); instr.Op {
	case flat.Branch:
		return "br " + when(args != "", args+", ") + list(instr.Edges, label) + branchWeights(instr.Indices)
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
	text := fmt.Sprintf("fence syncscope(%q) %s", sync.Scope, sync.Ordering)
	if sync.WorkgroupMemoryOnly {
		text += `, !mmra !{!"amdgpu-synchronize-as", !"local"}`
	}
	return text
}

func branchWeights(weights []int64) string {
	if len(weights) == 0 {
		return ""
	}
	return fmt.Sprintf(`, !prof !{!"branch_weights", i32 %d, i32 %d}`, weights[0], weights[1])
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
