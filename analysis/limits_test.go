package analysis_test

import (
	"fmt"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/report"
)

func nested(open, inner, closing string) string {
	return strings.Repeat(open, 5000) + inner + strings.Repeat(closing, 5000)
}

func TestRefusalsNameTheirCause(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"regions":      {nested("module {", "", "}"), "1000 deep"},
		"types":        {"!t = " + nested("tuple<", "i1", ">"), "1000 deep"},
		"attributes":   {"#a = " + nested("[", "1", "]"), "1000 deep"},
		"expressions":  {"#m = affine_map<(d) -> " + nested("(", "d", ")") + ">", "1000 deep"},
		"tokens":       {"#m = affine_map<(d) -> (" + strings.Repeat("d + ", 300_000) + "d)>", "500000 tokens"},
		"results":      {`%r:99999999999 = "a.b"() : () -> ()`, "65536"},
		"digits":       {"#a = " + strings.Repeat("9", 20_000), "10000 digits"},
		"size":         {strings.Repeat(" ", analysis.MaxSize+1), "256 MiB"},
		"colour codes": {"\x1b[32mmodule {}", "colour code"},
		"hard space":   {"module\u00a0{}", "U+00A0"},
	} {
		found := analysis.New(test.text).Diagnostics()
		if len(found) == 0 || !strings.Contains(found[0].Message, test.want) {
			t.Errorf("%s: no %q first in %v", name, test.want, found)
		}
	}
}

func TestDiagnosticsAreCappedWithACount(t *testing.T) {
	found := report.Quick(analysis.New(strings.Repeat("memref.lod\n", 1234)), report.Options{})
	if len(found) != 1001 || !strings.Contains(found[1000].Message, "234 more") {
		t.Errorf("got %d, the last of them %q", len(found), found[len(found)-1].Message)
	}
}

func TestLongListsOfArguments(t *testing.T) {
	var arguments strings.Builder
	for i := range 500 {
		fmt.Fprintf(&arguments, "%%a%d: i%d, ", i, i+1)
	}
	const body = "{\n arith.addi %a7, %a7 : i8\n arith.addi %a499, %a499 : i1\n return\n}"
	found := analysis.New("func.func @f(" + arguments.String() + "%a7: f32) " + body).Diagnostics()
	if len(found) < 2 || found[0].Code != analysis.CodeRedefined ||
		!strings.Contains(found[1].Message, "%a499 has type i500") {
		t.Errorf("got %v", found)
	}
}
