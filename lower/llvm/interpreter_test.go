package llvm_test

import (
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"memref-lsp/analysis"
	"memref-lsp/analysis/interp"
	"memref-lsp/analysis/oracle"
	"memref-lsp/lower"
)

// executed returns what a program prints when it is lowered. The interpreter must print the same.
func executed(t *testing.T, program string) string {
	t.Helper()
	printed := oracle.Execute(t, lowered(t, program, lower.Request{}).Text(), "-O0")
	snapshot := analysis.New(program)
	main, err := interp.Find(snapshot, "main")
	if err != nil {
		t.Fatal(err)
	}
	var interpreted strings.Builder
	request := interp.Request{Function: main, Stdout: &interpreted, Stderr: io.Discard}
	result, err := interp.Run(t.Context(), snapshot, request)
	if err != nil {
		t.Fatal(err)
	}
	if fault := result.Fault; fault != nil {
		line := snapshot.Text.Line(snapshot.Text.LineOf(fault.Span.Start))
		t.Fatalf("the interpreter stops: %s\n%s", fault.Message, snapshot.Text.Slice(line))
	}
	if diff := cmp.Diff(strings.Split(printed, "\n"), strings.Split(interpreted.String(), "\n")); diff != "" {
		t.Errorf("(-lowered +interpreted):\n%.2000s", diff)
	}
	return printed
}
