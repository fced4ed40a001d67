package lint_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/lint"
	"memref-lsp/parser/source"
)

func read(t testing.TB, pattern string) (texts []string) {
	paths, _ := filepath.Glob("../../" + pattern)
	if len(paths) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	return texts
}

func run(t testing.TB, snapshot *analysis.Snapshot) []*source.Diagnostic {
	found, err := lint.Run(t.Context(), snapshot)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestEveryCheckHasCasesAndDocs(t *testing.T) {
	cases, docs := strings.Join(read(t, "testdata/check/lint/*.mlir"), ""), read(t, "docs/warnings.md")[0]
	for _, check := range lint.Checks {
		if !strings.Contains(cases, fmt.Sprintf("// want: %s %s", check.Severity, check.Code)) {
			t.Errorf("no case wants %s", check.Code)
		}
		if !strings.Contains(docs, fmt.Sprintf("### `%s`\n", check.Code)) {
			t.Errorf("docs/warnings.md lacks %s", check.Code)
		}
	}
}

func TestRunEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	found, err := lint.Run(ctx, analysis.New(longFunction("views", 10)))
	if !errors.Is(err, context.Canceled) || found != nil {
		t.Errorf("got %v, %v", found, err)
	}
}

// shapes are links of chains, from value N to value N+1, that end in a load from %mN at %iN.
var shapes = map[string]string{
	"arithmetic": "%iNEXT = arith.addi %iTHIS, %zero : index" +
		"  %mNEXT = memref.cast %m0 : memref<?xf32> to memref<?xf32>",
	"views": "%iNEXT = index.constant 8  %mNEXT = memref.cast %mTHIS : memref<?xf32> to memref<?xf32>",
	"loops": "%iNEXT = index.constant 8" +
		"  %mNEXT = scf.for %i = %zero to %i0 step %i0 iter_args(%m = %mTHIS) -> memref<?xf32> {" +
		" %x = memref.load %m[%i] : memref<?xf32>  scf.yield %m : memref<?xf32> }",
	"blocks": "%tTHIS = memref.alloc() : memref<f32>  memref.dealloc %tTHIS : memref<f32>" +
		"  cf.cond_br %c, ^exit, ^bTHIS(%iTHIS, %mTHIS : index, memref<?xf32>)" +
		"  ^bTHIS(%iNEXT: index, %mNEXT: memref<?xf32>):",
}

func longFunction(shape string, lines int) string {
	var text strings.Builder
	text.WriteString("func.func @f(%c: i1) {\n")
	text.WriteString("%zero = index.constant 0  %i0 = index.constant 8  %m0 = memref.alloca(%i0) : memref<?xf32>\n")
	for n := range lines {
		line := strings.ReplaceAll(shapes[shape], "THIS", fmt.Sprint(n))
		text.WriteString(strings.ReplaceAll(line, "NEXT", fmt.Sprint(n+1)) + "\n")
	}
	fmt.Fprintf(&text, "%%x = memref.load %%m%[1]d[%%i%[1]d] : memref<?xf32>\ncf.br ^exit\n^exit: return\n}\n", lines)
	return text.String()
}

func TestLongChainsAreFollowed(t *testing.T) {
	const lines = 3000
	for shape := range shapes {
		if got := warnedLines(t, longFunction(shape, lines)); !slices.Equal(got, []int{lines + 2}) {
			t.Errorf("%s: warnings on lines %v", shape, got)
		}
	}
}

func BenchmarkRun(b *testing.B) {
	for shape := range shapes {
		for _, lines := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(shape, "/", lines), func(b *testing.B) {
				snapshot := analysis.New(longFunction(shape, lines))
				b.ReportAllocs()
				for b.Loop() {
					snapshot.Memo.Clear() // or only the first run would do any work
					run(b, snapshot)
				}
			})
		}
	}
}

// FuzzRun holds that no text makes the analysis or a check crash, and that each warning has a place and a cause.
func FuzzRun(f *testing.F) {
	for _, text := range read(f, "testdata/check/*/*.mlir") {
		for section := range strings.SplitSeq(text, "// -----\n") {
			f.Add(section)
		}
	}
	for _, text := range read(f, "testdata/check/lint/*.mlir") {
		for function := range strings.SplitSeq(text, "\n\n") {
			f.Add(function)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		inText := source.Span{End: len(text)}.Contains
		for _, d := range run(t, analysis.New(text)) {
			lacksCause := d.Severity == source.Warning && len(d.Related) == 0
			noteIsOutside := slices.ContainsFunc(d.Related, func(r source.Related) bool { return !inText(r.Span) })
			if lacksCause || noteIsOutside || !inText(d.Span) || strings.Contains(d.Message, "%!") {
				t.Errorf("%+v", d)
			}
		}
	})
}
