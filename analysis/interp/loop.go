package interp

import (
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

func init() {
	register(compileFor, "scf.for", "affine.for", "scf.forall")
	register(compileParallel, "scf.parallel")
	register(compileAffineParallel, "affine.parallel")
	register(compileWhile, "scf.while")
}

// counter is an induction variable, for a fault to tell its value.
type counter struct {
	name  string
	at    slot
	width int
}

// iteration is the range of an induction variable.
type iteration struct {
	counter
	lower, upper, step slot
	unsigned           bool
	firstOwn           slot // the loop writes no slot before this one, but for its counters
}

// iterations emits the bounds of an op with the [ir.Loop] interface.
func (c *compiler) iterations(op *ir.Op) []iteration {
	loop, args := op.Def.Loop, op.Regions[0].Entry().Args
	all := make([]iteration, op.InductionVariables())
	for i := range all {
		all[i].counter = counter{args[i].Ref(), c.valueOf(&args[i], args[i].Type).at, c.width(args[i].Type)}
	}
	for i := range all {
		all[i].firstOwn = c.nextSlot()
	}
	if loop.Affine != nil {
		for i, bounds := range loop.Affine(op) {
			all[i].lower = c.bound(bounds.Lower, ir.MaxSigned)
			all[i].upper = c.bound(bounds.Upper, ir.MinSigned)
			all[i].step = c.Const(bounds.Step)
		}
		return all
	}
	lower, upper, step := c.bounds(op, loop.Lower), c.bounds(op, loop.Upper), c.bounds(op, loop.Step)
	for i := range all {
		all[i].lower, all[i].upper, all[i].step = lower[i], upper[i], step[i]
		all[i].unsigned = loop.Unsigned != "" && op.Flag(loop.Unsigned)
	}
	return all
}

const boundsLoop = "bounds a loop"

func (c *compiler) bound(bound ir.AffineBound, extreme ir.Computation) slot {
	c.require(bound.Operands, boundsLoop)
	return c.extreme(extreme, c.applyMap(bound.Map, c.slots(bound.Operands)))
}

func (c *compiler) bounds(op *ir.Op, list ir.List) []slot {
	c.require(op.Operands(list.Operands), boundsLoop)
	return c.mixed(op.List(list))
}

// nest emits the loops of the current op, outermost first, around what body emits.
func (c *compiler) nest(iterations []iteration, body func()) {
	counters := make([]counter, len(iterations))
	for i, it := range iterations {
		counters[i] = it.counter
	}
	c.counters[c.site] = counters
	c.nestFrom(iterations, body)
}

func (c *compiler) nestFrom(iterations []iteration, body func()) {
	if len(iterations) == 0 {
		body()
		return
	}
	it, outer := iterations[0], c.loop
	l := &loop{iteration: it, tripsLeft: c.newSlot()}
	c.loop = l
	defer func() { c.loop = outer }()
	c.repeated(func(countTrip func()) {
		l.body = c.nested(func() {
			countTrip()
			c.wrap(it.counter)
			c.nestFrom(iterations[1:], body)
			c.emitInstruction(instruction{opcode: repeat, result: it.at, x: it.step, y: l.tripsLeft})
		})
	})
	m := c.machine
	c.emit(func(r frame) { m.iterate(l, r) })
}

// wrap emits what clears the carry that a step may leave above a narrow counter.
func (c *compiler) wrap(narrow counter) {
	if narrow.width < 64 {
		at := scalar(narrow.at)
		c.lanewise(number.Resize(ir.CastUnsigned, 64, narrow.width), at, at, at)
	}
}

// loop is one that counts.
type loop struct {
	iteration
	body      *code
	tripsLeft slot
	rows      []*row // of the accesses whose innermost loop it is
}

func (m *machine) iterate(l *loop, r frame) {
	lower, upper, step := r[l.lower].bits, r[l.upper].bits, r[l.step].bits
	isEmpty, advances := lower >= upper, step != 0
	if !l.unsigned {
		isEmpty = number.Signed(lower, l.width) >= number.Signed(upper, l.width)
		advances = number.Signed(step, l.width) > 0
	}
	if isEmpty {
		return
	}
	if !advances {
		panic(faultf(l.body.site, dialect.CodeStep, "a step must be positive, not %d", number.Signed(step, l.width)))
	}
	distance := (upper - lower) & number.Mask(l.width)
	r[l.at], r[l.tripsLeft] = word{bits: lower}, word{bits: (distance - 1) / step}
	for _, row := range l.rows {
		row.open(r)
	}
	m.run(l.body, r)
	for _, row := range l.rows {
		row.length = 0
	}
}

func compileFor(c *compiler, op *ir.Op) {
	iterations, body := c.iterations(op), op.Regions[0]
	carried := c.definitions(body.Entry().Args[len(iterations):])
	if inits := op.Def.Loop.Inits; inits != "" {
		c.moveAll(carried, c.uses(op.Operands(inits)))
	}
	c.nest(iterations, func() { c.inline(body, carried) })
	c.moveAll(c.definitions(op.Results), carried)
}

func compileParallel(c *compiler, op *ir.Op) {
	results := c.definitions(op.Results)
	c.moveAll(results, c.uses(op.Operands("initVals")))
	c.nest(c.iterations(op), func() {
		reduce := c.block(op.Regions[0].Entry())
		if reduce == nil {
			return
		}
		if len(reduce.Regions) != len(results) {
			c.refuse("it must end with one scf.reduce, as MLIR 22 writes it")
		}
		for i, region := range reduce.Regions {
			c.moveAll(c.definitions(region.Entry().Args), []value{results[i], c.use(&reduce.Uses[i])})
			c.inline(region, results[i:i+1])
		}
	})
}

func compileAffineParallel(c *compiler, op *ir.Op) {
	results, types := c.definitions(op.Results), ir.ValueTypes(op.Results)
	combiners := make([]number.Func, len(results))
	for i, kind := range dialect.AffineReductions(op) {
		combiners[i] = c.combiner(kind, types[i])
		c.move(results[i], scalar(c.constant(c.identity(kind, types[i]))))
	}
	c.nest(c.iterations(op), func() {
		for i, term := range c.yielded(op.Regions[0], types) {
			c.lanewise(combiners[i], results[i], results[i], term)
		}
	})
}

func compileWhile(c *compiler, op *ir.Op) {
	before, after := op.Region("before"), op.Region("after")
	state, results := c.definitions(before.Entry().Args), c.definitions(op.Results)
	proceeds, trip := c.newSlot(), c.newSlot()
	c.counters[op] = []counter{{"the number of earlier trips", trip, 64}}
	c.moveAll(state, c.uses(op.Uses))
	var test, body *code
	c.repeated(func(countTrip func()) {
		test = c.nested(func() {
			countTrip()
			c.inline(before, slices.Concat([]value{scalar(proceeds)}, results))
		})
		body = c.nested(func() {
			c.moveAll(c.definitions(after.Entry().Args), results)
			c.inline(after, state)
		})
	})
	m, need := c.machine, &demand{op, "the condition", decidesBranch}
	if condition := before.Entry().Terminator(); condition != nil && len(condition.Uses) > 0 {
		need = &demand{condition, condition.Uses[0].Ref(), decidesBranch}
	}
	c.emit(func(r frame) {
		for r[trip] = integer(0); ; r[trip].bits++ {
			m.run(test, r)
			if m.defined(r[proceeds], need) == 0 {
				return
			}
			m.run(body, r)
		}
	})
}
