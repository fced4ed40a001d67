package parser

import (
	"strings"

	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// This file finds where a type or an attribute ends, by its first token and its
// brackets alone. What is inside is for package grammar.

// AtType reports whether a type is next.
func (r *Reader) AtType() bool {
	return r.token.Kind == lex.Bang || r.At("(") || r.atComposite() || lex.IsScalarType(r.token.Text)
}

// AtAttribute reports whether an attribute is next.
func (r *Reader) AtAttribute() bool {
	switch r.token.Kind {
	case lex.Int, lex.Float, lex.String, lex.Symbol, lex.Hash:
		return true
	}
	switch r.token.Text {
	case "-", "[", "{", "true", "false", "unit", "loc", "distinct",
		"dense", "dense_resource", "sparse", "array", "affine_map", "affine_set", "strided":
		return true
	}
	return r.AtType()
}

func (r *Reader) atComposite() bool {
	switch r.token.Text {
	case "memref", "vector", "tensor", "complex", "tuple":
		return true
	}
	return false
}

func (r *Reader) skipType() {
	switch {
	case r.atComposite():
		r.skipWordAndGroup("<")
	case r.token.Kind == lex.Bang:
		r.skipNamed()
	case r.At("("):
		r.skipGroup(lex.Builtin)
		r.Expect("->")
		if r.At("(") {
			r.skipGroup(lex.Builtin)
		} else {
			r.skipType()
		}
	case lex.IsScalarType(r.token.Text):
		r.advance()
	default:
		r.Fail("a type")
	}
}

func (r *Reader) skipAttribute() {
	if r.skipUntypedAttribute() && r.Accept(":") {
		r.skipType()
	}
}

// skipUntypedAttribute reports whether the attribute is of a kind that takes ": type".
func (r *Reader) skipUntypedAttribute() (takesType bool) {
	if r.Accept("-") && r.token.Kind != lex.Int && r.token.Kind != lex.Float {
		r.Fail("a number")
	}
	switch r.token.Kind {
	case lex.Int, lex.Float, lex.String:
		r.advance()
		return true
	case lex.Hash:
		return r.skipNamed()
	case lex.Symbol:
		for r.advance(); r.At(":") && r.PeekSecond().Text == ":"; r.advance() {
			r.advance()
			r.advance()
		}
		return false
	}
	switch r.token.Text {
	case "dense", "dense_resource", "sparse":
		r.skipWordAndGroup("<")
		return true
	case "array", "affine_map", "affine_set", "strided":
		r.skipWordAndGroup("<")
	case "loc":
		r.skipWordAndGroup("(")
	case "distinct":
		r.skipWordAndGroup("[")
		if r.At("<") {
			r.skipGroup(lex.Builtin)
		}
	case "[", "{":
		r.skipGroup(lex.Builtin)
	case "true", "false", "unit":
		r.advance()
	default:
		if !r.AtType() {
			r.Fail("an attribute")
		}
		r.skipType()
	}
	return false
}

// skipNamed moves past an alias or a dialect's term, and reports whether it had a body.
func (r *Reader) skipNamed() bool {
	r.advance()
	hasBody := r.At("<") && r.token.Start == r.lastEnd
	if hasBody {
		r.skipGroup(lex.DialectBody)
	}
	return hasBody
}

func (r *Reader) skipWordAndGroup(open string) {
	r.advance()
	if !r.At(open) {
		r.Fail(source.Quote(open))
	}
	r.skipGroup(lex.Builtin)
}

// skipGroup moves past the bracket that is next and all up to its partner.
func (r *Reader) skipGroup(group lex.Group) {
	if r.failed {
		return
	}
	switch r.trySkipGroup(group) {
	case lex.Unclosed:
		r.Failf(r.token.Span(), "this '%s' is never closed", r.token.Text)
	case lex.TooDeep:
		r.failWith(source.Errorf(r.token.Span(), CodeLimit,
			"brackets nest more than %d deep, which is the limit", lex.MaxDepth))
	}
}

// trySkipGroup moves only if the group is closed.
func (r *Reader) trySkipGroup(group lex.Group) lex.GroupEnd {
	ahead := lex.Lexer{Src: r.lexer.Src, Pos: r.token.Start}
	end := ahead.SkipGroup(group)
	r.reach = max(r.reach, ahead.Pos)
	if end == lex.Closed {
		r.lexer = ahead
		r.advance()
	} else if end == lex.Unclosed && ahead.Pos < len(ahead.Src) && strings.IndexByte(")]}", ahead.Src[ahead.Pos]) >= 0 {
		r.mismatch = ahead.Pos
	}
	return end
}
