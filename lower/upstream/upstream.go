// Package upstream makes previews with the user's own mlir-opt and mlir-translate.
// MLIR's locations carry the source map through the tools.
package upstream

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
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

var pipelines = map[string]func(*run) error{"llvm": (*run).toLLVM, "spirv": (*run).toSPIRV, "amdgpu": (*run).toAMDGPU}

// run is the lowering of one section.
type run struct {
	flat.Job
	Options
	ctx   context.Context
	input *source.Text // what the first tool reads: the section, with every op where it is in the source
}

// errUnconverted ends a run whose gaps have been reported.
var errUnconverted = errors.New("ops are left unconverted")

// Lower appends a section to job.Out. What the tools say against the code, or
// their crash on it, is a gap. The error is for a tool that is missing or too slow.
func Lower(ctx context.Context, job flat.Job, options Options) error {
	text, wanted := inputOf(job)
	if !wanted {
		return nil
	}
	r := &run{Job: job, Options: options, ctx: ctx, input: source.NewText(text)}
	err := pipelines[options.Target](r)
	if failure, ok := tool.AgainstInput(err); ok {
		r.report(failure)
	} else if err != nil && !errors.Is(err, errUnconverted) {
		return err
	}
	r.explainSilence()
	return nil
}

// explainSilence keeps an op of which nothing is left from giving an empty preview without a word.
func (r *run) explainSilence() {
	inFocus := func(line listing.Line) bool { return line.From.Overlaps(r.Focus) }
	if r.Focus.Len() > 0 && !r.Out.HasGaps() && !slices.ContainsFunc(r.Out.Lines, inFocus) {
		r.Out.Notef(r.Focus, "no line of upstream's output is known to come from here; the op may be folded into others")
	}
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
	return output.Stdout, err
}

// opt prints each location in place, so that any op of the output can be cut out and read again.
func (r *run) opt(input string, args ...string) (string, error) {
	return r.call(tool.MLIROpt, input, append(args, "--mlir-print-debuginfo", "--mlir-print-local-scope")...)
}

func (r *run) translate(input string, args ...string) (string, error) {
	return r.call(tool.MLIRTranslate, input, args...)
}

var complaint = regexp.MustCompile(`(?m)^<stdin>:(\d+):(\d+): error: (.*)`)

// report turns a tool's errors into gaps at their places.
func (r *run) report(failure *tool.Failure) {
	errs := complaint.FindAllStringSubmatch(failure.Stderr, -1)
	said := map[source.Span]bool{} // the first error of an op is the cause of its others
	for _, e := range errs {
		at := r.orStart(r.spanAt(e[1], e[2]))
		if !said[at] {
			r.Out.Gapf(at, "%s says: %s%s", failure.Program, strings.TrimSpace(e[3]), r.hint(at))
		}
		said[at] = true
	}
	if len(errs) == 0 || failure.Ending == tool.Crashed {
		r.Out.Gapf(r.orStart(source.Span{}), "%v", failure)
	}
}

// hint names the commonest cause of a failure that upstream's message does not.
func (r *run) hint(at source.Span) string {
	op := r.Snapshot.OpAt(at.Start)
	if r.Target == "spirv" && op.Has(ir.Attributions) && dialect.IsKernel(op) && op.Attr("spirv.entry_point_abi") == nil {
		return "; upstream needs spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [x, y, z]> on a kernel"
	}
	return ""
}

// orStart gives a message that has no place of its own that of the first op.
func (r *run) orStart(span source.Span) source.Span {
	if span.Len() > 0 {
		return span
	}
	for op := range r.Section.Body().Ops() {
		return op.NameSpan()
	}
	return r.Section.Root.NameSpan()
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
