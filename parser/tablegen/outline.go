package tablegen

import (
	"iter"
	"slices"
)

// What can be told of statements from their tokens, without the cost of the grammar.

// statementsIn yields the tokens of each top-level statement.
func statementsIn(tokens []token) iter.Seq[[]token] {
	return func(yield func([]token) bool) {
		start, depth := 0, 0
		for i, t := range tokens {
			switch t.punct {
			case '{':
				depth++
				continue
			case '}':
				depth = max(depth-1, 0)
			case ';':
			default:
				continue
			}
			if depth == 0 && i+1 < len(tokens) && startsStatement(tokens[i+1]) {
				if !yield(tokens[start : i+1]) {
					return
				}
				start = i + 1
			}
		}
		if start < len(tokens) {
			yield(tokens[start:])
		}
	}
}

func startsStatement(t token) bool {
	if t.kind != keywordToken {
		return t.kind == directiveToken
	}
	word := t.text()
	return word != "else" && word != "in" && word != "then"
}

// declaredName returns the name after the first word of a statement, unless it is computed.
func declaredName(statement []token) string {
	if len(statement) < 3 || statement[1].kind != nameToken {
		return ""
	}
	switch statement[2].punct {
	case ':', '{', ';', '<':
		return statement[1].text()
	}
	return ""
}

// parentNames returns the direct parents in a class or def statement.
func parentNames(statement []token) (names []string) {
	depth := 0
	for i, t := range statement[:len(statement)-1] {
		if depth == 0 && (t.punct == '{' || t.punct == ';') {
			break
		}
		depth += t.nesting()
		if depth == 0 && (t.punct == ':' || t.punct == ',') {
			names = append(names, statement[i+1].text())
		}
	}
	return names
}

// Uses is how one file, with nothing included, uses a set of names.
type Uses struct {
	Classes []string // the classes and multiclasses that mention one of the names
	Defines bool     // a def or a defm mentions one of them
}

// Uses tells whether the file builds on any of the names. It is a cheap guide to the files that are worth a [Read].
func (f *File) Uses(names map[string]bool) (uses Uses) {
	f.lex()
	isWanted := func(t token) bool { return t.kind == nameToken && names[t.text()] }
	for statement := range statementsIn(f.tokens) {
		if !slices.ContainsFunc(statement, isWanted) {
			continue
		}
		for i, t := range statement[:len(statement)-1] {
			if t.kind != keywordToken {
				continue
			}
			switch t.text() {
			case "class", "multiclass":
				uses.Classes = append(uses.Classes, statement[i+1].text())
			case "def", "defm":
				uses.Defines = true
			}
		}
	}
	return uses
}
