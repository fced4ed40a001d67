// Package cxx evaluates the small part of C++ in which TableGen states constraints and derives types.
// It compiles and runs nothing. Whatever it does not understand is unknown, and so is what depends on that.
package cxx

import (
	"slices"
	"strconv"
	"strings"

	"memref-lsp/internal/lazyregexp"
)

// node is an expression. A nil node is one that could not be read.
type node struct {
	kind     nodeKind
	text     string   // a name or an operator
	types    []string // the template arguments after a name, or a lambda's parameters
	operands []*node
	constant any
}

type nodeKind uint8

const (
	constantNode nodeKind = iota
	nameNode              // ::mlir::IndexType::get, $_self
	methodNode            // operands[0].text(operands[1:])
	callNode              // operands[0](operands[1:])
	listNode              // {operands}
	operatorNode          // with one operand, two, or the three of ?:
	lambdaNode            // [](types) { return operands[0]; }
)

// maxDepth bounds the nesting of an expression.
const maxDepth = 200

type reader struct {
	tokens []string
	at     int
	depth  int
	failed bool
}

func parse(code string) *node {
	r := reader{tokens: tokenize(code)}
	root := r.expression()
	r.accept(";")
	if r.failed || r.at < len(r.tokens) {
		return nil
	}
	return root
}

var digraphs = []string{"::", "->", "&&", "||", "==", "!=", "<=", ">="}

func tokenize(code string) (tokens []string) {
	for code = skipBlanks(code); code != ""; code = skipBlanks(code) {
		length := 1
		switch {
		case isWordPart(code[0]):
			for length < len(code) && isWordPart(code[length]) {
				length++
			}
		case code[0] == '"':
			length += strings.IndexByte(code[1:], '"') + 1
		case len(code) > 1 && slices.Contains(digraphs, code[:2]):
			length = 2
		}
		tokens = append(tokens, code[:length])
		code = code[length:]
	}
	return tokens
}

func skipBlanks(code string) string {
	for {
		code = strings.TrimSpace(code)
		switch {
		case strings.HasPrefix(code, "//"):
			_, code, _ = strings.Cut(code, "\n")
		case strings.HasPrefix(code, "/*"):
			_, code, _ = strings.Cut(code, "*/")
		default:
			return code
		}
	}
}

func isWordPart(c byte) bool {
	return c == '_' || c == '$' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

func isWord(token string) bool { return token != "" && isWordPart(token[0]) }

func (r *reader) peek() string {
	if r.failed || r.at >= len(r.tokens) {
		return ""
	}
	return r.tokens[r.at]
}

func (r *reader) next() string {
	token := r.peek()
	r.failed = token == ""
	r.at++
	return token
}

func (r *reader) accept(token string) bool {
	found := r.peek() == token
	if found {
		r.at++
	}
	return found
}

func (r *reader) expect(token string) {
	if !r.accept(token) {
		r.failed = true
	}
}

func (r *reader) expression() *node {
	condition := r.binary(1)
	if !r.accept("?") {
		return condition
	}
	then := r.nested(r.expression)
	r.expect(":")
	return &node{kind: operatorNode, text: "?", operands: []*node{condition, then, r.nested(r.expression)}}
}

func (r *reader) nested(read func() *node) *node {
	if r.depth >= maxDepth {
		r.failed = true
		return nil
	}
	r.depth++
	defer func() { r.depth-- }()
	return read()
}

var precedence = map[string]int{
	"||": 1, "&&": 2, "==": 3, "!=": 3, "<": 4, "<=": 4, ">": 4, ">=": 4, "+": 5, "-": 5, "*": 6, "/": 6, "%": 6,
}

func (r *reader) binary(least int) *node {
	left := r.unary()
	for precedence[r.peek()] >= least {
		operator := r.next()
		left = &node{kind: operatorNode, text: operator, operands: []*node{left, r.binary(precedence[operator] + 1)}}
	}
	return left
}

func (r *reader) unary() *node {
	if operator := r.peek(); operator == "!" || operator == "-" {
		r.next()
		return &node{kind: operatorNode, text: operator, operands: []*node{r.nested(r.unary)}}
	}
	of := r.nested(r.primary)
	for {
		switch {
		case r.accept("("):
			of = &node{kind: callNode, operands: append([]*node{of}, r.list(")")...)}
		case r.accept("["):
			of = &node{kind: operatorNode, text: "[", operands: append([]*node{of}, r.list("]")...)}
		case r.accept(".") || r.accept("->"):
			r.accept("template")
			method := &node{kind: methodNode, text: r.next(), types: r.templateArguments()}
			r.expect("(")
			method.operands = append([]*node{of}, r.list(")")...)
			of = method
		default:
			return of
		}
	}
}

func (r *reader) list(closing string) (items []*node) {
	for !r.failed && !r.accept(closing) {
		if len(items) > 0 {
			r.expect(",")
		}
		items = append(items, r.nested(r.expression))
	}
	return items
}

var integer = lazyregexp.New(`^(0|[1-9]\d*)[lL]*$`)

func (r *reader) primary() *node {
	token := r.peek()
	switch {
	case r.accept("("):
		return r.parenthesized()
	case r.accept("{"):
		return &node{kind: listNode, operands: r.list("}")}
	case r.accept("["):
		return r.lambda()
	case r.accept("true") || r.accept("false"):
		return &node{constant: token == "true"}
	case token != "" && token[0] <= '9' && integer.MatchString(token):
		n, err := strconv.ParseInt(strings.TrimRight(r.next(), "lL"), 10, 64)
		r.failed = err != nil
		return &node{constant: n}
	case strings.HasPrefix(token, `"`) && !strings.Contains(token, `\`):
		return &node{constant: strings.Trim(r.next(), `"`)}
	}
	return r.name()
}

// parenthesized reads up to the closing parenthesis, whatever is in it, so that one odd condition spoils no other.
func (r *reader) parenthesized() *node {
	start := r.at
	inner := r.expression()
	if r.accept(")") {
		return inner
	}
	r.at, r.failed = start, false
	for depth := 1; depth > 0 && !r.failed; {
		switch r.next() {
		case "(":
			depth++
		case ")":
			depth--
		}
	}
	return nil
}

func (r *reader) name() *node {
	name := &node{kind: nameNode}
	if r.accept("::") {
		name.text = "::"
	}
	for {
		word := r.next()
		r.failed = !isWord(word)
		name.text += word
		if arguments := r.templateArguments(); arguments != nil {
			name.types = arguments
		}
		if !r.accept("::") {
			return name
		}
		name.text += "::"
	}
}

// templateArguments reads <A, B>, unless what follows shows that the '<' compares.
func (r *reader) templateArguments() []string {
	if r.peek() != "<" {
		return nil
	}
	arguments, depth := []string{""}, 1
	for i := r.at + 1; i+1 < len(r.tokens); i++ {
		switch token := r.tokens[i]; {
		case token == ">" && depth == 1:
			if after := r.tokens[i+1]; after != "(" && after != "::" {
				return nil
			}
			r.at = i + 1
			return arguments
		case token == "," && depth == 1:
			arguments = append(arguments, "")
		case token == "<":
			depth++
		case token == ">":
			depth--
		case isWord(token) || token == "::" || token == ",":
			arguments[len(arguments)-1] += token
		default:
			return nil
		}
	}
	return nil
}

// lambda reads what follows the '[' of a lambda that does nothing but return.
func (r *reader) lambda() *node {
	lambda := &node{kind: lambdaNode}
	r.skipPast("]")
	r.expect("(")
	for last := "("; !r.failed && last != ")"; {
		token := r.next()
		if (token == "," || token == ")") && isWord(last) {
			lambda.types = append(lambda.types, last)
		}
		last = token
	}
	r.skipPast("{")
	r.expect("return")
	lambda.operands = []*node{r.expression()}
	r.expect(";")
	r.expect("}")
	return lambda
}

func (r *reader) skipPast(token string) {
	for !r.failed && !r.accept(token) {
		r.next()
	}
}
