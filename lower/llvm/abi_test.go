package llvm_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"memref-lsp/analysis/oracle"
	"memref-lsp/lower"
)

func abiFile(t *testing.T, name string) string {
	text, err := os.ReadFile("../../testdata/llvm/abi/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func saved(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestLinksWithUpstreamsCode(t *testing.T) {
	for name, bare := range map[string]bool{"descriptors": false, "bare": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			passes := map[string]string{}
			if bare {
				passes["convert-func-to-llvm"] = "use-bare-ptr-memref-call-conv"
			}
			ours := func(text string) string { return lowered(t, text, lower.Request{BarePointers: bare}).Text() }
			theirs := func(text string) string { return oracle.UpstreamLLVM(t, text, passes) }
			caller, callee, _ := strings.Cut(abiFile(t, name+".mlir"), "// -----\n")
			run := func(caller, callee string) string {
				return oracle.Execute(t, caller, "--extra-module="+saved(t, "callee.ll", callee))
			}

			want := run(theirs(caller), theirs(callee))
			if want == "" {
				t.Fatal("the program prints nothing")
			}
			if got := run(ours(caller), theirs(callee)); got != want {
				t.Errorf("our caller prints\n%s\nin place of\n%s", got, want)
			}
			if got := run(theirs(caller), ours(callee)); got != want {
				t.Errorf("with our callee it prints\n%s\nin place of\n%s", got, want)
			}
		})
	}
}

func TestCCallsAndIsCalledThroughWrappers(t *testing.T) {
	folder := t.TempDir()
	object, program := filepath.Join(folder, "wrapped.o"), filepath.Join(folder, "program")
	ir := lowered(t, abiFile(t, "wrapped.mlir"), lower.Request{}).Text()
	oracle.Run(t, ir, "llc-22", "-filetype=obj", "-relocation-model=pic", "-o", object)
	oracle.Run(t, "", "gcc", "../../testdata/llvm/abi/wrapped.c", object, "-o", program)
	if got, want := oracle.Run(t, "", program), "offset 3, size 3, stride 1: 40 50 60\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
