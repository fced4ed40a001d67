package cli

import (
	"bufio"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"memref-lsp/analysis/report"
	"memref-lsp/parser/source"
)

type checkCommand struct {
	Format  string        `enum:"text,json" default:"text" help:"text or json."`
	Disable []source.Code `placeholder:"CODE" help:"Warnings and hints to leave out."`
	Hints   bool          `help:"Also print hints as text. JSON always has them."`
	Paths   []string      `arg:"" name:"path" help:"Files, folders to search for *.mlir, or - for standard input."`
}

func (c *checkCommand) Run(ctx context.Context) error {
	if err := report.CheckCodes(c.Disable); err != nil {
		return err
	}
	paths, failure := expandFolders(c.Paths)
	found, failures := make([][]placed, len(paths)), make([]error, len(paths))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		group.Go(func() error {
			found[i], failures[i] = c.checkFile(ctx, path) // one unreadable file does not hide the others
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	all := slices.Concat(found...)
	if err := errors.Join(failure, errors.Join(failures...), c.print(all)); err != nil {
		return err
	}
	if slices.ContainsFunc(all, func(p placed) bool { return p.Severity == source.Error.String() }) {
		return errReported
	}
	return nil
}

func (c *checkCommand) checkFile(ctx context.Context, path string) ([]placed, error) {
	in, err := readInput(path)
	if err != nil {
		return nil, err
	}
	found, err := report.Full(ctx, in.Snapshot, report.Options{Disabled: c.Disable, WithoutHints: c.Format == "text" && !c.Hints})
	return in.place(found), err
}

func (c *checkCommand) print(all []placed) error {
	out := bufio.NewWriter(os.Stdout)
	if c.Format == "json" {
		return errors.Join(printJSON(out, all), out.Flush())
	}
	printText(out, all)
	return out.Flush()
}

// expandFolders replaces each folder with the .mlir files below it.
func expandFolders(paths []string) (files []string, failure error) {
	for _, root := range paths {
		if info, err := os.Stat(root); root == standardStream || err != nil || !info.IsDir() {
			files = append(files, root)
			continue
		}
		// The final separator makes the walk follow a root that is a link.
		err := filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			if failure = errors.Join(failure, err); err == nil && !entry.IsDir() && filepath.Ext(path) == ".mlir" {
				files = append(files, path)
			}
			return nil
		})
		failure = errors.Join(failure, err)
	}
	return files, failure
}
