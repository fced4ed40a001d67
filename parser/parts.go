package parser

import (
	"slices"
	"strings"

	"memref-lsp/parser/grammar"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Operand reads one value.
func (r *Reader) Operand(variable string) {
	r.takeKind(lex.Value, "a value", Operand, r.slot(variable))
}

// Operands reads comma-separated values, if there are any, and returns their number.
func (r *Reader) Operands(variable string) (count int) {
	for more := r.AtValue(); more; more = r.Accept(",") {
		r.Operand(variable)
		count++
	}
	return count
}

// OperandList reads values between brackets, and returns their number.
func (r *Reader) OperandList(open, closing, variable string) int {
	return r.List(open, closing, func() { r.Operand(variable) })
}

// Type reads one type.
func (r *Reader) Type(variable string) { r.term(Type, r.slot(variable), r.skipType) }

// Types reads one or more comma-separated types, and returns their number.
func (r *Reader) Types(variable string) (count int) {
	for more := true; more; more = r.Accept(",") {
		r.Type(variable)
		count++
	}
	return count
}

// ResultTypes reads what follows an arrow: one type, or a list in parentheses.
func (r *Reader) ResultTypes(variable string) int {
	if r.At("(") {
		return r.List("(", ")", func() { r.Type(variable) })
	}
	r.Type(variable)
	return 1
}

// FunctionalType reads (inputs) -> results.
func (r *Reader) FunctionalType(inputs, results string) {
	if r.token.Kind == lex.Bang {
		r.Add(Inputs, inputs, r.token.Span(), r.token.Text)
		r.Take(Outputs, results)
		return
	}
	r.List("(", ")", func() { r.Type(inputs) })
	r.Expect("->")
	r.ResultTypes(results)
}

// Attribute reads any attribute, with its type if it has one.
func (r *Reader) Attribute(variable string) { r.term(Attribute, r.slot(variable), r.skipAttribute) }

// UntypedAttribute reads an attribute and leaves a following ": type" to the op.
func (r *Reader) UntypedAttribute(variable string) {
	r.term(Attribute, r.slot(variable), func() { r.skipUntypedAttribute() })
}

// AttributeOfType reads an attribute whose type the format knows, so that a number has none after it.
// The type is "" if it does not matter. As in MLIR, only a dialect's attribute takes a ": type" all the same.
func (r *Reader) AttributeOfType(variable, implied string) {
	first := r.token
	isDialects := first.Kind == lex.Hash && (strings.Contains(first.Text, ".") || r.PeekSecond().Text == "<")
	r.UntypedAttribute(variable)
	if r.failed {
		return
	}
	piece := &r.pieces[len(r.pieces)-1]
	takesType := first.Kind == lex.Int || first.Kind == lex.Float || first.Text == "-" || first.Text == "dense"
	switch {
	case takesType && implied != "":
		piece.spell(piece.Text+" : "+implied, piece.Width())
	case isDialects && r.Accept(":"):
		r.skipType()
		span := r.Since(first)
		piece.spell(r.lexer.Src[span.Start:span.End], span.Len())
	}
}

// Stripped reads the brackets of a dialect's type or attribute whose name, such as "!ring.buffer", is left out.
func (r *Reader) Stripped(role Role, variable, name string) {
	open := r.token
	r.skipGroup(lex.DialectBody)
	span := r.Since(open)
	body := r.lexer.Src[span.Start:span.End]
	if open.Text != "<" {
		body = "<" + body + ">"
	}
	r.Add(role, variable, span, name+body)
}

// Angled reads the <...> of a dialect's attribute, whose name, such as
// "#arith.fastmath", may be left out.
func (r *Reader) Angled(variable, name string) {
	if !r.At("<") {
		r.UntypedAttribute(variable)
		return
	}
	r.Stripped(Attribute, variable, name)
}

// ElementsOfLastType reads a constant such as dense<0> that takes the type read just before it.
func (r *Reader) ElementsOfLastType(variable string) {
	takesType := r.At("dense") || r.At("dense_resource") || r.At("sparse")
	r.UntypedAttribute(variable)
	if takesType && !r.failed {
		elements, itsType := &r.pieces[len(r.pieces)-1], r.pieces[len(r.pieces)-2]
		elements.spell(elements.Text+" : "+itsType.Text, elements.Width())
	}
}

// BareMap reads an affine map without the affine_map<> around it.
func (r *Reader) BareMap(variable string) {
	first := r.token
	group := func(open string) {
		if !r.At(open) {
			r.Fail(source.Quote(open))
		}
		r.skipGroup(lex.Builtin)
	}
	group("(")
	if r.At("[") {
		group("[")
	}
	r.Expect("->")
	group("(")
	span := r.Since(first)
	r.Add(Attribute, variable, span, "affine_map<"+r.lexer.Src[span.Start:span.End]+">")
}

// AttrDict reads an attribute dictionary, if there is one.
func (r *Reader) AttrDict() {
	if r.At("{") {
		r.dictionary(Dictionary)
	}
}

// KeywordAttrDict reads "attributes {...}", if it is there.
func (r *Reader) KeywordAttrDict() {
	if r.Accept("attributes") {
		r.dictionary(Dictionary)
	}
}

func (r *Reader) dictionary(role Role) {
	open := r.token
	if !r.At("{") {
		r.Fail("'{'")
	}
	r.term(role, NoSlot, func() { r.skipGroup(lex.Builtin) })
	if !r.failed {
		r.findSymbolName(open.Start)
	}
}

// findSymbolName records the sym_name in the dictionary just read.
func (r *Reader) findSymbolName(start int) {
	if !strings.Contains(r.lexer.Src[start:r.lastEnd], "sym_name") {
		return
	}
	l := lex.Lexer{Src: r.lexer.Src[:r.lastEnd], Pos: start + 1}
	for token := l.Next(); token.Kind != lex.EOF; token = l.Next() {
		if token.Text == "{" {
			l.Pos = token.Start
			l.SkipGroup(lex.Builtin)
		} else if strings.Trim(token.Text, `"`) == "sym_name" && l.Next().Text == "=" {
			if name := l.Next(); name.Kind == lex.String {
				r.add(Definition, NoSlot, name.Span(), name.Text)
			}
		}
	}
}

// Keyword reads one of the given words, bare or in quotes.
func (r *Reader) Keyword(variable string, choices ...string) {
	word := strings.Trim(r.token.Text, `"`)
	if !slices.Contains(choices, word) {
		r.Fail("one of " + strings.Join(choices, ", "))
	}
	r.Add(Keyword, variable, r.token.Span(), word)
	r.advance()
}

// Flag records the given word if it is next.
func (r *Reader) Flag(variable, word string) bool {
	found := r.At(word)
	if found {
		r.Take(Keyword, variable)
	}
	return found
}

// AtInteger reports whether an integer, or its sign, is next.
func (r *Reader) AtInteger() bool { return r.token.Kind == lex.Int || r.At("-") }

// Integer reads an integer, which may be negative.
func (r *Reader) Integer(variable string) {
	first, negative := r.token, r.Accept("-")
	digits := r.token.Text
	if r.token.Kind != lex.Int {
		r.Fail("an integer")
	}
	r.advance()
	if negative {
		digits = "-" + digits
	}
	r.Add(Integer, variable, r.Since(first), digits)
}

// MixedList reads integers and values between brackets, and returns their number.
// Each value leaves a [Hole] among the integers.
func (r *Reader) MixedList(open, closing, values, integers string) int {
	return r.List(open, closing, func() {
		switch {
		case r.AtValue():
			r.Add(Hole, integers, r.token.Span(), r.token.Text)
			r.Operand(values)
		case r.AtInteger():
			r.Integer(integers)
		default:
			r.Fail("a value or an integer")
		}
	})
}

// Definition reads the @name that the op defines.
func (r *Reader) Definition(variable string) {
	r.takeKind(lex.Symbol, "a name that starts with '@'", Definition, r.slot(variable))
}

// Successor reads a block's name.
func (r *Reader) Successor(variable string) {
	r.takeKind(lex.Block, "a block's name", Successor, r.slot(variable))
}

// Binding reads the name of the next argument of a region.
func (r *Reader) Binding(region string) { r.definedValue(Binding, r.slot(region)) }

// TypedBinding reads "%name: type" as the next argument of a region.
func (r *Reader) TypedBinding(region string) {
	r.Binding(region)
	r.Expect(":")
	r.term(BindingType, r.slot(region), r.skipType)
}

// Assignments reads (%a = %x, ...), and returns how many there are.
func (r *Reader) Assignments(region, operands string) int {
	return r.List("(", ")", func() {
		r.Binding(region)
		r.Expect("=")
		r.Operand(operands)
	})
}

// OptionalLocation reads loc(...), if it is there.
func (r *Reader) OptionalLocation() {
	if r.At("loc") {
		r.term(Location, NoSlot, r.skipAttribute)
	}
}

// Region reads a region.
func (r *Reader) Region(variable string) {
	r.expectRegion(r.slot(variable), r.syntax.DefaultDialect)
}

func (r *Reader) expectRegion(slot Slot, dialect string) {
	if !r.At("{") {
		r.Fail("'{'")
		return
	}
	r.region(slot, scope{dialect: dialect})
}

// term records the type or attribute that skip moves past.
func (r *Reader) term(role Role, slot Slot, skip func()) {
	start := r.token.Start
	r.mismatch = 0
	skip()
	if !r.failed {
		r.add(role, slot, source.Span{Start: start, End: r.lastEnd}, r.lexer.Src[start:r.lastEnd])
	} else if r.mismatch > start {
		r.explainMismatch(start)
	}
}

// explainMismatch asks the grammar which bracket is missing from a term, where another kind closed it.
func (r *Reader) explainMismatch(start int) {
	const longest = 16 << 10
	if text := r.lexer.Src[start : r.mismatch+1]; len(text) < longest {
		if _, fault := grammar.ParseAttribute(text); fault != nil && fault.Span.Len() < len(text) {
			r.fault = fault.Shift(start)
		}
	}
}
