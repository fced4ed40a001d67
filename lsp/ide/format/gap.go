package format

import (
	"slices"
	"strings"

	"memref-lsp/parser"
	"memref-lsp/parser/lex"
)

// gap is what stands between two tokens of a line.
type gap uint8

const (
	asWritten gap = iota
	glued
	spaced
	either // glued if it is written so, and else spaced
)

func isOneOf(t token, texts ...string) bool { return slices.Contains(texts, t.Text) }

// gapBefore returns the gap before the last of some tokens.
func gapBefore(tokens []token, own junctions) gap {
	left, right := tokens[len(tokens)-2], tokens[len(tokens)-1]
	switch {
	case right.Text[0] == '<' && (left.Kind == lex.Hash || left.Kind == lex.Bang):
		return asWritten // a blank tells an alias from a dialect's name
	case left.Text == "." && right.Text == ".":
		return asWritten // an ellipsis
	case left.Kind == lex.Int && continuesDimensions(right.Token):
		return glued
	case right.in == shape:
		return gapInShape(left, right)
	case right.in == constraint && (isOneOf(right, "<", ">", "=") || isOneOf(left, "<", ">", "=")):
		return gapInComparison(left, right)
	case left.Text == "{" && !left.isTerm() || right.Text == "}" && !right.isTerm():
		return either // neither a region nor a dictionary, as in linalg.map { arith.addf }
	case right.Text == "=" && !right.inTerm:
		return own.between(left, "=", spaced)
	case left.Text == "=" && !left.inTerm && len(tokens) > 2:
		return own.between(tokens[len(tokens)-3], "=", spaced)
	case isOneOf(left, "(", "[", "<", "{") || isOneOf(right, ")", "]", ">", "}", ","):
		return glued
	case left.Text == "," && right.in == complexPair:
		return glued
	case left.Text == ":" && (right.Text == ":" || right.role == parser.ResultCount || followsColon(tokens)):
		return glued
	case left.Text == "-" && isUnary(tokens[:len(tokens)-1]):
		return glued
	case left.Text == "*" && right.Text == "(" && !right.inTerm:
		return own.between(left, "(", either) // a product, or a packed list of sizes
	case isOneOf(left, ",", ":", "=", "->", "+", "-", "*") || isOneOf(left, affineOperators...):
		return spaced
	case right.Text == ":":
		return gapBeforeColon(left, right, own)
	case right.Text == "{" && !right.isTerm():
		return own.between(left, "{", spaced)
	case !strings.ContainsAny(right.Text[:1], "([<") || right.Kind != lex.Punct:
		return spaced
	case right.inTerm || left.Text == "loc":
		return glued
	}
	return own.between(left, right.Text[:1], either)
}

var affineOperators = []string{"floordiv", "ceildiv", "mod"}

// gapInShape closes up 4 x ? x f32. It joins no other words, such as those of a mistyped f32 1.
func gapInShape(left, right token) gap {
	endsInX := strings.HasSuffix(left.Text, "x") && strings.Trim(left.Text, sizeLetters) == ""
	switch {
	case left.Text == "->" || right.Text == "->":
		return asWritten
	case endsInX || right.Text[0] == 'x' || left.Kind == lex.Punct || right.Kind == lex.Punct:
		return glued
	}
	return asWritten
}

// gapInComparison spaces >=, <= and ==, which are two tokens each.
func gapInComparison(left, right token) gap {
	if right.Text == "=" && isOneOf(left, "<", ">", "=") {
		return glued
	}
	return spaced
}

// followsColon reports whether the last token comes after '::'.
func followsColon(tokens []token) bool { return len(tokens) > 2 && tokens[len(tokens)-3].Text == ":" }

// isUnary reports whether the last token, a minus, has no operand before it.
func isUnary(tokens []token) bool {
	before := tokens[max(len(tokens)-2, 0)]
	switch before.Kind {
	case lex.Punct:
		return before.Text != ")"
	case lex.Word: // a dimension or a symbol of a map, unless it is a word of the op's form
		return !tokens[len(tokens)-1].inTerm || isOneOf(before, affineOperators...)
	}
	return !tokens[len(tokens)-1].inTerm
}

func gapBeforeColon(left, right token, own junctions) gap {
	switch {
	case left.role == parser.Binding:
		return own.between(left, ":", glued)
	case left.role == parser.Result || right.in == labelled:
		return glued
	case left.Kind == lex.Symbol && right.inTerm:
		return glued // in @a::@b
	case right.inTerm:
		return spaced
	}
	return own.between(left, ":", spaced)
}
