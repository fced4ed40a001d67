package interp

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
)

// rule emits the steps of an op.
type rule func(c *compiler, op *ir.Op)

// rules holds, by name, those of the ops whose definitions do not say all that they do.
var rules = map[string]rule{}

// register gives several ops one rule.
func register(r rule, names ...string) {
	for _, name := range names {
		rules[name] = r
	}
}

// onlyInKernels holds the names of the ops that need threads, where their definitions do not say so.
var onlyInKernels = map[string]bool{}

// registerInKernels is register for such ops.
func registerInKernels(r rule, names ...string) {
	register(r, names...)
	for _, name := range names {
		onlyInKernels[name] = true
	}
}

// ruleFor returns nil for an op that cannot be run.
func ruleFor(def *ir.Def) rule {
	switch {
	case rules[def.Name] != nil:
		return rules[def.Name]
	case dialect.Builtin().Lookup(def.Name) != def:
		return nil
	case def.LoopNest != nil:
		return compileStructured
	case def.Launch != nil:
		return compileLaunch
	case def.Barrier != nil:
		return compileBarrier
	case def.Collective != nil:
		return collectives[def.Collective.Kind]
	case def.Matrix != nil:
		return compileMatrix
	case def.Schedules:
		return doNothing
	case def.Intrinsic != nil:
		return compileIntrinsic
	case computations[def.Computes] != nil:
		return computations[def.Computes]
	case number.Integer(def.Computes, 64) != nil:
		return compileInteger
	}
	return nil
}

// computations holds the rules of the ops that say what they compute.
var computations = map[ir.Computation]rule{}

// compiler turns the body of a function into steps.
type compiler struct {
	*machine
	*function
	device *device // nil for the host
	progress

	values     map[*ir.Value]value
	known      map[slot]int64 // the integers that are constants
	constants  map[int64]slot
	aggregates map[ir.Type]int // their words

	code *code  // where steps go
	loop *loop  // the innermost, or nil
	site *ir.Op // the op that they are blamed on
}

// nested returns what work emits, for a step to run when it sees fit.
func (c *compiler) nested(work func()) *code {
	outer := c.code
	defer func() { c.code = outer }()
	c.code = &code{cost: 1, site: c.site}
	work()
	return c.code
}

// compileOp makes a gap a step too: it matters only if the run gets there.
func (c *compiler) compileOp(op *ir.Op) {
	outer, emitted := c.site, len(c.code.instructions)
	if op.Section() == outer.Section() { // or else it is in a body that the op around it implies
		c.site = op
	}
	defer func() {
		c.site = outer
		switch stop := recover().(type) {
		case nil:
		case fault:
			c.code.instructions = c.code.instructions[:emitted]
			c.emit(func(frame) { panic(stop) })
		default:
			panic(stop)
		}
	}()
	if op.Def == nil {
		c.refuse("its dialect is not built in")
	}
	compile := ruleFor(op.Def)
	if compile == nil {
		c.refuseTensors(op)
		c.refuse("there is no rule for it")
	}
	c.code.cost += c.weight(op)
	if c.device != nil && touchesMemory(op) {
		c.meet(nil)
	}
	compile(c, op)
}

// weight returns the steps that an op counts for. It refuses one with a type that cannot be run.
func (c *compiler) weight(op *ir.Op) int64 {
	weight := 1
	for _, t := range slices.Concat(ir.UseTypes(op.Uses), ir.ValueTypes(op.Results)) {
		if f := c.format(t); !ir.IsMemRef(t) {
			weight = max(weight, f.words)
		}
	}
	return int64(weight)
}

// refuse makes the current op a gap.
func (c *compiler) refuse(format string, args ...any) {
	name := c.site.Name()
	if c.site.Has(ir.FunctionLike) {
		name = symbolOf(c.site)
	}
	panic(faultf(c.site, codeGap, "%s cannot be run: %s", name, fmt.Sprintf(format, args...)))
}

func (c *compiler) refuseTensors(op *ir.Op) {
	for _, t := range slices.Concat(ir.UseTypes(op.Uses), ir.ValueTypes(op.Results)) {
		if ir.Is[*ir.Tensor](t) {
			c.format(t)
		}
	}
}

func (c *compiler) format(t ir.Type) format {
	f, ok := formatOf(t)
	if aggregate, is := dialect.LLVMAggregateOf(t); is {
		f.words = c.wordsOfAggregate(t, aggregate)
	}
	switch {
	case ir.Is[*ir.Tensor](t):
		c.refuse("it works on %s; bufferize the code first", t)
	case t == nil:
		c.refuse("one of its types is unknown")
	case !ok:
		c.refuse("values of type %s are not supported", t)
	}
	return f
}

// temporary returns new slots.
func (c *compiler) temporary(words int) value {
	c.reserve(c.site, int64(words)*wordBytes)
	c.initial = append(c.initial, make(frame, words)...)
	return value{slot(len(c.initial) - words), words}
}

func (c *compiler) nextSlot() slot { return slot(len(c.initial)) }

func (c *compiler) newSlot() slot { return c.temporary(1).at }

// valueOf returns the slots of an SSA value. In a graph of blocks, a use may come before the definition.
func (c *compiler) valueOf(v *ir.Value, t ir.Type) value {
	words := c.format(t).words
	if c.values[v].words != words {
		c.values[v] = c.temporary(words)
	}
	return c.values[v]
}

func (c *compiler) use(u *ir.Use) value { return c.valueOf(u.Value(), u.Type) }

func (c *compiler) uses(uses []ir.Use) []value {
	all := make([]value, len(uses))
	for i := range uses {
		all[i] = c.use(&uses[i])
	}
	return all
}

// slots returns those of operands that are single numbers.
func (c *compiler) slots(uses []ir.Use) []slot {
	all := make([]slot, len(uses))
	for i := range uses {
		all[i] = c.use(&uses[i]).at
	}
	return all
}

// mixed returns the slots of a list such as [%i, 4].
func (c *compiler) mixed(list []ir.Mixed) []slot {
	all := make([]slot, len(list))
	for i, entry := range list {
		if entry.Use != nil {
			all[i] = c.use(entry.Use).at
		} else {
			all[i] = c.Const(entry.Constant)
		}
	}
	return all
}

// definitions returns the slots of results or of a block's arguments.
func (c *compiler) definitions(values []ir.Value) []value {
	all := make([]value, len(values))
	for i := range values {
		all[i] = c.valueOf(&values[i], values[i].Type)
	}
	return all
}

func (c *compiler) result(op *ir.Op) value { return c.valueOf(op.Result(), op.Result().Type) }

// operand returns the slots of the named operand.
func (c *compiler) operand(op *ir.Op, name string) value { return c.use(op.Operand(name)) }

// operandIfAny is [ir.Op.Operand] for a rule that also serves ops which declare none of that name.
func operandIfAny(op *ir.Op, name string) *ir.Use {
	if !slices.ContainsFunc(op.Def.Operands, func(def ir.ValueDef) bool { return def.Name == name }) {
		return nil
	}
	return op.Operand(name)
}

func (c *compiler) demand(use *ir.Use, role string) *demand { return &demand{c.site, use.Ref(), role} }

// require emits the check that operands are defined.
func (c *compiler) require(uses []ir.Use, role string) {
	m := c.machine
	for i := range uses {
		at, need := c.use(&uses[i]).at, c.demand(&uses[i], role)
		if !c.isKnown(at) {
			c.emit(func(r frame) { m.defined(r[at], need) })
		}
	}
}

// constant returns a slot that always holds a word.
func (c *compiler) constant(w word) slot {
	at := c.newSlot()
	c.initial[at] = w
	return at
}

func (c *compiler) move(to, from value) {
	switch {
	case to == from:
	case to.words == 1:
		c.emitInstruction(instruction{opcode: moveWord, result: to.at, x: from.at})
	default:
		c.emit(func(r frame) { copy(r.of(to), r.of(from)) })
	}
}

// moveAll moves values as if at the same time, since a loop may swap what it carries.
func (c *compiler) moveAll(to, from []value) {
	from = slices.Clone(from)
	for i, source := range from {
		if slices.ContainsFunc(to[:i], source.overlaps) {
			from[i] = c.temporary(source.words)
			c.move(from[i], source)
		}
	}
	for i := range to {
		c.move(to[i], from[i])
	}
}

// assemble fills a value with the words of other slots.
func (c *compiler) assemble(to value, sources []slot) {
	c.emit(func(r frame) {
		words := r.of(to)
		for i, from := range sources {
			words[i] = r[from]
		}
	})
}
