// Package parallel shares work among the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls work with each number from 0 to count-1, in no set order, and waits for all.
// A panic is raised again on the caller's goroutine, so that it costs only the caller's request.
func Each(count int, work func(i int)) {
	var (
		taken    atomic.Int64
		panicked atomic.Pointer[any]
		workers  sync.WaitGroup
	)
	worker := func() {
		defer func() {
			if p := recover(); p != nil {
				panicked.Store(&p)
			}
		}()
		for i := taken.Add(1) - 1; i < int64(count); i = taken.Add(1) - 1 {
			work(int(i))
		}
	}
	for range min(count, runtime.GOMAXPROCS(0)) - 1 {
		workers.Go(worker)
	}
	worker()
	workers.Wait()
	if p := panicked.Load(); p != nil {
		panic(*p)
	}
}
