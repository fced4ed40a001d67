package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
)

func arithDialect() Dialect {
	return Dialect{
		Name:     "arith",
		Complete: true,
		Ops: slices.Concat(
			arithOps(),
			arithSpecialOps(),
			arithCastOps(),
		),
	}
}

func arithOps() (ops defs) {
	ops.addComputations("arith", binary(integerLike, overflowFlags), computations{
		{"addi", ir.Add, "Adds two integers."},
		{"subi", ir.Sub, "Subtracts one integer from another."},
		{"muli", ir.Mul, "Multiplies two integers, keeping the low half."},
		{"shli", ir.ShiftLeft, "Shifts an integer left."},
	})
	ops.addComputations("arith", binary(integerLike, exactFlag), computations{
		{"divsi", ir.DivSigned, "Divides signed integers, rounding towards zero."},
		{"divui", ir.DivUnsigned, "Divides unsigned integers, rounding down."},
		{"shrsi", ir.ShiftRightSigned, "Shifts an integer right, copying its sign bit."},
		{"shrui", ir.ShiftRightUnsigned, "Shifts an integer right, filling with zeros."},
	})
	ops.addComputations("arith", binary(integerLike), computations{
		{"andi", ir.And, "Keeps the bits that are set in both integers."},
		{"ori", ir.Or, "Keeps the bits that are set in either integer."},
		{"xori", ir.Xor, "Keeps the bits in which two integers differ."},
		{"ceildivsi", ir.CeilDivSigned, "Divides signed integers, rounding up."},
		{"ceildivui", ir.CeilDivUnsigned, "Divides unsigned integers, rounding up."},
		{"floordivsi", ir.FloorDivSigned, "Divides signed integers, rounding down."},
		{"remsi", ir.RemSigned, "Gives what a signed division leaves over, with the sign of the dividend."},
		{"remui", ir.RemUnsigned, "Gives what an unsigned division leaves over."},
		{"maxsi", ir.MaxSigned, "Picks the larger of two signed integers."},
		{"maxui", ir.MaxUnsigned, "Picks the larger of two unsigned integers."},
		{"minsi", ir.MinSigned, "Picks the smaller of two signed integers."},
		{"minui", ir.MinUnsigned, "Picks the smaller of two unsigned integers."},
	})
	ops.addFamily("arith", binary(floatLike, fastMath), summaries{
		"addf":    "Adds two floats.",
		"subf":    "Subtracts one float from another.",
		"mulf":    "Multiplies two floats.",
		"divf":    "Divides one float by another.",
		"remf":    "Gives what a division of floats leaves over, with the sign of the dividend.",
		"maxnumf": "Picks the larger of two floats, passing over a NaN.",
		"minnumf": "Picks the smaller of two floats, passing over a NaN.",
	})
	ofTwoFloats := binary(floatLike, fastMath)
	maximum := named("arith.maximumf", "Picks the larger of two floats, or NaN if either is.", ofTwoFloats)
	maximum.Formerly = []string{"arith.maxf"}
	minimum := named("arith.minimumf", "Picks the smaller of two floats, or NaN if either is.", ofTwoFloats)
	minimum.Formerly = []string{"arith.minf"}
	ops.add(maximum, minimum, named("arith.negf", "Flips the sign of a float.", unary(floatLike, fastMath)))
	return ops
}

func arithSpecialOps() (ops defs) {
	ops.addFamily("arith", modified(ir.Def{
		Operands: valueDefs{one("lhs", integerLike), one("rhs", sameAs("lhs"))},
		Results:  valueDefs{one("low", sameAs("lhs")), one("high", sameAs("lhs"))},
	}, "$lhs `,` $rhs", "type($lhs)"), summaries{
		"mulsi_extended": "Multiplies signed integers, and gives both halves of the product.",
		"mului_extended": "Multiplies unsigned integers, and gives both halves of the product.",
	})
	ops.add(
		named("arith.addui_extended", "Adds unsigned integers, and gives the carry too.", modified(ir.Def{
			Operands: valueDefs{one("lhs", sameAs("sum")), one("rhs", sameAs("sum"))},
			Results:  valueDefs{one("sum", integerLike), one("overflow", boolLike)},
			Verify:   func(c *ir.Checker, op *ir.Op) { checkElementwise(c, op, "sum", "overflow") },
		}, "$lhs `,` $rhs", "type($sum) `,` type($overflow)")),
		named("arith.cmpi", "Compares two integers.",
			computing(ir.Compare, comparison(integerLike, integerPredicates))),
		named("arith.cmpf", "Compares two floats. If either is NaN, 'o' predicates are false and 'u' ones true.",
			comparison(floatLike, floatPredicates, fastMath)),
	)
	ops.add(&ir.Def{
		Name:    "arith.constant",
		Summary: "Makes a value of a number, or of a vector or tensor of numbers.",
		Format:  "attr-dict $value",
		Results: valueDefs{one("result", derived(anyType, ir.TypeOfAttr("value")))},
		Attrs:   attrs{required("value", constantAttr)},
		Traits:  ir.Pure | ir.ConstantLike,
		Build: func(b *ir.Builder) {
			value := b.Op.Attr("value")
			if foreign, ok := value.(ir.DialectAttr); ok && foreign.Type == nil || ir.Is[ir.Opaque](value) {
				b.GiveUp() // only its dialect knows its type
			}
		},
		Verify: verifyConstant,
	}, &ir.Def{
		Name:    "arith.select",
		Summary: "Picks the first value where the condition holds, and the second elsewhere.",
		Usage:   "%condition, %then, %else : type",
		Read:    readSelect,
		Operands: valueDefs{
			one("condition", boolLike), one("true_value", sameAs("result")), one("false_value", sameAs("result")),
		},
		Results:    valueDefs{one("result", anyType)},
		Traits:     ir.Pure,
		Interfaces: ir.Interfaces{Computes: ir.Select},
		Build:      func(b *ir.Builder) { defaultType(b.Op.Operand("condition"), ir.I1) },
		Verify:     verifySelect,
	})
	return ops
}

var (
	integerPredicates = []string{"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"}
	floatPredicates   = []string{
		"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno",
		"true",
	}
	constantAttr = ir.AttrKind{
		Noun: "a number, or a vector or tensor of numbers",
		Predicate: ir.Any{
			ir.IsA[ir.IntAttr]{}, ir.IsA[ir.FloatAttr]{}, ir.IsA[*ir.Elements]{}, ir.IsA[ir.DialectAttr]{},
		},
		Spelling: anyAttr.Spelling,
	}
)

func comparison(c ir.Constraint, predicates []string, modifiers ...modifier) ir.Def {
	return modified(ir.Def{
		Operands: valueDefs{one("lhs", c), one("rhs", sameAs("lhs"))},
		Results:  valueDefs{one("result", maskOf("lhs"))},
		Attrs:    attrs{required("predicate", enumAttr(ir.I64, predicates...))},
	}, "$predicate `,` $lhs `,` $rhs", "type($lhs)", modifiers...)
}

func verifyConstant(c *ir.Checker, op *ir.Op) {
	t := op.Result().Type
	if n, ok := t.(ir.Int); ok && n.Sign != ir.Signless {
		c.Errorf(op.AttrSpan("value"), ir.CodeType, "an integer constant has no sign in its type: write %s, not %s",
			ir.Int{Width: n.Width}, t)
	}
	elements, listed := op.Attr("value").(*ir.Elements)
	if v, ok := t.(*ir.Vector); ok && v.IsScalable() && listed && !isUniform(elements) {
		c.Errorf(op.AttrSpan("value"), ir.CodeAttribute,
			"the length of %s is not fixed, so its constant must be one value for all elements", t)
	}
}

func isUniform(elements *ir.Elements) bool {
	if elements.Splat || elements.Values == nil {
		return elements.Kind == "dense"
	}
	var first ir.Attr
	for value := range elements.Values {
		if first == nil {
			first = value
		} else if !ir.EqualAttr(first, value) {
			return false
		}
	}
	return true
}

func readSelect(r *parser.Reader) {
	r.Operand("condition")
	r.Expect(",")
	r.Operand("true_value")
	r.Expect(",")
	r.Operand("false_value")
	r.AttrDict()
	r.Expect(":")
	r.Type("result")
	if r.Accept(",") {
		r.Reassign("condition")
		r.Type("result")
	}
}

func verifySelect(c *ir.Checker, op *ir.Op) {
	condition, result := op.TypeOf("condition"), op.Result().Type
	switch mask := ir.WithElement(result, ir.I1); {
	case condition == ir.I1:
	case isScalar(result) || ir.IsMemRef(result):
		c.Errorf(op.TypeSpan("condition"), ir.CodeType, "a choice between two %s takes an i1, not %s",
			result, condition)
	case !ir.MayEqual(condition, mask):
		c.Errorf(op.TypeSpan("condition"), ir.CodeType, "a choice between two %s takes an i1 or %s, not %s",
			result, mask, condition)
	}
}
