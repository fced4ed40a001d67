// Package params cuts the body of a dialect's attribute or type into its parameters, by the format of its definition.
// A parameter is any text with balanced brackets, so its own syntax need not be known.
package params

import (
	"maps"
	"slices"

	"memref-lsp/parser/lex"
)

// Var is a parameter that a format can name.
type Var struct {
	Name     string
	Variadic bool // a comma does not end it
}

// Read returns the text of each parameter that is given. The body is what stands between the angle brackets.
func Read(format string, vars []Var, body string) (map[string]string, bool) {
	elements, ok := compile(format, vars)
	if !ok {
		return nil, false
	}
	// A format has the brackets as literals, unless its attribute is written as #gpu<dim x>.
	texts := []string{body}
	if opensWithBracket(elements) {
		texts = []string{"<" + body + ">", body}
	}
	for _, text := range texts {
		r := reader{lexer: lex.Lexer{Src: text}, vars: vars, read: map[string]string{}}
		if r.sequence(elements) && r.peek().Kind == lex.EOF {
			return r.read, true
		}
	}
	return nil, false
}

func opensWithBracket(elements []element) bool {
	if len(elements) == 0 {
		return false
	}
	return elements[0].literal == "<" || slices.ContainsFunc(elements[0].branches, opensWithBracket)
}

// Items returns the members of a list or a dictionary, which may lack its brackets.
func Items(text string) (items []string) {
	r := reader{lexer: lex.Lexer{Src: text}}
	if !r.accept("[") {
		r.accept("{")
	}
	for {
		if item := r.value(","); item != "" {
			items = append(items, item)
		}
		if !r.accept(",") {
			return items
		}
	}
}

// Entry cuts "key = value" in two.
func Entry(text string) (key, value string) {
	r := reader{lexer: lex.Lexer{Src: text}}
	key = r.value("=")
	r.accept("=")
	return key, r.value()
}

// Unquote returns what a string stands for, and any other text itself.
func Unquote(text string) string {
	lexer := lex.Lexer{Src: text}
	if token := lexer.Next(); token.Kind == lex.String {
		text, _ = lex.Unquote(token.Text)
	}
	return text
}

type reader struct {
	lexer lex.Lexer
	vars  []Var
	read  map[string]string
}

func (r *reader) peek() lex.Token {
	ahead := r.lexer
	return ahead.Next()
}

func (r *reader) accept(text string) bool {
	if r.peek().Text != text {
		return false
	}
	r.lexer.Next()
	return true
}

func (r *reader) sequence(elements []element) bool {
	for i, e := range elements {
		if !r.element(e, elements[i+1:]) {
			return false
		}
	}
	return true
}

func (r *reader) element(e element, rest []element) bool {
	switch {
	case e.literal != "":
		return r.accept(e.literal)
	case e.variable != "":
		r.variable(e.variable, rest)
		return true
	case e.fields != nil:
		return r.fields(e.fields)
	}
	lexer, read := r.lexer, maps.Clone(r.read)
	if r.sequence(e.branches[0]) {
		return true
	}
	r.lexer, r.read = lexer, read
	return r.sequence(e.branches[1])
}

func (r *reader) variable(name string, rest []element) {
	ends := firstLiterals(rest)
	if slices.Contains(r.vars, Var{Name: name, Variadic: true}) {
		ends = slices.DeleteFunc(ends, func(end string) bool { return end == "," })
	} else {
		ends = append(ends, ",")
	}
	if text := r.value(ends...); text != "" {
		r.read[name] = text
	}
}

// firstLiterals returns the literals with which elements can start.
func firstLiterals(elements []element) (literals []string) {
	for _, e := range elements {
		if e.branches == nil {
			return append(literals, e.literal)
		}
		for _, branch := range e.branches {
			literals = append(literals, firstLiterals(branch)...)
		}
	}
	return literals
}

func (r *reader) fields(names []string) bool {
	for r.peek().Kind == lex.Word {
		name := r.lexer.Next().Text
		if !r.accept("=") {
			return false
		}
		value := r.value(",")
		if slices.Contains(names, name) { // another version of MLIR may have more
			r.read[name] = value
		}
		if !r.accept(",") {
			break
		}
	}
	return true
}

// value reads up to one of the ends, or to a bracket that it has not opened.
func (r *reader) value(ends ...string) string {
	start := r.peek().Start
	end := start
	for {
		token := r.peek()
		if token.Kind == lex.EOF || slices.Contains(ends, token.Text) {
			return r.lexer.Src[start:end]
		}
		switch token.Text {
		case ")", "]", "}", ">":
			return r.lexer.Src[start:end]
		case "(", "[", "{", "<":
			r.lexer.Pos = token.Start
			r.lexer.SkipGroup(lex.DialectBody)
			r.lexer.Pos = max(r.lexer.Pos, token.End())
		default:
			r.lexer.Next()
		}
		end = r.lexer.Pos
	}
}
