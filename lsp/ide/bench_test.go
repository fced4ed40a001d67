package ide_test

import (
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/lower"
	"memref-lsp/lsp/ide"
	"memref-lsp/parser/source"
)

// BenchmarkHover hovers right after an edit, when nothing of the new version has been built yet.
func BenchmarkHover(b *testing.B) {
	for _, shape := range oracle.Shapes {
		text := oracle.Generate(shape, 100_000)
		snapshot, at := analysis.New(text), len(text)/2+strings.Index(text[len(text)/2:], "memref.load %bias")
		for name, offset := range map[string]int{"preview": at + 1, "value": at + len("memref.load %b")} {
			b.Run(shape+"/"+name, func(b *testing.B) {
				for b.Loop() {
					b.StopTimer()
					edited := snapshot.Edit(source.Edit{Span: source.Span{Start: at, End: at}, Text: " "})
					b.StartTimer()
					if markdown, _ := ide.Hover(b.Context(), edited, offset, lower.Request{}); markdown == "" {
						b.Fatal("no hover")
					}
				}
			})
		}
	}
}
