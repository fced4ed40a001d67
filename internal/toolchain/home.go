package toolchain

import (
	"os"
	"path/filepath"
	"strings"
)

// ExpandHome replaces a leading ~, which no shell has expanded in a setting or in --flag=~/path.
func ExpandHome(path string) string {
	home, err := os.UserHomeDir()
	if err != nil || !strings.HasPrefix(filepath.ToSlash(path), "~/") {
		return path
	}
	return filepath.Join(home, path[1:])
}
