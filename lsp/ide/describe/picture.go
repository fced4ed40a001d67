package describe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/layout"
	"memref-lsp/analysis/values/origin"
)

// The most cells that a picture has across and down, and the most steps spent on filling them.
const (
	mostColumns, mostRows = 32, 8 // more rows would not fit VS Code's hover
	mostWork              = 1 << 18
	mostAxes              = 16
	largest               = 1 << 28 // of a size or a stride, so that no product overflows
)

// axis is a dimension of a view, turned to run towards higher addresses.
type axis struct{ size, stride int64 }

func (a axis) isDrawable() bool {
	return 0 < a.size && a.size <= largest && -largest <= a.stride && a.stride <= largest
}

// picture draws the memory around a view as rows of cells. A dynamic offset is
// drawn with its names as 0. It returns nil if there is nothing to see, or no way to know it.
func picture(p place) []string {
	view, names := p.view, p.view.Offset.names()
	if p.width > 1 {
		view.Sizes = append(slices.Clone(view.Sizes), math.Const(p.width))
		view.Strides = append(slices.Clone(view.Strides), math.Const(1))
	}
	first, axes, ok := axesOf(view)
	if !ok {
		return schematic(p)
	}
	if first < 0 || slices.Contains(names, "?") {
		return nil
	}
	g, ok := gridOf(p.buffer, first, axes)
	if !ok {
		if first == 0 && (len(axes) == 0 || len(axes) == 1 && axes[0].stride == 1) {
			return nil // dense, with nothing known around it
		}
		g = gridAround(first, axes)
	}
	cropped := g.crop(first, axes)
	g.scale()
	if !g.coverAll(first, axes) {
		return nil
	}
	rows := g.draw()
	var drawnFor string
	if len(names) > 0 {
		drawnFor = "Drawn for " + strings.Join(names, " = ") + " = 0."
	}
	isPartly := slices.ContainsFunc(rows, func(row string) bool { return strings.Contains(row, "+") })
	caption := strings.Join([]string{drawnFor, g.slice, cropped, g.legend(p.unit, isPartly)}, " ")
	return append([]string{strings.Join(strings.Fields(caption), " ")}, rows...)
}

// axesOf returns the view's lowest position and its axes, widest stride first, with contiguous ones merged.
func axesOf(view layout.View[formula]) (first int64, axes []axis, ok bool) {
	first = view.Offset.constantPart()
	for i := range view.Sizes {
		size, sized := view.Sizes[i].static()
		stride, strided := view.Strides[i].static()
		switch {
		case size == 1 && sized || stride == 0 && strided:
		case !sized || !strided || !axis{size, stride}.isDrawable() || len(axes) > mostAxes:
			return 0, nil, false
		case stride < 0:
			first += (size - 1) * stride
			axes = append(axes, axis{size, -stride})
		default:
			axes = append(axes, axis{size, stride})
		}
	}
	slices.SortFunc(axes, func(a, b axis) int { return cmp.Compare(b.stride, a.stride) })
	for i := len(axes) - 1; i > 0; i-- {
		if inner := axes[i]; axes[i-1].stride == inner.size*inner.stride {
			axes[i-1] = axis{axes[i-1].size * inner.size, inner.stride}
			axes = slices.Delete(axes, i, i+1)
		}
	}
	for _, a := range axes {
		if a.size > largest*largest/a.stride {
			return 0, nil, false
		}
	}
	return first, axes, first < largest*largest
}

// grid is a window on a buffer: rows of elements that start pitch apart.
type grid struct {
	start, rows, columns, pitch int64
	slice                       string // says which part of the buffer it is, if not all

	cellRows, cellColumns int64
	covered               [mostRows][mostColumns]int64 // elements, by cell
	work                  int
}

// gridOf shows a buffer in its own shape: the plane of it that holds the given position.
func gridOf(buffer *origin.Origin[formula], position int64, axes []axis) (g grid, ok bool) {
	if buffer == nil || !buffer.Strided || len(buffer.View.Sizes) == 0 || position < buffer.View.Offset.constantPart() {
		return g, false
	}
	view, rank := buffer.View, len(buffer.View.Sizes)
	number := func(f formula) int64 {
		n, static := f.static()
		ok = ok && static && 0 < n && n <= largest
		return max(n, 1)
	}
	ok = view.Strides[rank-1].is(1)
	g = grid{start: view.Offset.constantPart(), rows: 1, columns: number(view.Sizes[rank-1])}
	g.pitch = g.columns
	if rank == 1 {
		// A flat buffer is cut into the view's own rows.
		if pitch := rowPitch(axes); pitch > 0 && g.columns%pitch == 0 {
			g.rows = g.columns / pitch
			g.columns, g.pitch = pitch, pitch
		}
		return g, ok
	}
	g.rows, g.pitch = number(view.Sizes[rank-2]), number(view.Strides[rank-2])
	var plane []string
	for dim, stride := range view.Strides[:rank-2] {
		index := (position - g.start) / number(stride)
		ok = ok && number(stride) >= number(view.Sizes[dim+1])*number(view.Strides[dim+1]) // else the planes interleave
		g.start += index * number(stride)
		plane = append(plane, fmt.Sprint(index))
	}
	if len(plane) > 0 {
		g.slice = fmt.Sprintf("The slice [%s, :, :] of the buffer.", strings.Join(plane, ", "))
	}
	return g, ok && g.pitch >= g.columns
}

// rowPitch returns the distance between the rows of a view, or 0 if it has none.
func rowPitch(axes []axis) int64 {
	if len(axes) < 2 {
		return 0
	}
	return axes[len(axes)-2].stride
}

// gridAround shows the memory up to the view's last element, in rows of the view's own.
func gridAround(first int64, axes []axis) grid {
	last, pitch := first, int64(0)
	for _, a := range axes[max(len(axes)-2, 0):] {
		last += (a.size - 1) * a.stride
		pitch = max(pitch, a.stride)
	}
	if len(axes) < 2 {
		pitch = last + 1
	}
	g := grid{rows: last/pitch + 1, columns: pitch, pitch: pitch}
	if len(axes) > 2 {
		g.slice = "The first slice of the view."
	}
	return g
}
