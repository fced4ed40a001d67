package spirv_test

import "memref-lsp/lower/flat"

func init() { flat.SanityCheck = true }
