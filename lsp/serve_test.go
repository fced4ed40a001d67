package lsp_test

import (
	"fmt"
	"strings"
	"testing"

	"memref-lsp/internal/toolchain"
	"memref-lsp/lower"
	"memref-lsp/lsp/lsptest"
)

// The protocol's error codes.
const (
	invalidRequest  = -32600
	methodNotFound  = -32601
	invalidParams   = -32602
	notInitialized  = -32002
	cancelled       = -32800
	contentModified = -32801
	requestFailed   = -32803
)

func TestLifecycle(t *testing.T) {
	s := connect(t, toolchain.Toolchain{})
	s.refuses("textDocument/hover", lsptest.At(file, 0, 0), notInitialized)
	contains(t, s.Initialize(object{}), `"name":"memref-lsp"`, `"memref.lower"`, `"positionEncoding":"utf-16"`)
	s.refuses("initialize", object{"capabilities": object{}}, invalidRequest)
	s.Call("shutdown", nil)
	s.refuses("textDocument/hover", lsptest.At(file, 0, 0), invalidRequest)
	s.Notify("exit", nil)
	if err := <-s.ended; err != nil {
		t.Error(err)
	}
}

func TestExitWithoutShutdownIsAFault(t *testing.T) {
	s := open(t, kernel, nil)
	s.Notify("exit", nil)
	if err := <-s.ended; err == nil {
		t.Error("no error")
	}
}

func TestEndsWhenItsClientGoes(t *testing.T) {
	s := open(t, kernel, nil)
	s.Write("Content-Length: 100\r\n\r\n{")
	s.input.Close()
	if err := <-s.ended; err != nil {
		t.Error(err)
	}
}

func TestSurvivesBadMessages(t *testing.T) {
	s := open(t, kernel, nil)
	for _, raw := range []string{
		lsptest.Frame(`{"jsonrpc":`), lsptest.Frame(`{}`), lsptest.Frame(`[]`), lsptest.Frame(""),
		lsptest.Frame("\xff\xfe"),
		lsptest.Frame(`{"jsonrpc":"2.0","method":"$/unknown"}`),
		lsptest.Frame(`{"jsonrpc":"2.0","method":"textDocument/didOpen","params":7}`),
		lsptest.Frame(`{"jsonrpc":"2.0","method":"textDocument/didChange","params":{"textDocument":{"uri":"file:///other"}}}`),
		lsptest.Frame(`{"jsonrpc":"2.0","method":"$/cancelRequest","params":{"id":[]}}`),
		lsptest.Frame(`{"jsonrpc":"2.0","id":999,"result":null}`),
		"Content-Length: many\r\n\r\n", "Content-Length: 2\r\n\r\n{} and more", "noise\r\n\r\n",
	} {
		s.Write(raw)
		contains(t, s.hover(2, 8), "getelementptr")
	}
	s.refuses("acme/unknown", object{}, methodNotFound)
	s.refuses("textDocument/hover", lsptest.At("file:///other", 0, 0), invalidParams)
}

func TestRefusesAMessagePastTheLimit(t *testing.T) {
	const mebibytes = 513
	s, filler := open(t, kernel, nil), strings.Repeat(" ", 1<<20)
	s.Write(fmt.Sprintf("Content-Length: %d\r\n\r\n", mebibytes<<20))
	contains(t, s.Next("window/showMessage").Params, "limit of 512 MiB")
	for range mebibytes {
		s.Write(filler)
	}
	contains(t, s.hover(2, 8), "getelementptr")
}

// TestBurst is for the race detector, and holds that each request sees the version that was sent before it.
func TestBurst(t *testing.T) {
	s := open(t, kernel, nil)
	var hovers, others []int
	name := "get"
	for n := range 300 {
		next := fmt.Sprint("f", n, "_")
		s.Edit(file, lsptest.On(0, 11, 11+len(name)), next)
		name = next
		hovers = append(hovers, s.Ask("textDocument/hover", lsptest.At(file, 0, 12)))
		others = append(others,
			s.Ask("workspace/executeCommand", command("memref.lower", object{"target": lower.Targets[n%3].Name})),
			s.Ask("textDocument/semanticTokens/full", lsptest.In(file)),
			s.Ask("textDocument/codeAction", lsptest.In(file, "range", lsptest.On(2, 0, 9), "context", object{})),
			s.Ask("textDocument/completion", lsptest.At(file, 2, 20)),
			s.Ask("textDocument/references", lsptest.At(file, 2, 20, "context", object{})))
		s.Notify("$/cancelRequest", object{"id": others[n*7%len(others)]})
		s.Notify("$/cancelRequest", object{"id": others[len(others)-5]})
		s.Notify("workspace/didChangeConfiguration",
			object{"settings": object{"llvm": object{"barePointers": n%2 == 0}}})
	}
	for n, id := range hovers {
		contains(t, s.Reply(id).Result, fmt.Sprint("@f", n, "_"))
	}
	for _, id := range others {
		if reply := s.Reply(id); reply.Error != nil && reply.Error.Code != cancelled {
			t.Error(reply.Error)
		}
	}
	s.expect()
}
