package values

import (
	"math/bits"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/values/linear"
	"memref-lsp/analysis/values/origin"
	"memref-lsp/parser/source"
)

// InductionVariable is one dimension of a counted loop.
type InductionVariable struct {
	Value linear.Form
	Self  linear.Loops // empty if loops nest too deep to tell them apart
	Trips int64        // the fewest that it makes
	Room  linear.Form  // it makes a trip unless this is negative
	Never bool         // it makes none
	Guard linear.Loops // the induction variables that decide whether it makes any
	Span  source.Span
}

// loopRange is the bounds of an induction variable: the largest of lower, and the smallest of upper.
type loopRange struct {
	lower, upper []form
	step         form
}

// LoopsAround returns the induction variables that a value defined in a region may vary with.
func (a *Analysis) LoopsAround(region *ir.Region) linear.Loops {
	op := region.Op
	if op.Block == nil || op.Has(ir.Isolated) {
		return 0
	}
	if around, ok := a.around[region]; ok {
		return around
	}
	around := a.LoopsAround(op.Block.Region)
	if a.Understood(op) {
		depth := bits.Len64(uint64(around)) + op.InductionVariables()
		around = 1<<depth - 1
	}
	a.around[region] = around
	return around
}

// InductionVariables returns those of a valid loop, and nil for any other op.
func (a *Analysis) InductionVariables(loop *ir.Op) []InductionVariable {
	if loop.Interfaces().Loop == nil || !a.Understood(loop) {
		return nil
	}
	if known, ok := a.loops[loop]; ok {
		return known
	}
	ranges := a.ranges(loop)
	outer := bits.Len64(uint64(a.LoopsAround(loop.Block.Region)))
	variables := make([]InductionVariable, len(ranges))
	for i, r := range ranges {
		span := loop.NameSpan()
		if body := loop.Regions[0].Entry(); body != nil && i < len(body.Args) {
			span = body.Args[i].Span()
		}
		variables[i] = a.inductionVariable(r, 1<<(outer+i), span)
	}
	a.loops[loop] = variables
	return variables
}

func (a *Analysis) inductionVariable(r loopRange, self linear.Loops, span source.Span) InductionVariable {
	v := InductionVariable{Self: self, Span: span, Trips: 1}
	for _, lower := range r.lower {
		for _, upper := range r.upper {
			length := a.Sub(upper, lower)
			v.Never = v.Never || length.AtMost(0)
			if !length.AtLeast(1) {
				v.Trips = 0
				v.Guard = v.Guard.With(length.Depends())
			}
		}
	}
	first := fold(a.Max, r.lower)
	room := a.Plus(a.Sub(fold(a.Min, r.upper), first), -1)
	v.Room = room
	if step, static := r.step.Static(); !static || step < 1 {
		v.Value = a.Add(first, a.UnknownStep(self, r.step.Depends(), room, span))
		return v
	}
	last := a.FloorDiv(room, r.step)
	if least, ok := last.Floor(); ok && least > 0 {
		v.Trips = max(least, least+1) // which may overflow
	}
	v.Value = first
	if !last.Is(0) {
		v.Value = a.Add(first, a.Mul(a.Induction(self, last, span), r.step))
	}
	return v
}

func (a *Analysis) ranges(op *ir.Op) (ranges []loopRange) {
	loop := op.Def.Loop
	if loop.Affine != nil {
		for _, l := range loop.Affine(op) {
			ranges = append(ranges, loopRange{a.affineBound(l.Lower), a.affineBound(l.Upper), a.Const(l.Step)})
		}
		return ranges
	}
	lower := origin.Resolve(a, op.List(loop.Lower))
	upper := origin.Resolve(a, op.List(loop.Upper))
	unsigned := loop.Unsigned != "" && op.Flag(loop.Unsigned)
	for i, step := range origin.Resolve(a, op.List(loop.Step)) {
		if unsigned && (!lower[i].AtLeast(0) || !upper[i].AtLeast(0)) {
			depends := lower[i].Depends().With(upper[i].Depends())
			lower[i] = a.Algebra.Unknown(depends)
			upper[i] = a.Algebra.Unknown(depends)
		}
		ranges = append(ranges, loopRange{lower[i : i+1], upper[i : i+1], step})
	}
	return ranges
}

func (a *Analysis) affineBound(bound ir.AffineBound) []form {
	results := a.Apply(bound.Map, a.OfAll(bound.Operands))
	if len(results) == 0 || len(results) > maxBasis {
		return []form{a.Algebra.Unknown(linear.All)}
	}
	return results
}
