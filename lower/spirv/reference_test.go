package spirv

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"memref-lsp/analysis/oracle"
)

// The tests here run the same ops on lavapipe and, lowered by upstream, on the CPU.

// program computes columns of i32 from %x and %y, the bits of one row of inputs.
type program struct {
	code    strings.Builder
	columns []string
	names   int
}

// let appends an op, and returns the name of its result.
func (p *program) let(format string, args ...any) string {
	p.names++
	fmt.Fprintf(&p.code, "%%n%d = %s\n", p.names, fmt.Sprintf(format, args...))
	return fmt.Sprintf("%%n%d", p.names)
}

func (p *program) column(title, value string) {
	fmt.Fprintf(&p.code, "affine.store %s, %%out[symbol(%%row), %d] : !out\n", value, len(p.columns))
	p.columns = append(p.columns, title)
}

// integer adds the columns that show an integer of some width.
func (p *program) integer(title, value string, width int) {
	switch {
	case width < 32:
		p.column(title+", signed", p.let("arith.extsi %s : i%d to i32", value, width))
		p.column(title+", unsigned", p.let("arith.extui %s : i%d to i32", value, width))
	case width > 32:
		high := p.let("arith.shrui %s, %s : i%d", value, p.let("arith.constant 32 : i%d", width), width)
		p.column(title+", high", p.let("arith.trunci %s : i%d to i32", high, width))
		p.column(title+", low", p.let("arith.trunci %s : i%d to i32", value, width))
	default:
		p.column(title, value)
	}
}

const upstreamPipeline = "--convert-vector-to-scf --expand-strided-metadata --convert-linalg-to-loops --lower-affine " +
	"--convert-math-to-funcs --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm " +
	"--convert-index-to-llvm --convert-arith-to-llvm --finalize-memref-to-llvm --convert-func-to-llvm " +
	"--convert-cf-to-llvm " +
	"--convert-ub-to-llvm --reconcile-unrealized-casts"

// compute wraps the program into @compute(%in, %out, %row).
func (p *program) compute(rows int) (aliases, function string) {
	return fmt.Sprintf("!in = memref<%dx2xi32>\n!out = memref<%[1]dx%dxi32>\n", rows, len(p.columns)),
		"func.func private @compute(%in: !in, %out: !out, %row: index) {\n" +
			"%x = affine.load %in[symbol(%row), 0] : !in\n%y = affine.load %in[symbol(%row), 1] : !in\n" +
			p.code.String() + "return\n}\n"
}

// onCPU returns what LLVM 22's own lowering computes.
func onCPU(t *testing.T, aliases, functions string, inputs []int32, outputs int) []int32 {
	t.Helper()
	text := fmt.Sprintf(`%s%s
		memref.global "private" @in : !in = dense<"0x%X">
		memref.global "private" @out : !out = dense<0>
		func.func private @putchar(i32) -> i32
		func.func @main() -> i32 {
		  %%in = memref.get_global @in : !in
		  %%out = memref.get_global @out : !out
		  affine.for %%row = 0 to %d { func.call @compute(%%in, %%out, %%row) : (!in, !out, index) -> () }
		  %%all = memref.collapse_shape %%out [[0, 1]] : !out into memref<%dxi32>
		  affine.for %%i = 0 to %[5]d {
		    affine.for %%shift = 0 to 32 step 8 {
		      %%word = memref.load %%all[%%i] : memref<%[5]dxi32>
		      %%by = arith.index_cast %%shift : index to i32
		      %%byte = arith.shrui %%word, %%by : i32
		      func.call @putchar(%%byte) : (i32) -> i32
		    }
		  }
		  %%status = arith.constant 0 : i32
		  return %%status : i32
		}`, aliases, functions, encode(inputs...), len(inputs)/2, outputs)
	passes := strings.Fields(upstreamPipeline)
	// The C library has all of these, and its log1p and expm1 are accurate near 0.
	if strings.Contains(functions, "math.erf") {
		passes = append([]string{"--math-expand-ops=ops=rsqrt", "--convert-math-to-libm"}, passes...)
	}
	lowered := oracle.Run(t, text, "mlir-opt-22", passes...)
	// A CPU without bf16 instructions rounds to it through a function of this library.
	rounding := "--dlopen=" + strings.TrimSpace(oracle.Run(t, "", "llvm-config-22", "--libdir")) +
		"/libmlir_float16_utils.so.22.1"
	return decode[int32]([]byte(oracle.Run(t, oracle.Translate(t, lowered), "lli-22", "-O0", rounding)))
}

// compareWithCPU runs @compute on each pair of inputs, for each target, and compares each column.
func compareWithCPU(t *testing.T, aliases, functions string, columns []string, inputs []int32,
	same func(column string, got, want int32) bool, targets ...Options,
) {
	t.Helper()
	rows := len(inputs) / 2
	want := onCPU(t, aliases, functions, inputs, rows*len(columns))
	text := aliases + functions + `func.func @main(%in: !in, %out: !out)
attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} {
		%row = gpu.global_id x
		call @compute(%in, %out, %row) : (!in, !out, index) -> ()
		return
	}`
	for _, options := range targets {
		check := checkedBinary
		if options.Form == FormDialect {
			check = checkedDialect
		}
		got := decode[int32](execute(t, check(t, text, options), [2]int{rows, 1}, encode(inputs...),
			make([]byte, 4*len(want)))[1])
		for column, title := range columns {
			for row := range rows {
				if at := row*len(columns) + column; !same(title, got[at], want[at]) {
					t.Errorf("%v: %s of %#x and %#x is %#x, not %#x",
						options, title, uint32(inputs[2*row]), uint32(inputs[2*row+1]), uint32(got[at]),
						uint32(want[at]))
					break
				}
			}
		}
		options.Client = "opencl"
		if options.Form == FormDialect {
			options.Capabilities = append([]string{"Float16"}, options.Capabilities...)
			checkedDialect(t, text, options)
		} else {
			checkOpenCL(t, text, options)
		}
	}
}

func equal(_ string, got, want int32) bool { return got == want }

func asDialect(options Options) Options {
	options.Form = FormDialect
	return options
}

func pairs[T any](values []T, bits func(T) int32) (inputs []int32) {
	for _, x := range values {
		for _, y := range values {
			inputs = append(inputs, bits(x), bits(y))
		}
	}
	return inputs
}

var edgeIntegers = pairs([]int32{0, 1, 2, 3, -1, -2, 7, -8, 100, 127, -128, 255, 32767, -32768, 0x12345678,
	math.MinInt32, math.MaxInt32},
	func(n int32) int32 { return n })

func (p *program) integerOps(width int) {
	t := fmt.Sprint("i", width)
	operand := func(low, high string) string {
		switch {
		case width < 32:
			return p.let("arith.trunci %s : i32 to %s", low, t) // leaves bits above the width that must not matter
		case width > 32:
			wide := p.let("arith.shli %s, %s : %s", p.let("arith.extsi %s : i32 to %s", high, t),
				p.let("arith.constant 32 : %s", t), t)
			return p.let("arith.addi %s, %s : %s", wide, p.let("arith.extsi %s : i32 to %s", low, t), t)
		}
		return low
	}
	x, y := operand("%x", "%y"), operand("%y", "%x")
	apply := func(ops, second string) {
		for op := range strings.FieldsSeq(ops) {
			p.integer(t+" "+op, p.let("arith.%s %s, %s : %s", op, x, second, t), width)
		}
	}
	apply("addi subi muli andi ori xori minsi maxsi minui maxui", y)
	for predicate := range strings.FieldsSeq("eq ne slt sle sgt sge ult ule ugt uge") {
		p.column(t+" "+predicate, p.let("arith.extui %s : i1 to i32",
			p.let("arith.cmpi %s, %s, %s : %s", predicate, x, y, t)))
	}
	for op := range strings.FieldsSeq("absi ctpop ctlz cttz") {
		p.integer(t+" "+op, p.let("math.%s %s : %s", op, x, t), width)
	}
	p.column(t+" sitofp", p.let("arith.bitcast %s : f32 to i32", p.let("arith.sitofp %s : %s to f32", x, t)))
	p.column(t+" uitofp", p.let("arith.bitcast %s : f32 to i32", p.let("arith.uitofp %s : %s to f32", x, t)))
	for op := range strings.FieldsSeq("mulsi_extended mului_extended") {
		fmt.Fprintf(&p.code, "%%%s_%s:2 = arith.%[1]s %[3]s, %s : %[2]s\n", op, t, x, y)
		p.integer(t+" "+op, fmt.Sprintf("%%%s_%s#1", op, t), width)
	}
	if width < 3 {
		return
	}
	constant := func(n int) string { return p.let("arith.constant %d : %s", n, t) }
	apply("shli shrsi shrui", p.let("arith.remui %s, %s : %s", y, constant(width), t))
	undefined := p.let("arith.cmpi ule, %s, %s : %s", p.let("arith.addi %s, %s : %s", y, constant(1), t), constant(1),
		t)
	apply("divsi divui remsi remui floordivsi ceildivui",
		p.let("arith.select %s, %s, %s : %s", undefined, constant(3), y, t))
}

func TestIntegersAgainstLLVM(t *testing.T) {
	for _, c := range []struct {
		widths  []int
		targets []Options
	}{
		{[]int{1, 2, 4, 24}, []Options{plain}},
		{[]int{8, 16, 32}, []Options{plain, asDialect(native)}},
		{[]int{48, 64}, []Options{native}},
	} {
		t.Run(fmt.Sprint(c.widths), func(t *testing.T) {
			t.Parallel()
			p := &program{}
			for _, width := range c.widths {
				p.integerOps(width)
			}
			aliases, function := p.compute(len(edgeIntegers) / 2)
			compareWithCPU(t, aliases, function, p.columns, edgeIntegers, equal, c.targets...)
		})
	}
}

func floatPairs(values ...float64) []int32 {
	return pairs(values, func(x float64) int32 { return int32(math.Float32bits(float32(x))) })
}

func (p *program) floatOps(t, unary, binary string) {
	convert := func(v, from, to string) string {
		if from == to {
			return v
		} else if from == "f64" || from == "f32" && to != "f64" {
			return p.let("arith.truncf %s : %s to %s", v, from, to)
		}
		return p.let("arith.extf %s : %s to %s", v, from, to)
	}
	show := func(op, v string) { p.column(t+" "+op, p.let("arith.bitcast %s : f32 to i32", convert(v, t, "f32"))) }
	x, y := convert(p.let("arith.bitcast %%x : i32 to f32"), "f32", t),
		convert(p.let("arith.bitcast %%y : i32 to f32"), "f32", t)
	for op := range strings.FieldsSeq(unary) {
		show(op, p.let("%s %s : %s", op, x, t))
	}
	for op := range strings.FieldsSeq(binary) {
		if predicate, ok := strings.CutPrefix(op, "cmpf."); ok {
			p.column(t+" "+op, p.let("arith.extui %s : i1 to i32",
				p.let("arith.cmpf %s, %s, %s : %s", predicate, x, y, t)))
		} else {
			show(op, p.let("%s %s, %s : %s", op, x, y, t))
		}
	}
}

func floatsOf(got, want int32) (x, y float64) {
	return float64(math.Float32frombits(uint32(got))), float64(math.Float32frombits(uint32(want)))
}

func TestExactFloatsAgainstLLVM(t *testing.T) {
	t.Parallel()
	inputs := floatPairs(0, math.Copysign(0, -1), 0.5, -0.5, 1.5, 2.5, -2.75, 0.49609375, 7, math.Inf(1), math.NaN())
	p := &program{}
	for _, typ := range []string{"f32", "f64"} {
		p.floatOps(typ, "arith.negf math.absf math.floor math.ceil math.trunc math.round math.roundeven",
			"arith.addf arith.subf arith.mulf arith.minimumf arith.maximumf arith.minnumf arith.maxnumf math.copysign "+
				"cmpf.oeq cmpf.one cmpf.olt cmpf.oge cmpf.ueq cmpf.une cmpf.ule cmpf.ugt cmpf.ord cmpf.uno cmpf.true")
	}
	aliases, function := p.compute(len(inputs) / 2)
	compareWithCPU(t, aliases, function, p.columns, inputs, func(column string, got, want int32) bool {
		x, y := floatsOf(got, want)
		isEitherZero := strings.Contains(column, "numf") && x == y
		return got == want || math.IsNaN(x) && math.IsNaN(y) || isEitherZero
	}, native, asDialect(native))
}

// TestNarrowFloatsAgainstLLVM has inputs and results that need rounding to bf16, but not to f16,
// for which Vulkan lets a driver choose how.
func TestNarrowFloatsAgainstLLVM(t *testing.T) {
	t.Parallel()
	inputs := floatPairs(0, 0.5, -1.5, 3, 11, 21, -23, 13.5, math.Inf(-1))
	p := &program{}
	for _, typ := range []string{"f16", "bf16"} {
		p.floatOps(typ, "arith.negf math.absf", "arith.addf arith.mulf cmpf.olt cmpf.une")
	}
	aliases, function := p.compute(len(inputs) / 2)
	compareWithCPU(t, aliases, function, p.columns, inputs, func(_ string, got, want int32) bool {
		x, y := floatsOf(got, want)
		return got == want || math.IsNaN(x) && math.IsNaN(y)
	}, plain, asDialect(plain), Options{Capabilities: []string{"Float16"}}, native)
}

func TestMathAgainstLLVM(t *testing.T) {
	t.Parallel()
	inputs := floatPairs(1e-4, -0.023, 0.041, 0.32, -0.7, 0.93, 2, -3, 3)
	p := &program{}
	unary := strings.Fields("sqrt rsqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan " +
		"sinh cosh tanh asinh acosh atanh erf erfc")
	p.floatOps("f32", "math."+strings.Join(unary, " math."), "math.powf math.atan2 arith.divf arith.remf")
	aliases, function := p.compute(len(inputs) / 2)
	compareWithCPU(t, aliases, function, p.columns, inputs, func(column string, got, want int32) bool {
		x, y := floatsOf(got, want)
		slack := 1e-6
		if strings.Contains(column, "math.a") || strings.Contains(column, "remf") { // Vulkan asks little of these
			slack = 1e-3
		} else if strings.HasSuffix(column, "1") || strings.HasSuffix(column, "1p") ||
			strings.HasSuffix(column, "erf") {
			slack = 0
		}
		return math.IsNaN(y) && !strings.Contains(column, "pow") || math.IsNaN(x) && math.IsNaN(y) ||
			math.Abs(x-y) <= slack+1e-4*math.Abs(y)
	}, plain, asDialect(plain))
}

// TestProgramsAgainstLLVM runs files whose @compute fills 24 columns.
func TestProgramsAgainstLLVM(t *testing.T) {
	const columns = 24
	for _, name := range []string{"control.mlir", "vectors.mlir", "long.mlir", "atomics.mlir"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			aliases, functions, _ := strings.Cut(readKernel(t, name), "\n\n")
			titles := generate(columns, func(i int) string { return "column " + strconv.Itoa(i) })
			compareWithCPU(t, aliases+"\n", functions, titles, edgeIntegers, equal, plain, asDialect(native))
		})
	}
}
