package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// mostEntries bounds the search of one folder, which may be a user's home.
const mostEntries = 500_000

// tree is what a search of one folder for TableGen found.
type tree struct {
	folder string
	skips  []string // folders that are not searched

	files      []string // *.td
	dialectCpp []string // *Dialect.cpp
	commands   []string // each tablegen_compile_commands.yml
	mlir       []string // the include folders of copies of MLIR
	entries    int
}

func searchTree(folder string) *tree {
	t := &tree{folder: folder}
	t.search(folder)
	return t
}

func (t *tree) findings() []string { return slices.Concat(t.files, t.commands, t.mlir) }

func (t *tree) isCutShort() bool { return t.entries > mostEntries }

func (t *tree) search(folder string) {
	entries, _ := os.ReadDir(folder) // what cannot be read has no TableGen
	t.entries += len(entries)
	has := func(name string) bool {
		_, found := slices.BinarySearchFunc(entries, name, func(e fs.DirEntry, name string) int {
			return strings.Compare(e.Name(), name)
		})
		return found
	}
	if has(compileCommandsName) {
		t.commands = append(t.commands, filepath.Join(folder, compileCommandsName))
	}
	isBelow := folder != t.folder
	if has("mlir") && t.noteMLIR(folder) && isBelow || has("CMakeCache.txt") && isBelow || t.isCutShort() {
		return
	}
	for _, entry := range entries {
		t.visit(folder, entry)
	}
}

func (t *tree) visit(folder string, entry fs.DirEntry) {
	name := entry.Name()
	path := func() string { return filepath.Join(folder, name) }
	switch {
	case name[0] == '.' || name == "node_modules":
	case entry.IsDir():
		if !slices.Contains(t.skips, path()) {
			t.search(path())
		}
	case strings.HasSuffix(name, ".td"):
		t.files = append(t.files, path())
	case strings.HasSuffix(name, "Dialect.cpp"):
		t.dialectCpp = append(t.dialectCpp, path())
	case entry.Type() == fs.ModeSymlink: // a link is not followed, but may be to an LLVM tree or to a build
		t.noteMLIR(path())
		if commands := filepath.Join(path(), compileCommandsName); isRegular(commands) {
			t.commands = append(t.commands, commands)
		}
	}
}

// noteMLIR reports whether a folder is an LLVM tree, or the include folder of an installed one.
func (t *tree) noteMLIR(folder string) bool {
	include := mlirIncludeIn(folder)
	if include == "" {
		return false
	}
	t.mlir = append(t.mlir, include)
	if include != t.folder {
		// LLVM's own TableGen is huge, and has no dialect.
		t.skips = append(t.skips, include, filepath.Join(folder, "llvm"))
	}
	return true
}
