package interp

import (
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
)

// The ops that combine lanes. Floats are combined in the order of LLVM's lowering.

func init() {
	register(compileReduction, "vector.reduction")
	register(compileMultiReduction, "vector.multi_reduction")
	register(compileScan, "vector.scan")
	register(compileContract, "vector.contract")
	register(compileOuterProduct, "vector.outerproduct")
}

// identities returns as many lanes as are asked for of what the op's kind of reduction starts from.
func (c *compiler) identities(op *ir.Op, lanes int) value {
	all := c.temporary(lanes)
	fill(c.initial.of(all), c.identity(dialect.CombiningKind(op), op.Result().Type))
	return all
}

// reduce combines each lane of terms that is on into the lane of the result at the kept part of its position.
func (c *compiler) reduce(op *ir.Op, terms vector, kept []int) {
	if mask, masked := c.maskOf(op); masked {
		on := c.temporary(terms.words)
		c.choose(on, mask.value, terms.value, c.identities(op, terms.words))
		terms.value = on
	}
	result, targets := c.resultVector(op), make([]slot, 0, terms.words)
	for position := range positions(terms.shape) {
		targets = append(targets, result.slotAt(pick(position, kept)))
	}
	m, combine := c.machine, c.combiner(dialect.CombiningKind(op), op.Result().Type)
	c.emit(func(r frame) {
		for i, term := range r.of(terms.value) {
			r[targets[i]] = m.apply(op, combine, r[targets[i]], term)
		}
	})
}

func compileReduction(c *compiler, op *ir.Op) {
	if acc := op.Operand("acc"); acc != nil {
		c.move(c.result(op), c.use(acc))
	} else {
		c.move(c.result(op), c.identities(op, 1))
	}
	if ir.Is[*ir.Vector](op.Result().Type) {
		c.refuse("its result is not a scalar")
	}
	c.reduce(op, c.vector(op, "vector"), nil)
}

func compileMultiReduction(c *compiler, op *ir.Op) {
	c.move(c.result(op), c.operand(op, "acc"))
	kept := dialect.KeptDims(op.TypeOf("source").(*ir.Vector), op.Ints("reduction_dims")...)
	c.reduce(op, c.vector(op, "source"), kept)
}

func compileScan(c *compiler, op *ir.Op) {
	dim, _ := op.Int("reduction_dim")
	from, initial, result := c.vector(op, "source"), c.vector(op, "initial_value"), c.resultVector(op)
	kept, inclusive := dialect.KeptDims(op.TypeOf("source").(*ir.Vector), dim), op.Flag("inclusive")
	// Each lane of the result is its start, or the lane before it combined with a term.
	type link struct {
		start, before, term slot
		isFirst             bool
	}
	var links []link
	last := make([]slot, initial.words)
	for position := range positions(from.shape) {
		l := link{start: initial.slotAt(pick(position, kept)), isFirst: position[dim] == 0}
		last[initial.number(pick(position, kept))] = result.slotAt(position)
		before := slices.Clone(position)
		before[dim]--
		l.before, l.term = result.slotAt(before), from.slotAt(before)
		if inclusive {
			l.start, l.term = from.slotAt(position), from.slotAt(position)
		}
		links = append(links, l)
	}
	m, combine := c.machine, c.combiner(dialect.CombiningKind(op), op.Result().Type)
	c.emit(func(r frame) {
		for i, l := range links {
			if l.isFirst {
				r[result.lane(i)] = r[l.start]
			} else {
				r[result.lane(i)] = m.apply(op, combine, r[l.before], r[l.term])
			}
		}
	})
	c.assemble(c.definitions(op.Results)[1], last)
}

// spread returns a factor of a product at each position of a space, as elements of the result's type.
func (c *compiler) spread(op *ir.Op, factor string, space *ir.Vector, follows []int) value {
	from, t := c.vector(op, factor), op.TypeOf(factor)
	if to := ir.ElementOf(op.Result().Type); ir.ElementOf(t) != to {
		converted := c.temporary(from.words)
		c.lanewise(c.conversion(t, to, true), converted, from.value, from.value)
		from.value = converted
	}
	spread := vector{c.temporary(c.format(space).words), space.Shape}
	c.code.cost += int64(spread.words)
	c.rearrange(spread, func(position []int64) slot { return from.slotAt(pick(position, follows)) })
	return spread.value
}

func compileContract(c *compiler, op *ir.Op) {
	nest, ok := dialect.ContractionOf(op)
	if !ok {
		c.refuse("its maps describe no loops")
	}
	t, result, acc := op.Result().Type, c.result(op), c.operand(op, "acc")
	products := c.spread(op, "lhs", nest.Space, nest.LHS)
	c.lanewise(c.combiner("mul", t), products, products, c.spread(op, "rhs", nest.Space, nest.RHS))
	isDot := nest.IsMadeOfDotProducts() && outerMask(op) == nil
	if isDot {
		c.move(result, c.identities(op, result.words))
	} else {
		c.move(result, acc)
	}
	c.reduce(op, vector{products, nest.Space.Shape}, nest.Acc)
	if isDot {
		c.lanewise(c.combiner(dialect.CombiningKind(op), t), result, result, acc)
	}
}

func compileOuterProduct(c *compiler, op *ir.Op) {
	t, result, kind := op.Result().Type.(*ir.Vector), c.result(op), dialect.CombiningKind(op)
	lhs, rhs := c.spread(op, "lhs", t, []int{0}), c.spread(op, "rhs", t, []int{1}[:t.Rank()-1])
	c.lanewise(c.combiner("mul", t), result, lhs, rhs)
	if op.Operand("acc") == nil {
		return
	}
	acc := c.operand(op, "acc")
	if kind == "add" && ir.Is[ir.Float](t.Element) {
		c.multiplyAdd(c.float(t), result, lhs, rhs, acc)
	} else {
		c.lanewise(c.combiner(kind, t), result, result, acc)
	}
	if mask, masked := c.maskOf(op); masked {
		c.choose(result, mask.value, result, acc)
	}
}
