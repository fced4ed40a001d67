package oracle

import (
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
)

// toLLVM is upstream's standard pipeline.
const toLLVM = `convert-linalg-to-loops expand-realloc lower-vector-mask lower-vector-multi-reduction
	convert-vector-to-scf expand-strided-metadata convert-complex-to-standard convert-complex-to-llvm
	affine-expand-index-ops lower-affine arith-expand convert-scf-to-cf convert-vector-to-llvm convert-math-to-llvm
	convert-index-to-llvm convert-arith-to-llvm finalize-memref-to-llvm convert-func-to-llvm convert-cf-to-llvm
	convert-ub-to-llvm reconcile-unrealized-casts`

// UpstreamLLVM returns the LLVM IR that upstream makes of a program. options holds those of some passes, by name.
func UpstreamLLVM(t testing.TB, program string, options map[string]string) string {
	t.Helper()
	return Translate(t, Run(t, program, "mlir-opt-22", passFlags(options)...))
}

// UpstreamLLVMOfEach is [UpstreamLLVM] for many programs, at the cost of starting each tool once.
func UpstreamLLVMOfEach(t testing.TB, programs []string, options map[string]string) []string {
	t.Helper()
	return TranslateEach(t, runOnEach(t, programs, "mlir-opt-22", passFlags(options)...))
}

func passFlags(options map[string]string) (flags []string) {
	for pass := range strings.FieldsSeq(toLLVM) {
		flags = append(flags, strings.TrimSuffix("--"+pass+"="+options[pass], "="))
	}
	return flags
}

// Translate turns the LLVM dialect into LLVM IR.
func Translate(t testing.TB, dialect string) string {
	t.Helper()
	return Run(t, dialect, "mlir-translate-22", "--mlir-to-llvmir")
}

// TranslateEach is [Translate] for many modules.
func TranslateEach(t testing.TB, modules []string) []string {
	t.Helper()
	return runOnEach(t, modules, "mlir-translate-22", "--mlir-to-llvmir")
}

// runOnEach gives one of MLIR's tools the inputs as the sections of one file, and returns its output for each.
func runOnEach(t testing.TB, inputs []string, program string, args ...string) []string {
	t.Helper()
	const marker = "@@@ next output"
	args = append(args, "--split-input-file", "--output-split-marker="+marker)
	outputs := strings.Split(Run(t, strings.Join(inputs, "\n// -----\n"), program, args...), marker)
	if len(outputs) != len(inputs) {
		t.Fatalf("%s gives %d outputs for %d inputs", program, len(outputs), len(inputs))
	}
	return outputs
}

// libraryFolder holds the folder of LLVM's libraries, once a test has asked for it.
var libraryFolder atomic.Pointer[string]

func libraries(t testing.TB) string {
	if libraryFolder.Load() == nil {
		libraryFolder.Store(new(strings.TrimSpace(Run(t, "", "llvm-config-22", "--libdir"))))
	}
	return *libraryFolder.Load()
}

var address = regexp.MustCompile(`0x[0-9a-f]+`)

// Execute runs LLVM IR with MLIR's runtime libraries, and returns what it prints, addresses and the sign of NaN masked.
func Execute(t testing.TB, ir string, flags ...string) string {
	t.Helper()
	folder := libraries(t)
	for _, library := range []string{"runner", "c_runner"} {
		flags = append(flags, "--dlopen="+folder+"/libmlir_"+library+"_utils.so.22.1")
	}
	// A main without a result leaves any exit status, so only a signal or a message is a failure.
	result := Try(t, ir, "lli-22", flags...)
	if result.Status < 0 || result.Stderr != "" {
		t.Fatalf("lli-22 fails:\n%.2000s\ninput:\n%.6000s", result.Stderr, ir)
	}
	return strings.ReplaceAll(address.ReplaceAllString(result.Stdout, "0x"), "-nan", "nan")
}
