package lsp

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
)

// Go lets the heap double between collections. That is too often while a large file is read, as little of it is
// garbage yet, and too much once it has been. So from the first large file on, the server sets the pace itself.
const (
	largeFile     = 1 << 20
	heapPerByte   = 8        // the syntax tree of a text, and room for half of the ops that checking it builds
	leastHeadroom = 12 << 20 // for garbage, which otherwise gets a quarter of what is live
)

// expected is the size of the heap up to which no collection is worth while.
var expected atomic.Uint64

var startPacing = sync.OnceFunc(paceAfterNextCollection)

// expectText prepares the garbage collector for reading a text of the given size, unless the user has set its pace.
// Call done when it is read.
func expectText(size int) (done func()) {
	if size < largeFile || os.Getenv("GOGC") != "" {
		return func() {}
	}
	if liveHeap() < 4*uint64(size) {
		runtime.GC() // which is quick now, and frees the copies that the text came in
	}
	expected.Store(liveHeap() + heapPerByte*uint64(size))
	setPace()
	startPacing()
	return func() { expected.Store(0) }
}

func paceAfterNextCollection() {
	runtime.AddCleanup(new(*int), func(struct{}) {
		setPace()
		paceAfterNextCollection()
	}, struct{}{})
}

func setPace() {
	const leastHeap = 4 << 20 // Go counts a smaller one as this
	live := max(liveHeap(), leastHeap)
	goal := max(live+max(live/4, leastHeadroom), expected.Load())
	debug.SetGCPercent(int(100 * (goal - live) / live))
}

func liveHeap() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
