package flat

// gpuRefusals hold on each target that has no rule of its own.
var gpuRefusals map[string]string

// KernelRefusals is [Refusals] for a GPU, which does not run the host's ops either.
func KernelRefusals(noDMA string, own map[string]string) map[string]string {
	all := Refusals(noDMA, own)
	all["gpu.launch"] = "a kernel must be a function; run --gpu-kernel-outlining first"
	all["gpu.terminator"] = "it ends a gpu.launch"
	for _, name := range []string{"gpu.launch_func", "gpu.alloc", "gpu.dealloc", "gpu.memcpy", "gpu.wait", "gpu.host_register"} {
		all[name] = "it runs on the host"
	}
	return all
}
