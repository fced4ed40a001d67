package cli

import (
	"bufio"
	"context"
	"errors"
	"os"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"memref-lsp/analysis/lanes"
	"memref-lsp/analysis/report"
	"memref-lsp/parser/source"
)

type checkCommand struct {
	Format  string        `enum:"text,json,sarif,github" default:"text" help:"text, json, sarif or github."`
	FailOn  string        `enum:"error,warning" default:"error" help:"The mildest severity that gives status 1."`
	Disable []source.Code `placeholder:"CODE" help:"Warnings and hints to leave out."`
	Hints   bool          `help:"Also print hints. JSON always has them."`

	pathArguments
	inputFlags
}

func (c *checkCommand) Run(ctx context.Context, current version) error {
	if err := report.CheckCodes(c.Disable); err != nil {
		return err
	}
	paths, walkFailure := c.files(ctx)
	progress := newProgress(len(paths))
	found := make([][]placed, len(paths))
	failures := make([]error, len(paths)) // one unreadable file does not hide the others
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		group.Go(func() error {
			if ctx.Err() == nil {
				found[i], failures[i] = c.checkFile(ctx, path)
				progress.step()
			}
			return ctx.Err()
		})
	}
	err := group.Wait()
	progress.clear()
	if err != nil {
		return err
	}

	all := slices.Concat(found...)
	printFailure := c.print(all, current)
	progress.summarize(all)
	if err := errors.Join(walkFailure, errors.Join(failures...), printFailure); err != nil {
		return err
	}
	if slices.ContainsFunc(all, c.fails) {
		return errReported
	}
	return nil
}

func (c *checkCommand) fails(p placed) bool {
	return p.Severity == source.Error.String() || p.Severity == c.FailOn
}

func (c *checkCommand) checkFile(ctx context.Context, path string) ([]placed, error) {
	in, err := c.read(ctx, path)
	if err != nil {
		return nil, err
	}
	found, err := report.Full(ctx, in.Snapshot, report.Options{
		Disabled:     slices.Concat(c.Disable, in.project.Disable),
		WithoutHints: c.Format != "json" && !c.Hints,
		Chips:        lanes.Options{ProjectChip: in.project.Chip},
	})
	return in.place(found), err
}

func (c *checkCommand) print(all []placed, current version) (err error) {
	out := bufio.NewWriter(os.Stdout)
	switch c.Format {
	case "json":
		err = printJSON(out, all)
	case "sarif":
		err = printSARIF(out, all, current)
	case "github":
		printGitHub(out, all)
	default:
		printPainted(out, all, paletteFor(os.Stdout))
	}
	return errors.Join(err, out.Flush())
}
