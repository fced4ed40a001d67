package interp

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"memref-lsp/analysis/interp/literal"
	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser/source"
)

// The arguments of the function that the user runs.

// defaultSize stands for each size that neither the type nor the user gives.
const defaultSize = 8

// argument is a memref that was passed in, and what it held then.
type argument struct {
	name   string
	t      ir.Type
	view   descriptor
	before []byte
}

// numbersIn returns the type of the numbers in a value or a memref's element, and their shape there.
func numbersIn(t ir.Type) (number ir.Type, shape []int64) {
	if ir.IsMemRef(t) {
		t = ir.ElementOf(t)
	}
	switch t := t.(type) {
	case *ir.Vector:
		return t.Element, t.Shape
	case ir.Complex:
		return t.Element, []int64{2}
	}
	return t, nil
}

func canMakeUp(t ir.Type) bool {
	each, _ := numbersIn(t)
	return isSupported(t) && 0 < number.Width(each) && number.Width(each) <= 64
}

func (m *machine) makeArguments(request Request, f *function, r frame) (memRefs []argument) {
	params := f.op.Regions[0].Entry().Args[:len(f.params)]
	if len(request.Args) > len(params) {
		m.check(fmt.Errorf("%s takes %s, not %d",
			symbolOf(f.op), source.Count(len(params), "argument"), len(request.Args)))
	}
	texts := slices.Concat(request.Args, make([]string, len(params)-len(request.Args)))
	for i, param := range params {
		name, words := cmp.Or(param.Ref(), "argument "+strconv.Itoa(i)), r.of(f.params[i])
		if ir.Is[ir.DialectType](param.Type) && texts[i] == "" {
			fill(words, m.poison(f.op, "an argument that cannot be given"))
			continue
		}
		if !canMakeUp(param.Type) {
			panic(faultf(f.op, codeGap, "%s cannot be run alone: no value of type %s can be given",
				symbolOf(f.op), param.Type))
		}
		each, _ := numbersIn(param.Type)
		given, err := literal.Read(texts[i], each, ir.IsMemRef(param.Type), request.readFile)
		if err == nil && ir.IsMemRef(param.Type) {
			err = m.makeMemRef(f.op, i, param.Type, given, words)
		} else if err == nil {
			err = makeValue(i, param.Type, given, words)
		}
		if err != nil {
			m.check(fmt.Errorf("%s, of type %s: %w", name, param.Type, err))
		}
		if ir.IsMemRef(param.Type) {
			before := slices.Clone(m.bufferOf(words[handleWord].bits).data)
			memRefs = append(memRefs, argument{name, param.Type, slices.Clone(words), before})
		}
	}
	return memRefs
}

// readFile allows for each byte of a file to become a number of eight.
func (r Request) readFile(name string) ([]byte, error) {
	if r.Open == nil {
		return nil, errors.ErrUnsupported
	}
	file, err := r.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	most := r.Limits.Memory / 8
	content, err := io.ReadAll(io.LimitReader(file, most+1))
	if int64(len(content)) > most {
		return nil, fmt.Errorf("%s is larger than %s, an eighth of the memory limit; --max-memory raises it",
			name, source.Bytes(float64(most)))
	}
	return content, err
}

// numbersFor returns those that the user gave for the n-th argument, or else one period of the pattern.
func numbersFor(n int, t ir.Type, given literal.Array) (numbers []uint64) {
	const period = 11
	if given.Numbers != nil {
		return given.Numbers
	}
	each, _ := numbersIn(t)
	for i := range period {
		value := uint64(1 + (i+3*n)%period)
		if each == t {
			value = 1
		}
		if f, isFloat := each.(ir.Float); isFloat {
			value = f.Encode(float64(value))
		}
		numbers = append(numbers, value&number.Mask(number.Width(each)))
	}
	return numbers
}

func makeValue(n int, t ir.Type, given literal.Array, words []word) error {
	if _, shape := numbersIn(t); given.HasShape && !slices.Equal(given.Shape, shape) {
		return fmt.Errorf("it has the shape [%s], not [%s]", ir.Join(shape), ir.Join(given.Shape))
	}
	numbers := numbersFor(n, t, given)
	for i := range words {
		words[i] = word{bits: numbers[i%len(numbers)]}
	}
	return nil
}

func (m *machine) makeMemRef(function *ir.Op, n int, t ir.Type, given literal.Array, d descriptor) error {
	sizes, err := sizesFor(t, given)
	if err != nil {
		return err
	}
	ranked, isRanked := t.(*ir.MemRef)
	if !isRanked {
		ranked = ir.NewMemRef(make([]ir.Extent, len(sizes)), ir.ElementOf(t), nil, nil)
	}
	layOut(d, ranked, sizes)
	where := inArgument
	if inWorkgroupMemory(t) {
		where = inWorkgroup
	}
	a := m.newAccessor(function, "", t, writing)
	m.allocateFor(function, d, a.element, where)
	a.initialize(d, numbersFor(n, t, given))
	return nil
}

func sizesFor(t ir.Type, given literal.Array) ([]int64, error) {
	shape, ranked := ir.ShapeOf(t)
	if !ranked {
		shape = []ir.Extent{ir.Dynamic}
	}
	sizes := make([]int64, len(shape))
	for dim, extent := range shape {
		if n, ok := extent.Static(); ok {
			sizes[dim] = n
		} else {
			sizes[dim] = defaultSize
		}
	}
	if !given.HasShape {
		return sizes, nil
	}
	sizes = given.Shape
	if _, inner := numbersIn(t); given.IsListed {
		outer := max(len(sizes)-len(inner), 0)
		if !slices.Equal(sizes[outer:], inner) {
			return nil, fmt.Errorf("the shape [%s] does not end with that of an element", ir.Join(sizes))
		}
		sizes = sizes[:outer]
	}
	switch {
	case ranked && !slices.EqualFunc(shape, ir.Extents(sizes), ir.Extent.MayEqual):
		return nil, fmt.Errorf("it cannot have the shape [%s]", ir.Join(sizes))
	case !ranked && len(sizes) > maxUnrankedRank:
		return nil, errors.New("the shape has too many dimensions")
	}
	return sizes, nil
}

// layOut fills in a view. The strides that its type leaves open step over all that the others cover.
func layOut(d descriptor, t *ir.MemRef, sizes []int64) {
	stated, _ := layout.Of(t)
	offset, _ := stated.Offset.Static()
	d[rankWord], d[offsetWord] = integer(int64(len(sizes))), integer(offset)
	covered := int64(1)
	for dim, size := range sizes {
		stride, _ := stated.Strides[dim].Static()
		d.sizes()[dim], d.strides()[dim] = integer(size), integer(stride)
		covered = max(covered, size*stride)
	}
	for dim, size := range slices.Backward(sizes) {
		if stated.Strides[dim].IsDynamic() {
			d.strides()[dim] = integer(covered)
			covered *= size
		}
	}
}
