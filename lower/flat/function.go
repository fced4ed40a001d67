package flat

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// FunctionsIn returns each func.func and gpu.func of a module and of those in it, broken ones included.
func FunctionsIn(module *ir.Op) (functions []*ir.Op) {
	for _, region := range module.Regions {
		for op := range region.Ops() {
			if op.Name() == "func.func" || op.Name() == "gpu.func" {
				functions = append(functions, op)
			} else if op.Has(ir.SymbolTable) {
				functions = append(functions, FunctionsIn(op)...)
			}
		}
	}
	return functions
}

// DeclaredSizes returns the three sizes of a function's known_block_size or known_grid_size, or nil.
func DeclaredSizes(function *ir.Op, name string) []int64 {
	for _, name := range []string{name, "gpu." + name} {
		if sizes := function.Ints(name); len(sizes) == 3 && slices.Min(sizes) > 0 {
			return sizes
		}
	}
	return nil
}
