package spirv

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis/oracle"
)

// modelView is a view known by brute force: it lists which element of the buffer each of its own is.
type modelView struct {
	name     string
	shape    []int
	elements []int // in row-major order
	hidden   bool  // its type has ? for the offset and the strides
}

const viewedElements = 720

// each yields all indices of a shape in row-major order.
func each(shape []int, visit func(index []int)) {
	if len(shape) == 0 {
		visit(nil)
		return
	}
	for i := range shape[0] {
		each(shape[1:], func(rest []int) { visit(append([]int{i}, rest...)) })
	}
}

func (v modelView) at(index []int) int {
	position := 0
	for dim, i := range index {
		position = position*v.shape[dim] + i
	}
	return v.elements[position]
}

func list[T any](items []T, separator string) string {
	return strings.Join(generate(len(items), func(i int) string { return fmt.Sprint(items[i]) }), separator)
}

// chain writes random views, and tracks their types as MLIR infers them.
type chain struct {
	*rand.Rand
	code    *strings.Builder
	element string
	names   int

	view    modelView
	offset  int
	strides []int
	plain   bool // its type has no layout, as MLIR infers for a reshape of such a type; strided<[1]> counts as none
}

func (c *chain) typeText() string {
	offset, strides := fmt.Sprint(c.offset), list(c.strides, ", ")
	if c.plain {
		return fmt.Sprintf("memref<%sx%s>", list(c.view.shape, "x"), c.element)
	} else if c.view.hidden {
		offset, strides = "?", list(slices.Repeat([]string{"?"}, len(c.strides)), ", ")
	}
	return fmt.Sprintf("memref<%sx%s, strided<[%s], offset: %s>>", list(c.view.shape, "x"), c.element, strides, offset)
}

// derive appends an op that makes a view of the given shape, whose index i is the old view's source(i).
func (c *chain) derive(format string, shape, strides []int, source func(index []int) int) {
	old, oldType := c.view, c.typeText()
	c.plain = (c.plain || strings.Contains(oldType, "strided<[1], offset: 0>")) && strings.Contains(format, "_shape")
	c.names++
	c.view = modelView{name: fmt.Sprintf("%%v%d", c.names), shape: shape, hidden: old.hidden ||
		strings.Contains(format, "memref.cast")}
	each(shape, func(index []int) { c.view.elements = append(c.view.elements, source(index)) })
	c.offset, c.strides = c.view.elements[0], strides
	to := "to"
	if strings.Contains(format, "_shape") {
		to = "into"
	}
	fmt.Fprintf(c.code, "%s = %s : %s %s %s\n", c.view.name, strings.Replace(format, "SOURCE", old.name, 1), oldType,
		to, c.typeText())
}

func (c *chain) reshape(format string, shape, strides []int) {
	old := c.view
	old.shape = shape
	c.derive(format, shape, strides, old.at)
}

func (c *chain) subview() {
	old, rank := c.view, len(c.view.shape)
	offsets, sizes, steps, strides, written := make([]int, rank), make([]int, rank), make([]int, rank),
		make([]int, rank), make([]string, rank)
	for dim, size := range old.shape {
		steps[dim] = []int{1, 1, 2, -1}[c.IntN(4)]
		most := (size-1)/max(steps[dim], 1) + 1
		sizes[dim] = most - c.IntN((most+1)/2)
		reach := (sizes[dim] - 1) * steps[dim]
		offsets[dim] = c.IntN(size-max(reach, -reach)) + max(-reach, 0)
		strides[dim], written[dim] = c.strides[dim]*steps[dim], fmt.Sprint(offsets[dim])
		if old.hidden {
			c.names++
			written[dim] = fmt.Sprintf("%%o%d", c.names) // known only at run time
			fmt.Fprintf(c.code, "%s = affine.apply affine_map<()[z] -> (z + %d)>()[%%zero]\n", written[dim],
				offsets[dim])
		}
	}
	format := fmt.Sprintf("memref.subview SOURCE[%s] [%s] [%s]", list(written, ", "), list(sizes, ", "),
		list(steps, ", "))
	dropped := 0
	if rank > 1 && sizes[0] == 1 && sizes[1] > 1 {
		dropped = 1
	}
	c.derive(format, sizes[dropped:], strides[dropped:], func(index []int) int {
		index = append(make([]int, dropped), index...)
		return old.at(generate(rank, func(dim int) int { return offsets[dim] + index[dim]*steps[dim] }))
	})
}

func (c *chain) transpose() {
	old, rank := c.view, len(c.view.shape)
	order := c.Perm(rank)
	dims := func(of func(int) int) string {
		return list(generate(rank, func(i int) string { return fmt.Sprint("d", of(i)) }), ", ")
	}
	format := fmt.Sprintf("memref.transpose SOURCE (%s) -> (%s)", dims(func(i int) int { return i }),
		dims(func(i int) int { return order[i] }))
	c.derive(format, generate(rank, func(i int) int { return old.shape[order[i]] }),
		generate(rank, func(i int) int { return c.strides[order[i]] }),
		func(index []int) int {
			return old.at(generate(rank, func(dim int) int { return index[slices.Index(order, dim)] }))
		})
}

// groups writes the reassociation in which dimensions dim and dim+1 of rank go together.
func groups(rank, dim int) string {
	all := generate(rank, func(i int) string { return fmt.Sprintf("[%d]", i) })
	return "[" + list(slices.Replace(all, dim, dim+2, fmt.Sprintf("[%d, %d]", dim, dim+1)), ", ") + "]"
}

func (c *chain) expand() {
	shape, dim, factor := slices.Clone(c.view.shape), c.IntN(len(c.view.shape)), 2+c.IntN(2)
	if len(shape) < 4 && shape[dim]%factor == 0 && shape[dim] > factor {
		shape = slices.Replace(shape, dim, dim+1, shape[dim]/factor, factor)
		format := fmt.Sprintf("memref.expand_shape SOURCE %s output_shape [%s]", groups(len(shape), dim),
			list(shape, ", "))
		c.reshape(format, shape, slices.Insert(slices.Clone(c.strides), dim, c.strides[dim]*factor))
	}
}

func (c *chain) collapse() {
	shape, dim := slices.Clone(c.view.shape), c.IntN(len(c.view.shape))
	if dim+1 < len(shape) && shape[dim+1] > 1 && c.strides[dim] == c.strides[dim+1]*shape[dim+1] {
		format := fmt.Sprintf("memref.collapse_shape SOURCE %s", groups(len(shape), dim))
		c.reshape(format, slices.Replace(shape, dim, dim+2, shape[dim]*shape[dim+1]),
			slices.Delete(slices.Clone(c.strides), dim, dim+1))
	}
}

func (c *chain) hide() { c.reshape("memref.cast SOURCE", c.view.shape, c.strides) }

// build starts at the buffer, and returns the last of a few views.
func (c *chain) build() modelView {
	shape := [][]int{{6, 10, 12}, {24, 30}, {4, 6, 5, 6}}[c.IntN(3)]
	c.names++
	c.view = modelView{name: fmt.Sprintf("%%v%d", c.names), shape: shape,
		elements: generate(viewedElements, func(i int) int { return i })}
	c.plain, c.offset, c.strides = false, 0, generate(len(shape), func(dim int) int { return product(shape[dim+1:]) })
	fmt.Fprintf(c.code, "%s = memref.reinterpret_cast %%in to offset: [0], sizes: [%s], "+
		"strides: [%s] : memref<%dx%s> to %s\n",
		c.view.name, list(shape, ", "), list(c.strides, ", "), viewedElements, c.element, c.typeText())
	steps := []func(){c.subview, c.subview, c.transpose, c.expand, c.expand, c.collapse, c.collapse, c.hide}
	for range 3 + c.IntN(5) {
		steps[c.IntN(len(steps))]()
	}
	return c.view
}

func product(shape []int) int {
	n := 1
	for _, size := range shape {
		n *= size
	}
	return n
}

// TestRandomViews reads every element of each view from a buffer that holds its own positions.
func TestRandomViews(t *testing.T) {
	const chains = 30
	for seed, element := range []string{"i32", "i16"} {
		t.Run(element, func(t *testing.T) {
			t.Parallel()
			c := &chain{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), code: &strings.Builder{}, element: element}
			out := fmt.Sprintf("memref<%dx%dx%s>", chains, viewedElements, element)
			c.code.WriteString("%t = gpu.global_id x\n")
			var want []int32
			for n := range chains {
				view := c.build()
				want = append(want, generate(viewedElements,
					func(i int) int32 { return int32(view.elements[i%len(view.elements)]) })...)
				indices := list(generate(len(view.shape), func(dim int) string {
					return fmt.Sprintf("(symbol(%%t) floordiv %d) mod %d", product(view.shape[dim+1:]), view.shape[dim])
				}), ", ")
				fmt.Fprintf(c.code, "%%x%d = affine.load %s[%s] : %s\naffine.store %%x%[1]d, %%out[%[1]d, "+
					"symbol(%%t)] : %[5]s\n",
					n, view.name, indices, c.typeText(), out)
			}
			text := kernel(48, fmt.Sprintf("%%in: memref<%dx%s>, %%out: %s, %%zero: index", viewedElements, element,
				out), c.code.String())
			oracle.Run(t, text, "mlir-opt-22") // the types above are the ones that MLIR infers
			module, threads := checkedBinary(t, text, plain), [2]int{viewedElements / 48, 1}
			if element == "i32" {
				in := generate(viewedElements, func(i int) int32 { return int32(i) })
				expect(t, "elements", execute(t, module, threads, encode(in...), make([]byte, 4*len(want)),
					make([]byte, 4))[1], want)
			} else {
				in := generate(viewedElements, func(i int) int16 { return int16(i) })
				narrow := generate(len(want), func(i int) int16 { return int16(want[i]) })
				expect(t, "elements", execute(t, module, threads, encode(in...), make([]byte, 2*len(want)),
					make([]byte, 4))[1], narrow)
			}
			checkOpenCL(t, text, plain)
		})
	}
}
