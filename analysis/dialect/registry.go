// Package dialect holds the built-in definitions of ops, and the [Registry] that
// a snapshot finds definitions in. A definition keeps an op's summary, syntax,
// rules and meaning together. An op without one is foreign.
package dialect

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
)

// Dialect is a set of definitions whose names share a prefix.
type Dialect struct {
	Name     string
	Complete bool // every op is known, so any other is a mistake
	Ops      []*ir.Def
	Terms    []*ir.TermDef
	Unread   []string // ops that exist, but of which only the name is known

	AllowsUnknown bool // any op may be written in the generic form, even if the dialect is complete
}

// Registry is a set of dialects. It is immutable, and so safe to share.
type Registry struct {
	dialects map[string]Dialect
	ops      map[string]*ir.Def
	renamed  map[string]*ir.Def // by their former names
	terms    map[string]*ir.TermDef
	sorted   []*ir.Def
	names    []string // of the dialects, in order

	// Release has the built-in ops as the user's own MLIR defines them, if that is not 22. It may be nil.
	Release *Registry
}

// Builtin returns the registry of the dialects that are known without any TableGen.
var Builtin = sync.OnceValue(func() *Registry {
	dialects := slices.Concat(coreDialects(), vectorDialects(), linalgDialects(), gpuDialects())
	registry := new(Registry).With(dialects...)
	for _, term := range BuiltinTerms {
		registry.terms[term.Name] = term
	}
	return registry
})

func coreDialects() []Dialect {
	return []Dialect{
		affineDialect(), arithDialect(), builtinDialect(), cfDialect(), funcDialect(), indexDialect(),
		llvmDialect(), mathDialect(), memrefDialect(), scfDialect(), ubDialect(),
	}
}

// With returns a registry that also has the given dialects, whose definitions it takes over.
// An op that r has already stays as it is.
func (r *Registry) With(dialects ...Dialect) *Registry {
	next := &Registry{
		dialects: copyOf(r.dialects), ops: copyOf(r.ops), renamed: copyOf(r.renamed), terms: copyOf(r.terms),
		Release: r.Release,
	}
	for _, dialect := range dialects {
		next.merge(dialect)
	}
	byName := func(a, b *ir.Def) int { return strings.Compare(a.Name, b.Name) }
	next.sorted = slices.SortedFunc(maps.Values(next.ops), byName)
	next.names = slices.Sorted(maps.Keys(next.dialects))
	return next
}

// copyOf is maps.Clone, but never nil.
func copyOf[V any](m map[string]V) map[string]V {
	copied := make(map[string]V, len(m))
	maps.Copy(copied, m)
	return copied
}

func (r *Registry) merge(dialect Dialect) {
	merged := r.dialects[dialect.Name]
	merged.Name = dialect.Name
	merged.Complete = merged.Complete || dialect.Complete
	merged.AllowsUnknown = merged.AllowsUnknown || dialect.AllowsUnknown
	merged.Ops = slices.Clone(merged.Ops)
	merged.Unread = slices.Concat(merged.Unread, dialect.Unread)
	for _, def := range dialect.Ops {
		if r.ops[def.Name] == nil {
			r.add(def)
			merged.Ops = append(merged.Ops, def)
		}
	}
	for _, term := range dialect.Terms {
		if r.terms[term.Name] == nil {
			r.terms[term.Name] = term
		}
	}
	r.dialects[dialect.Name] = merged
}

func (r *Registry) add(def *ir.Def) {
	r.ops[def.Name] = def
	for _, name := range def.Formerly {
		r.renamed[name] = def
	}
	if def.Loaded == nil { // or else it comes prepared, and other registries may be using it
		def.Prepare(func(name string, _ []parser.Argument) parser.Directive { return directives[name] })
	}
}

// Term returns the definition of a dialect's type or attribute, as in "!llvm.ptr", or nil.
func (r *Registry) Term(name string) *ir.TermDef { return r.terms[name] }

// Covers reports whether a dialect has no op that the registry lacks.
func (r *Registry) Covers(dialect Dialect) bool {
	isNew := func(name string) bool { return r.ops[name] == nil }
	return r.dialects[dialect.Name].Complete && !slices.ContainsFunc(dialect.Unread, isNew) &&
		!slices.ContainsFunc(dialect.Ops, func(def *ir.Def) bool { return isNew(def.Name) })
}

// Terms returns the definitions of all types and attributes, in the order of their names.
func (r *Registry) Terms() []*ir.TermDef {
	byName := func(a, b *ir.TermDef) int { return strings.Compare(a.Name, b.Name) }
	return slices.SortedFunc(maps.Values(r.terms), byName)
}

// Lookup returns the definition of an op by its full name, or nil if it is foreign.
func (r *Registry) Lookup(name string) *ir.Def { return r.ops[name] }

// Module returns the definition of the op that MLIR wraps around a file.
func (r *Registry) Module() *ir.Def { return r.ops["builtin.module"] }

// Has reports whether any op of a dialect is known.
func (r *Registry) Has(dialect string) bool { return len(r.dialects[dialect].Ops) > 0 }

// All yields every known op, in the order of their names.
func (r *Registry) All() iter.Seq[*ir.Def] { return slices.Values(r.sorted) }

// Syntax implements [parser.Table].
func (r *Registry) Syntax(name string) *parser.Syntax {
	def := r.ops[name]
	if def == nil {
		def = r.renamed[name]
	}
	if def == nil || def.OpaqueSyntax {
		return nil
	}
	return &def.Syntax
}

// ReleaseOf returns a [Registry.Release]: the loaded definitions of dialects, in place of the built-in ones.
func ReleaseOf(dialects []Dialect) *Registry {
	release := new(Registry).With(dialects...)
	module := Builtin().Module()
	release.ops[module.Name] = module
	return release
}
