package flat

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
)

// The methods here emit one operation each, or nothing where it folds.

// Const returns an index constant. With Add and Mul, it makes the builder a [layout.Arithmetic].
func (b *Builder) Const(n int64) *Value {
	if n < 0 || n >= int64(len(b.small)) {
		return Int(b.Index, n)
	}
	if b.small[n] == nil {
		b.small[n] = Int(b.Index, n)
	}
	return b.small[n]
}

// Add returns x + y.
func (b *Builder) Add(x, y *Value) *Value { return b.Binary(Add, x, y) }

// Sub returns x - y.
func (b *Builder) Sub(x, y *Value) *Value { return b.Binary(Sub, x, y) }

// Mul returns x * y.
func (b *Builder) Mul(x, y *Value) *Value { return b.Binary(Mul, x, y) }

// Binary returns x op y, with a constant operand second where order does not matter.
func (b *Builder) Binary(op Opcode, x, y *Value, flags ...string) *Value {
	if x.IsConstant() && !y.IsConstant() && (op == Add || op == Mul || op == And || op == Or || op == Xor) {
		x, y = y, x
	}
	if folded := fold(op, x, y); folded != nil {
		return folded
	}
	return b.Emit(&Instr{Op: op, Args: []*Value{x, y}, Flags: flags}, x.Type).Result()
}

func fold(op Opcode, x, y *Value) *Value {
	switch {
	case y.Is(0) && slices.Contains([]Opcode{Add, Sub, Or, Xor, Shl, LShr, AShr}, op),
		y.Is(1) && (op == Mul || op == SDiv || op == UDiv), y.Is(-1) && op == And:
		return x
	case y.Is(0) && (op == Mul || op == And), y.Is(1) && (op == SRem || op == URem):
		return Int(x.Type, 0)
	}
	m, n, ok := constants(x, y)
	if !ok {
		return nil
	}
	um, un := unsigned(x), unsigned(y)
	shifts := un < uint64(Width(x.Type))
	switch {
	case op == Add:
		m += n
	case op == Sub:
		m -= n
	case op == Mul:
		m *= n
	case op == And:
		m &= n
	case op == Or:
		m |= n
	case op == Xor:
		m ^= n
	case op == SDiv && n != 0:
		m /= n
	case op == SRem && n != 0:
		m %= n
	case op == UDiv && n != 0:
		m = int64(um / un)
	case op == URem && n != 0:
		m = int64(um % un)
	case op == Shl && shifts:
		m <<= un
	case op == AShr && shifts:
		m >>= un
	case op == LShr && shifts:
		m = int64(um >> un)
	default:
		return nil
	}
	return Int(x.Type, m)
}

func constants(x, y *Value) (m, n int64, ok bool) {
	return x.Int, y.Int, x.Kind == Integer && y.Kind == Integer && Width(x.Type) <= 64
}

func unsigned(v *Value) uint64 {
	spare := 64 - Width(v.Type)
	return uint64(v.Int) << spare >> spare
}

// Compare compares integers by a predicate such as "slt" or "eq".
func (b *Builder) Compare(predicate string, x, y *Value) *Value {
	m, n, ok := constants(x, y)
	if !ok {
		return b.Emit(&Instr{Op: ICmp, Text: predicate, Args: []*Value{x, y}}, ShapedLike(x.Type, ir.I1)).Result()
	}
	less := m < n
	if predicate[0] == 'u' {
		less = unsigned(x) < unsigned(y)
	}
	switch strings.TrimLeft(predicate, "su") {
	case "eq":
		return Bool(m == n)
	case "ne":
		return Bool(m != n)
	case "lt":
		return Bool(less)
	case "le":
		return Bool(less || m == n)
	case "gt":
		return Bool(!less && m != n)
	}
	return Bool(!less)
}

// CompareFloats compares floats by a predicate such as "olt" or "uno".
func (b *Builder) CompareFloats(predicate string, x, y *Value, flags ...string) *Value {
	instr := &Instr{Op: FCmp, Text: predicate, Args: []*Value{x, y}, Flags: flags}
	return b.Emit(instr, ShapedLike(x.Type, ir.I1)).Result()
}

// Select returns x where the condition holds, and else y.
func (b *Builder) Select(condition, x, y *Value) *Value {
	switch m, n, ok := constants(x, y); {
	case condition.Is(0):
		return y
	case condition.Is(-1), x == y, ok && m == n:
		return x
	}
	return b.Compute(Select, x.Type, condition, x, y)
}

// Convert applies a conversion, unless the value has the type already.
func (b *Builder) Convert(op Opcode, v *Value, to Type) *Value {
	switch n, ok := v.Const(); {
	case v.Type == to:
		return v
	case ok && (op == SExt || op == Trunc):
		return Int(to, n)
	case ok && op == ZExt && Width(to) <= 64:
		return Int(to, int64(unsigned(v)))
	}
	return b.Compute(op, to, v)
}

// Resize truncates an integer, or extends it by SExt or ZExt.
func (b *Builder) Resize(extend Opcode, v *Value, to Type) *Value {
	if Width(to) < Width(v.Type) {
		extend = Trunc
	}
	return b.Convert(extend, v, to)
}

// winningPredicates gives the comparison by which the first operand of a minimum or a maximum is the result.
var winningPredicates = map[string]string{"smin": "slt", "smax": "sgt", "umin": "ult", "umax": "ugt"}

// Extreme returns the "smin", "smax", "umin" or "umax" of two integers.
func (b *Builder) Extreme(kind string, x, y *Value) *Value {
	if _, _, ok := constants(x, y); ok {
		return b.Select(b.Compare(winningPredicates[kind], x, y), x, y)
	}
	return b.Math(kind, x, y)
}

// Math applies an intrinsic such as "sqrt", whose result has the type of its first argument.
func (b *Builder) Math(name string, args ...*Value) *Value {
	return b.Emit(&Instr{Op: Intrinsic, Text: Mangle("llvm."+name, args[0].Type), Args: args}, args[0].Type).Result()
}

// Call calls a function, or an intrinsic that has effects. It returns the result, if there is one.
func (b *Builder) Call(callee string, args []*Value, result ...Type) *Value {
	return b.Emit(&Instr{Op: Call, Text: callee, Args: args}, result...).Result()
}

// Mangle appends to an intrinsic's name the types on which it is overloaded.
func Mangle(name string, overloads ...Type) string {
	for _, t := range overloads {
		name += "." + mangled(t)
	}
	return name
}

func mangled(t Type) string {
	switch t := t.(type) {
	case Pointer:
		return fmt.Sprintf("p%d", t.Space)
	case *ir.Vector:
		if t.IsScalable() {
			return fmt.Sprintf("nxv%d%s", t.Shape[0], mangled(ScalarOf(t)))
		}
		return fmt.Sprintf("v%d%s", t.Shape[0], mangled(ScalarOf(t)))
	}
	return t.String()
}

// MathName returns the "sqrt" of an Intrinsic's "llvm.sqrt.f32".
func (i *Instr) MathName() string {
	name := strings.TrimPrefix(i.Text, "llvm.")
	return name[:max(strings.LastIndexByte(name, '.'), 0)]
}

// Broadcast returns a vector with the same scalar in every lane.
func (b *Builder) Broadcast(t *ir.Vector, scalar *Value) *Value {
	if scalar.Kind == Poison {
		return Undefined(t)
	}
	if scalar.IsConstant() {
		return splatTo(t, scalar)
	}
	first := b.Compute(InsertElement, t, Undefined(t), scalar, Int(ir.I32, 0))
	zeros := make([]int64, t.Shape[0])
	return b.Emit(&Instr{Op: Shuffle, Args: []*Value{first, Undefined(t)}, Indices: zeros}, t).Result()
}

// FloorDiv divides signed integers, rounding down.
func (b *Builder) FloorDiv(x, y *Value) *Value { return b.roundedDiv(x, y, "slt", Sub) }

// CeilDiv divides signed integers, rounding up.
func (b *Builder) CeilDiv(x, y *Value) *Value { return b.roundedDiv(x, y, "sgt", Add) }

// roundedDiv corrects the quotient by one where the exact one lies on the given side of it.
func (b *Builder) roundedDiv(x, y *Value, side string, correct Opcode) *Value {
	quotient := b.Binary(SDiv, x, y)
	remainder := b.Binary(SRem, x, y)
	zero := Int(x.Type, 0)
	off := b.Compare(side, remainder, zero)
	if n, ok := y.Const(); !ok || n < 0 {
		off = b.Select(b.Compare("slt", y, zero), b.Compare(side, zero, remainder), off)
	}
	return b.Binary(correct, quotient, b.Resize(ZExt, off, x.Type))
}

// Mod returns the remainder of FloorDiv by a positive y.
func (b *Builder) Mod(x, y *Value) *Value {
	if n, ok := y.Const(); ok && n > 0 && n&(n-1) == 0 {
		return b.Binary(And, x, Int(x.Type, n-1))
	}
	remainder := b.Binary(SRem, x, y)
	return b.Select(b.Compare("slt", remainder, Int(x.Type, 0)), b.Add(remainder, y), remainder)
}
