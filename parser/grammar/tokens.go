package grammar

import (
	"io"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"memref-lsp/parser/lex"
)

// Tokens that only the grammar sees. Each saves it a decision, or many tokens.
const (
	scalar = lexer.TokenType(lex.Comment) + 1 + iota // f32, index
	shape                                            // 4x?x
	body                                             // the <...> of dense<...> or of a dialect's type
)

// definition lets participle read from package lex.
type definition struct{}

func (definition) Symbols() map[string]lexer.TokenType {
	symbols := map[string]lexer.TokenType{"EOF": lexer.EOF, "Scalar": scalar, "Shape": shape, "Body": body}
	for name, kind := range map[string]lex.Kind{
		"Word": lex.Word, "Value": lex.Value, "Block": lex.Block, "Symbol": lex.Symbol, "Hash": lex.Hash,
		"Bang": lex.Bang, "Int": lex.Int, "Float": lex.Float, "String": lex.String,
	} {
		symbols[name] = lexer.TokenType(kind)
	}
	return symbols
}

func (d definition) Lex(name string, r io.Reader) (lexer.Lexer, error) {
	text, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	return d.LexString(name, string(text))
}

func (definition) LexString(_, text string) (lexer.Lexer, error) {
	return &tokens{Lexer: lex.Lexer{Src: text}}, nil
}

type tokens struct {
	lex.Lexer
	beforeLast, last lex.Token
}

func (t *tokens) Next() (lexer.Token, error) {
	token := t.Lexer.Next()
	kind := lexer.TokenType(token.Kind)
	switch {
	case token.Kind == lex.EOF:
		kind = lexer.EOF
	case t.last.Text == "<" && isShaped(t.beforeLast.Text) && t.takeShape(token):
		kind = shape
	case token.Text == "<" && t.takeBody(token):
		kind = body
	case token.Text == "-" && strings.Contains("[,:=<", t.last.Text):
		kind = t.takeSigned()
	case token.Kind == lex.Word && lex.IsScalarType(token.Text):
		kind = scalar
	}
	token.Text = t.Src[token.Start:t.Pos]
	t.beforeLast, t.last = t.last, token
	return lexer.Token{Type: kind, Value: token.Text, Pos: lexer.Position{Offset: token.Start}}, nil
}

func isShaped(word string) bool { return word == "memref" || word == "vector" || word == "tensor" }

// takeShape extends first over all dimensions, up to the x before the element type.
func (t *tokens) takeShape(first lex.Token) bool {
	rest := t.Src[first.Start:]
	length := len(rest) - len(strings.TrimLeft(rest, "0123456789?*[]x \t\r\n"))
	length = strings.LastIndexByte(rest[:length], 'x') + 1
	if length > 0 {
		t.Pos = first.Start + length
	}
	return length > 0
}

// takeBody extends open over a body that the grammar does not look into.
func (t *tokens) takeBody(open lex.Token) bool {
	group := lex.Builtin
	switch {
	case (t.last.Kind == lex.Hash || t.last.Kind == lex.Bang) && t.last.End() == open.Start:
		group = lex.DialectBody
	case t.last.Text != "dense" && t.last.Text != "dense_resource" && t.last.Text != "sparse":
		return false
	}
	ahead := lex.Lexer{Src: t.Src, Pos: open.Start}
	if ahead.SkipGroup(group) != lex.Closed {
		return false
	}
	t.Pos = ahead.Pos
	return true
}

// takeSigned joins a minus sign to the number that follows it directly.
func (t *tokens) takeSigned() lexer.TokenType {
	ahead := t.Lexer
	number := ahead.Next()
	if number.Start != t.Pos || number.Kind != lex.Int && number.Kind != lex.Float {
		return lexer.TokenType(lex.Punct)
	}
	t.Pos = ahead.Pos
	return lexer.TokenType(number.Kind)
}
