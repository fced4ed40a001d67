package flat

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// lanewise computes one part of a result, of type t, from the same part of each operand.
type lanewise func(b *Builder, args []*Value, t Type) *Value

// combiners are the two-operand operations, by their names in arith.
var combiners = map[string]lanewise{
	"addi": binary(Add), "subi": binary(Sub), "muli": binary(Mul),
	"divsi": binary(SDiv), "divui": binary(UDiv), "remsi": binary(SRem), "remui": binary(URem),
	"andi": binary(And), "ori": binary(Or), "xori": binary(Xor),
	"shli": binary(Shl), "shrsi": binary(AShr), "shrui": binary(LShr),
	"maxsi": extreme("smax"), "maxui": extreme("umax"), "minsi": extreme("smin"), "minui": extreme("umin"),
	"addf": binary(FAdd), "subf": binary(FSub), "mulf": binary(FMul), "divf": binary(FDiv), "remf": binary(FRem),
	"maximumf": intrinsic("maximum"), "minimumf": intrinsic("minimum"),
	"maxnumf": intrinsic("maxnum"), "minnumf": intrinsic("minnum"),
	"floordivsi": func(b *Builder, x []*Value, _ Type) *Value { return b.FloorDiv(x[0], x[1]) },
	"ceildivsi":  func(b *Builder, x []*Value, _ Type) *Value { return b.CeilDiv(x[0], x[1]) },
	"ceildivui": func(b *Builder, x []*Value, t Type) *Value {
		inexact := b.Compare("ne", b.Binary(URem, x[0], x[1]), Int(t, 0))
		return b.Add(b.Binary(UDiv, x[0], x[1]), b.Resize(ZExt, inexact, t))
	},
}

// indexOps gives the name in arith of each such op in the index dialect.
var indexOps = map[string]string{
	"add": "addi", "sub": "subi", "mul": "muli", "divs": "divsi", "divu": "divui", "rems": "remsi", "remu": "remui",
	"and": "andi", "or": "ori", "xor": "xori", "shl": "shli", "shrs": "shrsi", "shru": "shrui",
	"maxs": "maxsi", "maxu": "maxui", "mins": "minsi", "minu": "minui",
	"floordivs": "floordivsi", "ceildivs": "ceildivsi", "ceildivu": "ceildivui",
}

func init() {
	for name, combine := range combiners {
		shared["arith."+name] = rowByRow(combine)
	}
	for name, inArith := range indexOps {
		shared["index."+name] = rowByRow(combiners[inArith])
	}
	for name, op := range map[string]Opcode{
		"extsi": SExt, "extui": ZExt, "trunci": Trunc, "extf": FPExt, "truncf": FPTrunc,
		"sitofp": SIToFP, "uitofp": UIToFP, "fptosi": FPToSI, "fptoui": FPToUI,
	} {
		shared["arith."+name] = rowByRow(conversion(op))
	}
	register(map[string]Rule{
		"arith.select":         lowerSelect,
		"arith.bitcast":        rowsOfBits(conversion(Bitcast)),
		"arith.index_cast":     rowByRow(resize(SExt)),
		"arith.index_castui":   rowByRow(resize(ZExt)),
		"arith.cmpi":           rowByRow(comparison("predicate")),
		"arith.addui_extended": twoResults(addWithCarry),
		"arith.mulsi_extended": twoResults(mulExtended(SExt)),
		"arith.mului_extended": twoResults(mulExtended(ZExt)),
		"arith.cmpf": rowByRow(func(b *Builder, x []*Value, _ Type) *Value {
			return b.CompareFloats(b.Op.Keyword("predicate"), x[0], x[1], b.flags()...)
		}),
		"arith.negf": rowByRow(func(b *Builder, x []*Value, t Type) *Value {
			return b.Emit(&Instr{Op: FNeg, Args: x, Flags: b.flags()}, t).Result()
		}),
		"index.casts":                        rowByRow(resize(SExt)),
		"index.castu":                        rowByRow(resize(ZExt)),
		"index.cmp":                          rowByRow(comparison("pred")),
		"index.sizeof":                       lowerSizeOf,
		"ub.unreachable":                     func(b *Builder, _ *ir.Op) { b.Emit(&Instr{Op: Unreachable}) },
		"ub.poison":                          func(b *Builder, _ *ir.Op) { b.setPoisonResult() },
		"builtin.unrealized_conversion_cast": lowerUnrealizedCast,
	})
}

// Combine applies a two-operand operation by its name in arith, such as "addf".
func (b *Builder) Combine(name string, x, y *Value) *Value {
	return combiners[name](b, []*Value{x, y}, x.Type)
}

func lowerSizeOf(b *Builder, _ *ir.Op) { b.SetResults(b.Const(int64(b.Target.IndexWidth))) }

// rowByRow makes the rule of an op that computes each lane alone.
func rowByRow(compute lanewise) Rule {
	rule := rowsOfBits(compute)
	return func(b *Builder, op *ir.Op) {
		b.checkArithmetic()
		rule(b, op)
	}
}

// rowsOfBits is like [rowByRow], but also takes the floats that can only be stored.
func rowsOfBits(compute lanewise) Rule {
	return func(b *Builder, op *ir.Op) {
		types := b.PartTypes(op.Result().Type)
		rows := make([]*Value, len(types))
		for i, args := range b.rowsOfOperands() {
			rows[i] = compute(b, args, types[i])
		}
		b.SetResults(rows...)
	}
}

func twoResults(compute func(b *Builder, x, y *Value) (*Value, *Value)) Rule {
	return func(b *Builder, _ *ir.Op) {
		var firsts, seconds []*Value
		for _, args := range b.rowsOfOperands() {
			first, second := compute(b, args[0], args[1])
			firsts = append(firsts, first)
			seconds = append(seconds, second)
		}
		b.SetEachResult([][]*Value{firsts, seconds})
	}
}

// rowsOfOperands returns, for each row, that row of all the current op's operands.
func (b *Builder) rowsOfOperands() [][]*Value {
	op := b.Op
	for i := range op.Uses {
		if t := op.Uses[i].Type; ir.IsMemRef(t) {
			b.Refuse("it would have to change each element of %s", t)
		}
	}
	operands := b.PartsOfAll(op.Uses)
	rows := make([][]*Value, len(operands[0]))
	for i := range rows {
		rows[i] = mapped(operands, func(parts []*Value) *Value { return parts[i] })
	}
	return rows
}

// checkArithmetic refuses the current op if an operand or its result cannot be computed with.
func (b *Builder) checkArithmetic() {
	for i := range b.Op.Uses {
		b.checkComputable(b.Op.Uses[i].Type)
	}
	b.checkComputable(b.Op.Result().Type)
}

// checkComputable refuses the floats that are lowered to integers.
func (b *Builder) checkComputable(t ir.Type) {
	if element := ir.ElementOf(t); ir.Is[ir.Float](element) && b.TypeOf(element) != Type(element) {
		b.Refuse("%s can be stored but not computed with; "+
			"emulate it first, as --arith-emulate-unsupported-floats does", element)
	}
}

func mapped[From, To any](all []From, convert func(From) To) []To {
	converted := make([]To, len(all))
	for i, item := range all {
		converted[i] = convert(item)
	}
	return converted
}

func binary(op Opcode) lanewise {
	return func(b *Builder, x []*Value, _ Type) *Value { return b.Binary(op, x[0], x[1], b.flags()...) }
}

func extreme(kind string) lanewise {
	return func(b *Builder, x []*Value, _ Type) *Value { return b.Extreme(kind, x[0], x[1]) }
}

func intrinsic(name string) lanewise {
	return func(b *Builder, x []*Value, _ Type) *Value { return b.withFlags(b.Math(name, x...)) }
}

func comparison(predicate string) lanewise {
	return func(b *Builder, x []*Value, _ Type) *Value { return b.Compare(b.Op.Keyword(predicate), x[0], x[1]) }
}

func resize(extend Opcode) lanewise {
	return func(b *Builder, x []*Value, t Type) *Value { return b.Resize(extend, x[0], t) }
}

func conversion(op Opcode) lanewise {
	return func(b *Builder, x []*Value, t Type) *Value {
		if op == FPTrunc && b.Op.Attr("roundingmode") != nil && b.Op.Keyword("roundingmode") != "to_nearest_even" {
			b.Refuse("only rounding to the nearest even number is lowered")
		}
		if op == Trunc {
			return b.withFlags(b.Convert(op, x[0], t))
		}
		return b.Convert(op, x[0], t)
	}
}

func addWithCarry(b *Builder, x, y *Value) (sum, carry *Value) {
	sum = b.Add(x, y)
	return sum, b.Compare("ult", sum, x)
}

func mulExtended(extend Opcode) func(b *Builder, x, y *Value) (low, high *Value) {
	return func(b *Builder, x, y *Value) (low, high *Value) {
		width := Width(x.Type)
		wide := ShapedLike(x.Type, ir.Int{Width: 2 * width})
		product := b.Mul(b.Convert(extend, x, wide), b.Convert(extend, y, wide))
		shifted := b.Binary(LShr, product, Int(wide, int64(width)))
		return b.Convert(Trunc, product, x.Type), b.Convert(Trunc, shifted, x.Type)
	}
}

func lowerSelect(b *Builder, op *ir.Op) {
	operands := b.PartsOfAll(op.Uses)
	conditions, parts := operands[0], make([]*Value, len(operands[1]))
	for i := range parts {
		parts[i] = b.Select(conditions[i%len(conditions)], operands[1][i], operands[2][i])
		if def := parts[i].Def; def != nil && def.Source == op && isFloat(parts[i].Type) {
			def.Flags = FastMathFlags(op.Attr("fastmathFlags"))
		}
	}
	b.SetResults(parts...)
}

// lowerUnrealizedCast lowers a cast between types that become the same: index and i64, or a memref and its descriptor.
func lowerUnrealizedCast(b *Builder, op *ir.Op) {
	results, parts := ir.ValueTypes(op.Results), b.Scalars(op.Uses)
	if slices.EqualFunc(TypesOf(parts), slices.Concat(mapped(results, b.PartTypes)...), SameType) {
		b.SetEachResult(b.Split(parts, results))
		return
	}
	if len(op.Uses) != 1 || len(results) != 1 || !SameType(b.TypeOf(op.Uses[0].Type), b.TypeOf(results[0])) {
		b.Refuse("its two sides differ even when lowered; finish the conversion that left it")
	}
	b.SetResults(b.Unpack(results[0], b.Pack(op.Uses[0].Type, parts))...)
}
