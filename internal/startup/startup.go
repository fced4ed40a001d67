// Package startup holds the garbage collector off while the program starts. Nearly all that is
// allocated then stays, and one collection would take a third as long as a command on a small file.
//
// Go initialises this package before those that build the dialects,
// as it waits for none of them and its path sorts first.
package startup

import (
	"runtime/debug"
	"sync"
	"time"
)

const duration = 50 * time.Millisecond

var usualPace = debug.SetGCPercent(-1)

// End lets the collector run. It is called soon in any case.
var End = sync.OnceFunc(func() { debug.SetGCPercent(usualPace) })

func init() { time.AfterFunc(duration, End) }
