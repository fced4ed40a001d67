// Package workspace knows the project around a file: its root, its memref-lsp.toml,
// the files that belong to it, and the dialects that its TableGen defines.
package workspace

import (
	"os"
	"path/filepath"
)

// Root returns the nearest folder above a file that has .git or memref-lsp.toml, or "". The result is absolute.
func Root(file string) string {
	absolute, err := filepath.Abs(file)
	if err != nil {
		return ""
	}
	return nearestWith(filepath.Dir(absolute), ".git", ConfigName)
}

// nearestWith returns the first of an absolute folder and its parents that holds one of the names, or "".
func nearestWith(folder string, names ...string) string {
	for !holdsAny(folder, names...) {
		parent := filepath.Dir(folder)
		if parent == folder {
			return ""
		}
		folder = parent
	}
	return folder
}

func holdsAny(folder string, names ...string) bool {
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
			return true
		}
	}
	return false
}
