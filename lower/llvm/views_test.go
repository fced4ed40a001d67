package llvm_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"memref-lsp/analysis/ir"
)

// model knows a view by brute force: as the list of the elements that it selects, with no strides.
type model struct {
	shape    []int
	elements []int // in row-major order
}

func (m model) indices(position int) []int {
	indices := make([]int, len(m.shape))
	for d, size := range slices.Backward(m.shape) {
		indices[d], position = position%size, position/size
	}
	return indices
}

// derive returns the view of the given shape whose element at some indices is m's at from(indices).
func (m model) derive(shape []int, from func(indices []int) []int) model {
	derived, count := model{shape: shape}, 1
	for _, size := range shape {
		count *= size
	}
	for position := range count {
		at := 0
		for d, index := range from(derived.indices(position)) {
			at = at*m.shape[d] + index
		}
		derived.elements = append(derived.elements, m.elements[at])
	}
	return derived
}

// step returns by how much the element changes along a dimension, or 0 if the dimension is too short to tell.
func (m model) step(dim int) int {
	if m.shape[dim] == 1 {
		return 0
	}
	inner := 1
	for _, size := range m.shape[dim+1:] {
		inner *= size
	}
	return m.elements[inner] - m.elements[0]
}

// chain writes a function that takes views of a buffer in which each element holds its own number.
type chain struct {
	t *rapid.T
	model
	text    strings.Builder
	views   int
	dynamic []bool // which sizes of the current view its type leaves open
}

func ints(list []int) string { return strings.ReplaceAll(fmt.Sprint(list), " ", ", ") }

// typeOf leaves strides and offset open, so the only static types of the chain are those that ops must infer.
func (c *chain) typeOf() string {
	var dims, strides []string
	for d, size := range c.shape {
		dims, strides = append(dims, fmt.Sprint(size)+"x"), append(strides, "?")
		if c.dynamic[d] {
			dims[d] = "?x"
		}
	}
	return fmt.Sprintf("memref<%si32, strided<[%s], offset: ?>>", strings.Join(dims, ""), strings.Join(strides, ", "))
}

// number writes n as a literal, or as a value that no lowering can fold.
func (c *chain) number(n int, dynamic bool) string {
	if !dynamic {
		return fmt.Sprint(n)
	}
	name := fmt.Sprintf("%%n%d", c.text.Len())
	c.line("%sc = arith.constant %d : index\n%[1]s = arith.addi %[1]sc, %%zero : index", name, n)
	return name
}

func (c *chain) line(format string, args ...any) { fmt.Fprintf(&c.text, format+"\n", args...) }

func (c *chain) emit(op, arguments, from, word string) {
	c.line("%%v%d = memref.%s %%v%d %s : %s %s %s", c.views+1, op, c.views, arguments, from, word, c.typeOf())
	c.views++
}

func (c *chain) subview() {
	from, old := c.typeOf(), c.model
	var lists [3][]string
	var offsets, steps, shape, kept []int
	c.dynamic = nil
	for d, extent := range old.shape {
		size := rapid.IntRange(1, extent).Draw(c.t, "size")
		step := rapid.IntRange(1, max((extent-1)/max(size-1, 1), 1)).Draw(c.t, "step")
		offset := rapid.IntRange(0, extent-1-(size-1)*step).Draw(c.t, "offset")
		// A dropped size of 1 must be the only static one, or the type would not say which it is.
		drop := size == 1 && len(kept) == d && len(old.shape) > 1 && rapid.Bool().Draw(c.t, "drop")
		dynamic := !drop && (size == 1 || rapid.Bool().Draw(c.t, "dynamic size"))
		lists[0] = append(lists[0], c.number(offset, rapid.Bool().Draw(c.t, "dynamic offset")))
		lists[1] = append(lists[1], c.number(size, dynamic))
		lists[2] = append(lists[2], c.number(step, rapid.Bool().Draw(c.t, "dynamic step")))
		offsets = append(offsets, offset)
		steps = append(steps, step)
		if !drop {
			shape = append(shape, size)
			kept = append(kept, d)
			c.dynamic = append(c.dynamic, dynamic)
		}
	}
	c.model = old.derive(shape, func(indices []int) []int {
		at := slices.Clone(offsets)
		for i, d := range kept {
			at[d] += indices[i] * steps[d]
		}
		return at
	})
	arguments := fmt.Sprintf("[%s] [%s] [%s]", ir.Join(lists[0]), ir.Join(lists[1]), ir.Join(lists[2]))
	c.emit("subview", arguments, from, "to")
}

func (c *chain) transpose() {
	from, old, dynamic := c.typeOf(), c.model, slices.Clone(c.dynamic)
	order := rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6, 7}[:len(old.shape)]).Draw(c.t, "order")
	shape, inputs, outputs := make([]int, len(order)), make([]string, len(order)), make([]string, len(order))
	for i, d := range order {
		shape[i], c.dynamic[i] = old.shape[d], dynamic[d]
		inputs[i], outputs[i] = fmt.Sprint("d", i), fmt.Sprint("d", d)
	}
	c.model = old.derive(shape, func(indices []int) []int {
		at := make([]int, len(order))
		for i, d := range order {
			at[d] = indices[i]
		}
		return at
	})
	c.emit("transpose", fmt.Sprintf("(%s) -> (%s)", ir.Join(inputs), ir.Join(outputs)), from, "to")
}

// groups writes the reassociation of rank dimensions in which the one at pair goes with the next.
func groups(rank, pair int) string {
	var all []string
	for d := 0; d < rank; d++ {
		group := []int{d}
		if d == pair {
			d++
			group = append(group, d)
		}
		all = append(all, ints(group))
	}
	return "[" + strings.Join(all, ", ") + "]"
}

func (c *chain) expand() {
	from, d := c.typeOf(), rapid.IntRange(0, len(c.shape)-1).Draw(c.t, "dimension")
	inner := rapid.IntRange(1, c.shape[d]).Filter(func(n int) bool { return c.shape[d]%n == 0 }).Draw(c.t, "inner")
	c.shape = slices.Replace(slices.Clone(c.shape), d, d+1, c.shape[d]/inner, inner)
	c.dynamic = slices.Insert(c.dynamic, d+1, c.dynamic[d] && rapid.Bool().Draw(c.t, "both dynamic"))
	sizes := make([]string, len(c.shape))
	for i, size := range c.shape {
		sizes[i] = c.number(size, c.dynamic[i])
	}
	c.emit("expand_shape", groups(len(c.shape), d)+" output_shape ["+strings.Join(sizes, ", ")+"]", from, "into")
}

func (c *chain) collapse() {
	for d := range len(c.shape) - 1 {
		if c.step(d) == 0 || c.step(d+1) == 0 || c.step(d) == c.step(d+1)*c.shape[d+1] {
			from, reassociation := c.typeOf(), groups(len(c.shape), d)
			c.shape = slices.Replace(slices.Clone(c.shape), d, d+2, c.shape[d]*c.shape[d+1])
			c.dynamic = slices.Replace(c.dynamic, d, d+2, c.dynamic[d] || c.dynamic[d+1])
			c.emit("collapse_shape", reassociation, from, "into")
			return
		}
	}
}

// restate casts to the static type of what the model selects, takes a subview of all of it, and casts back.
func (c *chain) restate() {
	var strides []int
	for d := range c.shape {
		strides = append(strides, max(c.step(d), 1))
	}
	zeros, ones := slices.Repeat([]int{0}, len(c.shape)), slices.Repeat([]int{1}, len(c.shape))
	static := shaped("memref", c.shape, fmt.Sprintf("i32, strided<%s, offset: %d>", ints(strides), c.elements[0]))
	c.line("%%s%d = memref.cast %%v%[1]d : %s to %s", c.views, c.typeOf(), static)
	whole := ints(zeros) + " " + ints(c.shape) + " " + ints(ones)
	c.line("%%v%d = memref.subview %%s%d %s : %s to %[4]s", c.views+1, c.views, whole, static)
	c.views++
	c.emit("cast", "", static, "to")
}

func (c *chain) print() {
	var indices []string
	for d := range c.shape {
		c.line("%%d%d = arith.constant %[1]d : index", d)
		c.line("%%size%d = memref.dim %%v%d, %%d%[1]d : %[3]s", d, c.views, c.typeOf())
		c.line("scf.for %%i%d = %%zero to %%size%[1]d step %%one {", d)
		indices = append(indices, fmt.Sprint("%i", d))
	}
	c.line("%%x = memref.load %%v%d[%s] : %s", c.views, strings.Join(indices, ", "), c.typeOf())
	c.text.WriteString("func.call @show(%x) : (i32) -> ()\n" + strings.Repeat("}\n", len(c.shape)) + "return\n}\n")
}

func randomChain(t *rapid.T, name string) (text string, elements []int) {
	c := &chain{t: t, model: model{shape: []int{4, 6, 8}}, dynamic: make([]bool, 3)}
	for n := range 4 * 6 * 8 {
		c.elements = append(c.elements, n)
	}
	c.line("func.func @%s(%%all: memref<4x6x8xi32>, %%zero: index) {", name)
	c.line("%%one = arith.constant 1 : index")
	c.line("%%v0 = memref.cast %%all : memref<4x6x8xi32> to %s", c.typeOf())
	steps := []func(){c.subview, c.transpose, c.expand, c.collapse, c.restate, c.subview}
	for range rapid.IntRange(2, 5).Draw(t, "views") {
		rapid.SampledFrom(steps).Draw(t, "view")()
	}
	c.print()
	return c.text.String(), c.elements
}

const chainsPrelude = `
func.func private @printI64(i64)
func.func private @printNewline()
func.func @show(%x: i32) {
  %wide = arith.extsi %x : i32 to i64
  call @printI64(%wide) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}
func.func @main() {
  %zero = arith.constant 0 : index
  %all = memref.alloc() : memref<4x6x8xi32>
  %line = memref.collapse_shape %all [[0, 1, 2]] : memref<4x6x8xi32> into memref<192xi32>
  affine.for %i = 0 to 192 {
    %n = arith.index_cast %i : index to i32
    affine.store %n, %line[%i] : memref<192xi32>
  }
`

func TestChainsOfViewsSelectWhatBruteForceDoes(t *testing.T) {
	main, functions := chainsPrelude, ""
	var want []string
	for seed := range 200 {
		name := fmt.Sprint("chain", seed)
		functions += rapid.Custom(func(t *rapid.T) string {
			text, elements := randomChain(t, name)
			want = append(want, strings.Fields(strings.Trim(fmt.Sprint(elements), "[]"))...)
			return text
		}).Example(seed)
		main += "call @" + name + "(%all, %zero) : (memref<4x6x8xi32>, index) -> ()\n"
	}
	printed := executed(t, main+"return\n}\n"+functions)
	if diff := cmp.Diff(want, strings.Fields(printed)); diff != "" {
		t.Errorf("(-brute force +lowered):\n%.2000s", diff)
	}
}
