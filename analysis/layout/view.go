// Package layout is the one calculation of sizes, strides and offsets. It is
// generic in the kind of number, so the verifier runs it on [ir.Extent], a hover
// on formulas, and a lowering on the values of the code that it emits.
package layout

import "slices"

// Arithmetic is a kind of number. Its operations fold what they can.
type Arithmetic[N any] interface {
	Const(n int64) N
	Add(a, b N) N
	Mul(a, b N) N
}

// View says where a memref's elements are: element [i, j] is number
// Offset + i*Strides[0] + j*Strides[1] of its buffer.
type View[N any] struct {
	Offset         N
	Sizes, Strides []N
}

// RowMajor returns the dense view of the given sizes, which is the identity layout.
func RowMajor[N any](a Arithmetic[N], sizes []N) View[N] {
	return View[N]{a.Const(0), sizes, denseStrides(a, sizes, a.Const(1))}
}

func denseStrides[N any](a Arithmetic[N], sizes []N, innermost N) []N {
	strides := make([]N, len(sizes))
	for i := range slices.Backward(sizes) {
		strides[i] = innermost
		if i+1 < len(sizes) {
			strides[i] = a.Mul(strides[i+1], sizes[i+1])
		}
	}
	return strides
}

// Product multiplies numbers, such as sizes to get the number of elements.
func Product[N any](a Arithmetic[N], factors []N) N {
	product := a.Const(1)
	for _, factor := range factors {
		product = a.Mul(product, factor)
	}
	return product
}

// Element returns the position in the buffer of the element at the given indices.
func (v View[N]) Element(a Arithmetic[N], indices []N) N {
	sum := a.Const(0)
	for i, index := range indices {
		sum = a.Add(sum, a.Mul(index, v.Strides[i]))
	}
	return a.Add(sum, v.Offset)
}

// Subview returns the view that memref.subview selects, before any rank reduction.
func (v View[N]) Subview(a Arithmetic[N], offsets, sizes, steps []N) View[N] {
	strides := make([]N, len(steps))
	for i, step := range steps {
		strides[i] = a.Mul(v.Strides[i], step)
	}
	return View[N]{v.Element(a, offsets), sizes, strides}
}

// Without returns the view less the dimensions marked as dropped.
func (v View[N]) Without(dropped []bool) View[N] {
	var kept []int64
	for i, drop := range dropped {
		if !drop {
			kept = append(kept, int64(i))
		}
	}
	return v.Permute(kept)
}

// Permute returns the view whose i-th dimension is dimension order[i] of v.
func (v View[N]) Permute(order []int64) View[N] {
	permuted := View[N]{v.Offset, make([]N, len(order)), make([]N, len(order))}
	for i, dim := range order {
		permuted.Sizes[i], permuted.Strides[i] = v.Sizes[dim], v.Strides[dim]
	}
	return permuted
}

// Expand returns the view of the given sizes in which groups[i] lists the dimensions made from dimension i.
func (v View[N]) Expand(a Arithmetic[N], groups [][]int64, sizes []N) View[N] {
	if len(groups) == 0 {
		return View[N]{v.Offset, sizes, denseStrides(a, sizes, a.Const(1))}
	}
	expanded := View[N]{Offset: v.Offset, Sizes: sizes}
	for i, group := range groups {
		next := len(expanded.Strides)
		expanded.Strides = append(expanded.Strides, denseStrides(a, sizes[next:][:len(group)], v.Strides[i])...)
	}
	return expanded
}

// Collapse returns the view in which dimension i merges the dimensions in groups[i].
// stride picks a group's stride: that of its innermost dimension whose size is
// not 1, which a kind of number may or may not be able to tell.
func (v View[N]) Collapse(a Arithmetic[N], groups [][]int64, stride func(group View[N]) N) View[N] {
	collapsed := View[N]{Offset: v.Offset}
	for _, dims := range groups {
		group := v.Permute(dims)
		collapsed.Sizes = append(collapsed.Sizes, Product(a, group.Sizes))
		if len(dims) == 0 {
			collapsed.Strides = append(collapsed.Strides, a.Const(1))
			continue
		}
		collapsed.Strides = append(collapsed.Strides, stride(group))
	}
	return collapsed
}
