package describe

import (
	"fmt"
	"slices"
)

// crop cuts a tall grid down to the rows of a view and a margin, and says which those are if it did.
func (g *grid) crop(first int64, axes []axis) (caption string) {
	top := (first - g.start) / g.pitch
	if g.rows <= mostRows || top >= g.rows {
		return ""
	}
	last := first
	for _, a := range axes {
		last += (a.size - 1) * a.stride
	}
	bottom := min((last-g.start)/g.pitch, g.rows-1)
	margin := ceilDiv(bottom-top+1, mostRows-2) // one row of cells
	top = max(top-margin, 0)
	bottom = min(bottom+margin, g.rows-1)
	if bottom-top+1 == g.rows {
		return ""
	}
	caption = fmt.Sprintf("Rows %d to %d of %d.", top, bottom, g.rows)
	g.start += top * g.pitch
	g.rows = bottom - top + 1
	return caption
}

// scale chooses the size of a cell. It keeps a tall picture from also being as wide as it may.
func (g *grid) scale() {
	g.cellRows = ceilDiv(g.rows, mostRows)
	g.cellColumns = max(ceilDiv(g.columns, mostColumns), min(g.cellRows, ceilDiv(g.columns, mostColumns/2)))
}

func ceilDiv(a, b int64) int64 { return (a + b - 1) / b }

// coverAll counts a view's elements by cell, and reports whether that took little enough work.
func (g *grid) coverAll(first int64, axes []axis) bool {
	reach := int64(1)
	for _, a := range slices.Backward(axes) {
		if a.stride < reach {
			return g.coverOverlapping(first, axes)
		}
		reach += (a.size - 1) * a.stride
	}
	return g.cover(first-g.start, axes)
}

// coverOverlapping lists the positions, as one that two elements share must count once.
func (g *grid) coverOverlapping(first int64, axes []axis) bool {
	positions := map[int64]bool{first - g.start: true}
	for _, a := range axes {
		if a.size > mostWork/16/int64(len(positions)) {
			return false
		}
		next := map[int64]bool{}
		for position := range positions {
			for i := range a.size {
				next[position+i*a.stride] = true
			}
		}
		positions = next
	}
	for position := range positions {
		g.coverRun(position, axis{1, 1}, 1)
	}
	return true
}

// cover counts the elements of the axes from a position in the grid on.
func (g *grid) cover(position int64, axes []axis) bool {
	switch len(axes) {
	case 0:
		return g.coverRun(position, axis{1, 1}, 1)
	case 1:
		return g.coverRun(position, axes[0], 1)
	}
	outer, inner := axes[0], axes[1]
	// Runs that lie one under the other in a row of cells count alike.
	alike := len(axes) == 2 && outer.stride%g.pitch == 0 && position%g.pitch+(inner.size-1)*inner.stride < g.pitch
	for left := outer.size; left > 0 && position < g.rows*g.pitch; {
		runs := int64(1)
		if alike {
			runs = min(left, ceilDiv(g.rowsLeftInCell(position), outer.stride/g.pitch))
			g.coverRun(position, inner, runs)
		} else if !g.cover(position, axes[1:]) {
			return false
		}
		position += runs * outer.stride
		left -= runs
	}
	return g.work <= mostWork
}

func (g *grid) rowsLeftInCell(position int64) int64 {
	row := position / g.pitch
	return min(g.cellRows-row%g.cellRows, g.rows-row)
}

// coverRun counts a run the given number of times, a cell's worth at a step.
func (g *grid) coverRun(position int64, run axis, times int64) bool {
	for run.size > 0 && position < g.rows*g.pitch {
		g.work++
		if g.work > mostWork {
			return false
		}
		row, column := position/g.pitch, position%g.pitch
		if perRow := g.pitch / run.stride; g.pitch%run.stride == 0 && column < run.stride && run.size >= 2*perRow {
			rows := min(run.size/perRow, g.rowsLeftInCell(position))
			g.coverRun(position, axis{perRow, run.stride}, times*rows)
			position += rows * g.pitch
			run.size -= rows * perRow
			continue
		}
		end := g.pitch // of the cell, or of the gap after the row
		if column < g.columns {
			end = min(column-column%g.cellColumns+g.cellColumns, g.columns)
		}
		count := min(run.size, ceilDiv(end-column, run.stride))
		if column < g.columns {
			g.covered[row/g.cellRows][column/g.cellColumns] += count * times
		}
		position += count * run.stride
		run.size -= count
	}
	return true
}

func (g *grid) draw() (lines []string) {
	for row := int64(0); row < g.rows; row += g.cellRows {
		line := []byte{' '}
		for column := int64(0); column < g.columns; column += g.cellColumns {
			switch covered := g.covered[row/g.cellRows][column/g.cellColumns]; {
			case covered == 0:
				line = append(line, " ."...)
			case covered < min(g.cellRows, g.rows-row)*min(g.cellColumns, g.columns-column):
				line = append(line, " +"...)
			default:
				line = append(line, " #"...)
			}
		}
		lines = append(lines, string(line))
	}
	return lines
}

// legend says what a cell stands for, unless that is one element.
func (g *grid) legend(unit string, partly bool) (text string) {
	switch {
	case g.cellRows > 1:
		text = fmt.Sprintf("A cell is %dx%d %ss", g.cellRows, g.cellColumns, unit)
	case g.cellColumns > 1:
		text = fmt.Sprintf("A cell is %d %ss", g.cellColumns, unit)
	case unit == "byte":
		text = "A cell is 1 byte"
	default:
		return ""
	}
	if partly {
		text += "; + is partly covered"
	}
	return text + "."
}
