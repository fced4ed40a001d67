package lsp_test

import (
	"os"
	"testing"

	"go.lsp.dev/uri"

	"memref-lsp/lsp/lsptest"
)

type ran struct {
	Output, Text string
	Fault        *lsptest.Diagnostic
}

func (s *session) run(argument object) ran {
	s.t.Helper()
	return lsptest.Decode[ran](s.t, s.Call("workspace/executeCommand", command("memref.run", argument)))
}

func TestAFaultStandsUntilTheNextEditOrRun(t *testing.T) {
	s := open(t, kernel, nil)
	overrun := func() {
		got := s.run(object{"symbol": object{"name": "@get"}, "args": []string{"_", "4"}})
		if got.Fault == nil || got.Fault.Range.Start.Line != 2 {
			t.Fatalf("got %+v", got)
		}
		contains(t, got.Text, "kernel.mlir:3:8: error: memref.load reads %m[4]", "[out-of-bounds]")
		s.expect("2:7 out-of-bounds")
	}
	overrun()
	got := s.run(object{"args": []string{"[5, 6, 7, 8]", "2"}})
	if got.Fault != nil || got.Output != "result 0 : f32 = 7\n" {
		t.Errorf("got %+v", got)
	}
	s.expect()
	overrun()
	s.Edit(file, lsptest.On(1, 2, 2), " ")
	s.expect()
	wrong := command("memref.run", object{"args": []string{"3x3"}})
	contains(t, s.refuses("workspace/executeCommand", wrong, requestFailed), "%m")
}

func TestTheRunLensShowsTheOutputInAnyClient(t *testing.T) {
	s := open(t, kernel+"func.func @onTensors(%t: tensor<4xf32>) { return }\n", showsDocuments)
	var runs []object
	lenses := s.Call("textDocument/codeLens", lsptest.In(file))
	for _, lens := range lsptest.Decode[[]struct{ Command object }](t, lenses) {
		if lens.Command["title"] == "Run" {
			runs = append(runs, lens.Command)
		}
	}
	if len(runs) != 1 {
		t.Fatalf("the lenses are %v", runs)
	}
	s.Ask("workspace/executeCommand", runs[0])
	text, _ := os.ReadFile(lsptest.Decode[struct{ URI uri.URI }](t, s.Next("window/showDocument").Params).URI.FsPath())
	contains(t, text, "result 0 : f32 = 2\nNo fault in")
}

func TestARunShowsProgressAndCanBeCancelled(t *testing.T) {
	const endless = "func.func @main() {\n  cf.br ^loop\n^loop:\n  cf.br ^loop\n}\n"
	s := open(t, endless, object{"window": object{"workDoneProgress": true}})
	id := s.Ask("workspace/executeCommand", command("memref.run", object{}))
	create := s.Next("window/workDoneProgress/create")
	s.Answer(create, nil)
	contains(t, s.Next("$/progress").Params, `"begin"`)
	s.Notify("window/workDoneProgress/cancel", create.Params)
	if reply := s.Reply(id); reply.Error == nil || reply.Error.Code != cancelled {
		t.Errorf("got %+v", reply)
	}
}

func TestAClientWithToolsRunsTheFunctionAtItsCursor(t *testing.T) {
	const other = "func.func @main() {\n  vector.print str \"main\"\n  return\n}\n"
	s := open(t, other+kernel+"// the end\n", object{"experimental": object{"memrefTools": true}})
	contains(t, s.Call("textDocument/codeLens", lsptest.In(file)), `"memref.showRun"`)
	contains(t, s.run(object{"range": lines(6, 6)}).Output, "result 0 : f32 = 2")
	contains(t, s.run(object{"range": lines(9, 9)}).Output, "main")
}
