package interp

import "memref-lsp/analysis/ir"

// Two accesses to a number race if different waves make them with no barrier between, and
// they are not both reads or both atomic. Nothing orders the blocks of a grid.

// races is what a launch knows of the order of its accesses.
type races struct {
	epochs  [2]uint32 // the barriers that the present block has passed, for other and for workgroup memory
	watched map[*buffer]bool
}

// visit is an access. Its thread is numbered through the grid.
type visit struct {
	op            *ir.Op
	thread, epoch uint32
}

// visits are two accesses of one kind to one number. If any other races with a later one, one of these does.
type visits [2]visit

const (
	visitsPerPage = 128
	visitsBytes   = 32
)

// history has the visits to each number of a buffer, by the kind of access. Its pages are made on demand.
type history struct {
	pages [len(accessVerbs)][]*[visitsPerPage]visits
	bytes int64
}

func (l *launch) fence(onlyWorkgroup bool) {
	l.epochs[1]++
	if !onlyWorkgroup {
		l.epochs[0]++
	}
}

// moment is an access that is being made, with the threads that it is ordered with.
type moment struct {
	visit
	blockStart, waveStart, waveLanes uint32
	ownsBuffer                       bool // no other block can see it
}

func (now *moment) follows(earlier visit) bool {
	switch {
	case earlier.op == nil:
		return true
	case earlier.thread < now.blockStart:
		return now.ownsBuffer
	}
	return earlier.epoch < now.epoch || earlier.thread-now.waveStart < now.waveLanes
}

// record checks an access to some bytes against those before it, and remembers it.
func (l *launch) record(a *accessor, at, bytes int64) {
	b, t := a.buffer, l.thread
	if l.grid.count() == 1 && len(l.threads) <= l.device.Wave {
		return
	}
	now := moment{visit: visit{op: a.op, epoch: l.epochs[0]}, waveLanes: uint32(l.device.Wave)}
	now.blockStart = uint32(l.blockNumber) * uint32(len(l.threads))
	now.thread = now.blockStart + uint32(t.id)
	now.waveStart = now.thread - uint32(l.laneOf(t))
	if b.storage == inWorkgroup {
		now.epoch, now.ownsBuffer = l.epochs[1], true
	}
	h := l.historyOf(a)
	for n := at / b.grain; n*b.grain < at+bytes; n++ {
		for kind := range h.pages {
			page := h.pages[kind][n/visitsPerPage]
			if page == nil || accessKind(kind) == a.kind && a.kind != writing {
				continue
			}
			for _, earlier := range page[n%visitsPerPage] {
				if !now.follows(earlier) {
					panic(l.race(a, earlier, accessKind(kind)))
				}
			}
		}
		kept := l.visitsAt(a, n)
		if now.follows(kept[0]) {
			kept[0] = now.visit
		} else {
			kept[1] = now.visit
		}
	}
}

func (l *launch) historyOf(a *accessor) *history {
	b := a.buffer
	if b.history != nil {
		return b.history
	}
	b.history = new(history)
	for kind := range b.history.pages {
		b.history.pages[kind] = make([]*[visitsPerPage]visits, int64(len(b.data))/b.grain/visitsPerPage+1)
	}
	if l.watched == nil {
		l.watched = map[*buffer]bool{}
	}
	l.watched[b] = true
	return b.history
}

func (l *launch) visitsAt(a *accessor, n int64) *visits {
	h := a.buffer.history
	page := &h.pages[a.kind][n/visitsPerPage]
	if *page == nil {
		l.reserve(a.op, visitsPerPage*visitsBytes)
		h.bytes += visitsPerPage * visitsBytes
		*page = new([visitsPerPage]visits)
	}
	return &(*page)[n%visitsPerPage]
}

func (m *machine) forgetHistory(b *buffer) {
	if b.history != nil {
		m.inUse -= b.history.bytes
		b.history = nil
		delete(m.launch.watched, b)
	}
}

func (l *launch) forgetAll() {
	for b := range l.watched {
		l.forgetHistory(b)
	}
}

func (l *launch) race(a *accessor, earlier visit, kind accessKind) fault {
	other, why := "another wave", "with no barrier between"
	switch {
	case int64(earlier.thread)/l.block.count() != l.blockNumber:
		other, why = "another block", "and nothing orders the two"
	case a.buffer.storage != inWorkgroup && l.epochs[1] > l.epochs[0]:
		why = "with no barrier between that covers more than workgroup memory"
	}
	f := faultf(a.op, codeDataRace, "%s %s %s, which %s %s, %s",
		a.op.Name(), accessVerbs[a.kind], a.place(), other, accessVerbs[kind], why)
	f.note(earlier.op, "the other access is here, by %s", l.describeInGrid(int64(earlier.thread)))
	return f.about(a.buffer)
}
