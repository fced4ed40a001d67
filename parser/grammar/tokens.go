package grammar

import (
	"io"
	"slices"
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

var symbols = map[string]lexer.TokenType{
	"EOF": lexer.EOF, "Scalar": scalar, "Shape": shape, "Body": body,
	"Word": lexer.TokenType(lex.Word), "Value": lexer.TokenType(lex.Value), "Block": lexer.TokenType(lex.Block),
	"Symbol": lexer.TokenType(lex.Symbol), "Hash": lexer.TokenType(lex.Hash), "Bang": lexer.TokenType(lex.Bang),
	"Int": lexer.TokenType(lex.Int), "Float": lexer.TokenType(lex.Float), "String": lexer.TokenType(lex.String),
}

func (definition) Symbols() map[string]lexer.TokenType { return symbols }

func (definition) Lex(_ string, r io.Reader) (lexer.Lexer, error) {
	text, err := io.ReadAll(r)
	return &tokens{Lexer: lex.Lexer{Src: string(text)}}, err
}

// appendTokens appends the tokens of a text, and the end. It stops once past [maxTokens].
func appendTokens(all []lexer.Token, text string) []lexer.Token {
	t := tokens{Lexer: lex.Lexer{Src: text}}
	for {
		token, _ := t.Next() // it cannot fail
		all = append(all, token)
		if token.EOF() || len(all) > maxTokens {
			return all
		}
	}
}

type tokens struct {
	lex.Lexer
	last       lex.Token
	beforeLast string
}

func (t *tokens) Next() (lexer.Token, error) {
	token := t.Lexer.Next()
	kind := lexer.TokenType(token.Kind)
	switch {
	case token.Kind == lex.EOF:
		kind = lexer.EOF
	case t.last.Text == "<" && isShaped(t.beforeLast) && t.takeShape(token):
		kind = shape
	case token.Text == "<" && t.takeBody(token):
		kind = body
	case token.Text == "-" && slices.Contains([]string{"", "[", ",", ":", "=", "<"}, t.last.Text):
		kind = t.takeSigned()
	case token.Kind == lex.Word && lex.IsScalarType(token.Text):
		kind = scalar
	}
	token.Text = t.Src[token.Start:t.Pos]
	t.beforeLast, t.last = t.last.Text, token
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
