package explain

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/lanes"
	"memref-lsp/analysis/lanes/varying"
)

// strip is a row of a picture: the cells that are in use, and the lanes that use them.
type strip struct {
	label string
	cells uint64
	lanes varying.Lanes
}

// mostStrips keeps a picture within the part of a hover that shows without scrolling.
const mostStrips = 5

// drawStrips draws them under a ruler on which each cell counts for a unit.
func drawStrips(title string, width, unit int, strips []strip) []string {
	const cellsPerTick = 8
	var ruler strings.Builder
	for cell := 0; cell < width; cell += cellsPerTick {
		fmt.Fprintf(&ruler, "%-*d", cellsPerTick, cell*unit)
	}
	rows := [][]string{{title, ruler.String()}}
	for _, i := range elided(len(strips), mostStrips) {
		if i < 0 {
			rows = append(rows, []string{"  ⋮"})
			continue
		}
		cells := slices.Repeat([]rune{'·'}, width)
		for cell := range cells {
			if strips[i].cells&(1<<cell) != 0 {
				cells[cell] = '■'
			}
		}
		rows = append(rows, []string{strips[i].label, string(cells), strips[i].lanes.String()})
	}
	return table(rows, func(int) bool { return false })
}

// drawBanks has a row for each cycle of a phase, in which each bank serves one word.
func drawBanks(phase *lanes.Phase) []string {
	var cycles []strip
	served := make([]int, phase.Banks)
	for _, word := range phase.Words() {
		cycle := served[word.Bank]
		served[word.Bank]++
		if cycle == len(cycles) {
			cycles = append(cycles, strip{label: fmt.Sprintf("cycle %d", cycle+1)})
		}
		cycles[cycle].cells |= 1 << word.Bank
		cycles[cycle].lanes |= word.Lanes
	}
	return drawStrips("bank", phase.Banks, 1, cycles)
}

// drawLines has a row for each line that a wave touches, numbered from the first.
func drawLines(f *lanes.LineFigure) []string {
	const width = 32
	unit := f.LineBytes / width
	origin := f.Extents[0].Start &^ (f.LineBytes - 1)
	var strips []strip
	indices := map[int64]int{}
	for _, e := range f.Extents {
		for cell := (e.Start - origin) / unit; cell >= 0 && cell*unit < e.End-origin; cell++ {
			line := cell / width
			i, isDrawn := indices[line]
			if !isDrawn {
				i = len(strips)
				indices[line] = i
				strips = append(strips, strip{label: fmt.Sprintf("line %d", line)})
			}
			strips[i].cells |= 1 << (cell % width)
			strips[i].lanes |= 1 << e.Lane
		}
	}
	return drawStrips("byte", width, int(unit), strips)
}
