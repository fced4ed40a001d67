package dialect

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// The matrix instructions. Which chip has which is for package chip to say; MLIR does not check that.

// LanePermutations are the ways in which an mfma takes B from other lanes, in the order of their encodings.
var LanePermutations = strings.Fields("none bcast_first_32 bcast_second_32 rotate_16_right" +
	" bcast_first_16 bcast_second_16 bcast_third_16 bcast_fourth_16")

func amdgpuMatrixOps() defs { return slices.Concat(mfmaOps(), wmmaOps()) }

func mfmaOps() (ops defs) {
	smallFloats := vectorAmong(ir.OneOf{fp8, bf8, fp6, bf6, fp4}, 32)
	factor := anyAmong(
		scalarAmong(ir.F32, ir.F64, ir.I32, ir.I64), vectorAmong(ir.OneOf{ir.F32}, 2),
		vectorAmong(ir.OneOf{ir.F16}, 4, 8), vectorAmong(ir.OneOf{ir.BF16}, 2, 4, 8),
		vectorAmong(ir.OneOf{ir.I8}, 4, 8, 16), vectorAmong(ir.OneOf{fp8, bf8, fp8FNUZ, bf8FNUZ}, 8), smallFloats)
	sum := anyAmong(
		scalarAmong(ir.F64), vectorAmong(ir.OneOf{ir.F32, ir.I32}, 4, 16, 32), vectorAmong(ir.OneOf{ir.F64}, 4))
	scales := anyAmong(scalarAmong(e8m0), vectorAmong(ir.OneOf{e8m0}, 4))
	halves, bytes := ir.OneOf{ir.F16, ir.BF16}, ir.OneOf{ir.I8, fp8, bf8, fp8FNUZ, bf8FNUZ}
	ops.add(matrixOp(ir.MFMA, &ir.Def{
		Name:     "amdgpu.mfma",
		Summary:  "Multiplies two matrices and adds a third, whose elements are spread over the 64 lanes of a wave.",
		Usage:    "16x16x16 %a * %b + %c blgp = none : type, type, type",
		Read:     readMFMA,
		Operands: valueDefs{one("sourceA", factor), one("sourceB", factor), one("destC", sum)},
		Attrs: append(matrixShape([]int64{4, 16, 32}, []int64{4, 16, 32}, []int64{1, 2, 4, 8, 16, 32, 64, 128}),
			maybe("blocks", i32Among(1, 2, 4, 16)), maybe("cbsz", i32Attr), maybe("abid", i32Attr),
			maybe("blgp", lanePermutationAttr()), maybe("reducePrecision", unitAttr),
			maybe("negateA", unitAttr), maybe("negateB", unitAttr), maybe("negateC", unitAttr)),
		Respell: respellMatrixShape,
		Verify:  verifyMFMA,
	}), scaledBy("scalesA", "scalesB", matrixOp(ir.MFMA, &ir.Def{
		Name:    "amdgpu.scaled_mfma",
		Summary: "Is an mfma of small floats, each block of which is first multiplied by a power of two.",
		Usage:   "16x16x128 (%scaleA[0] * %a) * (%scaleB[0] * %b) + %c : type, type, type, type, type",
		Read:    readScaledMFMA,
		Operands: valueDefs{
			one("sourceA", smallFloats), one("sourceB", smallFloats),
			one("destC", vectorAmong(ir.OneOf{ir.F32}, 4, 16)),
			one("scalesA", scales), one("scalesB", scales),
		},
		Attrs: append(matrixShape([]int64{16, 32}, []int64{16, 32}, []int64{64, 128}),
			required("scalesIdxA", i32Among(0, 1, 2, 3)), required("scalesIdxB", i32Among(0, 1, 2, 3))),
		Respell: respellMatrixShape,
	})), matrixOp(ir.SparseMFMA, &ir.Def{
		Name:    "amdgpu.sparse_mfma",
		Summary: "Is an mfma whose first matrix stores two of each four elements, with indices that say which.",
		Usage:   "16x16x32 %a * %b + %c sparse(%indices : type) : type, type, type",
		Read:    readSparseMFMA,
		Operands: valueDefs{
			one("sourceA", anyAmong(vectorAmong(halves, 4, 8), vectorAmong(bytes, 8, 16))),
			one("sourceB", anyAmong(vectorAmong(halves, 8, 16), vectorAmong(bytes, 16, 32))),
			one("destC", vectorAmong(ir.OneOf{ir.F32, ir.I32}, 4, 16)),
			// An i32 is newer than MLIR 22.
			one("sparseIdx", anyAmong(
				vectorAmong(ir.OneOf{ir.I8}, 4), vectorAmong(ir.OneOf{ir.I16}, 2), scalarAmong(ir.I32))),
		},
		Attrs: append(matrixShape([]int64{16, 32}, []int64{16, 32}, []int64{16, 32, 64, 128}),
			maybe("cbsz", i32Attr), maybe("abid", i32Attr)),
		Verify: verifySparseMFMA,
	}))
	return ops
}

func wmmaOps() (ops defs) {
	i4, si4, ui4 := ir.Int{Width: 4}, ir.Int{Width: 4, Sign: ir.Signed}, ir.Int{Width: 4, Sign: ir.Unsigned}
	halves := vectorAmong(ir.OneOf{ir.F16, ir.BF16}, 4, 8, 16)
	factor := anyAmong(
		vectorAmong(ir.OneOf{ir.F32}, 2), halves, vectorAmong(ir.OneOf{ir.I8, si8, ui8}, 4, 8, 16, 32),
		vectorAmong(ir.OneOf{fp8, bf8}, 4, 8, 32, 64), vectorAmong(ir.OneOf{i4, si4, ui4}, 4, 8, 16))
	smallFloats := anyAmong(vectorAmong(ir.OneOf{fp8, bf8, fp6, bf6}, 64), vectorAmong(ir.OneOf{fp4}, 64, 128))
	scales := vectorAmong(ir.OneOf{e8m0, fp8}, 4, 8)
	ops.add(matrixOp(ir.WMMA, &ir.Def{
		Name:    "amdgpu.wmma",
		Summary: "Multiplies two matrices and adds a third, which is 16 by 16 and spread over the lanes of a wave.",
		Usage:   "16x16x16 %a * %b + %c : type, type, type",
		Read:    readWMMA,
		Operands: valueDefs{
			one("sourceA", factor), one("sourceB", factor),
			one("destC", anyAmong(vectorAmong(ir.OneOf{ir.F32, ir.I32}, 4, 8), halves)),
		},
		Attrs: append(matrixShape([]int64{16}, []int64{16}, []int64{4, 16, 32, 64, 128}),
			maybe("subwordOffset", i32Among(0, 1)),
			maybe("unsignedA", unitAttr), maybe("unsignedB", unitAttr), maybe("clamp", unitAttr)),
		Respell: respellWMMA,
		Verify:  verifyWMMA,
	}), scaledBy("scaleA", "scaleB", matrixOp(ir.WMMA, &ir.Def{
		Name:    "amdgpu.scaled_wmma",
		Summary: "Is a wmma of small floats, each block of which is first multiplied by a scale.",
		Usage:   "16x16x128 (%scaleA * %a) * (%scaleB * %b) + %c : type, type, type, type, type",
		Read:    readScaledWMMA,
		Operands: valueDefs{
			one("sourceA", smallFloats), one("sourceB", smallFloats),
			one("destC", vectorAmong(ir.OneOf{ir.F32}, 8, 16)),
			one("scaleA", scales), one("scaleB", scales),
		},
		Attrs: append(matrixShape([]int64{16, 32}, []int64{16}, []int64{128}),
			required("a_first_scale_lane", i32Among(0, 16)), required("b_first_scale_lane", i32Among(0, 16))),
		Verify: verifyScaledWMMA,
	})))
	return ops
}

// matrixOp adds what all matrix instructions have.
func matrixOp(family ir.MatrixFamily, def *ir.Def) *ir.Def {
	def.Results = valueDefs{one("destD", sameAs("destC"))}
	def.Traits = ir.Pure
	def.Matrix = &ir.MatrixMultiply{Family: family, A: "sourceA", B: "sourceB", C: "destC"}
	return def
}

func scaledBy(scaleA, scaleB string, def *ir.Def) *ir.Def {
	def.Matrix.ScaleA, def.Matrix.ScaleB = scaleA, scaleB
	return def
}

func matrixShape(m, n, k []int64) attrs {
	return attrs{required("m", i32Among(m...)), required("n", i32Among(n...)), required("k", i32Among(k...))}
}

func lanePermutationAttr() ir.AttrKind {
	kind := dialectEnumAttr("#amdgpu.mfma_perm_b", LanePermutations...)
	later := dialectEnumAttr("#rocdl.mfma_perm_b", LanePermutations...)
	kind.Predicate = ir.Any{kind.Predicate, later.Predicate}
	return kind
}

var (
	shapeToken = lazyregexp.New(`^[\dx]+$`)
	wholeShape = lazyregexp.New(`^(\d+)x(\d+)x(\d+)$`)
)

// readMatrixShape reads 16x16x4, which is several tokens. Before MLIR 22 it was not there.
func readMatrixShape(r *parser.Reader) {
	if r.AtValue() || r.At("(") {
		return
	}
	first, text := r.Peek(), ""
	if first.Kind != lex.Int {
		r.Fail("a shape such as 16x16x16")
	}
	for shapeToken.MatchString(r.Peek().Text) {
		text += r.Skip().Text
	}
	sizes := wholeShape.FindStringSubmatch(text)
	if sizes == nil {
		r.Failf(r.Since(first), "a shape has the three sizes m, n and k, as in 16x16x16")
		return
	}
	for i, name := range []string{"m", "n", "k"} {
		r.Add(parser.Integer, name, r.Since(first), sizes[1+i])
	}
}

// readProduct reads "shape A * B + %c", where factor reads A and B by those names.
func readProduct(r *parser.Reader, factor func(side string)) {
	readMatrixShape(r)
	factor("A")
	r.Expect("*")
	factor("B")
	r.Expect("+")
	r.Operand("destC")
}

func readPlainProduct(r *parser.Reader) {
	readProduct(r, func(side string) { r.Operand("source" + side) })
}

func readTypesOf(r *parser.Reader, operands ...string) {
	separator := ":"
	for _, name := range operands {
		r.Expect(separator)
		r.Type(name)
		separator = ","
	}
}

func readMFMA(r *parser.Reader) {
	readPlainProduct(r)
	r.NamedAttrs("blgp")
	r.AttrDict()
	r.Expect("blgp")
	r.Expect("=")
	r.Keyword("blgp", LanePermutations...)
	readTypesOf(r, "sourceA", "sourceB", "destC")
}

func readScaledMFMA(r *parser.Reader) {
	readProduct(r, func(side string) {
		r.Expect("(")
		r.Operand("scales" + side)
		r.Expect("[")
		r.Integer("scalesIdx" + side)
		r.Expect("]")
		r.Expect("*")
		r.Operand("source" + side)
		r.Expect(")")
	})
	r.NamedAttrs()
	r.AttrDict()
	readTypesOf(r, "scalesA", "sourceA", "scalesB", "sourceB", "destC")
}

func readSparseMFMA(r *parser.Reader) {
	readPlainProduct(r)
	r.Expect("sparse")
	r.Expect("(")
	r.Operand("sparseIdx")
	readTypesOf(r, "sparseIdx")
	r.Expect(")")
	r.NamedAttrs()
	r.AttrDict()
	readTypesOf(r, "sourceA", "sourceB", "destC")
}

func readWMMA(r *parser.Reader) {
	readPlainProduct(r)
	r.NamedAttrs()
	r.AttrDict()
	readTypesOf(r, "sourceA", "sourceB", "destC")
}

func readScaledWMMA(r *parser.Reader) {
	readProduct(r, func(side string) {
		r.Expect("(")
		r.Operand("scale" + side)
		r.Expect("*")
		r.Operand("source" + side)
		r.Expect(")")
	})
	r.NamedAttrs()
	r.AttrDict()
	readTypesOf(r, "scaleA", "sourceA", "scaleB", "sourceB", "destC")
}

// respellMatrixShape reads the form of MLIR 21 and older, which has the shape among the attributes.
func respellMatrixShape(b *ir.Builder) {
	op := b.Op
	m, given := op.Int("m")
	if !given || op.Node.Form != parser.Custom || countPieces(op, parser.Integer, "m") > 0 {
		return
	}
	n, _ := op.Int("n")
	k, _ := op.Int("k")
	shape := fmt.Sprintf("%dx%dx%d", m, n, k)
	d := b.Outdatedf(op.NameSpan(), "MLIR 22 writes the shape after the op's name, as in %s %s", op.Name(), shape)
	edits := []source.Edit{{Span: op.NameSpan(), Text: op.Name() + " " + shape}}
	for _, at := range op.Pieces(parser.Dictionary) {
		others := slices.DeleteFunc(slices.Clone(op.Attrs), func(a ir.NamedAttr) bool {
			return op.AttrSpan(a.Name).Start < at.Start || op.AttrSpan(a.Name).End > at.End || len(a.Name) == 1
		})
		edits = append(edits, source.Edit{Span: at, Text: "{" + ir.Join(others) + "}"})
	}
	d.Fixes = []source.Fix{{Title: "Write the shape " + shape + " after the name", Edits: edits}}
}

// respellWMMA reads the form of MLIR 21 and older, which has no shape at all. All but one instruction had this one.
func respellWMMA(b *ir.Builder) {
	op := b.Op
	if op.Attr("m") != nil {
		respellMatrixShape(b)
		return
	}
	for _, name := range []string{"m", "n", "k"} {
		b.SetAttr(name, ir.IntAttr{Value: 16, Type: ir.I32})
	}
	d := b.Outdatedf(op.NameSpan(), "MLIR 22 needs the shape, as in amdgpu.wmma 16x16x16")
	if op.Node.Form == parser.Custom {
		d.Fix("Write the shape 16x16x16", op.NameSpan(), "amdgpu.wmma 16x16x16")
	}
}
