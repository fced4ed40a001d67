package dialect

import (
	"reflect"
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
)

// Families of ops that work on a number, or on each element of a vector or tensor.

var (
	floatLike   = elementwise(floatType)
	integerLike = elementwise(integerOrIndex)
	boolLike    = elementwise(kindOf("i1", ir.OneOf{ir.I1}))
)

// modifier is an optional attribute that is written after the operands.
type modifier struct {
	format string
	attr   ir.AttrDef
}

var (
	fastMath = modifier{"(`fastmath` `` $fastmath^)?", maybe("fastmath",
		angledAttr("#arith.fastmath", "none", "reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "fast"))}
	overflowFlags = modifier{"(`overflow` `` $overflowFlags^)?", maybe("overflowFlags",
		angledAttr("#arith.overflow", "none", "nsw", "nuw"))}
	exactFlag    = modifier{"(`exact` $isExact^)?", maybe("isExact", unitAttr)}
	roundingMode = modifier{"($roundingmode^)?", maybe("roundingmode",
		enumAttr(ir.I32, "to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"))}

	// nonNegativeFlag is from after MLIR 22. It is only a promise, so code means the same without it.
	nonNegativeFlag = modifier{"(`nneg` $nonNeg^)?", maybe("nonNeg", unitAttr)}
)

// modified completes a pure op whose format is the operands, the modifiers, and then the types.
func modified(def ir.Def, operands, types string, modifiers ...modifier) ir.Def {
	def.Format = operands
	def.Traits = ir.Pure
	for _, m := range modifiers {
		def.Format += " " + m.format
		def.Attrs = append(def.Attrs, m.attr)
	}
	def.Format += " attr-dict `:` " + types
	return def
}

// uniform is an op whose operands all have the type of its result.
func uniform(operands []string, c ir.Constraint, modifiers ...modifier) ir.Def {
	def := ir.Def{Results: valueDefs{one("result", c)}}
	for _, name := range operands {
		def.Operands = append(def.Operands, one(name, sameAs("result")))
	}
	return modified(def, "$"+strings.Join(operands, " `,` $"), "type($result)", modifiers...)
}

func unary(c ir.Constraint, modifiers ...modifier) ir.Def {
	return uniform([]string{"operand"}, c, modifiers...)
}

func binary(c ir.Constraint, modifiers ...modifier) ir.Def {
	return uniform([]string{"lhs", "rhs"}, c, modifiers...)
}

// checkElementwise checks that two operands or results are both scalars,
// or containers of one kind whose shapes may be equal.
func checkElementwise(c *ir.Checker, op *ir.Op, first, second string) {
	if a, b := op.TypeOf(first), op.TypeOf(second); !mayMatchByElement(a, b) {
		c.Errorf(op.TypeSpan(second), ir.CodeType, "%s works element by element, so %s and %s need the same shape",
			op.Name(), a, b)
	}
}

func mayMatchByElement(a, b ir.Type) bool {
	if isScalar(a) || isScalar(b) {
		return isScalar(a) == isScalar(b)
	}
	if reflect.TypeOf(a) != reflect.TypeOf(b) {
		return false
	}
	if v, ok := a.(*ir.Vector); ok {
		return ir.WithElement(b, v.Element) == a
	}
	shapeA, rankedA := ir.ShapeOf(a)
	shapeB, rankedB := ir.ShapeOf(b)
	return !rankedA || !rankedB || slices.EqualFunc(shapeA, shapeB, ir.Extent.MayEqual)
}

func isScalar(t ir.Type) bool { return ir.ElementOf(t) == t }
