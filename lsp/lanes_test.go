package lsp_test

import (
	"os"
	"testing"

	"memref-lsp/internal/toolchain"
	"memref-lsp/lsp/lsptest"
)

func TestABankConflictFollowsTheChipOfTheSettings(t *testing.T) {
	text, err := os.ReadFile("../testdata/examples/transpose.mlir")
	if err != nil {
		t.Fatal(err)
	}
	literals := object{"codeActionLiteralSupport": object{"codeActionKind": object{"valueSet": []string{"quickfix"}}}}
	s := connect(t, toolchain.Toolchain{})
	s.Initialize(object{"capabilities": object{"textDocument": object{"codeAction": literals}}})
	s.Open(file, string(text))
	const line, column = 21, 9
	load := lsptest.On(line, column, column+len("memref.load"))
	expect := func(ways, chip, fix string) {
		t.Helper()
		s.expect("21:9 bank-conflict")
		contains(t, s.hover(line, column), ways+" bank conflict on "+chip)
		contains(t, s.Call("textDocument/inlayHint", lsptest.In(file, "range", load)), `"`+ways+`"`)
		request := lsptest.In(file, "range", load, "context", object{"diagnostics": []any{}})
		contains(t, s.Call("textDocument/codeAction", request), "bank conflict on "+chip, fix)
	}
	expect("32-way", "gfx942", "Pad %tile to 32x33")
	s.Notify("workspace/didChangeConfiguration", object{"settings": object{"amdgpu": object{"chip": "gfx950"}}})
	expect("16-way", "gfx950", "Pad %tile to 32x34")
}
