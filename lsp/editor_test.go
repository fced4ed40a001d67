package lsp_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/uri"

	"memref-lsp/internal/toolchain"
	"memref-lsp/lsp/lsptest"
)

var (
	actionLiterals = object{"codeActionLiteralSupport": object{"codeActionKind": object{"valueSet": []string{}}}}
	showsDocuments = object{"window": object{"showDocument": object{"support": true}}}
)

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%s in %s", part, text)
		}
	}
}

func TestAPlainClientGetsNoMarkdownAndNoOffsets(t *testing.T) {
	s := open(t, kernel, nil)
	hover := s.hover(2, 8)
	contains(t, hover, `"kind":"plaintext"`, "getelementptr")
	lacks(t, hover, "```", "**")
	contains(t, s.Call("textDocument/signatureHelp", lsptest.At(file, 2, 20)), `"label":"%memref"`)

	offsets := object{"signatureInformation": object{"parameterInformation": object{"labelOffsetSupport": true}}}
	s = open(t, kernel, object{"textDocument": object{"signatureHelp": offsets}})
	contains(t, s.Call("textDocument/signatureHelp", lsptest.At(file, 2, 20)), `"label":[12,19]`)
}

func TestAFixIsACommandWithoutActionLiterals(t *testing.T) {
	s := open(t, kernel, object{"workspace": object{"applyEdit": true}})
	s.Edit(file, lsptest.On(2, 14, 18), "laod")
	found := s.Call("textDocument/codeAction", lsptest.In(file, "range", lsptest.On(2, 8, 9), "context", object{}))
	lacks(t, found, `"kind"`, `"command":{`)
	fix := lsptest.Decode[[]object](t, found)[0]
	id := s.Ask("workspace/executeCommand", fix)
	apply := s.Next("workspace/applyEdit")
	contains(t, apply.Params, `"newText":"memref.load"`)
	s.Answer(apply, object{"applied": true})
	if reply := s.Reply(id); reply.Error != nil {
		t.Error(reply.Error)
	}
	s.Edit(file, lsptest.On(0, 0, 0), "\n")
	s.refuses("workspace/executeCommand", fix, contentModified)
}

func TestEditsHaveAVersionWhereTheClientTakesOne(t *testing.T) {
	s := open(t, kernel, object{"workspace": object{"workspaceEdit": object{"documentChanges": true}}})
	s.Edit(file, lsptest.On(1, 0, 0), " ")
	contains(t, s.Call("textDocument/rename", lsptest.At(file, 2, 3, "newName", "y")), `"documentChanges"`,
		`"version":2`)
}

func TestALoweringThatIsNotShownIsNamed(t *testing.T) {
	s := open(t, kernel, nil)
	s.Call("workspace/executeCommand", command("memref.openLowering", object{"target": "llvm"}))
	contains(t, s.Next("window/showMessage").Params, "kernel.mlir.llvm.ll")

	s = open(t, kernel, showsDocuments)
	s.Ask("workspace/executeCommand", command("memref.openLowering", object{"target": "llvm"}))
	s.Answer(s.Next("window/showDocument"), object{"success": false})
	contains(t, s.Next("window/showMessage").Params, "kernel.mlir.llvm.ll")
}

func TestAURIComesBackAsItWasSent(t *testing.T) {
	for _, sent := range []string{"file:///C:/x.mlir", "file:///%FF.mlir", "file:///a+b.mlir",
		"git:/a.mlir?ref=HEAD&x=1"} {
		s := connect(t, toolchain.Toolchain{})
		s.Initialize(object{})
		s.Open(sent, kernel)
		s.Diagnostics(sent)
		for _, answer := range []string{
			s.Call("textDocument/definition", lsptest.At(sent, 3, 10)),
			s.Call("textDocument/rename", lsptest.At(sent, 3, 10, "newName", "y")),
			s.Call("textDocument/codeLens", lsptest.In(sent)),
			s.Call("workspace/symbol", object{"query": "get"}),
		} {
			contains(t, answer, `"`+sent+`"`)
		}
		s.Close(sent)
	}
}

func TestAnotherToolsSettingsLeaveOursAlone(t *testing.T) {
	s := open(t, kernel, nil)
	s.Notify("workspace/didChangeConfiguration", object{"settings": object{"preview": object{"target": "spirv"}}})
	s.Notify("workspace/didChangeConfiguration", object{"settings": object{"python": object{"analysis": true}}})
	contains(t, s.hover(2, 8), "OpLoad")
}

func TestARootThatIsALinkHasSymbols(t *testing.T) {
	folder, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	if err := os.WriteFile(filepath.Join(folder, "a.mlir"), []byte(kernel), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(folder, link); err != nil {
		t.Skip("no links here:", err)
	}
	s := connect(t, toolchain.Toolchain{})
	s.Initialize(object{"rootUri": uri.File(link)})
	contains(t, s.Call("workspace/symbol", object{"query": "get"}), "link/a.mlir")
}
