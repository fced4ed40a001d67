// Package explain words and draws what package lanes finds, for hovers and for the command line.
package explain

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"memref-lsp/analysis/lanes"
)

// Text is some paragraphs of plain text.
type Text []Paragraph

// Paragraph is prose, or else a picture of fixed width.
type Paragraph struct {
	Prose   string
	Picture []string
}

// Lines returns the paragraph for a terminal.
func (p Paragraph) Lines() []string {
	if p.Picture != nil {
		return p.Picture
	}
	return []string{p.Prose}
}

func (t *Text) sayf(format string, args ...any) {
	*t = append(*t, Paragraph{Prose: fmt.Sprintf(format, args...)})
}

func (t *Text) draw(lines []string) {
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	*t = append(*t, Paragraph{Picture: lines})
}

// Setup returns what all figures of a kernel assume, as sentences.
func Setup(s *lanes.Setup) []string {
	sentences := []string{
		fmt.Sprintf("The chip is %s, %s.", s.Chip.Name, s.ChipOrigin),
		fmt.Sprintf("A block has %s threads in waves of %d, by %s.", lanes.Sizes(s.Block), s.Wave, s.BlockOrigin),
	}
	if s.Launches() > 1 {
		sentences = append(sentences, fmt.Sprintf("That is the first of %d unlike launches.", s.Launches()))
	}
	return sentences
}

// elided returns the numbers below n, or the first few, -1 and the last if there are more than most.
func elided(n, most int) (shown []int) {
	for i := range n {
		if n > most && i == most-2 {
			return append(shown, -1, n-1)
		}
		shown = append(shown, i)
	}
	return shown
}

// table lines up rows of cells.
func table(rows [][]string, isRightAligned func(column int) bool) (lines []string) {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			width := -widths[i]
			if isRightAligned(i) {
				width = widths[i]
			}
			cells[i] = fmt.Sprintf("%*s", width, cell)
		}
		lines = append(lines, strings.Join(cells, "  "))
	}
	return lines
}
