package dialect

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// What func.func and gpu.func share.

var functionAttrs = attrs{
	required("sym_name", symbolNameAttr),
	required("function_type",
		untypedAttr("a function type", typeAttr.Predicate, ir.Typed{Is: functionType.Predicate})),
	maybe("arg_attrs", arrayAttr),
	maybe("res_attrs", arrayAttr),
}

// Signature returns the type of a func.func or a gpu.func.
func Signature(function *ir.Op) *ir.Function {
	return function.Attr("function_type").(ir.TypeAttr).Type.(*ir.Function)
}

// ArgAttr returns an attribute of a function's i-th argument, or nil.
func ArgAttr(function *ir.Op, i int, name string) ir.Attr {
	if all, ok := function.Attr("arg_attrs").(*ir.ArrayAttr); ok && i < len(all.Items) {
		if dict, ok := all.Items[i].(*ir.DictAttr); ok {
			return dict.Get(name)
		}
	}
	return nil
}

// readSignature reads @name(arguments) -> results. It keeps the types of
// unnamed arguments under arg_attrs, and those of results under res_attrs.
func readSignature(r *parser.Reader) { readSignatureWith(r, false) }

// ReadVariadicSignature reads a signature whose arguments may end in "...", for a function from TableGen.
func ReadVariadicSignature(r *parser.Reader) { readSignatureWith(r, true) }

func readSignatureWith(r *parser.Reader, allowsEllipsis bool) {
	r.Definition("sym_name")
	named := r.PeekSecond().Kind == lex.Value
	r.List("(", ")", func() {
		if allowsEllipsis && r.Accept(".") {
			r.Expect(".")
			r.Expect(".")
			return
		}
		if named {
			r.TypedBinding("body")
		} else {
			r.Type("arg_attrs")
		}
		readEntryAttrs(r, "arg_attrs")
		r.OptionalLocation()
	})
	if !r.Accept("->") {
		return
	}
	if !r.At("(") {
		r.Type("res_attrs")
		return
	}
	r.List("(", ")", func() {
		r.Type("res_attrs")
		readEntryAttrs(r, "res_attrs")
	})
}

// readEntryAttrs reads the dictionary of one entry of a list, or records an empty one.
func readEntryAttrs(r *parser.Reader, list string) {
	if r.At("{") {
		r.Attribute(list)
	} else {
		r.Add(parser.Attribute, list, r.Since(r.Peek()), "{}")
	}
}

// BuildSignature makes the attributes that readSignature's text stands for.
func BuildSignature(b *ir.Builder) {
	op := b.Op
	argAttrs, resAttrs := b.Attrs("arg_attrs"), b.Attrs("res_attrs")
	inputs, results := b.Types("arg_attrs"), b.Types("res_attrs")
	if len(inputs) == 0 {
		inputs = ir.ValueTypes(op.Region("body").Bound[:len(argAttrs)])
	}
	b.SetAttr("function_type", ir.TypeAttr{Type: ir.NewFunction(inputs, results)})
	for name, list := range map[string][]ir.Attr{"arg_attrs": argAttrs, "res_attrs": resAttrs} {
		if len(list) > 0 {
			b.SetAttr(name, ir.NewArray(list))
		}
	}
}

func checkSignatureAttrs(c *ir.Checker, op *ir.Op) {
	checkEntryAttrs(c, op, "arg_attrs", len(Signature(op).Inputs))
	checkEntryAttrs(c, op, "res_attrs", len(Signature(op).Results))
}

// checkEntryAttrs checks a list that has a dictionary for each of count arguments or results.
func checkEntryAttrs(c *ir.Checker, op *ir.Op, name string, count int) {
	list, ok := op.Attr(name).(*ir.ArrayAttr)
	if !ok {
		return
	}
	isNoDictionary := func(a ir.Attr) bool { return !ir.Is[*ir.DictAttr](a) }
	if len(list.Items) != count || slices.ContainsFunc(list.Items, isNoDictionary) {
		c.Errorf(op.AttrSpan(name), ir.CodeAttribute, "%s must list %s", name, source.Count(count, "dictionary"))
		return
	}
	for _, item := range list.Items {
		for _, entry := range item.(*ir.DictAttr).Entries {
			if !strings.Contains(entry.Name, ".") {
				c.Errorf(op.SpanOf(name), ir.CodeAttribute,
					"an attribute of an argument or a result needs a dialect before its name, which %s lacks",
					source.Quote(entry.Name))
			}
		}
	}
}

// VerifyReturn checks a return against the function around it.
func VerifyReturn(c *ir.Checker, op *ir.Op) {
	if function := op.Parent(); function.Def != nil {
		returns := lex.SymbolToken(function.SymbolName()) + " returns"
		checkPassed(c, op, op.Uses, Signature(function).Results, returns, function.SymbolSpan())
	}
}
