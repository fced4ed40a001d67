package format

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
)

// junctions holds what only an op's own form can say: whether a blank comes before a bracket, : or =.
type junctions map[junction]gap

// junction is a word, a mark or one of the classes below, and the mark after it.
type junction struct{ left, right string }

// Classes of what stands on the left of a junction.
const (
	opName    = "name of the op"
	value     = "%"
	attribute = "$" // or a type
	block     = "^"
)

// argumentOf is the class of a region's argument that is declared in a clause such as workgroup(...).
func argumentOf(clause string) string { return clause + "(%" }

var brackets = []string{"(", "[", "<"}

var (
	genericJunctions = junctions{
		{opName, "("}: glued, {")", "["}: glued,
		{")", "<"}: spaced, {"]", "<"}: spaced,
		{")", "("}: spaced, {"]", "("}: spaced, {">", "("}: spaced,
	}
	labelJunctions = junctions{{opName, "("}: glued, {opName, ":"}: glued, {")", ":"}: glued}

	// usualJunctions are those inside directives, and in the forms that an op's example does not show.
	usualJunctions = junctions{
		{attribute, "("}: glued, {")", "["}: glued, // #map(%i)[%n]
		{"async", "["}: spaced, {"async", "("}: spaced,
		{"to", "("}: spaced, {"step", "("}: spaced,
	}
)

func junctionsOf(def *ir.Def) junctions {
	if def.Read != nil {
		return junctionsInExample(def.Example())
	}
	return junctionsInFormat(def.Compiled())
}

func (j junctions) between(left token, right string, otherwise gap) gap {
	for _, known := range []junctions{j, usualJunctions} {
		for _, class := range []string{left.Text, classOf(left)} {
			if found, ok := known[junction{class, right}]; ok {
				return found
			}
		}
	}
	return otherwise
}

func classOf(t token) string {
	switch {
	case t.role == parser.Name:
		return opName
	case t.role == parser.Binding:
		return argumentOf(t.clause)
	case t.Kind == lex.Value:
		return value
	case t.Kind == lex.Block:
		return block
	case t.role != noRole || continuesDimensions(t.Token):
		return attribute
	}
	return t.Text
}

// continuesDimensions reports whether a token is the x16x4 of 16x16x4.
func continuesDimensions(t lex.Token) bool {
	isDigit := func(c byte) bool { return '0' <= c && c <= '9' }
	return t.Kind == lex.Word && len(t.Text) > 1 && t.Text[0] == 'x' && isDigit(t.Text[1])
}

// add leaves a junction to the author if the form has it both ways.
func (j junctions) add(left, right string, wanted gap) {
	old, isKnown := j[junction{left, right}]
	if isKnown && old != wanted {
		wanted = either
	}
	j[junction{left, right}] = wanted
}

func isBracket(text string) bool { return slices.Contains(brackets, text) }

func isSeparator(text string) bool { return text == ":" || text == "=" }
