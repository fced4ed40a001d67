package llvm_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/lower"
	"memref-lsp/lower/listing"
	"memref-lsp/parser/source"
)

func TestMain(m *testing.M) { oracle.Main(m) }

// mark is described in testdata/llvm/README.md.
type mark struct {
	line int
	text string
}

func marks(text, kind string) (found []mark) {
	pattern := regexp.MustCompile(`// ` + kind + `: (.*?)\s*(?:// |$)`)
	for line, row := range strings.Split(text, "\n") {
		if m := pattern.FindStringSubmatch(row); m != nil {
			found = append(found, mark{line, m[1]})
		}
	}
	return found
}

func cases(t testing.TB) map[string]string {
	paths, _ := filepath.Glob("../../testdata/llvm/*.mlir")
	all := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[filepath.Base(path)] = string(text)
	}
	return all
}

func lowered(t testing.TB, text string, request lower.Request) *listing.Listing {
	t.Helper()
	snapshot := analysis.New(text)
	for _, d := range snapshot.Diagnostics() {
		if analysis.IsError(d) && !strings.Contains(text, "// gap: it has an error") {
			t.Fatalf("line %d: %s", snapshot.Text.LineOf(d.Span.Start)+1, d.Message)
		}
	}
	out, err := lower.Lower(t.Context(), snapshot, request)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// options returns a case's options as a request, and as options of upstream's passes.
func options(text string) (request lower.Request, passes map[string]string) {
	passes = map[string]string{}
	for _, m := range marks(text, "options") {
		if request.BarePointers = strings.Contains(m.text, "bare-pointers"); request.BarePointers {
			passes["convert-func-to-llvm"] = "use-bare-ptr-memref-call-conv"
		}
		if request.AlignedAlloc = strings.Contains(m.text, "aligned-alloc"); request.AlignedAlloc {
			passes["finalize-memref-to-llvm"] = "use-aligned-alloc"
		}
		if strings.Contains(m.text, "index-32") {
			request.IndexWidth = 32 // upstream runs at 64, which must print the same
		}
	}
	return request, passes
}

func TestNotesGapsAndHovers(t *testing.T) {
	for name, text := range cases(t) {
		t.Run(name, func(t *testing.T) {
			request, _ := options(text)
			lines, wanted := source.NewText(text), map[bool][]mark{true: marks(text, "gap"), false: marks(text, "note")}
			for _, d := range lowered(t, text, request).Notes {
				line, isGap := lines.LineOf(d.Span.Start), analysis.IsError(d)
				if i := slices.IndexFunc(wanted[isGap], func(m mark) bool { return m.line == line && strings.Contains(d.Message, m.text) }); i >= 0 {
					wanted[isGap] = slices.Delete(wanted[isGap], i, i+1)
				} else {
					t.Errorf("line %d: unexpected: %s", line+1, d.Message)
				}
			}
			for _, m := range append(wanted[true], wanted[false]...) {
				t.Errorf("line %d: nothing says %q", m.line+1, m.text)
			}
			for _, m := range marks(text, "emits") {
				request.Span = lines.Line(m.line)
				if alone := lowered(t, text, request).Text(); !strings.Contains(alone, m.text) {
					t.Errorf("line %d: no %q in\n%s", m.line+1, m.text, alone)
				}
			}
		})
	}
}

func TestBothFormsRunAsUpstreamsDo(t *testing.T) {
	oracle.Need(t, "mlir-opt-22")
	for name, text := range cases(t) {
		if len(marks(text, "gap")) > 0 {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			request, passes := options(text)
			forms := map[string]string{"ir": lowered(t, text, request).Text()}
			request.Emit = "mlir"
			forms["mlir"] = oracle.Translate(t, lowered(t, text, request).Text())
			oracle.Run(t, forms["ir"], "opt-22", "-passes=verify", "-disable-output")
			if !strings.Contains(text, "@main(") {
				return
			}
			var want []string
			for _, m := range marks(text, "prints") {
				want = append(want, strings.Fields(m.text)...)
			}
			if want == nil {
				want = strings.Fields(oracle.Execute(t, oracle.UpstreamLLVM(t, text, passes)))
			}
			if len(want) == 0 {
				t.Fatal("the program prints nothing")
			}
			for form, ir := range forms {
				if diff := cmp.Diff(want, strings.Fields(oracle.Execute(t, ir))); diff != "" {
					t.Errorf("--emit %s (-want +got):\n%s", form, diff)
				}
			}
		})
	}
}

func FuzzLower(f *testing.F) {
	for _, text := range cases(f) {
		f.Add(text, uint16(len(text)/2))
	}
	f.Fuzz(func(t *testing.T, text string, at uint16) {
		snapshot := analysis.New(text)
		line := snapshot.Text.LineAround(min(int(at), len(text)))
		for _, request := range []lower.Request{{}, {Emit: "mlir", BarePointers: true, IndexWidth: 32}, {Span: line}} {
			if _, err := lower.Lower(t.Context(), snapshot, request); err != nil {
				t.Fatal(err)
			}
		}
	})
}
