package parser

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Format is a compiled format string, in the notation of MLIR's declarative
// assembly format. Reading, completion and signature help all walk it.
type Format []Element

// Element is one part of a format.
type Element struct {
	Kind      ElementKind
	Text      string   // of a literal, or the name of a directive
	Vars      []Var    // that it reads
	Branches  []Format // an optional group and its else-part, or the clauses of an oilist
	directive Directive
}

// ElementKind says what an [Element] reads.
type ElementKind uint8

// The kinds of [Element].
const (
	LiteralElement         ElementKind = iota // `to`
	VarElement                                // $memref, operands
	TypeElement                               // type($memref)
	FunctionalTypeElement                     // functional-type($args, results)
	AttrDictElement                           // attr-dict
	KeywordAttrDictElement                    // attr-dict-with-keyword
	OptionalElement                           // (...)? or (...) : (...)?
	ClausesElement                            // oilist(... | ...)
	CustomElement                             // custom<Name>(...)
)

// Directive reads a custom<Name>(...) element, given the names of its arguments.
type Directive func(r *Reader, variables []string)

// CompileFormat compiles a format over the given variables.
func CompileFormat(format string, vars []Var, directives map[string]Directive) (Format, error) {
	c := compiler{tokens: formatToken.FindAllString(format, -1), vars: vars, directives: directives}
	compiled := c.sequence()
	if len(c.tokens) > 0 {
		c.fail("unexpected %q", c.tokens[0])
	}
	return compiled, c.err
}

var formatToken = regexp.MustCompile("`[^`]*`|[$\\w-]+|\\S")

type compiler struct {
	tokens     []string
	vars       []Var
	directives map[string]Directive
	err        error
}

func (c *compiler) sequence() (format Format) {
	for len(c.tokens) > 0 && c.tokens[0] != ")" && c.tokens[0] != "|" {
		element := c.element()
		c.accept("^") // anchors matter only for printing
		if element.Kind != LiteralElement || element.Text != "" {
			format = append(format, element)
		}
	}
	return format
}

func (c *compiler) element() Element {
	switch token := c.next(); token {
	case "attr-dict":
		return Element{Kind: AttrDictElement}
	case "attr-dict-with-keyword":
		return Element{Kind: KeywordAttrDictElement}
	case "type":
		return Element{Kind: TypeElement, Vars: c.arguments()}
	case "functional-type":
		return Element{Kind: FunctionalTypeElement, Vars: c.arguments()}
	case "qualified":
		c.expect("(")
		defer c.expect(")")
		return c.element()
	case "custom":
		return c.custom()
	case "oilist":
		c.expect("(")
		return Element{Kind: ClausesElement, Branches: c.branches()}
	case "(":
		return c.optional()
	default:
		if strings.HasPrefix(token, "`") {
			return Element{Kind: LiteralElement, Text: strings.TrimSpace(strings.Trim(token, "`"))}
		}
		return Element{Kind: VarElement, Vars: []Var{c.variable(token)}}
	}
}

func (c *compiler) custom() Element {
	c.expect("<")
	name := c.next()
	c.expect(">")
	if c.directives[name] == nil {
		c.fail("no directive %s", name)
	}
	return Element{Kind: CustomElement, Text: name, Vars: c.arguments(), directive: c.directives[name]}
}

func (c *compiler) optional() Element {
	branches := c.branches()
	if c.accept(":") {
		c.expect("(")
		branches = append(branches, c.sequence())
		c.expect(")")
	}
	c.expect("?")
	return Element{Kind: OptionalElement, Branches: branches}
}

// branches reads up to a closing parenthesis. One token must tell whether each branch is there.
func (c *compiler) branches() (branches []Format) {
	for more := true; more; more = c.accept("|") {
		branch := c.sequence()
		if len(branch) == 0 || branch[0].Kind > TypeElement {
			c.fail("an optional part must start with a literal, a variable or a type")
		}
		branches = append(branches, branch)
	}
	c.expect(")")
	return branches
}

// arguments reads ($a, type($b), ref($c)) as the variables a, b and c.
func (c *compiler) arguments() (vars []Var) {
	c.expect("(")
	for more := true; more; more = c.accept(",") {
		if token := c.next(); token == "type" || token == "ref" {
			vars = append(vars, c.arguments()...)
		} else {
			vars = append(vars, c.variable(token))
		}
	}
	c.expect(")")
	return vars
}

func (c *compiler) variable(token string) Var {
	switch token {
	case "operands":
		return Var{Name: EveryOperand, Kind: OperandVar, Arity: Variadic}
	case "results":
		return Var{Name: EveryResult, Kind: ResultVar, Arity: Variadic}
	}
	i := slices.IndexFunc(c.vars, func(v Var) bool { return "$"+v.Name == token })
	if i < 0 {
		c.fail("%q is not declared", token)
		return Var{}
	}
	return c.vars[i]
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
