package interp

import (
	"slices"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// The lanes of a wave run in lockstep. Here they are coroutines, which meet before each op that could tell:
// an access, an exchange or a barrier. Lanes that have parted at a branch meet again because those
// that are furthest behind go first.

// progress gives each meeting a path, which orders the points of a thread's life.
// It has a mark and the trip for each loop around the meeting, and then a mark of its own.
type progress struct {
	path  []slot
	marks int64 // they count up through the function
}

func (c *compiler) mark() slot {
	c.marks++
	return c.Const(c.marks)
}

// pathHere returns nil on the host.
func (c *compiler) pathHere() []slot {
	if c.device == nil {
		return nil
	}
	return slices.Concat(c.path, []slot{c.mark()})
}

// repeated compiles a loop, whose body must start with what countTrip emits.
func (c *compiler) repeated(compile func(countTrip func())) {
	if c.device == nil {
		compile(func() {})
		return
	}
	outer, trip := c.path, c.newSlot()
	defer func() { c.path = outer }()
	c.path = append(c.pathHere(), trip)
	c.move(scalar(trip), scalar(c.Const(0)))
	compile(func() { c.increment(trip) })
}

func (c *compiler) increment(at slot) {
	c.lanewise(number.Integer(ir.Add, 64), scalar(at), scalar(at), scalar(c.Const(1)))
}

// cycle is a loop of blocks: those from the target of a backward branch to the last that has one.
type cycle struct {
	first, last int
	mark, trip  slot
}

// cyclesOf returns, for each block of a kernel's region, the cycle that starts there or nil.
func (c *compiler) cyclesOf(region *ir.Region) []*cycle {
	cycles := make([]*cycle, len(region.Blocks))
	for i, b := range region.Blocks {
		if c.device == nil || b.Terminator() == nil {
			continue
		}
		for _, successor := range b.Terminator().Successors() {
			if first := successor.Block.Index(); first <= i {
				cycles[first] = &cycle{first: first, last: i, trip: c.newSlot()}
			}
		}
	}
	return cycles
}

// pathThrough returns the path of a block. Blocks must be asked for in order.
func (c *compiler) pathThrough(outer []slot, cycles []*cycle, block int) []slot {
	if c.device == nil {
		return nil
	}
	if starting := cycles[block]; starting != nil {
		starting.mark = c.mark()
	}
	path := slices.Clone(outer)
	for _, around := range cycles[:block+1] {
		if around != nil && block <= around.last {
			path = append(path, around.mark, around.trip)
		}
	}
	return path
}

// countBranch emits what a branch from a block does to the trip of the cycle that it goes to, which may be nil.
func (c *compiler) countBranch(target *cycle, from int) {
	switch {
	case target == nil:
	case from >= target.first:
		c.increment(target.trip)
	default:
		c.move(scalar(target.trip), scalar(c.Const(0)))
	}
}

// meeting is a place where threads wait for each other.
type meeting struct {
	op         *ir.Op
	wholeBlock bool
	// act is done once for all that have come, in the order of their ids. It may be nil.
	act func(threads []*thread)
}

// meet emits a meeting of the lanes of a wave that take the same way.
func (c *compiler) meet(act func(lanes []*thread)) { c.await(&meeting{op: c.site, act: act}) }

func (c *compiler) await(at *meeting) {
	c.needDevice()
	m, path := c.machine, c.pathHere()
	c.code.cost += meetingCost
	c.emit(func(r frame) {
		t := m.thread
		outer := len(t.path)
		t.path = r.appendInts(t.path, path)
		t.pause(at)
		t.path = t.path[:outer]
	})
}

// meetingCost is about how many plain ops take as long as a change of threads.
const meetingCost = 30

// lane is what a thread of a kernel has that the host has not.
type lane struct {
	host    *thread
	id      int64 // in its block, counting along x first
	path    []int64
	waiting *meeting // nil once it has ended

	resume func() (struct{}, bool)
	yield  func(struct{}) bool
}

// abandoned is the panic that unwinds a thread whose launch is over.
type abandoned struct{}

func (l *lane) pause(at *meeting) {
	l.waiting = at
	if !l.yield(struct{}{}) {
		panic(abandoned{})
	}
}

// frame returns that of the call in which a thread is.
func (t *thread) frame() frame { return t.calls[len(t.calls)-1].frame }

// dismiss lets threads go on from their meeting, each as far as its next.
func (l *launch) dismiss(threads []*thread) {
	l.thread = threads[0]
	if at := threads[0].waiting; at != nil && at.act != nil {
		at.act(threads)
	}
	for _, t := range threads {
		l.thread = t
		t.resume()
	}
}

// advanceWave releases the lanes that are furthest behind, and reports false if all have ended or are at a barrier.
func (l *launch) advanceWave(wave []*thread) bool {
	behind := l.scratch[:0]
	for _, t := range wave {
		if t.waiting == nil || t.waiting.wholeBlock {
			continue
		}
		order := 0
		if len(behind) > 0 {
			order = slices.Compare(t.path, behind[0].path)
		}
		switch {
		case order < 0:
			behind = append(behind[:0], t)
		case order == 0 && (len(behind) == 0 || t.waiting == behind[0].waiting):
			behind = append(behind, t)
		}
	}
	if len(behind) == 0 {
		return false
	}
	l.dismiss(behind)
	return true
}

// runBlock lets the waves of a block take turns until all have ended.
func (l *launch) runBlock() {
	l.dismiss(l.threads)
	for {
		advanced := false
		for wave := range slices.Chunk(l.threads, l.device.Wave) {
			advanced = l.advanceWave(wave) || advanced
		}
		if advanced {
			continue
		}
		first := slices.IndexFunc(l.threads, func(t *thread) bool { return t.waiting != nil })
		if first < 0 {
			return
		}
		l.checkBarrier(l.threads[first])
		l.dismiss(l.threads)
	}
}

func compileBarrier(c *compiler, op *ir.Op) { c.barrier(op.Def.Barrier.Fences) }

// barrier trusts a program that asks for no fence to wait for its accesses itself.
func (c *compiler) barrier(fences ir.Fenced) {
	m := c.machine
	fence := func([]*thread) { m.launch.fence(fences == ir.WorkgroupMemory) }
	c.await(&meeting{op: c.site, wholeBlock: true, act: fence})
}

// checkBarrier stops the run unless all threads of the block wait where one does.
func (l *launch) checkBarrier(one *thread) {
	barrier := one.waiting.op
	var absent []*thread
	for _, t := range l.threads {
		leader := l.threads[t.id-l.laneOf(t)]
		isAtPartner := t.waiting != nil && t.waiting == leader.waiting && pairUp(barrier, t.waiting.op)
		if t.waiting != one.waiting && !isAtPartner {
			absent = append(absent, t)
		}
	}
	if len(absent) == 0 {
		return
	}
	l.thread = one
	f := faultf(barrier, codeDivergentBarrier, "only %d of the block's %d threads reach this %s",
		len(l.threads)-len(absent), len(l.threads), barrier.Name())
	if other := absent[0]; other.waiting != nil {
		panic(f.note(other.waiting.op, "%s waits here instead", l.describe(other.id)))
	}
	panic(f.note(l.body, "%s has ended without it", l.describe(absent[0].id)))
}

// pairUp reports whether one wave may wait at one barrier and another at the other. The hardware only counts waves.
func pairUp(a, b *ir.Op) bool { return a.Dialect() != "gpu" && b.Dialect() != "gpu" }
