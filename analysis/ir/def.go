package ir

import (
	"strings"
	"sync"

	"memref-lsp/parser"
)

// Def is all that is known about one kind of op. The names of its operands,
// results, attributes and regions are those of MLIR's TableGen definitions.
type Def struct {
	Name     string
	Formerly []string // its names in MLIR 16 to 21
	Summary  string
	Loaded   *Loaded // nil for a built-in op

	Format string                 // the custom form, in MLIR's declarative notation
	Read   func(r *parser.Reader) // reads an irregular op, in place of Format
	Usage  string                 // with Read: an example of what follows the name; see [Def.Example]

	// OpaqueSyntax marks an op whose custom form only C++ can read. That form is
	// read as a foreign op is; the generic form is checked in full.
	OpaqueSyntax bool

	Operands, Results []ValueDef
	Attrs             []AttrDef
	Regions           []RegionDef
	Successors        []SuccessorDef

	// Discardable and ArgAttrs are attributes of other dialects that mean something
	// on the op and on its arguments. They are offered, and not checked.
	Discardable, ArgAttrs []AttrDef

	Traits         Trait
	Parents        []string // the ops that it may stand in; any, if empty
	DefaultDialect string   // whose ops need no prefix in its regions

	Interfaces

	// Respell reads what only another version of MLIR writes, or gives up on an odd form.
	// It runs once the attributes are known.
	Respell func(b *Builder)
	// Build fills in what the custom form implies and no [Constraint] derives.
	Build func(b *Builder)
	// Verify checks the op's own rules. It runs only on an op whose parts have
	// the declared number and kinds. It may look at the op's ancestors, its
	// regions, the ops that define its operands, and symbols: the checks that
	// are repeated after an edit are chosen by that.
	Verify func(c *Checker, op *Op)

	// Set by [Def.Prepare].
	Syntax  parser.Syntax
	compile func() (parser.Format, error)
}

// Loaded is what only a definition from the user's TableGen has. Any type of such an op may be unknown.
type Loaded struct {
	Path        string
	Line        int    // from 0
	Description string // Markdown, as its author wrote it
}

// Trait is a set of general properties of an op.
type Trait uint32

// The traits.
const (
	Pure                     Trait = 1 << iota // it has no effects, beyond those of the ops in its regions
	Terminator                                 // it ends a block
	Isolated                                   // its regions cannot use values from outside
	SymbolTable                                // the symbols in its region are looked up here
	Symbol                                     // it defines a symbol, named by sym_name
	Graph                                      // order does not matter in its regions, which need no terminator
	AffineScope                                // values at its top level are affine symbols
	ConstantLike                               // its result is its "value" attribute
	AttrSizedOperandSegments                   // the generic form splits its operands by operandSegmentSizes
	AttrSizedResultSegments                    // and its results by resultSegmentSizes
	FunctionLike                               // it has a function_type, and its first region is its body
	GlobalLike                                 // it is a buffer of the given "type", which may be "constant"
	ReturnLike                                 // it ends a function or a StackScope, whose results are its operands
	YieldLike                                  // its operands become the results of the op around it
	StackScope                                 // the stack buffers made in it are gone when it ends
	SharesStack                                // its regions have no stack of their own
	Attributions                               // the last arguments of its body are workgroup and private buffers
	Structured                                 // its body runs at each point of a loop nest over its operands
)

// Has reports whether the definition has any of the traits. It may be nil.
func (d *Def) Has(traits Trait) bool { return d != nil && d.Traits&traits != 0 }

// Example returns an irregular op's name and its Usage, in which (...)? is optional.
// A blank stands between the two unless Usage starts with an empty literal, as in a format.
func (d *Def) Example() string {
	if usage, isGlued := strings.CutPrefix(d.Usage, "``"); isGlued {
		return d.Name + usage
	}
	return strings.TrimSpace(d.Name + " " + d.Usage)
}

// ValueDef declares an operand or a result, or a group of them.
type ValueDef struct {
	Name  string
	Arity parser.Arity
	Constraint

	Spelling parser.Spelling // of its type, where that may be written in a short form
	IsNested bool            // a group of groups
}

// AttrDef declares an attribute that belongs to the op.
type AttrDef struct {
	Name     string
	Optional bool
	AttrKind
}

// AttrKind says which values an attribute takes, and how a format writes them.
type AttrKind struct {
	Noun      string
	Predicate Predicate // nil allows all
	Spelling  parser.Spelling

	// Assemble makes the attribute from the Keyword, Integer and Hole pieces of
	// its slot, or returns nil if they are out of range.
	Assemble func(pieces []parser.Piece) Attr
	// IsList marks a kind that is assembled even from no pieces, unless it is optional.
	IsList bool
	// Cases names the values of an enumeration that is stored as an integer.
	Cases []string

	// Examples are values as a dictionary writes them, or the items of a list.
	Examples         []string
	ExamplesAreItems bool
}

// Allows reports whether an attribute may be of the kind.
func (k AttrKind) Allows(a Attr) bool { return k.Predicate == nil || k.Predicate.Holds(a) != False }

// RegionDef declares a region, or a group of them.
type RegionDef struct {
	Name       string
	Arity      parser.Arity // only the last may be Variadic; an Optional one may be empty
	OneBlock   bool
	MayBeEmpty bool   // each member of a Variadic group may have no block
	Terminator string // the op that must end its blocks, if only one may
	Implicit   bool   // the custom form may leave out that terminator, and so the block

	// Args gives the types of the entry block's arguments, if the op decides them.
	Args func(op *Op) []Type
}

// SuccessorDef declares a successor, or a group of them.
type SuccessorDef struct {
	Name  string
	Arity parser.Arity

	Operands string // what it passes to the block's arguments
	Segments string // of a group: the attribute that shares those operands among its members
}

// Prepare sets the op's syntax. Its format is compiled on first use, as a file has few of all the ops.
func (d *Def) Prepare(directives parser.Directives) {
	vars := d.vars()
	d.Syntax = parser.Syntax{Name: d.Name, Vars: vars, DefaultDialect: d.DefaultDialect, Read: d.Read}
	if d.Read != nil || d.OpaqueSyntax {
		return
	}
	d.compile = sync.OnceValues(func() (parser.Format, error) {
		return parser.CompileFormat(d.Format, vars, directives)
	})
	d.Syntax.Read = func(r *parser.Reader) { d.Compiled().ReadOp(r) }
}

// Compiled returns the op's format, or nil if it has none or that has an error.
func (d *Def) Compiled() parser.Format {
	if d.compile == nil {
		return nil
	}
	format, err := d.compile()
	if err != nil {
		return nil
	}
	return format
}

// FormatError says why the op's format does not compile.
func (d *Def) FormatError() (err error) {
	if d.compile != nil {
		_, err = d.compile()
	}
	return err
}

// vars lists the op's parts in the order of their slots.
func (d *Def) vars() []parser.Var {
	vars := make([]parser.Var, 0, d.firstRegionSlot()+len(d.Regions)+len(d.Successors))
	for _, def := range d.Operands {
		vars = append(vars, def.asVar(parser.OperandVar))
	}
	for _, def := range d.Results {
		vars = append(vars, def.asVar(parser.ResultVar))
	}
	for _, attr := range d.Attrs {
		v := parser.Var{Name: attr.Name, Kind: parser.AttributeVar, Spelling: attr.Spelling}
		if attr.Optional {
			v.Arity = parser.Optional
		}
		vars = append(vars, v)
	}
	for _, region := range d.Regions {
		vars = append(vars, parser.Var{Name: region.Name, Kind: parser.RegionVar, Arity: region.Arity})
	}
	for _, successor := range d.Successors {
		vars = append(vars, parser.Var{Name: successor.Name, Kind: parser.SuccessorVar, Arity: successor.Arity})
	}
	return vars
}

func (v ValueDef) asVar(kind parser.VarKind) parser.Var {
	return parser.Var{Name: v.Name, Kind: kind, Arity: v.Arity, Spelling: v.Spelling, IsNested: v.IsNested}
}

func (d *Def) firstResultSlot() int { return len(d.Operands) }
func (d *Def) firstAttrSlot() int   { return len(d.Operands) + len(d.Results) }
func (d *Def) firstRegionSlot() int { return d.firstAttrSlot() + len(d.Attrs) }
