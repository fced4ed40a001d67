package chip

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"memref-lsp/analysis/ir"
)

// Matrix is what a matrix instruction computes: Blocks independent times A * B + C,
// where A is M by K, B is K by N, and C is M by N.
type Matrix struct {
	Family          ir.MatrixFamily
	M, N, K, Blocks int
	A, B, C         ir.Type // the elements; an integer is signless
	Reduced         bool    // it rounds f32 factors to 10 bits of fraction
	Scaled          bool    // it takes scales
}

// The floats of at most 8 bits, by AMD's names.
var (
	FP8     ir.Type = ir.Float("f8E4M3FN")
	BF8     ir.Type = ir.Float("f8E5M2")
	FP8FNUZ ir.Type = ir.Float("f8E4M3FNUZ")
	BF8FNUZ ir.Type = ir.Float("f8E5M2FNUZ")
	FP6     ir.Type = ir.Float("f6E2M3FN")
	BF6     ir.Type = ir.Float("f6E3M2FN")
	FP4     ir.Type = ir.Float("f4E2M1FN")
)

// MatrixOf returns what a valid op with an [ir.MatrixMultiply] asks for.
func MatrixOf(op *ir.Op) Matrix {
	multiply := op.Interfaces().Matrix
	size := func(name string) int {
		n, _ := op.Int(name)
		return int(cmp.Or(n, 1))
	}
	m := Matrix{
		Family: multiply.Family, M: size("m"), N: size("n"), K: size("k"), Blocks: size("blocks"),
		A: factorElement(op.TypeOf(multiply.A)), B: factorElement(op.TypeOf(multiply.B)),
		C: ir.ElementOf(op.TypeOf(multiply.C)), Scaled: multiply.ScaleA != "",
	}
	// The flag allows less precision, and does not ask for it, so it means nothing to a shape that has none.
	m.Reduced = m.A == ir.F32 && m.M*m.K == 128 && m.Blocks == 1 && op.Flag("reducePrecision")
	return m
}

func factorElement(t ir.Type) ir.Type {
	if t == ir.I32 || t == ir.I64 {
		return ir.I8 // packed
	}
	if integer, ok := ir.ElementOf(t).(ir.Int); ok {
		return ir.Int{Width: integer.Width}
	}
	return ir.ElementOf(t)
}

// String words it, as in "mfma 16x16x16 of f16 into f32".
func (m Matrix) String() string {
	text := fmt.Sprintf("%s %dx%dx%d of %s", m.Family, m.M, m.N, m.K, m.A)
	if m.Scaled {
		text = "scaled " + text
	}
	if m.B != m.A {
		text += " and " + m.B.String()
	}
	text += " into " + m.C.String()
	if m.Blocks > 1 {
		text += fmt.Sprintf(" in %d blocks", m.Blocks)
	}
	return text
}

// Matrices returns all that the chip has an instruction for. The list is shared.
func (c *Chip) Matrices() []Matrix { return matrices()[c] }

// HasMatrix reports whether the chip has an instruction for m.
func (c *Chip) HasMatrix(m Matrix) bool { return slices.Contains(c.Matrices(), m) }

var matrices = sync.OnceValue(func() map[*Chip][]Matrix {
	all := map[*Chip][]Matrix{}
	for _, c := range All {
		all[c] = slices.Concat(c.mfmas(), c.sparseMFMAs(), c.wmmas())
	}
	return all
})

// matrixList collects instructions that differ only in the types of their factors.
type matrixList []Matrix

// add adds the model for each choice of A and B among the factors.
func (list *matrixList) add(model Matrix, factors ...ir.Type) {
	for _, a := range factors {
		for _, b := range factors {
			model.A, model.B = a, b
			*list = append(*list, model)
		}
	}
}

func sumOf(factor ir.Type) ir.Type {
	switch {
	case ir.Is[ir.Int](factor):
		return ir.I32
	case factor == ir.F64:
		return ir.F64
	}
	return ir.F32
}

// addSquare adds the two shapes in which each of 64 lanes holds so many elements of B, and there is one block.
func (list *matrixList) addSquare(model Matrix, held int, factors ...ir.Type) {
	model.Blocks, model.C = 1, sumOf(factors[0])
	for _, size := range []int{32, 16} {
		model.M, model.N, model.K = size, size, 64*held/size
		list.add(model, factors...)
	}
}

// addBlocked adds the three shapes in which each of 64 lanes holds a whole row of A, of k elements.
func (list *matrixList) addBlocked(k int, factor ir.Type) {
	for _, size := range []int{32, 16, 4} {
		list.add(Matrix{Family: ir.MFMA, M: size, N: size, K: k, Blocks: 64 / size, C: sumOf(factor)}, factor)
	}
}

// EightBitFloats returns the two types that the chip's instructions for 8-bit floats mean, or nil if it has none.
func (c *Chip) EightBitFloats() []ir.Type {
	switch {
	case c == GFX942:
		return []ir.Type{FP8FNUZ, BF8FNUZ}
	case c == GFX950 || c.Generation == 12:
		return []ir.Type{FP8, BF8}
	}
	return nil
}

func (c *Chip) mfmas() (list matrixList) {
	if !c.Is(CDNA...) {
		return nil
	}
	plain := Matrix{Family: ir.MFMA}
	addAllShapes := func(held int, factor ir.Type) {
		list.addBlocked(held, factor)
		list.addSquare(plain, held, factor)
	}
	addAllShapes(1, ir.F32)
	addAllShapes(4, ir.F16)
	if c.Is(GFX908, GFX90A) {
		addAllShapes(2, ir.BF16)
		addAllShapes(4, ir.I8)
	} else {
		list.addBlocked(4, ir.I8)
		list.addSquare(plain, 8, ir.I8)
		list.addSquare(plain, 8, c.EightBitFloats()...)
	}
	if c != GFX908 {
		addAllShapes(4, ir.BF16)
		list.add(Matrix{Family: ir.MFMA, M: 16, N: 16, K: 4, Blocks: 1, C: ir.F64}, ir.F64)
		list.add(Matrix{Family: ir.MFMA, M: 4, N: 4, K: 4, Blocks: 4, C: ir.F64}, ir.F64)
	}
	if c == GFX942 {
		list.addSquare(Matrix{Family: ir.MFMA, Reduced: true}, 2, ir.F32)
	}
	if c == GFX950 {
		list.addSquare(plain, 8, ir.F16)
		list.addSquare(plain, 8, ir.BF16)
		list.addSquare(plain, 16, ir.I8)
		list.addSquare(plain, 32, FP8, BF8, FP6, BF6, FP4)
		list.addSquare(Matrix{Family: ir.MFMA, Scaled: true}, 32, FP8, BF8, FP6, BF6, FP4)
	}
	return list
}

func (c *Chip) sparseMFMAs() (list matrixList) {
	sparse := Matrix{Family: ir.SparseMFMA}
	for _, bytes := range map[*Chip][]int{GFX942: {16}, GFX950: {16, 32}}[c] { // of B in each lane
		list.addSquare(sparse, bytes/2, ir.F16)
		list.addSquare(sparse, bytes/2, ir.BF16)
		list.addSquare(sparse, bytes, ir.I8)
		list.addSquare(sparse, bytes, c.EightBitFloats()...)
	}
	return list
}

func (c *Chip) wmmas() (list matrixList) {
	wmma := func(k int, sum ir.Type) Matrix {
		return Matrix{Family: ir.WMMA, M: 16, N: 16, K: k, Blocks: 1, C: sum}
	}
	addHalves := func(k int) {
		for _, half := range []ir.Type{ir.F16, ir.BF16} {
			list.add(wmma(k, ir.F32), half)
			list.add(wmma(k, half), half)
		}
	}
	i4 := ir.Int{Width: 4}
	if c.Is(RDNA3...) || c.Is(RDNA4...) {
		addHalves(16)
		list.add(wmma(16, ir.I32), ir.I8)
		list.add(wmma(16, ir.I32), i4)
	}
	if c.Is(RDNA4...) {
		list.add(wmma(32, ir.I32), i4)
		list.add(wmma(16, ir.F32), FP8, BF8)
	}
	if c != GFX1250 {
		return list
	}
	list.add(wmma(4, ir.F32), ir.F32)
	addHalves(32)
	list.add(wmma(64, ir.I32), ir.I8)
	for _, k := range []int{64, 128} {
		list.add(wmma(k, ir.F32), FP8, BF8)
		list.add(wmma(k, ir.F16), FP8, BF8)
	}
	scaled := wmma(128, ir.F32)
	scaled.Scaled = true
	list.add(scaled, FP8, BF8, FP6, BF6, FP4)
	scaled.M = 32
	list.add(scaled, FP4)
	return list
}
