package flat

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
)

// A complex number is one struct of two floats. Its ops look through the instructions
// that built it, so that a formula of several ops is arithmetic on the floats alone.

func init() {
	register(map[string]Rule{
		"complex.constant": lowerComplexConstant,
		"complex.bitcast":  lowerComplexBitcast,
		"complex.create": func(b *Builder, _ *ir.Op) {
			b.SetResults(b.joinComplex(complexPair{b.Operand("real"), b.Operand("imaginary")}))
		},
		"complex.re":    func(b *Builder, _ *ir.Op) { b.SetResults(b.complexOperand("complex").re) },
		"complex.im":    func(b *Builder, _ *ir.Op) { b.SetResults(b.complexOperand("complex").im) },
		"complex.abs":   complexToFloat(floatOps.magnitude),
		"complex.angle": complexToFloat(floatOps.angle),
		"complex.eq":    complexComparison("oeq", And),
		"complex.neq":   complexComparison("une", Or),

		"complex.add":   binaryComplex(floatOps.complexAdd, allFlags),
		"complex.sub":   binaryComplex(floatOps.complexSub, allFlags),
		"complex.mul":   binaryComplex(floatOps.complexMul, allFlags),
		"complex.div":   binaryComplex(floatOps.complexDiv, safeFlags),
		"complex.pow":   binaryComplex(floatOps.complexPow, safeFlags),
		"complex.atan2": binaryComplex(floatOps.complexAtan2, safeFlags),
		"complex.powi":  lowerComplexPowi,
	})
	for name, compute := range map[string]func(floatOps, complexPair) complexPair{
		"neg": floatOps.complexNeg, "conj": floatOps.complexConj, "sign": floatOps.complexSign,
		"exp": floatOps.complexExp, "expm1": floatOps.complexExpm1,
		"log": floatOps.complexLog, "log1p": floatOps.complexLog1p,
		"sqrt": floatOps.complexSqrt, "rsqrt": floatOps.complexRsqrt,
		"sin": floatOps.complexSin, "cos": floatOps.complexCos, "tan": floatOps.complexTan, "tanh": floatOps.complexTanh,
	} {
		shared["complex."+name] = unaryComplex(compute)
	}
}

// complexPair is a complex number taken apart.
type complexPair struct{ re, im *Value }

func (b *Builder) complexOperand(name string) complexPair {
	z := b.Operand(name)
	return complexPair{b.complexPart(z, 0, "re"), b.complexPart(z, 1, "im")}
}

func (b *Builder) complexPart(z *Value, field int64, role string) *Value {
	for z.Kind == Computed && z.Def.Op == InsertValue {
		if z.Def.Indices[0] == field {
			return z.Def.Args[1]
		}
		z = z.Def.Args[0]
	}
	t := z.Type.(*Struct).Fields[field]
	switch z.Kind {
	case Aggregate:
		return z.Elements[field]
	case Poison:
		return Undefined(t)
	}
	part := b.Field(z, t, field)
	part.Stem, part.Role = z.Stem, role
	return part
}

func (b *Builder) joinComplex(z complexPair) *Value {
	t := &Struct{[]Type{z.re.Type, z.im.Type}}
	if z.re.IsConstant() && z.im.IsConstant() {
		return &Value{Kind: Aggregate, Type: t, Elements: []*Value{z.re, z.im}}
	}
	whole := Undefined(t)
	for field, part := range []*Value{b.Named(z.re, "re"), b.Named(z.im, "im")} {
		whole = b.Emit(&Instr{Op: InsertValue, Args: []*Value{whole, part}, Indices: []int64{int64(field)}}, t).Result()
	}
	return whole
}

// allFlags returns the fast-math flags of an op.
func allFlags(op *ir.Op) []string {
	set, _ := op.Attr("fastmath").(ir.DialectAttr)
	return slices.DeleteFunc(strings.Split(set.Body, ", "), func(flag string) bool { return flag == "" || flag == "none" })
}

// safeFlags leaves out the promises of no NaN and no infinity, as a formula meets both on the way to a finite result.
func safeFlags(op *ir.Op) []string {
	flags := allFlags(op)
	if slices.Contains(flags, "fast") {
		return []string{"reassoc", "nsz", "arcp", "contract", "afn"}
	}
	return slices.DeleteFunc(flags, func(flag string) bool { return flag == "nnan" || flag == "ninf" })
}

// floatOps returns the arithmetic on the parts of the current op's first operand.
func (b *Builder) floatOps(flags []string) floatOps {
	part := b.Op.Uses[0].Type.(ir.Complex).Element
	b.checkComputable(part)
	return floatOps{b, part, flags}
}

func complexToFloat(compute func(floatOps, complexPair) *Value) Rule {
	return func(b *Builder, op *ir.Op) {
		b.SetResults(compute(b.floatOps(safeFlags(op)), b.complexOperand("complex")))
	}
}

func unaryComplex(compute func(floatOps, complexPair) complexPair) Rule {
	return func(b *Builder, op *ir.Op) {
		b.SetResults(b.joinComplex(compute(b.floatOps(safeFlags(op)), b.complexOperand("complex"))))
	}
}

func binaryComplex(compute func(floatOps, complexPair, complexPair) complexPair, flags func(*ir.Op) []string) Rule {
	return func(b *Builder, op *ir.Op) {
		b.SetResults(b.joinComplex(compute(b.floatOps(flags(op)), b.complexOperand("lhs"), b.complexOperand("rhs"))))
	}
}

func complexComparison(predicate string, join Opcode) Rule {
	return func(b *Builder, _ *ir.Op) {
		f, x, y := b.floatOps(nil), b.complexOperand("lhs"), b.complexOperand("rhs")
		b.SetResults(b.Binary(join, f.compare(predicate, x.re, y.re), f.compare(predicate, x.im, y.im)))
	}
}

func lowerComplexPowi(b *Builder, op *ir.Op) {
	f := b.floatOps(safeFlags(op))
	exponent := complexPair{b.Convert(SIToFP, b.Operand("rhs"), f.t), f.number(0)}
	b.SetResults(b.joinComplex(f.complexPow(b.complexOperand("lhs"), exponent)))
}

func lowerComplexConstant(b *Builder, op *ir.Op) {
	t := b.TypeOf(op.Result().Type).(*Struct).Fields[0]
	parts := mapped(op.Attr("value").(*ir.ArrayAttr).Items, func(part ir.Attr) *Value {
		if ir.Is[ir.Float](t) && Width(t) > 64 {
			b.Refuse("a constant with parts of type %s is not lowered; use complex.create", t)
		}
		return Scalar(t, part)
	})
	b.SetResults(b.joinComplex(complexPair{parts[0], parts[1]}))
}

// lowerComplexBitcast puts the real part in the low bits, where a little-endian machine has it.
func lowerComplexBitcast(b *Builder, op *ir.Op) {
	from, to := op.TypeOf("operand"), op.TypeOf("result")
	if ir.MayEqual(from, to) {
		b.SetResults(b.Parts(op.Operand("operand"))...)
		return
	}
	b.Notef("the real part is in the low bits, as in little-endian memory; upstream 22's passes leave this op as it is")
	if ir.Is[ir.Complex](from) {
		z := b.complexOperand("operand")
		half := Width(z.re.Type)
		whole := ir.Int{Width: 2 * half}
		widen := func(part *Value) *Value { return b.Convert(ZExt, b.Convert(Bitcast, part, ir.Int{Width: half}), whole) }
		bits := b.Binary(Or, widen(z.re), b.Binary(Shl, widen(z.im), Int(whole, int64(half))))
		b.SetResults(b.Convert(Bitcast, bits, b.TypeOf(to)))
		return
	}
	part := b.TypeOf(to.(ir.Complex).Element)
	half := Width(part)
	bits := b.Convert(Bitcast, b.Operand("operand"), ir.Int{Width: 2 * half})
	narrow := func(v *Value) *Value { return b.Convert(Bitcast, b.Convert(Trunc, v, ir.Int{Width: half}), part) }
	high := b.Binary(LShr, bits, Int(bits.Type, int64(half)))
	b.SetResults(b.joinComplex(complexPair{narrow(bits), narrow(high)}))
}
