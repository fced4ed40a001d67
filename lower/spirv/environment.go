package spirv

import (
	"fmt"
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
}

// Capabilities lists the optional capabilities that change what is emitted.
var Capabilities = []string{
	"Int8", "Int16", "Int64", "Float16", "Float64", "StorageBuffer8BitAccess", "StorageBuffer16BitAccess",
	"Int64Atomics", "AtomicFloat32AddEXT", "AtomicFloat64AddEXT", "Vector16", "GenericPointer",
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
	if declared, ok := targetEnv(op); ok {
		minor, _ = strconv.Atoi(strings.TrimPrefix(declared["version"].Text(), "v1."))
		names = nil
		for _, capability := range declared["capabilities"].Items() {
			names = append(names, capability.Text())
		}
	}
	// No later version has anything that we use, and drivers take the earlier ones.
	env := environment{minor: min(minor, 3)}
	if !slices.Contains(names, "Shader") && (slices.Contains(names, "Kernel") || slices.Contains(names, "Addresses")) {
		env = environment{openCL: true}
	}
	if names = append(names, options.Capabilities...); options.IndexWidth == 64 {
		names = append(names, "Int64")
	}
	for _, name := range names {
		names = append(names, implied[name])
	}
	env.capabilities = slices.DeleteFunc(slices.Clone(Capabilities), func(c string) bool { return !slices.Contains(names, c) })
	return env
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

// classes are the storage classes that a memref can be in. A flat pointer's space is a position in this list.
var classes = []spv.Class{
	spv.StorageBuffer, spv.Uniform, spv.PushConstant, spv.Private,
	spv.Workgroup, spv.InFunction, spv.Generic,
	spv.CrossWorkgroup, spv.UniformConstant,
}

// The numbers of memory spaces are upstream's.
var (
	vulkanSpaces = map[string]spv.Class{
		"0": spv.StorageBuffer, "3": spv.Workgroup, "4": spv.Uniform, "5": spv.Private, "6": spv.InFunction, "7": spv.PushConstant,
		"global": spv.StorageBuffer, "workgroup": spv.Workgroup, "private": spv.InFunction,
	}
	openCLSpaces = map[string]spv.Class{
		"0": spv.CrossWorkgroup, "1": spv.Generic, "3": spv.Workgroup, "4": spv.UniformConstant, "5": spv.InFunction, "6": spv.InFunction,
		"global": spv.CrossWorkgroup, "workgroup": spv.Workgroup, "private": spv.InFunction,
	}
)

// space numbers the storage class of a memory space.
func (e environment) space(space ir.Attr) (int, error) {
	known := vulkanSpaces
	if e.openCL {
		known = openCLSpaces
	}
	key := "0"
	switch space := space.(type) {
	case nil:
	case ir.IntAttr:
		key = strconv.FormatInt(space.Value, 10)
	default:
		attr, _ := space.(ir.DialectAttr)
		if key = ""; attr.Name == "#gpu.address_space" {
			key = attr.Body
		}
		for _, class := range known {
			if attr.Name == "#spirv.storage_class" && attr.Body == string(class) {
				return slices.Index(classes, class), nil
			}
		}
	}
	if class, ok := known[key]; ok {
		return slices.Index(classes, class), nil
	}
	return 0, fmt.Errorf("memory space %s is no storage class that a memref can have on %s; "+
		"#gpu.address_space<global>, <workgroup> and <private> suit every GPU target", space, e.client())
}
