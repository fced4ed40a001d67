package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// The attributes and types of dialects whose parameters mean something to the checks or the targets.

// Memory spaces.
var (
	GPUAddressSpace = memorySpace("#gpu.address_space", "Which threads of a GPU share a buffer.",
		"global", "workgroup", "private")
	AMDGPUAddressSpace = memorySpace("#amdgpu.address_space", "Memory that is reached through a buffer resource.",
		"fat_raw_buffer", "buffer_rsrc", "fat_structured_buffer")
	StorageClass = memorySpace("#spirv.storage_class", "The kind of memory that a SPIR-V variable is in.")
)

// What SPIR-V code needs to know of its device and its host.
var (
	TargetEnv = &ir.TermDef{
		Name: "#spirv.target_env", Summary: "What a SPIR-V device offers.",
		Params: []ir.ParamDef{{Name: "triple"}, {Name: "device_and_limits", Variadic: true}},
		Format: "`<` params `>`",
	}
	VerCapExt = &ir.TermDef{
		Name: "#spirv.vce", Summary: "A version of SPIR-V, with capabilities and extensions.",
		Params: paramsNamed("version", "capabilities", "extensions"),
		Format: "`<` params `>`",
	}
	EntryPointABI = &ir.TermDef{
		Name: "#spirv.entry_point_abi", Summary: "Marks a function that the host can start, and sizes its workgroups.",
		Params: paramsNamed("workgroup_size", "subgroup_size", "target_width"),
		Format: "`<` struct(params) `>`",
	}
	InterfaceVarABI = &ir.TermDef{
		Name: "#spirv.interface_var_abi", Summary: "Where the host binds an argument of an entry point.",
		Params: paramsNamed("descriptor_set", "binding", "storage_class"),
		Format: "`<` `(` $descriptor_set `,` $binding `)` (`,` $storage_class^)? `>`",
	}
	LinkageAttributes = &ir.TermDef{
		Name: "#spirv.linkage_attributes", Summary: "The name under which a function is shared with other modules.",
		Params: paramsNamed("linkage_name", "linkage_type"),
		Format: "`<` struct(params) `>`",
	}
	FunctionControl = enumeration("#spirv.function_control", "Hints on a function, such as whether to inline it.")
	Decoration      = enumeration("#spirv.decoration", "A fact about an argument, such as that it has no alias.")
)

// What code for LLVM needs to know of its machine.
var (
	ROCDLTarget = &ir.TermDef{
		Name: "#rocdl.target", Summary: "The AMD GPU that a gpu.module is compiled for.",
		Params: paramsNamed("O", "triple", "chip", "features", "abi", "flags", "link"),
		Format: "(`<` struct(params)^ `>`)?",
	}
	DataLayoutSpec = &ir.TermDef{
		Name: "#dlti.dl_spec", Summary: "The sizes and alignments of types in a module.",
		Params: []ir.ParamDef{{Name: "entries", Variadic: true}},
		Format: "`<` $entries `>`",
	}
	dataLayoutEntry = &ir.TermDef{
		Name: "#dlti.dl_entry", Summary: "One fact of a data layout.",
		Params: paramsNamed("key", "value"),
		Format: "`<` params `>`",
	}
	Linkage           = enumeration("#llvm.linkage", "How the linker treats a symbol.")
	CallingConvention = enumeration("#llvm.cconv", "How a function takes its arguments and gives its results.")
	LLVMPointer       = &ir.TermDef{
		Name: "!llvm.ptr", Summary: "An address, without a type for what is there.",
		Params: []ir.ParamDef{{Name: "addressSpace", Default: "0"}},
		Format: "(`<` $addressSpace^ `>`)?",
	}
)

// BuiltinTerms lists the definitions above.
var BuiltinTerms = []*ir.TermDef{
	GPUAddressSpace, AMDGPUAddressSpace, StorageClass, TargetEnv, VerCapExt, EntryPointABI, InterfaceVarABI,
	LinkageAttributes, FunctionControl, Decoration,
	ROCDLTarget, DataLayoutSpec, dataLayoutEntry, Linkage, CallingConvention, LLVMPointer,
}

func builtinTerm(name string) *ir.TermDef {
	i := slices.IndexFunc(BuiltinTerms, func(def *ir.TermDef) bool { return def.Name == name })
	if i < 0 {
		return nil
	}
	return BuiltinTerms[i]
}

func paramsNamed(names ...string) (defs []ir.ParamDef) {
	for _, name := range names {
		defs = append(defs, ir.ParamDef{Name: name})
	}
	return defs
}

// enumeration has one parameter, "value". Without cases, it takes any word.
func enumeration(name, summary string, cases ...string) *ir.TermDef {
	value := ir.ParamDef{Name: "value", Cases: cases}
	return &ir.TermDef{Name: name, Summary: summary, Params: []ir.ParamDef{value}, Format: "`<` $value `>`"}
}

func memorySpace(name, summary string, cases ...string) *ir.TermDef {
	def := enumeration(name, summary, cases...)
	def.Role = ir.MemorySpaceRole
	return def
}

// DataLayoutEntry returns what a #dlti.dl_spec says of a type or a named key, as in "index" or "dlti.endianness".
func DataLayoutEntry(spec ir.Attr, key string) (value ir.Param, ok bool) {
	for own, value := range DataLayoutEntries(spec) {
		if own == key {
			return value, true
		}
	}
	return "", false
}
