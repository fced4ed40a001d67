package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"memref-lsp/analysis/lit"
	"memref-lsp/internal/toolchain/littest"
	"memref-lsp/lsp/ide"
	"memref-lsp/parser/source"
)

type testCommand struct {
	WriteChecks string `placeholder:"FUNC" help:"Write or refresh this function's CHECK lines from the real output, and run no test."`

	toolFlags
	pathArguments
	inputFlags
}

func (c *testCommand) Run(ctx context.Context) error {
	if c.WriteChecks != "" {
		if len(c.Paths) != 1 || c.Paths[0] == standardStream {
			return errors.New("--write-checks takes one file")
		}
		return c.writeChecks(ctx, c.Paths[0])
	}
	paths, failure := c.files(ctx)
	var passed, failed, refused int
	for _, path := range paths {
		passes, err := c.runTest(ctx, path)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, littest.ErrNoTest) && !slices.Contains(c.Paths, path):
		case err != nil:
			refused++
			fmt.Fprintln(os.Stderr, harmlessText(fmt.Sprintf("%s: not run: %v", nameOf(path), withRemedy(err))))
		case passes:
			passed++
		default:
			failed++
		}
	}
	fmt.Fprintf(os.Stderr, "%d passed, %d failed, %d not run\n", passed, failed, refused)
	switch {
	case failure == nil && failed > 0:
		return errReported
	case failure == nil && refused > 0:
		return fmt.Errorf("%s could not be run", source.Count(refused, "test"))
	}
	return failure
}

func (c *testCommand) runTest(ctx context.Context, path string) (passes bool, err error) {
	in, err := c.read(ctx, path)
	if err != nil {
		return false, err
	}
	session, err := c.openSession(path, in, c.programFlags)
	if err != nil {
		return false, err
	}
	result, err := session.RunAll(ctx)
	in.report(result)
	return len(result.Failures) == 0, errors.Join(err, session.Close())
}

// report shows the commands of a test, and its failures as the result.
func (in input) report(result littest.Result) {
	for _, command := range result.Commands {
		fmt.Fprintln(os.Stderr, "$", harmlessText(command))
	}
	printText(os.Stdout, in.place(result.Failures))
}

func (c *testCommand) writeChecks(ctx context.Context, path string) error {
	bytes, err := readBytes(path)
	if err != nil {
		return err
	}
	in, err := c.analyse(path, source.WithoutLoneCR(bytes))
	if err != nil {
		return err
	}
	function := ide.FunctionNamed(in.Snapshot, strings.TrimPrefix(c.WriteChecks, "@"))
	if function == nil {
		return fmt.Errorf("%s has no function %s", in.name, source.Quote(c.WriteChecks))
	}
	session, err := c.openSession(path, in, c.programFlags)
	if err != nil {
		return err
	}
	checked, err := session.RunToChecker(ctx)
	in.report(checked.Result)
	if err := errors.Join(withRemedy(err), session.Close()); err != nil {
		return err
	}
	if len(checked.Failures) > 0 {
		return errReported
	}
	edits, err := lit.Write(in.Snapshot, function, checked.Output, checked.Prefix)
	if err != nil {
		return err
	}
	return rewrite(path, source.NewText(bytes).Apply(edits))
}
