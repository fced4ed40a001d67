// Package parser turns MLIR text into an immutable syntax tree, and updates the
// tree after an edit. It knows no dialect: a [Table] tells it how ops are written.
//
// Parsing never fails. An op that cannot be read becomes a node with a fault,
// and costs nothing else. Nodes hold offsets from their own start only, so two
// versions of a file share every node that an edit did not touch.
//
// Types and attributes are kept as text, so that whoever needs their meaning
// can run package grammar once per distinct spelling.
package parser

import (
	"math"

	"memref-lsp/parser/source"
)

// File is one version of a document.
type File struct {
	Text     *source.Text
	Sections []Section // never empty
	table    Table
}

// Section is a part of a file that is read on its own: a case of a lit test, or one pass's dump.
type Section struct {
	Banner source.Span // the separator line before it; empty for the first
	Pass   string      // for a pass dump, what the banner says, as in "After CSE (cse)"
	NotIR  bool        // a tool's report in a dump, or another kind of file in a test; its body is empty
	Body   *Region     // starts where the banner ends
}

// Span returns the place of the section's body.
func (s Section) Span() source.Span {
	return source.Span{Start: s.Banner.End, End: s.Banner.End + s.Body.Width}
}

// Region is what stands between a pair of braces, or the body of a section.
// Block labels are nodes in the same list as the ops.
type Region struct {
	nodeList
	Labels   []int32 // the indices of the Label nodes
	Width    int     // with both braces
	Unclosed bool

	scope     scope
	mayDefine nameBits // as in its chunks
	index     *index
}

// Form says what a node is and how it was read.
type Form uint8

// The forms of node.
const (
	Custom   Form = iota // a known op in its own syntax
	Generic              // any op as "name"(...)
	Foreign              // an op whose syntax is unknown, or text that is no op
	Label                // ^bb0(%a: i32):
	Alias                // #name = attribute, !name = type
	Metadata             // {-# ... #-}
)

// IsOp reports whether nodes of this form are ops.
func (f Form) IsOp() bool { return f <= Foreign }

// Node is an op, a block label or a top-level definition.
type Node struct {
	Name    string // an op's full name in MLIR 22; a label's or alias's name with its sigil
	Pieces  []Piece
	Regions []Nested
	Fault   *source.Diagnostic // why it could not be read; the rest was skipped as if foreign
	Form    Form

	traits
	width int32
	reach int32 // how far past its end the parser looked
}

// Width returns the length of the node's text.
func (n *Node) Width() int { return int(n.width) }

// Nested places a region in its op.
type Nested struct {
	*Region
	Start int32
	Slot  Slot
}

// Piece is a part of a node that carries meaning. Pieces are half of a tree's memory, so they do not store their end.
type Piece struct {
	Text  string // as written, unless a custom syntax spelt it out
	Start int32
	Role  Role
	Slot  Slot

	added int16 // how much longer the text is than what is written
}

// unplaced is the added length of a piece whose text is too unlike what is written to say. Its span is empty.
const unplaced = math.MinInt16

// spell gives the piece a text that stands for so many written bytes.
func (p *Piece) spell(text string, written int) {
	p.Text = text
	p.added = unplaced
	if added := len(text) - written; added > unplaced && added <= math.MaxInt16 {
		p.added = int16(added)
	}
}

// Width returns the length of what is written.
func (p Piece) Width() int {
	if p.added == unplaced {
		return 0
	}
	return len(p.Text) - int(p.added)
}

// Span returns the piece's place, given where its node starts.
func (p Piece) Span(nodeStart int) source.Span {
	start := nodeStart + int(p.Start)
	return source.Span{Start: start, End: start + p.Width()}
}

// Role says what a piece is.
type Role uint8

// The roles of a piece.
const (
	Name        Role = iota // of the op, label or alias
	Result                  // %r
	ResultCount             // the 2 of %r:2, after its Result
	Operand                 // %x, %r#1
	Mention                 // a value in foreign syntax: a use, or else bound for the regions
	Binding                 // a region's or block's argument
	BindingType             // after its Binding
	Type                    // of the slot's operand or result
	Inputs                  // an alias of a function type, whose inputs are the slot's types
	Outputs                 // the same alias, whose results are the slot's types
	Attribute               // the value of the slot's attribute
	Dictionary              // attributes
	Properties              // the attribute in <...> of the generic form
	Keyword                 // a bare word or a flag
	Integer                 // alone, or an entry of a list
	Hole                    // an entry of a list that an operand gives
	Definition              // the symbol that the op defines, as @name or "name"
	Successor               // ^bb1
	Location                // loc(...)
)

// Slot indexes the [Syntax.Vars] of a piece's op, or is one of the constants below.
type Slot uint8

// Slots that no op declares.
const (
	NoSlot      Slot = 255 - iota
	AllOperands      // "operands" in a format
	AllResults       // "results" in a format
)
