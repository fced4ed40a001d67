package chip

import "memref-lsp/analysis/ir"

// Which lane holds which element of a matrix instruction's operands, in a wave of the chip's own size.

// Operand is one of the three matrices. The result is laid out as C is.
type Operand uint8

// The operands.
const (
	A Operand = iota
	B
	C
)

// Cell is the place of an element. A row of B, like a column of A, counts along k.
type Cell struct{ Block, Row, Column int }

// Held returns the length of the vector that each lane has of an operand.
func (c *Chip) Held(m Matrix, operand Operand) int {
	switch {
	case c.Is(RDNA3...) && operand != C:
		return m.K // each half of the wave has all of the matrix
	case c.Is(RDNA3...) && ir.BitWidth(m.C) == 16:
		return 2 * m.M * m.N / c.Wave // each element takes a whole register
	case operand == C:
		return m.Blocks * m.M * m.N / c.Wave
	case operand == B:
		return m.Blocks * m.K * m.N / c.Wave
	case m.Family == ir.SparseMFMA:
		return m.M * m.K / 2 / c.Wave
	}
	return m.Blocks * m.M * m.K / c.Wave
}

// KnowsLayout reports whether [Chip.Locate] can place the elements of an instruction.
func (c *Chip) KnowsLayout(m Matrix) bool {
	return c.HasMatrix(m) && m.Family != ir.SparseMFMA && (m.Family == ir.MFMA || !m.Scaled)
}

// Locate returns the place of an element of a lane's vector. On RDNA3, a 16-bit C has each cell at two
// neighbouring elements, of which subwordOffset picks one. The modifiers cbsz, abid and blgp are not applied.
func (c *Chip) Locate(m Matrix, operand Operand, lane, element int) Cell {
	switch {
	case operand == C && m.Family == ir.WMMA:
		return c.locateWMMASum(m, lane, element)
	case operand == C:
		return locateMFMASum(m, lane, element)
	case operand == B: // it mirrors A
		cell := c.locateFactor(m, m.B, lane, element)
		return Cell{cell.Block, cell.Column, cell.Row}
	}
	return c.locateFactor(m, m.A, lane, element)
}

func (c *Chip) locateFactor(m Matrix, t ir.Type, lane, element int) Cell {
	group := lane / (m.M * m.Blocks) // the groups of lanes share out k
	groups := c.Wave / (m.M * m.Blocks)
	run := c.runAlongK(m, t)
	k := element/run*run*groups + group*run + element%run
	if c.Is(RDNA3...) {
		k = element
	}
	return Cell{Block: lane / m.M % m.Blocks, Row: lane % m.M, Column: k}
}

// runAlongK returns how many neighbours along k a lane holds, before the next group of lanes has its turn.
func (c *Chip) runAlongK(m Matrix, t ir.Type) int {
	held, bits := c.Held(m, A), ir.BitWidth(t)
	switch {
	case c == GFX950 && held == 32 && bits == 8:
		return 16
	case c.Is(RDNA4...) && bits == 16:
		return 4
	case c == GFX1250:
		return min(held, 8)
	}
	return held
}

func locateMFMASum(m Matrix, lane, element int) Cell {
	switch {
	case m.C == ir.F64 && m.M == 4:
		return Cell{Block: lane / 4 % 4, Row: lane / 16, Column: lane % 4}
	case m.C == ir.F64:
		return Cell{Row: 4*element + lane/16, Column: lane % 16}
	}
	// A lane holds four rows of a column at a time. These strips are numbered through all blocks.
	strip, stripsPerBlock := element/4*(64/m.N)+lane/m.N, m.M/4
	return Cell{Block: strip / stripsPerBlock, Row: strip%stripsPerBlock*4 + element%4, Column: lane % m.N}
}

func (c *Chip) locateWMMASum(m Matrix, lane, element int) Cell {
	if !c.Is(RDNA3...) {
		return Cell{Row: lane/16*8 + element, Column: lane % 16}
	}
	if ir.BitWidth(m.C) == 16 {
		element /= 2
	}
	return Cell{Row: 2*element + lane/16, Column: lane % 16}
}
