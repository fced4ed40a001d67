package lint

import (
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/google/go-cmp/cmp"

	"memref-lsp/analysis"
	"memref-lsp/parser/source"
)

const callChain = `memref.global constant @table : memref<4xf32> = dense<1.0>
func.func @leaf(%b: memref<4xf32>, %x: f32) {
  // comment
  affine.store %x, %b[0] : memref<4xf32>
  return
}
func.func @middle(%b: memref<4xf32>, %x: f32) {
  call @leaf(%b, %x) : (memref<4xf32>, f32) -> ()
  return
}
func.func @top(%x: f32) {
  %b = memref.get_global @table : memref<4xf32>
  call @middle(%b, %x) : (memref<4xf32>, f32) -> ()
  return
}
func.func @apart() {
  return
}
`

// checkedAnew runs the checks, compares their findings with those of a first run, and counts the functions checked.
func checkedAnew(t *testing.T, snapshot *analysis.Snapshot) int {
	t.Helper()
	r := newRun(t.Context(), snapshot)
	got, _ := r.checkFile()
	want, _ := Run(t.Context(), analysis.New(snapshot.Text.String()))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s\nin\n%s", diff, snapshot.Text)
	}
	return r.checked
}

func TestAnEditChecksOnlyTheFunctionsThatItChanges(t *testing.T) {
	for _, edit := range []struct {
		what, old, text string
		checked         int
	}{
		{"a line that moves all below it", "comment", "comment\n\n", 1},
		{"another element, and so the same summary", "%b[0]", "%b[3]", 1},
		{"a summary that reaches the top", "affine.store %x, %b[0]", "memref.dealloc %b", 3},
		{"a summary that only the caller passes on", "call @leaf", "// call @leaf", 2},
		{"a global", "global constant", "global", 1},
	} {
		before := analysis.New(callChain)
		if first := checkedAnew(t, before); first != 4 {
			t.Fatalf("the first run checks %d functions", first)
		}
		start := strings.Index(callChain, edit.old)
		after := before.Edit(source.Edit{Span: source.Span{Start: start, End: start + len(edit.old)}, Text: edit.text})
		if checked := checkedAnew(t, after); checked != edit.checked {
			t.Errorf("%s: %d functions are checked, not %d", edit.what, checked, edit.checked)
		}
	}
}

func TestTheCacheKeepsNoOldVersionAlive(t *testing.T) {
	snapshot := analysis.New(callChain)
	checkedAnew(t, snapshot)
	at := strings.Index(callChain, "affine.store")
	oldVersion := weak.Make(snapshot)
	oldOp := weak.Make(snapshot.OpAt(strings.Index(callChain, "call @middle")))
	oldSyntax := weak.Make(snapshot.OpAt(at).Parent().Node)

	snapshot = snapshot.Edit(source.Edit{Span: source.Span{Start: at, End: at}, Text: "// "})
	checkedAnew(t, snapshot)
	runtime.GC()
	if oldVersion.Value() != nil || oldOp.Value() != nil || oldSyntax.Value() != nil {
		t.Errorf("still alive: snapshot %p, op %p, syntax %p", oldVersion.Value(), oldOp.Value(), oldSyntax.Value())
	}
	runtime.KeepAlive(snapshot)
}

func TestFindingsAfterEditsEqualFreshOnes(t *testing.T) {
	text, err := os.ReadFile("../../testdata/check/lint/calls.mlir")
	if err != nil {
		t.Fatal(err)
	}
	random, snapshot := rand.New(rand.NewPCG(1, 2)), analysis.New(string(text))
	for range 60 {
		line := snapshot.Text.LineAround(random.IntN(len(text)))
		cut := source.Span{Start: line.Start, End: line.Start + random.IntN(2)*line.Len()}
		undo := source.Edit{Span: source.Span{Start: cut.Start, End: cut.Start + 1}, Text: snapshot.Text.Slice(cut)}
		snapshot = snapshot.Edit(source.Edit{Span: cut, Text: "\n"})
		checkedAnew(t, snapshot)
		snapshot = snapshot.Edit(undo)
		checkedAnew(t, snapshot)
	}
}
