package lint

import (
	"cmp"
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser/source"
)

var overlappingCopy = Check{
	Code:     "overlapping-copy",
	Severity: source.Warning,
	Summary:  "The source and the target of a copy are different views that share elements.",
	onOp:     checkOverlap,
}

func checkOverlap(p *pass, op *ir.Op) {
	from, to := copied(op)
	if from == nil {
		return
	}
	a, b := p.At(from), p.At(to)
	if a.Buffer == nil || !a.SameBuffer(b) || !a.Placed || !b.Placed || !a.Strided || !b.Strided {
		return
	}
	gap, fixed := p.Sub(b.View.Offset, a.View.Offset).Static()
	shift, placed := p.Sub(b.Shift, a.Shift).Static()
	size, known := layout.ElementBytes(ir.ElementOf(from.Type))
	if !fixed || !placed || !known || size < 1 || shift%size != 0 || max(gap, -gap, shift, -shift) > largest {
		return
	}
	gap += shift / size
	if gap == 0 && slices.EqualFunc(a.View.Strides, b.View.Strides, p.Equal) {
		return // each element is copied onto itself, which MLIR folds away
	}
	if steps, ok := stepsBetween(a.View, b.View); ok && canSum(steps, gap, new(searchBudget)) {
		d := p.report(to.Span(),
			"%s and %s start %s apart in one buffer and overlap, so the copy may read what it has already overwritten",
			from.Ref(), to.Ref(), source.Count(max(gap, -gap), "element"))
		d.Note(definition(from), "the source is defined here")
		d.Note(definition(to), "the target is defined here")
	}
}

const (
	largest      = 1 << 48 // keeps every sum of the search from overflowing
	searchBudget = 4096
	searchRank   = 16
)

// step may be taken between low and high times.
type step struct{ length, low, high int64 }

// stepsBetween returns the steps, longest first, that sum to the distance
// between the starts of two views just if the views share an element.
func stepsBetween(a, b layout.View[form]) (steps []step, ok bool) {
	for side, view := range []layout.View[form]{a, b} {
		if len(view.Sizes) > searchRank {
			return nil, false
		}
		for dim, size := range view.Sizes {
			count, bounded := size.Floor()
			length, static := view.Strides[dim].Static()
			if !bounded || count < 1 {
				return nil, false
			}
			if !static || length == 0 || max(length, -length) > largest/count {
				continue // index 0 is there whatever the stride
			}
			s := step{length, 0, count - 1}
			if (length < 0) != (side == 1) {
				s.low, s.high = 1-count, 0
			}
			s.length = max(length, -length)
			if i := slices.IndexFunc(steps, func(other step) bool { return other.length == s.length }); i >= 0 {
				steps[i].low += s.low
				steps[i].high += s.high
			} else {
				steps = append(steps, s)
			}
		}
	}
	slices.SortFunc(steps, func(x, y step) int { return cmp.Compare(y.length, x.length) })
	return steps, true
}

// canSum searches for a way to cover a distance, and gives up when its budget is spent.
func canSum(steps []step, distance int64, budget *int) bool {
	if len(steps) == 0 {
		return distance == 0
	}
	var least, most int64
	for _, s := range steps[1:] {
		least += s.low * s.length
		most += s.high * s.length
	}
	s := steps[0]
	from := max(s.low, ir.ExprCeilDiv.Apply(distance-most, s.length))
	to := min(s.high, ir.ExprFloorDiv.Apply(distance-least, s.length))
	for times := from; times <= to && *budget > 0; times++ {
		*budget--
		if canSum(steps[1:], distance-times*s.length, budget) {
			return true
		}
	}
	return false
}
