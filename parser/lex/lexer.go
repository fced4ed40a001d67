// Package lex cuts MLIR text into tokens. It keeps no state but its position,
// so lexing can resume at the start of any token.
package lex

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"memref-lsp/parser/source"
)

// Kind classifies a token.
type Kind uint8

// The kinds of token.
const (
	EOF      Kind = iota
	Invalid       // a stray character, or a string that its line does not close
	Punct         // one character, or ->
	Word          // memref.load, to, f32
	Value         // %x, %r#1
	Block         // ^bb0
	Symbol        // @f, @"a b"
	Hash          // #map, #gpu.address_space
	Bang          // !tile, !llvm.ptr
	Int           // 12, 0xFF
	Float         // 1.5e3
	String        // "text", with its quotes
	Metadata      // {-# ... #-}
	Comment       // only from NextOrComment
)

// Token is a piece of the text.
type Token struct {
	Text      string
	Start     int
	Kind      Kind
	LeadsLine bool // a line break stands between it and the token before
}

// End returns the offset just past the token.
func (t Token) End() int { return t.Start + len(t.Text) }

// Span returns the token's place.
func (t Token) Span() source.Span { return source.Span{Start: t.Start, End: t.End()} }

// Describe names the token in a message.
func (t Token) Describe() string {
	switch {
	case t.Kind == EOF:
		return "the end of the text"
	case t.Kind == Invalid && t.Text[0] == '"':
		return "a string with no closing quote"
	case strings.HasPrefix(t.Text, "\x1b"):
		return "a terminal's colour code"
	}
	if r, _ := utf8.DecodeRuneInString(t.Text); r >= utf8.RuneSelf || r < ' ' {
		return fmt.Sprintf("the character %#U", r) // which may be invisible, or look like another
	}
	return source.Quote(t.Text)
}

// Lookahead is how many bytes past a token's end can affect where it ends, as in "1.0e+5".
const Lookahead = 3

const byteOrderMark = "\uFEFF"

// Lexer reads tokens from Src at Pos. Copy it to look ahead.
type Lexer struct {
	Src string
	Pos int
}

// Next returns the next token that is not a comment.
func (l *Lexer) Next() Token {
	token := l.NextOrComment()
	for token.Kind == Comment {
		token = l.NextOrComment()
	}
	return token
}

// NextOrComment returns the next token or comment.
func (l *Lexer) NextOrComment() Token {
	leadsLine := l.skipSpace()
	start := l.Pos
	kind := l.scan()
	return Token{Text: l.Src[start:l.Pos], Start: start, Kind: kind, LeadsLine: leadsLine}
}

func (l *Lexer) skipSpace() (sawNewline bool) {
	for {
		l.skip(blank)
		switch c := l.peek(0); {
		case c == '\n' || c == '\r':
			sawNewline = true
			l.Pos++
		case c == byteOrderMark[0] && strings.HasPrefix(l.Src[l.Pos:], byteOrderMark):
			l.Pos += len(byteOrderMark)
		default:
			return sawNewline
		}
	}
}

func (l *Lexer) scan() Kind {
	if l.Pos == len(l.Src) {
		return EOF
	}
	c := l.Src[l.Pos]
	l.Pos++
	switch {
	case classes[c]&wordStart != 0:
		l.skip(wordPart)
		return Word
	case classes[c]&digit != 0:
		return l.number(c)
	}
	switch c {
	case '%':
		return l.value()
	case '^':
		return l.suffix(Block)
	case '#':
		return l.suffix(Hash)
	case '!':
		return l.suffix(Bang)
	case '@':
		return l.symbol()
	case '"':
		return l.closeString(String)
	case '-':
		l.accept(">")
	case '/':
		if l.accept("/") {
			l.Pos = lineEnd(l.Src, l.Pos)
			return Comment
		}
	case '{':
		if l.accept("-#") {
			return l.metadata()
		}
	case '}', '(', ')', '[', ']', '<', '>', ',', ':', '=', '+', '*', '?', '|', '.':
	default:
		_, size := utf8.DecodeRuneInString(l.Src[l.Pos-1:])
		l.Pos += size - 1
		return Invalid
	}
	return Punct
}

func (l *Lexer) number(first byte) Kind {
	if first == '0' && l.peek(0) == 'x' && classes[l.peek(1)]&hexDigit != 0 {
		l.Pos++
		l.skip(hexDigit)
		return Int
	}
	l.skip(digit)
	if !l.accept(".") {
		return Int
	}
	l.skip(digit)
	if c := l.peek(0); c == 'e' || c == 'E' {
		marks := 1
		if sign := l.peek(1); sign == '+' || sign == '-' {
			marks++
		}
		if classes[l.peek(marks)]&digit != 0 {
			l.Pos += marks
			l.skip(digit)
		}
	}
	return Float
}

func (l *Lexer) value() Kind {
	kind := l.suffix(Value)
	if kind == Value && l.peek(0) == '#' && classes[l.peek(1)]&digit != 0 {
		l.Pos++
		l.skip(digit)
	}
	return kind
}

// suffix reads the name after a sigil: all digits, or not starting with one.
func (l *Lexer) suffix(kind Kind) Kind {
	switch class := classes[l.peek(0)]; {
	case class&digit != 0:
		l.skip(digit)
	case class&namePart != 0:
		l.skip(namePart)
	default:
		return Invalid
	}
	return kind
}

func (l *Lexer) symbol() Kind {
	if l.accept(`"`) {
		return l.closeString(Symbol)
	}
	if classes[l.peek(0)]&wordStart == 0 {
		return Invalid
	}
	l.skip(wordPart)
	return Symbol
}

func (l *Lexer) closeString(kind Kind) Kind {
	end, closed := stringEnd(l.Src, l.Pos)
	l.Pos = end
	if !closed {
		return Invalid
	}
	return kind
}

func (l *Lexer) metadata() Kind {
	body, _, closed := strings.Cut(l.Src[l.Pos:], "#-}")
	l.Pos += len(body)
	if !closed {
		return Invalid
	}
	l.Pos += len("#-}")
	return Metadata
}

func (l *Lexer) peek(ahead int) byte {
	if l.Pos+ahead >= len(l.Src) {
		return 0
	}
	return l.Src[l.Pos+ahead]
}

func (l *Lexer) accept(text string) bool {
	found := strings.HasPrefix(l.Src[l.Pos:], text)
	if found {
		l.Pos += len(text)
	}
	return found
}

func (l *Lexer) skip(class uint8) {
	src, pos := l.Src, l.Pos
	for pos < len(src) && classes[src[pos]]&class != 0 {
		pos++
	}
	l.Pos = pos
}

const (
	digit = 1 << iota
	hexDigit
	wordStart
	wordPart
	namePart
	blank
	inert // to the search for the end of a group
)

var classes = func() (table [256]uint8) {
	const digits, letters = "0123456789", "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	for class, members := range map[uint8]string{
		digit:     digits,
		hexDigit:  digits + "abcdefABCDEF",
		wordStart: letters,
		wordPart:  letters + digits + "$.",
		namePart:  letters + digits + "$.-",
		blank:     " \t\x00",
		inert:     letters + digits + " ,:?",
	} {
		for _, c := range []byte(members) {
			table[c] |= class
		}
	}
	return table
}()
