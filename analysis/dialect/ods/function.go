package ods

import (
	"slices"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
)

// A function's parser is in C++, but nearly always calls MLIR's own for the signature.

// isFunction reports whether the op has the parts that MLIR's parser of functions fills in, and no others.
func (o *opConverter) isFunction(t traits) bool {
	def := o.def
	return t.implements("FunctionOpInterface") && def.Has(ir.Isolated) && len(def.Regions) == 1 &&
		len(def.Operands)+len(def.Results)+len(def.Successors) == 0 &&
		o.attr("sym_name") != nil && o.attr("function_type") != nil
}

func (o *opConverter) readAsFunction() {
	def := o.def
	for _, name := range []string{"arg_attrs", "res_attrs"} {
		if o.attr(name) == nil {
			def.Attrs = append(def.Attrs, ir.AttrDef{Name: name, Optional: true})
		}
	}
	o.attr("function_type").Predicate = nil // the parser may make a type of the dialect's own from the signature
	def.Regions[0].Name, def.Regions[0].Arity = "body", parser.Optional
	o.rules.isFunction = true
	o.readByHand("@name(%arg: type) (-> type)? { ... }", readFunction)
}

func readFunction(r *parser.Reader) {
	skipModifiers(r)
	if r.Peek().Kind != lex.Symbol {
		r.GiveUp()
	}
	dialect.ReadVariadicSignature(r)
	r.Guess()
	skipModifiers(r)
	r.KeywordAttrDict()
	if r.At("{") {
		r.Region("body")
	}
}

// skipModifiers moves past the words on this line that give a linkage, a visibility or the like.
func skipModifiers(r *parser.Reader) {
	for isModifier(r.Peek()) {
		r.Skip()
	}
}

func isModifier(t lex.Token) bool {
	isPlain := !t.LeadsLine && !strings.Contains(t.Text, ".") && t.Text != "attributes" && t.Text != "loc"
	return isPlain && (t.Kind == lex.Word || t.Kind == lex.String)
}

// checkReturn holds a return against the signature around it, unless that has a type which may wrap the values.
func checkReturn(c *ir.Checker, op *ir.Op) {
	function := op.Parent()
	if function.Def == nil || function.Dialect() != op.Dialect() {
		return
	}
	declared, _ := function.Attr("function_type").(ir.TypeAttr)
	signature, ok := declared.Type.(*ir.Function)
	if ok && !slices.ContainsFunc(signature.Results, func(t ir.Type) bool { return ir.Is[ir.DialectType](t) }) {
		dialect.VerifyReturn(c, op)
	}
}
