package parser

import (
	"fmt"
	"slices"
	"strings"
)

// CompileFormat compiles a format over the given variables.
func CompileFormat(format string, vars []Var, directives Directives) (Format, error) {
	c := compiler{tokens: formatTokens(format), vars: vars, directives: directives}
	c.unnamed = attributesWithoutLiteral(vars, c.tokens)
	compiled := c.sequence()
	if len(c.tokens) > 0 {
		c.fail("unexpected %q", c.tokens[0])
	}
	return append(compiled, c.namedAttrs()...), c.err
}

func formatTokens(format string) (tokens []string) {
	isWordPart := func(c byte) bool {
		return c == '$' || c == '_' || c == '-' || '0' <= c && c <= '9' || 'a' <= c|' ' && c|' ' <= 'z'
	}
	for rest := strings.TrimSpace(format); rest != ""; rest = strings.TrimSpace(rest) {
		length := 1
		if quote := rest[0]; quote == '`' || quote == '"' {
			length += strings.IndexByte(rest[1:], quote) + 1
		}
		for isWordPart(rest[0]) && length < len(rest) && isWordPart(rest[length]) {
			length++
		}
		tokens = append(tokens, rest[:length])
		rest = rest[length:]
	}
	return tokens
}

// attributesWithoutLiteral returns the attributes whose names are no keywords of a format.
func attributesWithoutLiteral(vars []Var, tokens []string) (attributes []Var) {
	for _, v := range vars {
		isName := func(token string) bool { return token[0] == '`' && strings.Trim(token, "`") == v.Name }
		if v.Kind == AttributeVar && !slices.ContainsFunc(tokens, isName) {
			attributes = append(attributes, v)
		}
	}
	return attributes
}

type compiler struct {
	tokens     []string
	vars       []Var
	unnamed    []Var // the attributes that a NamedAttrsElement may give
	directives Directives
	depth      int
	err        error

	glued, spaced bool // the next element
}

func (c *compiler) sequence() (format Format) {
	for len(c.tokens) > 0 && c.tokens[0] != ")" && c.tokens[0] != "|" {
		switch {
		case c.accept("``"):
			c.glued = true
		case c.accept("` `") || c.accept("`\\n`"):
			c.spaced = true
		case c.accept("^"): // anchors matter only for printing
		default:
			format = append(format, c.withSpacing()...)
		}
	}
	return format
}

// withSpacing compiles the next element, with what the whitespace literals before it ask for.
func (c *compiler) withSpacing() Format {
	glued, spaced := c.glued, c.spaced
	c.glued, c.spaced = false, false
	elements := c.elements()
	for i := range elements {
		elements[i].Glued, elements[i].Spaced = glued && !spaced, spaced
	}
	return elements
}

// elements compiles the next element of the text, which may amount to none or to several.
func (c *compiler) elements() Format {
	switch token := c.next(); token {
	case "attr-dict":
		return append(c.namedAttrs(), Element{Kind: AttrDictElement})
	case "attr-dict-with-keyword":
		return Format{{Kind: KeywordAttrDictElement}}
	case "prop-dict":
		return Format{{Kind: PropDictElement}}
	case "type":
		return Format{{Kind: TypeElement, Vars: c.variables(1)}}
	case "functional-type":
		return Format{{Kind: FunctionalTypeElement, Vars: c.variables(2)}}
	case "regions":
		return c.every(RegionVar)
	case "successors":
		return c.every(SuccessorVar)
	case "qualified":
		c.open()
		defer c.close()
		return c.elements()
	case "custom":
		return Format{c.custom()}
	case "oilist":
		c.open()
		return Format{{Kind: ClausesElement, Branches: c.branches()}}
	case "(":
		c.descend()
		return Format{c.optional()}
	default:
		if strings.HasPrefix(token, "`") {
			return literal(strings.TrimSpace(strings.Trim(token, "`")))
		}
		return Format{{Kind: VarElement, Vars: []Var{c.variable(token)}}}
	}
}

func literal(text string) Format {
	switch text {
	case "", `\n`:
		return nil
	case "...":
		return slices.Repeat(literal("."), len(text))
	}
	return Format{{Kind: LiteralElement, Text: text}}
}

func (c *compiler) namedAttrs() Format {
	if len(c.unnamed) == 0 || c.depth > 0 {
		return nil
	}
	return Format{{Kind: NamedAttrsElement, Vars: c.unnamed}}
}

// every lists all regions or all successors, with commas.
func (c *compiler) every(kind VarKind) (format Format) {
	for _, v := range c.vars {
		if v.Kind != kind {
			continue
		}
		own := Format{{Kind: VarElement, Vars: []Var{v}}}
		if len(format) > 0 {
			own = Format{{Kind: OptionalElement, Branches: []Format{append(literal(","), own...)}}}
		}
		format = append(format, own...)
	}
	return format
}

func (c *compiler) custom() Element {
	c.expect("<")
	element := Element{Kind: CustomElement, Text: c.next()}
	c.expect(">")
	arguments := c.arguments()
	for _, argument := range arguments {
		if argument.Text == "" {
			element.Vars = append(element.Vars, argument.Var)
			element.names = append(element.names, argument.Name)
		}
	}
	element.directive = c.directives(element.Text, arguments)
	return element
}

func (c *compiler) optional() Element {
	branches := c.branches()
	if c.accept(":") {
		c.open()
		branches = append(branches, c.sequence())
		c.close()
	}
	c.expect("?")
	return Element{Kind: OptionalElement, Branches: branches}
}

// branches reads up to a closing parenthesis. One token must tell whether each branch is there.
func (c *compiler) branches() (branches []Format) {
	for more := true; more; more = c.accept("|") {
		branch := c.sequence()
		if len(branch) == 0 || branch[0].Kind > TypeElement && branch[0].Kind != CustomElement {
			c.fail("an optional part must start with a literal, a variable, a type or a directive")
		}
		branches = append(branches, branch)
	}
	c.close()
	return branches
}

// variables reads a given number of operands or results in parentheses.
func (c *compiler) variables(count int) (vars []Var) {
	for _, argument := range c.arguments() {
		if argument.Text == "" && argument.Kind <= ResultVar {
			vars = append(vars, argument.Var)
		}
	}
	if len(vars) != count {
		c.fail("a type needs an operand or a result")
	}
	return vars
}

// arguments reads a list such as ($a, type($b), ref($c)).
func (c *compiler) arguments() (all []Argument) {
	c.open()
	for more := len(c.tokens) > 0 && c.tokens[0] != ")"; more; more = c.accept(",") {
		switch token := c.next(); {
		case token == "type" || token == "ref" || token == "qualified":
			for _, inner := range c.arguments() {
				inner.IsType = inner.IsType || token == "type"
				inner.IsRef = inner.IsRef || token == "ref"
				all = append(all, inner)
			}
		case token == "operands" || token == "results" || strings.HasPrefix(token, "$"):
			all = append(all, Argument{Var: c.variable(token)})
		default:
			all = append(all, Argument{Text: token})
		}
	}
	c.close()
	return all
}

func (c *compiler) variable(token string) Var {
	switch token {
	case "operands":
		return Var{Name: EveryOperand, Kind: OperandVar, Arity: Variadic}
	case "results":
		return Var{Name: EveryResult, Kind: ResultVar, Arity: Variadic}
	}
	name, isVariable := strings.CutPrefix(token, "$")
	i := slices.IndexFunc(c.vars, func(v Var) bool { return v.Name == name })
	if !isVariable || i < 0 {
		c.fail("%q is not declared", token)
		return Var{}
	}
	return c.vars[i]
}

func (c *compiler) open() {
	c.expect("(")
	c.descend()
}

func (c *compiler) descend() {
	const maxDepth = 100
	c.depth++
	if c.depth > maxDepth {
		c.fail("the format nests more than %d deep", maxDepth)
	}
}

func (c *compiler) close() {
	c.expect(")")
	c.depth--
}

func (c *compiler) next() string {
	if len(c.tokens) == 0 {
		c.fail("the format ends too early")
		return ""
	}
	token := c.tokens[0]
	c.tokens = c.tokens[1:]
	return token
}

func (c *compiler) accept(token string) bool {
	return len(c.tokens) > 0 && c.tokens[0] == token && c.next() == token
}

func (c *compiler) expect(token string) {
	if !c.accept(token) {
		c.fail("expected %q", token)
	}
}

func (c *compiler) fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
	c.tokens = nil
}
