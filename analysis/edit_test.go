package analysis_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/oracle"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

func TestMain(m *testing.M) { oracle.Main(m) }

const cases = "../testdata/check"

// outline prints all that can be observed of a snapshot.
func outline(s *analysis.Snapshot) (lines []string) {
	for _, section := range s.Sections {
		for op := range section.Root.Walk() {
			results := ir.ValueTypes(op.Results)
			lines = append(lines, fmt.Sprint(op.Name(), op.Span(), op.Node.Form, op.Node.Pieces, results))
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
	"", "", "", " ", "\n", "{", "}", "(", ")", "[", "]", "<", ">", `"`, ",", ":", "=", "%", "%i", "x", "1", "?", "//",
	"^bb1:", "@f", "loc", "\n// -----\n", "acme.op", "{-#", "%c0 = arith.constant 0 : i32\n", "acme.op %i {\n}\n",
	"scf.execute_region {\n", "}\n", "!t = i1\n", "func.func @g() {\n",
}

// below draws a number evenly. Rapid favours small ones, which would keep edits near the top.
func below(t *rapid.T, limit int) int {
	return int(rapid.Uint32().Draw(t, "number") * 2654435761 >> 8 % uint32(limit))
}

func randomEdit(t *rapid.T, text *source.Text) source.Edit {
	at := below(t, text.Len()+1)
	line := text.LineAround(at)
	switch below(t, 8) {
	case 0:
		return source.Edit{Span: line}
	case 1:
		other := text.LineAround(below(t, text.Len()+1))
		return source.Edit{Span: source.Span{Start: line.Start, End: line.Start}, Text: text.Slice(other) + "\n"}
	case 2, 3:
		return swapOfTokens(t, text.String())
	case 4:
		// The line before a brace is a header.
		if brace := strings.Index(text.String()[at:], " {\n"); brace >= 0 {
			at += brace - below(t, min(brace, 12)+1)
		}
	}
	end := min(at+rapid.IntRange(0, 3).Draw(t, "cut"), text.Len())
	return source.Edit{Span: source.Span{Start: at, End: end}, Text: keystrokes[below(t, len(keystrokes))]}
}

// swapOfTokens writes a name, a word or a number in place of another, which mostly leaves the syntax right.
func swapOfTokens(t *rapid.T, text string) source.Edit {
	var tokens []lex.Token
	l := lex.Lexer{Src: text}
	for token := l.Next(); token.Kind != lex.EOF; token = l.Next() {
		if token.Kind != lex.Punct {
			tokens = append(tokens, token)
		}
	}
	if len(tokens) == 0 {
		return source.Edit{}
	}
	replaced := tokens[below(t, len(tokens))]
	tokens = slices.DeleteFunc(tokens, func(token lex.Token) bool { return token.Kind != replaced.Kind })
	return source.Edit{Span: replaced.Span(), Text: tokens[below(t, len(tokens))].Text}
}

func TestEditEqualsFreshAnalysis(t *testing.T) {
	texts := oracle.Sections(t, cases)
	usual := parser.ChunkWidth
	defer func() { parser.ChunkWidth = usual }()
	rapid.Check(t, func(t *rapid.T) {
		for range 8 {
			// With narrow chunks, a small file meets all that is done for large ones.
			parser.ChunkWidth = []int{16, 64, 256, usual}[below(t, 4)]
			editAtRandom(t, analysis.New(texts[below(t, len(texts))]))
		}
	})
}

func editAtRandom(t *rapid.T, snapshot *analysis.Snapshot) {
	var undos []source.Edit
	for range 6 {
		if last := len(undos) - 1; last >= 0 && below(t, 2) == 0 {
			snapshot = editAndCompare(t, snapshot, undos[last])
			undos = undos[:last]
			continue
		}
		edit := randomEdit(t, snapshot.Text)
		inserted := source.Span{Start: edit.Span.Start, End: edit.Span.Start + len(edit.Text)}
		undos = append(undos, source.Edit{Span: inserted, Text: snapshot.Text.Slice(edit.Span)})
		snapshot = editAndCompare(t, snapshot, edit)
	}
}

// TestManyEditsOfALongRegion edits more chunks than the index of names can set aside.
func TestManyEditsOfALongRegion(t *testing.T) {
	usual := parser.ChunkWidth
	defer func() { parser.ChunkWidth = usual }()
	parser.ChunkWidth = 64
	const values = 120
	var text strings.Builder
	text.WriteString("func.func @f(%v0: i1) {\n")
	for n := range values {
		fmt.Fprintf(&text, "  %%v%d = arith.andi %%v%d, %%v0 : i1\n", n+1, n)
	}
	snapshot, random := analysis.New(text.String()+"  return\n}\n"), rand.New(rand.NewPCG(1, 1))
	for range 150 {
		typed := fmt.Sprintf("  %%v%d = arith.ori %%v%d, %%v0 : i1", random.IntN(values), random.IntN(values))
		line := snapshot.Text.Line(1 + random.IntN(values))
		snapshot = editAndCompare(t, snapshot, source.Edit{Span: line, Text: typed})
	}
}

func editAndCompare(t rapid.TB, before *analysis.Snapshot, edit source.Edit) *analysis.Snapshot {
	after := before.Edit(edit)
	fresh, incremental := outline(analysis.New(after.Text.String())), outline(after)
	if !slices.Equal(fresh, incremental) {
		t.Fatalf("with chunks of %d, after %#v on\n%s\n(-fresh +incremental):\n%s",
			parser.ChunkWidth, edit, before.Text, cmp.Diff(fresh, incremental))
	}
	return after
}

func TestEditKeepsTheOpsThatItDoesNotTouch(t *testing.T) {
	loads := strings.Repeat("  memref.load %m[] : memref<f32>\n", 1000)
	text := "func.func @f(%m: memref<f32>) {\n" + loads + "  return\n}\n"
	before := analysis.New(text)
	kept := map[any]bool{}
	for op := range before.Sections[0].Body().OpAt(0).Walk() {
		kept[op.Node] = true
	}
	for typed, c := range map[string]struct {
		at   int
		want []string
	}{
		"%m": {before.Text.Line(500).Start + len("  memref.load %m["), []string{"func.func", "memref.load"}},
		"  scf.execute_region {\n": {
			before.Text.Line(100).Start, []string{"func.func", "memref.load", "scf.execute_region"},
		},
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
