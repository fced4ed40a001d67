package cli

import (
	"strings"
	"testing"
)

func TestColoursAndSummary(t *testing.T) {
	all := []placed{
		{File: "a\x1b.mlir", Severity: "error", Code: "syntax", Message: "wrong", excerpt: "x\n^"},
		{Severity: "warning"}, {Severity: "warning"},
	}
	var out strings.Builder
	printPainted(&out, all[:1], palette{"error": "31"})
	if want := "a\uFFFD.mlir:0:0: \x1b[31merror:\x1b[0m wrong [syntax]\nx\n\x1b[31m^\x1b[0m\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
	if got, want := summary(2, all, nil), "Checked 2 files: 1 error, 2 warnings."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
