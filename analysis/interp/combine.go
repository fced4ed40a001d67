package interp

import (
	"math"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// The kinds of reduction, as atomics, affine.parallel, vector and gpu spell them.

var integerKinds = map[string]ir.Computation{
	"add": ir.Add, "addi": ir.Add, "mul": ir.Mul, "muli": ir.Mul,
	"and": ir.And, "andi": ir.And, "or": ir.Or, "ori": ir.Or, "xor": ir.Xor, "xori": ir.Xor,
	"mins": ir.MinSigned, "minsi": ir.MinSigned, "minu": ir.MinUnsigned, "minui": ir.MinUnsigned,
	"maxs": ir.MaxSigned, "maxsi": ir.MaxSigned, "maxu": ir.MaxUnsigned, "maxui": ir.MaxUnsigned,
}

// floatKind returns the name in arith of a kind that combines floats.
func floatKind(kind string) string {
	switch kind {
	case "add", "mul":
		return kind + "f"
	case "minf", "maxf":
		return kind[:3] + "numf"
	}
	return kind
}

// combiner returns the function that combines what there is so far with the next number of type t.
func (c *compiler) combiner(kind string, t ir.Type) number.Func {
	isFloat := ir.Is[ir.Float](ir.ElementOf(t))
	switch {
	case kind == "assign":
		c.width(t)
		return func(_, y uint64) (uint64, number.Outcome) { return y, number.Defined }
	case isFloat && floatOperations[floatKind(kind)] != nil:
		return floatOperations[floatKind(kind)](c.float(t))
	case isFloat || integerKinds[kind] == "":
		c.refuse("%s does not combine values of type %s", kind, t)
	}
	return number.Integer(integerKinds[kind], c.width(t))
}

// identity returns the number that a kind of reduction starts from.
func (c *compiler) identity(kind string, t ir.Type) word {
	if ir.Is[ir.Float](ir.ElementOf(t)) {
		return word{bits: c.float(t).Encode(floatIdentities[floatKind(kind)])}
	}
	ones := number.Mask(c.width(t))
	switch integerKinds[kind] {
	case ir.Mul:
		return word{bits: 1}
	case ir.And, ir.MinUnsigned:
		return word{bits: ones}
	case ir.MinSigned:
		return word{bits: ones >> 1}
	case ir.MaxSigned:
		return word{bits: ones &^ (ones >> 1)}
	}
	return word{}
}

var floatIdentities = map[string]float64{
	"mulf": 1, "minimumf": math.Inf(1), "maximumf": math.Inf(-1), "minnumf": math.NaN(), "maxnumf": math.NaN(),
}
