package dialect

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
)

func indexDialect() Dialect {
	return Dialect{
		Name:     "index",
		Complete: true,
		Ops:      indexOps(),
	}
}

func indexOps() (ops defs) {
	indexPair := valueDefs{one("lhs", indexType), one("rhs", indexType)}
	ops.addComputations("index", ir.Def{
		Format:   "$lhs `,` $rhs attr-dict",
		Operands: indexPair,
		Results:  valueDefs{one("result", indexType)},
		Traits:   ir.Pure,
	}, computations{
		{"add", ir.Add, "Adds two indices."},
		{"sub", ir.Sub, "Subtracts one index from another."},
		{"mul", ir.Mul, "Multiplies two indices."},
		{"divs", ir.DivSigned, "Divides signed indices, rounding towards zero."},
		{"divu", ir.DivUnsigned, "Divides unsigned indices, rounding down."},
		{"ceildivs", ir.CeilDivSigned, "Divides signed indices, rounding up."},
		{"ceildivu", ir.CeilDivUnsigned, "Divides unsigned indices, rounding up."},
		{"floordivs", ir.FloorDivSigned, "Divides signed indices, rounding down."},
		{"rems", ir.RemSigned, "Gives what a signed division leaves over."},
		{"remu", ir.RemUnsigned, "Gives what an unsigned division leaves over."},
		{"maxs", ir.MaxSigned, "Picks the larger of two signed indices."},
		{"maxu", ir.MaxUnsigned, "Picks the larger of two unsigned indices."},
		{"mins", ir.MinSigned, "Picks the smaller of two signed indices."},
		{"minu", ir.MinUnsigned, "Picks the smaller of two unsigned indices."},
		{"shl", ir.ShiftLeft, "Shifts an index left."},
		{"shrs", ir.ShiftRightSigned, "Shifts an index right, copying its sign bit."},
		{"shru", ir.ShiftRightUnsigned, "Shifts an index right, filling with zeros."},
		{"and", ir.And, "Keeps the bits that are set in both indices."},
		{"or", ir.Or, "Keeps the bits that are set in either index."},
		{"xor", ir.Xor, "Keeps the bits in which two indices differ."},
	})
	ops.addComputations("index", modified(ir.Def{
		Operands: valueDefs{one("input", anyIntegerOrIndex)},
		Results:  valueDefs{one("output", anyIntegerOrIndex)},
		Verify:   func(c *ir.Checker, op *ir.Op) { checkCastRule(c, op, crossesIndex) },
	}, "$input", "type($input) `to` type($output)"), computations{
		{"casts", ir.CastSigned, "Converts to or from index; widening copies the sign bit."},
		{"castu", ir.CastUnsigned, "Converts to or from index; widening fills with zeros."},
	})
	ops.add(&ir.Def{
		Name:       "index.cmp",
		Summary:    "Compares two indices.",
		Format:     "$pred `(` $lhs `,` $rhs `)` attr-dict",
		Operands:   indexPair,
		Results:    valueDefs{one("result", boolType)},
		Attrs:      attrs{required("pred", dialectEnumAttr("#index.cmp_predicate", integerPredicates...))},
		Traits:     ir.Pure,
		Interfaces: ir.Interfaces{Computes: ir.Compare},
	}, &ir.Def{
		Name:    "index.constant",
		Summary: "Makes an index of a number.",
		Format:  "attr-dict $value",
		Results: valueDefs{one("result", indexType)},
		Attrs:   attrs{required("value", indexAttr)},
		Traits:  ir.Pure | ir.ConstantLike,
	}, &ir.Def{
		Name:    "index.bool.constant",
		Summary: "Makes a value of true or false.",
		Format:  "attr-dict $value",
		Results: valueDefs{one("result", boolType)},
		Attrs:   attrs{required("value", boolOrBitAttr())},
		Traits:  ir.Pure | ir.ConstantLike,
	}, &ir.Def{
		Name:    "index.sizeof",
		Summary: "Gives the number of bits that an index has on the target.",
		Format:  "attr-dict",
		Results: valueDefs{one("result", indexType)},
		Traits:  ir.Pure,
	})
	return ops
}

// boolOrBitAttr is a boolean that the op's form gives the type i1, so that a bare 0 or 1 will do too.
func boolOrBitAttr() ir.AttrKind {
	kind := boolAttr
	kind.Spelling.Read = func(r *parser.Reader, name string) {
		if r.Peek().Kind != lex.Int {
			r.UntypedAttribute(name)
			return
		}
		bit := r.Skip()
		r.Add(parser.Attribute, name, bit.Span(), bit.Text+" : i1")
	}
	return kind
}
