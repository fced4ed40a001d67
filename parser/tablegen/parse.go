package tablegen

import (
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

var statementParser = sync.OnceValue(func() *participle.Parser[statement] {
	return participle.MustBuild[statement](participle.Lexer(tokenKinds{}), participle.UseLookahead(0))
})

var valueParser = sync.OnceValue(func() *participle.Parser[value] {
	parser, err := participle.ParserForProduction[value](statementParser())
	if err != nil {
		panic(err)
	}
	return parser
})

// tokenKinds names the tokens for the grammar, which gets them from a [feeder].
type tokenKinds struct{}

func (tokenKinds) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF":      lexer.EOF,
		"Name":     lexer.TokenType(nameToken),
		"Int":      lexer.TokenType(intToken),
		"String":   lexer.TokenType(stringToken),
		"Variable": lexer.TokenType(variableToken),
		"Operator": lexer.TokenType(operatorToken),
		"Bits":     lexer.TokenType(bitsToken),
		"Deferred": lexer.TokenType(deferredToken),
	}
}

func (tokenKinds) Lex(string, io.Reader) (lexer.Lexer, error) { return nil, errors.ErrUnsupported }

// parseStatement parses one top-level statement, once for all that include its file.
func parseStatement(tokens []token) (*statement, *Error) {
	file, key := tokens[0].file, extent{int(tokens[0].start), len(tokens)}
	if known := file.statements[key]; known != nil {
		return known, nil
	}
	parsed, err := parse(statementParser(), tokens)
	if file.statements == nil {
		file.statements = map[extent]*statement{}
	}
	file.statements[key] = parsed
	return parsed, err
}

// parse parses the value, which is among the tokens of the given statement.
func (d *deferred) parse(statement []token) (_ *value, err *Error) {
	first, count := d.Token.Pos.Offset, d.Token.Pos.Column
	switch t := statement[first]; {
	case d.parsed != nil:
	case count == 1 && (t.kind == stringToken || t.kind == codeToken): // most are, and need no grammar
		d.parsed = &value{Strings: []string{t.text()}}
	default:
		d.parsed, err = parse(valueParser(), statement[first:first+count])
	}
	return d.parsed, err
}

func parse[Production any](parser *participle.Parser[Production], tokens []token) (*Production, *Error) {
	if at := tooDeep(tokens); at >= 0 {
		message := fmt.Sprintf("this nests more than %d deep, which is the limit", maxDepth)
		return nil, &Error{tokens[at].place(), message}
	}
	peeking, _ := lexer.Upgrade(&feeder{tokens: tokens}) // a feeder cannot fail
	production, err := parser.ParseFromLexer(peeking)
	if err == nil {
		return production, nil
	}
	at := 0
	if located, ok := errors.AsType[participle.Error](err); ok {
		at = located.Position().Offset
	}
	if at >= len(tokens) {
		return nil, &Error{tokens[len(tokens)-1].place(), "something is missing after this"}
	}
	return nil, &Error{tokens[at].place(), fmt.Sprintf("%.40q cannot stand here", tokens[at].text())}
}

// tooDeep returns the token at which the grammar would recurse past the limit, or -1.
func tooDeep(tokens []token) int {
	if len(tokens) <= maxDepth {
		return -1
	}
	depth := 0
	var outer []int // the depth before each open bracket
	for i, t := range tokens {
		switch change := t.nesting(); {
		case change > 0:
			outer = append(outer, depth)
			depth++
		case change < 0 && len(outer) > 0:
			depth, outer = outer[len(outer)-1], outer[:len(outer)-1]
		case t.punct == '#' || t.kind == keywordToken && (t.text() == "in" || t.text() == "else"):
			depth++
		case t.punct == ';' && len(outer) > 0 && (i+1 == len(tokens) || tokens[i+1].text() != "else"):
			depth = outer[len(outer)-1] + 1
		case t.kind == keywordToken && t.text() == "then":
			depth++
		}
		if depth > maxDepth {
			return i
		}
	}
	return -1
}

// nesting returns 1 for an opening bracket, -1 for a closing one, and else 0.
func (t token) nesting() int {
	switch t.punct {
	case '(', '[', '{', '<':
		return 1
	case ')', ']', '}', '>':
		return -1
	}
	return 0
}

// feeder hands tokens to participle. The Offset of each is its number, and the Column of a deferred one its length.
type feeder struct {
	tokens []token
	next   int
}

func (f *feeder) Next() (lexer.Token, error) {
	at := lexer.Position{Offset: f.next}
	if f.next == len(f.tokens) {
		return lexer.EOFToken(at), nil
	}
	if length := f.deferrable(); length > 0 {
		at.Column = length
		f.next += length
		return lexer.Token{Type: lexer.TokenType(deferredToken), Pos: at}, nil
	}
	t := f.tokens[f.next]
	f.next++
	switch {
	case t.kind == codeToken:
		t.kind = stringToken
	case t.punct == '{' && holdsBits(f.tokens[f.next:]):
		t.kind = bitsToken
	}
	return lexer.Token{Type: lexer.TokenType(t.kind), Value: t.text(), Pos: at}, nil
}

// deferrable returns the length of the value that is next, if it stands between "let name =" and ";".
func (f *feeder) deferrable() int {
	if f.next < 3 || f.tokens[f.next-1].punct != '=' || f.tokens[f.next-2].kind != nameToken {
		return 0
	}
	if before := f.tokens[f.next-3]; before.kind == keywordToken && before.text() == "deftype" {
		return 0
	}
	depth := 0
	for length, t := range f.tokens[f.next:] {
		depth += t.nesting()
		switch {
		case t.punct == ';' && depth == 0:
			return length
		case depth < 0 || t.kind == keywordToken || t.punct == ';':
			return 0
		}
	}
	return 0
}

// holdsBits tells what follows the '{' of a list of bits from a body or a block, which is empty or has statements.
func holdsBits(rest []token) bool {
	for i, t := range rest {
		if t.punct == '}' || t.punct == ';' || t.kind == keywordToken {
			return t.punct == '}' && i > 0
		}
	}
	return false
}
