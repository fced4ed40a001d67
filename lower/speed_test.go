package lower_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/lower"
	"memref-lsp/lower/listing"
	"memref-lsp/parser/source"
)

const tile = `  %t{k} = memref.alloca() : memref<8x16xf32>
  %s{k} = memref.subview %a[{row}, 0] [8, 16] [1, 1] : memref<256x256xf32> to memref<8x16xf32, strided<[256, 1], offset: {offset}>>
  %w{k} = arith.constant 0.{k} : f32
  memref.copy %s{k}, %t{k} : memref<8x16xf32, strided<[256, 1], offset: {offset}>> to memref<8x16xf32>
  scf.for %i{k} = %c0 to %n step %c1 {
    scf.for %j{k} = %c0 to %n step %c1 {
      %x{k} = memref.load %t{k}[%i{k}, %j{k}] : memref<8x16xf32>
      %y{k} = memref.load %b[%i{k}, %j{k}] : memref<?x64xf32>
      %p{k} = arith.mulf %x{k}, %w{k} : f32
      %q{k} = arith.addf %p{k}, %y{k} : f32
      memref.store %q{k}, %a[%i{k}, %j{k}] : memref<256x256xf32>
    }
  }
`

// tiled returns about that many lines, in functions of that many tiles of 13 lines.
func tiled(lines, tilesPerFunction int) string {
	var text strings.Builder
	for k := range lines / 13 {
		if k%tilesPerFunction == 0 {
			if k > 0 {
				text.WriteString("  return\n}\n")
			}
			fmt.Fprintf(&text, "func.func @f%d(%%a: memref<256x256xf32>, %%b: memref<?x64xf32>, %%n: index) {\n", k)
			text.WriteString("  %c0 = arith.constant 0 : index\n  %c1 = arith.constant 1 : index\n")
		}
		text.WriteString(strings.NewReplacer("{k}", fmt.Sprint(k), "{row}", fmt.Sprint(k%200), "{offset}", fmt.Sprint(k%200*256)).Replace(tile))
	}
	return text.String() + "  return\n}\n"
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
	for shape, tilesPerFunction := range map[string]int{"many": 3, "one": 100_000} {
		text := tiled(100_000, tilesPerFunction)
		snapshot := analysis.New(text)
		for _, target := range []string{"llvm", "spirv"} {
			for extent, span := range map[string]source.Span{"file": {}, "op": spanOf(text, "memref.load %b")} {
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
	for _, tilesPerFunction := range []int{1, 600} {
		snapshot := analysis.New(tiled(600*13, tilesPerFunction))
		runtime.GOMAXPROCS(1)
		alone := lowered(t, snapshot, lower.Request{})
		runtime.GOMAXPROCS(3)
		if !slices.Equal(alone.Lines, lowered(t, snapshot, lower.Request{}).Lines) {
			t.Errorf("the listings of functions of %d tiles differ", tilesPerFunction)
		}
	}
}

// Allocations stand in for time, which a test cannot measure steadily.
func TestOneOpCostsTheSameInAnyFunction(t *testing.T) {
	for _, target := range []string{"llvm", "spirv"} {
		for _, op := range []string{"memref.load", "memref.subview", "scf.for", "func.func", "return"} {
			cost := func(lines, tilesPerFunction int) float64 {
				text := tiled(lines, tilesPerFunction)
				snapshot := analysis.New(text)
				return testing.AllocsPerRun(2, func() { lowered(t, snapshot, lower.Request{Target: target, Span: spanOf(text, op)}) })
			}
			if small, long, many := cost(13, 1), cost(2600, 200), cost(2600, 1); max(long, many) > small+20 {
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
