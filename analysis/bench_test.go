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

// BenchmarkEdit has the usual edit, and those that reach far. None should cost more than BenchmarkOpen.
func BenchmarkEdit(b *testing.B) {
	for _, shape := range oracle.Shapes {
		text := oracle.Generate(shape, benchLines)
		snapshot, middle := analysis.New(text), len(text)/2
		insert := func(from int, before, typed string) source.Edit {
			at := from + strings.Index(text[from:], before)
			return source.Edit{Span: source.Span{Start: at, End: at}, Text: typed}
		}
		for _, edit := range []struct {
			name string
			source.Edit
		}{
			{"index", insert(middle, "%row", "%zero, ")},
			{"result", insert(middle, " = memref.alloc", "x")},
			{"brace", insert(middle, "memref.dealloc", "scf.if %c {\n")},
			{"quote", insert(middle, "memref.dealloc", `"`)},
			{"top-line", insert(0, "!image", "// a comment\n")},
			{"alias", insert(0, "256x256", "1")},
			{"signature", insert(0, "%size", "%more: i1, ")},
		} {
			b.Run(shape+"/"+edit.name, func(b *testing.B) {
				for b.Loop() {
					snapshot.Edit(edit.Edit).Diagnostics()
				}
			})
		}
	}
}
