package lint

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/oracle"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

func TestForgettingDeadValuesChangesNoFinding(t *testing.T) {
	usual := parser.ChunkWidth
	defer func() { parser.ChunkWidth = usual }()
	for _, text := range oracle.Sections(t, "../../testdata/check/lint") {
		findingsWith := func(chunkWidth int) []*source.Diagnostic {
			parser.ChunkWidth = chunkWidth
			found, _ := Run(t.Context(), analysis.New(text))
			return found
		}
		if diff := cmp.Diff(findingsWith(usual), findingsWith(1)); diff != "" {
			t.Errorf("in\n%s\n(-remembering +forgetting):\n%s", text, diff)
		}
	}
}

func TestALongFunctionIsNotRememberedWhole(t *testing.T) {
	const lines = 10_000 // which define about 3,500 integers and memrefs
	text := oracle.Generate("one", lines)
	snapshot := analysis.New(text)
	p := newPass(newRun(t.Context(), snapshot), snapshot.OpAt(strings.Index(text, "func.func")))
	p.checkAll()
	if known := p.Forget(func(*ir.Value) bool { return false }); known == 0 || known > lines/10 {
		t.Errorf("%d values are known at the end", known)
	}
}
