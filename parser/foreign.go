package parser

import (
	"slices"
	"strings"

	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// skipOp moves past syntax that is unknown or broken, by brackets and line
// structure. It keeps the values, blocks, symbol and regions that it meets.
func (r *Reader) skipOp() {
	var open []bracket
	atHead := len(r.regions) == 0 // where a symbol is the op's own name
	for r.token.Kind != lex.EOF && (r.token.Start == r.start || !r.endsOp(open)) {
		switch token := r.token; token.Kind {
		case lex.Value:
			r.foreignValue(open)
		case lex.Block:
			r.take(Successor, NoSlot)
		case lex.Symbol:
			if atHead {
				r.add(Definition, NoSlot, token.Span(), token.Text)
			}
			r.advance()
		case lex.Hash, lex.Bang:
			r.advance()
			if r.At("<") && r.token.Start == r.lastEnd {
				r.trySkipGroup(lex.DialectBody)
			}
		case lex.Punct:
			open = r.foreignPunctuation(open)
		default:
			r.advance()
		}
		atHead = atHead && r.lexer.Src[r.lastStart] != '@' && len(open) == 0 && !r.hasPiece(Mention)
	}
}

// bracket is an open bracket in foreign syntax.
type bracket struct {
	char        byte
	endsLine    bool
	sawBareName bool // so "%b : T" in it may be the tail of "%a, %b : T, U"
}

func (r *Reader) foreignPunctuation(open []bracket) []bracket {
	if r.At("{") && !r.atKeywordDictionary() && r.atRegion() {
		inner := scope{foreign: r.fault == nil || r.syntax == nil}
		if r.syntax != nil {
			inner.dialect = r.syntax.DefaultDialect
		}
		r.region(NoSlot, inner)
		if r.failed {
			r.resume(r.failedAt)
		}
		return open
	}
	switch char := r.Skip().Text[0]; char {
	case '(', '[', '{':
		return append(open, bracket{char: char, endsLine: r.token.LeadsLine})
	case ')', ']':
		if len(open) > 0 && open[len(open)-1].char != '{' {
			return open[:len(open)-1]
		}
	case '}':
		return open[:max(innermostBrace(open), 0)]
	}
	return open
}

func innermostBrace(open []bracket) int {
	i := len(open) - 1
	for i >= 0 && open[i].char != '{' {
		i--
	}
	return i
}

// foreignValue records a value as bound where the syntax around it says so.
func (r *Reader) foreignValue(open []bracket) {
	value, before := r.token, r.lexer.Src[r.lastStart]
	r.advance()
	inList := len(open) > 0 && open[len(open)-1].char == '(' && (before == '(' || before == ',')
	switch {
	case r.form == Label, r.At("=") && !strings.Contains(value.Text, "#"):
		r.add(Binding, NoSlot, value.Span(), value.Text)
	case inList && r.At(":") && !open[len(open)-1].sawBareName:
		r.add(Mention, NoSlot, value.Span(), value.Text)
		r.advance()
		r.tryBindingType()
	default:
		r.add(Mention, NoSlot, value.Span(), value.Text)
		if len(open) > 0 {
			open[len(open)-1].sawBareName = true
		}
	}
}

// tryBindingType records the type that is next, if it ends its list item.
func (r *Reader) tryBindingType() {
	start, pieces, fault := r.position, len(r.pieces), r.fault
	r.term(BindingType, NoSlot, r.skipType)
	if !r.At(",") && !r.At(")") && !r.At("{") && !r.At("loc") {
		r.pieces, r.fault = r.pieces[:pieces], fault
		r.resume(start)
	}
}

// endsOp reports whether the next token belongs to something after the op.
func (r *Reader) endsOp(open []bracket) bool {
	if r.At("}") {
		brace := innermostBrace(open)
		return brace < 0 || r.fault != nil && r.token.LeadsLine && !open[brace].endsLine
	}
	if !r.token.LeadsLine && (r.token.Kind != lex.Value || r.lexer.Src[r.lastStart] == ',') {
		return false
	}
	ahead := r.lexer
	switch r.opStart(r.token, &ahead) {
	case surely:
		return true
	case likely:
		continues := len(open) > 0 || slices.Contains([]string{",", ":", "="}, r.lexer.Src[r.lastStart:r.lastEnd])
		return r.token.LeadsLine && (r.fault != nil || !continues)
	}
	return false
}

type likelihood uint8

const (
	unlikely likelihood = iota
	likely
	surely
)

// opStart judges whether a node starts with first, after which ahead stands.
func (r *Reader) opStart(first lex.Token, ahead *lex.Lexer) likelihood {
	switch first.Kind {
	case lex.Value:
		return r.resultsStart(ahead)
	case lex.Word:
		if next := r.look(ahead).Text; next != "=" && (r.isOpName(first.Text) || r.isMisspeltReturn(first)) {
			return likely
		}
	case lex.String:
		if r.look(ahead).Text == "(" && strings.Contains(first.Text, ".") {
			return likely
		}
	case lex.Block:
		next := r.look(ahead)
		if next.Text == "(" {
			ahead.Pos = next.Start
			ahead.SkipGroup(lex.WithValues)
			next = r.look(ahead)
		}
		if next.Text == ":" || r.fault != nil {
			return likely
		}
	case lex.Hash, lex.Bang:
		if r.atTopLevel() && r.look(ahead).Text == "=" {
			return surely
		}
	case lex.Metadata:
		return surely
	}
	return unlikely
}

// resultsStart judges the rest of "%a, %b:2 = name".
func (r *Reader) resultsStart(ahead *lex.Lexer) likelihood {
	token := r.look(ahead)
	for token.Text == "," || token.Text == ":" {
		if next := r.look(ahead); next.Kind != lex.Value && next.Kind != lex.Int {
			return unlikely
		}
		token = r.look(ahead)
	}
	if token.Kind == lex.Word && !token.LeadsLine && r.table.Syntax(token.Text) != nil {
		return likely // the '=' is missing
	}
	if token.Text != "=" {
		return unlikely
	}
	switch name := r.look(ahead); {
	case name.Kind != lex.Word && name.Kind != lex.String:
		return unlikely
	case strings.Contains(name.Text, "."):
		return surely
	}
	return likely
}

func (r *Reader) isOpName(word string) bool {
	return strings.Contains(word, ".") || r.table.Syntax("func."+word) != nil || r.table.Syntax("builtin."+word) != nil
}

// isMisspeltReturn finds the one op that is written without its dialect after almost any other.
func (r *Reader) isMisspeltReturn(word lex.Token) bool {
	const name = "return"
	if !word.LeadsLine || word.Text == name+"s" || len(word.Text) < len(name)-1 {
		return false
	}
	return source.IsOneSlipFrom(word.Text, name) && r.dialect() == "func"
}

// atKeywordDictionary reports whether the next brace is that of "attributes {". While the word is being typed
// into a header, the brace after it is still the body's.
func (r *Reader) atKeywordDictionary() bool {
	followsKeyword := r.lexer.Src[r.lastStart:r.lastEnd] == "attributes"
	return followsKeyword && (r.fault == nil || !r.PeekSecond().LeadsLine)
}

// AtStrayText reports whether the line goes on with what can be neither the op's location nor another op.
// An op whose body is optional asks, so that a slip in its header does not cost it the body.
func (r *Reader) AtStrayText() bool {
	if r.token.LeadsLine || r.token.Kind == lex.EOF || r.At("}") || r.At("loc") {
		return false
	}
	ahead := r.lexer
	knowsBareNames := r.dialect() == "builtin"
	return knowsBareNames && r.opStart(r.token, &ahead) == unlikely
}

// atRegion tells a region from a dictionary or a list of operands in braces.
func (r *Reader) atRegion() bool {
	ahead := r.lexer
	first := r.look(&ahead)
	if first.Kind != lex.Word {
		return first.Text == "}" || first.Kind == lex.Block || r.opStart(first, &ahead) != unlikely
	}
	switch second := r.look(&ahead); second.Text {
	case "=", ",":
		return false
	case "}", ":":
		// linalg.map {arith.addf} only names an op, where a region of one word holds a terminator.
		endsBlock := strings.HasSuffix(first.Text, "yield") || strings.HasSuffix(first.Text, "return")
		isKnown := first.Text == "return" || r.table.Syntax(first.Text) != nil
		return first.LeadsLine && r.isOpName(first.Text) || endsBlock && isKnown
	}
	return true
}
