package dialect

import "memref-lsp/analysis/ir"

func init() {
	indexPair := ports{one("lhs", indexType), one("rhs", indexType)}
	registerFamily("index", ir.Def{
		Format:   "$lhs `,` $rhs attr-dict",
		Operands: indexPair,
		Results:  ports{one("result", indexType)},
		Traits:   ir.Pure,
	}, summaries{
		"add":       "Adds two indices.",
		"sub":       "Subtracts one index from another.",
		"mul":       "Multiplies two indices.",
		"divs":      "Divides signed indices, rounding towards zero.",
		"divu":      "Divides unsigned indices, rounding down.",
		"ceildivs":  "Divides signed indices, rounding up.",
		"ceildivu":  "Divides unsigned indices, rounding up.",
		"floordivs": "Divides signed indices, rounding down.",
		"rems":      "Gives what a signed division leaves over.",
		"remu":      "Gives what an unsigned division leaves over.",
		"maxs":      "Picks the larger of two signed indices.",
		"maxu":      "Picks the larger of two unsigned indices.",
		"mins":      "Picks the smaller of two signed indices.",
		"minu":      "Picks the smaller of two unsigned indices.",
		"shl":       "Shifts an index left.",
		"shrs":      "Shifts an index right, copying its sign bit.",
		"shru":      "Shifts an index right, filling with zeros.",
		"and":       "Keeps the bits that are set in both indices.",
		"or":        "Keeps the bits that are set in either index.",
		"xor":       "Keeps the bits in which two indices differ.",
	})
	castable := kindOf("an integer or an index", func(t ir.Type) bool { return t == ir.Index || ir.Is[ir.Int](t) })
	registerFamily("index", modified(ir.Def{
		Operands: ports{one("input", castable)},
		Results:  ports{one("output", castable)},
		Verify:   func(c *ir.Checker, op *ir.Op) { checkCastRule(c, op, crossesIndex) },
	}, "$input", "type($input) `to` type($output)"), summaries{
		"casts": "Converts to or from index; widening copies the sign bit.",
		"castu": "Converts to or from index; widening fills with zeros.",
	})
	register(&ir.Def{
		Name:     "index.cmp",
		Summary:  "Compares two indices.",
		Format:   "$pred `(` $lhs `,` $rhs `)` attr-dict",
		Operands: indexPair,
		Results:  ports{one("result", boolType)},
		Attrs:    attrs{required("pred", dialectEnumAttr("#index.cmp_predicate", integerPredicates...))},
		Traits:   ir.Pure,
	}, &ir.Def{
		Name:    "index.constant",
		Summary: "Makes an index of a number.",
		Format:  "attr-dict $value",
		Results: ports{one("result", indexType)},
		Attrs:   attrs{required("value", indexAttr)},
		Traits:  ir.Pure | ir.ConstantLike,
	}, &ir.Def{
		Name:    "index.bool.constant",
		Summary: "Makes a value of true or false.",
		Format:  "attr-dict $value",
		Results: ports{one("result", boolType)},
		Attrs:   attrs{required("value", boolAttr)},
		Traits:  ir.Pure | ir.ConstantLike,
	}, &ir.Def{
		Name:    "index.sizeof",
		Summary: "Gives the number of bits that an index has on the target.",
		Format:  "attr-dict",
		Results: ports{one("result", indexType)},
		Traits:  ir.Pure,
	})
}
