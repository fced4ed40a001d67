// Package passes shows a module after each pass of a pipeline, through the user's own mlir-opt or foo-opt.
//
// Each step is a run of its own, of the pipeline up to that pass. A dump of one run would not do: nested
// passes take turns on each function, so the whole module after one of them never exists.
package passes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"memref-lsp/internal/toolchain/littest"
	"memref-lsp/lower/tool"
	"memref-lsp/parser/source"
)

// Limits of one request.
const (
	mostPasses = 500
	mostTime   = 10 * time.Minute
	mostBytes  = 512 << 20 // of all steps
)

// Request says which passes to run. Only the user chooses the Tool.
type Request struct {
	Pipeline string // as text or as flags; if empty, that of the RUN line
	Tool     string // if empty, that of the RUN line, or mlir-opt
	Line     int    // of the RUN line, from 0; the first at or after it is taken

	// Default gives the flags for a file without a RUN line.
	Default func() ([]string, error)
	// Locate also prints each step with its locations, which takes a second run.
	Locate bool
}

// Step is the module after a pass. Its JSON is a released format: add fields, but change none.
type Step struct {
	Pass    string `json:"pass"`
	Options string `json:"options,omitempty"`
	Changed bool   `json:"changed"`
	Text    string `json:"text"`

	located string
}

// Result holds the steps up to the first that fails.
type Result struct {
	Command  string
	Input    Step // as the tool prints it before any pass
	Steps    []Step
	Failed   string // the pass, if one did
	Failures []*source.Diagnostic
}

// Run runs a pipeline on a test. The error may be a [*littest.Refusal] or a [*littest.Missing].
func Run(ctx context.Context, session *littest.Session, request Request) (*Result, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, mostTime, fmt.Errorf("the passes took more than %v", mostTime))
	defer cancel()
	stages, at, err := stagesFor(ctx, session, request)
	if err != nil {
		return nil, err
	}
	result := &Result{Command: describe(stages)}
	text := strings.TrimPrefix(session.Text.String(), "\uFEFF")
	r := runner{session: session, locate: request.Locate, input: Step{Text: text, located: text}}
	for n, s := range stages {
		prefixes := s.prefixes
		if n == 0 {
			prefixes = slices.Insert(prefixes, 0, prefix{})
		}
		steps, err := r.runAll(ctx, s, prefixes)
		result.Steps = append(result.Steps, steps...)
		if failure, ok := errors.AsType[*tool.Failure](err); ok {
			result.fail(session, failure, prefixes[len(steps)], n == 0, at)
			break
		}
		if err != nil {
			return nil, cmp.Or(context.Cause(ctx), err)
		}
		r.input = result.Steps[len(result.Steps)-1]
	}
	result.compare()
	return result, nil
}

func (r *Result) fail(
	session *littest.Session, failure *tool.Failure, at prefix, readsSource bool, runLine source.Span,
) {
	file := "<stdin>"
	if !readsSource {
		file = "" // its lines are those of the stage before
	}
	r.Failed = nameOf(at.pass)
	r.Failures = session.Explain(failure, file, runLine)
	for _, d := range r.Failures {
		if r.Failed != "" {
			d.Message = "in the pass " + r.Failed + ", " + d.Message
		}
	}
}

// compare takes the input off the front of the steps, and marks those that change something.
func (r *Result) compare() {
	if len(r.Steps) == 0 {
		return
	}
	for i := 1; i < len(r.Steps); i++ {
		r.Steps[i].Changed = r.Steps[i].Text != r.Steps[i-1].Text
	}
	r.Input, r.Steps = r.Steps[0], r.Steps[1:]
}

func describe(stages []stage) string {
	var commands []string
	for _, s := range stages {
		args := s.flags
		if len(s.prefixes) > 0 {
			args = slices.Concat(args, s.prefixes[len(s.prefixes)-1].args)
		}
		commands = append(commands, littest.CommandLine(s.path, args))
	}
	return strings.Join(commands, " | ")
}

type runner struct {
	session *littest.Session
	locate  bool
	input   Step
}

// runAll returns the steps before the first error.
func (r runner) runAll(ctx context.Context, s stage, prefixes []prefix) (steps []Step, err error) {
	if len(prefixes) > mostPasses {
		return nil, fmt.Errorf("this pipeline has more than %d passes, which is the limit", mostPasses)
	}
	size := 0
	for batch := range slices.Chunk(prefixes, runtime.GOMAXPROCS(0)) {
		made, failures := make([]Step, len(batch)), make([]error, len(batch))
		var group errgroup.Group
		for i, p := range batch {
			group.Go(func() error {
				made[i], failures[i] = r.run(ctx, s, p)
				return nil
			})
		}
		_ = group.Wait() // the first to fail in the pipeline's order counts, not the first in time
		for i, step := range made {
			size += len(step.Text) + len(step.located)
			if size > mostBytes {
				return steps, fmt.Errorf("the steps take more than %d MiB, which is the limit", mostBytes>>20)
			}
			if failures[i] != nil {
				return steps, failures[i]
			}
			steps = append(steps, step)
		}
	}
	return steps, nil
}

func (r runner) run(ctx context.Context, s stage, p prefix) (Step, error) {
	args := slices.Concat(s.flags, p.args)
	output, err := r.session.Run(ctx, s.path, r.input.Text, args...)
	step := Step{Pass: nameOf(p.pass), Text: output.Stdout}
	step.Options = strings.Join(strings.Fields(strings.Trim(p.pass[len(step.Pass):], " ={}")), " ")
	if err == nil && r.locate {
		args = append(args, "--mlir-print-debuginfo", "--mlir-print-local-scope")
		located, _ := r.session.Run(ctx, s.path, r.input.located, args...) // without it, no op is followed
		step.located = located.Stdout
	}
	return step, err
}
