package dialect

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
)

// The vocabulary for declaring operands and results.

type ports = []ir.Port

func one(name string, c ir.Constraint) ir.Port { return ir.Port{Name: name, Constraint: c} }

func optional(name string, c ir.Constraint) ir.Port {
	return ir.Port{Name: name, Arity: parser.Optional, Constraint: c}
}

func variadic(name string, c ir.Constraint) ir.Port {
	return ir.Port{Name: name, Arity: parser.Variadic, Constraint: c}
}

var (
	anyType          = ir.Constraint{Noun: "any type"}
	indexType        = exactly(ir.Index)
	boolType         = exactly(ir.I1)
	rankedMemRef     = kindOf("a ranked memref", typeIs[*ir.MemRef])
	anyMemRef        = kindOf("a memref", ir.IsMemRef)
	staticMemRef     = kindOf("a memref of static shape", isStaticMemRef)
	rankedTensorType = kindOf("a ranked tensor", isRankedTensor)
	rankedSource     = kindOf("a ranked memref or tensor", func(t ir.Type) bool { return ir.Is[*ir.MemRef](t) || isRankedTensor(t) })
	anyVector        = kindOf("a vector", typeIs[*ir.Vector])
	floatType        = kindOf("a float", typeIs[ir.Float])
	integerType      = kindOf("a signless integer", isSignless)
	integerOrIndex   = kindOf("a signless integer or an index", func(t ir.Type) bool { return t == ir.Index || isSignless(t) })
)

func kindOf(noun string, allows func(ir.Type) bool) ir.Constraint {
	return ir.Constraint{Noun: noun, Allows: allows}
}

func isSignless(t ir.Type) bool {
	n, ok := t.(ir.Int)
	return ok && n.Sign == ir.Signless
}

// elementwise also allows vectors and tensors of what c allows.
func elementwise(c ir.Constraint) ir.Constraint {
	return kindOf(c.Noun+", or a vector or tensor of them", func(t ir.Type) bool { return !ir.IsMemRef(t) && c.Allows(ir.ElementOf(t)) })
}

func exactly(t ir.Type) ir.Constraint {
	return ir.Constraint{Noun: t.String(), Derive: func(*ir.Op, int) ir.Type { return t }}
}

// derivedFrom is the type that follows from that of another port.
func derivedFrom(port string, derive func(ir.Type) ir.Type) ir.Constraint {
	return ir.Constraint{Derive: func(op *ir.Op, _ int) ir.Type {
		if t := op.TypeOf(port); t != nil {
			return derive(t)
		}
		return nil
	}}
}

func sameAs(port string) ir.Constraint {
	return derivedFrom(port, func(t ir.Type) ir.Type { return t })
}

func elementOf(port string) ir.Constraint { return derivedFrom(port, ir.ElementOf) }

func typeIs[T ir.Type](t ir.Type) bool { return ir.Is[T](t) }

// defaultType gives an operand the type that it has when none is written.
func defaultType(use *ir.Use, t ir.Type) {
	if use.Type == nil {
		use.Type = t
	}
}

func isRankedTensor(t ir.Type) bool {
	tensor, ok := t.(*ir.Tensor)
	return ok && !tensor.Unranked
}

func isStaticMemRef(t ir.Type) bool {
	memref, ok := t.(*ir.MemRef)
	return ok && ir.CountDynamic(memref.Shape) == 0
}
