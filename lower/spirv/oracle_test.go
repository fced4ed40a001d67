package spirv

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/listing"
)

const testdata = "../../testdata/spirv"

// Sets of options, each of which takes other paths for narrow types.
var (
	plain     = Options{}
	registers = Options{Capabilities: []string{"Int8", "Int16", "Float16"}}
	native    = Options{Capabilities: []string{
		"Int8", "Int16", "Int64", "Float16", "Float64", "StorageBuffer8BitAccess", "StorageBuffer16BitAccess",
		"Int64Atomics",
	}}
	vulkanTargets = map[string]Options{"plain": plain, "registers": registers, "native": native}
)

func lowerText(t testing.TB, text string, options Options, form string) *listing.Listing {
	t.Helper()
	snapshot, out := analysis.New(text), &listing.Listing{}
	options.Form = form
	job := flat.Job{Snapshot: snapshot, Section: snapshot.Sections[0], Out: out}
	if err := Lower(t.Context(), job, options); err != nil {
		t.Fatal(err)
	}
	return out
}

func lowerWhole(t testing.TB, text string, options Options, form string) *listing.Listing {
	t.Helper()
	out := lowerText(t, text, options, form)
	for _, note := range out.Notes {
		if note.Code == listing.CodeGap {
			t.Fatalf("%s\nin:\n%s", note.Message, text)
		}
	}
	return out
}

var needsOpenCLExtension = regexp.MustCompile(`OpCapability (Float16|Int64Atomics|SubgroupDispatch|\w+EXT)`)

var forGraphics = regexp.MustCompile(`OpTypePointer (Input|Output) %struct`)

// clientOf names the strictest environment that a module claims to suit.
func clientOf(assembly string) string {
	switch {
	case strings.Contains(assembly, "OpCapability GenericPointer"):
		return "opencl2.0"
	case strings.Contains(assembly, "OpCapability Kernel") && !needsOpenCLExtension.MatchString(assembly):
		return "opencl1.2"
	case strings.Contains(assembly, "OpCapability Kernel") || strings.Contains(assembly, "OpCapability Linkage"),
		forGraphics.MatchString(assembly):
		return "spv1.3"
	}
	return "vulkan1.1"
}

// validate has Debian's spirv-val and a current one judge a module.
func validate(t *testing.T, module, client string) {
	t.Helper()
	validators := []string{"spirv-val"}
	if newer := os.Getenv("MEMREF_TEST_NEWER_SPIRV_VAL"); newer != "" {
		validators = append(validators, newer)
	} else if os.Getenv("CI") != "" {
		oracle.Missing(t, "a newer spirv-val")
	}
	for _, validator := range validators {
		if result := oracle.Try(t, module, validator, "--target-env", client, "-"); result.Status != 0 {
			t.Fatalf("%s: %s\n%s", validator, result.Stderr, oracle.Run(t, module, "spirv-dis", "-"))
		}
	}
}

// checkedBinary lowers to binary, and checks that it is valid and is what spirv-as makes of the assembly.
func checkedBinary(t *testing.T, text string, options Options) string {
	t.Helper()
	assembly := lowerWhole(t, text, options, FormAssembly).Text()
	ours := string(lowerWhole(t, text, options, FormBinary).Binary)
	version := "spv" + strings.Fields(assembly)[4]
	theirs := oracle.Run(t, assembly, "spirv-as", "--target-env", version, "-o", "-", "-")
	if ours[:8] != theirs[:8] || ours[12:] != theirs[12:] { // the word between names the generator
		t.Fatalf("the binary differs from the assembled text:\n%s\n%s", assembly, oracle.Run(t, ours, "spirv-dis", "-"))
	}
	validate(t, ours, clientOf(assembly))
	return ours
}

// checkedDialect lowers to the dialect, has MLIR verify and serialize that, and validates the result.
func checkedDialect(t *testing.T, text string, options Options) string {
	t.Helper()
	module := oracle.Run(t, lowerWhole(t, text, options, FormDialect).Text(), "mlir-translate-22",
		"--no-implicit-module", "--serialize-spirv")
	validate(t, module, clientOf(lowerText(t, text, options, FormAssembly).Text()))
	return module
}

// checkOpenCL validates the OpenCL flavour, which nothing here can run.
func checkOpenCL(t *testing.T, text string, options Options) {
	t.Helper()
	options.Client, options.Capabilities = "opencl", append([]string{"Float16"}, options.Capabilities...)
	checkedBinary(t, text, options)
}

// scratch holds the runner for as long as the tests run.
var scratch string

func TestMain(m *testing.M) {
	var err error
	scratch, err = os.MkdirTemp("", "vkrun")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

var compileRunner = sync.OnceValues(func() ([]byte, error) {
	source, program := filepath.Join(testdata, "vkrun.c"), filepath.Join(scratch, "vkrun")
	return exec.Command("gcc", source, "-o", program, "-l:libvulkan.so.1").CombinedOutput()
})

func vkrun(t *testing.T) string {
	t.Helper()
	if out, err := compileRunner(); err != nil {
		t.Logf("%v: %s", err, out)
		oracle.Missing(t, "gcc or libvulkan-dev")
	}
	return filepath.Join(scratch, "vkrun")
}

// execute runs the entry point "main" on lavapipe, and returns the buffers as it leaves them.
func execute(t *testing.T, module string, groups [2]int, buffers ...[]byte) [][]byte {
	t.Helper()
	dir := t.TempDir()
	write := func(name string, data []byte) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	args := []string{write("module.spv", []byte(module)), "main", fmt.Sprint(groups[0]), fmt.Sprint(groups[1])}
	for i, buffer := range buffers {
		args = append(args, write(fmt.Sprint(i), buffer))
	}
	const noDevice = 77
	if result := oracle.Try(t, "", vkrun(t), args...); result.Status == noDevice {
		oracle.Missing(t, "lavapipe")
	} else if result.Status != 0 {
		t.Fatalf("vkrun exits with %d: %s", result.Status, result.Stderr)
	}
	after := make([][]byte, len(buffers))
	for i, path := range args[4:] {
		var err error
		after[i], err = os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
	}
	return after
}

func encode[T any](values ...T) []byte {
	data, err := binary.Append(nil, binary.LittleEndian, values)
	if err != nil {
		panic(err)
	}
	return data
}

func decode[T any](data []byte) []T {
	var one T
	values := make([]T, len(data)/binary.Size(one))
	if err := binary.Read(bytes.NewReader(data), binary.LittleEndian, values); err != nil {
		panic(err)
	}
	return values
}

func readKernel(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(testdata, "run", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// kernel wraps a body into an entry point named main.
func kernel(threads int, args, body string) string {
	return fmt.Sprintf("gpu.module @m {\ngpu.func @main(%s) kernel attributes {known_block_size = array<i32: %d, "+
		"1, 1>} {\n%s\ngpu.return\n}\n}\n",
		args, threads, body)
}
