package flat

import "maps"

// Refusals adds to a target's own those for the ops that no target lowers. noDMA says what to do without DMA.
func Refusals(noDMA string, own map[string]string) map[string]string {
	const toExpand = "run --arith-expand first"
	all := map[string]string{
		"memref.dma_start": noDMA, "memref.dma_wait": noDMA, "affine.dma_start": noDMA, "affine.dma_wait": noDMA,
		"arith.scaling_extf": toExpand, "arith.scaling_truncf": toExpand,
	}
	for _, more := range []map[string]string{linalgRefusals, gpuRefusals, own} {
		maps.Copy(all, more)
	}
	return all
}
