package flat

import (
	"math"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
)

// combiningKind is how a reduction, a scan or a contraction combines two values.
type combiningKind struct {
	pair   string // the op of arith
	reduce string // LLVM's reduction of a row

	// neutral returns the scalar of a type that changes no other when the two are combined.
	neutral func(b *Builder, t Type) *Value
}

var (
	integerKinds = map[string]combiningKind{
		"add":   {"addi", "add", integerOf(0)},
		"mul":   {"muli", "mul", integerOf(1)},
		"and":   {"andi", "and", integerOf(-1)},
		"or":    {"ori", "or", integerOf(0)},
		"xor":   {"xori", "xor", integerOf(0)},
		"minui": {"minui", "umin", integerOf(-1)},
		"maxui": {"maxui", "umax", integerOf(0)},
		"minsi": {"minsi", "smin", greatestSigned},
		"maxsi": {"maxsi", "smax", leastSigned},
	}
	floatKinds = map[string]combiningKind{
		"add":      {"addf", "fadd", floatOf(math.Copysign(0, -1))},
		"mul":      {"mulf", "fmul", floatOf(1)},
		"minnumf":  {"minnumf", "fmin", floatOf(math.NaN())},
		"maxnumf":  {"maxnumf", "fmax", floatOf(math.NaN())},
		"minimumf": {"minimumf", "fminimum", floatOf(math.Inf(1))},
		"maximumf": {"maximumf", "fmaximum", floatOf(math.Inf(-1))},
	}
)

func integerOf(n int64) func(*Builder, Type) *Value {
	return func(_ *Builder, t Type) *Value { return Int(t, n) }
}

func floatOf(x float64) func(*Builder, Type) *Value {
	return func(b *Builder, t Type) *Value { return b.real(t, x) }
}

func greatestSigned(b *Builder, t Type) *Value { return b.Binary(Xor, leastSigned(b, t), Int(t, -1)) }

func leastSigned(b *Builder, t Type) *Value {
	return b.Binary(Shl, Int(t, 1), Int(t, int64(Width(t)-1)))
}

// combiningKind returns the current op's kind, for elements of the given type.
func (b *Builder) combiningKind(element ir.Type) combiningKind {
	b.checkComputable(element)
	kinds := integerKinds
	if ir.Is[ir.Float](element) {
		kinds = floatKinds
	}
	name := dialect.CombiningKind(b.Op)
	kind, suits := kinds[name]
	if !suits || Width(b.TypeOf(element)) == 0 {
		b.Refuse("%s cannot combine elements of type %s", name, element)
	}
	return kind
}

func (k combiningKind) isFloatSum() bool { return k.reduce == "fadd" }

// isOrdered reports whether rounding makes the order of the lanes matter.
func (k combiningKind) isOrdered() bool { return k.isFloatSum() || k.reduce == "fmul" }

// reduceRow combines the lanes of a row that a mask selects with an accumulator, which may be nil.
func (b *Builder) reduceRow(kind combiningKind, row, mask, acc *Value) *Value {
	t := ScalarOf(row.Type)
	if !mask.Is(-1) {
		row = b.Select(mask, row, b.Broadcast(row.Type.(*ir.Vector), kind.neutral(b, t)))
	}
	args := []*Value{row}
	if kind.isOrdered() { // these start from the accumulator
		args = []*Value{b.orderedStart(kind, t, acc), row}
	}
	reduced := b.overloaded(Mangle("llvm.vector.reduce."+kind.reduce, row.Type), t, args...)
	if ir.Is[ir.Float](t) {
		reduced.Def.Flags = b.flags()
	}
	if acc == nil || kind.isOrdered() {
		return reduced
	}
	return b.Combine(kind.pair, reduced, acc)
}

func (b *Builder) orderedStart(kind combiningKind, t Type, acc *Value) *Value {
	switch {
	case acc != nil:
		return acc
	case kind.isFloatSum():
		return b.real(t, 0) // as upstream does, though it turns a sum of -0 into 0
	}
	return kind.neutral(b, t)
}
