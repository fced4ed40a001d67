// Memref-lsp is a language server, checker and lowering preview for MLIR's memref dialect.
package main

import (
	"os"

	"memref-lsp/internal/cli"
)

// version is set when a release is built.
var version string

func main() { os.Exit(cli.Run(os.Args[1:], version)) }
