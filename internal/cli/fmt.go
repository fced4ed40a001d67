package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/internal/toolchain"
	"memref-lsp/lsp/ide/format"
	"memref-lsp/parser/source"
)

type fmtCommand struct {
	Check bool `help:"Change nothing, but name the files that would change, and exit with 1 if there are any."`

	pathArguments
	inputFlags
}

func (c *fmtCommand) Run(ctx context.Context) error {
	paths, failure := c.files(ctx)
	anyChanges := false
	for _, path := range paths {
		if err := ctx.Err(); err != nil {
			return err
		}
		changes, err := c.formatFile(path)
		anyChanges = anyChanges || changes
		failure = errors.Join(failure, err)
	}
	if failure == nil && c.Check && anyChanges {
		return errReported
	}
	return failure
}

// formatFile edits the very bytes of a file, so that its line ends and its encoding stay as they are.
func (c *fmtCommand) formatFile(path string) (changes bool, err error) {
	bytes, err := readBytes(path)
	if err != nil {
		return false, err
	}
	in, err := c.analyse(path, source.WithoutLoneCR(bytes))
	if err != nil {
		return false, err
	}
	edits := format.Edits(in.Snapshot, "  ")
	result := source.NewText(bytes).Apply(edits)
	switch {
	case c.Check && len(edits) > 0:
		_, err = fmt.Println(harmlessText(in.name))
	case c.Check:
	case path == standardStream:
		_, err = io.WriteString(os.Stdout, result)
	case len(edits) > 0:
		err = rewrite(path, result)
	}
	return len(edits) > 0, err
}

// rewrite follows links first, as only a regular file can be replaced in one step.
func rewrite(path, text string) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return replaceFile(target, strings.NewReader(text))
}

// readBytes refuses a file whose bytes are not the text that is analysed.
func readBytes(path string) (string, error) {
	file, err := open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, analysis.MaxSize+1))
	bytes := string(content)
	switch {
	case len(bytes) > analysis.MaxSize:
		return "", fmt.Errorf("%s is larger than %d MiB, which is the limit", nameOf(path), analysis.MaxSize>>20)
	case strings.HasPrefix(bytes, toolchain.BytecodeMagic):
		return "", fmt.Errorf("%s is bytecode, which has no layout", nameOf(path))
	case strings.HasPrefix(bytes, "\xff\xfe") || strings.HasPrefix(bytes, "\xfe\xff"):
		return "", fmt.Errorf("%s is UTF-16; save it as UTF-8, which is what MLIR reads", nameOf(path))
	}
	return bytes, err
}
