// Package toolchain finds and runs the user's own LLVM tools.
package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// Tool is one of LLVM's programs.
type Tool struct {
	Name    string // without a version
	Package string // of Debian and Ubuntu
}

// The tools that previews can use.
var (
	MLIROpt       = Tool{"mlir-opt", "mlir-22-tools"}
	MLIRTranslate = Tool{"mlir-translate", "mlir-22-tools"}
	LLC           = Tool{"llc", "llvm-22"}
	SPIRVDis      = Tool{"spirv-dis", "spirv-tools"}
)

// ErrMissing is in the error of [Tool.Find].
var ErrMissing = errors.New("was not found")

// DefaultLimit is how long a program may run.
const DefaultLimit = time.Minute

// Program is a tool that is installed.
type Program struct {
	Path  string
	Limit time.Duration // if 0, DefaultLimit
}

// Find returns the program at a path that the user has chosen, or if that is empty, the best one on PATH.
func (t Tool) Find(chosen string) (Program, error) {
	if chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return Program{}, fmt.Errorf("%s %w at %s: %w", t.Name, ErrMissing, chosen, errors.Unwrap(err))
		}
		return Program{Path: path}, nil
	}
	for _, name := range t.names() {
		if path, err := exec.LookPath(name); err == nil {
			return Program{Path: path}, nil
		}
	}
	return Program{}, fmt.Errorf("%s %w on PATH, with or without a version in its name; "+
		"install it (on Debian or Ubuntu, apt install %s), or say where it is", t.Name, ErrMissing, t.Package)
}

// names lists what the tool may be called: the reference version, the user's default, then the nearest versions.
func (t Tool) names() []string {
	names := []string{t.Name + "-22", t.Name}
	for _, version := range []int{23, 21, 24, 20, 19, 18} {
		names = append(names, t.Name+"-"+strconv.Itoa(version))
	}
	return names
}

// Name returns the name of the program's file.
func (p Program) Name() string { return filepath.Base(p.Path) }

// Ending says how a run went wrong.
type Ending uint8

// The endings.
const (
	Rejected Ending = iota // the program reported an error and exited
	Crashed
	TimedOut
)

// Failure is a run that did not succeed.
type Failure struct {
	Program Program
	Ending  Ending
	Status  string // as in "exit status 1"
	Stderr  string
}

func (f *Failure) Error() string {
	name, reason := f.Program.Name(), f.Reason()
	switch {
	case f.Ending == TimedOut:
		return fmt.Sprintf("%s was stopped, as it had not finished after %v", name, f.Program.Limit)
	case f.Ending == Rejected:
		return fmt.Sprintf("%s failed: %s", name, cmp.Or(reason, f.Status))
	case reason == "":
		return fmt.Sprintf("%s crashed (%s)", name, f.Status)
	}
	return fmt.Sprintf("%s crashed (%s): %s", name, f.Status, reason)
}

// crashBanner starts the stack dump that LLVM's programs print as they die.
const crashBanner = "PLEASE submit a bug report"

// Reason returns the line of the program's complaint that says the most, or "".
func (f *Failure) Reason() string {
	const most = 300
	complaint, _, _ := strings.Cut(f.Stderr, crashBanner)
	var reason string
	for line := range strings.Lines(complaint) {
		if line = strings.TrimSpace(line); strings.Contains(strings.ToLower(line), "error:") {
			reason = line
			break
		}
		reason = cmp.Or(reason, line)
	}
	if len(reason) > most {
		return strings.ToValidUTF8(reason[:most], "") + "…"
	}
	return reason
}

// Run gives the program an input and returns its output. The error is that of ctx,
// a [*Failure], or says that the program could not be started.
func (p Program) Run(ctx context.Context, input string, args ...string) (string, error) {
	p.Limit = cmp.Or(p.Limit, DefaultLimit)
	limited, cancel := context.WithTimeout(ctx, p.Limit)
	defer cancel()

	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(limited, p.Path, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	cmd.Env = append(cmd.Environ(), "LLVM_DISABLE_SYMBOLIZATION=1") // naming a crash's frames takes seconds
	cmd.WaitDelay = time.Second                                     // a wrapper script's child may hold the pipes open
	err := cmd.Run()
	switch {
	case err == nil:
		return stdout.String(), nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	case cmd.ProcessState == nil:
		return "", fmt.Errorf("%s could not be started: %w", p.Name(), err)
	}
	failure := &Failure{Program: p, Status: cmd.ProcessState.String(), Stderr: stderr.String()}
	if limited.Err() != nil {
		failure.Ending = TimedOut
	} else if !cmd.ProcessState.Exited() || strings.Contains(failure.Stderr, crashBanner) {
		failure.Ending = Crashed
	}
	return "", failure
}
