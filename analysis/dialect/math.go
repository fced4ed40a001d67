package dialect

import "memref-lsp/analysis/ir"

func mathDialect() Dialect {
	return Dialect{
		Name:     "math",
		Complete: true,
		Ops:      mathOps(),
	}
}

func mathOps() (ops defs) {
	ops.addFamily("math", unary(floatLike, fastMath), summaries{
		"absf":      "Clears the sign of a float.",
		"acos":      "Gives the angle that has this cosine.",
		"acosh":     "Undoes a hyperbolic cosine.",
		"asin":      "Gives the angle that has this sine.",
		"asinh":     "Undoes a hyperbolic sine.",
		"atan":      "Gives the angle that has this tangent.",
		"atanh":     "Undoes a hyperbolic tangent.",
		"cbrt":      "Takes the cube root.",
		"ceil":      "Rounds up to a whole number.",
		"cos":       "Takes the cosine of an angle in radians.",
		"cosh":      "Takes the hyperbolic cosine.",
		"erf":       "Applies Gauss's error function.",
		"erfc":      "Gives 1 - erf(x), accurately for a large x.",
		"exp":       "Raises e to a power.",
		"exp2":      "Raises 2 to a power.",
		"expm1":     "Gives exp(x) - 1, accurately for a small x.",
		"floor":     "Rounds down to a whole number.",
		"log":       "Takes the logarithm to base e.",
		"log10":     "Takes the logarithm to base 10.",
		"log1p":     "Gives log(1 + x), accurately for a small x.",
		"log2":      "Takes the logarithm to base 2.",
		"round":     "Rounds to the nearest whole number; halves go away from zero.",
		"roundeven": "Rounds to the nearest whole number; halves go to the even one.",
		"rsqrt":     "Gives 1 / sqrt(x).",
		"sin":       "Takes the sine of an angle in radians.",
		"sinh":      "Takes the hyperbolic sine.",
		"sqrt":      "Takes the square root.",
		"tan":       "Takes the tangent of an angle in radians.",
		"tanh":      "Takes the hyperbolic tangent.",
		"trunc":     "Rounds towards zero to a whole number.",
	})
	ops.addFamily("math", unary(integerLike), summaries{
		"absi":  "Gives the magnitude of a signed integer.",
		"ctlz":  "Counts the zeros above the highest set bit.",
		"cttz":  "Counts the zeros below the lowest set bit.",
		"ctpop": "Counts the set bits.",
	})
	ops.addFamily("math", binary(floatLike, fastMath), summaries{
		"atan2":    "Gives the angle of the point whose y and x these are.",
		"copysign": "Joins the magnitude of the first float to the sign of the second.",
		"powf":     "Raises a float to the power of another.",
	})
	ops.addFamily("math", modified(ir.Def{
		Operands: valueDefs{one("operand", floatLike)},
		Results:  valueDefs{one("result", maskOf("operand"))},
		Attrs:    attrs{fastMath.attr},
	}, "$operand", "type($operand)"), summaries{
		"isfinite": "Tests that a float is neither infinite nor NaN.",
		"isinf":    "Tests whether a float is infinite.",
		"isnan":    "Tests whether a float is NaN.",
		"isnormal": "Tests that a float is finite, and neither zero nor subnormal.",
	})
	ops.add(
		named("math.ipowi", "Raises a signed integer to the power of another.", binary(integerLike)),
		named("math.fma", "Gives a * b + c, rounding only once.",
			uniform([]string{"a", "b", "c"}, floatLike, fastMath)),
		named("math.clampf", "Keeps a float between two limits.", modified(ir.Def{
			Operands: valueDefs{
				one("value", sameAs("result")), one("min", sameAs("result")), one("max", sameAs("result")),
			},
			Results: valueDefs{one("result", floatLike)},
		}, "$value `to` ` ` `[` $min `,` $max `]`", "type($result)", fastMath)),
		named("math.fpowi", "Raises a float to the power of a signed integer.", modified(ir.Def{
			Operands: valueDefs{one("lhs", floatLike), one("rhs", integerLike)},
			Results:  valueDefs{one("result", sameAs("lhs"))},
			Verify:   func(c *ir.Checker, op *ir.Op) { checkElementwise(c, op, "lhs", "rhs") },
		}, "$lhs `,` $rhs", "type($lhs) `,` type($rhs)", fastMath)),
		named("math.sincos", "Takes both the sine and the cosine of an angle in radians.", modified(ir.Def{
			Operands: valueDefs{one("operand", floatLike)},
			Results:  valueDefs{one("sin", sameAs("operand")), one("cos", sameAs("operand"))},
		}, "$operand", "type($operand)", fastMath)),
	)
	return ops
}
