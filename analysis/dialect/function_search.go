package dialect

import (
	"strings"

	"memref-lsp/analysis/ir"
)

// Where the functions of a file are.

// FunctionsIn returns each function of a module, and of the modules and wrappers in it, broken ones included.
func FunctionsIn(module *ir.Op) (functions []*ir.Op) {
	for _, region := range module.Regions {
		for op := range region.Ops() {
			if op.Definition().Has(ir.FunctionLike) {
				functions = append(functions, op)
			} else if mayHoldFunctions(op) {
				functions = append(functions, FunctionsIn(op)...)
			}
		}
	}
	return functions
}

func mayHoldFunctions(op *ir.Op) bool {
	return op.Has(ir.SymbolTable) || isContainer(op)
}

// isContainer reports whether op is foreign, and has regions that are no function's body.
func isContainer(op *ir.Op) bool {
	return len(op.Regions) > 0 && IsForeign(op) && !SeemsFunction(op)
}

// IsForeign reports whether op is of another project's dialect, even if the workspace's TableGen defines it.
func IsForeign(op *ir.Op) bool {
	return op.Name() != "" && !Builtin().Has(op.Dialect())
}

// IsWrapper reports whether op is foreign and holds functions, as a stream.executable does.
func IsWrapper(op *ir.Op) bool { return isContainer(op) && holdsFunction(op) }

// InWrapper reports whether a function stands in a wrapper, at any depth.
func InWrapper(function *ir.Op) bool {
	for outer := range function.Ancestors() {
		if isContainer(outer) {
			return true
		}
	}
	return false
}

func holdsFunction(outer *ir.Op) bool {
	for _, region := range outer.Regions {
		for op := range region.Ops() {
			if op.Definition().Has(ir.FunctionLike) || mayHoldFunctions(op) && holdsFunction(op) {
				return true
			}
		}
	}
	return false
}

// SeemsFunction reports whether op is a function, if perhaps a broken one. Of a foreign op, only the name can tell.
func SeemsFunction(op *ir.Op) bool {
	if def := op.Definition(); def != nil && def.Loaded == nil {
		return def.Has(ir.FunctionLike)
	}
	return strings.HasSuffix(op.Name(), "func")
}
