package spirv

import (
	"cmp"
	"math"
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/spirv/spv"
	"memref-lsp/parser/source"
)

func isFunction(op *ir.Op) bool { return op.Is("func.func") || op.Is("gpu.func") }

func bodyOf(function *ir.Op) *ir.Block { return function.Region("body").Entry() }

// isEntry reports whether the host can start a function.
func isEntry(op *ir.Op) bool {
	return isFunction(op) && bodyOf(op) != nil && (dialect.IsKernel(op) || op.Attr("spirv.entry_point_abi") != nil)
}

// workgroupSize returns the size that an entry point declares, or nil.
func workgroupSize(entry *ir.Op) []uint32 {
	declared := dialect.EntryPointABI.Get(entry.Attr("spirv.entry_point_abi"), "workgroup_size").Items()
	var size []uint32
	for _, extent := range declared {
		size = append(size, wordOf(extent))
	}
	known := dialect.DeclaredSizes(entry, "known_block_size")
	if size == nil && known != nil && slices.Max(known) <= math.MaxInt32 {
		size = []uint32{uint32(known[0]), uint32(known[1]), uint32(known[2])}
	}
	if len(size) != 3 || slices.Contains(size, 0) {
		return nil
	}
	return size
}

// binding says where the host puts an argument of a Vulkan entry point.
type binding struct {
	set, number uint32
	class       spv.Class // of a scalar
}

func (b binding) global(from source.Span) spv.Global {
	return spv.Global{From: from, Bound: true, Set: b.set, Binding: b.number}
}

// bindingOf follows an argument's spirv.interface_var_abi. Without one, argument n is binding n of set 0.
func bindingOf(entry *ir.Op, n int) binding {
	abi, ok := dialect.InterfaceVarABI.Read(dialect.ArgAttr(entry, n, "spirv.interface_var_abi"))
	if !ok {
		return binding{number: uint32(n), class: spv.StorageBuffer}
	}
	class := cmp.Or(spv.Class(abi["storage_class"]), spv.StorageBuffer)
	return binding{set: wordOf(abi["descriptor_set"]), number: wordOf(abi["binding"]), class: class}
}

// wordOf returns 0 for anything but a number that fits.
func wordOf(param ir.Param) uint32 {
	n, ok := param.Int()
	if !ok || n < 0 || n > math.MaxUint32 {
		return 0
	}
	return uint32(n)
}
