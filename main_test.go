package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"memref-lsp/analysis/oracle"
	"memref-lsp/lsp/lsptest"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"memref-lsp": main}) }

func TestCommandLine(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/commands",
		Setup: func(env *testscript.Env) error {
			env.Values[testKey{}] = env.T()
			own, _, _ := strings.Cut(env.Getenv("PATH"), string(os.PathListSeparator))
			env.Setenv("ONLY_SELF", own) // a PATH with memref-lsp and nothing else
			testdata, err := filepath.Abs("testdata")
			env.Setenv("TESTDATA", testdata)
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": expectStatus, "save": saveAs, "need": needPrograms, "replace": replaceText,
		},
	})
}

// needPrograms is "need PROGRAM...", which skips the rest of a script without them, or fails in CI.
func needPrograms(ts *testscript.TestScript, _ bool, programs []string) {
	for _, program := range programs {
		oracle.Need(ts.Value(testKey{}).(testing.TB), program)
	}
}

type testKey struct{}

// replaceText is "replace FILE OLD NEW", which edits a file. In NEW, \n starts a line.
func replaceText(ts *testscript.TestScript, _ bool, args []string) {
	text := strings.ReplaceAll(ts.ReadFile(args[0]), args[1], strings.ReplaceAll(args[2], `\n`, "\n"))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}

// expectStatus is "status N ARG...", which runs memref-lsp and expects that exit status.
func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	status, err := 0, ts.Exec("memref-lsp", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d", status)
	}
}

func inUTF16(order unicode.Endianness) func(string) string {
	return func(text string) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text) // all text can be encoded
		return encoded
	}
}

var savedForms = map[string]func(string) string{
	"crlf":     strings.NewReplacer("\n", "\r\n").Replace,
	"cr":       strings.NewReplacer("\n", "\r").Replace,
	"bom":      func(text string) string { return "\uFEFF" + text },
	"unended":  strings.TrimSpace,
	"utf-16le": inUTF16(unicode.LittleEndian),
	"utf-16be": inUTF16(unicode.BigEndian),
	"latin-1":  strings.NewReplacer("ï", "\xef", "ö", "\xf6").Replace,
}

// saveAs is "save FROM TO FORM...", which writes a file as some editor would.
func saveAs(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	for _, form := range args[2:] {
		text = savedForms[form](text)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(text), 0o666))
}

func TestATerminatedServerRemovesItsPreviews(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGTERM")
	}
	temporary := t.TempDir()
	server := exec.Command("memref-lsp", "--stdio", "--clientProcessId=1")
	server.Env = append(os.Environ(), "TMPDIR="+temporary)
	in, _ := server.StdinPipe()
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	client := lsptest.Connect(t, out, in)
	client.Initialize(lsptest.Object{})
	client.Open("file:///a.mlir", "func.func private @f()")
	argument := lsptest.Object{"uri": "file:///a.mlir", "target": "llvm"}
	client.Call(
		"workspace/executeCommand",
		lsptest.Object{"command": "memref.openLowering", "arguments": []any{argument}},
	)
	before, _ := os.ReadDir(temporary)
	err := errors.Join(server.Process.Signal(syscall.SIGTERM), server.Wait())
	if after, _ := os.ReadDir(temporary); err != nil || len(before) != 1 || len(after) != 0 {
		t.Errorf("it ends with %v, and leaves %v of %v", err, after, before)
	}
}
