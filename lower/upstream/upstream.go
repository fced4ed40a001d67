// Package upstream makes previews with the user's own mlir-opt and mlir-translate.
// MLIR's locations carry the source map through the tools.
package upstream

import (
	"context"
	"errors"

	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
	"memref-lsp/lower/tool"
	"memref-lsp/parser/source"
)

// Options are those of a lower.Request, which explains them.
type Options struct {
	Target, Form               string
	BarePointers, AlignedAlloc bool
	IndexWidth                 int
	Client                     string
	Capabilities               []string
	Chip                       string

	Tools    tool.Finder
	Pipeline string
}

var pipelines = map[string]func(*run) error{
	"llvm": (*run).toLLVM, "spirv": (*run).toSPIRV, "amdgpu": (*run).toAMDGPU,
}

// run is the lowering of one section.
type run struct {
	flat.Job
	Options
	ctx    context.Context
	input  *source.Text // what the first tool reads: the section, with every op on its line of the source
	edits  *editor      // which made that
	warned map[string]bool
}

// errUnconverted ends a run whose gaps have been reported.
var errUnconverted = errors.New("ops are left unconverted")

// Lower appends a section to job.Out. What the tools say against the code, or
// their crash on it, is a gap. The error is for a tool that is missing or too slow.
func Lower(ctx context.Context, job flat.Job, options Options) error {
	edits, wanted := prepare(job, options.Target != "llvm")
	if !wanted {
		return nil
	}
	r := &run{Job: job, Options: options, ctx: ctx, edits: edits, warned: map[string]bool{}}
	r.input = source.NewText(edits.result())
	err := pipelines[options.Target](r)
	if failure, ok := tool.AgainstInput(err); ok {
		r.report(failure)
	} else if err != nil && !errors.Is(err, errUnconverted) {
		return err
	}
	r.explainSilence()
	return nil
}

// Installed reports whether the tools that every pipeline needs can be found.
func Installed(tools tool.Finder) bool {
	return tools.Has(tool.MLIROpt) && tools.Has(tool.MLIRTranslate)
}

func (r *run) call(t tool.Tool, input string, args ...string) (string, error) {
	program, err := r.Tools.Find(r.ctx, t)
	if err != nil {
		return "", err
	}
	output, err := program.Run(r.ctx, input, args...)
	if err == nil {
		r.reportWarnings(program.Name(), output.Stderr)
	}
	return output.Stdout, err
}

// allowForeign lets the tools pass over the attributes and the generic ops of dialects that they lack.
const allowForeign = "--allow-unregistered-dialect"

// opt prints each location in place, so that any op of the output can be cut out and read again.
func (r *run) opt(input string, args ...string) (string, error) {
	args = append(args, allowForeign, "--mlir-print-debuginfo", "--mlir-print-local-scope")
	return r.call(tool.MLIROpt, input, args...)
}

func (r *run) translate(input string, args ...string) (string, error) {
	return r.call(tool.MLIRTranslate, input, append(args, allowForeign)...)
}

// emit appends the lines of one module.
func (r *run) emit(language string, lines []listing.Line) {
	r.Out.Language = language
	if language == "mlir" {
		r.Out.Form = "mlir" // also where the passes stopped short of the form that was asked for
	}
	r.claimFunctions(lines, functionFrames[language])
	r.Out.Lines = append(r.Out.Lines, lines...)
}

// each lowers modules one after another, set apart as sections are.
func (r *run) each(modules []string, lower func(module string) error) error {
	for i, module := range modules {
		if i > 0 && r.Form != "binary" {
			r.Out.Separate()
		}
		if err := lower(module); err != nil && !errors.Is(err, errUnconverted) {
			return err
		}
	}
	return nil
}
