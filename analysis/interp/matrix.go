package interp

import (
	"math"

	"memref-lsp/analysis/chip"
	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// A matrix instruction takes its elements from all lanes of a wave. Package chip says which lane has which.
// A sum is kept in a float64, which holds every sum of integers exactly, and rounded once.

// entry is an element of a matrix.
type entry struct {
	value     float64
	undefined origin
	isSet     bool
}

// matrixOperand is A, B or C.
type matrixOperand struct {
	held          value       // by each lane
	cells         []chip.Cell // by lane, and then by element
	rows, columns int
	decode        func(bits uint64) float64
	entries       []entry
}

func (o *matrixOperand) at(cell chip.Cell) *entry {
	return &o.entries[(cell.Block*o.rows+cell.Row)*o.columns+cell.Column]
}

// matrixProduct is one instruction.
type matrixProduct struct {
	*machine
	chip.Matrix
	op             *ir.Op
	wave           int
	a, b, c        matrixOperand
	scaleA, scaleB slot
	result         value
	encode         func(sum float64) uint64

	sourceLane       func(lane int) int // of B
	sharing, sharedA int                // so many blocks take the A of that one among them
	first, step      int                // of the elements of C that count
}

// heldType returns the type in which a lane has its elements of an operand: an i32 or an i64 packs bytes.
func heldType(op *ir.Op, operand chip.Operand) (name string, t *ir.Vector) {
	multiply := op.Def.Matrix
	name = [...]string{chip.A: multiply.A, chip.B: multiply.B, chip.C: multiply.C}[operand]
	switch written := op.TypeOf(name).(type) {
	case *ir.Vector:
		return name, written
	case ir.Int:
		return name, ir.NewVector([]int64{int64(written.Width / 8)}, nil, ir.I8)
	default:
		return name, ir.NewVector([]int64{1}, nil, written)
	}
}

// suits reports whether a chip has an op's instruction, with vectors of the op's lengths.
func suits(device *chip.Chip, op *ir.Op) bool {
	matrix := chip.MatrixOf(op)
	for _, operand := range []chip.Operand{chip.A, chip.B, chip.C} {
		if _, t := heldType(op, operand); !device.KnowsLayout(matrix) || int(t.Len()) != device.Held(matrix, operand) {
			return false
		}
	}
	return true
}

func compileMatrix(c *compiler, op *ir.Op) {
	c.needDevice()
	matrix := chip.MatrixOf(op)
	if c.device.Wave != c.device.Chip.Wave {
		c.refuse("the layouts of %s are not known for waves of %d", c.device.Name, c.device.Wave)
	}
	if !suits(c.device.Chip, op) {
		able := chip.Where(func(device *chip.Chip) bool { return suits(device, op) })
		if len(able) == 0 {
			c.refuse("no chip is known to lay out the %s with these vectors", matrix)
		}
		c.refuse("%s has no %s with these vectors; --chip can choose among %s", c.device.Name, matrix, able)
	}
	p := &matrixProduct{machine: c.machine, Matrix: matrix, op: op, wave: c.device.Wave, result: c.result(op), step: 1}
	p.a = c.matrixOperand(op, chip.A, matrix.M, matrix.K)
	p.b = c.matrixOperand(op, chip.B, matrix.K, matrix.N)
	p.c = c.matrixOperand(op, chip.C, matrix.M, matrix.N)
	p.encode = c.sumEncoder(op)
	if matrix.Scaled {
		p.scaleA = c.scale(op, op.Def.Matrix.ScaleA, "scalesIdxA")
		p.scaleB = c.scale(op, op.Def.Matrix.ScaleB, "scalesIdxB")
	}
	c.readModifiers(p)
	c.code.cost += int64(p.result.words * matrix.K)
	c.move(p.result, p.c.held)
	c.meet(p.run)
}

func (c *compiler) readModifiers(p *matrixProduct) {
	sharingBits, _ := p.op.Int("cbsz")
	shared, _ := p.op.Int("abid")
	if sharingBits < 0 || sharingBits > 4 || 1<<sharingBits > p.Blocks || shared < 0 || shared >= 1<<sharingBits {
		c.refuse("its cbsz and abid do not pick one of its blocks")
	}
	p.sharing, p.sharedA = 1<<sharingBits, int(shared)
	p.sourceLane = lanePermutations[p.op.Keyword("blgp")]
	if len(p.c.cells) > p.Blocks*p.M*p.N { // each sum of 16 bits has half a register
		half, _ := p.op.Int("subwordOffset")
		p.first, p.step = int(half), 2
	}
}

var lanePermutations = map[string]func(lane int) int{
	"bcast_first_32":  func(lane int) int { return lane % 32 },
	"bcast_second_32": func(lane int) int { return lane%32 + 32 },
	"rotate_16_right": func(lane int) int { return (lane + 16) % 64 },
	"bcast_first_16":  func(lane int) int { return lane % 16 },
	"bcast_second_16": func(lane int) int { return lane%16 + 16 },
	"bcast_third_16":  func(lane int) int { return lane%16 + 32 },
	"bcast_fourth_16": func(lane int) int { return lane%16 + 48 },
}

func (c *compiler) matrixOperand(op *ir.Op, operand chip.Operand, rows, columns int) matrixOperand {
	matrix, letter := chip.MatrixOf(op), "ABC"[operand:operand+1]
	name, t := heldType(op, operand)
	o := matrixOperand{held: c.operand(op, name), rows: rows, columns: columns}
	o.entries = make([]entry, matrix.Blocks*rows*columns)
	if packed := o.held; packed.words != int(t.Len()) {
		o.held = c.temporary(int(t.Len()))
		c.repack(o.held, 8, packed, c.width(op.TypeOf(name)))
	}
	for lane := range c.device.Wave {
		for element := range o.held.words {
			o.cells = append(o.cells, c.device.Locate(matrix, operand, lane, element))
		}
	}
	switch integer, isInteger := t.Element.(ir.Int); {
	case isInteger && (integer.Sign == ir.Unsigned || integer.Sign == ir.Signless && op.Flag("unsigned"+letter)):
		o.decode = func(bits uint64) float64 { return float64(bits) }
	case isInteger:
		o.decode = func(bits uint64) float64 { return float64(number.Signed(bits, integer.Width)) }
	case op.Flag("negate" + letter):
		f := c.float(t)
		o.decode = func(bits uint64) float64 { return -f.Decode(bits) }
	default:
		o.decode = c.float(t).Decode
	}
	return o
}

func (c *compiler) sumEncoder(op *ir.Op) func(sum float64) uint64 {
	switch {
	case ir.Is[ir.Float](ir.ElementOf(op.Result().Type)):
		return c.float(op.Result().Type).Encode
	case op.Flag("clamp"):
		return func(sum float64) uint64 { return uint64(uint32(int64(min(max(sum, math.MinInt32), math.MaxInt32)))) }
	}
	return func(sum float64) uint64 { return uint64(uint32(int64(sum))) }
}

func (c *compiler) scale(op *ir.Op, operand, index string) slot {
	scales := c.operand(op, operand)
	n, _ := op.Int(index)
	return scales.lane(int(n) % scales.words)
}

func (p *matrixProduct) run(lanes []*thread) {
	if len(lanes) != p.wave {
		panic(faultf(p.op, codeInactiveLanes, "%s needs all %d lanes of a wave, but only %d reach it",
			p.op.Name(), p.wave, len(lanes)))
	}
	p.gather(&p.a, lanes, nil)
	p.gather(&p.b, lanes, p.sourceLane)
	if p.Scaled {
		p.applyScales(lanes)
	}
	for lane, t := range lanes {
		sums := t.frame().of(p.result)
		for i := p.first; i < len(sums); i += p.step {
			sums[i] = p.sum(p.c.cells[lane*len(sums)+i], sums[i])
		}
	}
}

// gather fills a matrix. Where two lanes hold the same element, they must agree.
func (p *matrixProduct) gather(o *matrixOperand, lanes []*thread, sourceLane func(int) int) {
	clear(o.entries)
	for lane, t := range lanes {
		if sourceLane != nil {
			t = lanes[sourceLane(lane)]
		}
		for i, w := range t.frame().of(o.held) {
			e, held := o.at(o.cells[lane*o.held.words+i]), o.decode(w.bits)
			undefined := max(e.undefined, w.undefined)
			if e.isSet && undefined == 0 && math.Float64bits(e.value) != math.Float64bits(held) {
				undefined = p.poison(p.op, "an element that the two halves of the wave hold differently").undefined
			}
			*e = entry{held, undefined, true}
		}
	}
}

// applyScales multiplies each 32 neighbours along k by the scale of the lane for that row and block.
func (p *matrixProduct) applyScales(lanes []*thread) {
	const scaled = 32
	factor := number.FloatOf("f8E8M0FNU")
	multiply := func(e *entry, by word) {
		*e = entry{e.value * factor.Decode(by.bits), max(e.undefined, by.undefined), true}
	}
	for lane, t := range lanes {
		for k := lane / p.M * scaled; k < (lane/p.M+1)*scaled; k++ {
			multiply(p.a.at(chip.Cell{Row: lane % p.M, Column: k}), t.frame()[p.scaleA])
			multiply(p.b.at(chip.Cell{Row: k, Column: lane % p.N}), t.frame()[p.scaleB])
		}
	}
}

func (p *matrixProduct) sum(cell chip.Cell, start word) word {
	total, undefined := p.c.decode(start.bits), start.undefined
	blockOfA := cell.Block - cell.Block%p.sharing + p.sharedA
	for k := range p.K {
		x := p.a.at(chip.Cell{Block: blockOfA, Row: cell.Row, Column: k})
		y := p.b.at(chip.Cell{Block: cell.Block, Row: k, Column: cell.Column})
		total = math.FMA(x.value, y.value, total)
		undefined = max(undefined, x.undefined, y.undefined)
	}
	return word{p.encode(total), undefined}
}
