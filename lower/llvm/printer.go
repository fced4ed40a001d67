package llvm

import (
	"cmp"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
	"memref-lsp/parser/source"
)

// printer is what the two forms share.
type printer struct {
	*graph // of the function being printed
	out    *listing.Listing
	module *flat.Module
}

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

// undeclared returns a declaration for each function that the module calls and does not have.
func undeclared(module *flat.Module) (missing []*flat.Function) {
	known := map[string]bool{"": true}
	for _, f := range module.Functions {
		known[f.Name] = true
	}
	for _, f := range module.Functions {
		for instr := range f.Body.Instrs {
			name, params := instr.Text, instr.Args
			if instr.Op == flat.Assume {
				name, params = "llvm.assume", []*flat.Value{flat.Bool(true)}
			} else if !isCall(instr) || instr.Overloaded {
				continue
			}
			if !known[name] {
				known[name] = true
				missing = append(missing, &flat.Function{Name: name, Params: params, Results: flat.TypesOf(instr.Results)})
			}
		}
	}
	return missing
}

// isCall reports whether LLVM IR writes an instruction as a call.
func isCall(instr *flat.Instr) bool {
	switch instr.Op {
	case flat.Call, flat.Intrinsic, flat.ReadID, flat.Barrier:
		return true
	}
	return false
}

func list[T any](items []T, spell func(T) string) string {
	texts := make([]string, 0, 8) // on the stack
	for _, item := range items {
		texts = append(texts, spell(item))
	}
	return strings.Join(texts, ", ")
}

// when returns text if the condition holds.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
