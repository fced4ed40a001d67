package lsp_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/uri"

	"memref-lsp/internal/workspace/workspacetest"
	"memref-lsp/lsp/lsptest"
)

func TestADialectIsLoadedAndFollowsItsTableGen(t *testing.T) {
	workspacetest.Include(t)
	root := t.TempDir()
	if err := os.CopyFS(root, os.DirFS("../testdata/examples/ring")); err != nil {
		t.Fatal(err)
	}
	read := func(name string) string {
		text, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	s := open(t, kernel, nil)
	queue := string(uri.File(filepath.Join(root, "queue.mlir")))
	await := func(isWanted func(diagnostics string) bool) {
		s.Await(func(m lsptest.Message) bool {
			isAboutQueue := m.Method == "textDocument/publishDiagnostics" && strings.Contains(string(m.Params), queue)
			return isAboutQueue && isWanted(string(m.Params))
		})
	}
	s.Open(queue, strings.Replace(read("queue.mlir"), "= ring.peek", "= ring.peep", 1))
	await(func(found string) bool { return strings.Contains(found, "did you mean ring.peek?") })

	onPush := lsptest.At(queue, 3, 12)
	contains(t, s.Call("textDocument/hover", onPush), "Writes an item", "After the last slot")
	contains(t, s.Call("textDocument/definition", onPush), "RingOps.td", `"line":41`)

	renamed := strings.Replace(read("RingOps.td"), `"peek"`, `"peeps"`, 1)
	if err := os.WriteFile(filepath.Join(root, "RingOps.td"), []byte(renamed), 0o666); err != nil {
		t.Fatal(err)
	}
	await(func(found string) bool { return strings.Contains(found, "did you mean ring.peeps?") })
}
