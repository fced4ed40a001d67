package dialect

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

func complexDialect() Dialect {
	return Dialect{
		Name:     "complex",
		Complete: true,
		Ops:      complexOps(),
	}
}

func complexOps() (ops defs) {
	ops.addFamily("complex", binary(floatComplex, fastMath), summaries{
		"add":   "Adds two complex numbers.",
		"atan2": "Extends the angle of a point to a complex y and x.",
		"div":   "Divides one complex number by another.",
		"mul":   "Multiplies two complex numbers.",
		"pow":   "Raises a complex number to the power of another.",
		"sub":   "Subtracts the second complex number from the first.",
	})
	ops.addFamily("complex", ofComplex(one("result", sameAs("complex"))), summaries{
		"conj":  "Flips the sign of the imaginary part.",
		"cos":   "Takes the cosine of a complex number.",
		"exp":   "Raises e to a complex power.",
		"expm1": "Gives exp(z) - 1, accurately for a small z.",
		"log":   "Takes the principal logarithm to base e.",
		"log1p": "Gives log(1 + z), accurately for a small z.",
		"neg":   "Flips the signs of both parts.",
		"rsqrt": "Gives 1 / sqrt(z).",
		"sign":  "Scales a complex number to a magnitude of 1; zero stays zero.",
		"sin":   "Takes the sine of a complex number.",
		"sqrt":  "Takes the square root whose real part is not negative.",
		"tan":   "Takes the tangent of a complex number.",
		"tanh":  "Takes the hyperbolic tangent of a complex number.",
	})
	part := derived(floatType, partTypeOf("complex"))
	ops.addFamily("complex", ofComplex(one("result", part)), summaries{
		"abs":   "Gives the distance of a complex number from zero.",
		"angle": "Gives the angle between a complex number and the real axis, from -π to π.",
	})
	ops.addFamily("complex", modified(ir.Def{
		Operands: valueDefs{one("lhs", floatComplex), one("rhs", sameAs("lhs"))},
		Results:  valueDefs{one("result", boolType)},
	}, "$lhs `,` $rhs", "type($lhs)"), summaries{
		"eq":  "Tests that two complex numbers agree in both parts.",
		"neq": "Tests that two complex numbers differ in a part.",
	})
	ops.add(
		named("complex.re", "Gives the real part.", ofComplex(one("real", part))),
		named("complex.im", "Gives the imaginary part.", ofComplex(one("imaginary", part))),
		named("complex.create", "Joins a real and an imaginary part.", modified(ir.Def{
			Operands: valueDefs{one("real", part), one("imaginary", part)},
			Results:  valueDefs{one("complex", floatComplex)},
		}, "$real `,` $imaginary", "type($complex)")),
		named("complex.powi", "Raises a complex number to the power of a signed integer.", modified(ir.Def{
			Operands: valueDefs{one("lhs", sameAs("result")), one("rhs", integerType)},
			Results:  valueDefs{one("result", floatComplex)},
		}, "$lhs `,` $rhs", "type($result) `,` type($rhs)", fastMath)),
	)
	ops.add(&ir.Def{
		Name:     "complex.bitcast",
		Summary:  "Reads the bits of a complex number as one integer or float, or the other way round.",
		Format:   "$operand attr-dict `:` type($operand) `to` type($result)",
		Operands: valueDefs{one("operand", anyType)},
		Results:  valueDefs{one("result", anyType)},
		Traits:   ir.Pure,
		Verify:   verifyComplexBitcast,
	}, &ir.Def{
		Name:    "complex.constant",
		Summary: "Makes a complex number from two constants, the real part first.",
		Format:  "$value attr-dict `:` type($complex)",
		Results: valueDefs{one("complex", kindOf("a complex number", ir.IsA[ir.Complex]{}))},
		Attrs:   attrs{required("value", arrayAttr)},
		Traits:  ir.Pure | ir.ConstantLike,
		Verify:  verifyComplexConstant,
	})
	return ops
}

// ofComplex is an op with one complex operand.
func ofComplex(result ir.ValueDef) ir.Def {
	def := ir.Def{Operands: valueDefs{one("complex", floatComplex)}, Results: valueDefs{result}}
	return modified(def, "$complex", "type($complex)", fastMath)
}

var floatComplex = kindOf("a complex number of floats", isFloatComplex{})

// isFloatComplex holds for complex<f32>, but not for complex<i32>.
type isFloatComplex struct{}

func (isFloatComplex) String() string { return "complex(float)" }

func (isFloatComplex) Holds(term ir.Term) ir.Truth {
	t, ok := term.(ir.Complex)
	return ir.TruthOf(ok && ir.Is[ir.Float](t.Element))
}

// partTypeOf is the type of the two parts of the named operand or result.
type partTypeOf string

func (d partTypeOf) String() string { return "part(type($" + string(d) + "))" }

func (d partTypeOf) Derive(op *ir.Op, _ int) ir.Type {
	t, _ := op.TypeOf(string(d)).(ir.Complex)
	return t.Element
}

func verifyComplexBitcast(c *ir.Checker, op *ir.Op) {
	from, to, at := op.TypeOf("operand"), op.TypeOf("result"), op.TypeSpan("result")
	if ir.MayEqual(from, to) {
		return
	}
	pair, number := from, to
	if ir.Is[ir.Complex](to) {
		pair, number = to, from
	}
	t, isComplex := pair.(ir.Complex)
	if !isComplex || !ir.Is[ir.Int](number) && !ir.Is[ir.Float](number) {
		c.Errorf(at, ir.CodeType, "this cast is between a complex number and an integer or a float, not %s and %s",
			from, to)
		return
	}
	if half := ir.BitWidth(t.Element); 2*half != ir.BitWidth(number) {
		c.Errorf(at, ir.CodeType, "%s has 2 × %d = %d bits, but %s has %d",
			t, half, 2*half, number, ir.BitWidth(number))
	}
}

func verifyComplexConstant(c *ir.Checker, op *ir.Op) {
	t, at := op.Result().Type.(ir.Complex), op.AttrSpan("value")
	parts := op.Attr("value").(*ir.ArrayAttr).Items
	if len(parts) != 2 {
		c.Errorf(at, ir.CodeAttribute, "a complex number has a real and an imaginary part, but this list has %s",
			source.Count(len(parts), "entry"))
	}
	for _, part := range parts {
		if !ir.Is[ir.IntAttr](part) && !ir.Is[ir.FloatAttr](part) {
			c.Errorf(at, ir.CodeAttribute, "a part of a complex number is an integer or a float, not %s", part)
		} else if ir.TypeOf(part) != t.Element {
			c.Errorf(at, ir.CodeType, "the parts of %s have the type %s, not %s", t, t.Element, ir.TypeOf(part))
		}
	}
}
