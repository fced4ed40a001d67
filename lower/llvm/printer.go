package llvm

import (
	"cmp"
	"context"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
	"memref-lsp/parser/source"
)

// printer is what the two forms share.
type printer struct {
	*graph   // of the function being printed
	ctx      context.Context
	out      *listing.Listing
	module   *flat.Module
	platform platform
	streams  bool // the listing is only written out, so it need not hold the lines of initial values
}

// aliasOf returns the name that the module has for a type.
func (p *printer) aliasOf(t flat.Type) (name string, ok bool) {
	for _, alias := range p.module.Aliases {
		if t == flat.Type(alias.Type) {
			return alias.Name, true
		}
	}
	return "", false
}

// isCancelled reports whether printing can stop, as nobody will read the rest.
func (p *printer) isCancelled() bool { return p.ctx.Err() != nil }

func (p *printer) line(from *ir.Op, parts ...string) {
	var span source.Span
	if from != nil {
		span = from.NameSpan()
	}
	p.out.Add(span, strings.Join(parts, ""))
}

// paragraph starts a new one, unless nothing has been printed.
func (p *printer) paragraph() {
	if len(p.out.Lines) > 0 {
		p.line(nil)
	}
}

// remark returns the comment for an instruction that emits no code, or "".
func remark(instr *flat.Instr, spell func(*flat.Value) string) string {
	if instr.Op == flat.Keep {
		return instr.Describe(spell)
	}
	return strings.Join(strings.Fields("gap: "+cmp.Or(instr.Source.Name(), "broken text")+": "+instr.Text), " ")
}

// undeclared returns a declaration for each function that the module names and does not have.
func undeclared(module *flat.Module) (missing []*flat.Function) {
	known := map[string]bool{"": true}
	for _, f := range module.Functions {
		known[f.Name] = true
	}
	declare := func(f *flat.Function) {
		if !known[f.Name] {
			known[f.Name] = true
			missing = append(missing, f)
		}
	}
	for _, f := range module.Functions {
		if !known[f.Personality] {
			declare(&flat.Function{Name: f.Personality, Results: []flat.Type{ir.I32}})
		}
		for instr := range f.Body.Instrs {
			switch {
			case instr.Op == flat.Assume:
				declare(&flat.Function{Name: "llvm.assume", Params: []*flat.Value{flat.Bool(true)}})
			case isCall(instr) && !instr.Overloaded && !known[instr.Text]:
				declare(calleeFrom(instr))
			}
		}
	}
	return missing
}

// calleeFrom returns the declaration that a call implies.
func calleeFrom(call *flat.Instr) *flat.Function {
	site := siteOf(call)
	f := &flat.Function{Name: call.Text, Results: flat.TypesOf(call.Results)}
	f.Convention, f.VarArgs, f.ResultAttributes = site.Convention, site.VarArgs, inABI(site.ResultAttributes)
	for i, arg := range call.Args {
		param := &flat.Value{Kind: flat.Param, Type: arg.Type}
		f.Params = append(f.Params, param)
		f.AddParamAttributes(param, inABI(site.ArgAttributes[i])...)
	}
	return f
}

// isCall reports whether LLVM IR writes an instruction as a call.
func isCall(instr *flat.Instr) bool {
	switch instr.Op {
	case flat.Call, flat.Intrinsic, flat.ReadID, flat.Barrier:
		return true
	}
	return false
}

var plainSite flat.CallSite

func siteOf(call *flat.Instr) *flat.CallSite { return cmp.Or(call.Site, &plainSite) }

func linkageOf(f *flat.Function) string { return cmp.Or(when(f.Private, "private"), f.Linkage) }

func withEllipsis(params string, varArgs bool) string {
	if !varArgs {
		return params
	}
	return params + when(params != "", ", ") + "..."
}

func list[T any](items []T, spell func(T) string) string {
	texts := make([]string, 0, 8) // on the stack
	for _, item := range items {
		texts = append(texts, spell(item))
	}
	return strings.Join(texts, ", ")
}

// spaced joins the parts that are not empty.
func spaced(parts ...string) string {
	kept := make([]string, 0, 16) // on the stack
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " ")
}

// words puts a blank before each.
func words(all []string) string { return when(len(all) > 0, " "+strings.Join(all, " ")) }

// when returns text if the condition holds.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
