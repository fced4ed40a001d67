package format_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/lsp/ide/format"
)

func formatted(text string) string {
	s := analysis.New(text)
	return s.Text.Apply(format.Edits(s, "  "))
}

// printedCases returns what mlir-opt-22 prints of the cases that it accepts, which between them have each built-in op.
func printedCases(t *testing.T, flags ...string) string {
	paths, _ := filepath.Glob("../../../testdata/check/*/*.mlir")
	var all []string
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for section := range strings.SplitSeq(wrongLine.ReplaceAllString(string(text), ""), "// -----\n") {
			if !strings.Contains(section, "// no oracle") {
				all = append(all, section)
			}
		}
	}
	flags = append(flags, "--split-input-file", "--allow-unregistered-dialect")
	printed := oracle.Try(t, strings.Join(all, "// -----\n"), "mlir-opt-22", flags...).Stdout
	if strings.Count(printed, "\n") < 1000 {
		t.Fatalf("mlir-opt-22 prints only:\n%s", printed)
	}
	return printed
}

var (
	wrongLine = regexp.MustCompile(`(?m)^.*// want: (error|warning old-spelling|hint expected-error).*\n`)
	blanks    = regexp.MustCompile(`[ \t]+`)
)

// compare lets pass the double and trailing blanks that some of MLIR's printers leave, and its own indentation.
func compare(t *testing.T, got, printed string) {
	t.Helper()
	tidy := func(line string) string {
		return strings.NewReplacer(" ,", ",", "( ", "(").Replace(blanks.ReplaceAllString(strings.TrimSpace(line), " "))
	}
	lines := strings.Split(got, "\n")
	for i, want := range strings.Split(printed, "\n") {
		if tidy(lines[i]) != tidy(want) {
			t.Errorf("got  %.300s\nwant %.300s", strings.TrimSpace(lines[i]), strings.TrimSpace(want))
		}
	}
}

func TestWhatMLIRPrintsStaysAsItIs(t *testing.T) {
	for _, flag := range []string{"--mlir-print-debuginfo", "--mlir-print-op-generic", "--mlir-print-local-scope"} {
		printed := printedCases(t, flag)
		compare(t, formatted(printed), printed)
	}
}

func TestSpacingIsRestored(t *testing.T) {
	const printed = `#map = affine_map<(d0, d1)[s0] -> (-d0 + s0 - 1, (d1 * -2) floordiv 4)>
!m = memref<4x?xf32, strided<[?, 1], offset: ?>>
#set = affine_set<(d0) : (d0 - 1 >= 0, d0 == 0)>
func.func @f(%m: memref<4x?xf32, strided<[?, 1], offset: ?>>, %i: index) -> (f32, i1) attributes {a = [1, -2], b} {
  %c = arith.constant dense<[1.0, -2.0]> : vector<2xf32>
  %v = memref.subview %m[%i, 0] [1, 2] [1, 1] : !m to memref<2xf32, strided<[1], offset: ?>>
  %r:2 = scf.for %k = %i to %i step %i iter_args(%a = %i, %b = %i) -> (index, index) {
    %x = affine.load %m[%i - 1, symbol(%i)] : memref<4x?xf32, strided<[?, 1], offset: ?>>
    scf.yield %a, %b : index, index
  }
  %s:2 = call @f(%m, %r#1) : (memref<4x?xf32, strided<[?, 1], offset: ?>>, index) -> (f32, i1)
  %n = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%i]
  %w = vector.transfer_read %m[%i, %i], %s#0 {in_bounds = [true]} : memref<4x?xf32>, vector<2xf32>
  %z = vector.mask %k { vector.yield %w : vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  %p = tensor.pad %t low[1] high[%i] {
  ^bb0(%j: index):
    tensor.yield %s#0 : f32
  } : tensor<2xcomplex<f32>> to tensor<?xcomplex<f32>>
  %e = gpu.wait async [%token]
  %g:2 = "acme.op"(%i)[^end] <{a = 1}> {b = @x} : (index) -> (i1, i1)
  cf.br ^end(%s#0 : f32)
^end(%y: f32):
  return %y, %s#1 : f32, i1
}
`
	mark := regexp.MustCompile(` *(->|>=|==|[,:=()\[\]{}<>+*]) *`)
	random := rand.New(rand.NewPCG(1, 2))
	blank := func() string { return []string{"", " ", "  ", "\t"}[random.IntN(4)] }
	for range 20 {
		messy := mark.ReplaceAllStringFunc(printed, func(found string) string {
			return blank() + strings.TrimSpace(found) + blank()
		})
		if diff := cmp.Diff(printed, formatted(messy)); diff != "" {
			t.Fatalf("(-want +got)\n%s\nof\n%s", diff, messy)
		}
	}
}

func TestWhatIsLeftAlone(t *testing.T) {
	const text = `// RUN: split-file %s %t 
//--- a.mlir
func.func @f() {
// CHECK-LABEL: @f  
      //   OWN-NEXT:   acme
  %x = acme.op  1 ,2   // lined up
  %y = arith.constant dense<[[ 1,  2],
                             [10, 20]]> : tensor<2x2xi8>
  %z = arith.negf %x fastmath<nnan,ninf> {k = #acme.a< 1 ,2 >} : f32 loc("a":1:2)
  memref.load  %x  %x
  %m = memref.alloc() : memref<4xindex 1>
  return
}
//--- b.py
if True:
    pass  
`
	if got := formatted(text); got != text {
		t.Errorf("it makes\n%s", got)
	}
}
