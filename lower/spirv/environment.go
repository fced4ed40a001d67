package spirv

import (
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/spirv/spv"
)

// environment is what a module may use.
type environment struct {
	openCL       bool
	minor        int      // of the version 1.minor
	capabilities []string // those of [Capabilities] that it has, in that order

	wrapDecorations bool // it has [spv.WrapExtension]
}

// Capabilities lists the optional capabilities that change what is emitted.
var Capabilities = []string{
	"Int8", "Int16", "Int64", "Float16", "Float64", "StorageBuffer8BitAccess", "StorageBuffer16BitAccess",
	"Int64Atomics", "AtomicFloat32AddEXT", "AtomicFloat64AddEXT", "Vector16", "GenericPointer",
	"PhysicalStorageBufferAddresses", "SubgroupDispatch", "SignedZeroInfNanPreserve",
}

// implied gives the capability that comes with another.
var implied = map[string]string{
	"Int64Atomics":                       "Int64",
	"UniformAndStorageBuffer8BitAccess":  "StorageBuffer8BitAccess",
	"UniformAndStorageBuffer16BitAccess": "StorageBuffer16BitAccess",
	"StorageUniform16":                   "StorageBuffer16BitAccess",
	"StorageUniformBufferBlock16":        "StorageBuffer16BitAccess",
}

// environmentOf returns the environment that is written around an op, or else the one that the options choose.
func environmentOf(op *ir.Op, options Options) environment {
	// Vulkan 1.1 takes SPIR-V 1.3. OpenCL's full profile promises these types.
	minor, names := 3, []string{"Shader"}
	if options.Client == "opencl" {
		names = []string{"Kernel", "Int8", "Int16", "Int64", "Vector16"}
	}
	declared, isDeclared := targetEnv(op)
	if isDeclared {
		minor, _ = strconv.Atoi(strings.TrimPrefix(declared["version"].Text(), "v1."))
		names = wordsOf(declared["capabilities"])
	}
	// No later version has anything that we use, and drivers take the earlier ones.
	env := environment{minor: min(minor, 3)}
	if !slices.Contains(names, "Shader") && (slices.Contains(names, "Kernel") || slices.Contains(names, "Addresses")) {
		env = environment{openCL: true}
	}
	env.wrapDecorations = slices.Contains(wordsOf(declared["extensions"]), spv.WrapExtension)
	names = append(names, options.Capabilities...)
	if options.IndexWidth == 64 {
		names = append(names, "Int64")
	}
	for _, name := range names {
		names = append(names, implied[name])
	}
	for _, capability := range Capabilities {
		if slices.Contains(names, capability) {
			env.capabilities = append(env.capabilities, capability)
		}
	}
	return env
}

func wordsOf(list ir.Param) (words []string) {
	for _, item := range list.Items() {
		words = append(words, item.Text())
	}
	return words
}

// targetEnv returns the version, capabilities and extensions of the nearest #spirv.target_env.
func targetEnv(op *ir.Op) (ir.Params, bool) {
	for ; op != nil; op = op.Parent() {
		attrs := []ir.Attr{op.Attr("spirv.target_env")}
		if targets, ok := op.Attr("targets").(*ir.ArrayAttr); ok {
			attrs = append(attrs, targets.Items...)
		}
		for _, attr := range attrs {
			if env, ok := dialect.TargetEnv.Read(attr); ok {
				return dialect.VerCapExt.Read(env["triple"].Attr())
			}
		}
	}
	return nil, false
}

func (e environment) has(capability string) bool { return slices.Contains(e.capabilities, capability) }

func (e environment) equal(f environment) bool {
	return e.openCL == f.openCL && slices.Equal(e.capabilities, f.capabilities)
}

func (e environment) client() string {
	if e.openCL {
		return "OpenCL"
	}
	return "Vulkan"
}
