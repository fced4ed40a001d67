// Package grammar is the participle grammar of MLIR's builtin language. It is
// LL(1), so no input makes it backtrack. Each entry point reads one whole text;
// package parser finds where that text ends.
package grammar

import "github.com/alecthomas/participle/v2/lexer"

// At is embedded in a production to record where it starts.
type At struct{ Pos lexer.Position }

// Offset returns the production's byte offset in the parsed text.
func (a At) Offset() int { return a.Pos.Offset }

// Type is any type. Exactly one alternative is set.
type Type struct {
	At
	Scalar   string        `parser:"  @Scalar"`
	Shaped   *ShapedType   `parser:"| @@"`
	Named    *Named        `parser:"| (?= Bang) @@"`
	Function *FunctionType `parser:"| @@"`
	Complex  *Type         `parser:"| 'complex' '<' @@ '>'"`
	Tuple    *TupleType    `parser:"| @@"`
}

// ShapedType is a memref, tensor or vector.
type ShapedType struct {
	Kind    string       `parser:"@('memref' | 'vector' | 'tensor') '<'"`
	Shape   string       `parser:"@Shape?"` // as in "4x?x", "[8]x" or "*x"
	Element *Type        `parser:"@@"`
	Extras  []*Attribute `parser:"(',' @@)* '>'"` // layout, memory space or encoding
}

// FunctionType is (inputs) -> results.
type FunctionType struct {
	Inputs  []*Type `parser:"'(' (@@ (',' @@)*)? ')' '->'"`
	Results []*Type `parser:"('(' (@@ (',' @@)*)? ')' | @@)"`
}

// TupleType is tuple<...>.
type TupleType struct {
	Members []*Type `parser:"'tuple' '<' (@@ (',' @@)*)? '>'"`
}

// Named is an alias, or a dialect's type or attribute with its uninterpreted body.
type Named struct {
	Name string `parser:"@(Bang | Hash)"`
	Body string `parser:"@Body?"`
}

// Attribute is any attribute. Exactly one alternative is set, and Of where it applies.
type Attribute struct {
	At
	Strided  *Strided    `parser:"  'strided' '<' @@ '>'"`
	Number   string      `parser:"| ( @(Int | Float | '-' (Int | Float))"`
	String   string      `parser:"  | @String"`
	Named    *Named      `parser:"  | (?= Hash) @@"`
	Elements *Elements   `parser:"  | @@ )"`
	Of       *Type       `parser:"  (':' @@)?"`
	Dict     *Dictionary `parser:"| @@"`
	List     *List       `parser:"| @@"`
	Word     string      `parser:"| @('true' | 'false' | 'unit')"`
	Symbol   []string    `parser:"| @Symbol (':' ':' @Symbol)*"`
	Array    *DenseArray `parser:"| 'array' '<' @@ '>'"`
	Map      *AffineMap  `parser:"| 'affine_map' '<' @@ '>'"`
	Set      *IntegerSet `parser:"| 'affine_set' '<' @@ '>'"`
	Location *Location   `parser:"| 'loc' '(' @@ ')'"`
	Distinct *Distinct   `parser:"| 'distinct' @@"`
	Type     *Type       `parser:"| @@"`
}

// Strided is the inside of strided<[8, 1], offset: ?>.
type Strided struct {
	Strides []string `parser:"'[' (@(Int | '?') (',' @(Int | '?'))*)? ']'"`
	Offset  string   `parser:"(',' 'offset' ':' @(Int | '?'))?"`
}

// Elements is a constant tensor or vector. The body may be megabytes long, so it is one token.
type Elements struct {
	Kind string `parser:"@('dense' | 'dense_resource' | 'sparse')"`
	Body string `parser:"@Body"`
}

// Dictionary is {name = value, flag}.
type Dictionary struct {
	Entries []*Entry `parser:"'{' (@@ (',' @@)*)? '}'"`
}

// Entry is one member of a dictionary.
type Entry struct {
	At
	Name  string     `parser:"@(Word | Scalar | String)"`
	Value *Attribute `parser:"('=' @@)?"`
}

// List is [a, b].
type List struct {
	Items []*Attribute `parser:"'[' (@@ (',' @@)*)? ']'"`
}

// DenseArray is the inside of array<i64: 1, 2>.
type DenseArray struct {
	Element *Type    `parser:"@@"`
	Values  []string `parser:"(':' @(Int | Float | 'true' | 'false') (',' @(Int | Float | 'true' | 'false'))*)?"`
}

// Distinct is the [0]<...> of a distinct attribute.
type Distinct struct {
	ID    string     `parser:"'[' @Int ']'"`
	Value *Attribute `parser:"'<' @@? '>'"`
}

// Location is the inside of loc(...).
type Location struct {
	At
	Alias    *Named      `parser:"  @@"`
	Unknown  bool        `parser:"| @'unknown'"`
	Name     string      `parser:"| @String ( ':' Int (':' Int ('to' Int? ':' Int)?)?"`
	Parts    []*Location `parser:"          | '(' @@ ')' )? | 'callsite' '(' @@ 'at' @@ ')'"`
	Metadata *Attribute  `parser:"| 'fused' ('<' @@ '>')?"`
	Fused    []*Location `parser:"  '[' (@@ (',' @@)*)? ']'"`
}

// Variables declares the dimensions and symbols of a map or set.
type Variables struct {
	Dims    []string `parser:"'(' (@(Word | Scalar) (',' @(Word | Scalar))*)? ')'"`
	Symbols []string `parser:"('[' (@(Word | Scalar) (',' @(Word | Scalar))*)? ']')?"`
}

// AffineMap is (d0)[s0] -> (d0 + s0).
type AffineMap struct {
	Variables Variables `parser:"@@ '->'"`
	Results   []*Sum    `parser:"'(' (@@ (',' @@)*)? ')'"`
}

// IntegerSet is (d0)[s0] : (d0 - s0 >= 0).
type IntegerSet struct {
	Variables   Variables     `parser:"@@ ':'"`
	Constraints []*Constraint `parser:"'(' (@@ (',' @@)*)? ')'"`
}

// Constraint compares two affine expressions.
type Constraint struct {
	Left     *Sum   `parser:"@@"`
	Relation string `parser:"@(('>' | '<' | '=') '=')"`
	Right    *Sum   `parser:"@@"`
}

// Sum is an affine expression. Operators[i] stands before Rest[i].
type Sum struct {
	First     *Product   `parser:"@@"`
	Operators []string   `parser:"( @('+' | '-')"`
	Rest      []*Product `parser:"  @@ )*"`
}

// Product is a run of the operators that bind tightly.
type Product struct {
	First     *Factor   `parser:"@@"`
	Operators []string  `parser:"( @('*' | 'floordiv' | 'ceildiv' | 'mod')"`
	Rest      []*Factor `parser:"  @@ )*"`
}

// Factor is a constant, a variable or a parenthesised expression, perhaps negated.
type Factor struct {
	At
	Signs    []string `parser:"@'-'*"`
	Variable string   `parser:"( @(Word | Scalar)"`
	Constant string   `parser:"| @Int"`
	Inner    *Sum     `parser:"| '(' @@ ')' )"`
}

// BlockHeader is ^name(%a: T, ...):.
type BlockHeader struct {
	Name      string      `parser:"@Block"`
	Arguments []*Argument `parser:"('(' (@@ (',' @@)*)? ')')? ':'"`
}

// Argument is one argument of a block.
type Argument struct {
	At
	Name     string       `parser:"@Value ':'"`
	Type     *WrittenType `parser:"@@"`
	Location *Location    `parser:"('loc' '(' @@ ')')?"`
}

// WrittenType is a type with the tokens that spell it.
type WrittenType struct {
	Tokens []lexer.Token
	Type   *Type `parser:"@@"`
}

// Bounds returns where the type starts and ends in the parsed text.
func (w *WrittenType) Bounds() (start, end int) {
	last := w.Tokens[len(w.Tokens)-1]
	return w.Tokens[0].Pos.Offset, last.Pos.Offset + len(last.Value)
}

// GenericOp is the generic form of an op up to its properties. What follows is
// regions, which recover op by op, and attributes and types, which are shared.
type GenericOp struct {
	Name       string       `parser:"@String"`
	Operands   []*Operand   `parser:"'(' (@@ (',' @@)*)? ')'"`
	Successors []*Successor `parser:"('[' @@ (',' @@)* ']')?"`
}

// Operand is a use of a value.
type Operand struct {
	At
	Name string `parser:"@Value"`
}

// Successor is a use of a block.
type Successor struct {
	At
	Name string `parser:"@Block"`
}
