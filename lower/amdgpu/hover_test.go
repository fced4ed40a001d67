package amdgpu_test

import (
	"fmt"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/lower"
)

// BenchmarkHover lowers the last access of ever longer functions.
func BenchmarkHover(b *testing.B) {
	for _, count := range []int{100, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var text strings.Builder
			text.WriteString("func.func @f(%m: memref<64xf32>, %i: i32) {\n")
			for n := range count {
				fmt.Fprintf(&text, "  %%x%d = amdgpu.raw_buffer_load %%m[%%i] : memref<64xf32>, i32 -> f32\n", n)
			}
			snapshot := analysis.New(text.String() + "  return\n}\n")
			request := lower.Request{Target: "amdgpu", Span: snapshot.Text.Line(count)}
			for b.Loop() {
				if out, err := lower.Lower(b.Context(), snapshot, request); err != nil || !strings.Contains(out.Text(), "buffer_load_dword") {
					b.Fatal(out, err)
				}
			}
		})
	}
}
