package llvm_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/lower"
	"memref-lsp/lower/listing"
	"memref-lsp/lower/marktest"
	"memref-lsp/parser/source"
)

func TestMain(m *testing.M) { oracle.Main(m) }

func cases(t testing.TB) map[string]string { return marktest.Cases(t, "../../testdata/llvm/*.mlir") }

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
	for _, m := range marktest.Marks(text, "options") {
		if request.BarePointers = strings.Contains(m.Text, "bare-pointers"); request.BarePointers {
			passes["convert-func-to-llvm"] = "use-bare-ptr-memref-call-conv"
		}
		if request.AlignedAlloc = strings.Contains(m.Text, "aligned-alloc"); request.AlignedAlloc {
			passes["finalize-memref-to-llvm"] = "use-aligned-alloc"
		}
		if strings.Contains(m.Text, "index-32") {
			request.IndexWidth = 32 // upstream runs at 64, which must print the same
		}
	}
	return request, passes
}

func TestNotesGapsAndHovers(t *testing.T) {
	for name, text := range cases(t) {
		t.Run(name, func(t *testing.T) {
			request, _ := options(text)
			marktest.CheckNotes(t, text, lowered(t, text, request).Notes, marktest.Marks(text, "gap"), marktest.Marks(text, "note"))
			lines := source.NewText(text)
			for _, m := range marktest.Marks(text, "emits") {
				request.Span = lines.Line(m.Line)
				if alone := lowered(t, text, request).Text(); !strings.Contains(alone, m.Text) {
					t.Errorf("line %d: no %q in\n%s", m.Line+1, m.Text, alone)
				}
			}
		})
	}
}

func TestBothFormsRunAsUpstreamsDo(t *testing.T) {
	oracle.Need(t, "mlir-opt-22")
	for name, text := range cases(t) {
		if len(marktest.Marks(text, "gap")) > 0 {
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
			for _, m := range marktest.Marks(text, "prints") {
				want = append(want, strings.Fields(m.Text)...)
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
