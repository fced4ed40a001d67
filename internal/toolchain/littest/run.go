package littest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"memref-lsp/analysis/lit"
	"memref-lsp/internal/toolchain"
	"memref-lsp/lower/tool"
	"memref-lsp/parser/source"
)

// Result is the verdict on a test.
type Result struct {
	Commands []string // those that ran
	Failures []*source.Diagnostic
}

// ErrNoTest is the error for a file without a RUN line.
var ErrNoTest = errors.New("this file has no RUN line")

// RunAll runs the RUN lines up to the first that fails, but none unless it can run them all.
// An error is no verdict: it may be a [*Refusal] or a [*Missing].
func (s *Session) RunAll(ctx context.Context) (result Result, err error) {
	runs := lit.Runs(s.Text)
	if len(runs) == 0 {
		return result, ErrNoTest
	}
	if keyword, _ := lit.Condition(s.Text); keyword != "" {
		return result, &Refusal{"a test with " + keyword + ", as only the project's configuration knows its features"}
	}
	plans := make([][][]Stage, len(runs))
	for i, run := range runs {
		plans[i], err = s.plan(ctx, run)
		if err != nil {
			return result, err
		}
	}
	for i, run := range runs {
		for _, stages := range plans[i] {
			result.Commands = append(result.Commands, describe(stages))
			_, result.Failures, err = s.runPipeline(ctx, run, stages)
			if err != nil || len(result.Failures) > 0 {
				return result, err
			}
		}
	}
	return result, nil
}

// Checked is what one run of FileCheck reads.
type Checked struct {
	Result
	Output string
	Prefix string
}

// RunToChecker runs the first pipeline that ends in FileCheck, without that.
func (s *Session) RunToChecker(ctx context.Context) (checked Checked, err error) {
	for _, run := range lit.Runs(s.Text) {
		checkers := run.Checkers()
		if len(checkers) == 0 {
			continue
		}
		written, err := parse(run.Script)
		if err != nil {
			return checked, err
		}
		commands := written[0]
		stages, err := s.stages(ctx, commands[:len(commands)-1])
		if err != nil {
			return checked, err
		}
		if len(stages) > 0 {
			checked.Prefix = checkers[0].Prefixes[len(checkers[0].Prefixes)-1] // the last is the most specific
			checked.Commands = []string{describe(stages)}
			checked.Output, checked.Failures, err = s.runPipeline(ctx, run, stages)
			return checked, err
		}
	}
	return checked, errors.New("no RUN line pipes a tool's output into FileCheck")
}

func describe(stages []Stage) string {
	commands := make([]string, len(stages))
	for i, stage := range stages {
		commands[i] = CommandLine(stage.Path, stage.Args)
		if stage.mustFail {
			commands[i] = "not " + commands[i]
		}
		if stage.stdin != "" {
			commands[i] += " < " + CommandLine(stage.stdin, nil)
		}
		if stage.stdout != "" {
			commands[i] += " > " + CommandLine(stage.stdout, nil)
		}
		if stage.mergeStderr {
			commands[i] += " 2>&1"
		}
	}
	return strings.Join(commands, " | ")
}

// runPipeline fails if any of its stages does, as under lit.
func (s *Session) runPipeline(
	ctx context.Context, run lit.Run, stages []Stage,
) (flowing string, failures []*source.Diagnostic, err error) {
	for _, stage := range stages {
		output, err := s.runStage(ctx, stage, flowing)
		failure, failed := errors.AsType[*tool.Failure](err)
		if err != nil && !failed {
			return "", nil, err
		}
		hasNothingToCheck := stage.isChecker() && flowing == "" && len(failures) > 0
		if !stage.passes(failure) && !hasNothingToCheck {
			failures = append(failures, s.explain(run, stage, failure)...)
		}
		flowing = output.Stdout
		if stage.stdout != "" {
			flowing = ""
		}
	}
	return flowing, slices.Clip(failures), nil
}

func (stage Stage) passes(failure *tool.Failure) bool {
	switch {
	case failure == nil:
		return !stage.mustFail
	case stage.mustCrash:
		return failure.Ending == tool.Crashed
	}
	return stage.mustFail && failure.Ending == tool.Rejected
}

func (s *Session) runStage(ctx context.Context, stage Stage, input string) (tool.Output, error) {
	if stage.stdin != "" {
		redirected, err := readRegular(s.inFolder(stage.stdin))
		if err != nil {
			return tool.Output{}, err
		}
		input = redirected
	}
	command := s.commandFor(stage.Path, input, stage.Args)
	command.MergeStderr = stage.mergeStderr
	output, err := command.Run(ctx)
	if stage.stdout != "" && stage.stdout != nullDevice {
		if err := os.WriteFile(s.inFolder(stage.stdout), []byte(output.Stdout), 0o600); err != nil {
			return output, err
		}
	}
	return output, err
}

func (s *Session) inFolder(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.folder, path)
}

// readRegular reads no device, which might never end.
func readRegular(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > toolchain.DefaultBytes) {
		return "", &Refusal{"a command that reads " + source.Quote(path) + ", which is too large or no regular file"}
	}
	content, err := os.ReadFile(path)
	return string(content), err
}
