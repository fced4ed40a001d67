package flat

import (
	"memref-lsp/analysis/ir"
)

// The vector ops that compute lane by lane, or ask about the machine.

func init() {
	register(map[string]Rule{
		"vector.step":    func(b *Builder, _ *ir.Op) { b.SetResults(b.steps(b.RowType(b.resultVector()))) },
		"vector.vscale":  lowerVScale,
		"vector.fma":     rowByRow(intrinsic("fmuladd")),
		"vector.bitcast": lowerVectorBitcast,
	})
}

func lowerVScale(b *Builder, _ *ir.Op) {
	if b.Target.FixedVectors {
		b.Refuse("this target's vectors have a fixed length")
	}
	b.SetResults(b.overloaded(Mangle("llvm.vscale", b.Index), b.Index))
}

func lowerVectorBitcast(b *Builder, _ *ir.Op) {
	source := b.vector("source")
	from, to := b.RowType(source.Vector), b.RowType(b.resultVector())
	bits := func(row *ir.Vector) int { return Lanes(row) * Width(row) }
	if bits(from) != bits(to) || from.IsScalable() != to.IsScalable() {
		b.Refuse("its rows become %s and %s, which differ in size", from, to)
	}
	b.SetResults(mapped(source.rows, func(row *Value) *Value { return b.Convert(Bitcast, row, to) })...)
}

// overloaded applies an intrinsic without effects, by its name with the types in it.
func (b *Builder) overloaded(name string, result Type, args ...*Value) *Value {
	return b.Emit(&Instr{Op: Intrinsic, Text: name, Args: args}, result).Result()
}
