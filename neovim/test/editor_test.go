package test

import (
	"os"
	"testing"

	"memref-lsp/analysis/oracle"
	_ "memref-lsp/lsp" // so that go test does not reuse the result of an older server
)

func TestInNeovim(t *testing.T) {
	oracle.Need(t, "nvim")
	oracle.Need(t, "mlir-opt-22")
	bin, plugin := t.TempDir(), t.TempDir()
	oracle.Run(t, "", "go", "build", "-o", bin, "../..")
	if err := os.CopyFS(plugin, os.DirFS("..")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	oracle.Run(
		t,
		"",
		"nvim",
		"--clean",
		"--headless",
		"-n",
		"-i",
		"NONE",
		"-l",
		"editor.lua",
		plugin,
		"../../testdata/examples/tile.mlir",
	)
}
