package interp

import (
	"math"

	"memref-lsp/analysis/ir"
)

// step is what an op, or a part of it, does.
type step func(r frame)

// code is instructions that run one after the other.
type code struct {
	instructions []instruction
	cost         int64
	site         *ir.Op // the op that it belongs to
}

// instruction is a step, or else one of the few things that programs spend their time on,
// which cost less than the call of a step would.
type instruction struct {
	opcode       opcode
	result, x, y slot
	row          *row
	step         step // of an access, for where its row does not reach
}

type opcode uint8

const (
	takeStep opcode = iota
	moveWord
	addIndices
	multiplyIndices
	addSingles
	multiplySingles
	addDoubles
	multiplyDoubles
	loadAlongRow  // at the index x
	storeAlongRow // y at the index x
	repeat        // while y, which counts down, is not 0, add x to the result and start again
)

func single(w word) float32 { return math.Float32frombits(uint32(w.bits)) }
func double(w word) float64 { return math.Float64frombits(w.bits) }

// computed returns bits that come from two words.
func computed(bits uint64, x, y word) word { return word{bits, max(x.undefined, y.undefined)} }

func (m *machine) run(c *code, r frame) {
	m.spend(c.site, c.cost)
	instructions := c.instructions
	for next := 0; next < len(instructions); next++ {
		in := &instructions[next]
		switch in.opcode {
		case takeStep:
			in.step(r)
		case moveWord:
			r[in.result] = r[in.x]
		case addIndices:
			x, y := r[in.x], r[in.y]
			r[in.result] = computed(x.bits+y.bits, x, y)
		case multiplyIndices:
			x, y := r[in.x], r[in.y]
			r[in.result] = computed(x.bits*y.bits, x, y)
		case addSingles:
			x, y := r[in.x], r[in.y]
			r[in.result] = computed(uint64(math.Float32bits(single(x)+single(y))), x, y)
		case multiplySingles:
			x, y := r[in.x], r[in.y]
			r[in.result] = computed(uint64(math.Float32bits(single(x)*single(y))), x, y)
		case addDoubles:
			x, y := r[in.x], r[in.y]
			r[in.result] = computed(math.Float64bits(double(x)+double(y)), x, y)
		case multiplyDoubles:
			x, y := r[in.x], r[in.y]
			r[in.result] = computed(math.Float64bits(double(x)*double(y)), x, y)
		case loadAlongRow:
			w, index := in.row, r[in.x]
			if !w.reaches(index) {
				in.step(r)
				continue
			}
			r[in.result] = word{bits: bitsAt(w.buffer.data, w.at(index), w.bytes) & w.mask}
		case storeAlongRow:
			w, index, stored := in.row, r[in.x], r[in.y]
			if !w.reaches(index) || stored.undefined != 0 {
				in.step(r)
				continue
			}
			setBits(w.buffer.data, w.at(index), w.bytes, stored.bits)
		case repeat:
			left := &r[in.y].bits
			if *left == 0 {
				return
			}
			*left--
			r[in.result].bits += r[in.x].bits
			m.spend(c.site, c.cost)
			next = -1
		}
	}
}

func (c *compiler) emit(s step) { c.emitInstruction(instruction{opcode: takeStep, step: s}) }

func (c *compiler) emitInstruction(in instruction) {
	c.code.instructions = append(c.code.instructions, in)
}

// The opcodes of sums and products, by type.
var (
	sums     = map[ir.Type]opcode{ir.Index: addIndices, ir.I64: addIndices, ir.F32: addSingles, ir.F64: addDoubles}
	products = map[ir.Type]opcode{
		ir.Index: multiplyIndices, ir.I64: multiplyIndices, ir.F32: multiplySingles, ir.F64: multiplyDoubles,
	}
)

// byOpcode returns the rule that takes the opcode for an op's type, or else follows the general rule.
func byOpcode(opcodes map[ir.Type]opcode, general rule) rule {
	return func(c *compiler, op *ir.Op) {
		opcode, found := opcodes[op.Result().Type]
		if !found {
			general(c, op)
			return
		}
		operands := c.slots(op.Uses)
		c.emitInstruction(instruction{opcode: opcode, result: c.result(op).at, x: operands[0], y: operands[1]})
	}
}
