package interp_test

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/interp"
	"memref-lsp/lower/marktest"
)

// randomMatrix has small integers, so that every sum is exact.
func randomMatrix(random *rand.Rand, rows, columns int) string {
	matrix := make([][]int, rows)
	for i := range matrix {
		for range columns {
			matrix[i] = append(matrix[i], random.IntN(17)-8)
		}
	}
	text, _ := json.Marshal(matrix)
	return string(text)
}

// The kernels spell out the layouts of AMD's manuals themselves, so they also check those of package chip.
func TestMatrixKernelsEqualAPlainProduct(t *testing.T) {
	text := marktest.Cases(t, "../../testdata/run/gemm/gemm.mlir")["gemm.mlir"]
	random := rand.New(rand.NewPCG(1, 2))
	request := interp.Request{Args: []string{randomMatrix(random, 64, 48), randomMatrix(random, 48, 32)}}
	snapshot := valid(t, text)
	want := run(t, snapshot, "plain", request)
	if want.Fault != nil || !strings.HasPrefix(want.stdout, "%c : memref<64x32xf32> =\n[[") {
		t.Fatalf("the plain product gives %v and %.100s", want.Fault, want.stdout)
	}
	for _, kernel := range []string{"mfma", "wmma_rdna3", "wmma_rdna4"} {
		if got := run(t, snapshot, kernel, request); got.Fault != nil || got.stdout != want.stdout {
			t.Errorf("@%s gives %+v and\n%.300s", kernel, got.Fault, got.stdout)
		}
	}

	request.Chip = chip.GFX1201
	got := run(t, snapshot, "mfma", request)
	if got.Fault == nil || !strings.Contains(got.Fault.Message, "gfx1201 has no mfma") {
		t.Errorf("on another chip it gives %+v", got.Fault)
	}
	request.Chip = nil
	for _, barrier := range []string{"gpu.barrier // the tiles are whole", "gpu.barrier // the tiles are used up"} {
		got := run(t, valid(t, strings.Replace(text, barrier, "", 1)), "mfma", request)
		if got.Fault == nil || got.Fault.Code != "data-race" {
			t.Errorf("without %q it gives %+v", barrier, got.Fault)
		}
	}
}
