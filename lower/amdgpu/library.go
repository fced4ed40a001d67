package amdgpu

import (
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// Calls of the ROCm device library, for the math for which llc has no instructions, or only imprecise ones.

// mathFunction computes one on scalars.
type mathFunction = func(b *flat.Builder, args []*flat.Value) *flat.Value

// mathFunctions returns those that ops of the same name compute.
func mathFunctions() map[string]mathFunction {
	const (
		inLibrary  = "acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc expm1 log1p rsqrt sin sinh tan tanh"
		inHardware = "exp exp2 log log2 log10" // for f16 and f32
	)
	functions := map[string]mathFunction{}
	for name := range strings.FieldsSeq(inLibrary) {
		functions[name] = library(name)
	}
	for name := range strings.FieldsSeq(inHardware) {
		functions[name] = func(b *flat.Builder, x []*flat.Value) *flat.Value {
			if x[0].Type == flat.Type(ir.F32) || x[0].Type == flat.Type(ir.F16) {
				return b.Math(name, x[0])
			}
			return callLibrary(b, name, x)
		}
	}
	return functions
}

// scalarFunctions are what the shared rules call, as those for complex numbers do.
func scalarFunctions() map[string]mathFunction {
	functions := mathFunctions()
	functions["pow"] = library("pow")
	return functions
}

func libraryRules() map[string]flat.Rule {
	rules := map[string]flat.Rule{
		"math.powf":   flat.LaneRule(library("pow")),
		"math.fpowi":  flat.LaneRule(integerPower),
		"math.sincos": sineAndCosine,
		"arith.remf":  flat.LaneRule(library("fmod")),
	}
	for name, function := range mathFunctions() {
		rules["math."+name] = flat.LaneRule(function)
	}
	return rules
}

func sineAndCosine(b *flat.Builder, op *ir.Op) {
	if ir.Is[*ir.Vector](op.Uses[0].Type) {
		b.Refuse("the device library has it only for scalars; use math.sin and math.cos")
	}
	x := b.Scalars(op.Uses)
	b.SetEachResult([][]*flat.Value{{callLibrary(b, "sin", x)}, {callLibrary(b, "cos", x)}})
}

func integerPower(b *flat.Builder, x []*flat.Value) *flat.Value {
	base, exponent := x[0], x[1]
	if flat.Width(exponent.Type) > 32 {
		return callLibrary(b, "pow", []*flat.Value{base, b.Convert(flat.SIToFP, exponent, libraryType(b, base))})
	}
	return callLibrary(b, "pown", []*flat.Value{base, b.Resize(flat.SExt, exponent, ir.I32)})
}

func library(name string) mathFunction {
	return func(b *flat.Builder, x []*flat.Value) *flat.Value { return callLibrary(b, name, x) }
}

// libraryType returns the float in which the library computes on a value.
func libraryType(b *flat.Builder, v *flat.Value) ir.Type {
	t, isFloat := v.Type.(ir.Float)
	if !isFloat || t.Width() > 64 {
		b.Refuse("the device library has no function for %s", ir.ElementOf(b.Op.Uses[0].Type))
	}
	if t == ir.F64 {
		return ir.F64
	}
	return ir.F32
}

func callLibrary(b *flat.Builder, name string, x []*flat.Value) *flat.Value {
	wide := libraryType(b, x[0])
	args := make([]*flat.Value, len(x))
	for i, arg := range x {
		args[i] = arg
		if ir.Is[ir.Float](arg.Type) {
			args[i] = b.Convert(flat.FPExt, arg, wide)
		}
	}
	return b.Convert(flat.FPTrunc, b.Call("__ocml_"+name+"_"+wide.String(), args, wide), x[0].Type)
}
