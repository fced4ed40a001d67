package littest

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"memref-lsp/internal/toolchain"
	"memref-lsp/lower/tool"
)

// Tools says where the programs of a RUN line are. Only the user fills it in, never a document or a workspace.
type Tools struct {
	toolchain.Toolchain
	Folders []string // searched before PATH
}

// Missing is a program that is in none of the user's folders.
type Missing struct {
	Name string
	// Offer is a folder of the project's build that has it, which the user may choose to trust.
	Offer string
}

func (m *Missing) Error() string {
	if m.Offer != "" {
		return fmt.Sprintf("%s is not on PATH, but the project has one in %s", m.Name, m.Offer)
	}
	return m.Name + " is not on PATH"
}

// find returns the absolute path of a program. The root is that of the test's project, or "".
func (t Tools) find(ctx context.Context, name, root string) (string, error) {
	wanted := tool.Tool{Name: name}
	for _, known := range []tool.Tool{tool.MLIROpt, tool.MLIRTranslate} {
		if name == known.Name {
			wanted = known
		}
	}
	isChosen := wanted == tool.MLIROpt && t.MLIROpt != "" || wanted == tool.MLIRTranslate && t.MLIRTranslate != ""
	if path := inFolders(t.Folders, name); path != "" && !isChosen {
		return path, nil
	}
	path, err := t.Path(ctx, wanted)
	switch {
	case err == nil:
		return filepath.Abs(path)
	case isChosen:
		return "", err
	}
	missing := &Missing{Name: name}
	if found := inFolders(buildFolders(root), name); found != "" {
		missing.Offer = filepath.Dir(found)
	}
	return "", missing
}

func inFolders(folders []string, name string) string {
	for _, folder := range folders {
		absolute, _ := filepath.Abs(toolchain.ExpandHome(folder))
		if path, err := exec.LookPath(filepath.Join(absolute, name)); err == nil {
			return path
		}
	}
	return ""
}

// buildFolders returns the places where CMake builds of MLIR projects put their programs.
func buildFolders(root string) (folders []string) {
	if root == "" {
		return nil
	}
	for _, pattern := range []string{"build*/bin", "build*/tools", "llvm*/build*/bin"} {
		found, _ := fs.Glob(os.DirFS(root), pattern) // the patterns are well formed
		for _, folder := range found {
			folders = append(folders, filepath.Join(root, folder))
		}
	}
	return folders
}
