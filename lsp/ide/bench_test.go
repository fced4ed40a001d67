package ide_test

import (
	"fmt"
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
		for _, lines := range []int{1000, 100_000} {
			text := oracle.Generate(shape, lines)
			snapshot := analysis.New(text)
			for _, place := range [][2]string{{"preview", "memref.load %bias"}, {"argument", "%bias["}, {"view", "%view"}} {
				at := len(text)/2 + strings.Index(text[len(text)/2:], place[1])
				b.Run(
					fmt.Sprintf("%s/%d/%s", shape, lines, place[0]),
					func(b *testing.B) { hoverAfterEdit(b, snapshot, at) },
				)
			}
		}
	}
}

func hoverAfterEdit(b *testing.B, snapshot *analysis.Snapshot, at int) {
	for b.Loop() {
		b.StopTimer()
		edited := snapshot.Edit(source.Edit{Span: source.Span{Start: at, End: at}, Text: " "})
		b.StartTimer()
		if page, _ := ide.Hover(b.Context(), edited, at+2, lower.Request{}); page.IsEmpty() {
			b.Fatal("no hover")
		}
	}
}
