package interp_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"memref-lsp/analysis/interp"
	"memref-lsp/analysis/oracle"
)

func matmul(size int) string {
	return strings.NewReplacer("SIZE", fmt.Sprint(size), "LAST", fmt.Sprint(size-1)).Replace(`
		!matrix = memref<SIZExSIZExf32>
		func.func @main() -> i32 {
		  %a = memref.alloc() : !matrix
		  %b = memref.alloc() : !matrix
		  %c = memref.alloc() : !matrix
		  %zero = arith.constant 0.0 : f32
		  affine.for %i = 0 to SIZE {
		    affine.for %j = 0 to SIZE {
		      %n = affine.apply affine_map<(i, j) -> ((3 * i + j) mod 11)>(%i, %j)
		      %whole = arith.index_cast %n : index to i32
		      %x = arith.sitofp %whole : i32 to f32
		      affine.store %x, %a[%i, %j] : !matrix
		      affine.store %x, %b[%j, %i] : !matrix
		      affine.store %zero, %c[%i, %j] : !matrix
		    }
		  }
		  affine.for %i = 0 to SIZE {
		    affine.for %j = 0 to SIZE {
		      affine.for %k = 0 to SIZE {
		        %x = affine.load %a[%i, %k] : !matrix
		        %y = affine.load %b[%k, %j] : !matrix
		        %old = affine.load %c[%i, %j] : !matrix
		        %product = arith.mulf %x, %y : f32
		        %new = arith.addf %old, %product : f32
		        affine.store %new, %c[%i, %j] : !matrix
		      }
		    }
		  }
		  %corner = affine.load %c[LAST, LAST] : !matrix
		  vector.print %corner : f32
		  %status = arith.constant 0 : i32
		  return %status : i32
		}`)
}

// BenchmarkFromTextToOutput starts processes on both sides.
func BenchmarkFromTextToOutput(b *testing.B) {
	program := filepath.Join(b.TempDir(), "memref-lsp")
	oracle.Run(b, "", "go", "build", "-o", program, "memref-lsp")
	libraries := strings.TrimSpace(oracle.Run(b, "", "llvm-config-22", "--libdir"))
	passes := strings.Fields(`--lower-affine --generate-runtime-verification --convert-scf-to-cf
		--convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts`)
	for _, size := range []int{16, 256} {
		text := matmul(size)
		want := printed(b, text)
		measure := func(name string, output func(b *testing.B) string) {
			b.Run(fmt.Sprint(size, "/", name), func(b *testing.B) {
				for b.Loop() {
					if got := output(b); got != want {
						b.Fatalf("it prints %q, not %q", got, want)
					}
				}
			})
		}
		measure("run", func(b *testing.B) string { return oracle.Run(b, text, program, "run", "-") })
		measure("lli", func(b *testing.B) string {
			checked := oracle.Translate(b, oracle.Run(b, text, "mlir-opt-22", passes...))
			return oracle.Run(b, checked, "lli-22", "--dlopen="+libraries+"/libmlir_c_runner_utils.so.22.1")
		})
	}
}

func BenchmarkMatmul(b *testing.B) {
	snapshot := valid(b, matmul(128))
	var steps int64
	for b.Loop() {
		steps += run(b, snapshot, "main", interp.Request{}).Steps
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(steps), "ns/step")
}

func TestATripAllocatesNothing(t *testing.T) {
	snapshot := valid(t, `
		func.func private @first(%row: memref<4xf32, strided<[1], offset: ?>>) -> f32 {
		  %x = affine.load %row[0] : memref<4xf32, strided<[1], offset: ?>>
		  return %x : f32
		}
		func.func @f(%trips: index, %m: memref<4x4xf32>, %copy: memref<4xf32>) {
		  affine.for %i = 0 to %trips {
		    %r = affine.apply affine_map<(i) -> (i mod 4)>(%i)
		    %row = memref.subview %m[%r, 0] [1, 4] [1, 1] : memref<4x4xf32> to memref<4xf32, strided<[1], offset: ?>>
		    %x = func.call @first(%row) : (memref<4xf32, strided<[1], offset: ?>>) -> f32
		    %v = vector.transfer_read %m[%r, %r], %x : memref<4x4xf32>, vector<2x4xf32>
		    %w = math.sqrt %v : vector<2x4xf32>
		    %lane = vector.extract %w[1, 0] : f32 from vector<2x4xf32>
		    memref.copy %row, %copy : memref<4xf32, strided<[1], offset: ?>> to memref<4xf32>
		    linalg.fill ins(%lane : f32) outs(%copy : memref<4xf32>)
		  }
		  return
		}`)
	allocations := func(trips string) float64 {
		return testing.AllocsPerRun(3, func() { run(t, snapshot, "f", interp.Request{Args: []string{trips}}) })
	}
	if few, many := allocations("4"), allocations("2004"); many > few+100 {
		t.Errorf("4 trips allocate %v times, and 2004 trips %v times", few, many)
	}
}

func TestAnEndlessRunEndsWithItsContext(t *testing.T) {
	snapshot := valid(t, "func.func @main() {\ncf.br ^loop\n^loop: cf.br ^loop\n}")
	function, _ := interp.Find(snapshot, "")
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	_, err := interp.Run(ctx, snapshot, interp.Request{Function: function, Stdout: io.Discard})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("it ends with %v", err)
	}
}
