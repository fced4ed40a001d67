package llvm_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis/ir"
)

// TestVectorsMatchAModel runs random transfers, rearrangements and reductions, many
// of which upstream cannot lower, and compares them with their definitions.
func TestVectorsMatchAModel(t *testing.T) {
	t.Parallel()
	cases := make([]*vectorCase, 200)
	for n := range cases {
		c := &vectorCase{Rand: rand.New(rand.NewPCG(1, uint64(n)))}
		generators := []func(){
			c.transferRead, c.transferWrite, c.rearrangements, c.insertions,
			c.contraction, c.multiReduction, c.outerProduct, c.scan,
		}
		generators[n%len(generators)]()
		cases[n] = c
	}
	printed := strings.Split(executed(t, programOf(cases)), "\n")
	for n, c := range cases {
		got := strings.Trim(strings.ReplaceAll(printed[n], ",", ""), "( )")
		if got != strings.Trim(fmt.Sprint(c.want), "[]") {
			t.Fatalf("case %d printed %s, want %v:\n%s", n, got, c.want, &c.code)
		}
	}
}

// programOf returns a program that runs each case.
func programOf(cases []*vectorCase) string {
	var text, calls strings.Builder
	for n, c := range cases {
		fmt.Fprintf(&text, "func.func @case%d(%%zero: index) {\n%sreturn\n}\n", n, &c.code)
		fmt.Fprintf(&calls, "call @case%d(%%zero) : (index) -> ()\n", n)
	}
	fmt.Fprintf(&text, "func.func @main() {\n%%zero = arith.constant 0 : index\n%sreturn\n}\n", &calls)
	return text.String()
}

// vectorCase is a function that prints one line.
type vectorCase struct {
	*rand.Rand
	code   strings.Builder
	want   []int
	floats bool // its reductions are sums of floats, of which want says nothing
}

// lanes is a vector in the code, with what it should hold in row-major order.
type lanes struct {
	name   string
	shape  []int
	values []int
}

func shaped(kind string, shape []int, element string) string {
	for _, size := range slices.Backward(shape) {
		element = fmt.Sprintf("%dx%s", size, element)
	}
	return kind + "<" + element + ">"
}

func (v lanes) typ() string { return shaped("vector", v.shape, "i32") }

func (v lanes) at(point []int) int {
	n := 0
	for d, size := range v.shape {
		n = n*size + point[d]
	}
	return v.values[n]
}

func pointsOf(shape []int) (points [][]int) {
	if len(shape) == 0 {
		return [][]int{{}}
	}
	for i := range shape[0] {
		for _, rest := range pointsOf(shape[1:]) {
			points = append(points, append([]int{i}, rest...))
		}
	}
	return points
}

func tabulate(shape []int, value func(point []int) int) lanes {
	v := lanes{shape: shape}
	for _, point := range pointsOf(shape) {
		v.values = append(v.values, value(point))
	}
	return v
}

func (c *vectorCase) ints(count int, draw func(i int) int) []int {
	return tabulate([]int{count}, func(point []int) int { return draw(point[0]) }).values
}

func (c *vectorCase) shape(rank int) []int {
	return c.ints(rank, func(int) int { return 1 + c.IntN(4) })
}

func (c *vectorCase) let(format string, args ...any) string { return c.letEach(1, format, args...)[0] }

// letEach adds an op, and returns the names of its results.
func (c *vectorCase) letEach(results int, format string, args ...any) (names []string) {
	for i := range results {
		names = append(names, fmt.Sprintf("%%v%d_%d", c.code.Len(), i))
	}
	fmt.Fprintf(&c.code, "%s = %s\n", strings.Join(names, ", "), fmt.Sprintf(format, args...))
	return names
}

// indices lists numbers, each as a constant or else as a value that does not fold.
func (c *vectorCase) indices(all []int) string {
	var names []string
	for _, n := range all {
		name := c.let("arith.constant %d : index", n)
		if c.IntN(2) == 0 {
			name = c.let("arith.addi %s, %%zero : index", name)
		}
		names = append(names, name)
	}
	return ir.Join(names)
}

// random returns a vector of numbers below limit, which is a constant or else does not fold.
func (c *vectorCase) random(shape []int, limit int) lanes {
	v := tabulate(shape, func([]int) int { return c.IntN(limit) })
	row := shaped("vector", []int{len(v.values)}, "i32")
	name := c.let("arith.constant dense<[%s]> : %s", ir.Join(v.values), row)
	if c.IntN(4) > 0 {
		zeros := c.let("vector.broadcast %s : i32 to %s", c.let("arith.index_cast %%zero : index to i32"), row)
		name = c.let("arith.addi %s, %s : %s", name, zeros, row)
	}
	v.name = c.let("vector.shape_cast %s : %s to %s", name, row, v.typ())
	return v
}

func (c *vectorCase) print(v lanes) {
	row := shaped("vector", []int{len(v.values)}, "i32")
	fmt.Fprintf(&c.code, "vector.print %s : %s\n", c.let("vector.shape_cast %s : %s to %s", v.name, v.typ(), row), row)
	c.want = v.values
}

// transfer is the parts of a random transfer.
type transfer struct {
	buffer                         lanes // its name is that of a flat memref
	view, viewType, place, options string
	shape                          []int
	element                        func(point []int) (n int, touched bool)
}

func (c *vectorCase) transfer(mayBroadcast bool) (x transfer) {
	sizes := c.shape(1 + c.IntN(3))
	strides, origin := make([]int, len(sizes)), c.ints(len(sizes), func(d int) int { return c.IntN(sizes[d]) })
	length := 1 + c.IntN(2)
	for d, size := range slices.Backward(sizes) {
		strides[d], length = length, length*size
	}
	x.buffer = c.random([]int{length}, 1000)
	flat := shaped("memref", x.buffer.shape, "i32")
	memory := c.let("memref.alloca() : %s", flat)
	fmt.Fprintf(&c.code, "vector.store %s, %s[%%zero] : %s, %s\n", x.buffer.name, memory, flat, x.buffer.typ())
	x.buffer.name, x.viewType = memory, shaped("memref", sizes, "i32, strided<["+ir.Join(strides)+"]>")
	x.view = c.let("memref.reinterpret_cast %s to offset: [0], sizes: [%s], strides: [%s] : %s to %s",
		memory, ir.Join(sizes), ir.Join(strides), flat, x.viewType)

	along := c.Perm(len(sizes))[:c.IntN(len(sizes)+1)]
	if mayBroadcast && c.IntN(3) == 0 {
		along = slices.Insert(along, c.IntN(len(along)+1), -1)
	}
	x.shape = c.shape(len(along))
	m, inBounds := &ir.AffineMap{Dims: len(sizes)}, []bool{}
	for i, d := range along {
		m.Results = append(m.Results, ir.Dim(d))
		if d < 0 {
			m.Results[i] = ir.Const(0)
		}
		inBounds = append(inBounds, (d < 0 || origin[d]+x.shape[i] <= sizes[d]) && c.IntN(2) == 0)
	}
	x.place = x.view + "[" + c.indices(origin) + "]"
	allowed, mask := c.mask(along, x.shape)
	x.options = fmt.Sprintf("%s {permutation_map = %s, in_bounds = [%s]}", mask, m, ir.Join(inBounds))
	x.element = func(point []int) (n int, touched bool) {
		for d, index := range origin {
			if i := slices.Index(along, d); i >= 0 {
				index += point[i]
			}
			n += index * strides[d]
			if index >= sizes[d] {
				return 0, false
			}
		}
		return n, allowed(point)
	}
	return x
}

// mask may give a transfer a mask, whose dimensions are in the order of the memory.
func (c *vectorCase) mask(along, shape []int) (allowed func(point []int) bool, operand string) {
	if c.IntN(2) == 0 {
		return func([]int) bool { return true }, ""
	}
	project := func(all []int, otherwise int) (some []int) {
		for _, d := range slices.Sorted(slices.Values(along)) {
			if d >= 0 {
				some = append(some, all[slices.Index(along, d)])
			}
		}
		if some == nil {
			return []int{otherwise}
		}
		return some
	}
	bits := c.random(project(shape, 1), 2)
	name := c.let("arith.trunci %s : %s to %s", bits.name, bits.typ(), shaped("vector", bits.shape, "i1"))
	return func(point []int) bool { return bits.at(project(point, 0)) == 1 }, ", " + name
}

func (c *vectorCase) transferRead() {
	x := c.transfer(true)
	v := tabulate(x.shape, func(point []int) int {
		if n, touched := x.element(point); touched {
			return x.buffer.values[n]
		}
		return -1
	})
	padding := c.let("arith.constant -1 : i32")
	v.name = c.let("vector.transfer_read %s, %s%s : %s, %s", x.place, padding, x.options, x.viewType, v.typ())
	c.print(v)
}

func (c *vectorCase) transferWrite() {
	x := c.transfer(false)
	v := c.random(x.shape, 1000)
	fmt.Fprintf(&c.code, "vector.transfer_write %s, %s%s : %s, %s\n", v.name, x.place, x.options, v.typ(), x.viewType)
	for _, point := range pointsOf(x.shape) {
		if n, touched := x.element(point); touched {
			x.buffer.values[n] = v.at(point)
		}
	}
	flat := shaped("memref", x.buffer.shape, "i32")
	x.buffer.name = c.let("vector.load %s[%%zero] : %s, %s", x.buffer.name, flat, x.buffer.typ())
	c.print(x.buffer)
}

func (c *vectorCase) rearrangements() {
	v := c.random(c.shape(1+c.IntN(3)), 1000)
	for range 3 {
		steps := []func(lanes) lanes{
			c.transpose, c.broadcast, c.shuffle, c.slice, c.insertSlice,
			c.movePart, c.interleave, c.deinterleave, c.reverse,
		}
		v = steps[c.IntN(len(steps))](v)
	}
	c.print(v)
}

// insertions builds on any earlier link of a chain of inserts, and prints any.
func (c *vectorCase) insertions() {
	chain := []lanes{c.random(c.shape(2+c.IntN(2)), 1000)}
	for range 6 {
		link := chain[max(len(chain)-1-c.IntN(2)*c.IntN(3), 0)]
		insert := []func(lanes) lanes{c.movePart, c.insertSlice}[c.IntN(2)]
		chain = append(chain, insert(link))
	}
	c.print(chain[c.IntN(len(chain))])
}

func withFirst(all []int, first int) []int { return append([]int{first}, all[1:]...) }

func withLast(all []int, last int) []int { return append(slices.Clone(all[:len(all)-1]), last) }

func (c *vectorCase) interleave(v lanes) lanes {
	other, last := c.random(v.shape, 1000), len(v.shape)-1
	w := tabulate(withLast(v.shape, 2*v.shape[last]), func(point []int) int {
		return []lanes{v, other}[point[last]%2].at(withLast(point, point[last]/2))
	})
	w.name = c.let("vector.interleave %s, %s : %s -> %s", v.name, other.name, v.typ(), w.typ())
	return w
}

func (c *vectorCase) deinterleave(v lanes) lanes {
	last, parity := len(v.shape)-1, c.IntN(2)
	if v.shape[last]%2 != 0 {
		return v
	}
	w := tabulate(withLast(v.shape, v.shape[last]/2), func(point []int) int {
		return v.at(withLast(point, 2*point[last]+parity))
	})
	w.name = c.letEach(2, "vector.deinterleave %s : %s -> %s", v.name, v.typ(), w.typ())[parity]
	return w
}

// reverse takes a vector apart, and puts it together the other way round.
func (c *vectorCase) reverse(v lanes) lanes {
	elements := c.letEach(len(v.values), "vector.to_elements %s : %s", v.name, v.typ())
	w := lanes{shape: v.shape, values: slices.Clone(v.values)}
	slices.Reverse(elements)
	slices.Reverse(w.values)
	w.name = c.let("vector.from_elements %s : %s", ir.Join(elements), w.typ())
	return w
}

func (c *vectorCase) transpose(v lanes) lanes {
	order := c.Perm(len(v.shape))
	w := tabulate(c.ints(len(order), func(i int) int { return v.shape[order[i]] }), func(point []int) int {
		return v.at(c.ints(len(order), func(d int) int { return point[slices.Index(order, d)] }))
	})
	w.name = c.let("vector.transpose %s, [%s] : %s to %s", v.name, ir.Join(order), v.typ(), w.typ())
	return w
}

func (c *vectorCase) broadcast(v lanes) lanes {
	shape := append(c.shape(c.IntN(2)), c.ints(len(v.shape), func(d int) int { return max(v.shape[d], 2) })...)
	w := tabulate(shape, func(point []int) int {
		own := point[len(shape)-len(v.shape):]
		return v.at(c.ints(len(own), func(d int) int { return min(own[d], v.shape[d]-1) }))
	})
	w.name = c.let("vector.broadcast %s : %s to %s", v.name, v.typ(), w.typ())
	return w
}

func (c *vectorCase) shuffle(v lanes) lanes {
	other := c.random(append(c.shape(1), v.shape[1:]...), 1000)
	both := lanes{shape: withFirst(v.shape, v.shape[0]+other.shape[0])}
	both.values = slices.Concat(v.values, other.values)
	mask := c.ints(1+c.IntN(6), func(int) int { return c.IntN(both.shape[0]) })
	w := tabulate(withFirst(v.shape, len(mask)), func(point []int) int {
		return both.at(withFirst(point, mask[point[0]]))
	})
	w.name = c.let("vector.shuffle %s, %s [%s] : %s, %s", v.name, other.name, ir.Join(mask), v.typ(), other.typ())
	return w
}

func (c *vectorCase) block(v lanes) (offsets, sizes, ones []int) {
	offsets = c.ints(len(v.shape), func(d int) int { return c.IntN(v.shape[d]) })
	sizes = c.ints(len(v.shape), func(d int) int { return 1 + c.IntN(v.shape[d]-offsets[d]) })
	return offsets, sizes, slices.Repeat([]int{1}, len(v.shape))
}

func (c *vectorCase) slice(v lanes) lanes {
	offsets, sizes, ones := c.block(v)
	w := tabulate(sizes, func(point []int) int {
		return v.at(c.ints(len(point), func(d int) int { return point[d] + offsets[d] }))
	})
	w.name = c.let("vector.extract_strided_slice %s {offsets = [%s], sizes = [%s], strides = [%s]} : %s to %s",
		v.name, ir.Join(offsets), ir.Join(sizes), ir.Join(ones), v.typ(), w.typ())
	return w
}

func (c *vectorCase) insertSlice(v lanes) lanes {
	offsets, sizes, ones := c.block(v)
	part := c.random(sizes, 1000)
	w := tabulate(v.shape, func(point []int) int {
		inPart := c.ints(len(point), func(d int) int { return point[d] - offsets[d] })
		if slices.EqualFunc(inPart, sizes, func(i, size int) bool { return 0 <= i && i < size }) {
			return part.at(inPart)
		}
		return v.at(point)
	})
	w.name = c.let("vector.insert_strided_slice %s, %s {offsets = [%s], strides = [%s]} : %s into %s",
		part.name, v.name, ir.Join(offsets), ir.Join(ones), part.typ(), v.typ())
	return w
}

// movePart extracts an element or a smaller vector, and inserts it elsewhere.
func (c *vectorCase) movePart(v lanes) lanes {
	depth, t := 1+c.IntN(len(v.shape)), "i32"
	if depth < len(v.shape) {
		t = shaped("vector", v.shape[depth:], t)
	}
	anywhere := func(d int) int { return c.IntN(v.shape[d]) }
	from, to := c.ints(depth, anywhere), c.ints(depth, anywhere)
	w := tabulate(v.shape, func(point []int) int {
		if slices.Equal(point[:depth], to) {
			return v.at(slices.Concat(from, point[depth:]))
		}
		return v.at(point)
	})
	part := c.let("vector.extract %s[%s] : %s from %s", v.name, c.indices(from), t, v.typ())
	w.name = c.let("vector.insert %s, %s[%s] : %s into %s", part, v.name, c.indices(to), t, v.typ())
	return w
}
