// Package workspacetest gives the cases in testdata the dialects of TableGen.
package workspacetest

import (
	"path/filepath"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/internal/workspace"
)

// Mark is the comment with which a case asks for MLIR's own dialects and those in testdata.
const Mark = "// with TableGen"

var loader workspace.Loader

// Analyse reads a case. testdata is the path of that folder.
func Analyse(t testing.TB, testdata, text string) *analysis.Snapshot {
	t.Helper()
	snapshot := analysis.New(text)
	if !strings.Contains(text, Mark) {
		return snapshot
	}
	request := workspace.Request{Folders: []string{
		filepath.Join(testdata, "dialects"), filepath.Join(testdata, "examples"), filepath.Dir(Include(t)),
	}}
	registry, err := loader.Registry(request, workspace.NeedsOf(snapshot))
	if err != nil {
		t.Fatal(err)
	}
	return analysis.Read(snapshot.Text, registry)
}

// Include returns the folder with the TableGen of MLIR 22. Without it, the test is skipped, or fails in CI.
func Include(t testing.TB) string {
	t.Helper()
	program, _ := filepath.EvalSymlinks(oracle.Need(t, "mlir-opt-22"))
	include := filepath.Join(program, "../../include")
	if !workspace.IsFolder(filepath.Join(include, "mlir", "IR")) {
		oracle.Missing(t, "libmlir-22-dev")
	}
	return include
}
