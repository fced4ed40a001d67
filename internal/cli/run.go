package cli

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/interp"
	"memref-lsp/analysis/report"
	"memref-lsp/parser/source"
)

type runCommand struct {
	Func string   `placeholder:"NAME" help:"The function to run. The default is main, or else the only one."`
	Arg  []string `sep:"none" placeholder:"VALUE" help:"The next argument: a literal, a shape, a .npy file, or _."`
	File string   `arg:"" help:"The file to run, or - for standard input."`

	Block []int64 `group:"Kernels:" placeholder:"X,Y,Z" help:"Run the function as a kernel, with blocks of this size."`
	Grid  []int64 `group:"Kernels:" placeholder:"X,Y,Z" help:"The number of blocks."`
	Chip  string  `group:"Kernels:" placeholder:"gfx942" help:"Decides the size of a wave and the layout of matrices."`

	runLimits `group:"Limits, with a suffix such as K, M or G:"`
	inputFlags
}

type runLimits struct {
	MaxSteps  amount `placeholder:"10G" help:"The ops that may run."`
	MaxMemory amount `placeholder:"1Gi" help:"The bytes in use at one time."`
	MaxOutput amount `placeholder:"256Mi" help:"The bytes that are printed."`
}

func (c *runCommand) Run(ctx context.Context) error {
	in, err := c.read(ctx, c.File)
	if err != nil {
		return err
	}
	found := report.Quick(in.Snapshot, report.Options{WithoutHints: true})
	printText(os.Stderr, in.place(found))
	if c.Func == "" && slices.ContainsFunc(found, analysis.IsError) {
		return errReported
	}
	request, err := c.request(in)
	if err != nil {
		return err
	}
	result, err := interp.Run(ctx, in.Snapshot, request)
	if err != nil {
		return err
	}
	if result.Fault != nil {
		printText(os.Stderr, in.place([]*source.Diagnostic{result.Fault}))
		return errReported
	}
	printText(os.Stderr, in.place(report.Capped(result.Leaks, mostNotes)))
	return nil
}

func (c *runCommand) request(in input) (request interp.Request, err error) {
	request = interp.Request{
		Args: c.Arg, Open: open, Block: c.Block, Grid: c.Grid,
		Chip: chip.Named(c.Chip), ProjectChip: chip.Named(in.project.Chip),
		Limits: interp.Limits{Steps: int64(c.MaxSteps), Memory: int64(c.MaxMemory), Output: int64(c.MaxOutput)},
		Stdout: os.Stdout, Stderr: os.Stderr,
	}
	if c.Chip != "" && request.Chip == nil {
		return request, fmt.Errorf("there is no chip %s; there are %s", source.Quote(c.Chip), chip.All)
	}
	request.Function, err = interp.Find(in.Snapshot, c.Func)
	return request, err
}

// amount is a positive number, as in 500, 20M or 4GiB.
type amount int64

var multiples = map[string]float64{
	"": 1, "K": 1e3, "M": 1e6, "G": 1e9, "T": 1e12, "KI": 1 << 10, "MI": 1 << 20, "GI": 1 << 30, "TI": 1 << 40,
}

func (a *amount) UnmarshalText(text []byte) error {
	written := strings.TrimSuffix(strings.ToUpper(string(text)), "B")
	digits := strings.TrimRight(written, "KMGTI")
	n, err := strconv.ParseFloat(digits, 64)
	n *= multiples[written[len(digits):]]
	if err != nil || math.IsNaN(n) || n < 1 {
		return fmt.Errorf("%s is not a positive amount such as 500, 20M or 4Gi", source.Quote(string(text)))
	}
	*a = amount(min(n, 1<<62))
	return nil
}
