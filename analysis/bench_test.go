package analysis_test

import (
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/parser/source"
)

const benchLines = 100_000

func BenchmarkOpen(b *testing.B) {
	for _, shape := range oracle.Shapes {
		text := oracle.Generate(shape, benchLines)
		b.Run(shape, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if found := analysis.New(text).Diagnostics(); len(found) > 0 {
					b.Fatal(found[0].Message)
				}
			}
		})
	}
}

func BenchmarkEdit(b *testing.B) {
	for _, shape := range oracle.Shapes {
		text := oracle.Generate(shape, benchLines)
		snapshot := analysis.New(text)
		inMiddle := func(part string) int { return len(text)/2 + strings.Index(text[len(text)/2:], part) }
		for _, edit := range append(oracle.FarEdits(text),
			oracle.Insertion{Name: "index", At: inMiddle("[%row") + 1, Typed: "%zero, "},
			oracle.Insertion{Name: "result", At: inMiddle(" = memref.alloc"), Typed: "x"},
		) {
			b.Run(shape+"/"+edit.Name, func(b *testing.B) {
				typed := source.Edit{Span: source.Span{Start: edit.At, End: edit.At}, Text: edit.Typed}
				for b.Loop() {
					snapshot.Edit(typed).Diagnostics()
				}
			})
		}
	}
}
