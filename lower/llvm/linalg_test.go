package llvm_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/oracle"
	"memref-lsp/lower"
)

// namedForm matches the usage of an op that is written with its operands alone.
var namedForm = regexp.MustCompile(`^ins\([^()]*\) outs\([^()]*\)$`)

// TestNamedLinalgOpsComputeAsUpstreamsDo runs each named op both ways, and compares a hash of its output.
func TestNamedLinalgOpsComputeAsUpstreamsDo(t *testing.T) {
	t.Parallel()
	oracle.Need(t, "mlir-opt-22")
	var cases []string
	for def := range dialect.Builtin().All() {
		if def.LoopNest == nil || !namedForm.MatchString(def.Usage) {
			continue
		}
		own := namedOpCases(t, def)
		if len(own) == 0 && !strings.Contains(linalgCases(t), def.Name+" ") {
			t.Errorf("nothing runs %s", def.Name)
		}
		cases = append(cases, own...)
	}
	program := linalgProgram(cases)
	got := strings.Fields(executed(t, program))
	want := strings.Fields(oracle.Execute(t, oracle.UpstreamLLVM(t, program, nil), "-O0"))
	if len(got) != len(cases) || len(want) != len(cases) {
		t.Fatalf("%d cases printed %d hashes here and %d upstream", len(cases), len(got), len(want))
	}
	for n, code := range cases {
		if got[n] != want[n] {
			t.Errorf("upstream computes something else for\n%s", code)
		}
	}
}

func linalgCases(t *testing.T) string {
	all := cases(t)
	return all["linalg.mlir"] + all["linalg-structured.mlir"] + all["linalg-beyond-upstream.mlir"]
}

// namedOpCases returns code that runs an op on floats, and on integers, which it widens if it can.
func namedOpCases(t *testing.T, def *ir.Def) (valid []string) {
	integers := namedOpCase(def, "i8", "i32")
	if !lowersWithoutAWord(t, integers) {
		integers = namedOpCase(def, "i32", "i32")
	}
	for _, code := range []string{integers, namedOpCase(def, "f32", "f32")} {
		if lowersWithoutAWord(t, code) {
			valid = append(valid, code)
		}
	}
	return valid
}

// lowersWithoutAWord is false for invalid code, which has a gap, and where a note says that upstream differs.
func lowersWithoutAWord(t *testing.T, code string) bool {
	out, err := lower.Lower(t.Context(), analysis.New(linalgProgram([]string{code})), lower.Request{})
	if err != nil {
		t.Fatal(err)
	}
	return len(out.Notes) == 0
}

// namedOpCase returns code in which each loop of an op runs twice, on views of the buffers of linalgProgram.
func namedOpCase(def *ir.Def, input, output string) string {
	operands := strings.Count(def.Usage, "%")
	maps := mapsOf(def, "", operands)
	attrs := windowAttrs(def, maps)
	var code strings.Builder
	var names, types []string
	for i, m := range mapsOf(def, attrs, operands) {
		name, t := fmt.Sprintf("%%operand%d", i), shaped("memref", shapeFor(m), input)
		switch {
		case i == operands-1:
			t = shaped("memref", shapeFor(m), output)
			fmt.Fprintf(&code, "%s = memref.view %%out[%%c0][] : !bytes to %s\n", name, t)
		case len(m.Results) == 0:
			name, t = fmt.Sprintf("%%%s_%d", output, i%2), output
		default:
			fmt.Fprintf(&code, "%s = memref.view %%%s[%%c%d][] : !bytes to %s\n", name, input, 4*i, t)
		}
		names = append(names, name)
		types = append(types, t)
	}
	return code.String() + namedOp(def, attrs, names, types)
}

func namedOp(def *ir.Def, attrs string, names, types []string) string {
	last := len(names) - 1
	return fmt.Sprintf("%s %s ins(%s : %s) outs(%s : %s)\n",
		def.Name, attrs, ir.Join(names[:last]), ir.Join(types[:last]), names[last], types[last])
}

// mapsOf returns the indexing maps of an op. One that takes any rank gets rank 2.
func mapsOf(def *ir.Def, attrs string, operands int) []*ir.AffineMap {
	op := namedOp(def, attrs, slices.Repeat([]string{"%m"}, operands), slices.Repeat([]string{"!t"}, operands))
	text := "!t = memref<2x2xf32>\nfunc.func @f(%m: !t) {\n" + op + "return\n}\n"
	return analysis.New(text).OpAt(strings.Index(text, def.Name)).IndexingMaps()
}

// windowAttrs returns strides and dilations that differ from each other, for an op that takes them.
func windowAttrs(def *ir.Def, maps []*ir.AffineMap) string {
	if !slices.ContainsFunc(def.Attrs, func(attr ir.AttrDef) bool { return attr.Name == "strides" }) {
		return ""
	}
	windows := 0
	for _, subscript := range maps[0].Results {
		if subscript.Kind != ir.ExprDim {
			windows++
		}
	}
	list := func(all ...int) string {
		return fmt.Sprintf("dense<[%s]> : tensor<%dxi64>", ir.Join(all[:windows]), windows)
	}
	return fmt.Sprintf("{strides = %s, dilations = %s}", list(2, 1, 3), list(3, 2, 1))
}

// shapeFor returns the least shape that holds what a map reaches where each loop runs twice.
func shapeFor(m *ir.AffineMap) (shape []int) {
	ones := slices.Repeat([]int64{1}, m.Dims)
	for _, subscript := range m.Results {
		last := ir.Evaluate(subscript, ones, nil, func(n int64) int64 { return n }, addOrMultiply)
		shape = append(shape, int(last)+1)
	}
	return shape
}

func addOrMultiply(kind ir.ExprKind, x, y int64) int64 {
	if kind == ir.ExprMul {
		return x * y
	}
	return x + y
}

func linalgProgram(cases []string) string {
	var text strings.Builder
	text.WriteString(linalgPrelude)
	for _, code := range cases {
		fmt.Fprintf(&text, "scf.execute_region {\n%sscf.yield\n}\ncall @hash(%%out) : (!bytes) -> ()\n", code)
	}
	return text.String() + "return\n}\n"
}

// linalgPrelude fills the inputs with odd numbers, so that they can divide. After each op, @hash sets the
// output to small and large numbers by turns, as integers or as floats, so that a minimum and a maximum both change it.
const linalgPrelude = `!bytes = memref<8192xi8>
func.func @hash(%out: !bytes) {
  %c0 = arith.constant 0 : index
  %start = arith.constant 0 : i32
  %prime = arith.constant 16777619 : i32
  %small = arith.constant 5 : i32
  %large = arith.constant 0x42000000 : i32
  %words = memref.view %out[%c0][] : !bytes to memref<256xi32>
  %hash = affine.for %i = 0 to 256 iter_args(%sum = %start) -> i32 {
    %word = affine.load %words[%i] : memref<256xi32>
    %odd = arith.index_cast %i : index to i1
    %fresh = arith.select %odd, %small, %large : i32
    affine.store %fresh, %words[%i] : memref<256xi32>
    %mixed = arith.muli %sum, %prime : i32
    %next = arith.addi %mixed, %word : i32
    affine.yield %next : i32
  }
  vector.print %hash : i32
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %i32_0 = arith.constant 3 : i32
  %i32_1 = arith.constant -5 : i32
  %f32_0 = arith.constant 3.0 : f32
  %f32_1 = arith.constant 7.0 : f32
  %i8 = memref.alloc() : !bytes
  %i32 = memref.cast %i8 : !bytes to !bytes
  %f32 = memref.alloc() : !bytes
  %out = memref.alloc() : !bytes
  %floats = memref.view %f32[%c0][] : !bytes to memref<2048xf32>
  affine.for %i = 0 to 8192 {
    %odd = affine.apply affine_map<(i) -> ((i * 37 mod 101) * 2 + 1)>(%i)
    %byte = arith.index_cast %odd : index to i8
    affine.store %byte, %i8[%i] : !bytes
    affine.store %byte, %out[%i] : !bytes
    %whole = arith.uitofp %byte : i8 to f32
    %seventh = arith.divf %whole, %f32_1 : f32
    affine.store %seventh, %floats[%i floordiv 4] : memref<2048xf32>
  }
`
