package oracle

import (
	"io/fs"
	"os"
	"strings"
	"testing"
)

// Sections returns each section of the .mlir files below a folder, and the first few of each file together.
func Sections(t testing.TB, folder string) (all []string) {
	t.Helper()
	files := os.DirFS(folder)
	err := fs.WalkDir(files, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".mlir") {
			return err
		}
		text, err := fs.ReadFile(files, path)
		sections := strings.SplitAfter(string(text), "// -----\n")
		all = append(all, sections...)
		all = append(all, strings.Join(sections[:min(3, len(sections))], ""))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}
