package dialect

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/resolve"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// The body that a named linalg op implies. It is written out as ops and parsed, so that
// the lowering and the interpreter treat it as they do the body of a linalg.generic.

// scalar is a value in a body.
type scalar struct {
	name    string
	t       ir.Type
	operand *ir.Use // whose type is blamed if the value does not fit
}

type signedness bool

const (
	signed   signedness = true
	unsigned signedness = false
)

// bodyWriter writes the text of a body, and reports elements that its ops cannot take.
type bodyWriter struct {
	c          *ir.Checker
	op         *ir.Op
	signedness signedness // as the op's cast attribute says
	text       strings.Builder
	names      []string
}

// writeBody returns the text of a function that has the body, which is sound unless c fails.
func writeBody(c *ir.Checker, op *ir.Op, body formula) string {
	w := &bodyWriter{c: c, op: op, signedness: signed}
	if cast, _ := op.Attr("cast").(ir.DialectAttr); cast.Body == "cast_unsigned" {
		w.signedness = unsigned
	}
	args := make([]scalar, len(op.Uses))
	declarations := make([]string, len(args))
	for i, t := range ir.PointTypes(op.Uses) {
		args[i] = scalar{"%arg" + strconv.Itoa(i), t, &op.Uses[i]}
		declarations[i] = args[i].name + ": " + t.String()
	}
	fmt.Fprintf(&w.text, "func.func @body(%s) {\n", strings.Join(declarations, ", "))
	in, out := args[:len(args)-1], args[len(args)-1]
	result := body(w, in, out)
	if !ir.MayEqual(result.t, out.t) {
		w.failf(out, "%s does not convert elements, so it gives %s, but %s holds %s",
			op.Name(), result.t, out.operand.Ref(), out.t)
	}
	fmt.Fprintf(&w.text, "linalg.yield %s : %s\n}\n", result.name, result.t)
	return w.text.String()
}

// checkImpliedBody checks that the body which the custom form leaves out can take the op's elements.
func checkImpliedBody(c *ir.Checker, op *ir.Op, body formula) {
	isForeign := typeIs[ir.DialectType] // it may be a float to MLIR
	if op.Regions[0].Entry() == nil && !slices.ContainsFunc(ir.PointTypes(op.Uses), isForeign) {
		writeBody(c, op, body)
	}
}

// impliedBodies holds the bodies by their text. There are only as many as formulas times element types in use.
var impliedBodies sync.Map

// impliedBody returns the body that a formula gives an op with so many inputs, or nil if the op does not fit.
func impliedBody(op *ir.Op, inputs int, body formula) *ir.Region {
	if len(op.Uses) != inputs+1 {
		return nil
	}
	var c ir.Checker
	text := writeBody(&c, op, body)
	if c.Failed() {
		return nil
	}
	known, ok := impliedBodies.Load(text)
	if !ok {
		known, _ = impliedBodies.LoadOrStore(text, parseBody(op, text))
	}
	return known.(*ir.Region)
}

// parseBody reads the text of one function with the definitions that op has, and returns its body.
func parseBody(op *ir.Op, text string) *ir.Region {
	registry := op.Section().Defs.(*Registry)
	syntax := parser.Parse(source.NewText(text), registry).Sections[0]
	function := ir.NewSection(syntax, registry, resolve.New(syntax, new(resolve.Cache))).Body().OpAt(0)
	if function == nil || function.Def == nil {
		return nil
	}
	return function.Regions[0]
}

func (w *bodyWriter) failf(blamed scalar, format string, args ...any) {
	at := w.op.NameSpan()
	if blamed.operand != nil {
		at, _ = blamed.operand.TypeSpan()
	}
	w.c.Errorf(at, ir.CodeType, format, args...)
}

// define writes an op with one result, whose name starts with the stem.
func (w *bodyWriter) define(stem string, t ir.Type, format string, args ...any) scalar {
	name := "%" + stem
	if slices.Contains(w.names, name) {
		name += strconv.Itoa(len(w.names))
	}
	w.names = append(w.names, name)
	fmt.Fprintf(&w.text, "%s = %s\n", name, fmt.Sprintf(format, args...))
	return scalar{name: name, t: t}
}

func (w *bodyWriter) constant(literal string, t ir.Type) scalar {
	return w.define("constant", t, "arith.constant %s : %s", literal, t)
}

func (w *bodyWriter) index(loop int) scalar {
	return w.define("index", ir.Index, "linalg.index %d : index", loop)
}

// apply writes one of the [scalarFunctions].
func (w *bodyWriter) apply(kind string, args ...scalar) scalar {
	function := scalarFunctionOf(kind)
	first, last := args[0], args[len(args)-1]
	blamed := scalar{operand: cmp.Or(last.operand, first.operand)}
	name := function.opFor(first.t)
	switch {
	case first.t != last.t:
		w.failf(blamed, "%s does not convert elements, so it cannot take the %s of %s and %s",
			w.op.Name(), function.result, first.t, last.t)
	case name == "":
		w.failf(blamed, "%s cannot take the %s of elements of type %s", w.op.Name(), function.result, first.t)
	}
	operands := first.name
	switch {
	case kind == "reciprocal":
		operands = w.constant("1.0", first.t).name + ", " + first.name
	case kind == "square" || len(args) == 2:
		operands = first.name + ", " + last.name
	}
	stem := function.result[strings.LastIndex(function.result, " ")+1:]
	return w.define(stem, first.t, "%s %s : %s", name, operands, first.t)
}

func scalarFunctionOf(kind string) *scalarFunction {
	return &scalarFunctions[slices.IndexFunc(scalarFunctions, func(f scalarFunction) bool { return f.kind == kind })]
}

func (f *scalarFunction) opFor(t ir.Type) string {
	switch {
	case t == ir.I1:
		return f.boolean
	case isSignless(t):
		return f.integer
	case ir.Is[ir.Float](t):
		return f.float
	case partOfComplex(t) != nil:
		return f.complex
	}
	return ""
}

// partOfComplex returns the type of the parts of a complex number of floats, or nil for any other type.
func partOfComplex(t ir.Type) ir.Type {
	if number, ok := t.(ir.Complex); ok && ir.Is[ir.Float](number.Element) {
		return number.Element
	}
	return nil
}

func (w *bodyWriter) choose(condition, a, b scalar) scalar {
	if ir.ElementOf(condition.t) != ir.I1 {
		w.failf(condition, "%s chooses by elements of i1, not %s", w.op.Name(), condition.t)
	}
	if !ir.MayEqual(a.t, b.t) {
		w.failf(b, "%s does not convert elements, so it cannot choose between %s and %s", w.op.Name(), a.t, b.t)
	}
	return w.define("chosen", a.t, "arith.select %s, %s, %s : %s, %s", condition.name, a.name, b.name, condition.t, a.t)
}

// cast converts a number. The result is still blamed on the same operand.
func (w *bodyWriter) cast(x scalar, to ir.Type, sign signedness) scalar {
	if ir.MayEqual(x.t, to) {
		return x
	}
	if partOfComplex(to) != nil {
		return w.castToComplex(x, to, sign)
	}
	name := conversionOp(x.t, to, sign)
	if name == "" {
		w.failf(x, "%s cannot convert %s to %s", w.op.Name(), x.t, to)
	}
	converted := w.define("converted", to, "%s %s : %s to %s", name, x.name, x.t, to)
	converted.operand = x.operand
	return converted
}

func (w *bodyWriter) castToComplex(x scalar, to ir.Type, sign signedness) scalar {
	part := partOfComplex(to)
	re, im := x, w.constant("0.0", part)
	if from := partOfComplex(x.t); from != nil {
		re = w.define("re", from, "complex.re %s : %s", x.name, x.t)
		im = w.define("im", from, "complex.im %s : %s", x.name, x.t)
	}
	if re.t == ir.Index {
		w.failf(x, "%s cannot convert %s to %s", w.op.Name(), x.t, to)
	}
	re, im = w.cast(re, part, sign), w.cast(im, part, sign)
	return w.define("converted", to, "complex.create %s, %s : %s", re.name, im.name, to)
}

// conversionOp returns the op that MLIR picks to turn one type into another, or "".
func conversionOp(from, to ir.Type, sign signedness) string {
	bySign := func(ifSigned, ifUnsigned string) string {
		if sign == signed {
			return ifSigned
		}
		return ifUnsigned
	}
	fromFloat, toFloat := ir.Is[ir.Float](from), ir.Is[ir.Float](to)
	widens, narrows := ir.BitWidth(from) < ir.BitWidth(to), ir.BitWidth(from) > ir.BitWidth(to)
	switch {
	case from == ir.Index && isSignless(to):
		return "arith.index_cast"
	case fromFloat && isSignless(to):
		return bySign("arith.fptosi", "arith.fptoui")
	case isSignless(from) && toFloat:
		return bySign("arith.sitofp", "arith.uitofp")
	case isSignless(from) && isSignless(to) && widens:
		return bySign("arith.extsi", "arith.extui")
	case isSignless(from) && isSignless(to):
		return "arith.trunci"
	case fromFloat && toFloat && widens:
		return "arith.extf"
	case fromFloat && toFloat && narrows:
		return "arith.truncf"
	}
	return ""
}
