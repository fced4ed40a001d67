package format

import (
	"strings"

	"memref-lsp/parser/lex"
)

// junctionsInExample reads the junctions off the example that an irregular op has in place of a format.
func junctionsInExample(example string) junctions {
	j := junctions{}
	long, short := example, example
	for strings.Contains(long, ")?") {
		before, optional, after := cutOptionalPart(long)
		long = before + optional + after
	}
	for strings.Contains(short, ")?") {
		before, _, after := cutOptionalPart(short)
		short = before + after
	}
	j.addExample(long)
	j.addExample(short)
	return j
}

func (j junctions) addExample(example string) {
	l := lex.Lexer{Src: example}
	l.Next()
	left, end := opName, l.Pos
	clause := ""
	for t := l.Next(); t.Kind != lex.EOF; t = l.Next() {
		wanted := spaced
		if t.Start == end {
			wanted = glued
		}
		switch {
		case t.Text == ":" && left == value:
			j.add(argumentOf(clause), ":", wanted)
		case isSeparator(t.Text) || isBracket(t.Text):
			j.add(left, t.Text, wanted)
		}
		if t.Text == "(" {
			clause = left
		}
		if t.Kind == lex.Hash && strings.HasPrefix(l.Src[l.Pos:], "<") {
			l.SkipGroup(lex.DialectBody)
		}
		left, end = classInExample(t), l.Pos
	}
}

func classInExample(t lex.Token) string {
	switch t.Kind {
	case lex.Symbol, lex.Hash, lex.String, lex.Int:
		return attribute
	}
	return classOf(token{Token: t, role: noRole})
}

// cutOptionalPart cuts an example at the first (...)? that ends in it.
func cutOptionalPart(example string) (before, optional, after string) {
	before, after, _ = strings.Cut(example, ")?")
	open := strings.LastIndexByte(before, '(')
	for strings.Count(before[open:], "(") <= strings.Count(before[open:], ")") {
		open = strings.LastIndexByte(before[:open], '(')
	}
	return before[:open], before[open+1:], after
}
