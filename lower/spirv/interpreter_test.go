package spirv

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/interp"
	"memref-lsp/analysis/ir"
)

const randomKernelThreads, randomKernelBlocks = 128, 2

// randomKernel computes with integers, which its threads trade through workgroup memory and add up atomically.
func randomKernel(r *rand.Rand, steps int) string {
	p := new(program)
	values := []string{p.let("memref.load %%in[%%row] : !in")}
	pick := func() string { return values[max(r.IntN(len(values)), r.IntN(len(values)))] }
	oneOf := func(words string) string { return strings.Fields(words)[r.IntN(len(strings.Fields(words)))] }
	for step := range steps {
		var next string
		switch r.IntN(6) {
		case 0:
			other := p.let("affine.apply affine_map<(t) -> ((t * %d + %d) mod %d)>(%%t)",
				r.IntN(9), r.IntN(99), randomKernelThreads)
			fmt.Fprintf(&p.code, "memref.store %s, %%shared[%%t] : !shared\ngpu.barrier\n", pick())
			next = p.let("memref.load %%shared[%s] : !shared\ngpu.barrier", other)
		case 1:
			less := p.let("arith.cmpi %s, %s, %s : i32", oneOf("slt ult sge"), pick(), pick())
			next = p.let("scf.if %s -> i32 { scf.yield %s : i32 } else { scf.yield %s : i32 }", less, pick(), pick())
		case 2:
			by := p.let("arith.constant %d : i32", 1+r.IntN(30))
			next = p.let("arith.%s %s, %s : i32",
				oneOf("shli shrsi shrui divsi divui remsi remui floordivsi"), pick(), by)
		default:
			next = p.let("arith.%s %s, %s : i32", oneOf("addi subi muli xori ori maxsi minui"), pick(), pick())
		}
		column := p.let("arith.constant %d : index", step)
		bin := p.let("affine.apply affine_map<(row) -> (row mod 16)>(%%row)")
		p.let("memref.atomic_rmw addi %s, %%out[%s, %s] : (i32, !out) -> i32", next, bin, column)
		values = append(values, next)
	}
	return fmt.Sprintf(`!in = memref<%dxi32>
		!out = memref<16x%dxi32>
		!shared = memref<%dxi32, #gpu.address_space<workgroup>>
		gpu.module @kernels {
		  gpu.func @main(%%in: !in, %%out: !out) workgroup(%%shared: !shared) kernel
		      attributes {known_block_size = array<i32: %[3]d, 1, 1>} {
		    %%t = gpu.thread_id x
		    %%row = gpu.global_id x
		    %s
		    gpu.return
		  }
		}`, randomKernelThreads*randomKernelBlocks, steps, randomKernelThreads, p.code.String())
}

// interpreted returns the numbers of the one buffer that a kernel changes.
func interpreted(t *testing.T, text string, args ...string) (numbers []int32) {
	snapshot := analysis.New(text)
	function, err := interp.Find(snapshot, "main")
	if err != nil {
		t.Fatal(err)
	}
	var report strings.Builder
	request := interp.Request{Function: function, Args: args, Grid: []int64{randomKernelBlocks}}
	request.Stdout, request.Stderr = &report, &report
	if result, err := interp.Run(t.Context(), snapshot, request); err != nil || result.Fault != nil {
		t.Fatalf("the run ends with %v and %+v", err, result.Fault)
	}
	_, listed, _ := strings.Cut(report.String(), "=")
	for _, digits := range regexp.MustCompile(`-?\d+`).FindAllString(listed, -1) {
		n, _ := strconv.Atoi(digits)
		numbers = append(numbers, int32(n))
	}
	return numbers
}

func TestRandomKernelsAgainstTheInterpreter(t *testing.T) {
	const steps = 30
	r := seeded()
	for range 3 {
		text := randomKernel(r, steps)
		in := generate(randomKernelThreads*randomKernelBlocks, func(int) int32 { return int32(r.Uint32()) })
		sums := make([]byte, 4*16*steps)
		after := execute(t, checkedBinary(t, text, plain), [2]int{randomKernelBlocks, 1}, encode(in...), sums)
		expect(t, "the sums", after[1], interpreted(t, text, "["+ir.Join(in)+"]", "dense<0>"))
	}
}
