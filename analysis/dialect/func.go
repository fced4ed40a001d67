package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

func funcDialect() Dialect {
	return Dialect{
		Name:     "func",
		Complete: true,
		Ops:      funcOps(),
	}
}

func funcOps() (ops defs) {
	visibility := keywordAttr(visibilities, func(word string) ir.Attr { return ir.StringAttr(word) })
	inputs := func(op *ir.Op) []ir.Type { return Signature(op).Inputs }
	ops.add(&ir.Def{
		Name:           "func.func",
		Summary:        "Defines a function, or declares one if it has no body.",
		Usage:          "@name(%arg: type) (-> type)? { ... }",
		Read:           readFunc,
		Attrs:          append(attrs{maybe("sym_visibility", visibility)}, functionAttrs...),
		Regions:        []ir.RegionDef{{Name: "body", Arity: parser.Optional, Args: inputs}},
		Traits:         ir.Isolated | ir.Symbol | ir.AffineScope | ir.FunctionLike | ir.StackScope,
		DefaultDialect: "func",
		Discardable:    attrs{maybe("llvm.emit_c_interface", unitAttr), maybe("gpu.kernel", unitAttr), entryPointABI},
		ArgAttrs:       pointerAttrs,
		Build:          BuildSignature,
		Verify:         verifyFunc,
	}, &ir.Def{
		Name:     "func.return",
		Summary:  "Leaves the function with the given results.",
		Format:   "attr-dict ($operands^ `:` type($operands))?",
		Operands: valueDefs{variadic("operands", anyType)},
		Traits:   ir.Pure | ir.Terminator | ir.ReturnLike,
		Parents:  []string{"func.func"},
		Verify:   VerifyReturn,
	}, &ir.Def{
		Name:       "func.call",
		Summary:    "Calls a function by its name.",
		Format:     "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)",
		Operands:   valueDefs{variadic("operands", anyType)},
		Results:    valueDefs{variadic("results", anyType)},
		Attrs:      attrs{required("callee", flatRefAttr)},
		Interfaces: ir.Interfaces{Call: &ir.Call{Callee: "callee", Arguments: "operands"}},
		Verify:     verifyCall,
	}, &ir.Def{
		Name:       "func.call_indirect",
		Summary:    "Calls a function that is held in a value.",
		Format:     "$callee `(` $callee_operands `)` attr-dict `:` type($callee)",
		Operands:   valueDefs{one("callee", functionType), variadic("callee_operands", anyType)},
		Results:    valueDefs{variadic("results", anyType)},
		Interfaces: ir.Interfaces{Call: &ir.Call{Arguments: "callee_operands"}},
		Build:      buildIndirectCall,
		Verify: func(c *ir.Checker, op *ir.Op) {
			checkCall(c, op, op.Uses[0].Type.(*ir.Function), op.Uses[0].Ref(), op.TypeSpan("callee"))
		},
	}, &ir.Def{
		Name:    "func.constant",
		Summary: "Makes a value of a named function.",
		Format:  "attr-dict $value `:` type($result)",
		Results: valueDefs{one("result", anyType)},
		Attrs:   attrs{required("value", flatRefAttr)},
		Traits:  ir.Pure | ir.ConstantLike,
		Verify:  verifyFunctionConstant,
	})
	return ops
}

var functionType = kindOf("a function", ir.IsA[*ir.Function]{})

func readFunc(r *parser.Reader) {
	if slices.Contains(visibilities, r.Peek().Text) {
		r.Take(parser.Keyword, "sym_visibility")
	}
	readSignature(r)
	r.KeywordAttrDict()
	if r.At("{") || r.AtStrayText() {
		r.Region("body")
	}
}

func verifyFunc(c *ir.Checker, op *ir.Op) {
	checkSignatureAttrs(c, op)
	switch body, visibility := op.Region("body"), op.Keyword("sym_visibility"); {
	case body.Entry() != nil:
	case body.Node.Width > 0 && op.Node.Form == parser.Custom:
		c.Errorf(body.Span(), ir.CodeTerminator, "a body needs at least a return; a declaration has no braces")
	case visibility == "":
		at := op.SymbolSpan()
		d := c.Errorf(at, ir.CodeSymbol, "a function without a body must be private")
		if op.Node.Form == parser.Custom {
			d.Fix("Make it private", source.Span{Start: at.Start, End: at.Start}, "private ")
		}
	case visibility == "public":
		c.Errorf(op.SymbolSpan(), ir.CodeSymbol, "a function without a body must be private")
	}
}

func verifyFunctionConstant(c *ir.Checker, op *ir.Op) {
	function := referenced(c, op, "value", "func.func")
	if function != nil && !ir.MayEqual(op.Result().Type, Signature(function)) {
		c.Errorf(op.TypeSpan("result"), ir.CodeSignature, "%s has type %s", op.Attr("value"), Signature(function)).
			Note(function.SymbolSpan(), "declared here")
	}
}

func verifyCall(c *ir.Checker, op *ir.Op) {
	if callee := referenced(c, op, "callee", "func.func"); callee != nil {
		checkCall(c, op, Signature(callee), op.Attr("callee").String(), callee.SymbolSpan())
	}
}

func checkCall(c *ir.Checker, op *ir.Op, signature *ir.Function, callee string, declared source.Span) {
	arguments := op.Operands(op.Def.Call.Arguments)
	checkPassed(c, op, arguments, signature.Inputs, callee+" takes", declared)
	if results := ir.ValueTypes(op.Results); !ir.MayEqualAll(results, signature.Results) {
		c.Errorf(op.TypeSpan("results"), ir.CodeSignature, "%s returns (%s), not (%s)",
			callee, ir.Join(signature.Results), ir.Join(results)).
			Note(declared, "declared here")
	}
}

func buildIndirectCall(b *ir.Builder) {
	signature, ok := b.Op.TypeOf("callee").(*ir.Function)
	if !ok {
		return
	}
	arguments := b.Op.Operands("callee_operands")
	if len(arguments) != len(signature.Inputs) {
		b.Errorf(b.Op.NameSpan(), ir.CodeSignature, "the callee takes %s, not %d",
			source.Count(len(signature.Inputs), "value"), len(arguments))
		return
	}
	for i := range arguments {
		arguments[i].Type = signature.Inputs[i]
	}
	b.SetResults(signature.Results)
}
