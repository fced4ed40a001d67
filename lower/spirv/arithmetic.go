package spirv

import (
	"strings"

	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
)

var (
	// wrapping holds the operations whose low bits depend on no higher ones.
	wrapping = map[flat.Opcode]spv.Op{
		flat.Add: "IAdd", flat.Sub: "ISub", flat.Mul: "IMul", flat.And: "BitwiseAnd", flat.Or: "BitwiseOr",
		flat.Xor: "BitwiseXor",
	}
	logical = map[flat.Opcode]spv.Op{
		flat.Add: "LogicalNotEqual", flat.Sub: "LogicalNotEqual", flat.Xor: "LogicalNotEqual",
		flat.Mul: "LogicalAnd", flat.And: "LogicalAnd", flat.Or: "LogicalOr",
	}
	floating = map[flat.Opcode]spv.Op{
		flat.FAdd: "FAdd", flat.FSub: "FSub", flat.FMul: "FMul", flat.FDiv: "FDiv", flat.FRem: "FRem",
	}

	relations = map[string]string{
		"eq": "Equal", "ne": "NotEqual", "lt": "LessThan", "le": "LessThanEqual", "gt": "GreaterThan",
		"ge": "GreaterThanEqual",
	}
)

func (t *translator) binary(op flat.Opcode, x, y value) value {
	switch {
	case floating[op] != "":
		return t.fromReal(x.of, t.op(floating[op], t.real(x), t.real(y)))
	case logical[op] != "" && x.id.Type.IsBool():
		return value{of: x.of, id: t.op(logical[op], x.id, y.id)}
	case wrapping[op] != "":
		return value{of: x.of, id: t.op(wrapping[op], x.id, y.id)}
	}
	switch op {
	case flat.Shl:
		return t.fromLow(x.of, t.op("ShiftLeftLogical", t.low(x), t.zext(y)))
	case flat.LShr:
		return t.fromZext(x.of, t.op("ShiftRightLogical", t.zext(x), t.zext(y)))
	case flat.AShr:
		return t.fromSext(x.of, t.op("ShiftRightArithmetic", t.sext(x), t.zext(y)))
	case flat.UDiv:
		return t.fromZext(x.of, t.op("UDiv", t.zext(x), t.zext(y)))
	case flat.URem:
		return t.fromZext(x.of, t.op("UMod", t.zext(x), t.zext(y)))
	case flat.SDiv:
		return t.fromSext(x.of, t.op("SDiv", t.sext(x), t.sext(y)))
	}
	return t.fromSext(x.of, t.remainder(t.sext(x), t.sext(y)))
}

// remainder avoids OpSRem on Vulkan, which leaves it undefined for negative operands.
func (t *translator) remainder(x, y *spv.Value) *spv.Value {
	if t.env.openCL {
		return t.op("SRem", x, y)
	}
	quotient := t.named("quotient", t.op("SDiv", x, y))
	return t.op("ISub", x, t.named("multiple", t.op("IMul", quotient, y)))
}

func (t *translator) compareIntegers(predicate string, x, y value) value {
	kind, extend := "I", t.zext
	switch {
	case predicate[0] == 's':
		kind, extend = "S", t.sext
	case predicate[0] == 'u':
		kind = "U"
	case x.id.Type.IsBool():
		kind, extend = "Logical", func(v value) *spv.Value { return v.id }
	}
	op := spv.Op(kind + relations[predicate[len(predicate)-2:]])
	return value{of: integerLike(x.of, 1), id: t.compare(op, extend(x), extend(y))}
}

func (t *translator) compareFloats(predicate string, x, y value) value {
	a, b, result := t.real(x), t.real(y), value{of: integerLike(x.of, 1)}
	if t.assumesNoNaN() && predicate == "uno" {
		predicate = "false"
	} else if t.assumesNoNaN() && predicate == "ord" {
		predicate = "true"
	}
	switch predicate {
	case "false":
		result.id = t.Constant(t.held(result.of), 0)
	case "true":
		result.id = t.Constant(t.held(result.of), 1)
	case "uno":
		result.id = t.unordered(a, b)
	case "ord":
		result.id = t.op("LogicalNot", t.unordered(a, b))
	default:
		kind := map[byte]string{'o': "FOrd", 'u': "FUnord"}[predicate[0]]
		result.id = t.compare(spv.Op(kind+relations[predicate[1:]]), a, b)
	}
	return result
}

func (t *translator) unordered(x, y *spv.Value) *spv.Value {
	if x == y {
		return t.compare("IsNan", x)
	}
	return t.op("LogicalOr", t.compare("IsNan", x), t.compare("IsNan", y))
}

func (t *translator) selectValue(condition, x, y value) value {
	if x.pointer == nil {
		return value{of: x.of, id: t.pick(condition.id, x.id, y.id)}
	} else if *x.pointer != *y.pointer {
		refuse("%s", severalBuffers(x, y))
	}
	return x
}

// extreme returns the "smin", "smax", "umin" or "umax" of two integers.
func (t *translator) extreme(kind string, x, y value) value {
	name := strings.ToUpper(kind[:2]) + kind[2:]
	if t.env.openCL {
		name = kind[:1] + "_" + kind[1:]
	}
	if kind[0] == 's' {
		return t.fromSext(x.of, t.extended(name, t.sext(x), t.sext(y)))
	}
	return t.fromZext(x.of, t.extended(name, t.zext(x), t.zext(y)))
}

// extended calls an instruction of the client's library.
func (t *translator) extended(name string, args ...*spv.Value) *spv.Value {
	return t.Add(args[0].Type, spv.Instr{Op: "ExtInst", Text: name, Args: args})
}

// integerFunction computes an intrinsic of integers, and reports whether it knows it.
func (t *translator) integerFunction(name string, args []value) (value, bool) {
	x, width := args[0], flat.Width(args[0].of)
	switch name {
	case "smin", "smax", "umin", "umax":
		return t.extreme(name, x, args[1]), true
	case "abs":
		return t.fromLow(x.of, t.extended(map[bool]string{false: "SAbs", true: "s_abs"}[t.env.openCL], t.sext(x))), true
	case "ctpop":
		return t.fromZext(x.of, t.countOnes(t.bitsOf(x))), true
	case "cttz":
		bits := t.bitsOf(x)
		below := t.op("BitwiseAnd", t.op("Not", bits), t.withConstant("IAdd", bits, -1))
		return t.fromZext(x.of, t.countOnes(t.withConstant("BitwiseAnd", below, int64(ones(width))))), true
	case "ctlz":
		significant := t.significantBits(t.bitsOf(x))
		return t.fromZext(x.of, t.op("ISub", t.splat(significant, int64(width)), significant)), true
	case "smulh", "umulh":
		return t.highProduct(name[0] == 's', x, args[1]), true
	}
	return value{}, false
}

// countOnes counts in halves on Vulkan, which allows OpBitCount only on 32 bits.
func (t *translator) countOnes(x *spv.Value) *spv.Value {
	if t.env.openCL || x.Type.Scalar().Width == 32 {
		return t.op("BitCount", x)
	}
	low, high := t.resize("UConvert", x, 32), t.resize("UConvert", t.withConstant("ShiftRightLogical", x, 32), 32)
	return t.op("IAdd", t.op("BitCount", low), t.op("BitCount", high))
}

// significantBits returns one more than the position of the highest one, or 0.
func (t *translator) significantBits(x *spv.Value) *spv.Value {
	width := int64(x.Type.Scalar().Width)
	if !t.env.openCL && width == 32 {
		return t.withConstant("IAdd", t.extended("FindUMsb", x), 1)
	}
	for shift := int64(1); shift < width; shift *= 2 {
		x = t.op("BitwiseOr", x, t.withConstant("ShiftRightLogical", x, shift))
	}
	return t.countOnes(x)
}

// highProduct returns the upper half of a product of twice the width.
func (t *translator) highProduct(signed bool, x, y value) value {
	multiply, convert, extend := spv.Op("UMulExtended"), spv.Op("UConvert"), t.zext
	if signed {
		multiply, convert, extend = "SMulExtended", "SConvert", t.sext
	}
	width := flat.Width(x.of)
	a, b := t.resize(convert, extend(x), wordWidth(width)), t.resize(convert, extend(y), wordWidth(width))
	halves := t.Emit(multiply, t.Struct(a.Type, a.Type), a, b)
	high := t.member(halves, a.Type, 1)
	if spare := wordWidth(width) - width; spare > 0 {
		low := t.withConstant("ShiftRightLogical", t.member(halves, a.Type, 0), int64(width))
		high = t.op("BitwiseOr", t.withConstant("ShiftLeftLogical", high, int64(spare)), low)
	}
	return t.fromLow(x.of, high)
}

func (t *translator) negate(x value) value {
	if !x.id.Type.IsFloat() {
		const signBit = 1 << 15 // of an f16 or a bf16 that is held as its bits
		return value{of: x.of, id: t.withConstant("BitwiseXor", x.id, signBit)}
	}
	return value{of: x.of, id: t.op("FNegate", x.id)}
}
