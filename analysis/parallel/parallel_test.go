package parallel_test

import (
	"slices"
	"testing"

	"memref-lsp/analysis/parallel"
)

func TestEachNumberIsTakenOnce(t *testing.T) {
	for _, count := range []int{0, 1, 1000} {
		calls := make([]int, count)
		parallel.Each(count, func(i int) { calls[i]++ })
		if !slices.Equal(calls, slices.Repeat([]int{1}, count)) {
			t.Errorf("of %d: %v", count, calls)
		}
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if p := recover(); p != "fault" {
			t.Errorf("recovered %v", p)
		}
	}()
	parallel.Each(100, func(int) { panic("fault") })
}
