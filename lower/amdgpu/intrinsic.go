package amdgpu

import (
	"slices"
	"strings"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/amdgpu/access"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/llvm"
)

// Calls of LLVM's intrinsics: those that the rules make, and those that the source spells out.

const intrinsics = "llvm.amdgcn."

// intrinsic calls one of the target's own that has no effect.
func intrinsic(b *flat.Builder, name string, result flat.Type, args ...*flat.Value) *flat.Value {
	v := b.Emit(&flat.Instr{Op: flat.Intrinsic, Text: intrinsics + name, Args: args}, result).Result()
	family, _, _ := strings.Cut(name, ".")
	return b.Named(v, family)
}

// perLane marks the result of a call as one that may differ among lanes, whatever the arguments.
func perLane(v *flat.Value) *flat.Value {
	v.Def.Uniformity = flat.PerLane
	return v
}

// uniform marks the result of a call as the same in all lanes.
func uniform(v *flat.Value) *flat.Value {
	v.Def.Uniformity = flat.Uniform
	return v
}

// require refuses the current op on any chip but those that have what it needs.
func (g gpu) require(b *flat.Builder, what string, chips chip.Set) {
	switch {
	case g.Is(chips...):
	case len(chips) == 0:
		b.Refuse("%s has no %s, nor has any other chip", g.Name, what)
	case len(chips) == 1:
		b.Refuse("%s has no %s; %s has", g.Name, what, chips)
	default:
		b.Refuse("%s has no %s; %s have", g.Name, what, chips)
	}
}

func (g gpu) requireIntrinsic(b *flat.Builder, name string) {
	has := func(c *chip.Chip) bool { return c.MayHaveIntrinsic(name) }
	g.require(b, strings.TrimPrefix(name, intrinsics), chip.Where(has))
}

// callIntrinsic lowers llvm.call_intrinsic.
func (g gpu) callIntrinsic(b *flat.Builder, op *ir.Op) {
	g.checkSpeltCall(b, llvm.CallIntrinsic(b, op))
}

// lowerIntrinsicOp lowers an op whose definition names its intrinsic.
func (g gpu) lowerIntrinsicOp(b *flat.Builder, op *ir.Op) {
	callee := op.Interfaces().Intrinsic
	call := &flat.Instr{Op: flat.Call, Text: callee.Name, Overloaded: true}
	for _, name := range callee.Args {
		isAttr := func(def ir.AttrDef) bool { return def.Name == name }
		if !slices.ContainsFunc(op.Def.Attrs, isAttr) {
			call.Args = append(call.Args, b.Operands(name)...)
			continue
		}
		constant, isInteger := op.Attr(name).(ir.IntAttr)
		if !isInteger {
			constant = ir.IntAttr{Value: dialect.SchedulingMask(op.Attr(name)), Type: ir.I32}
		}
		call.Args = append(call.Args, flat.Int(constant.Type, constant.Value))
	}
	switch {
	case len(op.Results) > 0:
		b.SetResults(b.Emit(call, resultType(b)).Result())
	case strings.Contains(callee.Name, ".atomic."): // the intrinsic gives the old value, which the op drops
		b.Emit(call, call.Args[0].Type)
	default:
		b.Emit(call)
	}
	g.checkSpeltCall(b, call)
}

// checkSpeltCall refuses a call that llc would abort on, and says whether its result may differ among lanes.
func (g gpu) checkSpeltCall(b *flat.Builder, call *flat.Instr) {
	g.requireIntrinsic(b, call.Text)
	if err := access.Check(call, g.Chip); err != nil {
		b.Refuse("%v; upstream 22 accepts the call, and llc then aborts", err)
	}
	call.Uniformity = uniformityOf(call.Text)
}

// uniformities gives that of the target's intrinsics by the starts of their names. All others may differ among lanes.
var uniformities = map[flat.Uniformity][]string{
	flat.Uniform: {
		"readfirstlane", "readlane", "ballot", "workgroup.id", "cluster.id", "implicitarg.ptr", "wavefrontsize",
	},
	flat.LikeArgs: {
		"make.buffer.rsrc", "s.buffer.load", "raw.buffer.load", "raw.ptr.buffer.load", "raw.tbuffer.load",
		"raw.ptr.tbuffer.load", "struct.buffer.load", "struct.ptr.buffer.load", "struct.tbuffer.load",
		"struct.ptr.tbuffer.load",
	},
}

// uniformityOf is for a call in the source, where the intrinsic's name is all that there is to go by.
func uniformityOf(callee string) flat.Uniformity {
	name, isOwn := strings.CutPrefix(callee, intrinsics)
	if !isOwn {
		return flat.LikeArgs
	}
	for uniformity, starts := range uniformities {
		if slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(name, start) }) {
			return uniformity
		}
	}
	return flat.PerLane
}
