package lanes_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/lanes"
	"memref-lsp/analysis/lanes/explain"
	"memref-lsp/analysis/lanes/trace"
)

const transpose = "../../testdata/examples/transpose.mlir"

var kernelFile = flag.String("kernel", "", "a file to benchmark, in place of the generated GEMM")

// gemm returns an unrolled kernel of about 2,000 lines and 250 accesses, for 512 threads.
func gemm(t testing.TB) string {
	if *kernelFile != "" {
		return readFile(t, *kernelFile)
	}
	var text strings.Builder
	text.WriteString(`func.func @gemm(%in: memref<4096x4096xf16, 1>, %trips: index, %zero: vector<4xf32>)
			attributes {gpu.known_block_size = array<i32: 256, 2, 1>} {
		%c0 = arith.constant 0 : index
		%c1 = arith.constant 1 : index
		%x = gpu.thread_id x
		%y = gpu.thread_id y
		%block = gpu.block_id x
		%tile = memref.alloc() : memref<384x64xf16, 3>
		scf.for %k = %c0 to %trips step %c1 {
	`)
	for i := range 12 {
		fmt.Fprintf(&text, `%%r%d = affine.apply affine_map<(x, y) -> (x floordiv 16 + y * 16 + %[1]d * 32)>(%%x, %%y)
			%%c%[1]dx = affine.apply affine_map<(x) -> (x mod 16 * 4)>(%%x)
			%%gr%[1]d = affine.apply affine_map<(r, b) -> (r + b * 384)>(%%r%[1]d, %%block)
			%%gc%[1]d = affine.apply affine_map<(c, k) -> (c + k * 64)>(%%c%[1]dx, %%k)
			%%g%[1]d = vector.load %%in[%%gr%[1]d, %%gc%[1]d] : memref<4096x4096xf16, 1>, vector<4xf16>
			vector.store %%g%[1]d, %%tile[%%r%[1]d, %%c%[1]dx] : memref<384x64xf16, 3>, vector<4xf16>
		`, i)
	}
	text.WriteString("gpu.barrier\n")
	for i := range 226 {
		fmt.Fprintf(&text, `%%row%d = affine.apply
				affine_map<(x, y) -> (x mod 16 + x floordiv 64 * 16 + y * 64 + %[1]d mod 3 * 128)>(%%x, %%y)
			%%group%[1]d = affine.apply affine_map<(x) -> (x mod 64 floordiv 16 + %[1]d mod 4 * 4)>(%%x)
			%%phase%[1]d = affine.apply affine_map<(x) -> (x mod 4)>(%%x)
			%%mixed%[1]d = arith.xori %%group%[1]d, %%phase%[1]d : index
			%%column%[1]d = affine.apply affine_map<(c) -> (c * 4)>(%%mixed%[1]d)
			%%a%[1]d = vector.load %%tile[%%row%[1]d, %%column%[1]d] : memref<384x64xf16, 3>, vector<4xf16>
			%%d%[1]d = amdgpu.mfma 16x16x16 %%a%[1]d * %%a%[1]d + %%zero blgp = none
				: vector<4xf16>, vector<4xf16>, vector<4xf32>
			rocdl.sched.barrier 0
		`, i)
	}
	text.WriteString("gpu.barrier\n}\nreturn\n}\n")
	return text.String()
}

// BenchmarkReport includes reading the file.
func BenchmarkReport(b *testing.B) {
	text := gemm(b)
	for b.Loop() {
		for _, kernel := range lanes.Kernels(read(b, text)) {
			kernel.Measure(b.Context(), lanes.Options{}, lanes.Thorough, everySite)
		}
	}
}

// BenchmarkHover is that of the last read of workgroup memory, with the search for a cure.
func BenchmarkHover(b *testing.B) {
	snapshot := read(b, gemm(b))
	isRead := func(s *trace.Site) bool { return s.Space == trace.Workgroup && s.Kind == trace.Read }
	reads := lanes.Kernels(snapshot)[0].Measure(b.Context(), lanes.Options{}, lanes.Casual, isRead)
	op := slices.MaxFunc(reads, func(f, g *lanes.Figure) int { return f.Op.Span().Start - g.Op.Span().Start }).Op
	isHovered := func(s *trace.Site) bool { return s.Op == op }
	for b.Loop() {
		kernel := lanes.KernelsIn(snapshot, op.NameSpan())[0]
		f := kernel.Measure(b.Context(), lanes.Options{}, lanes.Prompt, isHovered)[0]
		explain.Access(f, f.Cure(b.Context()))
	}
}

// BenchmarkCheck is what an edit inside a kernel adds to the slow checks.
func BenchmarkCheck(b *testing.B) {
	for name, text := range map[string]string{"gemm": gemm(b), "transpose": readFile(b, transpose)} {
		b.Run(name, func(b *testing.B) {
			snapshot := analysis.New(text)
			for b.Loop() {
				snapshot.Memo.Clear()
				if _, err := lanes.Check(b.Context(), snapshot, lanes.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
