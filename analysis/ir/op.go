package ir

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Op is an operation in one version of a file.
type Op struct {
	// Def is nil if the op is foreign, or is too broken to have the parts that
	// its Def declares. Assume the most lenient thing about such an opaque op.
	Def     *Def
	Node    *parser.Node
	Block   *Block // nil for the root of a section
	Uses    []Use  // the operands in order; of an opaque op, also any value that it mentions
	Results []Value
	Attrs   []NamedAttr
	Regions []*Region
	Fault   *source.Diagnostic // why a known op is opaque, if that is its own fault; or a warning of its spelling

	start, index int32
	page         *page // that it keeps alive, in a long region
}

// Name returns the op's full name, as in "memref.load".
func (op *Op) Name() string { return op.Node.Name }

// Dialect returns the part of the name before the first dot.
func (op *Op) Dialect() string {
	dialect, _, _ := strings.Cut(op.Name(), ".")
	return dialect
}

// Definition returns what is known of ops of this name, or nil if they are foreign.
// Unlike [Op.Def], it is there for a broken op too, and for one with opaque syntax.
func (op *Op) Definition() *Def {
	if op.Def != nil {
		return op.Def
	}
	return op.Section().Defs.Lookup(op.Name())
}

// IsBuiltin reports whether op is well formed and built in, so that all of its interfaces are known.
// One from TableGen may have more than its definition shows.
func (op *Op) IsBuiltin() bool { return op.Def != nil && op.Def.Loaded == nil }

// Is reports whether op is a well-formed op of the given name. It may be nil.
// Only dialects and the rules of targets ask this; others use [Op.Interfaces].
func (op *Op) Is(name string) bool { return op != nil && op.Def != nil && op.Def.Name == name }

// Has reports whether op is known to have any of the traits. It may be nil.
func (op *Op) Has(traits Trait) bool { return op != nil && op.Def.Has(traits) }

// MayHave is like [Op.Has], but also true of an opaque op.
func (op *Op) MayHave(traits Trait) bool { return op != nil && op.Def == nil || op.Has(traits) }

// Parent returns the op around this one, or nil for the root.
func (op *Op) Parent() *Op {
	if op.Block == nil {
		return nil
	}
	return op.Block.Region.Op
}

// Ancestors yields the ops around this one, innermost first.
func (op *Op) Ancestors() iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		for outer := op.Parent(); outer != nil && yield(outer); {
			outer = outer.Parent()
		}
	}
}

// Section returns the section that holds the op.
func (op *Op) Section() *Section {
	if op.Block == nil {
		return op.Regions[0].section
	}
	return op.Block.Region.section
}

// Index returns the op's position among the nodes of its region.
func (op *Op) Index() int { return int(op.index) }

// Walk yields the op and all ops in it, in the order of the text.
func (op *Op) Walk() iter.Seq[*Op] {
	return func(yield func(*Op) bool) { op.walk(yield) }
}

func (op *Op) walk(yield func(*Op) bool) bool {
	if !yield(op) {
		return false
	}
	for _, region := range op.Regions {
		for inner := range region.Ops() {
			if !inner.walk(yield) {
				return false
			}
		}
	}
	return true
}

// Operands returns the named group of operands.
func (op *Op) Operands(name string) []Use { return op.usesIn(op.Def.Syntax.Slot(name)) }

func (op *Op) usesIn(slot parser.Slot) []Use {
	return inSlot(op.Uses, slot, func(u *Use) parser.Slot { return u.slot })
}

// Operand returns the named operand, or nil if it is optional and absent.
func (op *Op) Operand(name string) *Use {
	if group := op.Operands(name); len(group) > 0 {
		return &group[0]
	}
	return nil
}

// ResultGroup returns the named group of results.
func (op *Op) ResultGroup(name string) []Value { return op.resultsIn(op.Def.Syntax.Slot(name)) }

func (op *Op) resultsIn(slot parser.Slot) []Value {
	return inSlot(op.Results, slot, func(v *Value) parser.Slot { return v.slot })
}

// Result returns the first result.
func (op *Op) Result() *Value { return &op.Results[0] }

// inSlot returns a group of operands or results, which are in the order of their slots.
func inSlot[T any](all []T, slot parser.Slot, slotOf func(*T) parser.Slot) []T {
	const mostScanned = 16 // a loop may carry thousands of values
	if len(all) > mostScanned {
		from := sort.Search(len(all), func(i int) bool { return slotOf(&all[i]) >= slot })
		to := sort.Search(len(all), func(i int) bool { return slotOf(&all[i]) > slot })
		return all[from:to]
	}
	from := 0
	for from < len(all) && slotOf(&all[from]) != slot {
		from++
	}
	to := from
	for to < len(all) && slotOf(&all[to]) == slot {
		to++
	}
	return all[from:to]
}

// TypeOf returns the type of the named operand or result, or of the first of a group; nil if there is none.
func (op *Op) TypeOf(name string) Type {
	if use := op.Operand(name); use != nil {
		return use.Type
	}
	if results := op.ResultGroup(name); len(results) > 0 {
		return results[0].Type
	}
	return nil
}

// MemRef returns the type of an operand or result that is declared a ranked memref.
func (op *Op) MemRef(name string) *MemRef { return op.TypeOf(name).(*MemRef) }

// Region returns the named region.
func (op *Op) Region(name string) *Region {
	return op.Regions[int(op.Def.Syntax.Slot(name))-op.Def.firstRegionSlot()]
}

// Attr returns an attribute, or nil.
func (op *Op) Attr(name string) Attr { return lookup(op.Attrs, name) }

// Int returns an integer attribute.
func (op *Op) Int(name string) (n int64, ok bool) {
	attr, ok := op.Attr(name).(IntAttr)
	return attr.Value, ok
}

// Ints returns an attribute that lists integers, or nil.
func (op *Op) Ints(name string) []int64 {
	ints, _ := IntsOf(op.Attr(name))
	return ints
}

// Map returns an affine map attribute, or nil.
func (op *Op) Map(name string) *AffineMap {
	m, _ := op.Attr(name).(*AffineMap)
	return m
}

// Flag reports whether a unit attribute is there, or a boolean one is true.
func (op *Op) Flag(name string) bool {
	attr := op.Attr(name)
	return attr == UnitAttr{} || attr == Bool(true)
}

// Keyword returns the word that a string or an enumeration stands for, however
// it is stored, or "".
func (op *Op) Keyword(name string) string {
	switch attr := op.Attr(name).(type) {
	case StringAttr:
		return string(attr)
	case DialectAttr:
		return attr.Body
	case IntAttr:
		return op.Def.Attrs[int(op.Def.Syntax.Slot(name))-op.Def.firstAttrSlot()].Cases[attr.Value]
	}
	return ""
}

// Mixed is an entry of a list such as [%i, 4]: an operand, or else a constant.
type Mixed struct {
	Use      *Use
	Constant int64
}

// Mixed merges a group of operands into the list of integers that has holes
// for them. A hole past the last operand, which is an error, stays a constant.
func (op *Op) Mixed(operands, integers string) []Mixed {
	uses, ints := op.Operands(operands), op.Ints(integers)
	list := make([]Mixed, len(ints))
	for i, n := range ints {
		if n == DynamicMarker && len(uses) > 0 {
			list[i].Use = &uses[0]
			uses = uses[1:]
		} else {
			list[i].Constant = n
		}
	}
	return list
}

// SymbolName returns the symbol that the op defines or seems to, or "".
func (op *Op) SymbolName() string {
	for piece := range op.Pieces(parser.Definition) {
		return lex.SymbolName(piece.Text)
	}
	if !op.Has(Symbol) {
		return ""
	}
	name, _ := op.Attr("sym_name").(StringAttr) // from an alias
	return string(name)
}

// SymbolSpan returns the place of the symbol that the op defines, or else of its name.
func (op *Op) SymbolSpan() source.Span {
	for _, span := range op.Pieces(parser.Definition) {
		return span
	}
	return op.NameSpan()
}

// Successor is a mention of a block.
type Successor struct {
	Name  string
	Span  source.Span
	Block *Block // nil if there is none of that name
}

// Successors returns the blocks that the op may branch to.
func (op *Op) Successors() (successors []Successor) {
	for piece, span := range op.Pieces(parser.Successor) {
		successors = append(successors, Successor{piece.Text, span, op.Block.Region.BlockNamed(piece.Text)})
	}
	return successors
}

// Pieces yields the op's pieces that have any of the roles, with their places.
func (op *Op) Pieces(roles ...parser.Role) iter.Seq2[parser.Piece, source.Span] {
	return func(yield func(parser.Piece, source.Span) bool) {
		for i := range op.Node.Pieces {
			piece := &op.Node.Pieces[i]
			if slices.Contains(roles, piece.Role) && !yield(*piece, piece.Span(int(op.start))) {
				return
			}
		}
	}
}

// Span returns the place of the whole op.
func (op *Op) Span() source.Span {
	if op.Block == nil {
		return op.Regions[0].Span()
	}
	return source.Span{Start: int(op.start), End: int(op.start) + op.Node.Width()}
}

// NameSpan returns the place of the op's name.
func (op *Op) NameSpan() source.Span {
	for _, span := range op.Pieces(parser.Name) {
		return span
	}
	return source.Span{Start: int(op.start), End: int(op.start)}
}

// Spans returns where the entries of a named operand group or attribute are
// written. It is empty if they are not written as such, as in the generic form.
func (op *Op) Spans(name string) (spans []source.Span) {
	slot := op.Def.Syntax.Slot(name)
	for _, piece := range op.Node.Pieces {
		if piece.Slot == slot && piece.Role != parser.Type {
			spans = append(spans, piece.Span(int(op.start)))
		}
	}
	return spans
}

// SpanOf returns where a named operand group or attribute is written, or else the op's name.
func (op *Op) SpanOf(name string) source.Span {
	spans := op.Spans(name)
	if uses := op.Operands(name); len(spans) == 0 && len(uses) > 0 {
		spans = []source.Span{uses[0].Span(), uses[len(uses)-1].Span()}
	}
	if len(spans) == 0 {
		return op.NameSpan()
	}
	return spans[0].Union(spans[len(spans)-1])
}

// TypeSpan returns where the type of a named operand or result is written, or else the operand or the op's name.
func (op *Op) TypeSpan(name string) source.Span {
	if use := op.Operand(name); use != nil {
		span, _ := use.TypeSpan()
		return span
	}
	if results := op.ResultGroup(name); len(results) > 0 {
		span, _ := results[0].TypeSpan()
		return span
	}
	return op.NameSpan()
}
