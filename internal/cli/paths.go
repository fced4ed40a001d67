package cli

import (
	"context"
	"fmt"
	"os"

	"memref-lsp/internal/workspace"
)

// pathArguments are those of the commands that take many files.
type pathArguments struct {
	Exclude []workspace.Glob `placeholder:"GLOB" sep:"none" help:"Files and folders to leave out. May be repeated."`
	Paths   []string         `arg:"" name:"path" help:"Files, folders to search, or - for standard input."`
}

func (a *pathArguments) files(ctx context.Context) ([]string, error) {
	files, err := workspace.Files(ctx, a.Paths, a.Exclude)
	if len(files) == 0 && err == nil {
		fmt.Fprintln(os.Stderr, "memref-lsp: no MLIR file was found that is not excluded or ignored by git")
	}
	return files, err
}
