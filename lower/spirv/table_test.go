package spirv

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"memref-lsp/analysis"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
)

// model has tables of distinct numbers, and a function that reads each.
func model(tables, size int) string {
	var globals, reads strings.Builder
	for n := range tables {
		fmt.Fprintf(&globals, `memref.global "private" constant @w%d : memref<%dxi32> = dense<"0x`, n, size)
		fmt.Fprintf(&globals, "%X", encode(generate(size, func(i int) int32 { return int32(n*size + i) })...))
		globals.WriteString("\">\n")
		fmt.Fprintf(&reads, "%%g%d = memref.get_global @w%[1]d : memref<%dxi32>\n", n, size)
		fmt.Fprintf(&reads, "%%x%d = memref.load %%g%[1]d[%%i] : memref<%dxi32>\n", n, size)
		fmt.Fprintf(&reads, "memref.store %%x%d, %%out[] : memref<i32>\n", n)
	}
	return globals.String() + "func.func @f(%out: memref<i32>, %i: index) {\n" + reads.String() + "return\n}\n"
}

func lowerElided(t *testing.T, text, form string) *listing.Listing {
	snapshot, out := analysis.New(text), &listing.Listing{}
	job := flat.Job{Snapshot: snapshot, Section: snapshot.Sections[0], Elide: true, Out: out}
	if err := Lower(t.Context(), job, Options{Form: form}); err != nil {
		t.Fatal(err)
	}
	return out
}

func TestTheLargestTableIsValid(t *testing.T) {
	t.Parallel()
	checkedBinary(t, `memref.global constant @w : memref<65532xf32> = dense<2.0>
func.func @f(%i: index) -> f32 {
  %w = memref.get_global @w : memref<65532xf32>
  %x = memref.load %w[%i] : memref<65532xf32>
  return %x : f32
}`, plain)
}

func TestALongTableListsEveryNumber(t *testing.T) {
	t.Parallel()
	const size = 5000 // more than can share their constants
	text := model(1, size)
	checkedBinary(t, text, plain)
	numbers, listed := map[string]string{}, []string{}
	for _, line := range lowerWhole(t, text, plain, FormAssembly).Lines {
		words := strings.Fields(line.Text)
		if slices.Contains(words, "OpConstant") {
			numbers[words[0]] = words[4]
		} else if slices.Contains(words, "OpConstantComposite") {
			listed = words[4:]
		}
	}
	got := generate(len(listed), func(i int) string { return numbers[listed[i]] })
	if diff := cmp.Diff(generate(size, strconv.Itoa), got); diff != "" {
		t.Errorf("%.2000s", diff)
	}
}

func TestAnEditorSeesOnlyTheStartOfATable(t *testing.T) {
	for _, form := range []string{FormAssembly, FormDialect} {
		text := lowerElided(t, model(1, 1000), form).Text()
		if !strings.Contains(text, "and 984 more elements") || len(text) > 4000 {
			t.Errorf("%.5000s", text)
		}
	}
}

func TestTablesPastTheBudgetAreGaps(t *testing.T) {
	const size = 60_000
	var text, reads strings.Builder
	for n := range maxTableCells/size + 1 {
		fmt.Fprintf(&text, "memref.global constant @w%d : memref<%dxf32> = dense<1.0>\n", n, size)
		fmt.Fprintf(&reads, "%%g%d = memref.get_global @w%[1]d : memref<%dxf32>\n", n, size)
		fmt.Fprintf(&reads, "%%x%d = memref.load %%g%[1]d[%%i] : memref<%dxf32>\n", n, size)
	}
	out := lowerElided(t, text.String()+"func.func @f(%i: index) {\n"+reads.String()+"return\n}", FormAssembly)
	last := out.Notes[len(out.Notes)-1]
	if out.Gaps() != 1 || !strings.Contains(last.Message, "limit of 2097152 cells") {
		t.Errorf("%d gaps; the last note is %q", out.Gaps(), last.Message)
	}
}

func BenchmarkModel(b *testing.B) {
	text := model(100, 10_000)
	b.ReportAllocs()
	for b.Loop() {
		lowerWhole(b, text, plain, FormBinary)
	}
}
