package ods

import (
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
)

// directives are MLIR's common custom<...> elements, by their names and the kinds of their arguments.
var directives = map[string]parser.Directive{
	"AsyncDependencies(type, operand)":                      readAsyncDependencies,
	"SymbolVisibility(attribute)":                           readSymbolVisibility,
	"SemiFunctionType(type, type)":                          readSemiFunctionType,
	"SemiFunctionType(type, type, code)":                    readSemiFunctionType,
	"SingleBlockRegion(region)":                             readRegionIfThere,
	"GEPIndices(operand, attribute)":                        readGEPIndices,
	"OptionalDynamicIndexList(operand, attribute)":          readIndexListIfThere,
	"PackedOrDynamicIndexList(operand, operand, attribute)": readPackedOrIndexList,
	"ShuffleType(ref, type, ref)":                           readNothing,
	"InsertExtractValueElementType(type, ref, ref)":         readNothing,
}

// directive finds a directive. Outside MLIR itself, one of the same name may be a different one.
func (o *opConverter) directive(name string, arguments []parser.Argument) parser.Directive {
	if name == "DynamicIndexList" {
		return dynamicIndexList(arguments)
	}
	signature := name + "(" + kindsOf(arguments) + ")"
	if read := upstreamDirectives[signature]; read != nil && o.isUpstream {
		return read
	}
	read := directives[signature]
	if read == nil || o.isUpstream {
		return read
	}
	return func(r *parser.Reader, variables []string) {
		r.Guess()
		read(r, variables)
	}
}

var kindNames = [...]string{
	parser.OperandVar: "operand", parser.ResultVar: "result", parser.AttributeVar: "attribute",
	parser.RegionVar: "region", parser.SuccessorVar: "successor",
}

func kindsOf(arguments []parser.Argument) string {
	kinds := make([]string, len(arguments))
	for i, argument := range arguments {
		switch {
		case argument.IsRef:
			kinds[i] = "ref"
		case argument.IsType:
			kinds[i] = "type"
		case argument.Text != "":
			kinds[i] = "code"
		default:
			kinds[i] = kindNames[argument.Kind]
		}
	}
	return strings.Join(kinds, ", ")
}

func readNothing(*parser.Reader, []string) {}

// dynamicIndexList reads [%a, 4]. Further arguments allow [[4]] for a scalable size, ask for %a : type,
// or change the brackets.
func dynamicIndexList(arguments []parser.Argument) parser.Directive {
	if !strings.HasPrefix(kindsOf(arguments), "operand, attribute") {
		return nil
	}
	list := indexList{values: arguments[0].Name, integers: arguments[1].Name, open: "[", closing: "]"}
	for _, argument := range arguments[2:] {
		switch {
		case argument.IsType:
			list.isTyped = true
		case strings.Contains(argument.Text, "Paren"):
			list.open, list.closing = "(", ")"
		case strings.Contains(argument.Text, "Delimiter") && !strings.Contains(argument.Text, "::Square"):
			return nil
		}
	}
	return list.read
}

type indexList struct {
	values, integers string
	open, closing    string
	isTyped          bool
}

func (l indexList) read(r *parser.Reader, _ []string) {
	first := r.Peek()
	var integers []string
	r.List(l.open, l.closing, func() {
		isScalable := r.Accept("[")
		integers = append(integers, l.readEntry(r))
		if isScalable {
			r.Expect("]")
		}
	})
	r.Add(parser.Attribute, l.integers, r.Since(first), arrayText("i64", integers))
}

func (l indexList) readEntry(r *parser.Reader) string {
	if r.AtInteger() {
		return readNumber(r)
	}
	if !r.AtValue() {
		r.Fail("a value or an integer")
	}
	r.Operand(l.values)
	if l.isTyped {
		r.Expect(":")
		r.Type(l.values)
	}
	return strconv.FormatInt(ir.DynamicMarker, 10)
}

func readIndexListIfThere(r *parser.Reader, variables []string) {
	if r.At("[") {
		indexList{values: variables[0], integers: variables[1], open: "[", closing: "]"}.read(r, nil)
	}
}

// readPackedOrIndexList reads [%a, 4], or *(%all).
func readPackedOrIndexList(r *parser.Reader, variables []string) {
	if r.Accept("*") {
		r.OperandList("(", ")", variables[0])
	} else {
		indexList{values: variables[1], integers: variables[2], open: "[", closing: "]"}.read(r, nil)
	}
}

// readAsyncDependencies reads "async [%a, %b]". The token, whose type stays unknown, is counted by its name.
func readAsyncDependencies(r *parser.Reader, variables []string) {
	r.Accept("async")
	if r.At("[") {
		r.OperandList("[", "]", variables[1])
	}
}

func readSymbolVisibility(r *parser.Reader, variables []string) {
	if word := r.Peek(); slices.Contains([]string{"public", "private", "nested"}, word.Text) {
		r.Add(parser.Attribute, variables[0], r.Skip().Span(), lex.Quote(word.Text))
	}
}

// readSemiFunctionType reads "type", or "(type) -> results".
func readSemiFunctionType(r *parser.Reader, variables []string) {
	if !r.Accept("(") {
		r.Type(variables[0])
		return
	}
	r.Type(variables[0])
	r.Expect(")")
	r.Expect("->")
	r.ResultTypes(variables[1])
}

func readRegionIfThere(r *parser.Reader, variables []string) {
	if r.At("{") {
		r.Region(variables[0])
	}
}

func readGEPIndices(r *parser.Reader, variables []string) {
	for more := true; more; more = r.Accept(",") {
		if r.AtInteger() {
			readNumber(r)
		} else {
			r.Operand(variables[0])
		}
	}
}
