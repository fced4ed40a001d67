package interp

import (
	"cmp"
	"slices"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// The ops by which threads exchange values.

var collectives = map[ir.CollectiveKind]rule{}

func init() {
	collectives[ir.Shuffle] = compileLaneShuffle
	collectives[ir.Rotate] = compileRotate
	collectives[ir.Broadcast] = compileLaneBroadcast
	collectives[ir.Swizzle] = compileSwizzle
	collectives[ir.SwapRows] = compileSwapRows
	collectives[ir.Permute] = compilePermute
	collectives[ir.Ballot] = compileBallot
	collectives[ir.SubgroupReduce] = compileSubgroupReduce
	collectives[ir.WorkgroupReduce] = compileWorkgroupReduce
	registerInKernels(compileDPP, "amdgpu.dpp")
}

// laneSource returns the lane whose value another takes, given the first that is active.
// If it is negative, the lane's result stays as it is.
type laneSource func(r frame, own, first int64) int64

// exchange emits a meeting at which each lane takes a value from another. One that is not there gives poison.
func (c *compiler) exchange(result, given value, source laneSource) {
	c.needDevice()
	m, op, present := c.machine, c.site, make([]*thread, c.device.Wave)
	c.meet(func(lanes []*thread) {
		clear(present)
		for _, t := range lanes {
			present[m.launch.laneOf(t)] = t
		}
		for _, t := range lanes {
			m.thread = t
			switch from := source(t.frame(), m.launch.laneOf(t), m.launch.laneOf(lanes[0])); {
			case from < 0:
			case from < int64(len(present)) && present[from] != nil:
				copy(t.frame().of(result), present[from].frame().of(given))
			default:
				fill(t.frame().of(result), m.poison(op, "the value of a lane that does not take part"))
			}
		}
	})
}

func (c *compiler) exchanged(op *ir.Op) value { return c.operand(op, op.Def.Collective.Value) }

// laneOperand returns what reads an operand that picks a lane.
func (c *compiler) laneOperand(op *ir.Op, name string) func(r frame) int64 {
	m, use := c.machine, op.Operand(name)
	at, width, need := c.use(use).at, c.width(use.Type), c.demand(use, "picks a lane")
	return func(r frame) int64 { return number.Signed(m.defined(r[at], need), width) }
}

var shuffleModes = map[string]func(own, offset int64) int64{
	"xor":  func(own, offset int64) int64 { return own ^ offset },
	"up":   func(own, offset int64) int64 { return own - offset },
	"down": func(own, offset int64) int64 { return own + offset },
	"idx":  func(_, offset int64) int64 { return offset },
}

// compileLaneShuffle leaves a lane its own value if the other lies past its group of width lanes,
// as AMD's lowering does.
func compileLaneShuffle(c *compiler, op *ir.Op) {
	results, mode := c.definitions(op.Results), shuffleModes[op.Keyword("mode")]
	offset, width := c.laneOperand(op, "offset"), c.laneOperand(op, "width")
	c.exchange(results[0], c.exchanged(op), func(r frame, own, _ int64) int64 {
		from := mode(own, offset(r))
		isValid := from >= 0 && from < (own+width(r))&-width(r)
		r[results[1].at] = word{bits: number.Bool(isValid)}
		if !isValid {
			return own
		}
		return from
	})
}

func compileRotate(c *compiler, op *ir.Op) {
	results := c.definitions(op.Results)
	offset, _ := op.Int("offset")
	width, _ := op.Int("width")
	c.exchange(results[0], c.exchanged(op), func(r frame, own, _ int64) int64 {
		r[results[1].at] = word{bits: number.Bool(own < width)}
		return own - own%width + (own+offset)%width
	})
}

func firstLane(_ frame, _, first int64) int64 { return first }

func compileLaneBroadcast(c *compiler, op *ir.Op) {
	source := firstLane
	if name := op.Def.Collective.Lane; operandIfAny(op, name) != nil {
		chosen := c.laneOperand(op, name)
		source = func(r frame, _, _ int64) int64 { return int64(uint32(chosen(r))) }
	}
	c.exchange(c.result(op), c.exchanged(op), source)
}

func compileSwizzle(c *compiler, op *ir.Op) {
	and, _ := op.Int("and_mask")
	or, _ := op.Int("or_mask")
	xor, _ := op.Int("xor_mask")
	c.exchange(c.result(op), c.exchanged(op), func(_ frame, own, _ int64) int64 {
		return own&^31 | ((own&and|or)^xor)&31
	})
}

func compileSwapRows(c *compiler, op *ir.Op) {
	length, _ := op.Int("row_length")
	c.exchange(c.result(op), c.exchanged(op), func(_ frame, own, _ int64) int64 { return own ^ length })
}

func compilePermute(c *compiler, op *ir.Op) {
	c.needDevice()
	address, lanes := c.laneOperand(op, op.Def.Collective.Lane), int64(c.device.Wave)
	c.exchange(c.result(op), c.exchanged(op), func(r frame, _, _ int64) int64 { return address(r) >> 2 & (lanes - 1) })
}

const dppRow = 16

// dppSource returns the lane that a kind of amdgpu.dpp reads, or -1 if there is none.
func dppSource(op *ir.Op, own, wave int64) int64 {
	row, column := own-own%dppRow, own%dppRow
	distance, _ := op.Int("permArgument")
	within := func(first, lane, length int64) int64 {
		if lane < 0 || lane >= length {
			return -1
		}
		return first + lane
	}
	switch op.Keyword("kind") {
	case "quad_perm":
		return own - own%4 + op.Ints("permArgument")[own%4]
	case "row_shl":
		return within(row, column+distance, dppRow)
	case "row_shr":
		return within(row, column-distance, dppRow)
	case "row_ror":
		return row + (column-distance)&(dppRow-1)
	case "wave_shl":
		return within(0, own+1, wave)
	case "wave_shr":
		return own - 1
	case "wave_rol":
		return (own + 1) % wave
	case "wave_ror":
		return (own + wave - 1) % wave
	case "row_mirror":
		return own ^ (dppRow - 1)
	case "row_half_mirror":
		return own ^ (dppRow/2 - 1)
	case "row_bcast_15":
		return row - 1
	}
	return own - own%32 - 1
}

func compileDPP(c *compiler, op *ir.Op) {
	c.needDevice()
	enabled := func(name string, bit int64) bool {
		mask, given := op.Int(name)
		return !given || mask>>bit&1 != 0
	}
	const keepsOld, takesZero = -1, -2
	sources := make([]int64, c.device.Wave)
	for own := range int64(len(sources)) {
		switch from := dppSource(op, own, int64(len(sources))); {
		case !enabled("row_mask", own/dppRow) || !enabled("bank_mask", own%dppRow/4):
			sources[own] = keepsOld
		case from < 0 && op.Flag("bound_ctrl"):
			sources[own] = takesZero
		default:
			sources[own] = from
		}
	}
	result := c.result(op)
	c.move(result, c.operand(op, "old"))
	c.exchange(result, c.exchanged(op), func(r frame, own, _ int64) int64 {
		if sources[own] == takesZero {
			fill(r.of(result), word{})
		}
		return sources[own]
	})
}

func compileBallot(c *compiler, op *ir.Op) {
	m, vote, result, mask := c.machine, c.exchanged(op).at, c.result(op).at, number.Mask(c.width(op.Result().Type))
	c.meet(func(lanes []*thread) {
		var votes word
		for _, t := range lanes {
			own := t.frame()[vote]
			votes = word{votes.bits | own.bits<<m.launch.laneOf(t)&mask, max(votes.undefined, own.undefined)}
		}
		for _, t := range lanes {
			t.frame()[result] = votes
		}
	})
}

func compileSubgroupReduce(c *compiler, op *ir.Op) {
	c.needDevice()
	size, _ := op.Int("cluster_size")
	stride, _ := op.Int("cluster_stride")
	// The lanes of a cluster differ in these bits alone.
	varying := (cmp.Or(size, int64(c.device.Wave)) - 1) * cmp.Or(stride, 1)
	m, given, result := c.machine, c.exchanged(op), c.result(op)
	combine := c.combiner(op.Keyword("op"), op.Result().Type)
	totals := make([][]word, c.device.Wave)
	c.meet(func(lanes []*thread) {
		clear(totals)
		for _, t := range lanes {
			cluster, own := m.launch.laneOf(t)&^varying, t.frame().of(given)
			if totals[cluster] == nil {
				totals[cluster] = t.frame().of(result)
				copy(totals[cluster], own)
				continue
			}
			for i, term := range own {
				totals[cluster][i] = m.apply(op, combine, totals[cluster][i], term)
			}
		}
		for _, t := range lanes {
			copy(t.frame().of(result), totals[m.launch.laneOf(t)&^varying])
		}
	})
}

func compileWorkgroupReduce(c *compiler, op *ir.Op) {
	m, given, result, body := c.machine, c.exchanged(op), c.result(op), op.Regions[0]
	term := c.temporary(given.words)
	if couldMeet(body) {
		c.refuse("its body does more than compute")
	}
	combine := c.nested(func() {
		if body.Entry() == nil {
			c.lanewise(c.combiner(op.Keyword("op"), op.Result().Type), result, result, term)
			return
		}
		c.moveAll(c.definitions(body.Entry().Args), []value{result, term})
		c.inline(body, []value{result})
	})
	c.await(&meeting{op: op, wholeBlock: true, act: func(threads []*thread) {
		r := threads[0].frame()
		copy(r.of(result), r.of(given))
		for _, t := range threads[1:] {
			copy(r.of(term), t.frame().of(given))
			m.run(combine, r)
		}
		for _, t := range threads[1:] {
			copy(t.frame().of(result), r.of(result))
		}
		m.launch.fence(false)
	}})
}

// couldMeet reports whether a region could meet other threads.
func couldMeet(region *ir.Region) bool {
	return slices.ContainsFunc(slices.Collect(region.Ops()), func(outer *ir.Op) bool {
		for op := range outer.Walk() {
			if isForThreads(op) || touchesMemory(op) || op.Interfaces().Call != nil {
				return true
			}
		}
		return false
	})
}
