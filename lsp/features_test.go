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

// TestFeatures holds that each is wired and converted. Package ide tests what they find.
func TestFeatures(t *testing.T) {
	s := open(t, example(t), object{"textDocument": object{
		"hover":          object{"contentFormat": []string{"markdown"}},
		"completion":     object{"completionItem": object{"snippetSupport": true}},
		"documentSymbol": object{"hierarchicalDocumentSymbolSupport": true},
	}})
	const tileDefined, tileLoaded = `"start":{"line":5,"character":2}`, `"start":{"line":8,"character":23}`
	onTile := func(more ...any) object { return lsptest.At(file, 8, 25, more...) }
	whole := lsptest.Range{End: lsptest.Position{Line: 15}}
	for _, test := range []struct {
		method string
		params object
		want   []string
	}{
		{"hover", onTile(), []string{`"kind":"markdown"`, "64 bytes", tileLoaded}},
		{"definition", onTile(), []string{tileDefined}},
		{"references", onTile("context", object{"includeDeclaration": true}), []string{tileDefined, tileLoaded}},
		{"documentHighlight", onTile(), []string{`"kind":3`, `"kind":2`}},
		{"prepareRename", onTile(), []string{`"line":8`}},
		{"rename", onTile("newName", "block"), []string{file, `block"`}},
		{"completion", onTile(), []string{`"label":"%two"`}},
		{"completion", lsptest.At(file, 8, 20), []string{`"label":"memref.load"`}},
		{"signatureHelp", onTile(), []string{"memref.load", `"activeParameter"`}},
		{"documentSymbol", lsptest.In(file), []string{"brighten", `"selectionRange"`}},
		{"foldingRange", lsptest.In(file), []string{`"startLine":6`}},
		{"selectionRange", lsptest.In(file, "positions", []lsptest.Position{{Line: 8, Character: 25}}),
			[]string{tileLoaded, `"parent"`}},
		{"inlayHint", lsptest.In(file, "range", whole), []string{"%img"}},
		{"formatting", lsptest.In(file, "options", object{"tabSize": 4}), []string{`"newText":"\t\t"`}},
		{"semanticTokens/full", lsptest.In(file), []string{`"data":[1,0,5,`}},
		{"semanticTokens/range", lsptest.In(file, "range", lsptest.On(4, 0, 6)), []string{`"data":[4,2,4,`}},
		{"codeLens", lsptest.In(file), []string{`"title":"SPIR-V"`, "memref.openLowering"}},
		{"codeAction", lsptest.In(file, "range", lsptest.On(8, 0, 20), "context", object{}),
			[]string{"selection to AMDGPU"}},
	} {
		contains(t, s.Call("textDocument/"+test.method, test.params), test.want...)
	}
	contains(t, s.refuses("textDocument/rename", onTile("newName", "img"), requestFailed), "%img")
}

func TestQuickFix(t *testing.T) {
	s := open(t, kernel, object{"textDocument": object{"codeAction": actionLiterals}})
	s.Edit(file, lsptest.On(2, 14, 18), "laod")
	s.expect("2:7 unknown-op")
	type edit struct {
		Range   lsptest.Range
		NewText string
	}
	actions := lsptest.Decode[[]struct {
		Edit struct{ Changes map[string][]edit }
	}](t, s.Call("textDocument/codeAction", lsptest.In(file, "range", lsptest.On(2, 0, 0), "context", object{})))
	for _, e := range actions[0].Edit.Changes[file] {
		s.Edit(file, e.Range, e.NewText)
	}
	s.expect()
}

func TestWorkspaceSymbolsPreferTheUnsavedText(t *testing.T) {
	folder := t.TempDir()
	for name, symbol := range map[string]string{"closed.mlir": "@get_closed", "open.mlir": "@get_saved",
		"other.txt": "@get_other"} {
		err := os.WriteFile(filepath.Join(folder, name), []byte("\uFEFF"+strings.Replace(kernel, "@get", symbol, 1)),
			0o600)
		if err != nil {
			t.Fatal(err)
		}
	}
	s := connect(t, toolchain.Toolchain{})
	s.Initialize(object{"rootUri": uri.File(folder)})
	s.Open(string(uri.File(filepath.Join(folder, "open.mlir"))),
		strings.Replace(kernel, "@get", "@get_unsaved", 1)+"func.func private @put()")
	found := s.Call("workspace/symbol", object{"query": "GT"})
	contains(t, found, "get_closed", "get_unsaved")
	if strings.Count(found, `"name"`) != 2 {
		t.Errorf("more than these two in %s", found)
	}
}

func TestSettingsApplyWithoutARestart(t *testing.T) {
	s := open(t, kernel, object{"workspace": object{"configuration": true, "codeLens": object{"refreshSupport": true}}})
	s.Answer(s.Next("workspace/configuration"), []any{object{"codeLens": object{"enabled": false},
		"preview": object{"target": "spirv"}}})
	s.Next("workspace/codeLens/refresh")
	contains(t, s.Call("textDocument/codeLens", lsptest.In(file)), "[]")
	contains(t, s.hover(2, 8), "OpLoad")

	s.Edit(file, lsptest.On(1, 2, 99), "%unused = arith.constant 1 : i8")
	s.expect("1:2 unused-value")
	s.Notify("workspace/didChangeConfiguration", object{"settings": object{"memref": object{
		"diagnostics": object{"disabled": []string{"unused-value"}},
		"llvm":        object{"indexWidth": 32, "barePointers": "yes"},
	}}})
	contains(t, s.Next("window/showMessage").Params, "a setting is ignored")
	s.expect()
	contains(t, s.hover(2, 8), "getelementptr", "i32 %i")
}
