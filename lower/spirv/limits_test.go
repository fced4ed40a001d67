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
	doubling := "func.func private @f0(%m: memref<f32>) { return }\n"
	for i := 1; i <= 40; i++ {
		call := fmt.Sprintf("call @f%d(%%m) : (memref<f32>) -> ()\n", i-1)
		doubling += fmt.Sprintf("func.func private @f%d(%%m: memref<f32>) {\n%s%[2]sreturn\n}\n", i, call)
	}
	cases := list(generate(1100, func(i int) string { return fmt.Sprintf("case %d { scf.yield }", i) }), "\n")
	for want, text := range map[string]string{
		"limit of 200000 ops":     doubling,
		"1000 loops and branches": "func.func @f(%i: index) {\nscf.index_switch %i\n" + cases + "\ndefault {}\nreturn\n}",
		"255 parameters":          "func.func @f(%v: vector<256x2xf32>) { return }",
		"limit of 65536 lanes":    "func.func @f(%m: memref<8x16384xf32>, %i: index) {\n%v = vector.load %m[%i, %i] : memref<8x16384xf32>, vector<8x16384xf32>\nreturn\n}",
		"printable text":          `func.func @"a\0Ab"() { return }`,
		"an array has at most":    "func.func @f(%m: memref<65536x65536xf32>) { return }",
	} {
		notes := lowerText(t, text, plain, FormDialect).Notes
		if !slices.ContainsFunc(notes, func(d *source.Diagnostic) bool { return d.Code == listing.CodeGap && strings.Contains(d.Message, want) }) {
			t.Errorf("no gap says %q", want)
		}
	}
}

func TestAKernelWinsOverTheHostFunctionOfItsName(t *testing.T) {
	snapshot, out := analysis.New(kernel(1, "", "")+"func.func @main(%m: memref<*xf32>) { return }"), &listing.Listing{}
	err := Lower(t.Context(), flat.Job{Snapshot: snapshot, Section: snapshot.Sections[0], Func: "main", Out: out}, plain)
	if err != nil || out.HasGaps() || strings.Count(out.Text(), "OpFunctionEnd") != 1 {
		t.Errorf("%v %v\n%s", err, out.Notes, out.Text())
	}
}

func TestWrongRequests(t *testing.T) {
	snapshot := analysis.New("func.func @f() { return }\n// -----\nfunc.func @g() { return }\n")
	for want, options := range map[string]Options{
		"vulkan or opencl":       {Client: "metal"},
		"a binary holds one mod": {Form: FormBinary},
	} {
		out, said := &listing.Listing{}, ""
		for _, section := range snapshot.Sections {
			said += fmt.Sprint(Lower(t.Context(), flat.Job{Snapshot: snapshot, Section: section, Out: out}, options))
		}
		if !strings.Contains(said, want) {
			t.Errorf("%v gives %s", options, said)
		}
	}
}
