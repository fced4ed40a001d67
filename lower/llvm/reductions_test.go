package llvm_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/oracle"
)

// TestReductionsRoundAsUpstreamsDo runs random sums of floats both ways, and compares the bits.
func TestReductionsRoundAsUpstreamsDo(t *testing.T) {
	t.Parallel()
	oracle.Need(t, "mlir-opt-22")
	cases := make([]*vectorCase, 60)
	for n := range cases {
		c := &vectorCase{Rand: rand.New(rand.NewPCG(2, uint64(n))), floats: true}
		[]func(){c.contraction, c.contraction, c.multiReduction, c.outerProduct}[n%4]()
		cases[n] = c
	}
	program := programOf(cases)
	got := strings.Split(executed(t, program), "\n")
	want := strings.Split(oracle.Execute(t, oracle.UpstreamLLVM(t, program, nil), "-O0"), "\n")
	for n, c := range cases {
		if got[n] != want[n] {
			t.Errorf("case %d printed %s, want %s:\n%s", n, got[n], want[n], &c.code)
		}
	}
}

// kinds gives the meaning of each combining kind, on numbers that are not negative.
var kinds = []struct {
	name    string
	combine func(x, y int) int
}{
	{"add", func(x, y int) int { return x + y }},
	{"xor", func(x, y int) int { return x ^ y }},
	{"and", func(x, y int) int { return x & y }},
	{"or", func(x, y int) int { return x | y }},
	{"minsi", func(x, y int) int { return min(x, y) }},
	{"minui", func(x, y int) int { return min(x, y) }},
	{"maxsi", func(x, y int) int { return max(x, y) }},
	{"maxui", func(x, y int) int { return max(x, y) }},
}

func (c *vectorCase) kind() (name string, combine func(x, y int) int) {
	kind := kinds[c.IntN(len(kinds))]
	if c.floats {
		kind = kinds[0]
	}
	return kind.name, kind.combine
}

// typeOf returns the type of an operand: a scalar if there is no shape.
func (c *vectorCase) typeOf(shape []int) string {
	element := "i32"
	if c.floats {
		element = "f32"
	}
	if len(shape) == 0 {
		return element
	}
	return shaped("vector", shape, element)
}

// operand returns random numbers of the type that typeOf gives. Floats are sevenths, so that their sums round.
func (c *vectorCase) operand(shape []int) lanes {
	v := c.random(shape, 100)
	if c.floats {
		t := shaped("vector", shape, "f32")
		whole := c.let("arith.sitofp %s : %s to %s", v.name, v.typ(), t)
		v.name = c.let("arith.divf %s, %s : %s", whole, c.let("arith.constant dense<7.0> : %s", t), t)
	}
	if len(shape) == 0 {
		scalar := c.typeOf(nil)
		v.name = c.let("vector.extract %s[] : %s from vector<%s>", v.name, scalar, scalar)
	}
	return v
}

// accumulate prints the result of an op, which it may mask. At each point of a space, the op
// updates the element of acc that has the kept coordinates.
func (c *vectorCase) accumulate(op string, space, kept []int, acc lanes, update func(old int, point []int) int) {
	t := c.typeOf(acc.shape)
	on := tabulate(space, func([]int) int { return 1 })
	if c.IntN(3) == 0 {
		on = c.random(space, 2)
		maskType := shaped("vector", space, "i1")
		mask := c.let("arith.trunci %s : %s to %s", on.name, on.typ(), maskType)
		op = fmt.Sprintf("vector.mask %s { %s } : %s -> %s", mask, op, maskType, t)
	}
	result := tabulate(acc.shape, func(at []int) int {
		value := acc.at(at)
		for _, point := range pointsOf(space) {
			if slices.Equal(pick(point, kept), at) && on.at(point) == 1 {
				value = update(value, point)
			}
		}
		return value
	})
	result.name = c.let("%s", op)
	if len(acc.shape) == 0 {
		result.name = c.let("vector.broadcast %s : %s to vector<%s>", result.name, t, t)
	}
	if c.floats {
		floats := shaped("vector", acc.shape, "f32")
		result.name = c.let("arith.bitcast %s : %s to %s", result.name, floats, result.typ())
	}
	c.print(result)
}

func pick(all, dims []int) (some []int) {
	for _, d := range dims {
		some = append(some, all[d])
	}
	return some
}

func (c *vectorCase) multiReduction() {
	v := c.operand(c.shape(1 + c.IntN(3)))
	dims := c.Perm(len(v.shape))
	count := 1 + c.IntN(len(dims))
	reduced, kept := dims[:count], slices.Sorted(slices.Values(dims[count:]))
	acc := c.operand(pick(v.shape, kept))
	kind, combine := c.kind()
	op := fmt.Sprintf("vector.multi_reduction <%s>, %s, %s [%s] : %s to %s",
		kind, v.name, acc.name, ir.Join(reduced), c.typeOf(v.shape), c.typeOf(acc.shape))
	c.accumulate(op, v.shape, kept, acc, func(old int, point []int) int { return combine(old, v.at(point)) })
}

func (c *vectorCase) contraction() {
	const lhs, rhs, acc = 0, 1, 2
	space := c.shape(1 + c.IntN(4))
	iterators := slices.Repeat([]string{`"parallel"`}, len(space))
	dims := make([][]int, 3)
	for i, d := range c.Perm(len(space)) {
		followers := [][]int{{lhs, rhs}, {lhs, acc}, {rhs, acc}, {lhs, rhs, acc}}[min(i, 1)*c.IntN(4)]
		if !slices.Contains(followers, acc) {
			iterators[d] = `"reduction"`
		}
		for _, operand := range followers {
			dims[operand] = slices.Insert(dims[operand], c.IntN(len(dims[operand])+1), d)
		}
	}
	var maps []*ir.AffineMap
	var v []lanes
	for _, followed := range dims {
		m := &ir.AffineMap{Dims: len(space)}
		for _, d := range followed {
			m.Results = append(m.Results, ir.Dim(d))
		}
		maps = append(maps, m)
		v = append(v, c.operand(pick(space, followed)))
	}
	kind, combine := c.kind()
	op := fmt.Sprintf("vector.contract {indexing_maps = [%s], iterator_types = [%s], kind = #vector.kind<%s>} ",
		ir.Join(maps), ir.Join(iterators), kind)
	op += fmt.Sprintf("%s, %s, %s : %s, %s into %s", v[lhs].name, v[rhs].name, v[acc].name,
		c.typeOf(v[lhs].shape), c.typeOf(v[rhs].shape), c.typeOf(v[acc].shape))
	c.accumulate(op, space, dims[acc], v[acc], func(old int, point []int) int {
		return combine(old, v[lhs].at(pick(point, dims[lhs]))*v[rhs].at(pick(point, dims[rhs])))
	})
}

func (c *vectorCase) outerProduct() {
	space := c.shape(1 + c.IntN(2))
	lhs, rhs, acc := c.operand(space[:1]), c.operand(space[1:]), c.operand(space)
	kind, combine := c.kind()
	op := fmt.Sprintf("vector.outerproduct %s, %s, %s {kind = #vector.kind<%s>} : %s, %s",
		lhs.name, rhs.name, acc.name, kind, c.typeOf(lhs.shape), c.typeOf(rhs.shape))
	c.accumulate(op, space, []int{0, 1}[:len(space)], acc, func(old int, point []int) int {
		return combine(old, lhs.at(point[:1])*rhs.at(point[1:]))
	})
}

func (c *vectorCase) scan() {
	v := c.random(c.shape(1+c.IntN(3)), 100)
	dim, inclusive := c.IntN(len(v.shape)), c.IntN(2) == 0
	without := func(all []int) []int { return slices.Delete(slices.Clone(all), dim, dim+1) }
	initial := c.random(without(v.shape), 100)
	kind, combine := c.kind()
	dest := tabulate(v.shape, func(point []int) int {
		terms := c.ints(point[dim]+1, func(i int) int { return v.at(slices.Insert(without(point), dim, i)) })
		if !inclusive {
			terms = slices.Insert(terms[:point[dim]], 0, initial.at(without(point)))
		}
		for _, term := range terms[1:] {
			terms[0] = combine(terms[0], term)
		}
		return terms[0]
	})
	last := tabulate(initial.shape, func(point []int) int { return dest.at(slices.Insert(point, dim, v.shape[dim]-1)) })
	dest.name, last.name = "%dest", "%last"
	fmt.Fprintf(&c.code, "%%dest, %%last = vector.scan <%s>, %s, %s {inclusive = %t, reduction_dim = %d} : %s, %s\n",
		kind, v.name, initial.name, inclusive, dim, v.typ(), initial.typ())
	c.print([]lanes{dest, last}[c.IntN(2)])
}
