package amdgpu

import (
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// Calls of the ROCm device library.

// libraryRules covers the math for which llc has no instructions, or only imprecise ones.
func libraryRules() map[string]flat.Rule {
	rules := map[string]flat.Rule{"math.powf": library("pow"), "math.fpowi": library("pown"), "arith.remf": library("fmod")}
	for name := range strings.FieldsSeq("acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc expm1 log1p rsqrt sin sinh tan tanh") {
		rules["math."+name] = library(name)
	}
	for name := range strings.FieldsSeq("exp exp2 log log2 log10") {
		rules["math."+name] = flat.LaneRule(func(b *flat.Builder, x []*flat.Value) *flat.Value {
			if x[0].Type == flat.Type(ir.F32) || x[0].Type == flat.Type(ir.F16) {
				return b.Math(name, x[0])
			}
			return callLibrary(b, name, x)
		})
	}
	rules["math.sincos"] = func(b *flat.Builder, op *ir.Op) {
		if ir.Is[*ir.Vector](op.Uses[0].Type) {
			b.Refuse("the device library has it only for scalars; use math.sin and math.cos")
		}
		x := b.Scalars(op.Uses)
		b.GiveAll([][]*flat.Value{{callLibrary(b, "sin", x)}, {callLibrary(b, "cos", x)}})
	}
	return rules
}

func library(name string) flat.Rule {
	return flat.LaneRule(func(b *flat.Builder, x []*flat.Value) *flat.Value { return callLibrary(b, name, x) })
}

func callLibrary(b *flat.Builder, name string, x []*flat.Value) *flat.Value {
	t, ok := x[0].Type.(ir.Float)
	if !ok || t.Width() > 64 {
		b.Refuse("the device library has no function for %s", ir.ElementOf(b.Op.Uses[0].Type))
	}
	wide := ir.F32
	if t == ir.F64 {
		wide = ir.F64
	}
	args := make([]*flat.Value, len(x))
	for i, arg := range x {
		if ir.Is[ir.Int](arg.Type) && flat.Width(arg.Type) > 32 {
			name, args[i] = "pow", b.Convert(flat.SIToFP, arg, wide)
		} else if ir.Is[ir.Int](arg.Type) {
			args[i] = b.Resize(flat.SExt, arg, ir.I32)
		} else {
			args[i] = b.Convert(flat.FPExt, arg, wide)
		}
	}
	return b.Convert(flat.FPTrunc, b.Call("__ocml_"+name+"_"+wide.String(), args, wide), t)
}
