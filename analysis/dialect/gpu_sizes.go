package dialect

import (
	"slices"
	"strconv"

	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
)

// What a function or a launch says of the threads that run it.

// DeclaredSizes returns the three sizes of a function's known_block_size or known_grid_size, or nil.
func DeclaredSizes(function *ir.Op, name string) []int64 {
	for _, name := range []string{name, "gpu." + name} {
		if sizes := threeSizes(function.Ints(name)); sizes != nil {
			return sizes
		}
	}
	return nil
}

func threeSizes(sizes []int64) []int64 {
	if len(sizes) != len(gpuAxes) || slices.Min(sizes) <= 0 {
		return nil
	}
	return sizes
}

// BlockSize returns the threads along each axis of a workgroup that runs a function or a launch, or nil.
func BlockSize(op *ir.Op) []int64 {
	if launch := op.Interfaces().Launch; launch != nil {
		return constantSizes(op, launch.Block)
	}
	if sizes := DeclaredSizes(op, "known_block_size"); sizes != nil {
		return sizes
	}
	if sizes := threeSizes(op.Ints("rocdl.reqd_work_group_size")); sizes != nil {
		return sizes
	}
	sizes, _ := ForeignBlockSize(op)
	return sizes
}

// GridSize returns the workgroups along each axis of the grid that runs a function or a launch, or nil.
func GridSize(op *ir.Op) []int64 {
	if launch := op.Interfaces().Launch; launch != nil {
		return constantSizes(op, launch.Grid)
	}
	return DeclaredSizes(op, "known_grid_size")
}

func constantSizes(launch *ir.Op, operands [3]string) (sizes []int64) {
	for _, name := range operands {
		if size, isConstant := launch.Operand(name).Value().ConstantInt(); isConstant {
			sizes = append(sizes, size)
		}
	}
	return threeSizes(sizes)
}

var workgroupSizeEntry = lazyregexp.New(`\bworkgroup_size ?= ?\[(\d+)(?:, ?(\d+))?(?:, ?(\d+))?\]`)

// ForeignBlockSize returns the workgroup_size = [x, y, z] in a foreign attribute of a function, as IREE's
// translation_info has one, and the name of that attribute.
func ForeignBlockSize(function *ir.Op) (sizes []int64, attribute string) {
	for _, attr := range function.Attrs {
		term, _ := attr.Value.(ir.DialectAttr)
		written := workgroupSizeEntry.FindStringSubmatch(term.Body)
		if written == nil || builtinTerm(term.Name) != nil {
			continue
		}
		sizes = []int64{1, 1, 1}
		for axis, digits := range written[1:] {
			if digits != "" {
				sizes[axis], _ = strconv.ParseInt(digits, 10, 32)
			}
		}
		return threeSizes(sizes), attr.Name
	}
	return nil, ""
}
