package flat

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// The vector ops that compute.

func init() {
	register(map[string]Rule{
		"vector.step":          func(b *Builder, _ *ir.Op) { b.SetResults(b.iota(b.RowType(b.resultVector()))) },
		"vector.fma":           rowByRow(intrinsic("fmuladd")),
		"vector.bitcast":       lowerVectorBitcast,
		"vector.reduction":     lowerReduction,
		"vector.create_mask":   func(b *Builder, _ *ir.Op) { b.giveMask(b.Operands("operands")) },
		"vector.constant_mask": func(b *Builder, op *ir.Op) { b.giveMask(mapped(op.Ints("mask_dim_sizes"), b.Const)) },
	})
}

func lowerVectorBitcast(b *Builder, _ *ir.Op) {
	from, to := b.vector("source"), b.RowType(b.resultVector())
	if row := b.RowType(from.Vector); row.Len()*int64(Width(row)) != to.Len()*int64(Width(to)) || row.IsScalable() != to.IsScalable() {
		b.Refuse("its rows become %s and %s, which differ in size", row, to)
	}
	b.SetResults(mapped(from.rows, func(row *Value) *Value { return b.Convert(Bitcast, row, to) })...)
}

// giveMask defines the current op's result as a mask that is true below a size in each dimension.
func (b *Builder) giveMask(sizes []*Value) {
	t, last := b.resultVector(), sizes[len(sizes)-1]
	row, rows := b.RowType(t), make([]*Value, b.rowCount(t))
	var set *Value
	if row.IsScalable() && b.Op.Is("vector.constant_mask") {
		set = Int(row, min(last.Int, 1)) // its size counts in units of vscale
	} else {
		set = b.firstLanes(row, last)
	}
	for n, at := range positions(Leading(t)) {
		inside := Bool(true)
		for d, index := range at {
			inside = b.Binary(And, inside, b.Compare("sgt", sizes[d], b.Const(index)))
		}
		rows[n] = b.Select(inside, set, Int(row, 0))
	}
	b.SetResults(rows...)
}

// reductions gives, for each kind, LLVM's reduction and the op of arith that adds the accumulator.
var reductions = map[string]struct{ lanes, pair string }{
	"add": {"add", "addi"}, "mul": {"mul", "muli"}, "and": {"and", "andi"}, "or": {"or", "ori"}, "xor": {"xor", "xori"},
	"minsi": {"smin", "minsi"}, "minui": {"umin", "minui"}, "maxsi": {"smax", "maxsi"}, "maxui": {"umax", "maxui"},
	"minnumf": {"fmin", "minnumf"}, "maxnumf": {"fmax", "maxnumf"}, "minf": {"fmin", "minnumf"}, "maxf": {"fmax", "maxnumf"},
	"minimumf": {"fminimum", "minimumf"}, "maximumf": {"fmaximum", "maximumf"},
}

func lowerReduction(b *Builder, op *ir.Op) {
	row, acc, kind, t := b.Operand("vector"), b.Operands("acc"), op.Keyword("kind"), op.Result().Type
	if b.checkComputable(t); t != ir.ElementOf(t) {
		b.Refuse("its result is not a scalar")
	}
	reduce := func(name string, args ...*Value) *Value {
		instr := &Instr{Op: Intrinsic, Text: Mangle("llvm.vector.reduce."+name, row.Type), Args: args}
		if ir.Is[ir.Float](t) {
			instr.Flags = b.flags()
		}
		return b.Emit(instr, b.TypeOf(t)).Result()
	}
	switch unit := slices.Index([]string{"add", "mul"}, kind); {
	case ir.Is[ir.Float](t) && unit >= 0: // these start from the accumulator, as the order matters
		if len(acc) == 0 {
			acc = []*Value{b.real(t, float64(unit))}
		}
		b.SetResults(reduce("f"+kind, acc[0], row))
	case len(acc) > 0:
		b.SetResults(b.Combine(reductions[kind].pair, reduce(reductions[kind].lanes, row), acc[0]))
	default:
		b.SetResults(reduce(reductions[kind].lanes, row))
	}
}
