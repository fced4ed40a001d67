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
		if strings.Contains(m.Text, "bare-pointers") {
			request.BarePointers = true
			passes["convert-func-to-llvm"] = "use-bare-ptr-memref-call-conv"
		}
		if strings.Contains(m.Text, "aligned-alloc") {
			request.AlignedAlloc = true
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
			said := lowered(t, text, request).Notes
			marktest.CheckNotes(t, text, said, marktest.Marks(text, "gap"), marktest.Marks(text, "note"))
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

// program is a case without gaps, as LLVM IR from each source.
type program struct {
	name, text string
	forms      map[string]string // ours, by the value of --emit
	upstream   string            // "" if the case does not run, or says itself what it prints
}

// programs lowers all cases, and starts upstream's tools only once for most of them.
func programs(t *testing.T) (all []*program) {
	var inDialect, plainTexts []string
	var plain []*program // those that upstream lowers with no options
	for name, text := range cases(t) {
		if len(marktest.Marks(text, "gap")) > 0 {
			continue
		}
		request, passes := options(text)
		p := &program{name: name, text: text, forms: map[string]string{"ir": lowered(t, text, request).Text()}}
		all = append(all, p)
		request.Emit = "mlir"
		inDialect = append(inDialect, lowered(t, text, request).Text())
		switch {
		case !p.runs() || p.markedOutput() != nil:
		case len(passes) > 0:
			p.upstream = oracle.UpstreamLLVM(t, text, passes)
		default:
			plain = append(plain, p)
			plainTexts = append(plainTexts, text)
		}
	}
	for i, ir := range oracle.TranslateEach(t, inDialect) {
		all[i].forms["mlir"] = ir
	}
	for i, ir := range oracle.UpstreamLLVMOfEach(t, plainTexts, nil) {
		plain[i].upstream = ir
	}
	return all
}

func (p *program) runs() bool { return strings.Contains(p.text, "@main(") }

func (p *program) markedOutput() (words []string) {
	for _, m := range marktest.Marks(p.text, "prints") {
		words = append(words, strings.Fields(m.Text)...)
	}
	return words
}

// printedBy runs LLVM IR, which lli verifies first.
func printedBy(t *testing.T, ir string) []string { return strings.Fields(oracle.Execute(t, ir, "-O0")) }

func TestBothFormsRunAsUpstreamsDo(t *testing.T) {
	for _, p := range programs(t) {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			if !p.runs() {
				oracle.Run(t, p.forms["ir"], "opt-22", "-passes=verify", "-disable-output")
				return
			}
			want := p.markedOutput()
			if want == nil {
				want = printedBy(t, p.upstream)
			}
			if len(want) == 0 {
				t.Fatal("the program prints nothing")
			}
			for form, ir := range p.forms {
				if diff := cmp.Diff(want, printedBy(t, ir)); diff != "" {
					t.Errorf("--emit %s (-want +got):\n%s", form, diff)
				}
			}
		})
	}
}

func TestAFunctionIsFoundInAWrapper(t *testing.T) {
	out := lowered(t, cases(t)["wrappers.mlir"], lower.Request{Func: "generic"}).Text()
	if strings.Count(out, "define ") != 1 || !strings.Contains(out, "define float @generic(") {
		t.Errorf("got\n%s", out)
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
