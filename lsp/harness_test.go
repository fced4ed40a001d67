package lsp_test

import (
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"testing"

	"memref-lsp/internal/toolchain"
	"memref-lsp/lsp"
	"memref-lsp/lsp/lsptest"
)

type object = lsptest.Object

const (
	file = "file:///kernel.mlir"
	// kernel has a load at line 2, columns 7 to 18.
	kernel = `func.func @get(%m: memref<4xf32>, %i: index) -> f32 {
  // the element
  %x = memref.load %m[%i] : memref<4xf32>
  return %x : f32
}
`
)

// session is a server in this process, and its client.
type session struct {
	*lsptest.Client
	t     *testing.T
	input io.Closer
	ended chan error
}

// connect starts a server. The test fails if it logs a panic.
func connect(t *testing.T, programs toolchain.Toolchain) *session {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	s := &session{lsptest.Connect(t, clientIn, clientOut), t, clientOut, make(chan error, 1)}
	log := slog.New(slog.NewTextHandler(failWith{t}, &slog.HandlerOptions{Level: slog.LevelError}))
	go func() {
		s.ended <- lsp.Serve(t.Context(), serverIn, serverOut, lsp.Config{Programs: programs, Log: log})
		serverOut.Close()
	}()
	t.Cleanup(func() { clientOut.Close() })
	return s
}

type failWith struct{ t *testing.T }

func (f failWith) Write(p []byte) (int, error) {
	f.t.Errorf("the server logs: %s", p)
	return len(p), nil
}

// open starts a server with text as its file, and expects no diagnostics.
func open(t *testing.T, text string, capabilities object) *session {
	t.Helper()
	s := connect(t, toolchain.Toolchain{})
	s.Initialize(object{"capabilities": capabilities})
	s.Open(file, text)
	s.expect()
	return s
}

// expect takes the file's next diagnostics, and compares them as "line:column code".
func (s *session) expect(want ...string) {
	s.t.Helper()
	found := s.Diagnostics(file)
	var got []string
	for _, d := range found {
		got = append(got, fmt.Sprintf("%d:%d %v", d.Range.Start.Line, d.Range.Start.Character, d.Code))
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		s.t.Fatalf("got diagnostics %+v, want %v", found, want)
	}
}

func (s *session) hover(line, character int) string {
	s.t.Helper()
	return s.Call("textDocument/hover", lsptest.At(file, line, character))
}

// refuses expects a request to fail with a code, and returns the message.
func (s *session) refuses(method string, params any, code int) string {
	s.t.Helper()
	reply := s.Reply(s.Ask(method, params))
	if reply.Error == nil || reply.Error.Code != code {
		s.t.Fatalf("%s gives %s and %+v, want the error %d", method, reply.Result, reply.Error, code)
	}
	return reply.Error.Message
}

func command(name string, argument object) object {
	argument["uri"] = file
	return object{"command": name, "arguments": []any{argument}}
}

func contains[Text ~string | ~[]byte](t *testing.T, text Text, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(string(text), part) {
			t.Errorf("no %s in %s", part, text)
		}
	}
}

func example(t *testing.T) string {
	text, err := os.ReadFile("../testdata/examples/tile.mlir")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
