package amdgpu_test

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/internal/toolchain"
	"memref-lsp/lower"
	"memref-lsp/lower/tool"
	"memref-lsp/parser/source"
)

func TestAssemblyHasFiguresAndSourceLines(t *testing.T) {
	text := cases(t)["kernels.mlir"]
	figures := regexp.MustCompile(`^; @stage: VGPRs \d+, SGPRs \d+, LDS 1024 bytes, scratch 4\d{3} bytes, ` +
		`occupancy \d+ waves per SIMD\n; @ids: .*\n; @device: VGPRs`)
	if all := whole(t, text, "gfx942", "isa").Text(); !figures.MatchString(all) {
		t.Errorf("no figures on top of\n%.600s", all)
	}
	line := source.NewText(text).LineAround(strings.Index(text, "memref.store %x, %lds"))
	alone := lowered(t, text, lower.Request{Emit: "isa", Span: line}).Text()
	if !strings.Contains(alone, "ds_write_b32") || strings.Contains(alone, "global_") {
		t.Errorf("the store alone gives\n%s", alone)
	}
}

func TestGEMMHasItsInstructionAndItsFigures(t *testing.T) {
	code := whole(t, withoutGaps(cases(t)["gemm.mlir"], "gfx942"), "gfx942", "isa").Text()
	figures := regexp.MustCompile(`^; @gemm: VGPRs \d+, .*LDS 8192 bytes, scratch 0 bytes, occupancy \d+ waves`)
	if !figures.MatchString(code) || !strings.Contains(code, "v_mfma_f32_16x16x16_f16") {
		t.Errorf("got\n%.2000s", code)
	}
}

func TestAssemblySaysWhyThereIsNone(t *testing.T) {
	snapshot, folder := analysis.New(cases(t)["tile.mlir"]), t.TempDir()
	t.Setenv("PATH", folder)
	request := lower.Request{Target: "amdgpu", Emit: "isa", Tools: toolchain.Toolchain{}}
	_, err := lower.Lower(t.Context(), snapshot, request)
	if !errors.Is(err, tool.ErrMissing) || !strings.Contains(err.Error(), "install") {
		t.Errorf("without llc: %v", err)
	}
	script := "#!/bin/sh\necho 'LLVM ERROR: no way' >&2; kill -ABRT $$\n"
	if err := os.WriteFile(filepath.Join(folder, "llc-21"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	for says, snapshot := range map[string]*analysis.Snapshot{
		"llc-21 crashed": snapshot,
		"foreign op":     analysis.New("func.func @f() {\n  \"other.op\"() : () -> ()\n  return\n}"),
	} {
		out, err := lower.Lower(t.Context(), snapshot, request)
		if err != nil || len(out.Notes) != 1 || !out.HasGaps() || !strings.Contains(out.Notes[0].Message, says) {
			t.Errorf("got %v, %v; want one gap that says %q", out, err, says)
		}
	}
}

func TestUnknownChipIsRefused(t *testing.T) {
	_, err := lower.Lower(t.Context(), analysis.New(""), lower.Request{Target: "amdgpu", Chip: "gfx9000"})
	if err == nil || !strings.Contains(err.Error(), "gfx1250") {
		t.Errorf("got %v, want the list of chips", err)
	}
}
