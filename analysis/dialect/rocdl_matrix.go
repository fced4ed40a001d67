package dialect

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser"
)

// The matrix instructions by their names, which give the type of the sum, the shape and the type of the factors.
const rocdlMFMAs = "f32.32x32x1f32 f32.16x16x1f32 f32.4x4x1f32 f32.32x32x2f32 f32.16x16x4f32" +
	" f32.32x32x4.xf32 f32.16x16x8.xf32 f64.16x16x4f64 f64.4x4x4f64" +
	" f32.32x32x4f16 f32.16x16x4f16 f32.4x4x4f16 f32.32x32x8f16 f32.16x16x16f16 f32.32x32x16.f16 f32.16x16x32.f16" +
	" f32.32x32x2bf16 f32.16x16x2bf16 f32.4x4x2bf16 f32.32x32x4bf16 f32.16x16x8bf16" +
	" f32.32x32x4bf16.1k f32.16x16x4bf16.1k f32.4x4x4bf16.1k f32.32x32x8bf16.1k f32.16x16x16bf16.1k" +
	" f32.32x32x16.bf16 f32.16x16x32.bf16" +
	" i32.32x32x4i8 i32.16x16x4i8 i32.4x4x4i8 i32.32x32x8i8 i32.16x16x16i8" +
	" i32.32x32x16.i8 i32.16x16x32.i8 i32.32x32x32.i8 i32.16x16x64.i8" +
	" f32.32x32x16.fp8.fp8 f32.32x32x16.fp8.bf8 f32.32x32x16.bf8.fp8 f32.32x32x16.bf8.bf8" +
	" f32.16x16x32.fp8.fp8 f32.16x16x32.fp8.bf8 f32.16x16x32.bf8.fp8 f32.16x16x32.bf8.bf8" +
	" scale.f32.32x32x64.f8f6f4 scale.f32.16x16x128.f8f6f4"

var shapeInName = lazyregexp.New(`\d+x\d+x\d+`)

func rocdlMatrixOps() (ops defs) {
	for name := range strings.FieldsSeq(rocdlMFMAs) {
		ops.addIntrinsic("args", &ir.Def{
			Name: "rocdl.mfma." + name,
			Summary: "Is one mfma instruction of shape " + shapeInName.FindString(name) +
				", with its operands as LLVM takes them.",
			Usage:    "%a, %b, %c, %cbsz, %abid, %blgp : (type, type, type, i32, i32, i32) -> type",
			Read:     readRawMFMA,
			Operands: valueDefs{variadic("args", anyLLVMValue)},
			Results:  valueDefs{one("res", anyLLVMValue)},
			Traits:   ir.Pure,
			Respell:  giveUpOnImmediates,
		})
	}
	return ops
}

func readRawMFMA(r *parser.Reader) {
	readOperandsOrImmediates(r, slices.Repeat([]string{"args"}, 9)...)
	r.AttrDict()
	r.Expect(":")
	r.FunctionalType("args", "res")
}
