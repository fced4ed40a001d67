package spv

import (
	"fmt"
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
)

// Type is a SPIR-V type. A module interns its types, so == compares them.
type Type struct {
	Op      Op
	Width   int         // of a scalar; 1 for bool
	Element *Type       // of a vector, an array, an image or a pointer; the result of a function
	Len     int64       // of a vector or an array
	Stride  int         // of an array with an explicit layout, in bytes
	Class   Class       // of a pointer
	Members []*Type     // of a struct; the parameters of a function
	Signed  bool        // of an integer
	Format  ImageFormat // of an image, whose Len is its rank
	Block   bool        // of a struct that is the whole of a buffer

	name string // its id, which says all of the above
}

func (m *Module) intern(t Type, format string, args ...any) *Type {
	t.name = fmt.Sprintf(format, args...)
	if m.types[t.name] == nil {
		m.types[t.name] = &t
	}
	return m.types[t.name]
}

// Void returns the type of no value.
func (m *Module) Void() *Type { return m.intern(Type{Op: "TypeVoid"}, "void") }

// Bool returns the type of conditions.
func (m *Module) Bool() *Type { return m.intern(Type{Op: "TypeBool", Width: 1}, "bool") }

// Int returns an integer type without a sign.
func (m *Module) Int(width int) *Type {
	return m.intern(Type{Op: "TypeInt", Width: width}, "i%d", width)
}

// Float returns an IEEE floating-point type.
func (m *Module) Float(width int) *Type {
	return m.intern(Type{Op: "TypeFloat", Width: width}, "f%d", width)
}

// Vector returns a vector type, or for one lane the element itself.
func (m *Module) Vector(element *Type, lanes int) *Type {
	if lanes == 1 {
		return element
	}
	return m.intern(Type{Op: "TypeVector", Element: element, Len: int64(lanes)}, "v%d%s", lanes, element)
}

// Array returns an array type. A length of 0 is known only at run time; a stride of 0 is left to the driver.
func (m *Module) Array(element *Type, length int64, stride int) *Type {
	t, name := Type{Op: "TypeArray", Element: element, Len: length, Stride: stride}, fmt.Sprint("array", length)
	if length == 0 {
		t.Op, name = "TypeRuntimeArray", "rtarray"
	}
	if stride == 0 {
		return m.intern(t, "%s_%s", name, element)
	}
	return m.intern(t, "%s_%s_stride%d", name, element, stride)
}

// Struct returns a struct type without a layout.
func (m *Module) Struct(members ...*Type) *Type {
	return m.intern(Type{Op: "TypeStruct", Members: members}, "struct_%s", joinTypes(members))
}

// BufferBlock returns the struct that Vulkan wants around the content of a buffer.
func (m *Module) BufferBlock(content *Type) *Type {
	return m.intern(Type{Op: "TypeStruct", Members: []*Type{content}, Block: true}, "block_%s", content)
}

// Pointer returns a pointer type.
func (m *Module) Pointer(to *Type, class Class) *Type {
	return m.intern(Type{Op: "TypePointer", Element: to, Class: class}, "ptr_%s_%s", class, to)
}

func (m *Module) signature(f *Function) *Type {
	params := typesOf(f.Params)
	return m.intern(Type{Op: "TypeFunction", Element: f.Result, Members: params}, "fn_%s_to_%s", joinTypes(params),
		f.Result)
}

func (t *Type) String() string { return t.name }

// Scalar returns the element of a vector, and any other type itself.
func (t *Type) Scalar() *Type {
	if t.Op == "TypeVector" {
		return t.Element
	}
	return t
}

// Lanes returns the length of a vector, and 1 for any other type.
func (t *Type) Lanes() int {
	if t.Op == "TypeVector" {
		return int(t.Len)
	}
	return 1
}

// IsBool reports whether t is bool or a vector of it.
func (t *Type) IsBool() bool { return t.Scalar().Op == "TypeBool" }

// IsFloat reports whether t is a floating-point type or a vector of one.
func (t *Type) IsFloat() bool { return t.Scalar().Op == "TypeFloat" }

// innermost returns the scalar at the bottom of pointers, arrays and blocks.
func (t *Type) innermost() *Type {
	switch {
	case t.Block:
		return t.Members[0].innermost()
	case t.Element != nil:
		return t.Element.innermost()
	}
	return t
}

func typesOf(values []*Value) []*Type {
	types := make([]*Type, len(values))
	for i, v := range values {
		types[i] = v.Type
	}
	return types
}

func joinTypes(types []*Type) string {
	if len(types) == 0 {
		return "void"
	}
	return strings.ReplaceAll(ir.Join(types), ", ", "_")
}

// constantName spells a constant's value in its id, so that a line can be read without the declarations.
func constantName(t *Type, lanes []uint64) string {
	if t.Op == "TypeBool" {
		return literal(t, lanes[0])
	}
	if _, same := (&Value{Bits: lanes}).Uniform(); same {
		lanes = lanes[:1]
	}
	words := []string{t.name}
	for _, bits := range lanes {
		text, finite := decimal(t.Scalar(), bits)
		if !finite {
			text = fmt.Sprintf("0x%X", bits)
		}
		words = append(words, idSpelling.Replace(text))
	}
	return strings.Join(words, "_")
}

var idSpelling = strings.NewReplacer("-", "n", ".", "_", "+", "")

// decimal writes a scalar, with a sign if it is an integer. It fails for an infinity or a NaN.
func decimal(t *Type, bits uint64) (text string, finite bool) {
	switch t.Op {
	case "TypeBool":
		return strconv.FormatBool(bits != 0), true
	case "TypeInt":
		return strconv.FormatInt(int64(bits<<(64-t.Width))>>(64-t.Width), 10), true
	}
	x := ir.Float(t.name).Decode(bits)
	return strconv.FormatFloat(x, 'g', -1, max(32, t.Width)), x-x == 0
}

// literal writes a scalar as spirv-as reads it.
func literal(t *Type, bits uint64) string {
	if t.Op == "TypeInt" {
		if bits>>(t.Width-1) != 0 {
			return fmt.Sprintf("0x%X", bits)
		}
		return strconv.FormatUint(bits, 10)
	}
	if text, finite := decimal(t, bits); finite {
		return text
	}
	// An infinity or a NaN is a hexadecimal number with the exponent that follows the largest.
	format := map[int]struct{ mantissa, exponent int }{16: {10, 16}, 32: {23, 128}, 64: {52, 1024}}[t.Width]
	digits := (format.mantissa + 3) / 4
	fraction := bits & (1<<format.mantissa - 1) << (4*digits - format.mantissa)
	return fmt.Sprintf("%s0x1.%0*xp+%d", strings.Repeat("-", int(bits>>(t.Width-1))), digits, fraction, format.exponent)
}
