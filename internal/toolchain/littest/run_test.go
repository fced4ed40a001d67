package littest_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"memref-lsp/internal/toolchain"
	"memref-lsp/internal/toolchain/littest"
	"memref-lsp/parser/source"
)

// mock returns a folder with a mock-opt that leaves a mark beside itself, and then runs a script.
func mock(t *testing.T, script string) (folder string) {
	if runtime.GOOS == "windows" {
		t.Skip("the mock is a shell script")
	}
	folder = t.TempDir()
	script = "#!/bin/sh\n: > \"$0.ran\"\n" + script
	if err := os.WriteFile(filepath.Join(folder, "mock-opt"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	return folder
}

func runAll(ctx context.Context, t *testing.T, tools littest.Tools, text string) (littest.Result, error) {
	session, err := littest.Open(littest.Test{Text: source.NewText(text)}, tools)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	return session.RunAll(ctx)
}

func TestARefusedTestRunsNothing(t *testing.T) {
	folder := mock(t, "")
	outside := filepath.Join(folder, "outside")
	for _, line := range []string{
		"RUN: touch " + outside,
		"RUN: not touch " + outside,
		"RUN: " + folder + "/mock-opt",
		"RUN: ../mock-opt",
		"RUN: mock-opt | sh",
		"RUN: mock-opt; mock-opt",
		"RUN: mock-opt || mock-opt",
		"RUN: mock-opt &",
		"RUN: (mock-opt)",
		"RUN: A=1 mock-opt",
		"RUN: mock-opt $HOME",
		"RUN: mock-opt \"$(mock-opt)\"",
		"RUN: mock-opt `mock-opt`",
		"RUN: mock-opt <(mock-opt)",
		"RUN: mock-opt 'unclosed",
		"RUN: mock-opt --load-pass-plugin=a.so",
		"RUN: mock-opt -load-dialect-plugin a.so",
		"RUN: mock-opt --lo'a'd=a.so",
		"RUN: mock-opt @flags",
		"RUN: mock-opt --shared-libs=%S/libmlir_runner_utils.so",
		"RUN: mock-opt -o " + outside,
		"RUN: mock-opt -o=%t/../../outside",
		"RUN: mock-opt --snapshot-op-locations=filename=" + outside,
		"RUN: mock-opt > " + outside,
		"RUN: mock-opt >> %t",
		"RUN: mock-opt %project_flags",
		"REQUIRES: gpu",
	} {
		tools := littest.Tools{Folders: []string{folder}}
		_, err := runAll(t.Context(), t, tools, "// RUN: mock-opt\n// "+line+"\n")
		if !errors.As(err, new(*littest.Refusal)) || !strings.Contains(err.Error(), "use lit") {
			t.Errorf("%s gives %v", line, err)
		}
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 1 {
		t.Errorf("something has run: %v", entries)
	}
}

func TestLimitsAndCancelling(t *testing.T) {
	for script, limits := range map[string]toolchain.Limits{
		"sleep 600": {Time: 50 * time.Millisecond},
		"yes":       {Bytes: 1 << 10},
	} {
		tools := littest.Tools{Folders: []string{mock(t, script)}, Toolchain: toolchain.Toolchain{Limits: limits}}
		result, err := runAll(t.Context(), t, tools, "// RUN: not mock-opt")
		if err != nil || len(result.Failures) != 1 || !strings.Contains(result.Failures[0].Message, "was stopped") {
			t.Errorf("%s gives %v, %v", script, result, err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	tools := littest.Tools{Folders: []string{mock(t, "sleep 600")}}
	if _, err := runAll(ctx, t, tools, "// RUN: mock-opt"); !errors.Is(err, ctx.Err()) || err == nil {
		t.Errorf("cancelling gives %v", err)
	}
}
