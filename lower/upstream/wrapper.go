package upstream

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// mlir-opt cannot read another project's ops in their custom form. So the functions and globals in such a
// project's wrapper are taken out of it, and what its ops make for them becomes their arguments.

// unwrapIn finds the wrappers in a module.
func (e *editor) unwrapIn(module *ir.Op) {
	for op := range membersOf(module) {
		switch {
		case op.Has(ir.SymbolTable):
			e.unwrapIn(op)
		case dialect.IsWrapper(op):
			e.out.Notef(op.NameSpan(), "only the functions and globals in %s are lowered, not the op itself", op.Name())
			e.unwrap(op)
		}
	}
}

// blankHostCode hides the functions that start the kernels in wrappers, as those too are made of foreign ops.
func (e *editor) blankHostCode(root *ir.Op) {
	functions := dialect.FunctionsIn(root)
	if !slices.ContainsFunc(functions, dialect.InWrapper) {
		return
	}
	for _, function := range functions {
		if !dialect.InWrapper(function) && slices.ContainsFunc(slices.Collect(function.Walk()), dialect.IsForeign) {
			e.blank(function.Span())
		}
	}
}

func (e *editor) unwrap(wrapper *ir.Op) {
	rest := wrapper.Span()
	for op := range membersOf(wrapper) {
		isKept := op.Definition().Has(ir.FunctionLike|ir.GlobalLike) || op.Is("gpu.module")
		isContainer := op.Has(ir.SymbolTable) || dialect.IsWrapper(op)
		if !isKept && !isContainer {
			continue
		}
		e.blank(source.Span{Start: rest.Start, End: op.Span().Start})
		rest.Start = op.Span().End
		if op.Has(ir.FunctionLike) {
			e.supplyArguments(op)
		} else if !isKept {
			e.unwrap(op)
		}
	}
	e.blank(rest)
}

func membersOf(container *ir.Op) func(yield func(*ir.Op) bool) {
	return func(yield func(*ir.Op) bool) {
		for _, region := range container.Regions {
			for op := range region.Ops() {
				if !yield(op) {
					return
				}
			}
		}
	}
}

// supplyArguments replaces each foreign op at the top of a function that makes a memref or an index by an argument.
func (e *editor) supplyArguments(function *ir.Op) {
	body := function.Regions[0].Entry()
	end, ok := e.endOfArguments(function)
	if body == nil || !ok || e.isBlanked(function.NameSpan()) {
		return
	}
	types := map[*ir.Value]ir.Type{} // as their users have them
	for op := range function.Walk() {
		for i := range op.Uses {
			if use := &op.Uses[i]; use.Type != nil {
				types[use.Value()] = use.Type
			}
		}
	}
	separator := option(len(body.Args) > 0, ", ")
	for op := range body.Ops() {
		if !dialect.IsForeign(op) || len(op.Results) != 1 || len(op.Regions) > 0 {
			continue
		}
		t := types[op.Result()]
		if !ir.IsMemRef(t) && t != ir.Index {
			continue
		}
		e.out.Notef(op.NameSpan(), "%s becomes an argument of the function", op.Result().Ref())
		e.blank(op.Span())
		e.insert(end, fmt.Sprintf("%s%s: %s", separator, op.Result().Ref(), t))
		separator = ", "
	}
	for i := range body.Args {
		// Only those foreign ops could use it, and upstream converts no function that has its type.
		if arg := &body.Args[i]; ir.Is[ir.DialectType](arg.Type) && types[arg] == nil {
			span, _ := arg.TypeSpan()
			e.blank(span)
			e.insert(span.Start, "index")
		}
	}
}

// endOfArguments returns the place of the bracket that closes the arguments of a function in its custom form.
func (e *editor) endOfArguments(function *ir.Op) (int, bool) {
	lexer := lex.Lexer{Src: e.text, Pos: function.SymbolSpan().End - e.start}
	open := lexer.Next()
	if open.Text != "(" {
		return 0, false
	}
	lexer.Pos = open.Start
	ending := lexer.SkipGroup(lex.WithValues)
	return e.start + lexer.Pos - 1, ending == lex.Closed
}
