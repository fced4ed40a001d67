package analysis_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/parser/source"
)

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// Each version has a type that no other has. Whatever remembered one with its text or its tree would soon show.
func TestEarlierVersionsAreFreed(t *testing.T) {
	const rounds, mostBytesPerRound = 300, 2 << 10
	snapshot := analysis.New(oracle.Generate("one", 2000))
	text := snapshot.Text.String()
	typeAndUndo := func(at int, typed string) {
		snapshot = snapshot.Edit(source.Edit{Span: source.Span{Start: at, End: at}, Text: typed})
		snapshot = snapshot.Edit(source.Edit{Span: source.Span{Start: at, End: at + len(typed)}})
	}
	var before int
	for n := range rounds {
		typeAndUndo(strings.Index(text, "%size"), fmt.Sprintf("%%more: memref<%dxf32>, ", n))
		typeAndUndo(strings.Index(text, "%add70"), "scf.execute_region { ")
		typeAndUndo(0, fmt.Sprintf("!t = memref<%dxf33> ", n))
		if n == 0 {
			before = liveBytes()
		}
	}
	if grown := liveBytes() - before; grown > rounds*mostBytesPerRound {
		t.Errorf("%d rounds of edits left %d bytes behind", rounds, grown)
	}
	runtime.KeepAlive(snapshot)
}
