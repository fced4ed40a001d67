package lower_test

import (
	"strings"
	"testing"

	"memref-lsp/analysis"
	"memref-lsp/internal/toolchain"
	"memref-lsp/lower"
	"memref-lsp/parser/source"
)

func TestWrongRequestsAreRefused(t *testing.T) {
	snapshot := analysis.New("func.func @f() { return }\n// -----\nfunc.func @g() { return }\n")
	for want, request := range map[string]lower.Request{
		"native or upstream":        {Engine: "clang"},
		"vulkan or opencl":          {Target: "spirv", Client: "metal"},
		"a binary holds one module": {Target: "spirv", Emit: "binary"},
		"not single ops":            {Target: "spirv", Emit: "binary", Span: source.Span{End: 9}},
		"no chip's name":            {Engine: lower.Upstream, Target: "amdgpu", Chip: "gfx942},cse{"},
		"no capability's":           {Engine: lower.Upstream, Target: "spirv", Capabilities: []string{"Int8]"}},
	} {
		request.Tools = toolchain.Toolchain{}
		if _, err := lower.Lower(t.Context(), snapshot, request); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v", request, err)
		}
	}
}
