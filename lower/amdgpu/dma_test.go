package amdgpu_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"memref-lsp/analysis/oracle"
	"memref-lsp/lower"
)

func TestTileDescriptorsAreUpstreams(t *testing.T) {
	const chip = "gfx1250"
	text := comparedCase(t, "tiles.mlir")
	ours := lowered(t, text, lower.Request{Chip: chip, Emit: "ir", BarePointers: true}).Text()
	assemble(t, llc(t, ours, chip), chip)

	want := transfers(t, upstreamIR(t, text, chip, "use-bare-ptr-memref-call-conv"))
	if diff := cmp.Diff(want, transfers(t, ours)); diff != "" || len(want) != strings.Count(text, "gpu.func") {
		t.Errorf("%d transfers (-upstream +ours):\n%s", len(want), diff)
	}
}

var (
	tileCaller       = regexp.MustCompile(`(?ms)^define void @call\.(\w+).*?^\}`)
	constantTransfer = regexp.MustCompile(`@llvm\.amdgcn\.tensor\.[^%\n]*\)`)
)

// transfers calls each function with constants, and returns the transfer that is left once those are folded.
func transfers(t *testing.T, code string) map[string]string {
	const caller = `define void @call.%s() {
  call void @%[1]s(ptr addrspace(1) inttoptr (i64 1311768467463790320 to ptr addrspace(1)),
    ptr addrspace(3) inttoptr (i32 4096 to ptr addrspace(3)), i64 5, i32 8) alwaysinline
  ret void
}
`
	for _, function := range irFunction.FindAllStringSubmatch(code, -1) {
		code += fmt.Sprintf(caller, function[1])
	}
	folded := oracle.Run(t, code, "opt-22", "-S", "-mtriple=amdgcn-amd-amdhsa", "-passes=always-inline,instsimplify")
	all := map[string]string{}
	for _, function := range tileCaller.FindAllStringSubmatch(folded, -1) {
		if transfer := constantTransfer.FindString(function[0]); transfer != "" {
			all[function[1]] = strings.ReplaceAll(transfer, "poison", "0") // upstream leaves unused words so
		}
	}
	return all
}
