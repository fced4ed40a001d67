package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"memref-lsp/analysis"
	"memref-lsp/internal/toolchain"
	"memref-lsp/internal/workspace"
	"memref-lsp/lower/tool"
)

// standardStream stands for standard input or output in place of a path.
const standardStream = "-"

// input is a file that has been read and checked.
type input struct {
	name    string
	project workspace.Config
	*analysis.Snapshot
}

// inputFlags are those of every command that reads MLIR.
type inputFlags struct {
	programFlags `group:"Programs, looked for on PATH unless given:"`
	tableGenFlags
}

func (f *inputFlags) read(ctx context.Context, path string) (input, error) {
	text, err := f.readText(ctx, path)
	if err != nil {
		return input{}, err
	}
	return f.analyse(path, text)
}

// analyse checks the text of a file, with what its project says and defines.
func (f *inputFlags) analyse(path, text string) (input, error) {
	project, err := workspace.ConfigOf(path)
	if err := errors.Join(err, f.checkFolders()); err != nil {
		return input{}, err
	}
	snapshot := f.withDialects(analysis.New(text), f.tableGenRequest(path, project))
	return input{nameOf(path), project, snapshot}, nil
}

func nameOf(path string) string {
	if path == standardStream {
		return "<stdin>"
	}
	return path
}

func open(path string) (io.ReadCloser, error) {
	if path == standardStream {
		return io.NopCloser(os.Stdin), nil
	}
	return os.Open(path)
}

// readText gives bytecode to the user's mlir-opt. If that fails, the bytecode gets a diagnostic as any bad input does.
func (f *inputFlags) readText(ctx context.Context, path string) (string, error) {
	file, err := open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	bytes := bufio.NewReader(file)
	if head, _ := bytes.Peek(len(toolchain.BytecodeMagic)); string(head) != toolchain.BytecodeMagic {
		return workspace.Decode(bytes)
	}
	text, err := f.programs().PrintBytecode(ctx, bytes)
	if _, isAgainstInput := tool.AgainstInput(err); isAgainstInput || errors.Is(err, tool.ErrMissing) {
		fmt.Fprintf(os.Stderr, "memref-lsp: %s: %s\n", harmlessText(nameOf(path)), harmlessText(err.Error()))
		return "ML\uFFFDR", nil
	}
	return text, err
}
