package upstream_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/internal/toolchain"
	"memref-lsp/lower"
	"memref-lsp/lower/listing"
	"memref-lsp/lower/tool"
	"memref-lsp/parser/source"
)

const function = `#there = loc("other.py":7:1)
func.func @move(%a: memref<4x8xf32> loc("other.py":1:1), %i: index, %j: index) {
  %x = memref.load %a[%i, %j] : memref<4x8xf32> loc(#there)
  %y = arith.addf %x, %x : f32
  memref.store %y, %a[%j, %i] : memref<4x8xf32>
  return
}
`

const kernel = `gpu.module @m {
  gpu.func @add(%a: memref<64xf32>) kernel
    attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
    %i = gpu.thread_id x
    %v = memref.subview %a[8] [16] [1] : memref<64xf32> to memref<16xf32, strided<[1], offset: 8>>
    %x = memref.load %v[%i] : memref<16xf32, strided<[1], offset: 8>>
    %y = arith.addf %x, %x : f32
    memref.store %y, %a[%i] : memref<64xf32>
    gpu.return
  }
}
`

func lowered(t *testing.T, text string, request lower.Request) *listing.Listing {
	t.Helper()
	oracle.Need(t, "mlir-opt-22")
	request.Engine = lower.Upstream
	if request.Tools == nil {
		request.Tools = toolchain.Toolchain{}
	}
	out, err := lower.Lower(t.Context(), analysis.New(text), request)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func gaps(text string, out *listing.Listing) (all []string) {
	lines := source.NewText(text)
	for _, d := range out.Notes {
		if analysis.IsError(d) {
			line := lines.Slice(lines.LineAround(d.Span.Start))
			all = append(all, strings.TrimSpace(line)+" | "+d.Message)
		}
	}
	return all
}

func TestEveryFormMapsBackToItsOp(t *testing.T) {
	for _, c := range []struct{ text, target, emit, client, add string }{
		{function, "llvm", "ir", "", "fadd float"},
		{function, "llvm", "mlir", "", "llvm.fadd"},
		{function, "spirv", "asm", "", "OpFAdd"},
		{kernel, "spirv", "mlir", "", "spirv.FAdd"},
		{kernel, "spirv", "asm", "opencl", "OpFAdd"},
		{function, "amdgpu", "access", "", "fadd float"},
		{kernel, "amdgpu", "isa", "", "v_add_f32"},
	} {
		t.Run(c.target+"-"+c.emit, func(t *testing.T) {
			t.Parallel()
			text := "\uFEFF// é\r\n// -----\r\n" + strings.ReplaceAll(c.text, "\n", "\r\n")
			out := lowered(t, text, lower.Request{Target: c.target, Emit: c.emit, Client: c.client})
			hasLocations := strings.Contains(out.Text(), "loc(") || strings.Contains(out.Text(), "!dbg")
			from := sourceOf(text, out, c.add)
			if out.HasGaps() || hasLocations || from != "arith.addf" {
				t.Errorf("%s comes from %q; gaps %q in\n%s", c.add, from, gaps(text, out), out.Text())
			}
		})
	}
}

func TestAFatPointerKeepsItsSourceLine(t *testing.T) {
	const text = `func.func @f(%m: memref<f32, #amdgpu.address_space<fat_raw_buffer>>) -> f32 {
  %x = memref.load %m[] : memref<f32, #amdgpu.address_space<fat_raw_buffer>>
  return %x : f32
}`
	got := lowered(t, text, lower.Request{Target: "amdgpu", Emit: "isa", Span: source.NewText(text).Line(1)}).Text()
	if !strings.Contains(got, "buffer_load_dword") {
		t.Error(got)
	}
}

func TestTheTextIsUpstreams(t *testing.T) {
	for _, name := range []string{"views", "control"} {
		text, err := os.ReadFile("../../testdata/llvm/" + name + ".mlir")
		if err != nil {
			t.Fatal(err)
		}
		want := oracle.UpstreamLLVM(t, string(text), nil)
		got := lowered(t, "\uFEFF"+string(text), lower.Request{}).Text()
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestOptionsReachThePasses(t *testing.T) {
	text := function + "func.func @new() -> memref<2xf32> {\n%m = memref.alloc() : memref<2xf32>\n" +
		"return %m : memref<2xf32>\n}"
	got := lowered(t, text, lower.Request{BarePointers: true, AlignedAlloc: true, IndexWidth: 32}).Text()
	if !strings.Contains(got, "@move(ptr %0, i32 %1, i32 %2)") || !strings.Contains(got, "@aligned_alloc(i32") {
		t.Error(got)
	}
	got = lowered(t, kernel, lower.Request{Target: "amdgpu", Emit: "isa", Chip: "gfx1100"}).Text()
	if !strings.Contains(got, "gfx1100") {
		t.Error(got)
	}
}

func TestBinariesValidate(t *testing.T) {
	for client, env := range map[string]string{"vulkan": "vulkan1.1", "opencl": "opencl1.2"} {
		oracle.Run(t, string(lowered(t, kernel, lower.Request{Target: "spirv", Emit: "binary", Client: client}).Binary),
			"spirv-val", "--target-env", env, "-")
	}
	oracle.Run(t, string(lowered(t, function, lower.Request{Target: "spirv", Emit: "binary", Client: "opencl"}).Binary),
		"spirv-val", "-")
}

func TestNarrowingLeavesOutOtherFunctions(t *testing.T) {
	text := function + `func.func @broken() { foreign.op }
func.func @caller(%a: memref<4x8xf32>, %i: index) {
  call @move(%a, %i, %i) : (memref<4x8xf32>, index, index) -> ()
  return
}`
	out := lowered(t, text, lower.Request{Func: "caller"})
	if out.HasGaps() || strings.Count(out.Text(), "define ") != 2 {
		t.Errorf("gaps %q in\n%s", gaps(text, out), out.Text())
	}
	got := lowered(t, text, lower.Request{Span: source.NewText(text).Line(3)}).Text()
	if strings.Count(got, "\n") != 1 || !strings.Contains(got, "fadd") {
		t.Error(got)
	}
}

func TestFailuresAreGapsOnTheirLines(t *testing.T) {
	const strided = "memref<4xf32, strided<[?]>>"
	for _, c := range []struct{ target, op, want string }{
		{"llvm", "%x = memref.load %m[%i, %i] : " + strided, "mlir-opt-22 says: "},
		{"llvm", "%x = memref.atomic_rmw mulf %f, %m[%i] : (f32, " + strided + ") -> f32",
			"leave memref.atomic_rmw unconverted"},
		{"amdgpu", "%x = memref.atomic_rmw mulf %f, %m[%i] : (f32, " + strided + ") -> f32", "memref.atomic_rmw"},
		{"spirv", "memref.store %f, %m[%i] : " + strided, "leave memref.store unconverted"},
	} {
		text := function + "// -----\nfunc.func @f(%m: " + strided + ", %i: index, %f: f32) {\n  " + c.op +
			"\n  return\n}"
		got := gaps(text, lowered(t, text, lower.Request{Target: c.target}))
		says := func(gap string) bool { return strings.HasPrefix(gap, c.op) && strings.Contains(gap, c.want) }
		if !slices.ContainsFunc(got, says) {
			t.Errorf("%s on %s: %q", c.op, c.target, got)
		}
	}
}

func TestACrashIsAGapAndAMissingToolAnError(t *testing.T) {
	tools := toolchain.Toolchain{MLIROpt: filepath.Join(t.TempDir(), "mlir-opt")}
	request := lower.Request{Engine: lower.Upstream, Tools: tools}
	if _, err := lower.Lower(t.Context(), analysis.New(function), request); !errors.Is(err, tool.ErrMissing) {
		t.Errorf("without the tool: %v", err)
	}
	if err := os.WriteFile(tools.MLIROpt, []byte("#!/bin/sh\nkill -SEGV $$\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	got := gaps(function, lowered(t, function, request))
	if len(got) != 1 || !strings.Contains(got[0], "mlir-opt crashed") {
		t.Errorf("%q", got)
	}
}

func TestANativeGapOffersTheEngineIfItIsInstalled(t *testing.T) {
	oracle.Need(t, "mlir-opt-22")
	for chosen, want := range map[string]int{"": 1, filepath.Join(t.TempDir(), "none"): 0} {
		out, err := lower.Lower(t.Context(), analysis.New(kernel+"gpu.module @n {}"),
			lower.Request{Tools: toolchain.Toolchain{MLIROpt: chosen}})
		if err != nil || !out.HasGaps() {
			t.Fatal("no gap:", err)
		}
		all := strings.Join(gaps(kernel+"gpu.module @n {}", out), "\n")
		if strings.Count(all, "--engine upstream") != want {
			t.Errorf("with mlir-opt at %q: %s", chosen, all)
		}
	}
}

func TestAToolThatHangsIsStopped(t *testing.T) {
	tools := toolchain.Toolchain{MLIROpt: filepath.Join(t.TempDir(), "mlir-opt")}
	tools.Limits.Time = 20 * time.Millisecond
	request := lower.Request{Engine: lower.Upstream, Tools: tools}
	if err := os.WriteFile(tools.MLIROpt, []byte("#!/bin/sh\nexec sleep 600\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, target := range lower.Targets {
		request.Target = target.Name
		_, err := lower.Lower(t.Context(), analysis.New(function), request)
		if err == nil || !strings.Contains(err.Error(), "mlir-opt was stopped") {
			t.Errorf("%s: %v", target.Name, err)
		}
	}
}

func TestAKernelWithoutItsABIIsToldSo(t *testing.T) {
	const text = "gpu.module @m {\ngpu.func @f() kernel { gpu.return }\n}"
	out := lowered(t, text, lower.Request{Target: "spirv"})
	if got := gaps(text, out); len(got) != 1 || !strings.Contains(got[0], "spirv.entry_point_abi") {
		t.Errorf("%q", got)
	}
}

func TestOneFailedOpIsOneGap(t *testing.T) {
	const shared = "memref<4xf32, #gpu.address_space<workgroup>>"
	text := strings.Replace(kernel, "%y = arith.addf %x, %x : f32",
		"%s = memref.alloc() : "+shared+"\n%y = memref.load %s[%i] : "+shared, 1)
	if got := gaps(text, lowered(t, text, lower.Request{Target: "spirv"})); len(got) != 1 {
		t.Errorf("%q", got)
	}
}

func TestALineThatLeavesNothingSaysSo(t *testing.T) {
	const text = "func.func @f() {\n  %c = arith.constant 1 : i32\n  return\n}"
	out := lowered(t, text, lower.Request{Span: source.NewText(text).Line(1)})
	if len(out.Lines) != 0 || len(out.Notes) != 1 || !strings.Contains(out.Notes[0].Message,
		"no line of upstream's output") {
		t.Errorf("%v\n%s", out.Notes, out.Text())
	}
}
