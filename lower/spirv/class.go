package spirv

import (
	"fmt"
	"slices"
	"strconv"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/spirv/spv"
)

// classes are the storage classes that a memref can be in. A flat pointer's space is a position in this list.
var classes = []spv.Class{
	spv.StorageBuffer, spv.Uniform, spv.PushConstant, spv.Private, spv.Workgroup, spv.InFunction, spv.Generic,
	spv.CrossWorkgroup, spv.UniformConstant, spv.Input, spv.Output, spv.PhysicalStorageBuffer, spv.Image,
}

// The numbers of memory spaces are upstream's.
var (
	vulkanSpaces = map[string]spv.Class{
		"0": spv.StorageBuffer, "3": spv.Workgroup, "4": spv.Uniform, "5": spv.Private, "6": spv.InFunction,
		"7": spv.PushConstant, "8": spv.UniformConstant, "9": spv.Input, "10": spv.Output,
		"11": spv.PhysicalStorageBuffer, "12": spv.Image,
		"global": spv.StorageBuffer, "workgroup": spv.Workgroup, "private": spv.InFunction,
	}
	openCLSpaces = map[string]spv.Class{
		"0": spv.CrossWorkgroup, "1": spv.Generic, "3": spv.Workgroup, "4": spv.UniformConstant,
		"5": spv.InFunction, "6": spv.InFunction,
		"global": spv.CrossWorkgroup, "workgroup": spv.Workgroup, "private": spv.InFunction,
	}
)

// space numbers the storage class of a memory space.
func (e environment) space(space ir.Attr) (int, error) {
	known := vulkanSpaces
	if e.openCL {
		known = openCLSpaces
	}
	named := spv.Class(dialect.StorageClass.Get(space, "value"))
	key := spaceKey(space)
	for own, class := range known {
		if own == key || class == named {
			return slices.Index(classes, class), nil
		}
	}
	return 0, fmt.Errorf("memory space %s is no storage class that a memref can have on %s; "+
		"#gpu.address_space<global>, <workgroup> and <private> suit every GPU target", space, e.client())
}

func spaceKey(space ir.Attr) string {
	switch space := space.(type) {
	case nil:
		return "0"
	case ir.IntAttr:
		return strconv.FormatInt(space.Value, 10)
	}
	return dialect.GPUAddressSpace.Get(space, "value").Text()
}

// hasLayout reports whether the host sees the bytes of a storage class, which then has explicit strides.
func hasLayout(class spv.Class) bool {
	return isStorageBuffer(class) || class == spv.Uniform || class == spv.PushConstant
}

func isStorageBuffer(class spv.Class) bool {
	return class == spv.StorageBuffer || class == spv.PhysicalStorageBuffer
}

// isForGraphics reports whether a storage class suits a shader, but not one that computes on Vulkan.
func isForGraphics(class spv.Class) bool {
	return class == spv.Input || class == spv.Output || class == spv.UniformConstant
}

func isReadOnly(class spv.Class) bool {
	return slices.Contains([]spv.Class{spv.Uniform, spv.PushConstant, spv.UniformConstant, spv.Input, spv.Image}, class)
}
