package dialect

import (
	"iter"

	"memref-lsp/analysis/ir"
)

// The attributes of the LLVM dialect that a func.func or a func.call may carry.
var (
	TailCallKind = enumeration("#llvm.tailcallkind", "Whether a call may, or must, reuse its caller's frame.")
	FramePointer = enumeration("#llvm.framePointerKind", "Which functions keep a frame pointer.")
	UnwindTable  = enumeration("#llvm.uwtableKind", "How exact a function's unwind table is.")

	FastMath = &ir.TermDef{
		Name: "#llvm.fastmath", Summary: "What LLVM may assume of floating-point numbers.",
		Params: []ir.ParamDef{{Name: "flags", Variadic: true}},
		Format: "`<` $flags `>`",
	}
	TargetFeatures = &ir.TermDef{
		Name: "#llvm.target_features", Summary: "The features of a processor that are switched on or off.",
		Params: paramsNamed("features"),
		Format: "`<` $features `>`",
	}
	MemoryEffects = &ir.TermDef{
		Name: "#llvm.memory_effects", Summary: "Which memory a function may read or write.",
		Params: paramsNamed("other", "argMem", "inaccessibleMem", "errnoMem", "targetMem0", "targetMem1"),
		Format: "`<` struct(params) `>`",
	}
	VScaleRange = &ir.TermDef{
		Name: "#llvm.vscale_range", Summary: "The least and the greatest vscale that a function runs with.",
		Params: paramsNamed("minRange", "maxRange"),
		Format: "`<` struct(params) `>`",
	}
	VecTypeHint = &ir.TermDef{
		Name: "#llvm.vec_type_hint", Summary: "The type that an OpenCL kernel mostly computes with.",
		Params: paramsNamed("hint", "is_signed"),
		Format: "`<` struct(params) `>`",
	}
	ConstantRange = &ir.TermDef{
		Name: "#llvm.constant_range", Summary: "The integers from a lower bound up to, but without, an upper one.",
		Params: paramsNamed("type", "lower", "upper"),
		Format: "`<` params `>`",
	}
	FunctionPointerAlignment = &ir.TermDef{
		Name: "#dlti.function_pointer_alignment", Summary: "How the address of a function is aligned.",
		Params: paramsNamed("alignment", "function_dependent"),
		Format: "`<` $alignment `,` struct($function_dependent) `>`",
	}
)

// DataLayoutEntries yields the keys and the values of a #dlti.dl_spec, in order.
func DataLayoutEntries(spec ir.Attr) iter.Seq2[string, ir.Param] {
	return func(yield func(string, ir.Param) bool) {
		for _, entry := range DataLayoutSpec.Get(spec, "entries").Items() {
			key, value := entry.Entry()
			if long, isLong := dataLayoutEntry.Read(entry.Attr()); isLong {
				key, value = long["key"], long["value"]
			}
			if !yield(key.Text(), value) {
				return
			}
		}
	}
}
