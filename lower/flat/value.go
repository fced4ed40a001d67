package flat

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"memref-lsp/analysis/ir"
)

// Type is a signless [ir.Int], an [ir.Float], a 1-D [ir.Vector] of those or of
// pointers, a [Pointer], an [Array] or a [Struct].
type Type interface{ String() string }

// Pointer points into the address space that the target gave a memory space.
type Pointer struct{ Space int }

// Array is Len elements in a row.
type Array struct {
	Len     int64
	Element Type
}

// Struct is a list of fields. Unlike the other types, it compares only with [SameType].
type Struct struct{ Fields []Type }

func (t Pointer) String() string { return fmt.Sprintf("ptr<%d>", t.Space) }
func (t Array) String() string   { return fmt.Sprintf("array<%d x %s>", t.Len, t.Element) }
func (t *Struct) String() string { return "struct<(" + ir.Join(t.Fields) + ")>" }

// SameType reports whether two types are equal.
func SameType(a, b Type) bool {
	switch a := a.(type) {
	case Array:
		other, ok := b.(Array)
		return ok && a.Len == other.Len && SameType(a.Element, other.Element)
	case *Struct:
		other, ok := b.(*Struct)
		return ok && slices.EqualFunc(a.Fields, other.Fields, SameType)
	}
	return a == b
}

// MemberOf returns the type at a path into an array or a struct, or nil if there is none.
func MemberOf(t Type, path []int64) Type {
	for _, index := range path {
		array, _ := t.(Array)
		fields, isStruct := t.(*Struct)
		switch {
		case index >= 0 && index < array.Len:
			t = array.Element
		case index >= 0 && isStruct && index < int64(len(fields.Fields)):
			t = fields.Fields[index]
		default:
			return nil
		}
	}
	return t
}

// ScalarOf returns the element type of a vector, and any other type itself.
func ScalarOf(t Type) Type {
	v, ok := t.(*ir.Vector)
	if !ok {
		return t
	}
	if pointer, ok := v.Element.(ir.DialectType); ok {
		space, _ := strconv.Atoi(pointer.Body) // empty for 0
		return Pointer{space}
	}
	return v.Element
}

// asLane returns the pointer as the element type of a vector.
func (t Pointer) asLane() ir.Type {
	if t.Space == 0 {
		return ir.DialectType{Name: "!llvm.ptr"}
	}
	return ir.DialectType{Name: "!llvm.ptr", Body: strconv.Itoa(t.Space)}
}

// ShapedLike returns scalar, or a vector of it if t is a vector.
func ShapedLike(t Type, scalar ir.Type) ir.Type {
	if v, ok := t.(*ir.Vector); ok {
		return ir.WithElement(v, scalar)
	}
	return scalar
}

// Width returns the bits of a number, or of each lane of a vector.
func Width(t Type) int {
	scalar, _ := ScalarOf(t).(ir.Type)
	return ir.BitWidth(scalar)
}

// Lanes returns the length of a vector, and 1 for any other type.
func Lanes(t Type) int {
	if v, ok := t.(*ir.Vector); ok {
		return int(v.Len())
	}
	return 1
}

// Value is an operand of an instruction.
type Value struct {
	Kind Kind
	Type Type

	// A listing calls the value Stem.Role, as in %tile.aligned. Names may repeat.
	Stem, Role string

	Def      *Instr    // of a Computed value
	Source   *ir.Value // of which an External value, or a function's parameter, is a part
	Int      int64     // of an Integer, sign-extended from its width, so true is -1
	Wide     *big.Int  // of an Integer that Int cannot hold
	Float    float64   // of a Real, rounded to its type
	Bits     uint64    // of a Real
	Elements []*Value  // of an Aggregate; the one of a Splat

	live bool
}

// Kind says where a value comes from. From Integer on, it is a constant.
type Kind uint8

// The kinds of value.
const (
	Computed  Kind = iota // by an instruction
	Param                 // of a block or a function
	External              // by an op that is not in the module: a gap, or outside a partial one
	Integer               // also a pointer made from a number
	Real                  // a floating-point number
	Splat                 // a vector of equal lanes
	Aggregate             // a vector, array or struct
	Address               // of the global or function named Stem
	Poison
)

// Name returns what a listing should call the value.
func (v *Value) Name() string {
	if v.Role == "" {
		return v.Stem
	}
	return v.Stem + "." + v.Role
}

// IsConstant reports whether the value is written in place, and so has no name.
func (v *Value) IsConstant() bool { return v.Kind >= Integer }

// Const returns the value of a constant scalar integer.
func (v *Value) Const() (n int64, ok bool) { return v.Int, v.Kind == Integer && v.Wide == nil }

// Is reports whether the value is the integer n, or a splat of it.
func (v *Value) Is(n int64) bool {
	if v.Kind == Splat {
		v = v.Elements[0]
	}
	m, ok := v.Const()
	return ok && m == n
}

// Int returns the constant n, wrapped to an integer type or splat over a vector of one.
func Int(t Type, n int64) *Value {
	if width := Width(t); width > 0 && width < 64 {
		n = n << (64 - width) >> (64 - width)
	}
	return splatTo(t, &Value{Kind: Integer, Type: ScalarOf(t), Int: n})
}

// Bool returns true or false.
func Bool(b bool) *Value {
	if b {
		return Int(ir.I1, 1)
	}
	return Int(ir.I1, 0)
}

// Float returns the constant nearest to x in a type of at most 64 bits, or splat over a vector of one.
func Float(t Type, x float64) *Value {
	scalar := ScalarOf(t).(ir.Float)
	return splatTo(t, floatOfBits(scalar, scalar.Encode(x)))
}

func floatOfBits(t ir.Float, bits uint64) *Value {
	return &Value{Kind: Real, Type: t, Float: t.Decode(bits), Bits: bits}
}

func splatTo(t Type, scalar *Value) *Value {
	if ir.Is[*ir.Vector](t) {
		return &Value{Kind: Splat, Type: t, Elements: []*Value{scalar}}
	}
	return scalar
}

// Undefined returns the poison value of a type.
func Undefined(t Type) *Value { return &Value{Kind: Poison, Type: t} }

// AddressOf returns the address of a global or a function.
func AddressOf(name string, space int) *Value {
	return &Value{Kind: Address, Type: Pointer{space}, Stem: name}
}

// Scalar returns the constant of type t that an [ir.IntAttr] or an [ir.FloatAttr]
// of at most 64 bits stands for. A float that is stored as an integer gives its bits.
func Scalar(t Type, attr ir.Attr) *Value {
	if f, ok := attr.(ir.FloatAttr); ok {
		if ir.Is[ir.Int](t) {
			return Int(t, int64(f.Bits()))
		}
		return floatOfBits(f.Type, f.Bits())
	}
	n := attr.(ir.IntAttr)
	v := Int(t, n.Value)
	if Width(t) > 64 {
		v.Wide = n.Wide
	}
	return v
}

// TypesOf returns the types of values.
func TypesOf(values []*Value) []Type {
	types := make([]Type, len(values))
	for i, v := range values {
		types[i] = v.Type
	}
	return types
}
