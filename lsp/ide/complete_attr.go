package ide

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// entry is the place of the cursor in an attribute dictionary.
type entry struct {
	def     *ir.Def
	attrs   []ir.AttrDef // that the dictionary may hold
	written []string     // the names that it has
	name    string       // whose value is being typed; "" while it is the name
	inList  bool
}

// dictionaryEntry reports whether a name or a value of one of a known op's dictionaries starts at the word.
func (t typing) dictionaryEntry() (e entry, ok bool) {
	e.def = t.op.Definition()
	head := source.Span{Start: t.op.NameSpan().End, End: t.word.Start}
	if e.def == nil || t.op.Block == nil || head.Len() <= 0 || head.Len() > longestHead {
		return e, false
	}
	open, before := openBrackets(t.s.Text, head)
	e.inList = len(open) > 0 && open[len(open)-1].Text == "["
	if e.inList {
		open = open[:len(open)-1]
	}
	if len(open) == 0 || open[len(open)-1].Text != "{" || !slices.Contains([]string{"{", "[", ",", "="}, before.Text) {
		return e, false
	}
	brace := open[len(open)-1].Start
	e.attrs, ok = t.attrsOfDictionary(e.def, source.Span{Start: head.Start, End: brace})
	if !ok {
		return e, false
	}
	for _, key := range keysOf(t.s.Text, source.Span{Start: brace, End: t.word.End + len(t.rest())}) {
		if key.Start < t.word.Start && (e.inList || before.Text == "=") {
			e.name = key.Text
		} else if key.Start != t.word.Start {
			e.written = append(e.written, key.Text)
		}
	}
	return e, true
}

// openBrackets returns the brackets that a span leaves open, outermost first, and its last token.
func openBrackets(text *source.Text, span source.Span) (open []lex.Token, last lex.Token) {
	for token := range tokens(text, span) {
		switch token.Text {
		case "(", "[", "{", "<":
			open = append(open, token)
		case ")", "]", "}":
			open = open[:max(len(open)-1, 0)]
		case ">":
			if len(open) > 0 && open[len(open)-1].Text == "<" {
				open = open[:len(open)-1]
			}
		}
		if token.Kind != lex.Comment {
			last = token
		}
	}
	return open, last
}

// keysOf returns the names in the dictionary that a span starts with.
func keysOf(text *source.Text, span source.Span) (keys []lex.Token) {
	depth, before := 0, ""
	for token := range tokens(text, span) {
		switch token.Text {
		case "(", "[", "{", "<":
			depth++
		case ")", "]", "}", ">":
			depth--
		}
		if depth <= 0 {
			break
		}
		if depth == 1 && token.Kind == lex.Word && (before == "{" || before == ",") {
			keys = append(keys, token)
		}
		before = token.Text
	}
	return keys
}

// attrsOfDictionary returns what the braces after an op's head may hold, unless they are a region.
func (t typing) attrsOfDictionary(def *ir.Def, head source.Span) (attrs []ir.AttrDef, ok bool) {
	text := t.s.Text.Slice(head)
	if t.op.Node.Form == parser.Generic {
		open, _ := openBrackets(t.s.Text, head)
		isRegion := len(open) > 0 && open[len(open)-1].Text == "("
		return slices.Concat(def.Attrs, def.Discardable), !isRegion
	}
	for _, piece := range parser.ReadStart(text+"{a}", &def.Syntax, t.s.Registry) {
		switch {
		case int(piece.Start) != len(text) || piece.Text != "{a}":
		case piece.Role == parser.Dictionary:
			attrs = slices.DeleteFunc(slices.Clone(def.Attrs), func(a ir.AttrDef) bool { return isSpeltOut(def, a) })
			return append(attrs, def.Discardable...), true
		case piece.Role == parser.Attribute:
			return def.ArgAttrs, true
		}
	}
	return nil, false
}

// isSpeltOut reports whether an op's custom form has a place of its own for an attribute.
func isSpeltOut(def *ir.Def, attr ir.AttrDef) bool {
	if def.Read != nil {
		isKeywordOrList := !attr.Optional && attr.Assemble != nil
		isForDictionary := len(attr.Examples) > 0 || strings.Contains(def.Usage, attr.Name+" =")
		return isKeywordOrList || !isForDictionary
	}
	return slices.ContainsFunc(def.Compiled(), func(e parser.Element) bool {
		isAttr := func(v parser.Var) bool { return v.Name == attr.Name }
		return e.Kind != parser.NamedAttrsElement && slices.ContainsFunc(e.Vars, isAttr)
	})
}

func (t typing) inDictionary(e entry) (all []Completion) {
	for _, attr := range e.attrs {
		switch {
		case e.name == attr.Name:
			all = valuesOf(attr, e.inList)
		case e.name == "" && !slices.Contains(e.written, attr.Name):
			all = append(all, Completion{Label: attr.Name, Detail: attr.Noun, Kind: AttributeKind})
		}
	}
	if e.name != "" {
		all = slices.Concat(all, t.aliases('#'), t.loadedTerms('#', AttributeKind))
	}
	return all
}

func valuesOf(attr ir.AttrDef, inList bool) (all []Completion) {
	for _, example := range attr.Examples {
		if attr.ExamplesAreItems && !inList {
			example = "[" + example + "]"
		}
		if attr.ExamplesAreItems || !inList {
			all = append(all, Completion{Label: example, Detail: attr.Name, Kind: AttributeKind})
		}
	}
	return all
}
