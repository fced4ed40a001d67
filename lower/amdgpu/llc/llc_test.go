package llc_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/internal/toolchain"
	"memref-lsp/lower"
	"memref-lsp/lower/amdgpu/llc"
	"memref-lsp/lower/tool"
)

// olderLLCs returns the programs that MEMREF_TEST_OLDER_LLC lists, as PATH does folders.
func olderLLCs(t *testing.T) []string {
	paths := filepath.SplitList(os.Getenv("MEMREF_TEST_OLDER_LLC"))
	if len(paths) == 0 {
		oracle.Missing(t, "an older llc")
	}
	return paths
}

func TestAnOlderLLCCompilesTheIROfBothEngines(t *testing.T) {
	oracle.Need(t, "mlir-opt-22")
	text, err := os.ReadFile("../../../testdata/upstream/older-llc.mlir")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range olderLLCs(t) {
		for _, engine := range []string{lower.Native, lower.Upstream} {
			request := lower.Request{Target: "amdgpu", Emit: "isa", Engine: engine,
				Tools: toolchain.Toolchain{LLC: path}}
			out, err := lower.Lower(t.Context(), analysis.New(string(text)), request)
			if err != nil {
				t.Fatal(err)
			}
			if out.HasGaps() {
				t.Errorf("%s, %s: %s", path, engine, out.Notes[len(out.Notes)-1].Message)
				continue
			}
			for _, want := range []string{"; @k: VGPRs ", "buffer_load_dword", "buffer_store_dword",
				"global_store_dword"} {
				if !strings.Contains(out.Text(), want) {
					t.Errorf("%s, %s: no %s in\n%s", path, engine, want, out.Text())
				}
			}
		}
	}
}

func TestWhatLLCDoesNotKnowIsRefused(t *testing.T) {
	const callsUnknown = "declare void @llvm.amdgcn.of.tomorrow()\n" +
		"define void @f() {\n  call void @llvm.amdgcn.of.tomorrow()\n  ret void\n}\n"
	tools := toolchain.Toolchain{LLC: oracle.Need(t, "llc-22")}
	for _, c := range []struct{ chip, module, want string }{
		{"gfx1999", "define void @f() {\n  ret void\n}\n", "LLVM 22 does not know gfx1999"},
		{"gfx942", callsUnknown, "does not know llvm.amdgcn.of.tomorrow"},
	} {
		compiler, err := llc.Find(t.Context(), tools, c.chip)
		if err != nil {
			t.Fatal(err)
		}
		_, err = compiler.Compile(t.Context(), c.module)
		if !errors.Is(err, tool.ErrTooOld) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
