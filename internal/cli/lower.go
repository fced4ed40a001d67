package cli

import (
	"context"
	"fmt"
	"os"
	"slices"

	"memref-lsp/analysis"
	"memref-lsp/analysis/report"
	"memref-lsp/lower"
	"memref-lsp/parser/source"
)

type lowerCommand struct {
	Target   string `required:"" enum:"llvm,spirv,amdgpu" placeholder:"llvm|spirv|amdgpu" help:"What to lower to."`
	Emit     string `placeholder:"KIND" help:"llvm: ir, mlir. spirv: asm, binary, mlir. amdgpu: access, ir, isa. The first is the default."`
	Func     string `placeholder:"NAME" help:"Print only this function."`
	Line     *int   `placeholder:"N" help:"Print only what the ops on this line become."`
	Engine   string `enum:"native,upstream" default:"native" help:"native, or upstream to run your own mlir-opt."`
	Pipeline string `placeholder:"PASSES" help:"The upstream engine's passes, in place of its own."`
	Output   string `short:"o" default:"-" placeholder:"OUT" help:"Write to this file, and only if nothing is missing."`
	File     string `arg:"" help:"The file to lower, or - for standard input."`

	BarePointers bool     `group:"LLVM:" help:"Pass a memref of static shape as its pointer alone."`
	AlignedAlloc bool     `group:"LLVM:" help:"Call aligned_alloc in place of malloc."`
	IndexWidth   int      `group:"LLVM:" placeholder:"32|64" help:"The bits of an index. Also applies to SPIR-V."`
	Client       string   `group:"SPIR-V:" placeholder:"vulkan|opencl" help:"For code without a spirv.target_env."`
	Capability   []string `group:"SPIR-V:" placeholder:"NAME" help:"Capabilities to add to the target's."`
	Chip         string   `group:"AMDGPU:" placeholder:"gfx942" help:"Overrules the file's and the project's."`

	inputFlags
}

// mostNotes keeps notes, which repeat for each op of a kind, from flooding the terminal.
const mostNotes = 50

func (c *lowerCommand) Run(ctx context.Context) error {
	in, err := c.read(ctx, c.File)
	if err != nil {
		return err
	}
	request, err := c.request(in.Text)
	if err != nil {
		return err
	}
	request.ProjectChip = in.project.Chip
	found := report.Quick(in.Snapshot, report.Options{WithoutHints: true})
	printText(os.Stderr, in.place(found))
	broken := slices.ContainsFunc(found, analysis.IsError)
	if broken && c.Func == "" && c.Line == nil {
		return errReported
	}
	lowered, err := lower.Lower(ctx, in.Snapshot, request)
	if err != nil {
		return err
	}
	printText(os.Stderr, in.place(report.Capped(lowered.Notes, min(lowered.Gaps()+mostNotes, report.MaxDiagnostics))))
	result := interruptible{ctx, lowered}
	broken = broken || lowered.HasGaps()
	switch {
	case c.Output == standardStream:
		_, err = result.WriteTo(os.Stdout)
	case !broken:
		err = replaceFile(c.Output, result)
	}
	if err == nil && broken {
		return errReported
	}
	return err
}

func (c *lowerCommand) request(text *source.Text) (lower.Request, error) {
	request := lower.Request{
		Target: c.Target, Emit: c.Emit, Engine: c.Engine, Pipeline: c.Pipeline, Func: c.Func,
		BarePointers: c.BarePointers, IndexWidth: c.IndexWidth, AlignedAlloc: c.AlignedAlloc,
		Client: c.Client, Capabilities: c.Capability, Chip: c.Chip, Tools: c.programs(),
	}
	if c.Line != nil {
		if *c.Line >= 1 {
			request.Span = text.Line(*c.Line - 1)
		}
		if request.Span.Len() == 0 {
			return request, fmt.Errorf("there is nothing on line %d", *c.Line)
		}
	}
	if from, err := os.Stat(c.File); err == nil {
		if to, err := os.Stat(c.Output); err == nil && os.SameFile(from, to) {
			return request, fmt.Errorf("%s is the input, and would be overwritten", c.Output)
		}
	}
	return request, nil
}
