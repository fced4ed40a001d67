package lsp_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"go.lsp.dev/uri"

	"memref-lsp/internal/toolchain"
	"memref-lsp/lsp/lsptest"
)

type lowering struct {
	Text, Language, Part, Empty, Emit string
	SourceMap                         []struct {
		Line  int
		Range lsptest.Range
	}
	Notes  []lsptest.Diagnostic
	Broken bool
}

func (s *session) lower(argument object) lowering {
	s.t.Helper()
	return lsptest.Decode[lowering](s.t, s.Call("workspace/executeCommand", command("memref.lower", argument)))
}

// from returns the lines that come from a source line.
func (l lowering) from(line int) (text string) {
	for _, mapped := range l.SourceMap {
		if mapped.Range.Start.Line == line {
			text += strings.Split(l.Text, "\n")[mapped.Line] + "\n"
		}
	}
	return text
}

func TestLowerCommand(t *testing.T) {
	s := open(t, kernel, nil)
	for target, load := range map[string]string{"llvm": "load float", "spirv": "OpLoad", "amdgpu": "flat_load_dword"} {
		whole := s.lower(object{"target": target})
		contains(t, whole.from(2), load)
		if whole.Language != target || whole.Broken {
			t.Errorf("got %+v", whole)
		}
	}
	contains(t, s.lower(object{"target": "amdgpu", "chip": "gfx1100"}).Text, "flat_load_b32")
	contains(t, s.lower(object{"target": "llvm", "emit": "mlir"}).Text, "llvm.getelementptr")
	line := s.lower(object{"target": "llvm", "range": lsptest.On(2, 4, 4)})
	if line.from(2) == "" || line.from(3) != "" {
		t.Errorf("not the load alone:\n%s", line.Text)
	}
	contains(t, s.refuses("workspace/executeCommand", command("memref.lower", object{"target": "x86"}), requestFailed),
		"x86")
	s.refuses("workspace/executeCommand", object{"command": "memref.lower"}, invalidParams)
}

func TestLowerShowsTheRestOfABrokenFunction(t *testing.T) {
	s := open(t, kernel, nil)
	s.Edit(file, lsptest.On(1, 2, 99), "memref.dealloc %m : memref<4x")
	lowered := s.lower(object{"target": "llvm"})
	contains(t, lowered.from(2), "load float")
	if !lowered.Broken || len(lowered.Notes) != 1 || lowered.Notes[0].Range.Start.Line != 1 {
		t.Errorf("got %+v", lowered)
	}
}

func TestOpenLoweringAsAFileThatGoesWithTheServer(t *testing.T) {
	s := open(t, kernel, showsDocuments)
	s.Ask("workspace/executeCommand", command("memref.openLowering", object{"target": "llvm"}))
	path := lsptest.Decode[struct{ URI uri.URI }](t, s.Next("window/showDocument").Params).URI.FsPath()
	text, _ := os.ReadFile(path)
	contains(t, text, "define float @get")
	s.input.Close()
	<-s.ended
	if _, err := os.Stat(path); err == nil {
		t.Errorf("%s stays", path)
	}
}

func TestLongWorkShowsProgressAndCanBeCancelled(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for mlir-opt is a shell script")
	}
	slow := filepath.Join(t.TempDir(), "mlir-opt")
	if err := os.WriteFile(slow, []byte("#!/bin/sh\nexec sleep 50\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	s := connect(t, toolchain.Toolchain{MLIROpt: slow})
	s.Initialize(object{"capabilities": object{"window": object{"workDoneProgress": true}}})
	s.Open(file, kernel)
	id := s.Ask("workspace/executeCommand", command("memref.lower",
		object{"target": "llvm", "emit": "mlir", "engine": "upstream"}))
	create := s.Next("window/workDoneProgress/create")
	s.Answer(create, nil)
	contains(t, s.Next("$/progress").Params, `"begin"`)
	s.Notify("window/workDoneProgress/cancel", create.Params)
	if reply := s.Reply(id); reply.Error == nil || reply.Error.Code != cancelled {
		t.Errorf("got %+v", reply)
	}
	contains(t, s.Next("$/progress").Params, `"end"`)
}
