package amdgpu_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/oracle"
	"memref-lsp/lower"
)

// Upstream's pipeline does not lower reductions, so ours are run on the host, against what the ops mean.

const threads = 80

var onlyForGPU = regexp.MustCompile(
	`(?m)^(target |declare .*@llvm\.amdgcn\.).*|amdgpu_kernel | "target-cpu"="\w+"| addrspace\(3\)`)

func TestReductionsAndRotationsGiveWhatTheyMean(t *testing.T) {
	for _, c := range []*chip.Chip{chip.GFX942, chip.GFX1100} {
		request := lower.Request{Chip: c.Name, Emit: "ir", BarePointers: true}
		kernel := onlyForGPU.ReplaceAllString(lowered(t, comparedCase(t, "waves.mlir"), request).Text(), "")
		program := strings.ReplaceAll(kernel, "@llvm.amdgcn.", "@host.") + comparedCase(t, "waves.ll") +
			fmt.Sprintf("@wave_size = constant i32 %d\n", c.Wave)
		printed := strings.Fields(oracle.Run(t, program, "lli-22"))
		rows := slices.Collect(slices.Chunk(printed, len(printed)/threads))
		for thread := range threads {
			if got, want := fmt.Sprint(rows[thread]), fmt.Sprint(meant(thread, c.Wave)); got != want {
				t.Errorf("thread %d on %s has %s, not %s", thread, c.Name, got, want)
			}
		}
	}
}

// meant returns the row that a thread of waves.mlir stores.
func meant(thread, wave int) []int {
	value := func(thread int) int { return thread * thread }
	var total, cluster, strided int
	for other := range threads {
		total += value(other)
		if other/16 == thread/16 {
			cluster += value(other)
		}
		if other/8 == thread/8 && other%2 == thread%2 {
			strided ^= value(other)
		}
	}
	rotated := value(thread/16*16 + (thread+5)%16)
	shifted, valid := value(thread), 0
	if thread%wave >= 3 {
		shifted, valid = value(thread-3), 1
	}
	waves := (threads + wave - 1) / wave
	return []int{total, value(threads - 1), cluster, strided, rotated, shifted, valid, thread / wave, waves}
}
