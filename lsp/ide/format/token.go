package format

import (
	"slices"
	"strings"

	"memref-lsp/parser"
	"memref-lsp/parser/lex"
)

// token is a token of one node, with what the spacing round it depends on.
type token struct {
	lex.Token
	in     group       // the innermost bracket that is open before it
	role   parser.Role // of the piece that it ends, or noRole
	clause string      // the word before the op's last outermost parenthesis so far

	opensTerm bool // it is the first of a type or an attribute
	inTerm    bool // it is a later one
}

// isTerm reports whether the token is part of a type or an attribute.
func (t token) isTerm() bool { return t.opensTerm || t.inTerm }

const noRole = parser.Role(255)

// group is a kind of bracketed text.
type group uint8

const (
	plain      group = iota
	shape            // the sizes and the element type of a memref, a tensor or a vector
	labelled         // strided<...> and array<...>, where a colon follows a label
	set              // affine_set<...>
	constraint       // the parentheses in that
	elements         // dense<...>
	complexPair
)

// sizeLetters are those of the static sizes in a shape.
const sizeLetters = "x0123456789"

// groupOf gives the group that '<' opens after a word. After any other, the text is a dialect's and stays as it is.
var groupOf = map[string]group{
	"memref": shape, "tensor": shape, "vector": shape, "complex": plain, "tuple": plain,
	"strided": labelled, "array": labelled, "affine_map": plain, "affine_set": set,
	"dense": elements, "sparse": elements, "dense_resource": plain,
}

// scanner cuts one node into tokens. A region, a location and a dialect's <...> are one token each.
type scanner struct {
	lexer  lex.Lexer
	node   *parser.Node
	start  int
	open   []group
	clause string
	tokens []token
}

func tokensOf(text string, node *parser.Node, start, end int) []token {
	s := scanner{lexer: lex.Lexer{Src: text[:end], Pos: start}, node: node, start: start, open: []group{plain}}
	regions := node.Regions
	for next := s.lexer.NextOrComment(); next.Kind != lex.EOF; next = s.lexer.NextOrComment() {
		t := token{Token: next, in: s.open[len(s.open)-1], role: noRole, clause: s.clause}
		if len(regions) > 0 && next.Start == start+int(regions[0].Start) {
			s.lexer.Pos = next.Start + regions[0].Width
			regions = regions[1:]
		} else if next.Kind == lex.Punct {
			s.punctuation(next)
		}
		t.Text = text[t.Start:s.lexer.Pos]
		s.tokens = append(s.tokens, t)
	}
	s.markPieces()
	return s.tokens
}

var closingBrackets = []string{")", "]", "}", ">"}

func (s *scanner) punctuation(t lex.Token) {
	var before token
	if len(s.tokens) > 0 {
		before = s.tokens[len(s.tokens)-1]
	}
	current := &s.open[len(s.open)-1]
	if t.Text == "(" && len(s.open) == 1 {
		s.clause = before.Text
	}
	switch {
	case *current == constraint && (t.Text == "<" || t.Text == ">"): // a comparison
	case t.Text == "<":
		s.angle(t, before)
	case t.Text == "(" && before.Text == "loc":
		s.skipGroup(t, lex.Builtin)
	case t.Text == "(" && *current == elements:
		s.open = append(s.open, complexPair)
	case t.Text == "(" && *current == set:
		s.open = append(s.open, constraint)
	case t.Text == "{":
		s.open = append(s.open, plain)
	case t.Text == "(" || t.Text == "[":
		s.open = append(s.open, *current)
	case slices.Contains(closingBrackets, t.Text) && len(s.open) > 1:
		s.open = s.open[:len(s.open)-1]
	case t.Text == "," && *current == shape:
		*current = plain
	}
}

func (s *scanner) angle(t lex.Token, before token) {
	name := before.Text
	if before.in == shape {
		name = strings.TrimLeft(name, sizeLetters) // of an element type, as in 4x2xcomplex<f32>
	}
	kind, isBuiltin := groupOf[name]
	opensProperties := s.node.Form == parser.Generic && len(s.open) == 1 && before.Kind == lex.Punct
	switch {
	case kind == elements && s.spansLines(t):
		s.skipGroup(t, lex.Builtin) // its author has lined up the columns
	case isBuiltin || opensProperties:
		s.open = append(s.open, kind)
	default:
		s.skipGroup(t, lex.DialectBody)
	}
}

func (s *scanner) spansLines(open lex.Token) bool {
	ahead := lex.Lexer{Src: s.lexer.Src, Pos: open.Start}
	ahead.SkipGroup(lex.Builtin)
	return strings.Contains(ahead.Src[open.Start:ahead.Pos], "\n")
}

func (s *scanner) skipGroup(open lex.Token, mode lex.Group) {
	s.lexer.Pos = open.Start
	s.lexer.SkipGroup(mode)
	s.lexer.Pos = max(s.lexer.Pos, open.End())
}

var termRoles = []parser.Role{parser.Type, parser.BindingType, parser.Attribute, parser.Dictionary, parser.Properties}

func (s *scanner) markPieces() {
	for i, piece := range s.node.Pieces {
		span := piece.Span(s.start)
		first, _ := slices.BinarySearchFunc(s.tokens, span.Start, func(t token, at int) int { return t.Start - at })
		isTerm := slices.Contains(termRoles, piece.Role)
		isTyped := i+1 < len(s.node.Pieces) && s.node.Pieces[i+1].Role == parser.BindingType
		for n := first; n < len(s.tokens) && s.tokens[n].End() <= span.End; n++ {
			t := &s.tokens[n]
			t.opensTerm = t.opensTerm || isTerm && n == first
			t.inTerm = t.inTerm || isTerm && n > first
			if t.End() == span.End && (piece.Role != parser.Binding || isTyped) {
				t.role = piece.Role
			}
		}
	}
}
