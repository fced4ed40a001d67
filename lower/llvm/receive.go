package llvm

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// Receive returns the parameters through which the current function gets a value of type t, and the value's parts.
func Receive(b *flat.Builder, v *ir.Value, t ir.Type, barePointers bool) (params, parts []*flat.Value) {
	params, parts = convention{barePointers}.receive(b, v, v.Ref(), t)
	if !ir.IsMemRef(t) {
		parts = b.Unpack(t, parts[0])
	}
	return params, parts
}
