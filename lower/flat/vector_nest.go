package flat

import (
	"iter"
	"slices"

	"memref-lsp/analysis/ir"
)

// reductionNest is an unrolled loop nest that combines a term at each of its points into an
// accumulator. One iterator is not unrolled but runs along the lanes of each instruction.
// The terms of one result are combined in the order of the iterators, whichever that is.
type reductionNest struct {
	b     *Builder
	kind  combiningKind
	space *ir.Vector // has a dimension for each iterator
	kept  []int      // the iterator of each dimension of the accumulator
	lanes int        // the iterator along the lanes: the last kept one, or one that is reduced
}

// newReductionNest runs the lanes along a reduced iterator if that is the last dimension of all operands.
func (b *Builder) newReductionNest(kind combiningKind, space *ir.Vector, kept []int, last ...int) *reductionNest {
	n := &reductionNest{b: b, kind: kind, space: space, kept: kept}
	reduced := n.reduced()
	switch scalable := slices.Index(space.Scalable, true); {
	case scalable >= 0:
		n.lanes = scalable
	case len(reduced) == 0:
		n.lanes = kept[len(kept)-1]
	case len(kept) == 0 || !slices.ContainsFunc(last, func(d int) bool { return d != reduced[len(reduced)-1] }):
		n.lanes = reduced[len(reduced)-1]
	default:
		n.lanes = kept[len(kept)-1]
	}
	if slices.Contains(space.Scalable[n.lanes+1:], true) || slices.Contains(kept[:max(len(kept)-1, 0)], n.lanes) {
		b.Refuse("it would have to unroll a scalable dimension, whose length is known only at run time")
	}
	return n
}

func (n *reductionNest) reduced() (iterators []int) {
	for d := range n.space.Rank() {
		if !slices.Contains(n.kept, d) {
			iterators = append(iterators, d)
		}
	}
	return iterators
}

// rowType returns the type of a row along the lanes.
func (n *reductionNest) rowType(element ir.Type) *ir.Vector {
	return n.b.RowType(ir.NewVector(n.space.Shape[n.lanes:][:1], n.space.Scalable[n.lanes:][:1], element))
}

// rowsOf returns what gives the row of an operand that starts at a point. Its d-th dimension follows iterators[d].
func (n *reductionNest) rowsOf(v vector, iterators []int) func(point []int64) *Value {
	for d, iterator := range iterators {
		if v.Scalable[d] != n.space.Scalable[iterator] {
			n.b.Refuse("a dimension of %s is scalable in only some of the operands", v.Vector)
		}
	}
	known := map[int64]*Value{}
	at := make([]int64, v.Rank())
	return func(point []int64) *Value {
		for d, iterator := range iterators {
			at[d] = point[iterator]
		}
		first := numberOf(at, v.Shape)
		if known[first] == nil {
			known[first] = n.b.rowAlong(v, slices.Index(iterators, n.lanes), at, n.rowType(v.Element))
		}
		return known[first]
	}
}

// rowAlong returns the lanes of v from a position on along a dimension, or one lane repeated if that is -1.
func (b *Builder) rowAlong(v vector, dim int, from []int64, t *ir.Vector) *Value {
	if dim < 0 {
		return b.Broadcast(t, b.scalar(v.at(from)))
	}
	b.Spend(Lanes(t))
	at, lanes := slices.Clone(from), make([]laneRef, t.Len())
	for i := range lanes {
		at[dim] = int64(i)
		lanes[i] = v.at(at)
	}
	return b.collect(t, lanes)
}

// maskRows is like rowsOf, for the mask around the current op. Without one, all lanes are on.
func (n *reductionNest) maskRows() func(point []int64) *Value {
	if mask, masked := n.b.enclosingMask(); masked {
		return n.rowsOf(mask, countTo(n.space.Rank()))
	}
	all := Int(n.rowType(ir.I1), 1)
	return func([]int64) *Value { return all }
}

// sweep moves a point through all values of the given iterators, but for the one along the lanes.
func (n *reductionNest) sweep(point []int64, iterators []int) iter.Seq[int] {
	iterators = slices.DeleteFunc(slices.Clone(iterators), func(d int) bool { return d == n.lanes })
	shape := mapped(iterators, func(d int) int64 { return n.space.Shape[d] })
	return func(yield func(int) bool) {
		for number, at := range positions(shape) {
			n.b.Spend(1)
			for i, d := range iterators {
				point[d] = at[i]
			}
			if !yield(number) {
				return
			}
		}
	}
}

// reduce returns the parts of an accumulator of type t, given their first values and the row of terms at each point.
func (n *reductionNest) reduce(t ir.Type, acc []*Value, terms func(point []int64) *Value) []*Value {
	if slices.Contains(n.kept, n.lanes) {
		return n.reduceAcrossRows(acc, terms)
	}
	v, isVector := t.(*ir.Vector)
	if !isVector {
		return n.reduceWithinRows(acc, terms)
	}
	return n.b.rowsOfScalars(v, n.reduceWithinRows(n.b.scalarsOf(vector{v, acc}), terms))
}

func (n *reductionNest) reduceAcrossRows(rows []*Value, terms func([]int64) *Value) []*Value {
	b, masks := n.b, n.maskRows()
	return n.fold(rows, func(row *Value, point []int64) *Value {
		return b.Select(masks(point), b.Combine(n.kind.pair, row, terms(point)), row)
	})
}

func (n *reductionNest) reduceWithinRows(scalars []*Value, terms func([]int64) *Value) []*Value {
	masks := n.maskRows()
	return n.fold(scalars, func(scalar *Value, point []int64) *Value {
		return n.b.reduceRow(n.kind, terms(point), masks(point), scalar)
	})
}

// fold updates each of the rows or scalars of an accumulator at each of its points.
func (n *reductionNest) fold(acc []*Value, update func(old *Value, point []int64) *Value) []*Value {
	acc = slices.Clone(acc)
	point, reduced := make([]int64, n.space.Rank()), n.reduced()
	for i := range n.sweep(point, n.kept) {
		for range n.sweep(point, reduced) {
			acc[i] = update(acc[i], point)
		}
	}
	return acc
}

// countTo returns 0, 1 and so on, without n.
func countTo(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
