package quickfix_test

import (
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/quickfix"
)

func TestAFixStopsBeforeAnOpThatItWouldSpoil(t *testing.T) {
	s := analysis.New(`func.func @f(%m: memref<8xf32>, %i: index) -> f32 {
  %v = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xf16>
  %h = memref.load %v[%i] : memref<4xf16>
  %x = arith.extf %h : f16 to f32
  return %x : f32
}`)
	fixed := s.Text.Apply(quickfix.Fixes(s, s.Diagnostics()[0])[0].Edits)
	if !strings.Contains(fixed, "extf %h : f16 to f32") || !strings.Contains(fixed, "%v[%i] : memref<4xf32") {
		t.Error(fixed)
	}
}
