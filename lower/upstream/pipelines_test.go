package upstream_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/analysis/oracle"
	"memref-lsp/internal/toolchain"
	"memref-lsp/lower"
	"memref-lsp/lower/listing"
)

func readCase(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("../../testdata/upstream/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func whole(t *testing.T, text string, request lower.Request) *listing.Listing {
	t.Helper()
	out := lowered(t, text, request)
	if out.HasGaps() {
		t.Fatalf("gaps %q", gaps(text, out))
	}
	return out
}

// sourceOf returns the source of the first line that has a text.
func sourceOf(text string, out *listing.Listing, has string) string {
	for _, line := range out.Lines {
		if strings.Contains(line.Text, has) {
			return text[line.From.Start:line.From.End]
		}
	}
	return ""
}

func TestTensorsAreBufferizedFirst(t *testing.T) {
	t.Parallel()
	text := readCase(t, "tensors.mlir")
	out := whole(t, text, lower.Request{})
	if printed := oracle.Execute(t, out.Text()); printed != "96\n" {
		t.Errorf("prints %q", printed)
	}
	from := sourceOf(text, out, "store float")
	if from != "linalg.fill" || !strings.Contains(out.Notes[0].Message, "bufferized") {
		t.Errorf("the first store comes from %q; notes %v", from, out.Notes)
	}
}

func TestTheWiderDialectsCompileForAMDGPU(t *testing.T) {
	t.Parallel()
	text := readCase(t, "wide.mlir")
	out := whole(t, text, lower.Request{Target: "amdgpu", Emit: "isa"})
	summary := regexp.MustCompile(`^; @k: VGPRs \d+, SGPRs \d+, LDS 16 bytes, scratch 0 bytes, occupancy \d+ waves`)
	if !summary.MatchString(out.Text()) || sourceOf(text, out, "; @k: ") != "gpu.func" {
		t.Errorf("%.500s", out.Text())
	}
}

func TestFunctionsComeOutOfWrappers(t *testing.T) {
	t.Parallel()
	text := readCase(t, "wrappers.mlir")
	for name, want := range map[string][2]string{"k": {"load float", "memref.load"},
		"bound": {"store float", "memref.store"}} {
		for _, target := range []string{"llvm", "amdgpu"} {
			out := whole(t, text, lower.Request{Target: target, Emit: "ir", Func: name})
			if sourceOf(text, out, want[0]) != want[1] || strings.Contains(out.Text(), "@k(") != (name == "k") {
				t.Errorf("@%s on %s:\n%s", name, target, out.Text())
			}
		}
	}
}

func TestTheHostsCodeBesideAWrapperIsLeftOut(t *testing.T) {
	t.Parallel()
	text := readCase(t, "wrappers.mlir") + "func.func @host() {\n  y.dispatch @second::@bound\n  return\n}\n"
	if got := whole(t, text, lower.Request{Target: "amdgpu", Emit: "ir"}).Text(); !strings.Contains(got, "@bound(") {
		t.Error(got)
	}
}

func TestAPipelineReplacesThePasses(t *testing.T) {
	t.Parallel()
	early := whole(t, function, lower.Request{Emit: "mlir", Pipeline: "convert-arith-to-llvm"}).Text()
	if !strings.Contains(early, "llvm.fadd") || !strings.Contains(early, "memref.load") {
		t.Error(early)
	}
	all := lower.Request{Pipeline: "builtin.module(convert-to-llvm,reconcile-unrealized-casts)"}
	if out := whole(t, function, all); sourceOf(function, out, "fadd") != "arith.addf" {
		t.Error(out.Text())
	}
	for target, want := range map[string]string{"llvm": "unconverted", "amdgpu": "unconverted",
		"spirv": "no spirv.module"} {
		got := gaps(function, lowered(t, function, lower.Request{Target: target, Pipeline: "cse"}))
		if len(got) == 0 || !strings.Contains(got[0], want) {
			t.Errorf("%s: %q", target, got)
		}
	}
	got := gaps(function, lowered(t, function, lower.Request{Pipeline: "no-such"}))
	if !strings.Contains(got[0], "no-such") {
		t.Errorf("%q", got)
	}
}

func TestThePassesRunInOneGo(t *testing.T) {
	t.Parallel()
	oracle.Need(t, "mlir-opt-22")
	for _, c := range []struct{ target, text, want string }{
		{"llvm", readCase(t, "tensors.mlir"), "llvm.fmul"},
		{"amdgpu", kernel, "rocdl.workitem.id.x"},
		{"spirv", kernel, "spirv.EntryPoint"},
		{"spirv", function, "spirv.FAdd"},
	} {
		request := lower.Request{Target: c.target, Tools: toolchain.Toolchain{}}
		args, err := lower.UpstreamPasses(t.Context(), analysis.New(c.text), request)
		if err != nil {
			t.Fatal(err)
		}
		if got := oracle.Run(t, c.text, "mlir-opt-22", args...); !strings.Contains(got, c.want) {
			t.Errorf("%q gives\n%s", args, got)
		}
	}
}

func TestMLIR19RunsThePipelines(t *testing.T) {
	t.Parallel()
	tools := toolchain.Toolchain{MLIROpt: oracle.Need(t, "mlir-opt-19")}
	for _, c := range []struct{ target, emit, text, want string }{
		{"llvm", "ir", readCase(t, "tensors.mlir"), "fmul float"},
		{"spirv", "asm", kernel, "OpFAdd"},
		{"amdgpu", "isa", kernel, "v_add_f32"},
	} {
		got := whole(t, c.text, lower.Request{Target: c.target, Emit: c.emit, Tools: tools}).Text()
		if !strings.Contains(got, c.want) {
			t.Errorf("%s:\n%s", c.target, got)
		}
	}
}
