package flat

import (
	"slices"
	"strings"

	"memref-lsp/analysis/formula"
	"memref-lsp/analysis/ir"
)

// A complex number is one struct of two floats. Its ops look through the instructions
// that built it, so that a formula of several ops is arithmetic on the floats alone.

func init() {
	register(map[string]Rule{
		"complex.constant": lowerComplexConstant,
		"complex.bitcast":  lowerComplexBitcast,
		"complex.create": func(b *Builder, _ *ir.Op) {
			b.SetResults(b.joinComplex(complexPair{Re: b.Operand("real"), Im: b.Operand("imaginary")}))
		},
		"complex.re":    func(b *Builder, _ *ir.Op) { b.SetResults(b.complexOperand("complex").Re) },
		"complex.im":    func(b *Builder, _ *ir.Op) { b.SetResults(b.complexOperand("complex").Im) },
		"complex.abs":   complexToFloat(formulas.Magnitude),
		"complex.angle": complexToFloat(formulas.Angle),
		"complex.eq":    complexComparison("oeq", And),
		"complex.neq":   complexComparison("une", Or),
		"complex.powi":  lowerComplexPowi,
	})
	for name, compute := range formula.Unaries[*Value]() {
		shared["complex."+name] = unaryComplex(compute)
	}
	for name, compute := range formula.Binaries[*Value]() {
		flags := safeFlags
		if name == "add" || name == "sub" || name == "mul" {
			flags = allFlags
		}
		shared["complex."+name] = binaryComplex(compute, flags)
	}
}

type (
	complexPair = formula.Complex[*Value]
	formulas    = formula.With[*Value]
)

func (b *Builder) complexOperand(name string) complexPair {
	z := b.Operand(name)
	return complexPair{Re: b.complexPart(z, 0, "re"), Im: b.complexPart(z, 1, "im")}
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
	t := &Struct{[]Type{z.Re.Type, z.Im.Type}}
	if z.Re.IsConstant() && z.Im.IsConstant() {
		return &Value{Kind: Aggregate, Type: t, Elements: []*Value{z.Re, z.Im}}
	}
	whole := Undefined(t)
	for field, part := range []*Value{b.Named(z.Re, "re"), b.Named(z.Im, "im")} {
		whole = b.Emit(&Instr{Op: InsertValue, Args: []*Value{whole, part}, Indices: []int64{int64(field)}}, t).Result()
	}
	return whole
}

// allFlags returns the fast-math flags of an op.
func allFlags(op *ir.Op) []string {
	set, _ := op.Attr("fastmath").(ir.DialectAttr)
	flags := strings.Split(set.Body, ", ")
	return slices.DeleteFunc(flags, func(flag string) bool { return flag == "" || flag == "none" })
}

// safeFlags leaves out the promises of no NaN and no infinity, as a formula meets both on the way to a finite result.
func safeFlags(op *ir.Op) []string {
	flags := allFlags(op)
	if slices.Contains(flags, "fast") {
		return []string{"reassoc", "nsz", "arcp", "contract", "afn"}
	}
	return slices.DeleteFunc(flags, func(flag string) bool { return flag == "nnan" || flag == "ninf" })
}

// formulas returns those for the parts of the current op's first operand.
func (b *Builder) formulas(flags []string) formulas {
	part := b.Op.Uses[0].Type.(ir.Complex).Element
	b.checkComputable(part)
	return formulas{Floats: floatOps{b, part, flags}}
}

func complexToFloat(compute func(formulas, complexPair) *Value) Rule {
	return func(b *Builder, op *ir.Op) {
		b.SetResults(compute(b.formulas(safeFlags(op)), b.complexOperand("complex")))
	}
}

func unaryComplex(compute formula.Unary[*Value]) Rule {
	return func(b *Builder, op *ir.Op) {
		b.SetResults(b.joinComplex(compute(b.formulas(safeFlags(op)), b.complexOperand("complex"))))
	}
}

func binaryComplex(compute formula.Binary[*Value], flags func(*ir.Op) []string) Rule {
	return func(b *Builder, op *ir.Op) {
		b.SetResults(b.joinComplex(compute(b.formulas(flags(op)), b.complexOperand("lhs"), b.complexOperand("rhs"))))
	}
}

func complexComparison(predicate string, join Opcode) Rule {
	return func(b *Builder, _ *ir.Op) {
		f, x, y := b.formulas(nil), b.complexOperand("lhs"), b.complexOperand("rhs")
		b.SetResults(b.Binary(join, f.Compare(predicate, x.Re, y.Re), f.Compare(predicate, x.Im, y.Im)))
	}
}

func lowerComplexPowi(b *Builder, op *ir.Op) {
	f, part := b.formulas(safeFlags(op)), op.Result().Type.(ir.Complex).Element
	exponent := complexPair{Re: b.Convert(SIToFP, b.Operand("rhs"), part), Im: f.Number(0)}
	b.SetResults(b.joinComplex(f.Power(b.complexOperand("lhs"), exponent)))
}

func lowerComplexConstant(b *Builder, op *ir.Op) {
	t := b.TypeOf(op.Result().Type).(*Struct).Fields[0]
	parts := mapped(op.Attr("value").(*ir.ArrayAttr).Items, func(part ir.Attr) *Value {
		if ir.Is[ir.Float](t) && Width(t) > 64 {
			b.Refuse("a constant with parts of type %s is not lowered; use complex.create", t)
		}
		return Scalar(t, part)
	})
	b.SetResults(b.joinComplex(complexPair{Re: parts[0], Im: parts[1]}))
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
		half := Width(z.Re.Type)
		whole := ir.Int{Width: 2 * half}
		widen := func(part *Value) *Value {
			return b.Convert(ZExt, b.Convert(Bitcast, part, ir.Int{Width: half}), whole)
		}
		bits := b.Binary(Or, widen(z.Re), b.Binary(Shl, widen(z.Im), Int(whole, int64(half))))
		b.SetResults(b.Convert(Bitcast, bits, b.TypeOf(to)))
		return
	}
	part := b.TypeOf(to.(ir.Complex).Element)
	half := Width(part)
	bits := b.Convert(Bitcast, b.Operand("operand"), ir.Int{Width: 2 * half})
	narrow := func(v *Value) *Value { return b.Convert(Bitcast, b.Convert(Trunc, v, ir.Int{Width: half}), part) }
	high := b.Binary(LShr, bits, Int(bits.Type, int64(half)))
	b.SetResults(b.joinComplex(complexPair{Re: narrow(bits), Im: narrow(high)}))
}
