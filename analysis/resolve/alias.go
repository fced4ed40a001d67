package resolve

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// Alias is a definition such as #map = affine_map<...>.
type Alias struct {
	Name string
	Node int // its index in the section's body
	Term any // an ir.Type or ir.Attr; nil if it is broken

	fault *source.Diagnostic
}

// Alias returns the definition of a name such as "#map", or nil.
func (r *Resolver) Alias(name string) *Alias {
	i := r.definer(name)
	if i < 0 {
		return nil
	}
	return r.define(i, 0)
}

// Aliases returns the section's aliases by name. The map must not be changed.
func (r *Resolver) Aliases() map[string]*Alias { return r.all() }

func (r *Resolver) defineAll() map[string]*Alias {
	all := map[string]*Alias{}
	for i, node := range r.body.All() {
		if r.isDefinition(i, node) {
			all[node.Name] = r.define(i, 0)
		}
	}
	return all
}

// Fault returns what is wrong with the alias that is the i-th node, placed from the start of that; or nil.
func (r *Resolver) Fault(i int) *source.Diagnostic {
	node := r.body.At(i)
	name := node.Pieces[0].Span(0)
	switch {
	case strings.Contains(node.Name, "."):
		return source.Errorf(name, CodeAlias, "an alias cannot have a dot in its name; those belong to dialects")
	case r.definer(node.Name) != i:
		return source.Errorf(name, CodeAlias, "%s is already defined", node.Name)
	}
	return r.read(i, 0).fault
}

// definer returns the index of the node that defines an alias, or -1.
func (r *Resolver) definer(name string) int {
	if strings.Contains(name, ".") || !strings.HasPrefix(name, "#") && !strings.HasPrefix(name, "!") {
		return -1
	}
	return r.body.Definer(name)
}

func (r *Resolver) isDefinition(i int, node *parser.Node) bool {
	return node.Form == parser.Alias && r.definer(node.Name) == i
}

// define returns the alias of the i-th node. The depth counts the aliases that wait for it.
func (r *Resolver) define(i, depth int) *Alias {
	if known, ok := r.defined.Load(i); ok {
		return known.(*Alias)
	}
	const deepest = 200
	if depth > deepest {
		r.defineUpTo(i)
	}
	alias, _ := r.defined.LoadOrStore(i, r.read(i, depth))
	return alias.(*Alias)
}

// defineUpTo goes in order, in which no alias waits for another, as a long chain would overflow the stack.
func (r *Resolver) defineUpTo(end int) {
	for i := int(r.inOrder.Load()); i < end; i++ {
		if r.isDefinition(i, r.body.At(i)) {
			r.define(i, 0)
		}
		r.inOrder.Store(int64(i + 1))
	}
}

func (r *Resolver) read(i, depth int) *Alias {
	node := r.body.At(i)
	alias := &Alias{Name: node.Name, Node: i, fault: node.Fault}
	if node.Fault != nil {
		return alias
	}
	value := node.Pieces[1]
	m := r.meaningOf(key{value.Text, value.Role == parser.Type}, i, depth)
	alias.Term = m.term
	if m.fault != nil {
		alias.fault = m.fault.Shift(int(value.Start))
	}
	return alias
}

// fewNames returns the names of the aliases, unless there are so many that a machine must have named them.
func (r *Resolver) fewNames() (names []string) {
	const most = 500
	for i, node := range r.body.All() {
		if r.isDefinition(i, node) {
			names = append(names, node.Name)
		}
		if len(names) > most {
			return nil
		}
	}
	return names
}

// alias returns what a name stands for. Only a location may be used before its definition.
func (x *reading) alias(name string, at int, mayFollow bool) any {
	x.resolver = x.id
	i := x.definer(name)
	switch {
	case i < 0 && !x.partial && !x.failed:
		x.undefinedAlias(name, at)
		return nil
	case mayFollow:
		return ir.Location
	case i < 0:
		x.failed = true
		return nil
	case i >= x.topLevel:
		x.isTooEarly = true
		x.failf(at, CodeAlias, "%s is used before its definition", name)
		return nil
	}
	x.after = max(x.after, i+1)
	term := x.define(i, x.depth+1).Term
	x.failed = x.failed || term == nil
	return term
}

func (x *reading) undefinedAlias(name string, at int) {
	x.failf(at, CodeAlias, "%s is not defined", name)
	near := source.Closest(name, slices.Values(x.suggestions()))
	if near != "" && near[0] == name[0] {
		x.fault.Fix("Write "+near, x.fault.Span, near)
	}
}
