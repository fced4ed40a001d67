package dialect

import "slices"

func memrefDialect() Dialect {
	return Dialect{
		Name:     "memref",
		Complete: true,
		Ops: slices.Concat(
			memrefAccessOps(),
			memrefAllocOps(),
			memrefCastOps(),
			memrefDMAOps(),
			memrefGlobalOps(),
			memrefQueryOps(),
			memrefReshapeOps(),
			memrefSubviewOps(),
		),
	}
}
