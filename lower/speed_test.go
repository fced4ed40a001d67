package lower_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/lower"
	"memref-lsp/lower/listing"
	"memref-lsp/parser/source"
)

// generated returns a large file that a target lowers without gaps. SPIR-V has no heap, and no dynamic strides.
func generated(target, shape string, lines int) string {
	text := oracle.Generate(shape, lines)
	if target == "spirv" {
		return strings.NewReplacer("memref.alloc(", "memref.alloca(", "memref.dealloc", "//", "?x?x", "?x128x").Replace(text)
	}
	return text
}

func lowered(t testing.TB, snapshot *analysis.Snapshot, request lower.Request) *listing.Listing {
	t.Helper()
	out, err := lower.Lower(t.Context(), snapshot, request)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func spanOf(text, part string) source.Span {
	start := strings.LastIndex(text, part)
	return source.Span{Start: start, End: start + len(part)}
}

func BenchmarkLower(b *testing.B) {
	for _, shape := range oracle.Shapes {
		for _, target := range []string{"llvm", "spirv", "amdgpu"} {
			text := generated(target, shape, 100_000)
			snapshot := analysis.New(text)
			for extent, span := range map[string]source.Span{"file": {}, "op": spanOf(text, "memref.load %bias")} {
				b.Run(target+"/"+shape+"/"+extent, func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						if out := lowered(b, snapshot, lower.Request{Target: target, Span: span}); out.HasGaps() || out.Text() == "" {
							b.Fatal(out.Notes)
						}
					}
				})
			}
		}
	}
}

func TestPrintingOnSeveralCoresChangesNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, shape := range oracle.Shapes {
		snapshot := analysis.New(oracle.Generate(shape, 16_000)) // enough functions, or blocks, for a second core
		runtime.GOMAXPROCS(1)
		alone := lowered(t, snapshot, lower.Request{})
		runtime.GOMAXPROCS(3)
		if !slices.Equal(alone.Lines, lowered(t, snapshot, lower.Request{}).Lines) {
			t.Errorf("the listings of the shape %q differ", shape)
		}
	}
}

// Allocations stand in for time, which a test cannot measure steadily.
func TestOneOpCostsTheSameInAnyFunction(t *testing.T) {
	for _, target := range []string{"llvm", "spirv", "amdgpu"} {
		for _, op := range []string{"memref.load", "memref.subview", "scf.for", "func.func", "return"} {
			cost := func(shape string, lines int) float64 {
				text := generated(target, shape, lines)
				snapshot := analysis.New(text)
				return testing.AllocsPerRun(2, func() { lowered(t, snapshot, lower.Request{Target: target, Span: spanOf(text, op)}) })
			}
			if small, long, many := cost("one", 14), cost("one", 2800), cost("many", 2800); max(long, many) > small+20 {
				t.Errorf("%s on %s: %v allocations in a short function, %v in a long one, %v among many", op, target, small, long, many)
			}
		}
	}
}

func TestHugeThingsAreNotExpanded(t *testing.T) {
	repeat := func(n int, format string) (text string) {
		for i := 1; i <= n; i++ {
			text += fmt.Sprintf(format, i, i-1)
		}
		return text
	}
	function := func(args, body string) string { return "func.func @f(" + args + ") {\n" + body + "return\n}\n" }
	const wide, plane = "vector<16384x16384xf32>", "memref<?x?xf32>"
	for name, text := range map[string]string{
		"splat":        "memref.global @g : memref<4000000000xf32> = dense<1.5>",
		"odd splats":   repeat(300, "memref.global @g%[1]d : memref<1000000xi24> = dense<%[2]d>\n"),
		"vector":       function("%v: vector<1000000x1000000xf32>", "%w = arith.addf %v, %v : vector<1000000x1000000xf32>\n"),
		"masked rows":  function("%m: "+plane+", %i: index, %x: f32", "%v = vector.transfer_read %m[%i, %i], %x : "+plane+", "+wide+"\nvector.transfer_write %v, %m[%i, %i] : "+wide+", "+plane+"\n"),
		"mask":         function("%i: index", "%v = vector.create_mask %i, %i : vector<16384x16384xi1>\nvector.print %v : vector<16384x16384xi1>\n"),
		"many vectors": function("%v0: "+wide, repeat(2000, "%%v%d = arith.negf %%v%d : "+wide+"\n")),
		"tuples":       "!t0 = i32\n" + repeat(60, "!t%d = tuple<!t%[2]d, !t%[2]d>\n") + function("%x: !t60", ""),
		"functions":    "!t0 = i32\n" + repeat(60, "!t%d = (!t%[2]d) -> (!t%[2]d)\n") + function("%x: !t60, %m: memref<2xf32, [1]>", ""),
		"memrefs":      "!t0 = i32\n" + repeat(500, "!t%d = memref<2x!t%d>\n") + function("%x: !t500", ""),
		"spaces":       "#a0 = 1\n" + repeat(60, "#a%d = {x = #a%[2]d, y = #a%[2]d}\n") + function("%m: memref<2xf32, #a60>", ""),
	} {
		t.Run(name, func(t *testing.T) {
			snapshot := analysis.New(text)
			for _, request := range []lower.Request{{}, {Emit: "mlir"}, {Target: "spirv"}} {
				out := lowered(t, snapshot, request)
				size := len(out.Text())
				for _, note := range out.Notes {
					size += len(note.Message)
				}
				if size > 64<<20 {
					t.Errorf("%+v gives %d bytes", request, size)
				}
			}
		})
	}
}
