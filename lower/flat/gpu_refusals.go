package flat

import (
	"strings"

	"memref-lsp/analysis/dialect"
)

// gpuRefusals hold on each target that has no rule of its own.
var gpuRefusals = map[string]string{"rocdl": "it exists only on AMDGPU; use the amdgpu target"}

// KernelRefusals is [Refusals] for a GPU, which does not run the host's ops either.
func KernelRefusals(noDMA string, own map[string]string) map[string]string {
	all := Refusals(noDMA, own)
	all["gpu"] = "this target has no counterpart for it"
	all["gpu.launch"] = "a kernel must be a function; run --gpu-kernel-outlining first"
	all["gpu.terminator"] = "it ends a gpu.launch"
	all["gpu.warp_execute_on_lane_0"] = "it must be distributed over the lanes first, as for upstream's lowering"
	all["gpu.binary"] = "it is compiled already"
	for def := range dialect.Builtin().All() {
		if strings.HasPrefix(def.Name, "gpu.subgroup_mma_") {
			all[def.Name] = "its matrix has no layout on this target; on AMDGPU, use amdgpu.mfma or amdgpu.wmma"
		}
		if def.OnHost {
			all[def.Name] = "it runs on the host"
		}
	}
	return all
}
