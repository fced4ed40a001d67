package spirv

import (
	"math"
	"regexp"
	"slices"
	"strconv"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/spirv/spv"
)

func isFunction(op *ir.Op) bool { return op.Is("func.func") || op.Is("gpu.func") }

func bodyOf(function *ir.Op) *ir.Block { return function.Region("body").Entry() }

// isEntry reports whether the host can start a function.
func isEntry(op *ir.Op) bool {
	return isFunction(op) && bodyOf(op) != nil && (dialect.IsKernel(op) || op.Attr("spirv.entry_point_abi") != nil)
}

var workgroupSizePattern = regexp.MustCompile(`workgroup_size=\[(\d{1,9}), (\d{1,9}), (\d{1,9})\]`)

// workgroupSize returns the size that an entry point declares, or nil.
func workgroupSize(entry *ir.Op) (size []uint32) {
	abi, _ := entry.Attr("spirv.entry_point_abi").(ir.DialectAttr)
	if match := workgroupSizePattern.FindStringSubmatch(abi.Body); match != nil {
		size = []uint32{parseWord(match[1]), parseWord(match[2]), parseWord(match[3])}
	}
	if known := dialect.DeclaredSizes(entry, "known_block_size"); size == nil && known != nil && slices.Max(known) <= math.MaxInt32 {
		size = []uint32{uint32(known[0]), uint32(known[1]), uint32(known[2])}
	}
	if slices.Contains(size, 0) {
		return nil
	}
	return size
}

// binding says where the host puts an argument of a Vulkan entry point.
type binding struct {
	set, number uint32
	class       spv.Class // of a scalar
}

var bindingPattern = regexp.MustCompile(`^\((\d{1,9}), (\d{1,9})\)(?:, (\w+))?$`)

// bindingOf follows an argument's spirv.interface_var_abi. Without one, argument n is binding n of set 0.
func bindingOf(entry *ir.Op, n int) binding {
	found := binding{number: uint32(n), class: spv.StorageBuffer}
	abi, _ := dialect.ArgAttr(entry, n, "spirv.interface_var_abi").(ir.DialectAttr)
	if match := bindingPattern.FindStringSubmatch(abi.Body); match != nil {
		if found.set, found.number = parseWord(match[1]), parseWord(match[2]); match[3] != "" {
			found.class = spv.Class(match[3])
		}
	}
	return found
}

// parseWord reads at most nine digits.
func parseWord(digits string) uint32 {
	n, _ := strconv.Atoi(digits)
	return uint32(n)
}
