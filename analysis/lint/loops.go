package lint

import (
	"math/bits"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lint/linear"
	"memref-lsp/analysis/origin"
	"memref-lsp/parser/source"
)

// counter is one dimension of a counted loop.
type counter struct {
	value form
	self  linear.Counters // empty if loops nest too deep to tell them apart
	trips int64           // the fewest that it makes
	never bool            // it makes none
	guard linear.Counters // the counters that decide whether it makes any
	span  source.Span
}

// loopRange is the bounds of a counter: the largest of lower, and the smallest of upper.
type loopRange struct {
	lower, upper []form
	step         form
}

// counterCount returns how many of the first arguments of a valid op's body are counters.
func counterCount(op *ir.Op) int {
	switch op.Name() {
	case "scf.for", "affine.for":
		return 1
	case "scf.parallel":
		return len(op.Operands("step"))
	case "scf.forall":
		return len(op.Ints("staticStep"))
	case "affine.parallel":
		return len(op.Ints("steps"))
	}
	return 0
}

// countersAround returns the counters that a value defined in a region may vary with.
func (n *numbers) countersAround(region *ir.Region) linear.Counters {
	op := region.Op
	if op.Block == nil || op.Has(ir.Isolated) {
		return 0
	}
	around, ok := n.around[region]
	if !ok {
		if around = n.countersAround(op.Block.Region); n.Understood(op) {
			around = 1<<(bits.Len64(uint64(around))+counterCount(op)) - 1
		}
		n.around[region] = around
	}
	return around
}

// counters returns those of a valid loop.
func (n *numbers) counters(loop *ir.Op) []counter {
	if known, ok := n.loops[loop]; ok {
		return known
	}
	ranges := n.ranges(loop)
	outer := bits.Len64(uint64(n.countersAround(loop.Block.Region)))
	counters := make([]counter, len(ranges))
	for i, r := range ranges {
		span := loop.NameSpan()
		if body := loop.Regions[0].Entry(); body != nil && i < len(body.Args) {
			span = body.Args[i].Span()
		}
		counters[i] = n.counter(r, 1<<(outer+i), span)
	}
	n.loops[loop] = counters
	return counters
}

func (n *numbers) counter(r loopRange, self linear.Counters, span source.Span) counter {
	c := counter{self: self, span: span, trips: 1}
	for _, lower := range r.lower {
		for _, upper := range r.upper {
			length := n.Sub(upper, lower)
			if c.never = c.never || length.AtMost(0); !length.AtLeast(1) {
				c.trips, c.guard = 0, c.guard|length.Depends()
			}
		}
	}
	first := fold(n.Max, r.lower)
	room := n.Plus(n.Sub(fold(n.Min, r.upper), first), -1)
	if step, static := r.step.Static(); !static || step < 1 {
		c.value = n.Add(first, n.Rising(self, r.step.Depends(), room, span))
		return c
	}
	last := n.FloorDiv(room, r.step)
	if least, ok := last.Floor(); ok && least > 0 {
		c.trips = max(least, least+1) // which may overflow
	}
	if c.value = first; !last.Is(0) {
		c.value = n.Add(first, n.Mul(n.Counter(self, last, span), r.step))
	}
	return c
}

func (n *numbers) ranges(loop *ir.Op) (ranges []loopRange) {
	if loop.Dialect() == "affine" {
		bound := func(b dialect.AffineBound) []form {
			if results := n.apply(b.Map, n.all(b.Operands)); len(results) > 0 && len(results) <= maxBasis {
				return results
			}
			return []form{n.Algebra.Unknown(linear.All)}
		}
		for _, l := range dialect.AffineLoops(loop) {
			ranges = append(ranges, loopRange{bound(l.Lower), bound(l.Upper), n.Const(l.Step)})
		}
		return ranges
	}
	list := func(operands, suffix string) []form {
		if loop.Is("scf.forall") {
			return origin.Resolve(n, loop.Mixed("dynamic"+suffix, "static"+suffix))
		}
		return n.all(loop.Operands(operands))
	}
	lower, upper := list("lowerBound", "LowerBound"), list("upperBound", "UpperBound")
	for i, step := range list("step", "Step") {
		if loop.Flag("unsignedCmp") && (!lower[i].AtLeast(0) || !upper[i].AtLeast(0)) {
			depends := lower[i].Depends() | upper[i].Depends()
			lower[i], upper[i] = n.Algebra.Unknown(depends), n.Algebra.Unknown(depends)
		}
		ranges = append(ranges, loopRange{lower[i : i+1], upper[i : i+1], step})
	}
	return ranges
}
