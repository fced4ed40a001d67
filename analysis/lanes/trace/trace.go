// Package trace follows all threads of a workgroup through a kernel at once, without its data.
//
// It steps only through control flow, accesses and barriers, and tells an [Observer] of them. An integer
// is worked out when one of those needs it, and is kept until a loop that it varies with moves on.
package trace

import (
	"context"
	"fmt"
	"math/bits"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/varying"
	"memref-lsp/analysis/values/origin"
)

type (
	integer = varying.Int
	levels  = varying.Levels
)

// Launch says how a kernel runs.
type Launch struct {
	Op          *ir.Op   // a function, or a launch with a body
	Block, Grid [3]int64 // 0 where a size is not known
	Arguments   []Argument
	Wave        int
}

// Argument is what the host is known to pass: an integer or, of a memref, the size of a dimension.
type Argument struct {
	Position, Dim int
	N             int64
}

// Effort bounds a trace. A step is one operation in one thread.
type Effort struct {
	Steps    int64 // what loops and blocks share out; past its share, a loop runs only its first and last trips
	MaxSteps int64 // where the trace stops
	MaxTrips int64 // of one loop
	// Speculates lets it try blocks that a grid of unknown size may not have.
	Speculates bool
}

// Observer is told what the threads do, in the order in which they do it.
type Observer interface {
	// Wants reports whether to follow an access at all.
	Wants(*Site) bool
	Access(*Access)
	Barrier(op *ir.Op, at Place)
	// Unordered says that threads may have waited for each other at something that was not followed.
	Unordered()
	// EndBlock follows the last event of each block that has come to its end.
	EndBlock(at Place)
}

// Summary says how much of a kernel a trace has covered.
type Summary struct {
	Steps     int64
	Stopped   bool            // at its most steps
	Sampled   map[*ir.Op]bool // the loops with trips left out, and the kernel itself if blocks were
	ReadsWave bool            // some value has depended on the size of a wave
}

// Program holds what is known of some kernels before they run. It is not safe for concurrent use.
type Program struct {
	flow    *origin.Flow
	views   *origin.Tracer[*formula]
	sites   map[*ir.Op][]*Site
	buffers buffers
}

// NewProgram returns a program that takes invalid ops for opaque ones.
func NewProgram(invalid func(*ir.Op) bool) *Program {
	// The tracer follows views alone. Which memref a region hands on is decided as the threads run.
	isOpaque := func(op *ir.Op) bool {
		return invalid(op) || op.Def.View == nil && op.Effect(ir.Allocate) == nil
	}
	return &Program{
		flow:    origin.NewFlow(invalid),
		views:   origin.NewTracer(formulas{}, isOpaque),
		sites:   map[*ir.Op][]*Site{},
		buffers: buffers{numbers: map[any]int{}},
	}
}

// machine is one trace.
type machine struct {
	*Program
	varying.Algebra
	Summary

	ctx      context.Context
	launch   Launch
	extent   [3]int64 // the threads that are followed along each axis
	effort   Effort
	observer Observer

	plans   map[*ir.Block][]*step
	callers map[*ir.Op]bool // the functions that are being planned or run

	grid
	open    []level // the block, and then the loops and calls that the threads are in
	clock   int64
	share   int64 // the steps that each loop of the present region may take
	entries map[*ir.Block]entry
	// asserted holds what decides whether an assertion so far has stopped the kernel.
	asserted levels

	bound    map[part]integer // the arguments of blocks and the results of regions
	computed map[part]memo
	depth    int
	latest   map[*Site]*Access
}

// level is a loop or a call that is under way.
type level struct {
	op      *ir.Op
	turn    int64     // when it last moved on
	counter *ir.Value // nil if it has none
}

// entry is how the threads last came into a block.
type entry struct {
	open, guards levels
	active       varying.Set
}

// maxLevels leaves room in a set of levels for the members that are no loops.
const maxLevels = 60

// Run follows a kernel through some blocks of its grid. It ends early if ctx does.
func (p *Program) Run(ctx context.Context, launch Launch, effort Effort, observer Observer) Summary {
	m := p.newMachine(ctx, launch, effort, observer)
	m.runGrid()
	m.Summary.Steps = m.Algebra.Steps
	return m.Summary
}

func (p *Program) newMachine(ctx context.Context, launch Launch, effort Effort, observer Observer) *machine {
	m := &machine{
		Program: p, ctx: ctx, launch: launch, extent: launch.certainThreads(), effort: effort, observer: observer,
		Summary: Summary{Sampled: map[*ir.Op]bool{}},
		plans:   map[*ir.Block][]*step{}, callers: map[*ir.Op]bool{launch.Op: true}, entries: map[*ir.Block]entry{},
		bound: map[part]integer{}, computed: map[part]memo{}, latest: map[*Site]*Access{},
	}
	m.Threads = int(m.extent[0] * m.extent[1] * m.extent[2])
	m.Wave = launch.Wave
	m.bindArguments()
	return m
}

// certainThreads returns the threads along each axis that a block is certain to have, and whose waves are known.
func (l Launch) certainThreads() [3]int64 {
	extent := [3]int64{1, 1, 1}
	for axis, size := range l.Block {
		if size == 0 {
			break
		}
		extent[axis] = size
	}
	return extent
}

func (m *machine) spend(steps int) { m.Algebra.Steps += int64(steps) }

func (m *machine) spent() int64 { return m.Algebra.Steps }

// stopped reports whether the trace must end.
func (m *machine) stopped() bool {
	m.Stopped = m.Stopped || m.spent() > m.effort.MaxSteps || m.ctx.Err() != nil
	return m.Stopped
}

// enter opens a level, and returns the set of it alone.
func (m *machine) enter(op *ir.Op, counter *ir.Value) levels {
	m.open = append(m.open, level{op: op, counter: counter})
	m.advance()
	return 1 << (len(m.open) - 1)
}

// advance outdates the values that vary with the innermost level.
func (m *machine) advance() {
	m.clock++
	m.open[len(m.open)-1].turn = m.clock
}

func (m *machine) leave() { m.open = m.open[:len(m.open)-1] }

func (m *machine) openLevels() levels { return 1<<len(m.open) - 1 }

// turnOf returns when a value that varies with some levels last changed, or -1 if one of them has ended.
func (m *machine) turnOf(varies levels) int64 {
	switch innermost := bits.Len64(uint64(varies)) - 1; {
	case innermost < 0:
		return 0
	case innermost < len(m.open):
		return m.open[innermost].turn
	}
	return -1
}

// when says which block and which trips of some levels the threads are in, as in " in block (1, 0, 0) when %i is 3".
func (m *machine) when(varies levels, thread int) string {
	var text string
	if varies.Overlaps(blockLevel) {
		text = " in block (" + ir.Join(m.block[:]) + ")"
	}
	var counters []string
	for i, l := range m.open {
		if l.counter == nil || l.counter.Name() == "" || !varies.Overlaps(1<<i) {
			continue
		}
		value := m.bound[part{l.counter, 0}]
		if n, known := value.At(thread); known {
			counters = append(counters, fmt.Sprintf("%s is %d", l.counter.Ref(), n))
		}
	}
	if counters != nil {
		text += " when " + strings.Join(counters, " and ")
	}
	return text
}
