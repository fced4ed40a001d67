package interp

import (
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
)

func init() {
	register(compileCall, "func.call")
	register(compileIndirectCall, "func.call_indirect")
	register(compileFunctionConstant, "func.constant")
}

// function is a compiled function.
type function struct {
	op              *ir.Op
	body            *code
	params, results []value
	counters        map[*ir.Op][]counter // by loop

	initial frame   // with the constants in place, which no step overwrites
	spare   []frame // of calls that have ended
}

// functionKey tells apart the code for the host from that for the threads of a kernel, which take turns.
type functionKey struct {
	op     *ir.Op
	device *device
}

// thread is the host, or one thread of a kernel.
type thread struct {
	calls []activation
	depth int // of calls and regions

	stack []*buffer // the stack buffers that are alive
	scope int       // how many of them were made before the innermost scope

	lane // of a kernel's thread
}

// activation is a call that has not ended.
type activation struct {
	function *function
	frame    frame
	site     *ir.Op // the call or the launch; the function itself, if the user asked for it
}

// compiled returns a function that has a body.
func (m *machine) compiled(op *ir.Op, device *device) *function {
	key := functionKey{op, device}
	if f := m.functions[key]; f != nil {
		return f
	}
	m.checkValid(op)
	f := &function{op: op, counters: map[*ir.Op][]counter{}}
	c := &compiler{
		machine: m, function: f, device: device, site: op,
		values: map[*ir.Value]value{}, known: map[slot]int64{}, constants: map[int64]slot{},
		aggregates: map[ir.Type]int{},
	}
	signature, body := dialect.Signature(op), op.Regions[0]
	f.params = c.definitions(body.Entry().Args[:len(signature.Inputs)])
	for _, t := range signature.Results {
		f.results = append(f.results, c.temporary(c.format(t).words))
	}
	f.body = c.nested(func() {
		if op.Has(ir.Attributions) {
			c.attributions(op)
		}
		c.inline(body, f.results)
	})
	m.functions[key] = f
	return f
}

// checkValid stops the run at the first error in an op, since the rules take for granted that there is none.
func (m *machine) checkValid(outer *ir.Op) {
	for op := range outer.Walk() {
		if m.snapshot.Invalid(op) {
			panic(faultf(op, codeGap, "%s cannot be run, since %s has an error", symbolOf(outer), op.Name()))
		}
	}
}

func (m *machine) newFrame(site *ir.Op, f *function) frame {
	if last := len(f.spare) - 1; last >= 0 {
		r := f.spare[last]
		f.spare = f.spare[:last]
		return r
	}
	m.reserve(site, int64(len(f.initial))*wordBytes)
	return slices.Clone(f.initial)
}

// activate runs code of a function in a frame and a stack scope of its own.
func (m *machine) activate(a activation, body *code) {
	t := m.thread
	t.calls = append(t.calls, a)
	m.scoped(a.function.op, body, a.frame)
	t.calls = t.calls[:len(t.calls)-1]
}

// maxDepth bounds how deep calls and the regions around them nest, for the sake of Go's own stack.
const maxDepth = 200_000

// callSite is a call, wherever it goes.
type callSite struct {
	op            *ir.Op
	args, results []value
	depth         int
	path          []slot
}

func (c *compiler) callSite(op *ir.Op) *callSite {
	site := &callSite{op: op, results: c.definitions(op.Results), path: c.pathHere()}
	site.args = c.uses(op.Operands(op.Def.Call.Arguments))
	for range op.Ancestors() {
		site.depth++
	}
	return site
}

func (m *machine) call(site *callSite, callee *function, caller frame) {
	t := m.thread
	t.depth += site.depth
	if t.depth > maxDepth {
		panic(faultf(site.op, parser.CodeLimit, "calls and the regions around them nest more than %d deep", maxDepth))
	}
	r := m.newFrame(site.op, callee)
	for i, arg := range site.args {
		copy(r.of(callee.params[i]), caller.of(arg))
	}
	outer := len(t.path)
	t.path = caller.appendInts(t.path, site.path)
	m.activate(activation{callee, r, site.op}, callee.body)
	t.path = t.path[:outer]
	for i, result := range site.results {
		copy(caller.of(result), r.of(callee.results[i]))
	}
	callee.spare = append(callee.spare, r)
	t.depth -= site.depth
}

// HasBody reports whether an op is a function that is more than declared.
func HasBody(function *ir.Op) bool {
	return function.Has(ir.FunctionLike) && len(function.Regions) > 0 && function.Regions[0].Entry() != nil
}

// callee returns the function that an op names, which takes the op's arguments.
func (c *compiler) callee(op *ir.Op) *ir.Op {
	callee, name := op.Callee(), op.Attr(op.Def.Call.Callee)
	if callee == nil || dialect.Builtin().Lookup(callee.Name()) == nil {
		c.refuse("%s is not a function of this file that can be run", name)
	}
	args := ir.UseTypes(op.Operands(op.Def.Call.Arguments))
	if inputs := dialect.Signature(callee).Inputs; !ir.MayEqualAll(args, inputs) {
		c.refuse("%s takes (%s), not (%s)", name, ir.Join(inputs), ir.Join(args))
	}
	return callee
}

func compileCall(c *compiler, op *ir.Op) {
	target := c.callee(op)
	if !HasBody(target) {
		compileExternalCall(c, op, target)
		return
	}
	m, site, device := c.machine, c.callSite(op), c.device
	var callee *function
	c.emit(func(r frame) {
		if callee == nil {
			callee = m.compiled(target, device)
		}
		m.call(site, callee, r)
	})
}

func compileFunctionConstant(c *compiler, op *ir.Op) {
	target, _ := op.Resolve(op.Attr("value").(*ir.SymbolRef))
	if !HasBody(target) {
		c.refuse("%s has no body in this file", op.Attr("value"))
	}
	c.referenced = append(c.referenced, target)
	c.initial[c.result(op).at] = integer(int64(len(c.referenced)))
}

func compileIndirectCall(c *compiler, op *ir.Op) {
	held := op.Operand("callee")
	m, site, device := c.machine, c.callSite(op), c.device
	at, need := c.use(held).at, c.demand(held, decidesBranch)
	c.emit(func(r frame) {
		target := m.referenced[m.defined(r[at], need)-1]
		m.call(site, m.compiled(target, device), r)
	})
}
