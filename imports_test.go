package main

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// layers import only those before them. The last is package main.
var layers = []string{
	"internal/lazyregexp", "parser", "analysis", "lower", "internal/toolchain", "internal/workspace", "lsp",
	"internal/startup", "internal/cli", ".",
}

// confined are the imports that only some folders may have.
var confined = map[string][]string{
	"github.com/alecthomas/participle": {"parser/grammar", "parser/tablegen"},
	"go.lsp.dev":                       {"lsp"},
	"os":                               {".", "lsp", "internal"},
	"testing":                          nil,
}

var testHelpers = []string{"analysis/oracle", "lower/marktest", "lsp/lsptest", "internal/workspace/workspacetest"}

func within(path, root string) bool { return path == root || strings.HasPrefix(path, root+"/") }

func layerOf(path string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return within(path, layer) })
}

func TestImportsRunOneWay(t *testing.T) {
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		path = filepath.ToSlash(path)
		if err != nil || !entry.IsDir() {
			return err
		} else if layerOf(path) < 0 && path != "internal" || slices.Contains(testHelpers, path) {
			return fs.SkipDir
		}
		folder, _ := build.ImportDir(path, 0) // one without Go files has no imports
		for _, imported := range folder.Imports {
			own, isOwn := strings.CutPrefix(imported, "memref-lsp/")
			if isOwn && (layerOf(own) > layerOf(path) || slices.Contains(testHelpers, own)) {
				t.Errorf("%s imports %s", path, own)
			}
			for root, allowed := range confined {
				isAllowed := slices.Contains(allowed, path) ||
					within(path, "internal") && slices.Contains(allowed, "internal")
				if within(imported, root) && !isAllowed {
					t.Errorf("%s imports %s, which is for %v", path, imported, allowed)
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
