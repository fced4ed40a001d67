package ir

import (
	"fmt"
	"iter"
	"math/big"
	"strconv"
	"strings"

	"memref-lsp/parser/lex"
)

// Attr is an MLIR attribute. Compare attributes with [EqualAttr].
type Attr interface {
	String() string
	isAttr()
}

// EqualAttr reports whether two attributes, either of which may be nil, are the same.
func EqualAttr(a, b Attr) bool { return a == b || a != nil && b != nil && a.String() == b.String() }

// IntAttr is an integer or a boolean.
type IntAttr struct {
	Value int64    // sign-extended from the type's width, unless that is unsigned or i1
	Wide  *big.Int // set in place of Value if that cannot hold it
	Type  Type
}

// Bool returns true or false.
func Bool(b bool) IntAttr {
	if b {
		return IntAttr{Value: 1, Type: I1}
	}
	return IntAttr{Type: I1}
}

// FloatAttr is a floating-point number.
type FloatAttr struct {
	Value float64  // as written, not yet rounded to the type
	Hex   *big.Int // the bits, if that is how it was written
	Type  Float
}

// Bits returns the encoding of a number at most 64 bits wide.
func (a FloatAttr) Bits() uint64 {
	if a.Hex != nil {
		return a.Hex.Uint64()
	}
	return a.Type.Encode(a.Value)
}

// StringAttr is a string.
type StringAttr string

// UnitAttr says something by being there.
type UnitAttr struct{}

// TypeAttr is a type used as an attribute.
type TypeAttr struct{ Type Type }

// SymbolRef is @a or @a::@b.
type SymbolRef struct{ Path []string }

// DialectAttr is an attribute that is not builtin, such as #gpu.address_space<workgroup>.
type DialectAttr struct {
	Name string // with its '#'; #gpu<dim x> is read as #gpu.dim<x>
	Body string // between the angle brackets, without needless blanks
	Type Type   // nil unless written
}

// Opaque is a builtin attribute whose content does not matter here: a location, or a distinct one.
type Opaque string

// Location stands for every loc(...).
const Location Opaque = "loc(…)"

// ArrayAttr is [a, b].
type ArrayAttr struct {
	spelling
	Items []Attr
}

// NewArray returns [items].
func NewArray(items []Attr) *ArrayAttr { return &ArrayAttr{spell("[" + Join(items) + "]"), items} }

// DictAttr is {name = value}.
type DictAttr struct {
	spelling
	Entries []NamedAttr
}

// NamedAttr is an entry of a dictionary.
type NamedAttr struct {
	Name  string
	Value Attr
}

// NewDict returns {entries}.
func NewDict(entries []NamedAttr) *DictAttr {
	return &DictAttr{spell("{" + Join(entries) + "}"), entries}
}

// Get returns the value of an entry, or nil.
func (d *DictAttr) Get(name string) Attr { return lookup(d.Entries, name) }

func lookup(entries []NamedAttr, name string) Attr {
	for _, entry := range entries {
		if entry.Name == name {
			return entry.Value
		}
	}
	return nil
}

// DenseArray is array<i64: 1, 2>. The values of floating-point ones are not kept.
type DenseArray struct {
	Element Type
	Values  []int64
}

// Strided is the layout strided<[8, 1], offset: ?>.
type Strided struct {
	Strides []Extent
	Offset  Extent
}

// Elements is a constant tensor or vector: dense, sparse or dense_resource.
type Elements struct {
	Kind  string
	Body  string // as written
	Type  Type
	Splat bool // one value stands for all

	// Values yields the IntAttrs or FloatAttrs of a dense constant in row-major
	// order, or the one of a splat; a complex number is two. They are read from
	// Body anew, as it may be huge. It is nil where the text holds no such numbers.
	Values iter.Seq[Attr]
}

// TypeOf returns the type of a typed attribute, or nil.
func TypeOf(a Attr) Type {
	switch a := a.(type) {
	case IntAttr:
		return a.Type
	case FloatAttr:
		return a.Type
	case *Elements:
		return a.Type
	case DialectAttr:
		return a.Type
	}
	return nil
}

// IntsOf returns the integers of array<i64: 1, 2> or of [1, 2].
func IntsOf(a Attr) (ints []int64, ok bool) {
	switch a := a.(type) {
	case *DenseArray:
		return a.Values, Is[Int](a.Element)
	case *ArrayAttr:
		for _, item := range a.Items {
			n, ok := item.(IntAttr)
			if !ok {
				return nil, false
			}
			ints = append(ints, n.Value)
		}
		return ints, true
	}
	return nil, false
}

func (a IntAttr) String() string {
	text := strconv.FormatInt(a.Value, 10)
	switch {
	case a.Type == I1:
		return strconv.FormatBool(a.Value != 0)
	case a.Type == I64:
		return text
	case a.Wide != nil:
		text = a.Wide.String()
	}
	return text + " : " + a.Type.String()
}

func (a FloatAttr) String() string {
	if a.Hex != nil {
		return fmt.Sprintf("0x%X : %s", a.Hex, a.Type)
	}
	text := strconv.FormatFloat(a.Value, 'g', -1, 64)
	if digits := strings.IndexByte(text+"e", 'e'); !strings.Contains(text, ".") {
		text = text[:digits] + ".0" + text[digits:]
	}
	return text + " : " + a.Type.String()
}

func (a *SymbolRef) String() string {
	tokens := make([]string, len(a.Path))
	for i, name := range a.Path {
		tokens[i] = lex.SymbolToken(name)
	}
	return strings.Join(tokens, "::")
}

func (a *DenseArray) String() string {
	if len(a.Values) == 0 {
		return "array<" + a.Element.String() + ">"
	}
	return spell("array<" + a.Element.String() + ": " + Join(a.Values) + ">").text
}

func (a *Strided) String() string {
	if a.Offset.Is(0) {
		return "strided<[" + Join(a.Strides) + "]>"
	}
	return "strided<[" + Join(a.Strides) + "], offset: " + a.Offset.String() + ">"
}

func (a NamedAttr) String() string {
	if a.Value == (UnitAttr{}) {
		return a.Name
	}
	return a.Name + " = " + a.Value.String()
}

func (a StringAttr) String() string  { return spell(lex.Quote(string(a))).text }
func (UnitAttr) String() string      { return "unit" }
func (a TypeAttr) String() string    { return a.Type.String() }
func (a DialectAttr) String() string { return withBody(a.Name, a.Body) }
func (a Opaque) String() string      { return string(a) }
func (a *Elements) String() string   { return withBody(a.Kind, a.Body) + " : " + a.Type.String() }

func (IntAttr) isAttr()     {}
func (FloatAttr) isAttr()   {}
func (StringAttr) isAttr()  {}
func (UnitAttr) isAttr()    {}
func (TypeAttr) isAttr()    {}
func (*SymbolRef) isAttr()  {}
func (DialectAttr) isAttr() {}
func (Opaque) isAttr()      {}
func (*ArrayAttr) isAttr()  {}
func (*DictAttr) isAttr()   {}
func (*DenseArray) isAttr() {}
func (*Strided) isAttr()    {}
func (*Elements) isAttr()   {}
func (*AffineMap) isAttr()  {}
func (*IntegerSet) isAttr() {}
