// Command memref-lsp is a language server, checker and lowering previewer for MLIR's memref dialect.
package main

import (
	"fmt"
	"os"

	"memref-lsp/analysis"
)

func main() {
	for _, path := range os.Args[2:] {
		text, err := os.ReadFile(path)
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(2)
		}
		snapshot := analysis.New(string(text))
		for _, d := range snapshot.Diagnostics() {
			fmt.Printf("%s:%d: %s: %s [%s]\n", path, snapshot.Text.LineOf(d.Span.Start)+1, d.Severity, d.Message, d.Code)
		}
	}
}
