//go:build unix

package toolchain_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"memref-lsp/internal/toolchain"
	"memref-lsp/lower/tool"
)

func script(t *testing.T, folder, name, body string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func command(t *testing.T, body string) toolchain.Command {
	return toolchain.Command{Path: script(t, t.TempDir(), "tool", body)}
}

func TestTheNearestVersionIsFound(t *testing.T) {
	for _, c := range []struct{ plain, others, want string }{
		{"14.0.6", "", "llc"},
		{"14.0.6", "llc-19", "llc-19"},
		{"14.0.6", "llc-19 llc-21 llc-24", "llc-21"},
		{"21.1.0", "llc-21 llc-23", "llc"},
		{"23.0.0git", "llc-20", "llc"},
		{"22.1.0", "llc-22", "llc-22"},
	} {
		folder := t.TempDir()
		t.Setenv("PATH", folder)
		script(t, folder, "llc", "echo Debian LLVM version "+c.plain)
		for name := range strings.FieldsSeq(c.others) {
			script(t, folder, name, "")
		}
		if found, err := (toolchain.Toolchain{}).Find(t.Context(), tool.LLC); err != nil || found.Name() != c.want {
			t.Errorf("%+v: found %v, %v", c, found, err)
		}
	}
}

func TestAMissingToolNamesItsPackage(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := toolchain.Toolchain{}.Find(t.Context(), tool.LLC)
	if !errors.Is(err, tool.ErrMissing) || !strings.Contains(err.Error(), "apt install llvm-22") {
		t.Error(err)
	}
}

func TestAChosenPathWins(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	want := script(t, home, "my dis", "")
	if path, err := (toolchain.Toolchain{SPIRVDis: "~/my dis"}).Path(t.Context(), tool.SPIRVDis); path != want {
		t.Errorf("found %q, %v", path, err)
	}
	_, err := toolchain.Toolchain{LLC: "~/none"}.Find(t.Context(), tool.LLC)
	if !errors.Is(err, tool.ErrMissing) || !strings.Contains(err.Error(), "~/none") {
		t.Errorf("a wrong path must not fall back on PATH: %v", err)
	}
}

func TestTheTranslatorComesFromTheSameBuild(t *testing.T) {
	folder := t.TempDir()
	tools := toolchain.Toolchain{MLIROpt: script(t, folder, "mlir-opt-19", "")}
	want := script(t, folder, "mlir-translate-19", "")
	if path, err := tools.Path(t.Context(), tool.MLIRTranslate); path != want {
		t.Errorf("found %q, %v", path, err)
	}
}

func TestAVersionIsAskedForOnceAndOnlyOnDemand(t *testing.T) {
	tools := toolchain.Toolchain{LLC: script(t, t.TempDir(), "llc", `echo asked >>"$0.log"; echo LLVM version 20.1.8`)}
	if !tools.Has(tool.LLC) {
		t.Fatal("not installed")
	}
	if _, err := os.Stat(tools.LLC + ".log"); err == nil {
		t.Error("Has ran the program")
	}
	for range 3 {
		if llc, err := tools.Find(t.Context(), tool.LLC); err != nil || llc.Version(t.Context()) != 20 {
			t.Fatal(llc, err)
		}
	}
	if log, _ := os.ReadFile(tools.LLC + ".log"); string(log) != "asked\n" {
		t.Errorf("%q", log)
	}
}

func TestASuccessKeepsBothStreams(t *testing.T) {
	c := command(t, `cat; printf %s "$1"; echo careful >&2`)
	c.Input, c.Args = "input", []string{"; $HOME"}
	got, err := c.Run(t.Context())
	if want := (tool.Output{Stdout: "input; $HOME", Stderr: "careful\n"}); err != nil || got != want {
		t.Errorf("%q, %v", got, err)
	}
}

func TestAFailureSaysHowItEnded(t *testing.T) {
	for _, c := range []struct{ body, want string }{
		{`echo warning >&2; echo 'x: error: bad type' >&2; exit 1`, "tool failed: x: error: bad type"},
		{`exit 3`, "tool failed: exit status 3"},
		{`kill -SEGV $$`, "tool crashed (signal: segmentation fault"},
		{`printf 'LLVM ERROR: no\nPLEASE submit a bug report' >&2; exit 134`,
			"tool crashed (exit status 134): LLVM ERROR: no"},
		{`exec yes`, "tool was stopped, as it had printed more than 1000 bytes"},
		{`exec yes >&2`, "tool was stopped, as it had printed more than 1000 bytes"},
	} {
		run := command(t, c.body)
		run.Limits.Bytes = 1000
		if _, err := run.Run(t.Context()); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.body, err, c.want)
		}
	}
}

func TestASlowProgramIsStopped(t *testing.T) {
	slow := command(t, "exec sleep 600")
	slow.Limits.Time = 20 * time.Millisecond
	_, err := slow.Run(t.Context())
	if err == nil || err.Error() != "tool was stopped, as it had not finished after 20ms" {
		t.Error(err)
	}
}

func TestCancellingEndsTheChildrenToo(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	wrapper := command(t, `sleep 600 >"$1" & wait`)
	wrapper.Args = []string{pipe}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ended := make(chan error)
	go func() {
		_, err := wrapper.Run(ctx)
		ended <- err
	}()
	child, err := os.Open(pipe) // opens when the child starts, and ends when it does
	if err != nil {
		t.Fatal(err)
	}
	defer child.Close()
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	if _, err := io.ReadAll(child); err != nil {
		t.Error(err)
	}
}
