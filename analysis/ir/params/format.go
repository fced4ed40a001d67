package params

import (
	"strings"

	"memref-lsp/internal/lazyregexp"
)

// element is one part of a format. Exactly one of its fields is set.
type element struct {
	literal  string
	variable string
	fields   []string    // struct(...): these parameters as name = value, in any order
	branches [][]element // (...)? or (...) : (...)?
}

var formatToken = lazyregexp.New("`[^`]*`|[$\\w]+|\\S")

// compiler reads a format. It fails on a custom directive, which only C++ knows.
type compiler struct {
	tokens []string
	vars   []Var
	failed bool
}

func compile(format string, vars []Var) ([]element, bool) {
	c := compiler{tokens: formatToken.FindAllString(format, -1), vars: vars}
	elements := c.sequence()
	return elements, !c.failed && len(c.tokens) == 0
}

func (c *compiler) accept(token string) bool {
	if len(c.tokens) == 0 || c.tokens[0] != token {
		return false
	}
	c.tokens = c.tokens[1:]
	return true
}

func (c *compiler) expect(token string) {
	if !c.accept(token) {
		c.failed = true
	}
}

func (c *compiler) sequence() (elements []element) {
	for len(c.tokens) > 0 && c.tokens[0] != ")" {
		token := c.tokens[0]
		c.tokens = c.tokens[1:]
		elements = append(elements, c.elements(token)...)
	}
	return elements
}

func (c *compiler) group() []element {
	c.expect("(")
	defer c.expect(")")
	return c.sequence()
}

func (c *compiler) elements(token string) []element {
	switch {
	case token == "^" || token == ",": // an anchor matters only for printing
		return nil
	case token == "params":
		return c.allParams()
	case token == "qualified":
		return c.group()
	case token == "struct":
		return []element{{fields: variablesIn(c.group())}}
	case token == "(":
		return []element{c.optional()}
	case token[0] == '$':
		return []element{{variable: token[1:]}}
	case token[0] != '`':
		c.failed = true
		return nil
	}
	literal := strings.TrimSpace(strings.Trim(token, "`"))
	if literal == "" || literal == `\n` {
		return nil
	}
	return []element{{literal: literal}}
}

// allParams lists the parameters with commas. Each after the first may be left out.
func (c *compiler) allParams() (elements []element) {
	for i, v := range c.vars {
		if i == 0 {
			elements = append(elements, element{variable: v.Name})
		} else {
			elements = append(elements, element{branches: [][]element{{{literal: ","}, {variable: v.Name}}, nil}})
		}
	}
	return elements
}

func (c *compiler) optional() element {
	branches := [][]element{c.sequence(), nil}
	c.expect(")")
	if c.accept(":") {
		branches[1] = c.group()
	}
	c.expect("?")
	return element{branches: branches}
}

func variablesIn(elements []element) []string {
	names := []string{}
	for _, e := range elements {
		if e.variable != "" {
			names = append(names, e.variable)
		}
		for _, branch := range e.branches {
			names = append(names, variablesIn(branch)...)
		}
	}
	return names
}
