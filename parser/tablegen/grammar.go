package tablegen

import "github.com/alecthomas/participle/v2/lexer"

// The participle grammar of TableGen. It is LL(1), and the commonest alternative of each production comes first.

// statement is anything that may stand at the top level. Exactly one alternative is set.
type statement struct {
	Pos        lexer.Position // its Offset is the number of its first token
	Def        *definition    `parser:"  'def' @@"`
	Class      *declaration   `parser:"| 'class' @@"`
	Variable   *assignment    `parser:"| 'defvar' @@ ';'"`
	Let        *let           `parser:"| 'let' @@"`
	Defm       *definition    `parser:"| 'defm' @@"`
	Foreach    *foreach       `parser:"| 'foreach' @@"`
	If         *conditional   `parser:"| 'if' @@"`
	Multiclass *multiclass    `parser:"| 'multiclass' @@"`
	Set        *defset        `parser:"| 'defset' @@"`
	Type       *deftype       `parser:"| 'deftype' @@"`
	Remark     []*value       `parser:"| ('assert' | 'dump') @@ (',' @@)? ';'"`
}

// block is one statement, or any number in braces.
type block struct {
	Statements []*statement `parser:"'{' @@* '}' | @@"`
}

// definition is what follows def or defm.
type definition struct {
	Name *value `parser:"@@?"`
	Body body   `parser:"@@"`
}

// declaration is what follows class.
type declaration struct {
	Name       string       `parser:"@Name"`
	Parameters []*parameter `parser:"('<' @@ (',' @@)* '>')?"`
	Body       body         `parser:"@@"`
}

type parameter struct {
	Type    *typeName `parser:"@@"`
	Name    string    `parser:"@Name"`
	Default *value    `parser:"('=' @@)?"`
}

// body is the parents and the fields of a class or a def.
type body struct {
	Parents []*parent `parser:"(':' @@ (',' @@)*)?"`
	Items   []*item   `parser:"(';' | '{' @@* '}' ';'?)"`
}

type parent struct {
	Name      string      `parser:"@Name"`
	Arguments []*argument `parser:"('<' (@@ (',' @@)*)? '>')?"`
}

// argument is Value, or else Value = Named, where Value is only a name.
type argument struct {
	Value *value `parser:"@@"`
	Named *value `parser:"('=' @@)?"`
}

// item is a line of a body. With a Type, it declares the field that it sets.
type item struct {
	Type     *typeName   `parser:"( ('let' | @@ | 'field' @@)"`
	Field    *assignment `parser:"  @@"`
	Variable *assignment `parser:"| 'defvar' @@"`
	Remark   []*value    `parser:"| ('assert' | 'dump') @@ (',' @@)? ) ';'"`
}

// assignment gives a name, or some bits of it, a value. Words is the name, after append or prepend if either is there.
type assignment struct {
	Words    []string    `parser:"@Name+"`
	Deferred *deferred   `parser:"( '=' ( @@"`
	Value    *value      `parser:"      | @@ )"`
	Bits     []*subrange `parser:"| (Bits | '<') @@ (',' @@)* ('}' | '>')"`
	Part     *value      `parser:"  '=' @@ )?"`
}

func (a *assignment) name() string { return a.Words[len(a.Words)-1] }

type let struct {
	Assignments []*assignment `parser:"@@ (',' @@)* 'in'"`
	Block       block         `parser:"@@"`
}

type foreach struct {
	Name   string      `parser:"@Name '='"`
	Ranges []*subrange `parser:"(Bits @@ (',' @@)* '}' | @@) 'in'"`
	Block  block       `parser:"@@"`
}

type conditional struct {
	Condition *value `parser:"@@ 'then'"`
	Then      block  `parser:"@@"`
	Else      block  `parser:"('else' @@)?"`
}

type multiclass struct {
	Name       string       `parser:"@Name"`
	Parameters []*parameter `parser:"('<' @@ (',' @@)* '>')?"`
	Parents    []*parent    `parser:"(':' @@ (',' @@)*)?"`
	Statements []*statement `parser:"(';' | '{' @@* '}' ';'?)"`
}

type defset struct {
	Type  *typeName `parser:"@@"`
	Name  string    `parser:"@Name '='"`
	Block block     `parser:"@@"`
}

type deftype struct {
	Name string    `parser:"@Name '='"`
	Type *typeName `parser:"@@ ';'"`
}

// typeName is a class, a word such as int, bits<Width> or list<Element>.
type typeName struct {
	Name    string    `parser:"@Name"`
	Width   int       `parser:"('<' ( @Int"`
	Element *typeName `parser:"     | @@ ) '>')?"`
}

// value is one of the alternatives, then its suffixes, then what is pasted to it.
type value struct {
	Name      string      `parser:"  ( @Name"`
	Instance  bool        `parser:"    ( @'<'"`
	Arguments []*argument `parser:"      (@@ (',' @@)*)? '>' )?"`
	Strings   []string    `parser:"  | @String+"`
	IsList    bool        `parser:"  | @'['"`
	Items     []*value    `parser:"    (@@ (',' @@?)*)? ']'"`
	ItemType  *typeName   `parser:"    ('<' @@ '>')?"`
	Int       string      `parser:"  | @Int"`
	Dag       []*dagItem  `parser:"  | '(' @@ (@@ (',' @@?)*)? ')'"`
	Operation *operation  `parser:"  | @@"`
	Bits      []*value    `parser:"  | Bits @@ (',' @@)* '}'"`
	Unset     bool        `parser:"  | @'?' )"`
	Suffixes  []*suffix   `parser:"  @@*"`
	Pastes    bool        `parser:"  ( @'#'"`
	Pasted    *value      `parser:"    @@? )?"`
}

// deferred is the value of a field, which is one token until it is needed.
type deferred struct {
	Token lexer.Token `parser:"@Deferred"`

	parsed *value
}

// dagItem is the operator of a dag, or one of its arguments.
type dagItem struct {
	Value *value `parser:"  @@"`
	Name  string `parser:"  (':' @Variable)? | @Variable"`
}

// operation is a ! operator. The conditions and results of !cond alternate in Operands.
type operation struct {
	Operator string    `parser:"@Operator"`
	Type     *typeName `parser:"('<' @@ '>')?"`
	Operands []*value  `parser:"'(' (@@ ((',' | ':') @@?)*)? ')'"`
}

type suffix struct {
	Field   string      `parser:"  '.' @Name"`
	First   *subrange   `parser:"| '[' @@"`
	IsSlice bool        `parser:"  ( @','"`
	Rest    []*subrange `parser:"    @@? )* ']'"`
	Bits    []*subrange `parser:"| Bits @@ (',' @@)* '}'"`
}

// subrange is an index, a list of them, or From...To. In 0-3, the end looks like a negative number.
type subrange struct {
	From      *value `parser:"@@"`
	To        *value `parser:"( ('...' | '-') @@"`
	NegatedTo string `parser:"| @Int )?"`
}
