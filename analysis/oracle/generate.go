package oracle

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Shapes are the kinds of large file: many small functions, and one function as a lowered model is.
var Shapes = []string{"many", "one"}

// Generate returns a valid module of about the given number of lines, for benchmarks.
// Most of its types differ, as those of tiled code do.
func Generate(shape string, lines int) string {
	const linesPerTile = 14
	random, tiles, perFunction := rand.New(rand.NewPCG(1, 1)), lines/linesPerTile, 3
	if shape == "one" {
		perFunction = tiles
	}
	var out strings.Builder
	out.WriteString("!image = memref<256x256xf32>\nmodule {\n")
	for n := 0; n < tiles; {
		fmt.Fprintf(&out, "func.func @scale%d(%%in: !image, %%bias: memref<?x?xf32>, %%size: index) {\n", n)
		out.WriteString("  %zero = arith.constant 0 : index\n  %one = arith.constant 1 : index\n")
		for range perFunction {
			writeTile(&out, n, random)
			n++
		}
		out.WriteString("  return\n}\n")
	}
	return out.String() + "}\n"
}

func writeTile(out *strings.Builder, n int, random *rand.Rand) {
	height, width, top, left := 1+random.IntN(127), 1+random.IntN(127), random.IntN(128), random.IntN(128)
	fmt.Fprintf(out, `  %%view%[1]d = memref.subview %%in[%[4]d, %[5]d] [%[2]d, %[3]d] [1, 1] : !image to %[7]s
  %%copy%[1]d = memref.alloc() {alignment = 32 : i64} : %[6]s
  memref.copy %%view%[1]d, %%copy%[1]d : %[7]s to %[6]s
  %%gain%[1]d = arith.constant %[8]e : f32
  scf.for %%row%[1]d = %%zero to %%size step %%one {
    scf.for %%col%[1]d = %%zero to %%size step %%one {
      %%old%[1]d = memref.load %%copy%[1]d[%%row%[1]d, %%col%[1]d] : %[6]s
      %%add%[1]d = memref.load %%bias[%%row%[1]d, %%col%[1]d] : memref<?x?xf32>
      %%sum%[1]d = arith.addf %%old%[1]d, %%add%[1]d : f32
      %%new%[1]d = arith.mulf %%sum%[1]d, %%gain%[1]d : f32
      memref.store %%new%[1]d, %%view%[1]d[%%row%[1]d, %%col%[1]d] : %[7]s
    }
  }
  memref.dealloc %%copy%[1]d : %[6]s
`, n, height, width, top, left, fmt.Sprintf("memref<%dx%dxf32>", height, width),
		fmt.Sprintf("memref<%dx%dxf32, strided<[256, 1], offset: %d>>", height, width, 256*top+left), random.Float64())
}

// Insertion is an edit of a generated file.
type Insertion struct {
	Name  string
	At    int
	Typed string
}

// FarEdits returns the edits that can change the meaning of all of a generated file.
// None should cost more than opening it.
func FarEdits(text string) []Insertion {
	middle := len(text)/2 + strings.Index(text[len(text)/2:], "memref.dealloc")
	return []Insertion{
		{"signature", strings.Index(text, "%size: index)"), "%more: i32, "},
		{"brace", middle, "scf.execute_region {\n"},
		{"quote", middle, `"`},
		{"new-alias", 0, "#top = 1\n"},
		{"used-alias", strings.Index(text, "256x256"), "1"},
	}
}
