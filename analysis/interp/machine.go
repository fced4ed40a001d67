package interp

import (
	"bufio"
	"context"
	"io"

	"memref-lsp/analysis"
	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// machine is the state of one run.
type machine struct {
	ctx      context.Context
	snapshot *analysis.Snapshot
	limits   Limits

	userChip, projectChip *chip.Chip // either may be nil

	fuel    int64 // the steps until the limit and ctx are looked at again
	granted int64 // all the fuel so far

	heap
	devices    map[device]*device
	origins    origins
	functions  map[functionKey]*function
	referenced []*ir.Op // the functions that values hold, by their number from 1
	globals    map[*ir.Op]descriptor
	returned   map[*buffer]bool // by the function that the user runs

	lastReturn *ir.Op // the latest op to end a function

	thread *thread // the one that runs
	launch *launch // nil on the host

	stdout  *bufio.Writer
	stderr  io.Writer
	printed int64
	text    []byte // what is about to be printed
}

func newMachine(ctx context.Context, snapshot *analysis.Snapshot, request Request) *machine {
	return &machine{
		ctx: ctx, snapshot: snapshot, limits: request.Limits,
		userChip: request.Chip, projectChip: request.ProjectChip,
		heap:      newHeap(),
		devices:   map[device]*device{},
		origins:   newOrigins(),
		functions: map[functionKey]*function{},
		globals:   map[*ir.Op]descriptor{},
		returned:  map[*buffer]bool{},
		thread:    new(thread),
		stdout:    bufio.NewWriter(request.Stdout),
		stderr:    request.Stderr,
	}
}

// spend counts steps against their limit.
func (m *machine) spend(op *ir.Op, steps int64) {
	m.fuel -= steps
	if m.fuel < 0 {
		m.refuel(op)
	}
}

func (m *machine) refuel(op *ir.Op) {
	const portion = 1 << 18
	if err := m.ctx.Err(); err != nil {
		panic(failure{err})
	}
	left := m.limits.Steps - m.stepsTaken()
	if left < 0 {
		panic(faultf(op, parser.CodeLimit, "the run passes its limit of %s; --max-steps raises it",
			source.Count(m.limits.Steps, "step")))
	}
	more := min(portion, left) - m.fuel
	m.granted += more
	m.fuel += more
}

func (m *machine) stepsTaken() int64 { return m.granted - m.fuel }

// print writes m.text to standard output, and empties it.
func (m *machine) print(op *ir.Op) { m.write(op, m.stdout) }

func (m *machine) write(op *ir.Op, to io.Writer) {
	text := m.text
	m.text = m.text[:0]
	m.printed += int64(len(text))
	if m.printed > m.limits.Output {
		panic(faultf(op, parser.CodeLimit, "the output passes its limit of %s; --max-output raises it",
			source.Bytes(float64(m.limits.Output))))
	}
	if to != m.stdout {
		m.check(m.stdout.Flush()) // a terminal shows both
	}
	_, err := to.Write(text)
	m.check(err)
}

// check ends the run on an error that is not the program's.
func (m *machine) check(err error) {
	if err != nil {
		panic(failure{err})
	}
}
