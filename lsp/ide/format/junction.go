package format

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
)

// junctions holds what only an op's own form can say: whether a blank comes before a bracket or a colon.
type junctions map[junction]gap

// junction is a word, a mark or one of the classes below, and the bracket or colon after it.
type junction struct{ left, right string }

// Classes of what stands on the left of a junction.
const (
	opName    = "name of the op"
	value     = "%"
	attribute = "$" // or a type
	block     = "^"
)

var (
	genericJunctions = junctions{{opName, "("}: glued, {")", "["}: glued, {")", "<"}: spaced, {"]", "<"}: spaced,
		{")", "("}: spaced, {"]", "("}: spaced, {">", "("}: spaced}
	labelJunctions = junctions{{opName, "("}: glued, {opName, ":"}: glued, {")", ":"}: glued}
)

func (j junctions) between(left token, right string, otherwise gap) gap {
	for _, class := range []string{left.Text, classOf(left)} {
		if found, ok := j[junction{class, right}]; ok {
			return found
		}
	}
	return otherwise
}

func classOf(t token) string {
	switch {
	case t.role == parser.Name:
		return opName
	case t.Kind == lex.Value:
		return value
	case t.Kind == lex.Block:
		return block
	case t.role != noRole:
		return attribute
	}
	return t.Text[len(t.Text)-1:]
}

// add leaves a junction to the author if the form has it both ways.
func (j junctions) add(left, right string, wanted gap) {
	if old, ok := j[junction{left, right}]; ok && old != wanted {
		wanted = either
	}
	j[junction{left, right}] = wanted
}

func junctionsOf(def *ir.Def) junctions {
	j := junctions{}
	if def.Read == nil {
		j.addFormat(def.Compiled, []string{opName})
	} else {
		j.addExample(def)
	}
	return j
}

var brackets = []string{"(", "[", "<"}

// addFormat follows the rules of MLIR's printer. It takes what may stand before the format, and returns what may end it.
func (j junctions) addFormat(format parser.Format, before []string) []string {
	for _, e := range format {
		switch e.Kind {
		case parser.LiteralElement:
			j.addLiteral(e, before)
			before = []string{e.Text}
		case parser.VarElement:
			before = j.addVariable(e, before)
		case parser.CustomElement:
			j.addAnyBracket(e, before)
			before = nil // only C++ knows how it ends
		case parser.TypeElement, parser.FunctionalTypeElement:
			before = []string{attribute}
		case parser.OptionalElement, parser.ClausesElement:
			after := slices.Clone(before)
			for _, branch := range e.Branches {
				after = append(after, j.addFormat(branch, before)...)
			}
			before = slices.Compact(slices.Sorted(slices.Values(after)))
		}
	}
	return before
}

func (j junctions) addLiteral(e parser.Element, before []string) {
	if e.Text != ":" && !slices.Contains(brackets, e.Text) {
		return
	}
	for _, left := range before {
		followsMark := strings.ContainsAny(left, ")]>")
		if e.Spaced || !e.Glued && (e.Text == ":" || followsMark) {
			j.add(left, e.Text, spaced)
		} else {
			j.add(left, e.Text, glued)
		}
	}
}

func (j junctions) addVariable(e parser.Element, before []string) []string {
	v := e.Vars[0]
	var class string
	switch {
	case v.Kind == parser.OperandVar:
		class = value
	case v.Kind == parser.SuccessorVar:
		class = block
	case v.Kind == parser.AttributeVar && v.Spelling.Read == nil:
		return before // a flag, which its keyword stands for
	case v.Kind == parser.AttributeVar:
		j.addAnyBracket(e, before)
		return []string{attribute}
	default:
		return nil
	}
	if v.Arity == parser.One {
		return []string{class}
	}
	return append(slices.Clone(before), class)
}

// addAnyBracket is for an element that may start with a bracket of its own.
func (j junctions) addAnyBracket(e parser.Element, before []string) {
	wanted := spaced
	if e.Glued {
		wanted = glued
	}
	for _, left := range before {
		for _, bracket := range brackets {
			j.add(left, bracket, wanted)
		}
	}
}

// addExample reads the junctions off the example that an irregular op has in place of a format.
func (j junctions) addExample(def *ir.Def) {
	example := " " + withOptionalParts(def.Usage)
	if def.Has(ir.Terminator) && strings.HasPrefix(example, " (") {
		example = example[1:] // its operands, as in a call
	}
	l := lex.Lexer{Src: example}
	left, end := opName, 0
	for t := l.Next(); t.Kind != lex.EOF; t = l.Next() {
		if t.Text == ":" || slices.Contains(brackets, t.Text) {
			wanted := spaced
			if t.Start == end {
				wanted = glued
			}
			j.add(left, t.Text, wanted)
		}
		left, end = classInExample(t), t.End()
	}
	delete(j, junction{value, ":"}) // an argument and its type are told by their roles
}

func classInExample(t lex.Token) string {
	switch t.Kind {
	case lex.Value:
		return value
	case lex.Block:
		return block
	case lex.Symbol, lex.Hash, lex.String, lex.Int:
		return attribute
	}
	return t.Text
}

// withOptionalParts takes away the (...)? that marks each optional part.
func withOptionalParts(example string) string {
	var open []int
	kept := []byte(example)
	for i := range len(example) {
		switch {
		case example[i] == '(':
			open = append(open, i)
		case example[i] == ')' && len(open) > 0:
			if strings.HasPrefix(example[i:], ")?") {
				kept[open[len(open)-1]], kept[i], kept[i+1] = 0, 0, 0
			}
			open = open[:len(open)-1]
		}
	}
	return strings.ReplaceAll(string(kept), "\x00", "")
}
