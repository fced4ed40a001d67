package parser

import "slices"

// Format is a compiled format string, in the notation of MLIR's declarative
// assembly format. Reading, completion and signature help all walk it.
type Format []Element

// Element is one part of a format.
type Element struct {
	Kind     ElementKind
	Text     string   // of a literal, or the name of a directive
	Vars     []Var    // that it reads
	Branches []Format // an optional group and its else-part, or the clauses of an oilist
	Glued    bool     // no space is printed before it, as `` asks
	Spaced   bool     // one is, as ` ` or `\n` asks

	directive Directive // nil if only C++ knows it
	names     []string  // of the Vars, for the directive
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
	PropDictElement                           // prop-dict
	NamedAttrsElement                         // name(value), name = value or a flag, as later MLIR writes them
)

// IsUnknown reports whether the element is a directive that only C++ can read.
func (e *Element) IsUnknown() bool { return e.Kind == CustomElement && e.directive == nil }

// HasUnknown reports whether any part of the format is such a directive.
func (f Format) HasUnknown() bool {
	return slices.ContainsFunc(f, func(e Element) bool {
		return e.IsUnknown() || slices.ContainsFunc(e.Branches, Format.HasUnknown)
	})
}

// Directive reads a custom<Name>(...) element, given the names of its arguments.
type Directive func(r *Reader, variables []string)

// Directives finds a directive by its name and arguments. An op that comes to one
// for which it returns nil is read as a foreign op is.
type Directives func(name string, arguments []Argument) Directive

// Argument is an argument of a directive.
type Argument struct {
	Var
	IsType bool   // type($name)
	IsRef  bool   // ref(...): it has been read before
	Text   string // in place of a Var: attr-dict, prop-dict, or C++ in quotes
}
