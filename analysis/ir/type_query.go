package ir

import (
	"slices"
	"strings"

	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/lex"
)

// Is reports whether a type or an attribute is a T.
func Is[T any](term any) bool {
	_, ok := term.(T)
	return ok
}

// Rank returns the number of dimensions.
func (t *MemRef) Rank() int { return len(t.Shape) }

// Rank returns the number of dimensions.
func (t *Vector) Rank() int { return len(t.Shape) }

// IsScalable reports whether any dimension is scalable.
func (t *Vector) IsScalable() bool { return slices.Contains(t.Scalable, true) }

// Len returns the number of elements, or of those per unit of vscale.
func (t *Vector) Len() int64 {
	count := int64(1)
	for _, size := range t.Shape {
		count *= size
	}
	return count
}

// ElementOf returns the element type of a vector, tensor or memref, and any other type itself.
func ElementOf(t Type) Type {
	switch t := t.(type) {
	case *Vector:
		return t.Element
	case *Tensor:
		return t.Element
	case *MemRef:
		return t.Element
	case *UnrankedMemRef:
		return t.Element
	}
	return t
}

// WithElement returns a type of the same shape as t with other elements. A scalar becomes element.
func WithElement(t, element Type) Type {
	switch t := t.(type) {
	case *Vector:
		return NewVector(t.Shape, t.Scalable, element)
	case *Tensor:
		if t.Unranked {
			return NewUnrankedTensor(element)
		}
		return NewTensor(t.Shape, element, t.Encoding)
	case *MemRef:
		return NewMemRef(t.Shape, element, t.Layout, t.Space)
	case *UnrankedMemRef:
		return NewUnrankedMemRef(element, t.Space)
	}
	return element
}

// ShapeOf returns the shape of a vector, a ranked tensor or a ranked memref.
func ShapeOf(t Type) (shape []Extent, ranked bool) {
	switch t := t.(type) {
	case *Vector:
		return Extents(t.Shape), true
	case *Tensor:
		return t.Shape, !t.Unranked
	case *MemRef:
		return t.Shape, true
	}
	return nil, false
}

// SpaceOf returns the memory space of a memref, ranked or not.
func SpaceOf(t Type) Attr {
	switch t := t.(type) {
	case *MemRef:
		return t.Space
	case *UnrankedMemRef:
		return t.Space
	}
	return nil
}

// IsMemRef reports whether t is a memref, ranked or not.
func IsMemRef(t Type) bool { return Is[*MemRef](t) || Is[*UnrankedMemRef](t) }

// BitWidth returns the width of an integer or floating-point type, and 0 for any other.
func BitWidth(t Type) int {
	switch t := t.(type) {
	case Int:
		return t.Width
	case Float:
		return t.Width()
	}
	return 0
}

// MayEqual reports whether two types could be the same. A dialect may spell one
// type or attribute in several ways, so the bodies of foreign ones are not compared.
func MayEqual(a, b Type) bool {
	return a == b || a == nil || b == nil ||
		withoutForeignBodies(a.String()) == withoutForeignBodies(b.String())
}

// MayEqualAll reports whether two lists of types could be the same.
func MayEqualAll(a, b []Type) bool { return slices.EqualFunc(a, b, MayEqual) }

var dialectTerm = lazyregexp.New(`[!#][\w.$-]+<`)

func withoutForeignBodies(text string) string {
	var out strings.Builder
	for {
		at := dialectTerm.FindStringIndex(text)
		if at == nil {
			return out.String() + text
		}
		end := at[1]
		if hasOneSpelling(text[at[0]:end-1], text[end:bodyEnd(text, end-1)]) {
			out.WriteString(text[:end])
		} else {
			out.WriteString(text[:end-1])
			end = bodyEnd(text, end-1)
		}
		text = text[end:]
	}
}

// comparableTerms lists the terms, besides the address spaces, whose bodies can be written in only one way.
var comparableTerms = []string{"#spirv.storage_class", "!gpu.mma_matrix", "!amdgpu.tdm_base", "!amdgpu.tdm_gather_base"}

func hasOneSpelling(name, body string) bool {
	isListed := strings.HasSuffix(name, ".address_space") || slices.Contains(comparableTerms, name)
	return isListed && !strings.Contains(body, "!") // which may start an alias
}

func bodyEnd(text string, open int) int {
	l := lex.Lexer{Src: text, Pos: open}
	l.SkipGroup(lex.DialectBody)
	return l.Pos
}
