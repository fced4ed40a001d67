package describe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/layout"
	"memref-lsp/analysis/origin"
)

// The most cells that a picture has across and down, and the most steps spent on filling them.
const (
	mostColumns, mostRows = 32, 12
	mostWork              = 1 << 18
	largest               = 1 << 28 // of a size or a stride, so that no product overflows
)

// axis is a dimension of a view, turned to run towards higher addresses.
type axis struct{ size, stride int64 }

// picture draws the memory around a view as rows of cells. A dynamic offset is
// drawn with its names as 0. It returns nil if there is nothing to see, or no way to know it.
func picture(view layout.View[formula], buffer *origin.Origin[formula]) []string {
	first, axes, ok := axesOf(view)
	if !ok || first < 0 {
		return nil
	}
	g, ok := gridOf(buffer, first)
	if !ok {
		if buffer == nil && first == 0 && (len(axes) == 0 || len(axes) == 1 && axes[0].stride == 1) {
			return nil // dense, and all of its buffer
		}
		g = gridAround(first, axes)
	}
	if g.scale(); !g.cover(first, axes) {
		return nil
	}
	lines := append([]string{""}, g.draw()...)
	var remarks []string
	if _, static := view.Offset.static(); !static {
		remarks = append(remarks, "Drawn for an offset of "+fmt.Sprint(view.Offset.constantPart())+".")
	}
	if g.slice != "" {
		remarks = append(remarks, g.slice)
	}
	if g.cellRows*g.cellColumns > 1 {
		remarks = append(remarks, fmt.Sprintf("A cell is %dx%d elements; + is partly covered.", g.cellRows, g.cellColumns))
	}
	return append(lines, remarks...)
}

// axesOf returns the view's lowest position and its axes, widest stride first, with contiguous ones merged.
func axesOf(view layout.View[formula]) (first int64, axes []axis, ok bool) {
	first = view.Offset.constantPart()
	for i := range view.Sizes {
		size, sized := view.Sizes[i].static()
		stride, strided := view.Strides[i].static()
		switch {
		case size == 1 && sized || stride == 0 && strided:
		case !sized || !strided || size <= 0 || size > largest || stride > largest || stride < -largest || len(axes) > 16:
			return 0, nil, false
		case stride < 0:
			first, axes = first+(size-1)*stride, append(axes, axis{size, -stride})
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
	return first, axes, first < largest*largest
}

// grid is a window on a buffer: rows of elements that start pitch apart.
type grid struct {
	start, rows, columns, pitch int64
	slice                       string // says which part of the buffer it is, if not all

	cellRows, cellColumns int64
	covered               map[[2]int64]int64 // elements, by cell
	work                  int
}

// gridOf shows a buffer in its own shape: the plane of it that holds the given position.
func gridOf(buffer *origin.Origin[formula], position int64) (g grid, ok bool) {
	if buffer == nil || !buffer.Strided || len(buffer.View.Sizes) == 0 {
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
	if g.pitch = g.columns; rank == 1 {
		return g, ok && g.columns <= mostColumns
	}
	g.rows, g.pitch = number(view.Sizes[rank-2]), number(view.Strides[rank-2])
	var plane []string
	for _, stride := range view.Strides[:rank-2] {
		index := (position - g.start) / number(stride)
		g.start, plane = g.start+index*number(stride), append(plane, fmt.Sprint(index))
	}
	if len(plane) > 0 {
		g.slice = fmt.Sprintf("The slice [%s, :, :] of the buffer.", strings.Join(plane, ", "))
	}
	return g, ok && g.pitch >= g.columns
}

// gridAround shows the memory up to the view's last element, in rows of the view's own.
func gridAround(first int64, axes []axis) grid {
	last, pitch := first, int64(0)
	for _, a := range axes[max(len(axes)-2, 0):] {
		last, pitch = last+(a.size-1)*a.stride, max(pitch, a.stride)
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

func (g *grid) scale() {
	g.cellRows, g.cellColumns = (g.rows+mostRows-1)/mostRows, (g.columns+mostColumns-1)/mostColumns
	g.covered = map[[2]int64]int64{}
}

// cover counts the elements of the axes from a position on, and reports whether that took little enough work.
func (g *grid) cover(position int64, axes []axis) bool {
	if len(axes) <= 1 {
		return g.coverRun(position, append(axes, axis{1, 1})[0])
	}
	for i := int64(0); i < axes[0].size && position < g.start+g.rows*g.pitch; i++ {
		if !g.cover(position, axes[1:len(axes):len(axes)]) {
			return false
		}
		position += axes[0].stride
	}
	return true
}

// coverRun takes a cell's worth of the innermost axis at a time.
func (g *grid) coverRun(position int64, run axis) bool {
	for position -= g.start; run.size > 0 && position < g.rows*g.pitch; {
		if g.work++; g.work > mostWork {
			return false
		}
		row, column := position/g.pitch, position%g.pitch
		end := min(column-column%g.cellColumns+g.cellColumns, g.columns) // of the cell
		if position < 0 {
			column, end = position, 0
		} else if column >= g.columns {
			end = g.pitch
		}
		count := min(run.size, (end-column+run.stride-1)/run.stride)
		if position >= 0 && column < g.columns {
			g.covered[[2]int64{row / g.cellRows, column / g.cellColumns}] += count
		}
		position, run.size = position+count*run.stride, run.size-count
	}
	return true
}

func (g *grid) draw() (lines []string) {
	for row := int64(0); row < g.rows; row += g.cellRows {
		line := " "
		for column := int64(0); column < g.columns; column += g.cellColumns {
			switch covered := g.covered[[2]int64{row / g.cellRows, column / g.cellColumns}]; {
			case covered == 0:
				line += " ."
			case covered < min(g.cellRows, g.rows-row)*min(g.cellColumns, g.columns-column):
				line += " +"
			default:
				line += " #"
			}
		}
		lines = append(lines, line)
	}
	return lines
}
