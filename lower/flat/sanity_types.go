package flat

import "memref-lsp/analysis/ir"

var boolean Type = ir.I1

// arity is how many arguments and results an instruction has.
type arity struct{ args, results int }

var arities = map[Opcode]arity{
	Add: {2, 1}, Sub: {2, 1}, Mul: {2, 1}, SDiv: {2, 1}, UDiv: {2, 1}, SRem: {2, 1}, URem: {2, 1},
	And: {2, 1}, Or: {2, 1}, Xor: {2, 1}, Shl: {2, 1}, LShr: {2, 1}, AShr: {2, 1},
	FAdd: {2, 1}, FSub: {2, 1}, FMul: {2, 1}, FDiv: {2, 1}, FRem: {2, 1}, FNeg: {1, 1},
	ICmp: {2, 1}, FCmp: {2, 1}, Select: {3, 1},
	Trunc: {1, 1}, ZExt: {1, 1}, SExt: {1, 1}, FPTrunc: {1, 1}, FPExt: {1, 1},
	FPToSI: {1, 1}, FPToUI: {1, 1}, SIToFP: {1, 1}, UIToFP: {1, 1},
	Bitcast: {1, 1}, PtrToInt: {1, 1}, IntToPtr: {1, 1}, AddrSpaceCast: {1, 1},
	ExtractElement: {2, 1}, InsertElement: {3, 1}, Shuffle: {2, 1}, ExtractValue: {1, 1}, InsertValue: {2, 1},
	ElementPointer: {2, 1}, Load: {1, 1}, Store: {2, 0}, Atomic: {2, 1}, CompareExchange: {3, 1},
	Barrier: {0, 0}, Fence: {0, 0}, Switch: {1, 0}, Unreachable: {0, 0},
}

// types checks an instruction's arguments and results against each other.
func (c *checker) types(instr *Instr) {
	got := arity{len(instr.Args), len(instr.Results)}
	if want, fixed := arities[instr.Op]; fixed && got != want {
		c.errorf("it has %d arguments and %d results, not %d and %d", got.args, got.results, want.args, want.results)
		return
	}
	args := TypesOf(instr.Args)
	var result Type
	if got.results > 0 {
		result = instr.Result().Type
	}
	if !isWellTyped(instr, args, result) {
		c.errorf("it cannot take %v and give %v", args, TypesOf(instr.Results))
	}
}

func isWellTyped(instr *Instr, args []Type, result Type) bool {
	switch instr.Op {
	case Add, Sub, Mul, SDiv, UDiv, SRem, URem, And, Or, Xor, Shl, LShr, AShr:
		return isInt(result) && args[0] == result && args[1] == result
	case FAdd, FSub, FMul, FDiv, FRem, FNeg:
		return isFloat(result) && args[0] == result && args[len(args)-1] == result
	case ICmp, FCmp:
		return args[0] == args[1] && isFloat(args[0]) == (instr.Op == FCmp) && result == ShapedLike(args[0], ir.I1)
	case Select:
		isCondition := args[0] == boolean || args[0] == ShapedLike(result, ir.I1)
		return isCondition && SameType(args[1], result) && SameType(args[2], result)
	case Trunc, ZExt, SExt, FPTrunc, FPExt, FPToSI, FPToUI, SIToFP, UIToFP, PtrToInt, IntToPtr, AddrSpaceCast:
		return Lanes(args[0]) == Lanes(result) && converts(instr.Op, args[0], result)
	case Bitcast:
		return Width(args[0])*Lanes(args[0]) == Width(result)*Lanes(result)
	case ExtractElement:
		return ir.Is[*ir.Vector](args[0]) && isInt(args[1]) && result == ScalarOf(args[0])
	case InsertElement:
		return ir.Is[*ir.Vector](result) && args[0] == result && args[1] == ScalarOf(result) && isInt(args[2])
	case Shuffle:
		return args[0] == args[1] && ScalarOf(result) == ScalarOf(args[0]) && Lanes(result) == len(instr.Indices)
	case ExtractValue:
		return SameType(MemberOf(args[0], instr.Indices), result)
	case InsertValue:
		return SameType(args[0], result) && SameType(MemberOf(result, instr.Indices), args[1])
	case ElementPointer:
		return isPointer(args[0]) && isInt(args[1]) && ScalarOf(result) == ScalarOf(args[0]) && instr.Type != nil
	case Load:
		return isPointer(args[0])
	case Store:
		return isPointer(args[1])
	case Atomic:
		return isPointer(args[0]) && args[1] == result
	case CompareExchange:
		return isPointer(args[0]) && args[1] == args[2] && SameType(result, &Struct{[]Type{args[1], boolean}})
	case ReadID:
		return instr.ID != nil && isInt(result)
	case Barrier:
		return instr.Sync != nil
	case If:
		return len(args) == 1 && args[0] == boolean
	case Branch:
		return len(instr.Edges) == 1+len(args) && (len(args) == 0 || args[0] == boolean)
	case Switch:
		return isInt(args[0]) && len(instr.Edges) == 1+len(instr.Indices)
	}
	return true
}

func converts(op Opcode, from, to Type) bool {
	switch op {
	case Trunc:
		return isInt(from) && isInt(to) && Width(to) < Width(from)
	case ZExt, SExt:
		return isInt(from) && isInt(to) && Width(to) > Width(from)
	case FPTrunc:
		return isFloat(from) && isFloat(to) && Width(to) < Width(from)
	case FPExt:
		return isFloat(from) && isFloat(to) && Width(to) > Width(from)
	case FPToSI, FPToUI:
		return isFloat(from) && isInt(to)
	case SIToFP, UIToFP:
		return isInt(from) && isFloat(to)
	case PtrToInt:
		return isPointer(from) && isInt(to)
	case IntToPtr:
		return isInt(from) && isPointer(to)
	}
	return isPointer(from) && isPointer(to) && from != to
}

func isInt(t Type) bool     { return ir.Is[ir.Int](ScalarOf(t)) }
func isFloat(t Type) bool   { return ir.Is[ir.Float](ScalarOf(t)) }
func isPointer(t Type) bool { return ir.Is[Pointer](ScalarOf(t)) }
