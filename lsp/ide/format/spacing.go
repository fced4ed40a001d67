package format

import (
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// gap is what stands between two tokens of a line.
type gap uint8

const (
	asWritten gap = iota
	glued
	spaced
	either // glued if it is written so, and else spaced
)

type spacer struct {
	text      string
	junctions map[*ir.Def]junctions
	edits     []source.Edit
}

func spacingEdits(s *analysis.Snapshot, text string) []source.Edit {
	f := spacer{text: text, junctions: map[*ir.Def]junctions{}}
	for _, section := range s.Sections {
		for op := range section.Root.Walk() {
			if op.Block != nil && (op.Def != nil || op.Node.Form == parser.Generic) {
				f.node(op.Node, op.Span(), f.junctionsOf(op))
			}
			for _, region := range op.Regions {
				f.labelsAndAliases(region)
			}
		}
	}
	return f.edits
}

func (f *spacer) junctionsOf(op *ir.Op) junctions {
	if op.Node.Form == parser.Generic {
		return genericJunctions
	}
	if f.junctions[op.Def] == nil {
		f.junctions[op.Def] = junctionsOf(op.Def)
	}
	return f.junctions[op.Def]
}

func (f *spacer) labelsAndAliases(region *ir.Region) {
	for i, node := range region.Node.All() {
		if node.Form == parser.Label || node.Form == parser.Alias {
			f.node(node, region.NodeSpan(i), labelJunctions)
		}
	}
}

func (f *spacer) node(node *parser.Node, span source.Span, own junctions) {
	isUnclosed := func(r parser.Nested) bool { return r.Unclosed }
	if node.Form == parser.Foreign || node.Fault != nil || slices.ContainsFunc(node.Regions, isUnclosed) {
		return
	}
	tokens := tokensOf(f.text, node, span.Start, span.End)
	for i := 1; i < len(tokens); i++ {
		between := source.Span{Start: tokens[i-1].End(), End: tokens[i].Start}
		if tokens[i].Kind != lex.Comment {
			f.fill(between, gapBefore(tokens[:i+1], own))
		}
	}
	for _, region := range node.Regions {
		start := span.Start + int(region.Start)
		f.insideBraces(source.Span{Start: start + len("{"), End: start + region.Width - len("}")})
	}
}

// insideBraces sets a region's ops off from its braces, where they share a line.
func (f *spacer) insideBraces(body source.Span) {
	text := f.text[body.Start:body.End]
	const space = " \t\r\n"
	ops := strings.Trim(text, space)
	if ops == "" {
		return
	}
	start := body.End - len(strings.TrimLeft(text, space))
	if !strings.HasPrefix(ops, "//") {
		f.fill(source.Span{Start: body.Start, End: start}, spaced)
	}
	f.fill(source.Span{Start: start + len(ops), End: body.End}, spaced)
}

// fill puts the wanted gap between two tokens, unless a line break is there.
func (f *spacer) fill(between source.Span, wanted gap) {
	old := f.text[between.Start:between.End]
	if wanted == asWritten || strings.Trim(old, " \t") != "" {
		return
	}
	text := " "
	if wanted == glued || wanted == either && old == "" {
		text = ""
	}
	if text != old {
		f.edits = append(f.edits, source.Edit{Span: between, Text: text})
	}
}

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

// gapInShape closes up 4 x ? x f32. Between two numbers, that would make one of them.
func gapInShape(left, right token) gap {
	if left.Kind == lex.Int && right.Kind == lex.Int || right.Text == "->" || left.Text == "->" {
		return asWritten
	}
	return glued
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
