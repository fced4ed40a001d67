package origin

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// merge returns what holds for a value whichever of its sources it comes from.
func (t *Tracer[N]) merge(own *Origin[N], sources []*ir.Use) *Origin[N] {
	var first *Origin[N]
	sameBuffer, sameKind, sameSizes, samePlace := true, true, true, true
	for _, use := range sources {
		from, other := t.At(use), first
		switch {
		case from.Buffer == own.Buffer: // it has come around a loop
			other = own
		case first == nil:
			first = from
			continue
		default:
			sameBuffer = sameBuffer && first.SameBuffer(from)
			sameKind = sameKind && first.Kind == from.Kind
		}
		sameSizes = sameSizes && t.sameSizes(from, other)
		samePlace = samePlace && t.samePlace(from, other)
	}
	if first == nil || first.Buffer == nil {
		return own
	}
	merged := *own
	if sameBuffer {
		merged.takeBuffer(first)
		merged.Shift = first.Shift
		merged.Placed = first.Placed && samePlace
	}
	if sameKind && first.Kind != Unknown {
		merged.Kind, merged.Maker = first.Kind, first.Maker
	}
	switch {
	case sameSizes && samePlace:
		merged.View, merged.Ranked, merged.Strided = first.View, first.Ranked, first.Strided
	case sameSizes && own.Ranked:
		merged.View.Sizes = first.View.Sizes
	}
	return &merged
}

func (t *Tracer[N]) sameSizes(a, b *Origin[N]) bool {
	return a.Ranked && b.Ranked && slices.EqualFunc(a.View.Sizes, b.View.Sizes, t.numbers.Equal)
}

func (t *Tracer[N]) samePlace(a, b *Origin[N]) bool {
	equal := t.numbers.Equal
	return a.Strided && b.Strided && a.Placed == b.Placed && equal(a.Shift, b.Shift) &&
		equal(a.View.Offset, b.View.Offset) && slices.EqualFunc(a.View.Strides, b.View.Strides, equal)
}
