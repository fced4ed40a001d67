package flat_test

import (
	"fmt"
	"strings"
	"testing"

	"memref-lsp/analysis/oracle"
)

// TestFoldingAgreesWithMLIR folds each integer op on the numbers at the edges of a byte.
func TestFoldingAgreesWithMLIR(t *testing.T) {
	cases := foldingCases()
	var text strings.Builder
	for n, c := range cases {
		fmt.Fprintf(&text, "func.func @f%d() -> i8 {\n%s\nreturn %%r : i8\n}\n", n, c)
	}
	var want []string
	for line := range strings.Lines(oracle.Run(t, text.String(), "mlir-opt-22", "--canonicalize")) {
		if _, constant, found := strings.Cut(line, "arith.constant "); found {
			want = append(want, strings.Fields(constant)[0])
		}
	}
	if len(want) != len(cases) {
		t.Fatalf("MLIR leaves %d constants of %d cases", len(want), len(cases))
	}
	for n, f := range lowered(t, jobFor(t, text.String())).Functions {
		got, isFolded := f.Body.Blocks[0].Instrs[0].Args[0].Const()
		if len(f.Body.Blocks[0].Instrs) > 1 || !isFolded || fmt.Sprint(got) != want[n] {
			t.Errorf("got %d, want %s, for\n%s", got, want[n], cases[n])
		}
	}
}

// foldingCases returns code that computes %r. It leaves out what is undefined, or overflows in a division.
func foldingCases() (cases []string) {
	add := func(lefts, rights []int, format, names string) {
		for name := range strings.FieldsSeq(names) {
			for _, x := range lefts {
				for _, y := range rights {
					constants := fmt.Sprintf("%%x = arith.constant %d : i8\n%%y = arith.constant %d : i8\n", x, y)
					cases = append(cases, constants+strings.ReplaceAll(format, "NAME", name))
				}
			}
		}
	}
	const binary = "%r = arith.NAME %x, %y : i8"
	const comparison = "%c = arith.cmpi NAME, %x, %y : i8\n%r = arith.extui %c : i1 to i8"
	edges := []int{-128, -7, -1, 0, 1, 127}
	add(edges, edges, binary, "addi subi muli andi ori xori maxsi maxui minsi minui")
	add(edges, edges, comparison, "eq ne slt sle sgt sge ult ule ugt uge")
	add(edges[1:], []int{-3, -1, 1, 2, 7}, binary, "divsi divui remsi remui floordivsi ceildivsi ceildivui")
	add(edges, []int{0, 1, 7}, binary, "shli shrsi shrui")
	return cases
}
