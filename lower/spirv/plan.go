package spirv

import (
	"cmp"
	"slices"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// plan says which functions go into the module, and for what environment.
//
// Where there are entry points, the module is those and what they call: the
// rest is the host's code. Otherwise it is a library that exports its functions.
type plan struct {
	options Options
	env     environment
	partial bool // only some ops are lowered, so nothing below is worked out
	whole   bool // a library of all that the section holds

	roots     map[*ir.Op]bool
	emitted   map[*ir.Op]bool // the roots, and what they call and do not inline
	sizes     map[*ir.Op]int  // the ops in each function that is reached; 0 while its calls are being followed
	recursive map[*ir.Op]bool // calls that close a cycle
	library   bool

	elides bool                    // only the start of each table is shown
	tables map[string]*ir.Elements // by the names of their globals

	inlined int // ops so far
}

func newPlan(job flat.Job, options Options) *plan {
	options.IndexWidth = cmp.Or(options.IndexWidth, 32)
	p := &plan{
		options: options, partial: job.Focus.Len() > 0, tables: map[string]*ir.Elements{},
		roots: map[*ir.Op]bool{}, emitted: map[*ir.Op]bool{}, sizes: map[*ir.Op]int{}, recursive: map[*ir.Op]bool{},
	}
	p.elides = (p.partial || job.Elide) && options.Form != FormBinary
	if p.partial {
		p.env = environmentOf(job.Snapshot.OpAt(min(job.Focus.Start, job.Section.Span().End)), options)
		return p
	}
	functions := slices.DeleteFunc(dialect.FunctionsIn(job.Section.Root), func(f *ir.Op) bool { return !isFunction(f) })
	roots := chooseRoots(functions, job.Func)
	p.library = !slices.ContainsFunc(roots, isEntry)
	p.whole = p.library && job.Func == ""
	p.env = environmentOf(append(roots, job.Section.Root)[0], options)
	for _, root := range roots {
		p.roots[root], p.emitted[root] = true, true
		p.follow(root)
	}
	for _, name := range options.Capabilities {
		if len(roots) > 0 && !slices.Contains(Capabilities, implied[name]) && !slices.Contains(Capabilities, name) {
			job.Out.Notef(roots[0].NameSpan(), "the capability %s changes nothing here; those that do are %s",
				source.Quote(name), strings.Join(Capabilities, ", "))
		}
	}
	for _, f := range functions {
		if _, reached := p.sizes[f]; !reached && job.Func == "" && bodyOf(f) != nil {
			job.Out.Notef(f.NameSpan(), "%s is left out, as no kernel or public function of the module calls it; "+
				"lower it alone to see it as a library function", lex.SymbolToken(f.SymbolName()))
		}
	}
	return p
}

func chooseRoots(functions []*ir.Op, name string) []*ir.Op {
	only := func(keep func(*ir.Op) bool) []*ir.Op {
		return slices.DeleteFunc(slices.Clone(functions), func(f *ir.Op) bool { return !keep(f) })
	}
	if name != "" { // the host's function may have its kernel's name
		functions = only(func(f *ir.Op) bool { return f.SymbolName() == name })
	}
	if entries := only(isEntry); len(entries) > 0 {
		return entries
	} else if name != "" {
		return functions
	}
	called := map[*ir.Op]bool{}
	for _, f := range functions {
		for op := range f.Walk() {
			called[calleeOf(op)] = true
		}
	}
	return only(func(f *ir.Op) bool {
		return bodyOf(f) != nil && (!called[f] || f.Keyword("sym_visibility") != "private")
	})
}

// calleeOf returns the function that an op calls, or nil.
func calleeOf(op *ir.Op) *ir.Op {
	if ref, ok := op.Attr("callee").(*ir.SymbolRef); ok && op.Is("func.call") {
		if callee, _ := op.Resolve(ref); isFunction(callee) {
			return callee
		}
	}
	return nil
}

func (p *plan) follow(function *ir.Op) {
	if _, seen := p.sizes[function]; seen {
		return
	}
	p.sizes[function] = 0
	count := 0
	for op := range function.Walk() {
		count++
		if callee := calleeOf(op); callee != nil {
			size, seen := p.sizes[callee]
			p.recursive[op] = seen && size == 0
			p.emitted[callee] = p.emitted[callee] || !mustInline(callee)
			p.follow(callee)
		}
	}
	p.sizes[function] = count
}

// mustInline reports whether calls of a function are replaced by its body. A
// view is more than a pointer, and Vulkan cannot even pass that; nor may an entry point be called.
func mustInline(callee *ir.Op) bool {
	signature := dialect.Signature(callee)
	return isEntry(callee) || slices.ContainsFunc(slices.Concat(signature.Inputs, signature.Results), ir.IsMemRef)
}

// wants reports whether an op of a module is lowered.
func (p *plan) wants(op *ir.Op) bool {
	if p.partial || op.Has(ir.SymbolTable) || dialect.IsWrapper(op) {
		return true
	} else if isFunction(op) {
		return p.emitted[op]
	}
	// A broken kernel must be a gap, and not vanish as the host's code does.
	return p.whole || op.Name() == "gpu.func" && op.Def == nil
}
