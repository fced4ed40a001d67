package describe

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/analysis/values/origin"
)

// elements counts those of a shape, as in "12 elements".
func elements(sizes []formula) string {
	count := layout.Product(math, sizes)
	if count.is(1) {
		return "1 element"
	}
	return count.String() + " elements"
}

func extent(t *ir.MemRef, o *origin.Origin[formula]) string {
	count, text := layout.Product(math, o.View.Sizes), elements(o.View.Sizes)
	each, sized := layout.ElementBytes(t.Element)
	if !sized {
		return text
	}
	text += ", " + bytesText(math.Mul(math.Const(each), count), false)
	if reach, known := span(o.View); o.Strided && known && !math.Equal(reach, count) {
		text += ", spread over " + math.Mul(math.Const(each), reach).String() + " bytes"
	}
	return text
}

// span returns the number of elements from the lowest that the view touches to the highest.
func span(view layout.View[formula]) (reach formula, known bool) {
	reach = math.Const(1)
	for i, stride := range view.Strides {
		if n, static := stride.static(); static && n < 0 {
			stride = math.Const(-n)
		}
		reach = math.Add(reach, math.Mul(math.Add(view.Sizes[i], math.Const(-1)), stride))
	}
	return reach, len(reach) <= 2 && !slices.Contains(reach.names(), "?") // a longer formula helps nobody
}

func contiguity(view layout.View[formula]) string {
	dense := layout.RowMajor(math, view.Sizes).Strides
	packed := func(i int) bool { return view.Sizes[i].is(1) || math.Equal(view.Strides[i], dense[i]) }
	inner := len(dense)
	for inner > 0 && packed(inner-1) {
		inner--
	}
	reach, _ := span(view)
	spare, counted := math.Add(reach, math.Mul(math.Const(-1), layout.Product(math, view.Sizes))).static()
	_, axes, _ := axesOf(view)
	switch last := len(dense) - 1; {
	case inner == 0:
		return "; contiguous"
	case counted && spare < 0:
		return "; some share an address"
	case inner <= last && !view.Sizes[last].is(1):
		return "; rows are contiguous"
	case last == 1 && view.Strides[0].is(1) && !view.Sizes[0].is(1):
		return "; columns are contiguous"
	case len(axes) == 1 && axes[0].stride == 1:
		return "; without gaps, but not in row-major order"
	case slices.ContainsFunc(view.Strides, isDynamic):
		return ""
	}
	return "; not contiguous"
}
