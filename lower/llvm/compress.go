package llvm

import "memref-lsp/lower/flat"

// LLVM has intrinsics for the accesses that other targets do by a gather or a scatter.
func init() {
	register(map[string]flat.Rule{
		"vector.expandload":    flat.ExpandLoadRule(true),
		"vector.compressstore": flat.CompressStoreRule(true),
	})
}
