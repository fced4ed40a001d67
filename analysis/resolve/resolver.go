// Package resolve turns the text of types and attributes into their [ir] form.
// The grammar is slow next to everything else, so each distinct text is read once.
package resolve

import (
	"maps"
	"strings"
	"sync"
	"sync/atomic"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/grammar"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Codes of the faults in types, attributes and aliases.
const (
	CodeInvalidType source.Code = "invalid-type"
	CodeLiteral     source.Code = "literal"
	CodeAffine      source.Code = "affine-expression"
	CodeAlias       source.Code = "alias"
)

// Cache remembers what texts mean. The zero value is empty and safe for concurrent use.
type Cache struct {
	types, attrs sync.Map // of *meaning, by text
	size         atomic.Int64
}

// Len returns the number of texts remembered.
func (c *Cache) Len() int { return int(c.size.Load()) }

type meaning struct {
	term  any // an ir.Type or ir.Attr; nil on failure
	fault *source.Diagnostic

	usesAliases bool
	latest      *Alias // the last defined of those that must precede the text
	latestSpan  source.Span
}

// Resolver implements [ir.Terms] for one section.
type Resolver struct {
	aliases map[string]*Alias
	shared  *Cache // texts without aliases, which mean the same everywhere
	own     Cache
	partial bool // a pass dump, which may lack its aliases

	// Faults are those of the alias definitions, placed from the start of their node.
	Faults map[int]*source.Diagnostic
}

// Alias is a definition such as #map = affine_map<...>.
type Alias struct {
	Name string
	Node int // its index in the section's body
	Term any // an ir.Type or ir.Attr; nil if it is broken
}

// New reads the aliases of a section.
func New(section parser.Section, shared *Cache) *Resolver {
	r := &Resolver{aliases: map[string]*Alias{}, shared: shared, partial: section.Pass != "", Faults: map[int]*source.Diagnostic{}}
	var defined []*Alias
	for i, node := range section.Body.All() {
		if node.Form != parser.Alias {
			continue
		}
		switch name := node.Pieces[0].Span(0); {
		case r.aliases[node.Name] != nil:
			r.Faults[i] = source.Errorf(name, CodeAlias, "%s is already defined", node.Name)
		case strings.Contains(node.Name, "."):
			r.Faults[i] = source.Errorf(name, CodeAlias, "an alias cannot have a dot in its name; those belong to dialects")
		default:
			r.aliases[node.Name] = &Alias{Name: node.Name, Node: i}
			defined = append(defined, r.aliases[node.Name])
		}
	}
	for _, alias := range defined {
		r.define(alias, section.Body.At(alias.Node))
	}
	return r
}

func (r *Resolver) define(alias *Alias, node *parser.Node) {
	if node.Fault != nil {
		r.Faults[alias.Node] = node.Fault
		return
	}
	value := node.Pieces[1]
	var fault *source.Diagnostic
	if alias.Term, fault = r.term(value.Text, value.Role == parser.Type, alias.Node); fault != nil {
		r.Faults[alias.Node] = fault.Shift(int(value.Start))
	}
}

// Alias returns the definition of a name such as "#map", or nil.
func (r *Resolver) Alias(name string) *Alias { return r.aliases[name] }

// closest finds a misspelt alias, unless there are so many that a machine must have named them.
func (r *Resolver) closest(name string) string {
	if len(r.aliases) > 500 {
		return ""
	}
	return source.Closest(name, maps.Keys(r.aliases))
}

// Aliases returns the section's aliases by name. The map must not be changed.
func (r *Resolver) Aliases() map[string]*Alias { return r.aliases }

// Len returns the number of texts remembered for this section alone.
func (r *Resolver) Len() int { return r.own.Len() }

// Type implements [ir.Terms].
func (r *Resolver) Type(text string, topLevel int) (ir.Type, *source.Diagnostic) {
	term, fault := r.term(text, true, topLevel)
	t, _ := term.(ir.Type)
	return t, fault
}

// Attr implements [ir.Terms].
func (r *Resolver) Attr(text string, topLevel int) (ir.Attr, *source.Diagnostic) {
	term, fault := r.term(text, false, topLevel)
	a, _ := term.(ir.Attr)
	return a, fault
}

func (r *Resolver) term(text string, isType bool, topLevel int) (any, *source.Diagnostic) {
	m := r.shared.load(text, isType)
	if m == nil {
		m = r.own.load(text, isType)
	}
	if m == nil {
		m = r.read(text, isType)
		// While aliases are being defined, a later one has no meaning yet.
		if m.latest == nil || m.latest.Node < topLevel {
			r.cacheFor(m).store(text, isType, m)
		}
	}
	if m.latest != nil && m.latest.Node >= topLevel {
		return nil, source.Errorf(m.latestSpan, CodeAlias, "%s is used before its definition", m.latest.Name)
	}
	return m.term, m.fault
}

func (r *Resolver) cacheFor(m *meaning) *Cache {
	if m.usesAliases {
		return &r.own
	}
	return r.shared
}

func (c *Cache) table(isType bool) *sync.Map {
	if isType {
		return &c.types
	}
	return &c.attrs
}

func (c *Cache) load(text string, isType bool) *meaning {
	found, _ := c.table(isType).Load(text)
	m, _ := found.(*meaning)
	return m
}

func (c *Cache) store(text string, isType bool, m *meaning) {
	c.table(isType).Store(text, m)
	c.size.Add(1)
}

// reading converts the syntax of one text. After a failure it returns nil terms.
type reading struct {
	*Resolver
	meaning
	text   string
	failed bool
}

func (r *Resolver) read(text string, isType bool) *meaning {
	x := reading{Resolver: r, text: text}
	var term any
	if isType {
		var syntax *grammar.Type
		if syntax, x.fault = grammar.ParseType(text); syntax != nil {
			term = x.typeOf(syntax)
		}
	} else {
		var syntax *grammar.Attribute
		if syntax, x.fault = grammar.ParseAttribute(text); syntax != nil {
			term = x.attrOf(syntax)
		}
	}
	m := x.meaning
	if !x.failed {
		m.term = term
	}
	return &m
}

// failf blames the token at an offset.
func (x *reading) failf(at int, code source.Code, format string, args ...any) {
	if !x.failed {
		x.failed, x.fault = true, source.Errorf(x.tokenAt(at), code, format, args...)
	}
}

func (x *reading) tokenAt(offset int) source.Span {
	l := lex.Lexer{Src: x.text, Pos: offset}
	return l.Next().Span()
}

// alias returns what a name stands for. Only a location may be used before its definition.
func (x *reading) alias(name string, at int, mayFollow bool) any {
	x.usesAliases = true
	alias := x.aliases[name]
	switch {
	case alias == nil && !x.partial && !x.failed:
		x.failf(at, CodeAlias, "%s is not defined", name)
		if near := x.closest(name); near != "" && near[0] == name[0] {
			x.fault.Fix("Write "+near, x.fault.Span, near)
		}
		return nil
	case mayFollow:
		return ir.Location
	case alias == nil:
		x.failed = true
		return nil
	case x.latest == nil || alias.Node > x.latest.Node:
		x.latest, x.latestSpan = alias, x.tokenAt(at)
	}
	x.failed = x.failed || alias.Term == nil
	return alias.Term
}
