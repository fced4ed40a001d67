// Package ir is the typed view of a syntax tree: types, attributes, ops and values.
//
// Everything here is immutable and safe to share. Ops are made from their
// nodes on first use, so a new version of a file costs only what is looked at.
package ir

import (
	"strconv"
	"strings"
)

// Type is an MLIR type. Types are interned, so == compares them. A nil Type is
// unknown: its text is broken, or it belongs to a foreign op.
type Type interface {
	String() string
	isType()
}

// Int is an integer type.
type Int struct {
	Width int
	Sign  Sign
}

// Sign says whether an integer type is signless, signed or unsigned.
type Sign uint8

// The signs of i32, si32 and ui32.
const (
	Signless Sign = iota
	Signed
	Unsigned
)

// Float is a floating-point type, by its name.
type Float string

// Keyword is a type without parameters.
type Keyword string

// Common types.
var (
	I1    Type = Int{Width: 1}
	I8    Type = Int{Width: 8}
	I16   Type = Int{Width: 16}
	I32   Type = Int{Width: 32}
	I64   Type = Int{Width: 64}
	F16   Type = Float("f16")
	BF16  Type = Float("bf16")
	F32   Type = Float("f32")
	F64   Type = Float("f64")
	Index Type = Keyword("index")
	None  Type = Keyword("none")
)

// DialectType is a type that is not builtin, such as !llvm.ptr<8>.
type DialectType struct {
	Name string // with its '!'
	Body string // between the angle brackets, without blanks
}

// Complex is complex<T>.
type Complex struct{ Element Type }

// Vector is vector<4x[8]xT>.
type Vector struct {
	spelling
	Shape    []int64
	Scalable []bool // one per dimension
	Element  Type
}

// Tensor is tensor<4x?xT> or tensor<*xT>.
type Tensor struct {
	spelling
	Shape    []Extent
	Unranked bool
	Element  Type
	Encoding Attr
}

// MemRef is a ranked memref.
type MemRef struct {
	spelling
	Shape   []Extent
	Element Type
	Layout  Attr // nil for the identity, else *Strided, *AffineMap or a dialect's
	Space   Attr // nil for the default
}

// UnrankedMemRef is memref<*xT>.
type UnrankedMemRef struct {
	spelling
	Element Type
	Space   Attr
}

// Function is (inputs) -> results.
type Function struct {
	spelling
	Inputs, Results []Type
}

// Tuple is tuple<...>.
type Tuple struct {
	spelling
	Members []Type
}

var (
	vectors         interner[Vector]
	tensors         interner[Tensor]
	memRefs         interner[MemRef]
	unrankedMemRefs interner[UnrankedMemRef]
	functions       interner[Function]
	tuples          interner[Tuple]
)

// NewVector returns a vector type. A nil scalable means that no dimension is.
func NewVector(shape []int64, scalable []bool, element Type) *Vector {
	if scalable == nil {
		scalable = make([]bool, len(shape))
	}
	var dims strings.Builder
	for i, size := range shape {
		if text := strconv.FormatInt(size, 10); scalable[i] {
			dims.WriteString("[" + text + "]x")
		} else {
			dims.WriteString(text + "x")
		}
	}
	t := &Vector{spellShaped("vector", dims.String(), element), shape, scalable, element}
	return vectors.intern(t.text, t)
}

// NewTensor returns a ranked tensor type.
func NewTensor(shape []Extent, element Type, encoding Attr) *Tensor {
	t := &Tensor{spellShaped("tensor", dimensions(shape), element, encoding), shape, false, element, encoding}
	return tensors.intern(t.text, t)
}

// NewUnrankedTensor returns tensor<*xT>.
func NewUnrankedTensor(element Type) *Tensor {
	t := &Tensor{spelling: spellShaped("tensor", "*x", element), Unranked: true, Element: element}
	return tensors.intern(t.text, t)
}

// IsIdentity reports whether MLIR takes the layout for the identity, which it also does for strided<[1]>.
func (t *MemRef) IsIdentity() bool {
	strided, ok := t.Layout.(*Strided)
	return t.Layout == nil || ok && len(strided.Strides) == 1 && strided.Strides[0].Is(1) && strided.Offset.Is(0)
}

// NewMemRef returns a ranked memref type. As in MLIR, an identity map is no
// layout and 0 is no memory space, but a strided layout is always kept.
func NewMemRef(shape []Extent, element Type, layout, space Attr) *MemRef {
	if m, ok := layout.(*AffineMap); ok && m.IsIdentity() {
		layout = nil
	}
	space = withoutDefault(space)
	t := &MemRef{spellShaped("memref", dimensions(shape), element, layout, space), shape, element, layout, space}
	return memRefs.intern(t.text, t)
}

// NewUnrankedMemRef returns memref<*xT>.
func NewUnrankedMemRef(element Type, space Attr) *UnrankedMemRef {
	space = withoutDefault(space)
	t := &UnrankedMemRef{spellShaped("memref", "*x", element, space), element, space}
	return unrankedMemRefs.intern(t.text, t)
}

// NewFunction returns a function type.
func NewFunction(inputs, results []Type) *Function {
	out := Join(results)
	if len(results) != 1 || Is[*Function](results[0]) {
		out = "(" + out + ")"
	}
	t := &Function{spell("(" + Join(inputs) + ") -> " + out), inputs, results}
	return functions.intern(t.text, t)
}

// NewTuple returns a tuple type.
func NewTuple(members []Type) *Tuple {
	t := &Tuple{spell("tuple<" + Join(members) + ">"), members}
	return tuples.intern(t.text, t)
}

func withoutDefault(space Attr) Attr {
	if n, ok := space.(IntAttr); ok && n.Value == 0 {
		return nil
	}
	return space
}

func dimensions(shape []Extent) string {
	var buffer [64]byte
	text := buffer[:0]
	for _, size := range shape {
		text = append(size.appendTo(text), 'x')
	}
	return string(text)
}

func spellShaped(kind, dims string, element Type, extras ...Attr) spelling {
	var buffer [160]byte
	text := append(buffer[:0], kind...)
	text = append(text, '<')
	text = append(text, dims...)
	text = append(text, element.String()...)
	for _, extra := range extras {
		if extra != nil {
			text = append(text, ", "...)
			text = append(text, extra.String()...)
		}
	}
	return spell(string(append(text, '>')))
}

func (t Int) String() string     { return [...]string{"i", "si", "ui"}[t.Sign] + strconv.Itoa(t.Width) }
func (t Float) String() string   { return string(t) }
func (t Keyword) String() string { return string(t) }
func (t Complex) String() string { return "complex<" + t.Element.String() + ">" }

func (t DialectType) String() string { return withBody(t.Name, t.Body) }

func withBody(name, body string) string {
	if body == "" {
		return name
	}
	return spell(name + "<" + body + ">").text
}

func (Int) isType()             {}
func (Float) isType()           {}
func (Keyword) isType()         {}
func (DialectType) isType()     {}
func (Complex) isType()         {}
func (*Vector) isType()         {}
func (*Tensor) isType()         {}
func (*MemRef) isType()         {}
func (*UnrankedMemRef) isType() {}
func (*Function) isType()       {}
func (*Tuple) isType()          {}
