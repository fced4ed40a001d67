package test

import (
	"os"
	"path/filepath"
	"testing"

	"memref-lsp/analysis/oracle"
)

func TestInNeovim(t *testing.T) {
	oracle.Need(t, "nvim")
	bin := t.TempDir()
	oracle.Run(t, "", "go", "build", "-o", bin, "../..")
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	plugin, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	oracle.Run(t, "", "nvim", "--clean", "--headless", "-n", "-i", "NONE", "-l", "editor.lua", plugin, "../../testdata/examples/tile.mlir")
}
