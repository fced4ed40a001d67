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
	copiesPerByte = 6        // a message and two copies of its text, twice over, as Go starts to collect early
	leastHeadroom = 12 << 20 // for garbage, which otherwise gets a quarter of what is live
)

// expected is the size of the heap up to which no collection is worth while.
var expected atomic.Uint64

// pacing keeps a pace that was worked out before a text was expected from being set after that.
var pacing sync.Mutex

var startPacing = sync.OnceFunc(paceAfterNextCollection)

func isPaced(size int) bool { return size >= largeFile && os.Getenv("GOGC") == "" }

// expectMessage puts off the next collection until a message of the given size is decoded, as it would free nothing.
func expectMessage(size int) {
	if isPaced(size) {
		setPace(copiesPerByte * uint64(size))
		startPacing()
	}
}

// expectText prepares the garbage collector for reading a text of the given size, unless the user has set its pace.
// Call done when it is read.
func expectText(size int) (done func()) {
	if !isPaced(size) {
		return func() {}
	}
	if liveHeap() < 4*uint64(size) {
		runtime.GC() // which is quick now, and frees the copies that the text came in
	}
	expected.Store(liveHeap() + heapPerByte*uint64(size))
	setPace(0)
	startPacing()
	return func() { expected.Store(0) }
}

func paceAfterNextCollection() {
	runtime.AddCleanup(new(*int), func(struct{}) {
		setPace(0)
		paceAfterNextCollection()
	}, struct{}{})
}

// setPace chooses how far the heap may grow until the next collection, which is at least by room.
func setPace(room uint64) {
	pacing.Lock()
	defer pacing.Unlock()
	const leastHeap = 4 << 20 // Go counts a smaller one as this
	live := max(liveHeap(), leastHeap)
	goal := max(live+max(live/4, leastHeadroom, room), expected.Load())
	debug.SetGCPercent(int(100 * (goal - live) / live))
}

func liveHeap() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
