package ir

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"memref-lsp/parser/lex"
)

// Densify returns a sparse<...> constant with Values that yield all its elements, zeros included.
// It returns nil if the indices or the values do not fit the type.
func (s *Section) Densify(sparse *Elements) *Elements {
	shape, _ := ShapeOf(sparse.Type)
	scalar, parts := ElementOf(sparse.Type), 1
	if pair, ok := scalar.(Complex); ok {
		scalar, parts = pair.Element, 2
	}
	indices, valuesText := cutSparse(sparse.Body)
	places, total, ok := placesOf(indices, shape)
	if !ok || zeroOf(scalar) == nil {
		return nil
	}
	dense := *sparse
	if len(places) == 0 {
		dense.Splat, total = true, 1
	}
	listed := map[int64][]Attr{}
	if len(places) > 0 {
		text := fmt.Sprintf("dense<%s> : tensor<%dx%s>", valuesText, len(places), ElementOf(sparse.Type))
		attr, _ := s.terms.Attr(text, 0)
		values, _ := attr.(*Elements)
		if values == nil || values.Values == nil {
			return nil
		}
		listed = byPlace(places, values, parts)
	}
	zero := slices.Repeat([]Attr{zeroOf(scalar)}, parts)
	dense.Values = func(yield func(Attr) bool) {
		for place := range total {
			element, isListed := listed[place]
			if !isListed {
				element = zero
			}
			for _, number := range element {
				if !yield(number) {
					return
				}
			}
		}
	}
	return &dense
}

// cutSparse returns the integers before the first comma outside brackets, and the text after it.
func cutSparse(body string) (indices sparseIndices, values string) {
	lexer, depth := lex.Lexer{Src: body}, 0
	indices.splat = !strings.HasPrefix(strings.TrimSpace(body), "[")
	for token := lexer.Next(); token.Kind != lex.EOF; token = lexer.Next() {
		switch {
		case token.Text == "[":
			depth++
		case token.Text == "]":
			depth--
		case token.Text == "," && depth == 0:
			return indices, body[lexer.Pos:]
		case token.Text != ",":
			n, ok := Param(token.Text).Int()
			if !ok {
				n = -1
			}
			indices.numbers = append(indices.numbers, n)
		}
	}
	return indices, ""
}

// sparseIndices are the coordinates of the listed elements, one after another.
type sparseIndices struct {
	numbers []int64
	splat   bool // one number is every coordinate of one element
}

// placesOf returns where each listed element is in row-major order, and the count of all elements.
func placesOf(indices sparseIndices, shape []Extent) (places []int64, total int64, ok bool) {
	count := Static(1)
	for _, size := range shape {
		count, _ = count.Mul(size)
	}
	total, ok = count.Static()
	numbers := indices.numbers
	if indices.splat {
		numbers = slices.Repeat(numbers, len(shape))
	}
	if len(shape) == 0 || len(numbers)%len(shape) != 0 {
		return nil, total, ok && len(indices.numbers) == 0
	}
	for coordinates := range slices.Chunk(numbers, len(shape)) {
		var place int64
		for dim, n := range coordinates {
			size, _ := shape[dim].Static()
			if n < 0 || n >= size {
				return nil, 0, false
			}
			place = place*size + n
		}
		places = append(places, place)
	}
	return places, total, ok
}

// byPlace gives each place its numbers. Where a place is listed twice, the first wins, as in MLIR.
func byPlace(places []int64, values *Elements, parts int) map[int64][]Attr {
	numbers := slices.Collect(values.Values)
	listed := make(map[int64][]Attr, len(places))
	for i, place := range slices.Backward(places) {
		if values.Splat {
			i = 0
		}
		listed[place] = numbers[i*parts:][:parts]
	}
	return listed
}

func zeroOf(t Type) Attr {
	switch t := t.(type) {
	case Float:
		return FloatAttr{Hex: new(big.Int), Type: t}
	case Int:
		return IntAttr{Type: t}
	}
	if t == Index {
		return IntAttr{Type: t}
	}
	return nil
}
