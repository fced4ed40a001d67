// Package oracle lets tests run LLVM 22's tools, and the other outside programs
// that judge what this project accepts and emits. Only tests import it.
package oracle

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// Need returns the path of a program. If it is missing, the test is skipped, or fails in CI.
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		Missing(t, program)
	}
	return path
}

// Missing skips the test for want of something, or fails it in CI.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed", what)
	}
	t.Skipf("%s is not installed; .ci/run shows how to get it", what)
}

// Result is how a program ended.
type Result struct {
	Stdout, Stderr string
	Status         int // -1 after a signal
}

// Try runs a program on the given input.
func Try(t testing.TB, input, program string, args ...string) Result {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, Need(t, program), args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Run returns what a program prints, and fails the test unless it succeeds.
func Run(t testing.TB, input, program string, args ...string) string {
	t.Helper()
	result := Try(t, input, program, args...)
	if result.Status != 0 {
		t.Fatalf("%s exits with %d:\n%s\ninput:\n%.6000s", program, result.Status, result.Stderr, input)
	}
	return result.Stdout
}

// Main runs a package's tests with a fixed seed for its property tests, unless -rapid.seed gives another.
func Main(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}
