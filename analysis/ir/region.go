package ir

import (
	"iter"
	"sort"
	"sync"
	"sync/atomic"

	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// Section is one independent part of a file.
type Section struct {
	parser.Section
	Root *Op // the builtin.module that MLIR wraps around the text
	Defs Definitions

	terms Terms
	facts sync.Map
}

// Fact returns what compute says about op, and asks it only once per version of
// the file. There is one fact of each type, so declare a type for it.
func Fact[T any](op *Op, compute func(*Op) T) T { return remember(op.Section(), op, compute) }

func remember[Subject, T any](s *Section, about *Subject, compute func(*Subject) T) T {
	type key struct{ about *Subject } // a type of its own for each T
	if known, ok := s.facts.Load(key{about}); ok {
		return known.(T)
	}
	fact := compute(about)
	s.facts.Store(key{about}, fact)
	return fact
}

// Terms gives meaning to the text of types and attributes. Only aliases defined
// before the given top-level node may be used. A fault's span counts from the
// start of the text; nil with no fault means that the blame lies elsewhere.
type Terms interface {
	Type(text string, topLevel int) (Type, *source.Diagnostic)
	Attr(text string, topLevel int) (Attr, *source.Diagnostic)
}

// Definitions is the set of ops that are known.
type Definitions interface {
	// Lookup returns the definition of an op by its full name, or nil if it is foreign.
	Lookup(name string) *Def
	// Module returns the definition of the op that MLIR wraps around a file.
	Module() *Def
	// CheckName reports an op that goes by a former name, or that cannot exist.
	CheckName(c *Checker, op *Op)
}

// NewSection returns the typed view of a section.
func NewSection(syntax parser.Section, defs Definitions, terms Terms) *Section {
	s := &Section{Section: syntax, Defs: defs, terms: terms}
	module := defs.Module()
	s.Root = &Op{Def: module, Node: &parser.Node{Name: module.Name}, start: int32(syntax.Banner.End)}
	s.Root.Regions = []*Region{newRegion(s, s.Root, parser.Nested{Region: syntax.Body}, true)}
	return s
}

// Body returns the section's top-level region.
func (s *Section) Body() *Region { return s.Root.Regions[0] }

// Region is a list of blocks.
type Region struct {
	Op     *Op
	Node   *parser.Region // empty, and of width 0, if the custom form leaves the region out
	Blocks []*Block
	Bound  []Value // the arguments that the op's own syntax names, which are the entry block's if it is known

	section *Section
	start   int32
	ops     []atomic.Pointer[Op] // by node, in a short region
	pages   []pageRef            // by chunk, in a long one

	// Most regions have one block, without a label. It needs no allocation of its own.
	entry      Block
	firstBlock [1]*Block

	dominance struct {
		once sync.Once
		tree []dominator
	}
}

// Block is a list of ops.
type Block struct {
	Region *Region
	Label  *parser.Node // nil for an entry block without one
	Args   []Value
	Fault  *source.Diagnostic // in its header

	index, from, to int32 // its place in Blocks, and its nodes after the label
}

var absentRegion = &parser.Region{}

// newRegion divides a region into blocks. An entry block is made for no ops only if alwaysEntry.
func newRegion(section *Section, op *Op, nested parser.Nested, alwaysEntry bool) *Region {
	count, labels := nested.Len(), nested.Labels
	r := &Region{Op: op, Node: nested.Region, section: section, start: op.start + nested.Start}
	if nested.Chunks() > 1 {
		r.pages = make([]pageRef, nested.Chunks())
	} else {
		r.ops = make([]atomic.Pointer[Op], count)
	}
	if count == 0 && alwaysEntry || count > 0 && nested.At(0).Form != parser.Label {
		r.entry.Region, r.entry.to = r, int32(count)
		r.Blocks = append(r.firstBlock[:0], &r.entry)
	}
	for _, at := range labels {
		if len(r.Blocks) > 0 {
			r.Blocks[len(r.Blocks)-1].to = at
		}
		block := &Block{
			Region: r, Label: nested.At(int(at)), index: int32(len(r.Blocks)), from: at + 1, to: int32(count),
		}
		block.readHeader()
		r.Blocks = append(r.Blocks, block)
	}
	return r
}

// Span returns the place of the region, with its braces.
func (r *Region) Span() source.Span {
	return source.Span{Start: int(r.start), End: int(r.start) + r.Node.Width}
}

// NodeSpan returns the place of the i-th node.
func (r *Region) NodeSpan(i int) source.Span { return r.Node.Span(i).Shift(int(r.start)) }

// Entry returns the first block, or nil.
func (r *Region) Entry() *Block {
	if len(r.Blocks) == 0 {
		return nil
	}
	return r.Blocks[0]
}

// Ops yields the ops of all blocks.
func (r *Region) Ops() iter.Seq[*Op] { return r.between(0, r.Node.Len()) }

func (r *Region) between(from, to int) iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		for i := from; i < to; i++ {
			if op := r.OpAt(i); op != nil && !yield(op) {
				return
			}
		}
	}
}

// OpAt returns the op of the i-th node, or nil if there is no such node or it is no op.
func (r *Region) OpAt(i int) *Op {
	if i < 0 || i >= r.Node.Len() {
		return nil
	}
	place := r.Node.Locate(i)
	if !place.Node.Form.IsOp() {
		return nil
	}
	slot, page := r.slotOf(place)
	if op := slot.Load(); op != nil {
		return op
	}
	slot.CompareAndSwap(nil, r.build(i, place, page))
	return slot.Load()
}

// BlockAt returns the block of the i-th node.
func (r *Region) BlockAt(i int) *Block {
	return r.Blocks[sort.Search(len(r.Blocks)-1, func(n int) bool { return int(r.Blocks[n].to) > i })]
}

// BlockNamed returns the block with a label such as "^bb1", or nil.
func (r *Region) BlockNamed(label string) *Block {
	if i := r.Node.Definer(label); i >= 0 {
		return r.BlockAt(i)
	}
	return nil
}

// Innermost returns the deepest op in the region that touches offset, or else the region's own.
func (r *Region) Innermost(offset int) *Op {
	i := r.Node.Search(offset - int(r.start))
	if i+1 < r.Node.Len() && r.NodeSpan(i+1).Start == offset {
		i++
	}
	op := r.OpAt(i)
	if op == nil || int(op.start) > offset {
		return r.Op
	}
	for _, inner := range op.Regions {
		if span := inner.Span(); span.Start < offset && offset <= span.End {
			return inner.Innermost(offset)
		}
	}
	return op
}

// Index returns the block's position in its region.
func (b *Block) Index() int { return int(b.index) }

// Len returns the number of nodes after the label. Only at the top level are some no ops.
func (b *Block) Len() int { return int(b.to - b.from) }

// Ops yields the ops that are written, so not an implicit terminator.
func (b *Block) Ops() iter.Seq[*Op] { return b.Region.between(int(b.from), int(b.to)) }

// OpsIn yields those of [Block.Ops] that overlap a span, without looking at the others.
func (b *Block) OpsIn(span source.Span) iter.Seq[*Op] {
	r := b.Region
	from := max(int(b.from), r.Node.Search(span.Start+1-int(r.start)))
	to := from
	for to < int(b.to) && r.NodeSpan(to).Start < span.End {
		to++
	}
	return r.between(from, to)
}

// Last returns the last op that is written, or nil.
func (b *Block) Last() *Op {
	if b.Len() == 0 {
		return nil
	}
	return b.Region.OpAt(int(b.to) - 1)
}

// Terminator returns the block's last op if that is a known terminator. It is
// nil if the terminator is implicit, and so has no operands, or is opaque.
func (b *Block) Terminator() *Op {
	if last := b.Last(); last.Has(Terminator) {
		return last
	}
	return nil
}

// Span returns the place of the label's name, or else of the region's opening brace.
func (b *Block) Span() source.Span {
	if b.Label == nil {
		start := int(b.Region.start)
		return source.Span{Start: start, End: start + min(1, b.Region.Node.Width)}
	}
	return b.Label.Pieces[0].Span(b.Region.NodeSpan(int(b.from) - 1).Start)
}

func (b *Block) readHeader() {
	text := termReader{section: b.Region.section, at: b.Region.Op, base: b.Span().Start}
	b.Args = text.bindings(b.Label.Pieces, parser.NoSlot)
	for i := range b.Args {
		b.Args[i].Block = b
	}
	b.Fault = text.fault
	if b.Label.Fault != nil {
		b.Fault = b.Label.Fault.Shift(text.base)
	}
}
