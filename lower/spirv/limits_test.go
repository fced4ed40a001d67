package spirv

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
	"memref-lsp/parser/source"
)

func TestLimitsAreGaps(t *testing.T) {
	doubling := "func.func private @f0(%m: memref<f32>) { return }\n" + list(generate(40, func(i int) string {
		call := fmt.Sprintf("call @f%d(%%m) : (memref<f32>) -> ()\n", i)
		return fmt.Sprintf("func.func private @f%d(%%m: memref<f32>) {\n%s%[2]sreturn\n}", i+1, call)
	}), "\n")
	cases := list(generate(1100, func(i int) string { return fmt.Sprintf("case %d { scf.yield }", i) }), "\n")
	for want, text := range map[string]string{
		"limit of 200000 ops": doubling,
		"1000 loops and branches": "func.func @f(%i: index) {\nscf.index_switch %i\n" + cases +
			"\ndefault {}\nreturn\n}",
		"255 parameters": "func.func @f(%v: vector<256x2xf32>) { return }",
		"limit of 65536 lanes": "func.func @f(%m: memref<8x16384xf32>, %i: index) {\n%v = vector.load %m[%i, " +
			"%i] : memref<8x16384xf32>, vector<8x16384xf32>\nreturn\n}",
		"printable text":       `func.func @"a\0Ab"() { return }`,
		"an array has at most": "func.func @f(%m: memref<65536x65536xf32>) { return }",
	} {
		notes := lowerText(t, text, plain, FormDialect).Notes
		says := func(d *source.Diagnostic) bool { return analysis.IsError(d) && strings.Contains(d.Message, want) }
		if !slices.ContainsFunc(notes, says) {
			t.Errorf("no gap says %q", want)
		}
	}
}

func TestAKernelWinsOverTheHostFunctionOfItsName(t *testing.T) {
	snapshot, out := analysis.New(kernel(1, "", "")+"func.func @main(%m: memref<*xf32>) { return }"), &listing.Listing{}
	err := Lower(t.Context(), flat.Job{Snapshot: snapshot, Section: snapshot.Sections[0], Func: "main", Out: out},
		plain)
	if err != nil || out.HasGaps() || strings.Count(out.Text(), "OpFunctionEnd") != 1 {
		t.Errorf("%v %v\n%s", err, out.Notes, out.Text())
	}
}
