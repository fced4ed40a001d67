package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/interp"
	"memref-lsp/analysis/lanes"
	"memref-lsp/analysis/lanes/explain"
	"memref-lsp/analysis/lanes/trace"
	"memref-lsp/analysis/report"
	"memref-lsp/parser/source"
)

type lanesCommand struct {
	Chip   string  `placeholder:"gfx942" help:"By default, the one that the file or the project names."`
	Block  []int64 `placeholder:"X,Y,Z" help:"The threads of a block, in place of what the file says."`
	Func   string  `placeholder:"NAME" help:"Report only the accesses of this function."`
	Line   *int    `placeholder:"N" help:"Report only the accesses on this line, and draw them."`
	Format string  `enum:"text,json" default:"text" help:"text or json."`
	File   string  `arg:"" help:"The file to look at, or - for standard input."`

	inputFlags
}

func (c *lanesCommand) Run(ctx context.Context) error {
	in, err := c.read(ctx, c.File)
	if err != nil {
		return err
	}
	options, err := c.options(in)
	if err != nil {
		return err
	}
	found := report.Quick(in.Snapshot, report.Options{WithoutHints: true})
	printText(os.Stderr, in.place(found))
	figures, err := c.measure(ctx, in, options)
	if err != nil {
		return err
	}

	out := bufio.NewWriter(os.Stdout)
	switch {
	case c.Format == "json":
		err = encodeJSON(out, in.placeFigures(figures))
	case len(figures) == 0:
		fmt.Fprintln(os.Stderr, "memref-lsp: no kernel has an access here; --func takes any function as a kernel")
	case c.Line != nil:
		in.drawFigures(ctx, out, figures)
	default:
		in.listFigures(out, figures)
	}
	if err := errors.Join(err, out.Flush()); err != nil {
		return err
	}
	if slices.ContainsFunc(found, analysis.IsError) {
		return errReported
	}
	return nil
}

func (c *lanesCommand) options(in input) (lanes.Options, error) {
	options := lanes.Options{Chip: c.Chip, ProjectChip: in.project.Chip}
	if c.Chip != "" && chip.Named(c.Chip) == nil {
		return options, fmt.Errorf("there is no chip %s; there are %s", source.Quote(c.Chip), chip.All)
	}
	if c.Block == nil {
		return options, nil
	}
	var fits bool
	options.Block, fits = lanes.BlockOf(c.Block)
	if !fits {
		return options, fmt.Errorf("a block has up to three positive sizes, and at most %d threads", chip.MaxThreads)
	}
	return options, nil
}

func (c *lanesCommand) measure(ctx context.Context, in input, options lanes.Options) ([]*lanes.Figure, error) {
	kernels, span, err := c.kernels(in)
	if err != nil {
		return nil, err
	}
	line := span
	if c.Line != nil {
		if *c.Line < 1 || *c.Line > in.Text.LineCount() {
			return nil, fmt.Errorf("there is no line %d", *c.Line)
		}
		line = in.Text.Line(*c.Line - 1)
	}
	isWanted := func(site *trace.Site) bool { return span.Contains(site.Op.Span()) && line.Overlaps(site.Op.Span()) }
	var figures []*lanes.Figure
	for _, kernel := range kernels {
		figures = append(figures, kernel.Measure(ctx, options, lanes.Thorough, isWanted)...)
	}
	return figures, ctx.Err()
}

// kernels returns those to follow, and where the accesses to report are.
func (c *lanesCommand) kernels(in input) ([]*lanes.Kernel, source.Span, error) {
	whole := source.Span{End: in.Text.Len()}
	if c.Func == "" {
		return lanes.Kernels(in.Snapshot), whole, nil
	}
	function, err := interp.Find(in.Snapshot, c.Func)
	if err != nil {
		return nil, whole, err
	}
	kernels := lanes.KernelsIn(in.Snapshot, function.Span())
	isItsOwn := func(k *lanes.Kernel) bool { return function.Span().Contains(k.Op.Span()) }
	switch {
	case slices.ContainsFunc(kernels, isItsOwn):
		return kernels, whole, nil
	case len(kernels) == 0 && !in.Invalid(function):
		return []*lanes.Kernel{lanes.AsKernel(in.Snapshot, function)}, whole, nil
	}
	return kernels, function.Span(), nil
}

// listFigures prints a line for each access, and then what the figures of each kernel assume.
func (in input) listFigures(out io.Writer, figures []*lanes.Figure) {
	var notes []string
	for i, f := range figures {
		if i == 0 || figures[i-1].Setup != f.Setup {
			notes = nil
			if i > 0 {
				fmt.Fprintln(out)
			}
			printLinef(out, "%s: kernel %s on %s", in.where(f.Kernel.Op.NameSpan()), f.Kernel.Name(), f.Chip.Name)
			printLinef(out, "  %s", strings.Join(explain.Setup(f.Setup), " "))
			printLinef(out, "  %s", explain.Occupancy(f.Setup))
		}
		var marks strings.Builder
		for _, note := range explain.Assumptions(f) {
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
			fmt.Fprintf(&marks, " [%d]", slices.Index(notes, note)+1)
		}
		printLinef(out, "%s: %s%s", in.where(f.Op.NameSpan()), explain.Summary(f), &marks)
		if i+1 == len(figures) || figures[i+1].Setup != f.Setup {
			for n, note := range notes {
				printLinef(out, "  [%d] %s", n+1, note)
			}
		}
	}
}

// drawFigures prints what a hover shows of each access.
func (in input) drawFigures(ctx context.Context, out io.Writer, figures []*lanes.Figure) {
	for _, f := range figures {
		printLinef(out, "%s: %s", in.where(f.Op.NameSpan()), explain.Summary(f))
		var lines []string
		if f.Reason == "" {
			for _, paragraph := range explain.Access(f, f.Cure(ctx)) {
				lines = append(lines, paragraph.Lines()...)
			}
		}
		for _, line := range slices.Concat(lines, explain.Setup(f.Setup), explain.Assumptions(f)) {
			printLinef(out, "  %s", line)
		}
	}
}

func (in input) where(span source.Span) string {
	at := in.locate(span)
	return fmt.Sprintf("%s:%d:%d", in.name, at.Line, at.Column)
}

func printLinef(out io.Writer, format string, args ...any) {
	fmt.Fprintln(out, harmlessText(fmt.Sprintf(format, args...)))
}
