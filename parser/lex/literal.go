package lex

import (
	"encoding/hex"
	"slices"
	"strings"
)

// stringEnd returns the end of the string whose body starts at pos. A string
// that its line does not close ends with the line.
func stringEnd(src string, pos int) (end int, closed bool) {
	for ; pos < len(src); pos++ {
		switch src[pos] {
		case '"':
			return pos + 1, true
		case '\n', '\r':
			return pos, false
		case '\\':
			if pos+1 < len(src) && (src[pos+1] == '"' || src[pos+1] == '\\') {
				pos++
			}
		}
	}
	return pos, false
}

func lineEnd(src string, pos int) int {
	if n := strings.IndexAny(src[pos:], "\r\n"); n >= 0 {
		return pos + n
	}
	return len(src)
}

// Unquote returns what a String token stands for; ok is false if an escape is malformed.
func Unquote(token string) (text string, ok bool) {
	rest := token[1 : len(token)-1]
	if !strings.Contains(rest, `\`) {
		return rest, true
	}
	var out strings.Builder
	for {
		plain, escaped, found := strings.Cut(rest, `\`)
		out.WriteString(plain)
		if !found {
			return out.String(), true
		}
		if n := strings.IndexByte(`"\nt`, escaped[0]); n >= 0 {
			out.WriteByte("\"\\\n\t"[n])
			rest = escaped[1:]
			continue
		}
		code, err := hex.DecodeString(escaped[:min(2, len(escaped))])
		if err != nil {
			return token, false
		}
		out.Write(code)
		rest = escaped[2:]
	}
}

// Quote returns the String token that stands for text.
func Quote(text string) string {
	out := []byte{'"'}
	for _, c := range []byte(text) {
		if c < ' ' || c == '"' || c == '\\' || c >= 0x7f {
			out = hex.AppendEncode(append(out, '\\'), []byte{c})
		} else {
			out = append(out, c)
		}
	}
	return string(append(out, '"'))
}

// SymbolName returns the name in @name, @"name" or "name".
func SymbolName(token string) string {
	name := strings.TrimPrefix(token, "@")
	if strings.HasPrefix(name, `"`) {
		name, _ = Unquote(name)
	}
	return name
}

// SymbolToken returns the reference to a symbol, quoted only if it must be.
func SymbolToken(name string) string {
	l := Lexer{Src: name}
	if token := l.Next(); token.Kind == Word && token.Text == name {
		return "@" + name
	}
	return "@" + Quote(name)
}

// FloatTypes lists the builtin floating-point types.
var FloatTypes = []string{
	"f32", "f64", "f16", "bf16", "tf32", "f80", "f128", "f8E5M2", "f8E4M3", "f8E4M3FN", "f8E5M2FNUZ",
	"f8E4M3FNUZ", "f8E4M3B11FNUZ", "f8E3M4", "f8E8M0FNU", "f6E2M3FN", "f6E3M2FN", "f4E2M1FN", "f8E5M3FNU",
}

// IsScalarType reports whether a word is a whole type, such as f32, ui8 or index.
func IsScalarType(word string) bool {
	end := len(word)
	for end > 0 && classes[word[end-1]]&digit != 0 {
		end--
	}
	switch word[:end] {
	case "i", "si", "ui":
		return end < len(word)
	case "index", "none":
		return end == len(word)
	}
	return slices.Contains(FloatTypes, word)
}
