package interp

import (
	"memref-lsp/analysis/ir"
)

// origin numbers a cause for which values are undefined. What is computed from several keeps the highest.
type origin uint32

// Memory keeps a byte of state beside each byte of data: one of these, or the origin of the value that is there.
const (
	unwritten origin = iota
	written
	forgotten // an origin whose number does not fit
)

// cause is a read of memory that nothing has written, or an op that gives poison.
type cause struct {
	op     *ir.Op
	buffer *ir.Op // what made the buffer; nil for poison
	why    string // of poison; else the memref's name
}

type origins struct {
	causes  []cause // by origin
	numbers map[cause]origin
	latest  origin
}

func newOrigins() origins {
	return origins{causes: make([]cause, forgotten+1), numbers: map[cause]origin{}}
}

func (o *origins) of(c cause) origin {
	if o.causes[o.latest] == c {
		return o.latest
	}
	o.latest = o.numbers[c]
	if o.latest == 0 {
		o.latest = origin(len(o.causes))
		o.numbers[c] = o.latest
		o.causes = append(o.causes, c)
	}
	return o.latest
}

// poison returns the result of an op that has none, for a reason that completes "it comes from here: ".
func (m *machine) poison(op *ir.Op, why string) word {
	return word{undefined: m.origins.of(cause{op: op, why: why})}
}

// demand is a value that must be defined, for the part that it plays in an op.
type demand struct {
	op         *ir.Op
	name, role string
}

// Roles that several ops have.
const (
	decidesBranch  = "decides a branch"
	decidesAddress = "decides an address"
	isPrinted      = "is printed"
)

// defined returns the bits of a word, or stops the run if they mean nothing.
func (m *machine) defined(w word, d *demand) uint64 {
	if w.undefined != 0 {
		panic(m.undefinedFault(w.undefined, d))
	}
	return w.bits
}

func (m *machine) undefinedFault(o origin, d *demand) fault {
	c := m.origins.causes[o]
	if c.op != nil && c.buffer == nil {
		f := faultf(d.op, codePoison, "%s %s, but is poison", d.name, d.role)
		return f.note(c.op, "it comes from here: %s", c.why)
	}
	f := faultf(d.op, codeUninitializedRead, "%s %s, but comes from memory that nothing has written", d.name, d.role)
	if c.op == nil {
		return f
	}
	if c.op != d.op {
		f.note(c.op, "that memory was read here, through %s", c.why)
	}
	return f.note(c.buffer, "the buffer was made here")
}
