package literal

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/internal/lazyregexp"
)

// NumPy's format is a magic string, a version, a header that is a Python dictionary, and then the elements.

var (
	npyType    = lazyregexp.New(`'descr':\s*'([<>|=])([biufc])(\d\d?)'`)
	npyShape   = lazyregexp.New(`'shape':\s*\(([\d,\s]*)\)`)
	npyFortran = lazyregexp.New(`'fortran_order':\s*True`)
	digits     = lazyregexp.New(`\d+`)

	errNotNPY = errors.New("the file is not a NumPy array of numbers")
)

func splitNPY(content []byte) (header string, data []byte, err error) {
	rest, isNPY := bytes.CutPrefix(content, []byte("\x93NUMPY"))
	if !isNPY || len(rest) < 6 {
		return "", nil, errNotNPY
	}
	length, start := int64(binary.LittleEndian.Uint16(rest[2:])), int64(4)
	if version := rest[0]; version > 1 {
		length, start = int64(binary.LittleEndian.Uint32(rest[2:])), 6
	}
	if start+length > int64(len(rest)) {
		return "", nil, errNotNPY
	}
	return string(rest[start:][:length]), rest[start+length:], nil
}

func readNPY(content []byte, t ir.Type) (a Array, err error) {
	header, data, err := splitNPY(content)
	stored, sizes := npyType.FindStringSubmatch(header), npyShape.FindStringSubmatch(header)
	if err != nil || stored == nil || sizes == nil {
		return a, errNotNPY
	}
	a.HasShape, a.IsListed = true, true
	for _, size := range digits.FindAllString(sizes[1], -1) {
		n, _ := strconv.ParseInt(size, 10, 64) // the largest, if it is too large
		a.Shape = append(a.Shape, n)
	}
	elements, kind := len(a.Shape), stored[2]
	size, _ := strconv.Atoi(stored[3])
	if kind == "c" {
		kind, size, a.Shape = "f", size/2, append(a.Shape, 2)
	}
	convert, err := npyConversion(kind, size, t)
	if err != nil {
		return a, err
	}
	count := layout.Product(layout.Extents, ir.Extents(a.Shape))
	if !layout.Extents.Mul(count, ir.Static(int64(size))).Is(int64(len(data))) {
		return a, fmt.Errorf("the file has %d bytes of data, which do not fit the shape [%s]",
			len(data), ir.Join(a.Shape))
	}
	a.Numbers = make([]uint64, 0, len(data)/size)
	for item := range slices.Chunk(data, size) {
		var bits [8]byte
		copy(bits[:], item)
		if stored[1] == ">" {
			slices.Reverse(bits[:size])
		}
		converted, fits := convert(binary.LittleEndian.Uint64(bits[:]))
		if !fits {
			return a, fmt.Errorf("number %d of the file does not fit %s", len(a.Numbers), t)
		}
		a.Numbers = append(a.Numbers, converted)
	}
	if npyFortran.MatchString(header) {
		a.Numbers = inRowMajorOrder(a.Numbers, a.Shape[:elements])
	}
	return a, nil
}

// npyConversion returns what turns a stored number into one of type t. A float is rounded, and an integer must fit.
func npyConversion(kind string, size int, t ir.Type) (func(bits uint64) (converted uint64, fits bool), error) {
	to, toFloat := t.(ir.Float)
	width := 8 * size
	var convert number.Func
	switch {
	case !slices.Contains([]int{1, 2, 4, 8}, size) || kind == "f" && size == 1:
		return nil, errNotNPY
	case kind == "f" && !toFloat:
		return nil, fmt.Errorf("the file holds floats, not %s", t)
	case kind == "f":
		convert = number.FloatOf(to).From(number.FloatOf(ir.Float("f"+strconv.Itoa(width))), "")
	case toFloat:
		convert = number.FloatOf(to).FromInteger(width, kind == "i")
	default:
		return func(bits uint64) (uint64, bool) {
			mask := number.Mask(number.Width(t))
			if n := number.Signed(bits, width); kind == "i" && n < 0 {
				return uint64(n) & mask, n == number.Signed(uint64(n), number.Width(t))
			}
			return bits, bits <= mask
		}, nil
	}
	return func(bits uint64) (uint64, bool) {
		converted, _ := convert(bits, 0)
		return converted, true
	}, nil
}

// inRowMajorOrder reorders elements, of one or more numbers each, whose first index varies fastest.
func inRowMajorOrder(numbers []uint64, shape []int64) []uint64 {
	elements, _ := layout.Product(layout.Extents, ir.Extents(shape)).Static()
	if elements == 0 {
		return numbers
	}
	ordered, parts := make([]uint64, len(numbers)), int64(len(numbers))/elements
	for n := range elements {
		rest, target := n, int64(0)
		for _, size := range shape {
			rest, target = rest/size, target*size+rest%size
		}
		copy(ordered[target*parts:][:parts], numbers[n*parts:])
	}
	return ordered
}
