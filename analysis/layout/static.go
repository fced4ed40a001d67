package layout

import (
	"math/bits"
	"slices"

	"memref-lsp/analysis/ir"
)

// Static is what a type says of a view.
type Static = View[ir.Extent]

// Extents is the arithmetic of types. What overflows is dynamic.
var Extents Arithmetic[ir.Extent] = extents{}

type extents struct{}

func (extents) Const(n int64) ir.Extent { return ir.Static(n) }

func (extents) Add(a, b ir.Extent) ir.Extent {
	sum, _ := a.Add(b)
	return sum
}

func (extents) Mul(a, b ir.Extent) ir.Extent {
	product, _ := a.Mul(b)
	return product
}

// Of returns the view that a type describes, unless its layout is not strided.
func Of(t *ir.MemRef) (view Static, strided bool) {
	switch l := t.Layout.(type) {
	case nil:
		return identity(t.Shape), true
	case *ir.Strided:
		return Static{l.Offset, t.Shape, l.Strides}, true
	case *ir.AffineMap:
		return ofMap(l, t.Shape)
	}
	return Static{}, false
}

// identity is RowMajor, but for MLIR's habit of calling strides past a size of 0 dynamic.
func identity(shape []ir.Extent) Static {
	view := RowMajor(Extents, shape)
	for i, stride := range view.Strides {
		if stride.Is(0) {
			view.Strides[i] = ir.Dynamic
		}
	}
	return view
}

// ofMap finds the strides of a map that is a sum of dimensions times constants or symbols.
func ofMap(m *ir.AffineMap, shape []ir.Extent) (view Static, strided bool) {
	if len(m.Results) != 1 {
		return Static{}, false
	}
	view = Static{ir.Static(0), shape, slices.Repeat([]ir.Extent{ir.Static(0)}, len(shape))}
	var add func(e *ir.Expr, factor ir.Extent) bool
	add = func(e *ir.Expr, factor ir.Extent) bool {
		switch {
		case e.Kind == ir.ExprAdd:
			return add(e.Left, factor) && add(e.Right, factor)
		case !e.HasDim:
			view.Offset = Extents.Add(view.Offset, Extents.Mul(extentOf(e), factor))
		case e.Kind == ir.ExprDim:
			view.Strides[e.Value] = Extents.Add(view.Strides[e.Value], factor)
		case e.Kind == ir.ExprMul:
			return add(e.Left, Extents.Mul(extentOf(e.Right), factor))
		default:
			return false
		}
		return true
	}
	strided = add(m.Results[0], ir.Static(1))
	return view, strided
}

func extentOf(e *ir.Expr) ir.Extent {
	if e.Kind == ir.ExprConst {
		return ir.Static(e.Value)
	}
	return ir.Dynamic
}

// Type returns the strided type of a view, with the elements and memory space of like.
func Type(view Static, like *ir.MemRef) *ir.MemRef {
	return ir.NewMemRef(view.Sizes, like.Element, &ir.Strided{Strides: view.Strides, Offset: view.Offset}, like.Space)
}

// Dropped returns which dimensions of a full-rank subview are missing from its
// result, or ok=false if the result is no reduction of it. Only sizes of 1 can
// be dropped; where that leaves a choice, it takes one whose strides match.
func Dropped(full, result Static) (dropped []bool, ok bool) {
	dropped, ok = dropToMatch(full, result, true)
	if ok {
		return dropped, true
	}
	return dropToMatch(full, result, false)
}

// dropToMatch keeps each dimension that could be the result's next.
func dropToMatch(full, result Static, byStride bool) (dropped []bool, ok bool) {
	dropped = make([]bool, len(full.Sizes))
	next := 0
	for i, size := range full.Sizes {
		sizeMatches := next < len(result.Sizes) && size == result.Sizes[next]
		switch {
		case sizeMatches && (!byStride || full.Strides[i] == result.Strides[next]):
			next++
		case size.Is(1):
			dropped[i] = true
		default:
			return nil, false
		}
	}
	return dropped, next == len(result.Sizes)
}

// DropFirstUnits marks the first dimensions of size 1 that must go to leave the given rank, if there are enough.
func DropFirstUnits(sizes []ir.Extent, rank int) (dropped []bool, ok bool) {
	dropped = make([]bool, len(sizes))
	spare := len(sizes) - rank
	for i, size := range sizes {
		if spare > 0 && size.Is(1) {
			dropped[i] = true
			spare--
		}
	}
	return dropped, spare == 0
}

// DroppedSizes is [Dropped] for a tensor, which has only sizes.
func DroppedSizes(full, result []ir.Extent) (dropped []bool, ok bool) {
	return dropToMatch(Static{Sizes: full}, Static{Sizes: result}, false)
}

// Reduced returns the written shape if it is full less some sizes of 1, and else the one that it seems to mean.
func Reduced(full, written []ir.Extent) []ir.Extent {
	if _, ok := DroppedSizes(full, written); ok {
		return written
	}
	if dropped, ok := DropFirstUnits(full, len(written)); ok {
		return RowMajor(Extents, full).Without(dropped).Sizes
	}
	return full
}

// ElementBytes returns the bytes from one element to the next as LLVM lays them
// out on a 64-bit target: at least one, and rounded up to a power of two.
func ElementBytes(t ir.Type) (bytes int64, ok bool) {
	switch t := t.(type) {
	case ir.Int, ir.Float:
		return roundedBytes(int64(ir.BitWidth(t))), true
	case ir.Complex:
		bytes, ok = ElementBytes(t.Element)
		return 2 * bytes, ok
	case *ir.Vector:
		width, row := int64(ir.BitWidth(t.Element)), int64(1)
		if t.Element == ir.Index {
			width = 64
		}
		if t.Rank() > 0 {
			row = t.Shape[t.Rank()-1]
		}
		return t.Len() / row * roundedBytes(row*width), width > 0 && !t.IsScalable()
	case *ir.MemRef:
		return int64(8 * (3 + 2*t.Rank())), true
	case *ir.UnrankedMemRef:
		return 16, true
	}
	return 8, t == ir.Index
}

func roundedBytes(width int64) int64 { return 1 << bits.Len64(uint64(max(width-1, 0)/8)) }

// DroppedUpstream returns the dimensions that MLIR takes a subview to drop. Where
// there is a choice it goes by strides alone, dropping the first dimensions of
// size 1 whose stride the result has fewer of; so it can differ from [Dropped].
func DroppedUpstream(full, result Static) []bool {
	dropped, spare, units := make([]bool, len(full.Sizes)), len(full.Sizes)-len(result.Sizes), 0
	if spare == 0 {
		return dropped
	}
	surplus := map[ir.Extent]int{}
	for i, size := range full.Sizes {
		surplus[full.Strides[i]]++
		if size.Is(1) {
			units++
		}
	}
	for _, stride := range result.Strides {
		surplus[stride]--
	}
	for i, size := range full.Sizes {
		dropped[i] = size.Is(1) && (units == spare || surplus[full.Strides[i]] > 0)
		if dropped[i] {
			surplus[full.Strides[i]]--
		}
	}
	return dropped
}
