package interp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"memref-lsp/analysis/oracle"
	"memref-lsp/lower"
	"memref-lsp/lower/marktest"
)

// compiled returns what a program prints when the LLVM target has lowered it.
func compiled(t *testing.T, text string) string {
	t.Helper()
	lowered, err := lower.Lower(t.Context(), valid(t, text), lower.Request{})
	if err != nil || lowered.HasGaps() {
		t.Fatalf("it is not lowered: %v %v", err, lowered.Notes)
	}
	return oracle.Execute(t, lowered.Text()+roundedOnce(lowered.Text()), "-O0")
}

// roundedOnce defines functions of libm for float by those for double.
// Otherwise their last bit is the C library's choice.
func roundedOnce(module string) (definitions string) {
	for name := range strings.FieldsSeq("sin cos exp log atan2 pow") {
		if strings.Contains(module, "@"+name+"f(") || strings.Contains(module, "@"+name+"(") {
			continue
		}
		definitions += fmt.Sprintf(`
			declare double @%[1]s(double, double)
			define float @%[1]sf(float %%x, float %%y) nobuiltin {
			  %%a = fpext float %%x to double
			  %%b = fpext float %%y to double
			  %%wide = call double @%[1]s(double %%a, double %%b) nobuiltin
			  %%result = fptrunc double %%wide to float
			  ret float %%result
			}`, name)
	}
	return definitions + `
		define void @sincosf(float %x, ptr %sine, ptr %cosine) nobuiltin {
		  %s = call float @sinf(float %x, float %x) nobuiltin
		  %c = call float @cosf(float %x, float %x) nobuiltin
		  store float %s, ptr %sine
		  store float %c, ptr %cosine
		  ret void
		}`
}

func expectSame(t *testing.T, judge, want, got string) {
	t.Helper()
	if want == "" {
		t.Fatalf("%s prints nothing", judge)
	}
	if diff := cmp.Diff(strings.Split(want, "\n"), strings.Split(got, "\n")); diff != "" {
		t.Errorf("(-%s +interpreted):\n%.3000s", judge, diff)
	}
}

// beyondRun are the cases whose types cannot be run: an index of 32 bits, and floats of more than 64.
var beyondRun = []string{"index-32.mlir", "wide-floats.mlir"}

// The cases of the LLVM target have a program for each of its rules.
func TestTheCasesOfTheLLVMTargetPrintTheSame(t *testing.T) {
	for name, text := range marktest.Cases(t, "../../testdata/llvm/*.mlir") {
		if !strings.Contains(text, "@main(") || len(texts(text, "gap")) > 0 || slices.Contains(beyondRun, name) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			expectSame(t, "compiled", compiled(t, text), printed(t, text))
		})
	}
}

func TestTheRunnersFunctionsPrintAsTheLibrariesDo(t *testing.T) {
	for _, text := range marktest.Cases(t, "../../testdata/run/compared/*.mlir") {
		expectSame(t, "upstream", oracle.Execute(t, oracle.UpstreamLLVM(t, text, nil)), printed(t, text))
	}
}

func TestRandomProgramsPrintWhatBothLoweringsDo(t *testing.T) {
	const functions = 40
	var text, calls strings.Builder
	for seed := range uint64(functions) {
		text.WriteString(newProgram(seed, false).function(fmt.Sprint("f", seed)))
		fmt.Fprintf(&calls, "func.call @f%d() : () -> ()\n", seed)
	}
	program := text.String() + "func.func @main() {\n" + calls.String() + "return\n}\n"
	got := printed(t, program)
	expectSame(t, "compiled", compiled(t, program), got)
	expectSame(t, "upstream", oracle.Execute(t, oracle.UpstreamLLVM(t, program, nil), "-O0"), got)
}
