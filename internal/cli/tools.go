package cli

import (
	"errors"
	"fmt"

	"memref-lsp/internal/toolchain/littest"
)

// toolFlags are those of the commands that run RUN lines.
type toolFlags struct {
	ToolDir []string `placeholder:"DIR" sep:"none" help:"A folder to search before PATH for the programs of RUN lines."`
}

func (f toolFlags) openSession(path string, in input, programs programFlags) (*littest.Session, error) {
	if path == standardStream {
		path = ""
	}
	test := littest.Test{Path: path, Root: in.project.Root, Text: in.Text}
	return littest.Open(test, littest.Tools{Toolchain: programs.programs(), Folders: f.ToolDir})
}

// withRemedy says how to name a program that is missing.
func withRemedy(err error) error {
	missing, ok := errors.AsType[*littest.Missing](err)
	switch {
	case !ok:
		return err
	case missing.Offer != "":
		flag := littest.CommandLine("--tool-dir", []string{missing.Offer})
		return fmt.Errorf("%w; if you trust it, pass %s", err, flag)
	}
	return fmt.Errorf("%w; name its folder with --tool-dir", err)
}
