package lsp

import (
	"runtime/debug"
	"sync"
	"time"
)

// usualPercent is the collector's setting before any change.
var usualPercent = sync.OnceValue(func() int { return debug.SetGCPercent(100) })

// collectRarely holds the garbage collector back while a large file is read, as little of what that
// allocates is garbage, and for the requests that follow at once. Call done when it is read.
func collectRarely(size int) (done func()) {
	if size < 1<<20 {
		return func() {}
	}
	usual := usualPercent()
	debug.SetGCPercent(8 * usual)
	return func() { time.AfterFunc(time.Second, func() { debug.SetGCPercent(usual) }) }
}
