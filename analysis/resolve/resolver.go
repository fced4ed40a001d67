// Package resolve turns the text of types and attributes into their [ir] form.
// The grammar is slow next to everything else, so the meaning of a text is cached.
package resolve

import (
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

// Resolver implements [ir.Terms] for one version of a section. It reads an alias when that is first used.
type Resolver struct {
	id      uint64 // in the cache, where a pointer would keep old versions alive
	body    *parser.Region
	partial bool // a pass dump, which may lack its aliases
	cache   *Cache

	defined     sync.Map     // of *Alias, by node
	inOrder     atomic.Int64 // all before this node are defined
	all         func() map[string]*Alias
	suggestions func() []string
}

var resolvers atomic.Uint64

// New returns the resolver of a section.
func New(section parser.Section, cache *Cache) *Resolver {
	r := &Resolver{id: resolvers.Add(1), body: section.Body, partial: section.Pass != "", cache: cache}
	r.all = sync.OnceValue(r.defineAll)
	r.suggestions = sync.OnceValue(r.fewNames)
	return r
}

// Type implements [ir.Terms].
func (r *Resolver) Type(text string, topLevel int) (ir.Type, *source.Diagnostic) {
	m := r.meaningOf(key{text, true}, topLevel, 0)
	t, _ := m.term.(ir.Type)
	return t, m.fault
}

// Attr implements [ir.Terms].
func (r *Resolver) Attr(text string, topLevel int) (ir.Attr, *source.Diagnostic) {
	m := r.meaningOf(key{text, false}, topLevel, 0)
	a, _ := m.term.(ir.Attr)
	return a, m.fault
}

func (r *Resolver) meaningOf(k key, topLevel, depth int) *meaning {
	m := r.cache.load(k)
	if m != nil && (m.resolver == 0 || m.resolver == r.id && m.after <= topLevel) {
		return m
	}
	if len(k.text) <= longestShort {
		k.text = strings.Clone(k.text) // or the cache, and the term, would keep all the text around it alive
	}
	x := reading{Resolver: r, meaning: &meaning{key: k}, topLevel: topLevel, depth: depth}
	term := x.parse()
	if !x.failed {
		x.term = term
	}
	if !x.isTooEarly {
		r.cache.store(x.meaning)
	}
	return x.meaning
}

// reading converts the syntax of one text. After a failure it returns nil terms.
type reading struct {
	*Resolver
	*meaning
	topLevel, depth int
	failed          bool
	isTooEarly      bool // it stands before an alias that it uses, so elsewhere it may mean something
}

func (x *reading) parse() (term any) {
	var fault *source.Diagnostic
	if x.isType {
		fault = grammar.Types.Read(x.text, func(syntax *grammar.Type) { term = x.typeOf(syntax) })
	} else {
		fault = grammar.Attributes.Read(x.text, func(syntax *grammar.Attribute) { term = x.attrOf(syntax) })
	}
	if fault != nil {
		x.fault = fault
	}
	return term
}

// failf blames the token at an offset.
func (x *reading) failf(at int, code source.Code, format string, args ...any) {
	if !x.failed {
		x.failed = true
		x.fault = source.Errorf(x.tokenAt(at), code, format, args...)
	}
}

func (x *reading) tokenAt(offset int) source.Span {
	l := lex.Lexer{Src: x.text, Pos: offset}
	return l.Next().Span()
}
