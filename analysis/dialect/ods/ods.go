// Package ods turns the records of MLIR's Operation Definition Specification into definitions of ops,
// types and attributes. What only C++ could tell stays unknown, and is never held against the user's text.
package ods

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/dialect/ods/cxx"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/tablegen"
)

type record = tablegen.Record

// Result is the part of a dialect that one TableGen file defines.
type Result struct {
	dialect.Dialect

	Declaration *ir.Loaded // of the dialect itself; nil if it is not among the records
	CppClass    string
	IsOpen      bool             // it lets C++ add ops while the program runs
	Faults      []error          // if there are any, ops may be missing
	Converted   []tablegen.Place // of the ops, types and attributes
}

// Options say what to convert.
type Options struct {
	Dialect string
	// Skip has the [Result.Converted] of other files that define parts of the dialect.
	Skip map[tablegen.Place]bool
	// OnlyFor is the one document that the definitions are for, or "". Ops that it does not name stay unread.
	OnlyFor string
	// UpstreamFolder holds MLIR's own files. What their ops do in C++ is known in part.
	UpstreamFolder string
}

// converter keeps what is shared among the ops of one set of records.
type converter struct {
	Options
	records *tablegen.Records
	classes *cxx.Classes
	terms   map[*cxx.Class]*term
	opNames map[string]string // by C++ class

	conditions map[*record]string
	predicates map[predicateKey]*cxx.Expr
}

// Convert makes the definitions of a dialect.
func Convert(records *tablegen.Records, options Options) Result {
	c := converter{
		Options:    options,
		records:    records,
		classes:    &cxx.Classes{ByCppName: map[string]*cxx.Class{}, ByMLIRName: map[string]*cxx.Class{}},
		terms:      map[*cxx.Class]*term{},
		opNames:    map[string]string{},
		conditions: map[*record]string{},
		predicates: map[predicateKey]*cxx.Expr{},
	}
	result := Result{Dialect: dialect.Dialect{Name: options.Dialect}}
	var ops []*record
	for def := range records.Defs() {
		switch isWanted := !options.Skip[def.Place()]; {
		case def.IsA("Dialect") && def.Text("name") == options.Dialect:
			result.describe(def)
		case def.IsA("AttrOrTypeDef"):
			if t := c.declareTerm(def); t != nil && isWanted && t.class.Dialect == options.Dialect {
				result.Terms = append(result.Terms, t.TermDef)
				result.Converted = append(result.Converted, def.Place())
			}
		case def.IsA("Op") && def.Record("opDialect").Text("name") == options.Dialect:
			c.opNames[qualified(def.Text("cppNamespace"), cppClassOfOp(def))] = c.nameOf(def)
			if isWanted {
				ops = append(ops, def)
			}
		}
	}
	c.describeParameters()
	for _, op := range ops {
		result.Converted = append(result.Converted, op.Place())
		if options.OnlyFor != "" && !strings.Contains(options.OnlyFor, op.Text("opName")) {
			result.Unread = append(result.Unread, c.nameOf(op))
		} else if def := c.op(op); def != nil {
			result.Ops = append(result.Ops, def)
		} else {
			result.Unread = append(result.Unread, c.nameOf(op))
		}
	}
	result.Faults = records.Faults()
	return result
}

func (r *Result) describe(declaration *record) {
	r.Declaration = loadedFrom(declaration)
	r.CppClass = strings.ReplaceAll(declaration.Name, "_", "")
	members := declaration.Text("extraClassDeclaration")
	addsOps := strings.Contains(members, "addOperations") || strings.Contains(members, "getParseOperationHook")
	r.IsOpen = addsOps || declaration.Flag("isExtensible")
}

func loadedFrom(def *record) *ir.Loaded {
	place := def.Place()
	return &ir.Loaded{Path: place.File.Path, Line: place.Line(), Description: def.Text("description")}
}

func (c *converter) nameOf(op *record) string { return c.Dialect + "." + op.Text("opName") }

// cppClassOfOp drops the dialect's prefix, as mlir-tblgen does: Ring_PushOp is PushOp.
func cppClassOfOp(op *record) string {
	prefix, rest, _ := strings.Cut(op.Name, "_")
	if prefix == "" || rest == "" {
		return op.Name
	}
	return rest
}

// qualified returns a name that starts at the global namespace.
func qualified(namespace, name string) string {
	return absolute(namespace) + absolute(name)
}

func absolute(name string) string {
	name = strings.TrimSpace(name)
	if name == "" || strings.HasPrefix(name, "::") {
		return name
	}
	return "::" + name
}

// opNamed returns the op of this dialect that a C++ class is, or "".
func (c *converter) opNamed(class, namespace string) string {
	class = strings.TrimSpace(class)
	for outer := range cxx.Enclosing(namespace) {
		if name := c.opNames[qualified(outer, class)]; name != "" {
			return name
		}
	}
	return ""
}

// opConverter converts one op.
type opConverter struct {
	*converter
	record *record
	def    *ir.Def
	scope  cxx.Scope

	isUpstream bool

	names      []string             // of its parts so far
	variables  map[string]*variable // its operands and results
	references []string             // its attributes that name a symbol
	rules      rules
}

// op returns nil for an op whose definition has a mistake, or is past a limit.
func (c *converter) op(op *record) *ir.Def {
	const mostParts = 250 // a slot is a byte
	faults := len(c.records.Faults())
	o := opConverter{
		converter: c,
		record:    op,
		def:       &ir.Def{Name: c.nameOf(op), Summary: oneLine(op.Text("summary")), Loaded: loadedFrom(op)},
		scope:     cxx.Scope{Namespace: absolute(op.Text("cppNamespace")), Classes: c.classes},
		variables: map[string]*variable{},
	}
	o.isUpstream = strings.HasPrefix(o.def.Loaded.Path, c.UpstreamFolder+string(filepath.Separator))
	traits := traitsOf(op.Records("traits"))
	o.addArguments()
	o.addResults()
	o.addRegions(traits)
	o.addSuccessors()
	if len(o.names) > mostParts {
		return nil
	}
	o.addTraits(traits)
	o.addEffects(traits)
	o.addSyntax(traits)
	if len(c.records.Faults()) > faults {
		clear(c.conditions) // they may rest on the mistake
		return nil
	}
	rules := o.rules // the converter holds every record, and must not be kept
	o.def.Build, o.def.Verify = rules.build, rules.verify
	return o.def
}

// attr returns the op's attribute of a name, or nil.
func (o *opConverter) attr(name string) *ir.AttrDef {
	i := slices.IndexFunc(o.def.Attrs, func(attr ir.AttrDef) bool { return attr.Name == name })
	if i < 0 {
		return nil
	}
	return &o.def.Attrs[i]
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// uniqueName names a part that has no name, or the name of another.
func (o *opConverter) uniqueName(name, kind string) string {
	name = cmp.Or(name, kind)
	unique := name
	for n := 2; slices.Contains(o.names, unique); n++ {
		unique = fmt.Sprint(name, n)
	}
	o.names = append(o.names, unique)
	return unique
}
