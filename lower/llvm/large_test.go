package llvm_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/lower"
	"memref-lsp/parser/source"
)

// repeated joins count copies of a text, in which $n is the number of the copy and $next is one more.
func repeated(count int, format, separator string) string {
	texts := make([]string, count)
	for n := range texts {
		texts[n] = strings.NewReplacer("$next", fmt.Sprint(n+1), "$n", fmt.Sprint(n)).Replace(format)
	}
	return strings.Join(texts, separator)
}

// chainOfInserts returns a function in which each link puts a row into the vector before it.
func chainOfInserts(rows int, link string) string {
	return fmt.Sprintf("!t = vector<%dx2xf32>\nfunc.func @f(%%v0: !t, %%x: f32, %%part: vector<1x1xf32>) -> !t {\n%s\n"+
		"return %%v%[1]d : !t\n}\n", rows, repeated(rows, "%v$next = "+link, "\n"))
}

// loopWithIterArgs returns a function that returns all that its loop carries.
func loopWithIterArgs(count int) string {
	return fmt.Sprintf("func.func @f(%%x: f32, %%n: index) -> (%s) {\n"+
		"%%r:%d = scf.for %%i = %%n to %%n step %%n iter_args(%s) -> (%[1]s) {\n"+
		"scf.yield %[4]s : %[1]s\n}\nreturn %[5]s : %[1]s\n}\n",
		repeated(count, "f32", ", "), count, repeated(count, "%a$n = %x", ", "),
		repeated(count, "%a$n", ", "), repeated(count, "%r#$n", ", "))
}

// weights returns a global of so many floats, few of which have a short decimal.
func weights(count int) string {
	var digits strings.Builder
	for n := range uint32(count) {
		fmt.Fprintf(&digits, "%06X3F", n*2654435761>>8)
	}
	return fmt.Sprintf("memref.global constant @w : memref<%dxf32> = dense<\"0x%s\">\n", count, &digits)
}

var growing = map[string]func(size int) string{
	"insert": func(size int) string {
		return chainOfInserts(size, "vector.insert %x, %v$n[$n, 1] : f32 into !t")
	},
	"insert_strided_slice": func(size int) string {
		return chainOfInserts(size,
			"vector.insert_strided_slice %part, %v$n {offsets = [$n, 1], strides = [1, 1]} : vector<1x1xf32> into !t")
	},
	"iter_args": loopWithIterArgs,
	"one line": func(size int) string {
		copies := repeated(size, "%x$n = memref.load %m[] : memref<f32> memref.store %x$n, %m[] : memref<f32>", " ")
		return "func.func @f(%m: memref<f32>) { " + copies + " return }\n"
	},
}

// Were a link of a chain to cost all rows, it would run out of the budget at this size.
func TestLongCodeHasNoGapAndAListingInProportion(t *testing.T) {
	t.Parallel()
	for name, generate := range growing {
		text := generate(2500)
		for _, request := range []lower.Request{{}, {Emit: "mlir"}, {Span: source.Span{End: len(text)}}} {
			out := lowered(t, text, request)
			if size := len(out.Text()); out.HasGaps() || size < len(text)/2 || size > 10*len(text) {
				t.Errorf("%s, %+v: %d bytes give %d, with %d gaps", name, request, len(text), size, out.Gaps())
			}
		}
	}
}

func TestWeightsAreWrittenOutButNotHeld(t *testing.T) {
	const count = 1000
	for _, form := range []string{"ir", "mlir"} {
		out := lowered(t, weights(count), lower.Request{Emit: form})
		var written strings.Builder
		if _, err := out.WriteTo(&written); err != nil || written.String() != out.Text() {
			t.Errorf("--emit %s writes something else than its text: %v", form, err)
		}
		if rows := strings.Count(out.Text(), "\n  "); rows != (count+15)/16 || len(out.Lines) > 2 {
			t.Errorf("--emit %s writes %d rows, and holds %d lines", form, rows, len(out.Lines))
		}
	}
}

func TestAnEditorSeesOnlyTheStartOfWeights(t *testing.T) {
	text := lowered(t, weights(1000), lower.Request{InEditor: true}).Text()
	if strings.Count(text, "float ") != 16 || !strings.Contains(text, ", …] ; 1000 elements") {
		t.Errorf("got %.1000s", text)
	}
}

func TestACancelledRequestGivesNoListing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	out, err := lower.Lower(ctx, analysis.New(weights(1000)), lower.Request{})
	if out != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v and %v", out, err)
	}
}

func BenchmarkWeights(b *testing.B) {
	snapshot := analysis.New(weights(3_000_000)) // 12 MB
	for name, request := range map[string]lower.Request{"command line": {}, "editor": {InEditor: true}} {
		b.Run(name, func(b *testing.B) { benchmarkLowering(b, snapshot, request) })
	}
}

func BenchmarkLongCode(b *testing.B) {
	for name, generate := range growing {
		for _, size := range []int{2000, 8000} {
			snapshot := analysis.New(generate(size))
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) { benchmarkLowering(b, snapshot, lower.Request{}) })
		}
	}
}

func benchmarkLowering(b *testing.B, snapshot *analysis.Snapshot, request lower.Request) {
	b.ReportAllocs()
	for b.Loop() {
		out, err := lower.Lower(b.Context(), snapshot, request)
		if err != nil || out.HasGaps() {
			b.Fatal(out, err)
		}
		if _, err := out.WriteTo(io.Discard); err != nil {
			b.Fatal(err)
		}
	}
}
