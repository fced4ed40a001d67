package ods

import (
	"slices"
	"strings"

	"memref-lsp/parser"
	"memref-lsp/parser/lex"
)

// enum is an EnumInfo.
type enum struct {
	words     []string
	values    []int64
	separator string // between the flags of a bit enum; "" for any other
}

func enumOf(info *record) *enum {
	e := &enum{separator: strings.TrimSpace(info.Text("separator"))}
	for _, enumerant := range info.Records("enumerants") {
		e.words = append(e.words, enumerant.Text("str"))
		e.values = append(e.values, enumerant.Int("value"))
	}
	return e
}

func (e *enum) noun() string { return "one of " + strings.Join(e.words, ", ") }

func (e *enum) starts(r *parser.Reader) bool {
	return r.Peek().Kind == lex.String || slices.Contains(e.words, r.Peek().Text)
}

// valueOf reads one case, or flags with the separator between them.
func (e *enum) valueOf(text string) (value int64, ok bool) {
	words := []string{text}
	if e.separator != "" {
		words = strings.Split(text, e.separator)
	}
	for _, word := range words {
		i := slices.Index(e.words, strings.Trim(word, `" `))
		if i < 0 {
			return 0, false
		}
		value |= e.values[i]
	}
	return value, true
}

// read reads a word, or a string with any number of flags. Flags without quotes follow only if asked for.
func (e *enum) read(r *parser.Reader, allowsBareFlags bool) (text string, value int64) {
	for {
		next, ok := e.valueOf(r.Peek().Text)
		if !ok {
			r.Fail(e.noun())
		}
		text += strings.Trim(r.Skip().Text, `"`)
		value |= next
		if !allowsBareFlags || e.separator == "" || !r.Accept(e.separator) {
			return text, value
		}
		text += e.separator
	}
}
