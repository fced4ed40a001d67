package flat

import "maps"

// Refusals adds to a target's own those for the ops that no target lowers. noDMA says what to do without DMA.
func Refusals(noDMA string, own map[string]string) map[string]string {
	const toExpand = "run --arith-expand first"
	all := map[string]string{
		"memref.dma_start": noDMA, "memref.dma_wait": noDMA, "affine.dma_start": noDMA, "affine.dma_wait": noDMA,
		"arith.scaling_extf": toExpand, "arith.scaling_truncf": toExpand,
	}
	maps.Copy(all, own)
	return all
}

// KernelRefusals is [Refusals] for a GPU, which does not run the host's ops either.
func KernelRefusals(noDMA string, own map[string]string) map[string]string {
	all := Refusals(noDMA, own)
	all["gpu.launch"], all["gpu.terminator"] = "a kernel must be a function; run --gpu-kernel-outlining first", "it ends a gpu.launch"
	for _, name := range []string{"gpu.launch_func", "gpu.alloc", "gpu.dealloc", "gpu.memcpy", "gpu.wait", "gpu.host_register"} {
		all[name] = "it runs on the host"
	}
	return all
}
