package chip

import (
	"fmt"
	"hash/crc32"
	"testing"

	"memref-lsp/analysis/ir"
)

func mfma(size, k int, factor ir.Type) Matrix {
	return Matrix{Family: ir.MFMA, M: size, N: size, K: k, Blocks: 1, A: factor, B: factor, C: sumOf(factor)}
}

func wmma(k int) Matrix {
	return Matrix{Family: ir.WMMA, M: 16, N: 16, K: k, Blocks: 1, A: ir.F16, B: ir.F16, C: ir.F32}
}

// Each checksum is of a reference table's lines "operand lane element row column", in that order. The tables
// are those of AMD's matrix instruction calculator 1.3.2. It lacks gfx950 and gfx1250, whose tables were
// made from the layouts that IREE and FlyDSL describe.
func TestLayoutsAreThoseOfTheReferenceTables(t *testing.T) {
	for _, table := range []struct {
		chip     *Chip
		matrix   Matrix
		lines    int
		checksum uint32
	}{
		{GFX90A, mfma(16, 4, ir.F32), 384, 0x2a3c0279},
		{GFX942, mfma(16, 16, ir.F16), 768, 0x9bcc744b},
		{GFX942, mfma(32, 8, ir.F16), 1536, 0x2ad167db},
		{GFX942, mfma(16, 32, ir.I8), 1280, 0xd69b177d},
		{GFX950, mfma(16, 32, ir.F16), 1280, 0xd69b177d},
		{GFX950, mfma(32, 16, ir.F16), 2048, 0x122d439c},
		{GFX950, mfma(16, 128, FP4), 4352, 0x2a3383da},
		{GFX1100, wmma(16), 1280, 0x764076d0},
		{GFX1201, wmma(16), 768, 0xe3a9c9bb},
		{GFX1250, wmma(32), 1280, 0x3fba77a},
	} {
		c, m, lines, checksum := table.chip, table.matrix, 0, crc32.NewIEEE()
		for operand := A; operand <= C; operand++ {
			for lane := range c.Wave {
				for element := range c.Held(m, operand) {
					cell := c.Locate(m, operand, lane, element)
					fmt.Fprintf(checksum, "%c %d %d %d %d\n", "ABC"[operand], lane, element, cell.Row, cell.Column)
					lines++
				}
			}
		}
		if !c.KnowsLayout(m) || lines != table.lines || checksum.Sum32() != table.checksum {
			t.Errorf("%s, %s: %d lines with the checksum %#x", c.Name, m, lines, checksum.Sum32())
		}
	}
}

func TestTheLanesHoldEveryCellEquallyOften(t *testing.T) {
	for _, c := range All {
		for _, m := range c.Matrices() {
			if !c.KnowsLayout(m) {
				continue
			}
			ends := map[Operand]Cell{A: {m.Blocks, m.M, m.K}, B: {m.Blocks, m.K, m.N}, C: {m.Blocks, m.M, m.N}}
			for operand, end := range ends {
				counts := map[Cell]int{}
				for lane := range c.Wave {
					for element := range c.Held(m, operand) {
						counts[c.Locate(m, operand, lane, element)]++
					}
				}
				cells := end.Block * end.Row * end.Column
				for cell, count := range counts {
					inside := cell.Block < end.Block && cell.Row < end.Row && cell.Column < end.Column
					if !inside || count*cells != c.Wave*c.Held(m, operand) {
						t.Fatalf("%s, %s: %v of %c is held %d times", c.Name, m, cell, "ABC"[operand], count)
					}
				}
			}
		}
	}
}

// The counts are the calculator's.
func TestEachChipHasAsManyDenseInstructionsAsAMDLists(t *testing.T) {
	for c, want := range map[*Chip]int{GFX90A: 27, GFX942: 32, GFX1100: 6, GFX1201: 11, GFX1030: 0} {
		if got := len(c.Matrices()) - len(c.sparseMFMAs()); got != want {
			t.Errorf("%s has %d, not %d", c.Name, got, want)
		}
	}
}
