package amdgpu

import (
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// Which of a file's code is the device's.

// deviceCode returns the choice of a module's members that leaves out the host's.
// It returns nil if nothing marks any code as the device's, as all of it then is.
func deviceCode(root *ir.Op) func(*ir.Op) bool {
	forLaunches, isMarked := map[*ir.Op]bool{}, false
	for op := range root.Walk() {
		switch {
		case flat.HasInlineKernel(op):
			isMarked = true
			for outer := range op.Ancestors() {
				forLaunches[outer] = true
			}
			addReferenced(forLaunches, op)
		case op.Name() == "gpu.module", op.Definition().Has(ir.FunctionLike) && dialect.InWrapper(op):
			isMarked = true
		}
	}
	if !isMarked {
		return nil
	}
	return func(op *ir.Op) bool {
		isModule := op.Name() == "gpu.module" || op.Is("builtin.module")
		return isModule || forLaunches[op] || enclosingGPUModule(op) != nil || dialect.InWrapper(op)
	}
}

// addReferenced adds the functions and globals that the ops in code name, and those that they name in turn.
func addReferenced(found map[*ir.Op]bool, code *ir.Op) {
	for work := []*ir.Op{code}; len(work) > 0; work = work[1:] {
		for op := range work[0].Walk() {
			for _, symbol := range []*ir.Op{op.Callee(), op.Global()} {
				if symbol != nil && !found[symbol] {
					found[symbol] = true
					work = append(work, symbol)
				}
			}
		}
	}
}

func enclosingGPUModule(op *ir.Op) *ir.Op {
	for outer := range op.Ancestors() {
		if outer.Is("gpu.module") {
			return outer
		}
	}
	return nil
}

// isKernel reports whether the host starts a function: it is marked so, or is what a wrapper exports.
func isKernel(function *ir.Op) bool {
	if dialect.IsKernel(function) {
		return true
	}
	isPublic := slices.Contains([]string{"", "public"}, function.Keyword("sym_visibility"))
	isEntry := isPublic && function.Regions[0].Entry() != nil && len(dialect.Signature(function).Results) == 0
	if !isEntry || enclosingGPUModule(function) != nil || !dialect.InWrapper(function) {
		return false
	}
	return !ir.Fact(function.Parent(), findCalled)[function]
}

// called are the functions that others in their module call.
type called map[*ir.Op]bool

func findCalled(module *ir.Op) called {
	found := called{}
	for op := range module.Walk() {
		found[op.Callee()] = true
	}
	return found
}
