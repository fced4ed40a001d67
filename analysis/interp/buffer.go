package interp

import (
	"encoding/binary"
	"math"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// buffer is one allocation.
type buffer struct {
	handle  uint64 // what its memrefs hold while it is alive, and else [dead]
	data    []byte
	state   []byte // for each byte of data: unwritten, written, or the origin of an undefined value
	pending int64  // the bytes whose state is not written

	readOnly bool
	storage  storage
	issued   uint64 // the handle that it has or had
	made     *ir.Op
	ended    *ir.Op

	address, addresses uint64 // made up, for the ops that show one: the first, and how many are its own

	depth   int      // on its thread's stack
	private bool     // to one thread of a kernel
	grain   int64    // the bytes of its numbers
	history *history // of the accesses in the present launch
}

// storage says where a buffer lives, and so what ends it.
type storage uint8

const (
	onHeap storage = iota
	onStack
	onDevice
	inGlobal
	inWorkgroup
	inArgument // of the function that the user runs
)

var storageNouns = [...]string{
	onHeap: "comes from memref.alloc", onStack: "is on the stack", onDevice: "comes from gpu.alloc",
	inGlobal: "is a global", inWorkgroup: "is workgroup memory", inArgument: "is an argument",
}

// A handle is a position in the table of buffers, below a count of those that have had that position.
const (
	dead       = math.MaxUint64
	generation = 1 << 32
)

// heap has all buffers, wherever they live.
type heap struct {
	buffers []*buffer // the first stands for none
	// quarantine has those that have ended, from oldest on. They are kept for the fault of a late use, and then reused.
	quarantine []*buffer
	oldest     int

	inUse       int64
	nextAddress uint64
}

const (
	quarantined    = 1 << 16
	bufferOverhead = 128
	pageBytes      = 4096
)

func newHeap() heap { return heap{buffers: []*buffer{{handle: dead}}, nextAddress: 1 << 32} }

// reserve counts memory against its limit.
func (m *machine) reserve(op *ir.Op, bytes int64) {
	if bytes > m.limits.Memory-m.inUse {
		panic(faultf(op, parser.CodeLimit,
			"this needs %s beside the %s in use, and the limit is %s; --max-memory raises it",
			source.Bytes(float64(bytes)), source.Bytes(float64(m.inUse)), source.Bytes(float64(m.limits.Memory))))
	}
	m.inUse += bytes
}

// allocate returns a buffer that nothing has written.
func (m *machine) allocate(op *ir.Op, where storage, bytes int64) *buffer {
	m.reserve(op, bytes)
	m.reserve(op, bufferOverhead)
	m.spend(op, bytes/64)
	b := m.vacant()
	*b = buffer{
		handle: b.issued + generation, issued: b.issued + generation,
		data: zeroed(b.data, bytes), state: zeroed(b.state, bytes), pending: bytes,
		storage: where, made: op, grain: 1,
		address: m.nextAddress, addresses: uint64(bytes/pageBytes+1) * pageBytes,
	}
	m.nextAddress += b.addresses
	if where == onStack {
		b.depth, b.private = len(m.thread.stack), m.launch != nil
		m.thread.stack = append(m.thread.stack, b)
	}
	return b
}

// vacant returns a buffer that has ended long ago, or else a new one.
func (h *heap) vacant() *buffer {
	if len(h.quarantine)-h.oldest > quarantined {
		h.oldest++
		return h.quarantine[h.oldest-1]
	}
	b := &buffer{issued: uint64(len(h.buffers))}
	h.buffers = append(h.buffers, b)
	return b
}

func zeroed(old []byte, bytes int64) []byte {
	if int64(cap(old)) < bytes {
		return make([]byte, bytes)
	}
	clear(old[:bytes])
	return old[:bytes]
}

func (m *machine) release(op *ir.Op, b *buffer) {
	const mostKept = 256
	m.inUse -= int64(len(b.data)) + bufferOverhead
	m.forgetHistory(b)
	b.handle, b.ended = dead, op
	if cap(b.data) > mostKept {
		b.data, b.state = nil, nil
	}
	if m.oldest >= quarantined {
		m.quarantine = m.quarantine[:copy(m.quarantine, m.quarantine[m.oldest:])]
		m.oldest = 0
	}
	m.quarantine = append(m.quarantine, b)
}

// scoped runs code, and then ends the stack buffers that it has made.
func (m *machine) scoped(op *ir.Op, body *code, r frame) {
	t := m.thread
	outer := t.scope
	t.scope = len(t.stack)
	m.run(body, r)
	for _, b := range t.stack[t.scope:] {
		m.release(op, b)
	}
	t.stack, t.scope = t.stack[:t.scope], outer
}

// bufferOf returns the buffer that has a handle's position, which may be a later one.
func (h *heap) bufferOf(handle uint64) *buffer { return h.buffers[uint32(handle)] }

// alive returns the buffer of a memref, or stops the run. The verb says what the op does to it.
func (m *machine) alive(handle word, need *demand, verb string) *buffer {
	b := m.bufferOf(m.defined(handle, need))
	if b.handle == handle.bits {
		return b
	}
	if b.issued == handle.bits && b.storage == onStack {
		f := faultf(need.op, codeStackEscape, "%s %s %s, whose stack buffer is gone", need.op.Name(), verb, need.name)
		panic(f.about(b))
	}
	f := faultf(need.op, codeUseAfterFree, "%s %s %s, which has been freed", need.op.Name(), verb, need.name)
	if b.issued == handle.bits {
		f.about(b)
	}
	panic(f)
}

// about adds where a buffer was made, and where it ended if it has.
func (f fault) about(b *buffer) fault {
	if b.storage == inArgument {
		f.note(b.made, "the buffer is an argument of this function")
	} else {
		f.note(b.made, "the buffer was made here")
	}
	switch {
	case b.ended == nil:
	case b.storage == onStack:
		f.note(b.ended, "it lasted until the end of this %s", b.ended.Name())
	default:
		f.note(b.ended, "it was freed here")
	}
	return f
}

// has reports whether some bytes lie in the buffer.
func (b *buffer) has(at, bytes int64) bool { return at >= 0 && at <= int64(len(b.data))-bytes }

// bitsAt reads a number of 1, 2, 4 or 8 bytes.
func bitsAt(data []byte, at, bytes int64) uint64 {
	switch bytes {
	case 4:
		return uint64(binary.LittleEndian.Uint32(data[at : at+4]))
	case 8:
		return binary.LittleEndian.Uint64(data[at : at+8])
	case 2:
		return uint64(binary.LittleEndian.Uint16(data[at : at+2]))
	}
	return uint64(data[at])
}

func setBits(data []byte, at, bytes int64, bits uint64) {
	switch bytes {
	case 4:
		binary.LittleEndian.PutUint32(data[at:at+4], uint32(bits))
	case 8:
		binary.LittleEndian.PutUint64(data[at:at+8], bits)
	case 2:
		binary.LittleEndian.PutUint16(data[at:at+2], uint16(bits))
	default:
		data[at] = byte(bits)
	}
}

// stateAt returns written if all of some bytes are, and else the state of the first that is not.
func (b *buffer) stateAt(at, bytes int64) origin {
	for _, state := range b.state[at : at+bytes] {
		if origin(state) != written {
			return origin(state)
		}
	}
	return written
}

// mark records that some bytes now hold a word of the given origin.
func (b *buffer) mark(at, bytes int64, undefined origin) {
	state := undefined
	switch {
	case undefined == 0:
		state = written
	case undefined > math.MaxUint8:
		state = forgotten
	}
	states := b.state[at : at+bytes]
	for i, old := range states {
		if origin(old) != written {
			b.pending--
		}
		states[i] = byte(state)
	}
	if state != written {
		b.pending += bytes
	}
}

func (b *buffer) store(at, bytes int64, w word) {
	setBits(b.data, at, bytes, w.bits)
	if b.pending != 0 || w.undefined != 0 {
		b.mark(at, bytes, w.undefined)
	}
}
