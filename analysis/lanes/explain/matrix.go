package explain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
)

// Matrix draws which lane holds which element of a valid matrix op's operands. It does so for the preferred
// chip if that has the instruction, and else for another. The chip is nil if no layout is known.
func Matrix(op *ir.Op, preferred *chip.Chip) (text Text, shown *chip.Chip) {
	m := chip.MatrixOf(op)
	candidates := slices.Concat(chip.Set{preferred, chip.GFX942, chip.GFX1201}, chip.All)
	i := slices.IndexFunc(candidates, func(c *chip.Chip) bool { return laysOut(c, op) })
	if i < 0 {
		return nil, nil
	}
	c := candidates[i]
	var picture []string
	for operand := chip.A; operand <= chip.C; operand++ {
		picture = append(picture, drawOperand(c, m, operand)...)
		picture = append(picture, "")
	}
	text.draw(picture[:len(picture)-1])

	notes := []string{"Each cell names the lane that holds it. The result is laid out as C is."}
	if c != preferred {
		notes = append(notes, fmt.Sprintf("%s has no such instruction, or none with these vectors.", preferred.Name))
	}
	if m.Blocks > 1 {
		notes = append(notes, fmt.Sprintf("This is the first of %d blocks.", m.Blocks))
	}
	if c.Is(chip.RDNA3...) {
		notes = append(notes, "Lanes 16–31 hold A and B again.")
	}
	if isSet(op, "cbsz") || isSet(op, "abid") || isSet(op, "blgp") {
		notes = append(notes, "This leaves out what cbsz, abid and blgp move.")
	}
	if c.Is(chip.GFX950, chip.GFX1250) || c.Is(chip.RDNA4...) {
		notes = append(notes, "This is the hardware's order of k; any other that A and B share gives the same product.")
	}
	text.sayf("%s", strings.Join(notes, " "))
	return text, c
}

// laysOut reports whether a chip has an op's instruction, with vectors of the op's lengths.
func laysOut(c *chip.Chip, op *ir.Op) bool {
	m := chip.MatrixOf(op)
	fits := func(operand chip.Operand, name string) bool {
		vector, isVector := op.TypeOf(name).(*ir.Vector)
		return !isVector || vector.Len() == int64(c.Held(m, operand))
	}
	return c.KnowsLayout(m) && fits(chip.A, op.Def.Matrix.A) && fits(chip.C, op.Def.Matrix.C)
}

func isSet(op *ir.Op, attribute string) bool {
	if n, isNumber := op.Int(attribute); isNumber {
		return n != 0
	}
	return op.Attr(attribute) != nil && op.Keyword(attribute) != "none"
}

// drawOperand draws the first block. Neighbouring rows, or columns, that the same lanes hold are drawn as one.
func drawOperand(c *chip.Chip, m chip.Matrix, operand chip.Operand) []string {
	const mostRows, mostColumns = 5, 8
	shape := [...][2]int{chip.A: {m.M, m.K}, chip.B: {m.K, m.N}, chip.C: {m.M, m.N}}[operand]
	holders := make([][]int, shape[0])
	for row := range holders {
		holders[row] = make([]int, shape[1])
	}
	for lane := c.Wave - 1; lane >= 0; lane-- {
		for element := range c.Held(m, operand) {
			if cell := c.Locate(m, operand, lane, element); cell.Block == 0 {
				holders[cell.Row][cell.Column] = lane
			}
		}
	}
	rows := groups(shape[0], func(a, b int) bool { return slices.Equal(holders[a], holders[b]) })
	columns := groups(shape[1], func(a, b int) bool {
		return !slices.ContainsFunc(holders, func(row []int) bool { return row[a] != row[b] })
	})

	line := func(label, gap string, cell func(column group) string) []string {
		cells := []string{label}
		for _, i := range elided(len(columns), mostColumns) {
			if i < 0 {
				cells = append(cells, gap)
			} else {
				cells = append(cells, cell(columns[i]))
			}
		}
		return cells
	}
	cells := [][]string{line(fmt.Sprintf("%c %d×%d", "ABC"[operand], shape[0], shape[1]), "…", group.String)}
	for _, i := range elided(len(rows), mostRows) {
		if i < 0 {
			cells = append(cells, []string{"  ⋮"})
			continue
		}
		holder := func(column group) string { return strconv.Itoa(holders[rows[i].first][column.first]) }
		cells = append(cells, line("row "+rows[i].String(), "…", holder))
	}
	return table(cells, func(column int) bool { return column > 0 })
}

// group is some neighbouring rows or columns.
type group struct{ first, last int }

func (g group) String() string {
	if g.first == g.last {
		return strconv.Itoa(g.first)
	}
	return fmt.Sprintf("%d–%d", g.first, g.last)
}

func groups(n int, areAlike func(a, b int) bool) (all []group) {
	for i := range n {
		if i > 0 && areAlike(i-1, i) {
			all[len(all)-1].last = i
		} else {
			all = append(all, group{i, i})
		}
	}
	return all
}
