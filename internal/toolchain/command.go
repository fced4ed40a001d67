package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"memref-lsp/lower/tool"
)

// Limits bound one run of a program. The zero value of a field is its default.
type Limits struct {
	Time  time.Duration
	Bytes int // of each of standard output and standard error
}

// The default limits.
const (
	DefaultTime  = time.Minute
	DefaultBytes = 256 << 20
)

// Command is one run of a program. No shell reads its arguments.
type Command struct {
	Path   string
	Args   []string
	Input  string
	Folder string // where it runs; if empty, the current one
	Limits Limits

	MergeStderr bool // into standard output, as 2>&1 does
}

// exceeded is the cause of a run's end at one of its limits.
type exceeded string

func (e exceeded) Error() string { return string(e) }

// Run waits for the program, and leaves none of its children behind.
// The error is that of ctx, a [*tool.Failure], or says that the program could not be started.
func (c Command) Run(ctx context.Context) (tool.Output, error) {
	duration := cmp.Or(c.Limits.Time, DefaultTime)
	tooSlow := exceeded(fmt.Sprintf("it had not finished after %v", duration))
	timed, release := context.WithTimeoutCause(ctx, duration, tooSlow)
	defer release()
	limited, stop := context.WithCancelCause(timed)
	defer stop(nil)

	most := cmp.Or(c.Limits.Bytes, DefaultBytes)
	stdout := &cappedBuffer{most: most, stop: stop}
	stderr := &cappedBuffer{most: most, stop: stop}
	cmd := exec.CommandContext(limited, c.Path, c.Args...)
	cmd.Dir = c.Folder
	cmd.Stdin = strings.NewReader(c.Input)
	cmd.Stdout = stdout
	cmd.Stderr = stderr
	if c.MergeStderr {
		cmd.Stderr = stdout
	}
	cmd.Env = append(cmd.Environ(), "LLVM_DISABLE_SYMBOLIZATION=1") // naming a crash's frames takes seconds
	cmd.WaitDelay = time.Second                                     // a wrapper script's child may hold the pipes open
	err := runWithChildren(cmd)

	name := filepath.Base(c.Path)
	output := tool.Output{Stdout: stdout.text.String(), Stderr: stderr.text.String()}
	limit, isStopped := errors.AsType[exceeded](context.Cause(limited))
	switch {
	case ctx.Err() != nil:
		return output, ctx.Err()
	case isStopped:
		return output, &tool.Failure{
			Output: output, Program: name, Ending: tool.Stopped, Status: -1, Cause: string(limit),
		}
	case cmd.ProcessState == nil:
		return output, fmt.Errorf("%s could not be started: %w", name, err)
	case cmd.ProcessState.Success():
		return output, nil
	}
	state := cmd.ProcessState
	failure := &tool.Failure{Output: output, Program: name, Status: state.ExitCode(), Cause: state.String()}
	if !state.Exited() || strings.Contains(output.Stderr, tool.CrashBanner) {
		failure.Ending = tool.Crashed
	}
	return output, failure
}

// cappedBuffer stops a program that prints too much.
type cappedBuffer struct {
	text strings.Builder
	most int
	stop context.CancelCauseFunc
}

func (b *cappedBuffer) Write(data []byte) (int, error) {
	if b.text.Len()+len(data) > b.most {
		cause := exceeded(fmt.Sprintf("it had printed more than %d bytes", b.most))
		b.stop(cause)
		return 0, cause
	}
	return b.text.Write(data)
}
