// Package literal reads the values that a user gives to the arguments of a function.
package literal

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser/source"
)

// Array is what a user has said of an argument. The zero value says nothing.
type Array struct {
	Shape    []int64
	HasShape bool
	// Numbers are bits in row-major order. If the array is not listed, there is one for all, or none.
	Numbers  []uint64
	IsListed bool
}

var shapeText = lazyregexp.New(`^(\d+(?:x\d+)*)(?:x[a-z]\w*)?(?:=(.*))?$`)

// Read reads an argument whose numbers have the type t. That of a memref may be a shape, as in 4x8 or 4x8=1.5.
func Read(text string, t ir.Type, isMemRef bool, readFile func(name string) ([]byte, error)) (Array, error) {
	text = strings.TrimSpace(text)
	switch shape := shapeText.FindStringSubmatch(text); {
	case text == "" || text == "_":
		return Array{}, nil
	case strings.HasSuffix(text, ".npy"):
		content, err := readFile(text)
		if err != nil {
			return Array{}, err
		}
		return readNPY(content, t)
	case isMemRef && shape != nil:
		return readShape(shape[1], shape[2], t)
	}
	if body, isDense := strings.CutPrefix(text, "dense<"); isDense {
		text, _, _ = strings.Cut(body, ">")
	}
	r := listReader{tokens: listToken.FindAllString(text, -1), t: t}
	shape, err := r.item(0)
	if err == nil && len(r.tokens) > 0 {
		err = fmt.Errorf("%s follows the value", source.Quote(r.tokens[0]))
	}
	isListed := len(shape) > 0
	return Array{shape, isListed, append([]uint64{}, r.numbers...), isListed}, err
}

func readShape(sizes, fill string, t ir.Type) (a Array, err error) {
	a.HasShape = true
	for size := range strings.SplitSeq(sizes, "x") {
		n, err := strconv.ParseInt(size, 10, 64)
		if err != nil {
			return a, fmt.Errorf("the size %s is too large", source.Quote(size))
		}
		a.Shape = append(a.Shape, n)
	}
	if fill != "" {
		a.Numbers = make([]uint64, 1)
		a.Numbers[0], err = readNumber(fill, t)
	}
	return a, err
}

var listToken = lazyregexp.New(`[\[\](),]|[^\[\](),\s]+`)

// listReader reads a number, or nested lists of them. A complex number may be in parentheses.
type listReader struct {
	tokens  []string
	t       ir.Type
	numbers []uint64
}

const maxNesting = 64

func (r *listReader) accept(tokens ...string) bool {
	if len(r.tokens) == 0 || !slices.Contains(tokens, r.tokens[0]) {
		return false
	}
	r.tokens = r.tokens[1:]
	return true
}

func (r *listReader) item(depth int) (shape []int64, err error) {
	switch {
	case len(r.tokens) == 0:
		return nil, errors.New("the value ends too early")
	case depth > maxNesting:
		return nil, errors.New("the lists nest too deep")
	case r.accept("[", "("):
		return r.list(depth)
	}
	bits, err := readNumber(r.tokens[0], r.t)
	r.numbers, r.tokens = append(r.numbers, bits), r.tokens[1:]
	return nil, err
}

func (r *listReader) list(depth int) (shape []int64, err error) {
	var inner []int64
	length := int64(0)
	for ; !r.accept("]", ")"); length++ {
		if length > 0 && !r.accept(",") {
			return nil, errors.New("a list goes on with ',' or ends with ']'")
		}
		next, err := r.item(depth + 1)
		if err != nil {
			return nil, err
		}
		if length > 0 && !slices.Equal(next, inner) {
			return nil, fmt.Errorf("a list has items of the shapes [%s] and [%s]", ir.Join(inner), ir.Join(next))
		}
		inner = next
	}
	return slices.Concat([]int64{length}, inner), nil
}

func readNumber(text string, t ir.Type) (uint64, error) {
	wrong := fmt.Errorf("%s is not a value of type %s", source.Quote(text), t)
	if f, isFloat := t.(ir.Float); isFloat {
		x, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return 0, wrong
		}
		return f.Encode(x), nil
	}
	if t == ir.I1 && (text == "true" || text == "false") {
		return number.Bool(text == "true"), nil
	}
	base, width := 10, number.Width(t)
	if strings.Contains(text, "0x") {
		base = 0
	}
	if n, err := strconv.ParseUint(text, base, 64); err == nil && n <= number.Mask(width) {
		return n, nil
	}
	if n, err := strconv.ParseInt(text, base, 64); err == nil && n == number.Signed(uint64(n), width) {
		return uint64(n) & number.Mask(width), nil
	}
	return 0, wrong
}
