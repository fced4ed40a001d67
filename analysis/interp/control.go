package interp

import (
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// Regions, branches and choices.

func init() {
	register(compileOnce, "scf.execute_region", "memref.alloca_scope")
	register(compileIf, "scf.if")
	register(compileIfInSet, "affine.if")
	register(compileIndexSwitch, "scf.index_switch")
	register(compileAssert, "cf.assert")
	register(compileUnreachable, "ub.unreachable")
}

// inline emits a region, and moves what it yields to results.
func (c *compiler) inline(region *ir.Region, results []value) {
	switch {
	case region.Entry() == nil:
	case len(region.Blocks) > 1:
		c.graph(region, results)
	default:
		c.leave(c.block(region.Entry()), results)
	}
}

// block emits the ops of a block. It returns the terminator instead, if that leads anywhere.
func (c *compiler) block(b *ir.Block) (terminator *ir.Op) {
	for op := range b.Ops() {
		if op.Has(ir.Terminator) && rules[op.Name()] == nil && dialect.Builtin().Lookup(op.Name()) != nil {
			return op
		}
		c.compileOp(op)
	}
	return nil
}

// yielded emits a region of one block, and returns the values of the given types that it yields.
func (c *compiler) yielded(region *ir.Region, types []ir.Type) []value {
	if terminator := c.block(region.Entry()); terminator != nil && len(terminator.Uses) == len(types) {
		return c.uses(terminator.Uses)
	}
	unreached := make([]value, len(types))
	for i, t := range types {
		unreached[i] = c.temporary(c.format(t).words)
	}
	return unreached
}

// leave emits a terminator that ends its region. It may be nil.
func (c *compiler) leave(terminator *ir.Op, results []value) {
	if terminator == nil {
		return
	}
	if len(terminator.Uses) != len(results) {
		c.refuse("its %s gives %s, not %d",
			terminator.Name(), source.Count(len(terminator.Uses), "value"), len(results))
	}
	if terminator.Has(ir.ReturnLike) {
		c.checkEscapes(terminator)
		m := c.machine
		c.emit(func(frame) { m.lastReturn = terminator })
	}
	c.moveAll(results, c.uses(terminator.Uses))
}

// node is a block of a region that has several.
type node struct {
	body *code
	// choose returns the index of the edge to take. It is nil if the block leaves the region.
	choose func(r frame) int
	edges  []edge
}

type edge struct {
	moves *code
	to    *node
}

func (c *compiler) graph(region *ir.Region, results []value) {
	nodes, cycles, outer := make([]node, len(region.Blocks)), c.cyclesOf(region), c.path
	defer func() { c.path = outer }()
	for i, b := range region.Blocks {
		n := &nodes[i]
		c.path = c.pathThrough(outer, cycles, i)
		n.body = c.nested(func() {
			terminator := c.block(b)
			if terminator == nil || len(terminator.Successors()) == 0 {
				c.leave(terminator, results)
				return
			}
			n.choose = c.choice(terminator)
			for _, branch := range terminator.Branches() {
				moves := c.nested(func() {
					c.moveAll(c.definitions(branch.Block.Args), c.uses(branch.Args))
					c.countBranch(cycles[branch.Block.Index()], i)
				})
				n.edges = append(n.edges, edge{moves, &nodes[branch.Block.Index()]})
			}
		})
	}
	m := c.machine
	c.emit(func(r frame) {
		n := &nodes[0]
		for m.run(n.body, r); n.choose != nil; m.run(n.body, r) {
			taken := n.edges[n.choose(r)]
			m.run(taken.moves, r)
			n = taken.to
		}
	})
}

// choice returns what picks among the successors of a terminator.
func (c *compiler) choice(op *ir.Op) func(r frame) int {
	switch op.Def.Control {
	case ir.CondBranch:
		return c.caseOf(op, []int64{0})
	case ir.SwitchBranch:
		return c.caseOf(op, dialect.SwitchCases(op))
	}
	if len(op.Branches()) != 1 {
		c.refuse("there is no rule for its %s", op.Name())
	}
	return func(frame) int { return 0 }
}

// caseOf returns what finds the first operand of op among cases, counting from 1. None of them is 0.
func (c *compiler) caseOf(op *ir.Op, cases []int64) func(r frame) int {
	flag := &op.Uses[0]
	m, at, need := c.machine, c.use(flag).at, &demand{op, flag.Ref(), decidesBranch}
	mask := number.Mask(c.width(flag.Type))
	bits := make([]uint64, len(cases))
	for i, n := range cases {
		bits[i] = uint64(n) & mask
	}
	return func(r frame) int { return 1 + slices.Index(bits, m.defined(r[at], need)) }
}

// alternatives compiles each region of an op that runs one of them.
func (c *compiler) alternatives(op *ir.Op) []*code {
	results := c.definitions(op.Results)
	all := make([]*code, len(op.Regions))
	for i, region := range op.Regions {
		all[i] = c.nested(func() { c.inline(region, results) })
	}
	return all
}

func compileOnce(c *compiler, op *ir.Op) {
	m, body := c.machine, c.alternatives(op)[0]
	if op.Has(ir.StackScope) {
		c.emit(func(r frame) { m.scoped(op, body, r) })
	} else {
		c.emit(func(r frame) { m.run(body, r) })
	}
}

func compileIf(c *compiler, op *ir.Op) {
	c.either(op, c.use(&op.Uses[0]).at, c.demand(&op.Uses[0], decidesBranch))
}

func compileIfInSet(c *compiler, op *ir.Op) {
	set, inputs := op.Attr("condition").(*ir.IntegerSet), c.slots(op.Uses)
	c.require(op.Uses, decidesBranch)
	inside := c.Const(1)
	for _, constraint := range set.Constraints {
		predicate := "sge"
		if constraint.IsEqual {
			predicate = "eq"
		}
		holds := c.compute(number.Compare(predicate, 64), c.evaluate(constraint.Expr, set.Dims, inputs), c.Const(0))
		inside = c.Mul(inside, holds)
	}
	c.either(op, inside, &demand{op, "the condition", decidesBranch})
}

// either emits an op that runs its first region if a condition holds, and else its second.
func (c *compiler) either(op *ir.Op, condition slot, need *demand) {
	m, regions := c.machine, c.alternatives(op)
	then, otherwise := regions[0], regions[1]
	c.emit(func(r frame) {
		if m.defined(r[condition], need) != 0 {
			m.run(then, r)
		} else {
			m.run(otherwise, r)
		}
	})
}

func compileIndexSwitch(c *compiler, op *ir.Op) {
	m, choose, regions := c.machine, c.caseOf(op, op.Ints("cases")), c.alternatives(op)
	c.emit(func(r frame) { m.run(regions[choose(r)], r) })
}

func compileAssert(c *compiler, op *ir.Op) {
	m, at, need := c.machine, c.use(&op.Uses[0]).at, c.demand(&op.Uses[0], decidesBranch)
	message := op.Keyword("msg")
	c.emit(func(r frame) {
		if m.defined(r[at], need) == 0 {
			panic(faultf(op, codeFailedAssert, "%s is false: %s", need.name, message))
		}
	})
}

func compileUnreachable(c *compiler, op *ir.Op) {
	c.emit(func(frame) { panic(faultf(op, codeUnreachable, "the run has reached %s", op.Name())) })
}
