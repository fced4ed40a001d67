package spirv

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
)

// value is what a flat value has become.
//
// An integer that the target has no type for is held in the low bits of a wider
// one. The bits above are arbitrary, so sums and products need no correction;
// an instruction that would see them asks for [translator.zext] or [translator.sext].
// A bf16, or an f16 that the target lacks, is held as its 16 bits.
type value struct {
	of         flat.Type
	id         *spv.Value
	zero, sign *spv.Value // the extended forms, where they are at hand

	pointer *pointer
	fields  []value           // of a struct, a vector of pointers or a long vector
	late    func() *spv.Value // computes id anew at each use

	missing  string // why there is no such value
	deferred bool   // that is a gap not at the next use, but at the effect that depends on it
}

func isFloat(t flat.Type) bool { return ir.Is[ir.Float](flat.ScalarOf(t)) }

// integerLike returns the integer type with the lanes of t and the given width.
func integerLike(t flat.Type, width int) flat.Type { return flat.ShapedLike(t, ir.Int{Width: width}) }

// held returns the type in which values of a flat type are held.
func (t *translator) held(of flat.Type) *spv.Type {
	if v, ok := of.(*ir.Vector); ok {
		if v.IsScalable() {
			refuse("%s is scalable, and SPIR-V's vectors have a fixed length", v)
		} else if t.isLong(v) {
			refuse("SPIR-V has no %s to pass, return or make a buffer of; "+
				"use a memref of scalars, or vectors of at most 4 elements", v)
		}
		return t.Vector(t.held(v.Element), int(v.Len()))
	}
	width := flat.Width(of)
	switch {
	case width == 0 || width > 64:
		refuse("SPIR-V has no type for %s", of)
	case width == 1:
		return t.Bool()
	case of == ir.F64:
		t.require("Float64", of)
		return t.Float(64)
	case of == ir.F32, of == ir.F16 && t.env.has("Float16"):
		return t.Float(width)
	case width > 32:
		t.require("Int64", of)
		return t.Int(64)
	case (width == 8 || width == 16) && t.env.has(fmt.Sprint("Int", width)):
		return t.Int(width)
	}
	return t.Int(32)
}

func (t *translator) require(capability string, user any) {
	if !t.env.has(capability) {
		refuse("%s needs the capability %s, which the target lacks; add it to spirv.target_env or to the settings",
			user, capability)
	}
}

// like returns a type with the lanes of v.
func (t *translator) like(v *spv.Value, scalar *spv.Type) *spv.Type {
	return t.Vector(scalar, v.Type.Lanes())
}

// splat returns an integer constant of the type of v.
func (t *translator) splat(v *spv.Value, n int64) *spv.Value { return t.Constant(v.Type, uint64(n)) }

func (t *translator) u32(n int) *spv.Value { return t.Constant(t.Int(32), uint64(n)) }

// constant translates a flat value that is written in place.
func (t *translator) constant(v *flat.Value) value {
	if t.isLong(v.Type) {
		return t.longConstant(v)
	}
	held, lanes := t.held(v.Type), v.Elements
	if v.Kind == flat.Poison {
		return value{of: v.Type, id: t.Undef(held)}
	} else if lanes == nil {
		lanes = []*flat.Value{v}
	}
	var signed, unsigned []uint64
	for _, lane := range lanes {
		bits := lane.Bits | uint64(lane.Int)
		signed, unsigned = append(signed, bits), append(unsigned, bits&ones(flat.Width(v.Type)))
	}
	c := value{of: v.Type, id: t.Constant(held, signed...)}
	if held.IsBool() {
		held = t.like(c.id, t.Int(32))
	}
	if !isFloat(v.Type) {
		c.zero, c.sign = t.Constant(held, unsigned...), t.Constant(held, signed...)
	}
	return c
}

func ones(width int) uint64 { return 1<<width - 1 }

// low returns an integer whose low bits are those of v.
func (t *translator) low(v value) *spv.Value {
	if v.id.Type.IsBool() {
		return t.zext(v)
	}
	return v.id
}

// zext returns v with zeros in the spare bits of the integer that holds it.
func (t *translator) zext(v value) *spv.Value {
	switch width := flat.Width(v.of); {
	case v.zero != nil:
		return v.zero
	case width == 1:
		return t.choose(v.id, 1)
	case width < v.id.Type.Scalar().Width:
		return t.named("zext", t.withConstant("BitwiseAnd", v.id, int64(ones(width))))
	}
	return v.id
}

// sext returns v with its sign in the spare bits of the integer that holds it.
func (t *translator) sext(v value) *spv.Value {
	switch spare := int64(v.id.Type.Scalar().Width - flat.Width(v.of)); {
	case v.sign != nil:
		return v.sign
	case v.id.Type.IsBool():
		return t.choose(v.id, -1)
	case spare > 0:
		top := t.named("top", t.withConstant("ShiftLeftLogical", v.id, spare))
		return t.named("sext", t.withConstant("ShiftRightArithmetic", top, spare))
	}
	return v.id
}

// choose returns n where a condition holds, and else 0.
func (t *translator) choose(condition *spv.Value, n int64) *spv.Value {
	word := t.like(condition, t.Int(32))
	return t.named("int", t.pick(condition, t.Constant(word, uint64(n)), t.Constant(word, 0)))
}

// passed returns v as one function hands it to another: as upstream does, a narrow integer has its sign extended.
func (t *translator) passed(v value) *spv.Value {
	if v.id.Type.IsBool() || isFloat(v.of) {
		return v.id
	}
	return t.sext(v)
}

// fromLow returns the integer of the given type that the low bits of x are.
func (t *translator) fromLow(of flat.Type, x *spv.Value) value {
	held := t.held(of)
	if held.IsBool() {
		return value{of: of, id: t.compare("INotEqual", t.withConstant("BitwiseAnd", x, 1), t.splat(x, 0))}
	}
	return value{of: of, id: t.resize("UConvert", x, held.Scalar().Width)}
}

// fromZext is like fromLow for an x whose other bits are zeros.
func (t *translator) fromZext(of flat.Type, x *spv.Value) value {
	v := t.fromLow(of, x)
	if !v.id.Type.IsBool() {
		v.zero = v.id
	}
	return v
}

// fromSext is like fromLow for an x whose other bits repeat the sign.
func (t *translator) fromSext(of flat.Type, x *spv.Value) value {
	if flat.Width(of) == 1 {
		return t.fromLow(of, x)
	}
	x = t.resize("SConvert", x, t.held(of).Scalar().Width)
	return value{of: of, id: x, sign: x}
}

func (t *translator) resize(convert spv.Op, x *spv.Value, width int) *spv.Value {
	to := t.like(x, t.Int(width))
	if to == x.Type {
		return x
	} else if bits, ok := x.Uniform(); ok && convert == "UConvert" {
		return t.Constant(to, bits)
	}
	return t.Emit(convert, to, x)
}

// op emits an instruction whose result has the type of its first operand.
func (t *translator) op(op spv.Op, args ...*spv.Value) *spv.Value {
	return t.Emit(op, args[0].Type, args...)
}

func (t *translator) compare(op spv.Op, args ...*spv.Value) *spv.Value {
	return t.Emit(op, t.like(args[0], t.Bool()), args...)
}

// pick selects. Before SPIR-V 1.4, that takes a condition for each lane.
func (t *translator) pick(condition, x, y *spv.Value) *spv.Value {
	if condition.Type.Lanes() < x.Type.Lanes() {
		condition = t.join(slices.Repeat([]*spv.Value{condition}, x.Type.Lanes()))
	}
	return t.Emit("Select", x.Type, condition, x, y)
}

func (t *translator) withConstant(op spv.Op, x *spv.Value, n int64) *spv.Value {
	return t.folded(op, x, t.splat(x, n))
}

var folders = map[spv.Op]func(m, n uint64) uint64{
	"IAdd":              func(m, n uint64) uint64 { return m + n },
	"IMul":              func(m, n uint64) uint64 { return m * n },
	"BitwiseAnd":        func(m, n uint64) uint64 { return m & n },
	"BitwiseOr":         func(m, n uint64) uint64 { return m | n },
	"ShiftLeftLogical":  func(m, n uint64) uint64 { return m << n },
	"ShiftRightLogical": func(m, n uint64) uint64 { return m >> n },
}

// folded emits an integer instruction, unless the constants that addresses are full of make it needless.
func (t *translator) folded(op spv.Op, x, y *spv.Value) *spv.Value {
	m, xKnown := x.Uniform()
	n, yKnown := y.Uniform()
	switch fold := folders[op]; {
	case fold == nil:
	case xKnown && yKnown:
		return t.Constant(x.Type, fold(m, n))
	case op == "BitwiseAnd" && y.Is(0):
		return y
	case op == "IMul" && y.Is(1), op != "IMul" && y.Is(0):
		return x
	case x.Is(0) && (op == "IAdd" || op == "BitwiseOr"):
		return y
	}
	return t.op(op, x, y)
}

// named gives a role to a computed value that has no name yet.
func (t *translator) named(role string, v *spv.Value) *spv.Value {
	if v.Def() != nil && v.Name == "" {
		v.Name = t.Stem + "_" + role
	}
	return v
}
