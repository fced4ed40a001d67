package llvm

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// The ops of the LLVM dialect that make pointers and descriptors.

func init() {
	register(map[string]flat.Rule{
		"llvm.mlir.constant": lowerConstant,
		"llvm.mlir.poison":   func(b *flat.Builder, _ *ir.Op) { b.SetResults(flat.Undefined(typeOfResult(b))) },
		"llvm.mlir.zero":     lowerZero,
		"llvm.mlir.undef":    lowerZero, // it may be any value, but not poison
		"llvm.inttoptr":      lowerIntToPtr,
		"llvm.ptrtoint": func(b *flat.Builder, _ *ir.Op) {
			b.SetResults(b.Convert(flat.PtrToInt, b.Operand("arg"), typeOfResult(b)))
		},
		"llvm.extractvalue": func(b *flat.Builder, op *ir.Op) {
			b.SetResults(b.Field(b.Operand("container"), typeOfResult(b), op.Ints("position")...))
		},
		"llvm.insertvalue": func(b *flat.Builder, op *ir.Op) {
			b.SetResults(b.WithField(b.Operand("container"), b.Operand("value"), op.Ints("position")...))
		},
	})
}

func typeOfResult(b *flat.Builder) flat.Type { return b.TypeOf(b.Op.Result().Type) }

func lowerZero(b *flat.Builder, _ *ir.Op) { b.SetResults(b.Zero(typeOfResult(b))) }

func lowerIntToPtr(b *flat.Builder, op *ir.Op) {
	if op.Attr("dereferenceable") != nil {
		b.Notef("dereferenceable is left out; upstream 22 turns it into metadata for LLVM's optimiser")
	}
	b.SetResults(b.Convert(flat.IntToPtr, b.Operand("arg"), typeOfResult(b)))
}

// lowerConstant serves the values that an arith.constant could have too.
func lowerConstant(b *flat.Builder, op *ir.Op) {
	value, t := op.Attr("value"), op.Result().Type
	switch written := ir.TypeOf(value); {
	case ir.Is[ir.IntAttr](value) && ir.Is[ir.Int](t):
	case ir.Is[ir.DialectAttr](value) || written == nil || !flat.SameType(b.TypeOf(written), b.TypeOf(t)):
		b.Refuse("only a number, or a vector of them, is lowered")
	}
	flat.Shared("arith.constant")(b, op)
}
