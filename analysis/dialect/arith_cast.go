package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
)

func arithCastOps() (ops defs) {
	fixedLike := elementwise(integerType)
	indices := orContainer(integerOrIndex)
	ops.add(
		named("arith.extsi", "Widens an integer, copying its sign bit.",
			computing(ir.CastSigned, conversion(fixedLike, fixedLike, widens))),
		named("arith.extui", "Widens an integer, filling with zeros.",
			computing(ir.CastUnsigned, conversion(fixedLike, fixedLike, widens, nonNegativeFlag))),
		named("arith.index_cast", "Converts to or from index; widening copies the sign bit.",
			computing(ir.CastSigned, conversion(indices, indices, crossesIndex))),
		named("arith.index_castui", "Converts to or from index; widening fills with zeros.",
			computing(ir.CastUnsigned, conversion(indices, indices, crossesIndex, nonNegativeFlag))),
		named("arith.sitofp", "Turns a signed integer into the nearest float.", conversion(fixedLike, floatLike, nil)),
		named("arith.uitofp", "Turns an unsigned integer into the nearest float.",
			conversion(fixedLike, floatLike, nil, nonNegativeFlag)),
	)
	ops.addFamily("arith", conversion(floatLike, fixedLike, nil), summaries{
		"fptosi": "Turns a float into a signed integer, dropping the fraction.",
		"fptoui": "Turns a float into an unsigned integer, dropping the fraction.",
	})
	bits := orContainer(integerOrFloat)
	ops.add(
		named("arith.trunci", "Narrows an integer, keeping its low bits.",
			computing(ir.CastSigned, conversion(fixedLike, fixedLike, narrows, overflowFlags))),
		named("arith.extf", "Widens a float.", conversion(floatLike, floatLike, widens, fastMath)),
		named("arith.truncf", "Rounds a float to a narrower type.",
			conversion(floatLike, floatLike, narrows, roundingMode, fastMath)),
		named("arith.bitcast", "Reads the same bits as another type.", conversion(bits, bits, keepsWidth)),
		named("arith.scaling_extf", "Widens a float and multiplies it by a scale.", scaledConversion(widens, fastMath)),
		named("arith.scaling_truncf", "Divides a float by a scale and narrows it.",
			scaledConversion(narrows, roundingMode, fastMath)),
	)
	return ops
}

// castRule returns what a cast must do, if it does not when going from one element type to the other.
type castRule func(from, to ir.Type) (broken string)

func unless(holds bool, rule string) string {
	if holds {
		return ""
	}
	return rule
}

func widens(from, to ir.Type) string {
	return unless(ir.BitWidth(from) < ir.BitWidth(to), "go to a wider type")
}

func narrows(from, to ir.Type) string {
	return unless(ir.BitWidth(from) > ir.BitWidth(to), "go to a narrower type")
}

func keepsWidth(from, to ir.Type) string {
	return unless(ir.BitWidth(from) == ir.BitWidth(to), "keep the number of bits")
}

func crossesIndex(from, to ir.Type) string {
	return unless((from == ir.Index) != (to == ir.Index), "have index on exactly one side")
}

func checkCastRule(c *ir.Checker, op *ir.Op, rule castRule) {
	from, to := ir.ElementOf(op.Uses[0].Type), ir.ElementOf(op.Result().Type)
	if broken := rule(from, to); broken != "" {
		span, _ := op.Result().TypeSpan()
		c.Errorf(span, ir.CodeType, "%s must %s, but goes from %s to %s", op.Name(), broken, from, to)
	}
}

// orContainer also allows vectors, tensors and ranked memrefs of what c allows.
func orContainer(c ir.Constraint) ir.Constraint {
	noun := c.Noun + ", or a vector, tensor or ranked memref of them"
	return kindOf(noun, ir.Not{Of: ir.IsA[*ir.UnrankedMemRef]{}}, ir.Element{Is: c.Predicate})
}

func conversion(in, out ir.Constraint, rule castRule, modifiers ...modifier) ir.Def {
	return modified(ir.Def{
		Operands: valueDefs{one("in", in)},
		Results:  valueDefs{one("out", out)},
		Verify:   func(c *ir.Checker, op *ir.Op) { verifyConversion(c, op, rule) },
	}, "$in", "type($in) `to` type($out)", modifiers...)
}

func scaledConversion(rule castRule, modifiers ...modifier) ir.Def {
	return modified(ir.Def{
		Operands: valueDefs{one("in", floatLike), one("scale", floatLike)},
		Results:  valueDefs{one("out", floatLike)},
		Verify: func(c *ir.Checker, op *ir.Op) {
			if !isScalar(op.TypeOf("scale")) {
				checkElementwise(c, op, "out", "scale")
			}
			verifyConversion(c, op, rule)
		},
	}, "$in `,` $scale", "type($in) `,` type($scale) `to` type($out)", modifiers...)
}

func verifyConversion(c *ir.Checker, op *ir.Op, rule castRule) {
	checkElementwise(c, op, "in", "out")
	in, isTensor := op.TypeOf("in").(*ir.Tensor)
	if out, ok := op.TypeOf("out").(*ir.Tensor); ok && isTensor && !slices.Equal(in.Shape, out.Shape) {
		c.Errorf(op.TypeSpan("out"), ir.CodeType, "%s keeps the shape, so it cannot go from %s to %s",
			op.Name(), in, out)
	}
	if rule != nil {
		checkCastRule(c, op, rule)
	}
}
