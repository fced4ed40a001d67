package dialect

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// The short form of linalg.map and linalg.reduce, in which "{ arith.addf }" stands for the body.

// payload picks the operands of that one op.
type payload func(in []scalar, out scalar) []scalar

var (
	mapPayload    payload = func(in []scalar, _ scalar) []scalar { return in }
	reducePayload payload = func(in []scalar, out scalar) []scalar { return slices.Concat([]scalar{out}, in) }
)

// readPayload reads the short form if it is there, and records its name and attributes as pieces of the region.
func readPayload(r *parser.Reader, region string) bool {
	if !r.Accept("{") {
		return false
	}
	if kind := r.Peek().Kind; kind != lex.Word && kind != lex.String {
		r.Fail("the name of an op")
	}
	r.Take(parser.Keyword, region)
	if r.At("{") {
		r.UntypedAttribute(region)
	}
	r.Expect("}")
	return true
}

func payloadName(op *ir.Op) (name string, at source.Span) {
	for piece, span := range piecesOf(op, parser.Keyword, op.Def.Regions[0].Name) {
		return strings.Trim(piece.Text, `"`), span
	}
	return "", at
}

// body returns the body that the short form stands for, or nil.
func (p payload) body(op *ir.Op) *ir.Region {
	name, _ := payloadName(op)
	if name == "" || len(op.Outputs()) != 1 {
		return nil
	}
	attributes := ""
	if dictionary := op.Attr(op.Def.Regions[0].Name); dictionary != nil {
		attributes = dictionary.String()
	}
	text := writeBody(new(ir.Checker), op, func(w *bodyWriter, in []scalar, out scalar) scalar {
		var names []string
		var types []ir.Type
		for _, operand := range p(in, out) {
			names = append(names, operand.name)
			types = append(types, operand.t)
		}
		signature := fmt.Sprintf("(%s) -> %s", ir.Join(types), out.t)
		return w.define("result", out.t, "%s(%s) %s : %s", lex.Quote(name), ir.Join(names), attributes, signature)
	})
	return parseBody(op, text)
}

// check reports what is wrong with the op that the short form names, at that name.
func (p payload) check(c *ir.Checker, op *ir.Op) {
	name, at := payloadName(op)
	if name == "" || c.Failed() {
		return
	}
	if outputs := len(op.Outputs()); outputs != 1 {
		c.Errorf(at, ir.CodeOperandCount, "one op gives one element, so %d outputs need a body", outputs)
		return
	}
	body := p.body(op)
	if body == nil {
		return
	}
	inner := body.OpAt(0)
	var own ir.Checker
	op.Section().Defs.CheckName(&own, inner)
	switch {
	case inner.Fault != nil:
		own.Report(inner.Fault)
	case inner.Def != nil && inner.Def.Verify != nil && inner.Def.Call == nil: // a callee is not in the body's text
		inner.Def.Verify(&own, inner)
	}
	for _, d := range own.Found {
		// A syntax error is in an attribute that did not print as it was read.
		if d.Severity == source.Error && inner.Node.Fault == nil && !strings.Contains(d.Message, "…") {
			c.Errorf(at, d.Code, "%s", d.Message)
		}
	}
}
