package analysis_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/oracle"
	"memref-lsp/parser/source"
)

func TestMain(m *testing.M) { oracle.Main(m) }

const cases = "../testdata/check"

// outline prints all that can be observed of a snapshot.
func outline(s *analysis.Snapshot) (lines []string) {
	for _, section := range s.Sections {
		for op := range section.Root.Walk() {
			lines = append(lines, fmt.Sprint(op.Name(), op.Span(), op.Node.Form, op.Node.Pieces, ir.ValueTypes(op.Results)))
			for _, region := range op.Regions {
				lines = append(lines, fmt.Sprint(region.Span(), len(region.Blocks)))
			}
		}
	}
	for _, d := range s.Diagnostics() {
		lines = append(lines, fmt.Sprint(*d))
	}
	return lines
}

var keystrokes = []string{
	"", "", "", " ", "\n", "{", "}", "(", ")", "[", "]", "<", ">", `"`, ",", ":", "=", "%", "%i", "x", "1", "?", "//", "^bb1:",
	"@f", "loc", "\n// -----\n", "acme.op", "{-#", "%c0 = arith.constant 0 : i32\n", "acme.op %i {\n}\n",
}

func randomEdit(t *rapid.T, text *source.Text) source.Edit {
	// Rapid favours small numbers, which would keep edits near the top.
	place := func() int { return int(rapid.Uint32().Draw(t, "place") * 2654435761 >> 8 % uint32(text.Len()+1)) }
	at := place()
	line := text.LineAround(at)
	switch rapid.IntRange(0, 5).Draw(t, "kind") {
	case 0:
		return source.Edit{Span: line}
	case 1:
		return source.Edit{Span: source.Span{Start: line.Start, End: line.Start}, Text: text.Slice(text.LineAround(place())) + "\n"}
	}
	end := min(at+rapid.IntRange(0, 3).Draw(t, "cut"), text.Len())
	return source.Edit{Span: source.Span{Start: at, End: end}, Text: rapid.SampledFrom(keystrokes).Draw(t, "typed")}
}

func TestEditEqualsFreshAnalysis(t *testing.T) {
	texts := oracle.Sections(t, cases)
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			snapshot := analysis.New(texts[int(rapid.Uint32().Draw(t, "sample")*2654435761>>8)%len(texts)])
			for range 4 {
				before, edit := snapshot, randomEdit(t, snapshot.Text)
				snapshot = editAndCompare(t, snapshot, edit)
				if rapid.Bool().Draw(t, "undo") {
					inserted := source.Span{Start: edit.Span.Start, End: edit.Span.Start + len(edit.Text)}
					snapshot = editAndCompare(t, snapshot, source.Edit{Span: inserted, Text: before.Text.Slice(edit.Span)})
				}
			}
		}
	})
}

// TestManyEditsOfALongRegion reaches the patches that only long lists of nodes get.
func TestManyEditsOfALongRegion(t *testing.T) {
	text := "func.func @f(%c: i1) {\n" + strings.Repeat("  scf.if %c {\n    cf.assert %c, \"first\"\n\n  }\n", 70) + "  return\n}\n"
	rapid.Check(t, func(t *rapid.T) {
		snapshot := analysis.New(text)
		for range 24 {
			line := snapshot.Text.Line(3 + 4*int(rapid.Uint32().Draw(t, "op")*2654435761>>8%70))
			typed := rapid.SampledFrom([]string{"", `    cf.assert %c, "a longer one"`, `    cf.assert %gone, ""`}).Draw(t, "typed")
			snapshot = editAndCompare(t, snapshot, source.Edit{Span: line, Text: typed})
		}
		editAndCompare(t, snapshot, randomEdit(t, snapshot.Text))
	})
}

func editAndCompare(t rapid.TB, before *analysis.Snapshot, edit source.Edit) *analysis.Snapshot {
	after := before.Edit(edit)
	if fresh, incremental := outline(analysis.New(after.Text.String())), outline(after); !slices.Equal(fresh, incremental) {
		t.Fatalf("after %#v on\n%s\n(-fresh +incremental):\n%s", edit, before.Text, cmp.Diff(fresh, incremental))
	}
	return after
}

func TestEditKeepsTheOpsThatItDoesNotTouch(t *testing.T) {
	text := "func.func @f(%m: memref<f32>) {\n" + strings.Repeat("  memref.load %m[] : memref<f32>\n", 1000) + "  return\n}\n"
	before := analysis.New(text)
	kept := map[any]bool{}
	for op := range before.Sections[0].Body().OpAt(0).Walk() {
		kept[op.Node] = true
	}
	for typed, c := range map[string]struct {
		at   int
		want []string
	}{
		"%m":                       {before.Text.Line(500).Start + len("  memref.load %m["), []string{"func.func", "memref.load"}},
		"  scf.execute_region {\n": {before.Text.Line(100).Start, []string{"func.func", "memref.load", "scf.execute_region"}},
	} {
		after := editAndCompare(t, before, source.Edit{Span: source.Span{Start: c.at, End: c.at}, Text: typed})
		var fresh []string
		for op := range after.Sections[0].Body().OpAt(0).Walk() {
			if !kept[op.Node] {
				fresh = append(fresh, op.Name())
			}
		}
		if diff := cmp.Diff(c.want, fresh); diff != "" {
			t.Errorf("after %q: %s", typed, diff)
		}
	}
}

// The last op of a region that the text leaves open is reused, and must not move the error after it.
func TestEditBeforeAnUnfinishedOp(t *testing.T) {
	before := analysis.New("func.func @f(%c: i1) {\n\n  scf.while : () -> () {\n    scf.condition(%c) %c : i1\n")
	editAndCompare(t, before, source.Edit{Span: before.Text.Line(1), Text: "  cf.assert %c, \"\""})
	editAndCompare(t, before, source.Edit{Text: "{"})
}
