package toolchain_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"memref-lsp/lower/toolchain"
)

func script(t *testing.T, folder, name, body string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFindPrefersTheReferenceVersion(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("PATH", folder)
	if _, err := toolchain.LLC.Find(""); !errors.Is(err, toolchain.ErrMissing) || !strings.Contains(err.Error(), "apt install llvm-22") {
		t.Errorf("with no llc: %v", err)
	}
	for _, name := range []string{"llc-19", "llc-21", "llc", "llc-22"} {
		want := script(t, folder, name, "")
		if found, err := toolchain.LLC.Find(""); err != nil || found.Path != want {
			t.Errorf("found %q, %v; want %s", found.Path, err, name)
		}
	}
	chosen := script(t, t.TempDir(), "my llc", "")
	if found, err := toolchain.LLC.Find(chosen); err != nil || found.Path != chosen {
		t.Errorf("found %q, %v; want the chosen one", found.Path, err)
	}
	if _, err := toolchain.LLC.Find(chosen + "x"); !errors.Is(err, toolchain.ErrMissing) || !strings.Contains(err.Error(), "my llcx") {
		t.Errorf("a wrong path must not fall back on PATH: %v", err)
	}
}

func TestRunSaysHowItEnded(t *testing.T) {
	for body, want := range map[string]string{
		`cat; printf %s "$1"`: "input; $HOME",
		`echo warning >&2; echo 'x: error: bad type' >&2; exit 1`: "tool failed: x: error: bad type",
		`exit 3`:        "tool failed: exit status 3",
		`kill -SEGV $$`: "tool crashed (signal: segmentation fault",
		`echo 'LLVM ERROR: no way' >&2; echo 'PLEASE submit a bug report' >&2; exit 134`: "tool crashed (exit status 134): LLVM ERROR: no way",
	} {
		got, err := toolchain.Program{Path: script(t, t.TempDir(), "tool", body)}.Run(t.Context(), "input", "; $HOME")
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

func TestRunStops(t *testing.T) {
	slow := toolchain.Program{Path: script(t, t.TempDir(), "tool", "exec sleep 600"), Limit: 20 * time.Millisecond}
	if _, err := slow.Run(t.Context(), ""); err == nil || err.Error() != "tool was stopped, as it had not finished after 20ms" {
		t.Errorf("past the limit: %v", err)
	}
	slow.Limit = time.Hour
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(20*time.Millisecond, cancel)
	if _, err := slow.Run(ctx, ""); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}
