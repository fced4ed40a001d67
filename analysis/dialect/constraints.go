package dialect

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
)

// The vocabulary for declaring operands and results.

type valueDefs = []ir.ValueDef

func one(name string, c ir.Constraint) ir.ValueDef { return ir.ValueDef{Name: name, Constraint: c} }

func optional(name string, c ir.Constraint) ir.ValueDef {
	return ir.ValueDef{Name: name, Arity: parser.Optional, Constraint: c}
}

func variadic(name string, c ir.Constraint) ir.ValueDef {
	return ir.ValueDef{Name: name, Arity: parser.Variadic, Constraint: c}
}

var (
	anyType           = ir.Constraint{Noun: "any type"}
	indexType         = exactly(ir.Index)
	boolType          = exactly(ir.I1)
	rankedMemRef      = kindOf("a ranked memref", ir.IsA[*ir.MemRef]{})
	anyMemRef         = kindOf("a memref", ir.Any{ir.IsA[*ir.MemRef]{}, ir.IsA[*ir.UnrankedMemRef]{}})
	staticMemRef      = kindOf("a memref of static shape", rankedMemRef.Predicate, ir.IsStatic)
	rankedTensorType  = kindOf("a ranked tensor", ir.IsA[*ir.Tensor]{}, ir.IsRanked)
	rankedSource      = kindOf("a ranked memref or tensor", ir.Any{rankedMemRef.Predicate, rankedTensorType.Predicate})
	anyVector         = kindOf("a vector", ir.IsA[*ir.Vector]{})
	floatType         = kindOf("a float", ir.IsA[ir.Float]{})
	integerType       = kindOf("a signless integer", ir.IsSignless)
	integerOrIndex    = kindOf("a signless integer or an index", ir.Any{ir.OneOf{ir.Index}, ir.IsSignless})
	anyIntegerOrIndex = kindOf("an integer or an index", ir.Any{ir.OneOf{ir.Index}, ir.IsA[ir.Int]{}})
	integerOrFloat    = kindOf("a signless integer or a float", ir.Any{ir.IsSignless, ir.IsA[ir.Float]{}})
)

// kindOf allows the types that meet all the conditions.
func kindOf(noun string, conditions ...ir.Predicate) ir.Constraint {
	return ir.Constraint{Noun: noun, Predicate: allOf(conditions)}
}

func allOf(conditions []ir.Predicate) ir.Predicate {
	if len(conditions) == 1 {
		return conditions[0]
	}
	return ir.All(conditions)
}

func isSignless(t ir.Type) bool {
	n, ok := t.(ir.Int)
	return ok && n.Sign == ir.Signless
}

// elementwise also allows vectors and tensors of what c allows.
func elementwise(c ir.Constraint) ir.Constraint {
	noun := c.Noun + ", or a vector or tensor of them"
	return kindOf(noun, ir.Not{Of: anyMemRef.Predicate}, ir.Element{Is: c.Predicate})
}

func exactly(t ir.Type) ir.Constraint {
	return ir.Constraint{Noun: t.String(), Derivation: ir.Exactly{Type: t}}
}

func sameAs(name string) ir.Constraint    { return ir.Constraint{Derivation: ir.SameAs(name)} }
func elementOf(name string) ir.Constraint { return ir.Constraint{Derivation: ir.ElementTypeOf(name)} }
func maskOf(name string) ir.Constraint    { return ir.Constraint{Derivation: ir.MaskOf(name)} }

// derived is c, for a type that also follows from the rest of the op.
func derived(c ir.Constraint, derivation ir.Derivation) ir.Constraint {
	c.Derivation = derivation
	return c
}

func typeIs[T ir.Type](t ir.Type) bool { return ir.Is[T](t) }

// defaultType gives an operand the type that it has when none is written.
func defaultType(use *ir.Use, t ir.Type) {
	if use.Type == nil {
		use.Type = t
	}
}
