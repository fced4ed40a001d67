package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"memref-lsp/analysis"
	"memref-lsp/analysis/report"
	"memref-lsp/internal/toolchain/passes"
	"memref-lsp/lower"
	"memref-lsp/lsp/ide"
	"memref-lsp/parser/source"
)

type passesCommand struct {
	Pipeline string `placeholder:"TEXT" help:"The passes, as a textual pipeline or as flags. The default is the first RUN line."`
	Tool     string `placeholder:"PATH" help:"Your mlir-opt or foo-opt, in place of the RUN line's."`
	Target   string `enum:"auto,llvm,spirv,amdgpu" default:"auto" help:"Without a RUN line, take the upstream engine's passes for this."`
	Format   string `enum:"text,json" default:"text" help:"text, which is a diff for each pass, or json."`
	File     string `arg:"" help:"The file, or - for standard input. Of a pass dump, the diffs are printed and nothing runs."`

	toolFlags
	inputFlags
}

func (c *passesCommand) Run(ctx context.Context) error {
	in, err := c.read(ctx, c.File)
	if err != nil {
		return err
	}
	if steps, before := stepsOfDump(in.Snapshot); len(steps) > 0 && c.Pipeline == "" {
		return c.print(steps, before, nil)
	}
	session, err := c.openSession(c.File, in, c.programFlags)
	if err != nil {
		return err
	}
	request := passes.Request{Pipeline: c.Pipeline, Tool: c.Tool}
	request.Default = func() ([]string, error) {
		target := ide.ChooseTarget(in.Snapshot, c.Target, source.Span{End: in.Text.Len()})
		lowering := lower.Request{Target: target, ProjectChip: in.project.Chip, Tools: c.programs()}
		return lower.UpstreamPasses(ctx, in.Snapshot, lowering)
	}
	result, err := passes.Run(ctx, session, request)
	if err := errors.Join(withRemedy(err), session.Close()); err != nil {
		return err
	}

	fmt.Fprintln(os.Stderr, "$", harmlessText(result.Command))
	before := []string{result.Input.Text}
	for _, step := range result.Steps {
		before = append(before, step.Text)
	}
	var warnings []string
	if c.Format == "text" {
		warnings = result.NewWarnings(ctx, in.Registry, report.Options{Disabled: in.project.Disable})
	}
	if err := c.print(result.Steps, before, warnings); err != nil {
		return err
	}
	printText(os.Stderr, in.place(result.Failures))
	if len(result.Failures) > 0 {
		return errReported
	}
	return nil
}

// stepsOfDump returns each section, and the text of the last one before it that shows the same op.
func stepsOfDump(s *analysis.Snapshot) (steps []passes.Step, before []string) {
	for dump := range ide.Dumps(s) {
		old, text := ide.DumpText(s, dump.Previous), ide.DumpText(s, dump.Section)
		steps = append(steps, passes.Step{Pass: strings.TrimSpace(dump.Section.Pass), Changed: text != old, Text: text})
		before = append(before, old)
	}
	return steps, before
}

func (c *passesCommand) print(steps []passes.Step, before, warnings []string) error {
	if c.Format == "json" {
		return encodeJSON(os.Stdout, append([]passes.Step{}, steps...))
	}
	var out strings.Builder
	for i, step := range steps {
		fmt.Fprintf(&out, "=== %d. %s", i+1, step.Pass)
		if !step.Changed {
			out.WriteString(": no change\n")
			continue
		}
		out.WriteString("\n")
		if i < len(warnings) && warnings[i] != "" {
			fmt.Fprintf(&out, "new warning: %s\n", warnings[i])
		}
		out.WriteString(udiff.Unified("before "+step.Pass, "after "+step.Pass, before[i], step.Text))
	}
	keepsLines := func(r rune) rune {
		if r == '\n' {
			return r
		}
		return harmless(r)
	}
	_, err := io.WriteString(os.Stdout, strings.Map(keepsLines, out.String()))
	return err
}
