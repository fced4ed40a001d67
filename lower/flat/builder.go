package flat

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/listing"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// Target is what the shared rules need to know of a machine, and the rules that are its own.
type Target struct {
	Title      string // as in "LLVM"
	IndexWidth int
	// Packs says that memory keeps integers below a byte side by side, and has atomics for them.
	Packs bool
	// FixedVectors says that no vector may be scalable.
	FixedVectors bool
	// Space numbers a memory space, which may be nil, or says why it has no number.
	Space func(ir.Attr) (int, error)
	// Rules add to the shared ones, or replace them.
	Rules map[string]Rule
	// Refusals say why there is no rule for an op, by its name or its dialect's.
	// One by name also hides a shared rule.
	Refusals map[string]string
	// FunctionAttrs carry over the attributes of a function that only this target acts on, by their names.
	FunctionAttrs map[string]AttrRule
}

// AttrRule carries an attribute of the current op over to the function that it becomes.
type AttrRule func(b *Builder, f *Function, value ir.Attr)

// Rule lowers one valid op. It emits instructions, and defines the op's results.
type Rule func(b *Builder, op *ir.Op)

// shared holds the rules for all targets. Each file adds its own from init.
var shared = map[string]Rule{}

func register(rules map[string]Rule) { maps.Copy(shared, rules) }

// Shared returns the rule that all targets share for an op, for a target's own rule to build on.
func Shared(name string) Rule { return shared[name] }

// Rule returns the rule for an op, or else the reason that the target gives for having none.
func (t *Target) Rule(name string) (rule Rule, refusal string) {
	if rule = t.Rules[name]; rule == nil && t.Refusals[name] == "" {
		rule = shared[name]
	}
	if rule != nil {
		return rule, ""
	}
	dialect, _, _ := strings.Cut(name, ".")
	return nil, cmp.Or(t.Refusals[name], t.Refusals[dialect])
}

// Job says what to lower.
type Job struct {
	Snapshot *analysis.Snapshot
	Section  *analysis.Section
	Func     string      // if set, only functions of this name
	Focus    source.Span // if set, only the ops that overlap it, at the cost of only those
	Out      *listing.Listing
	// Wants, if set, picks among the ops that stand directly in a module.
	Wants func(*ir.Op) bool
}

// Builder lowers one section. Rules call its methods.
type Builder struct {
	Job
	Target *Target
	Module Module
	Index  ir.Type // the integer type of an index
	Op     *ir.Op  // being lowered

	ctx      context.Context
	function *Function
	block    *Block
	stem     string // names the values that Op computes
	values   map[*ir.Value][]*Value
	blocks   map[*ir.Block]*Block
	symbols  map[*ir.Op]string
	counters map[*ir.Op][]*Value // of the loops of each linalg op being lowered
	taken    map[string]bool
	globals  map[any]*Global
	exit     func(terminator *ir.Op) // lowers a yield out of a region of several blocks
	recalled int                     // how deeply ops outside the focus are being lowered
	spent    int                     // by Op
	small    [257]*Value             // the commonest index constants
	budget   int
}

// Lower lowers a section. Gaps and notes go to job.Out; the error is that of ctx.
func Lower(ctx context.Context, job Job, target *Target) (*Module, error) {
	b := &Builder{
		Job: job, Target: target, Index: ir.Int{Width: target.IndexWidth}, ctx: ctx,
		values: map[*ir.Value][]*Value{}, blocks: map[*ir.Block]*Block{}, symbols: map[*ir.Op]string{},
		taken: map[string]bool{}, globals: map[any]*Global{},
		counters: map[*ir.Op][]*Value{},
	}
	b.budget = baseBudget + costPerByte*job.Section.Root.Span().Len()
	b.Module.Partial = job.Focus.Len() > 0
	b.Symbols(job.Section.Root)
	return &b.Module, ctx.Err()
}

// refusal unwinds a rule that cannot lower its op. It never leaves [Builder.lower].
type refusal struct{ reason string }

// Refuse makes the op being lowered a gap. It does not return.
func (b *Builder) Refuse(format string, args ...any) { panic(refusal{fmt.Sprintf(format, args...)}) }

// Notef tells the user something about the lowering of the current op.
func (b *Builder) Notef(format string, args ...any) { b.Out.Notef(b.Op.NameSpan(), format, args...) }

// lower lowers one op by its rule, or leaves a gap in its place.
func (b *Builder) lower(op *ir.Op) {
	reason := b.attempt(op, func() { b.ruleFor(op)(b, op) })
	if reason == "" {
		return
	}
	b.Out.Gapf(op.NameSpan(), "%s is not lowered to %s: %s", cmp.Or(op.Name(), "this"), b.Target.Title, reason)
	if b.block != nil {
		b.block.Instrs = append(b.block.Instrs, &Instr{Op: Gap, Source: op, Text: reason})
	}
	if b.Module.Partial && !b.Focus.Overlaps(op.NameSpan()) {
		b.lowerInside(op)
	}
}

// attempt runs a rule for op. If the rule refuses, it undoes what was emitted and returns the reason.
func (b *Builder) attempt(op *ir.Op, rule func()) (reason string) {
	outerOp, outerStem, outerSpent, function, block, exit := b.Op, b.stem, b.spent, b.function, b.block, b.exit
	functions, emitted := len(b.Module.Functions), 0
	if block != nil {
		emitted = len(block.Instrs)
	}
	defer func() {
		b.Op, b.stem, b.spent = outerOp, outerStem, outerSpent
		switch p := recover().(type) {
		case nil:
		case refusal:
			reason, b.function, b.block, b.exit = p.reason, function, block, exit
			if b.Module.Functions = b.Module.Functions[:functions]; block != nil {
				block.Instrs = block.Instrs[:emitted]
			}
			for i := range op.Results {
				delete(b.values, &op.Results[i])
			}
		default:
			panic(p)
		}
	}()
	b.Op, b.stem, b.spent = op, stemOf(op), 0
	rule()
	return ""
}

func (b *Builder) ruleFor(op *ir.Op) Rule {
	rule, refusal := b.Target.Rule(op.Name())
	switch {
	case b.Snapshot.Invalid(op):
		b.Refuse("it has an error")
	case op.Def == nil && op.Node.Form != parser.Foreign && op.Definition() != nil:
		b.Refuse("one of its types or attributes is broken or foreign")
	case op.Def == nil:
		b.Refuse("%s", cmp.Or(refusal, "it is a foreign op"))
	case rule == nil:
		b.Refuse("%s", cmp.Or(refusal, "this target has no rule for it"))
	case b.block == nil && !op.Has(ir.Symbol):
		b.Refuse("it stands outside any function")
	}
	return rule
}

// Emit appends an instruction with results of the given types.
func (b *Builder) Emit(instr *Instr, results ...Type) *Instr {
	b.Spend(instr.cost())
	instr.Source = b.Op
	for _, t := range results {
		instr.Results = append(instr.Results, &Value{Type: t, Def: instr, Stem: b.stem, Role: temporaryRole(instr)})
	}
	b.block.Instrs = append(b.block.Instrs, instr)
	return instr
}

// Compute emits an instruction that has arguments and one result, and nothing more.
func (b *Builder) Compute(op Opcode, result Type, args ...*Value) *Value {
	return b.Emit(&Instr{Op: op, Args: args}, result).Result()
}

// Named gives a role to a value that the current op has just computed, and returns it.
func (b *Builder) Named(v *Value, role string) *Value {
	if v.Kind == Computed && v.Def.Source == b.Op {
		v.Role = role
	}
	return v
}

func temporaryRole(instr *Instr) string {
	switch instr.Op {
	case ElementPointer:
		return "addr"
	case ICmp, FCmp:
		return instr.Text
	case ExtractElement, ExtractValue:
		return "part"
	case InsertElement, InsertValue, Shuffle:
		return "with"
	case Intrinsic:
		return strings.Split(instr.Text, ".")[1]
	}
	return string(instr.Op)
}

// stemOf names what an op computes: after its result, or else the memref that it works on.
func stemOf(op *ir.Op) string {
	if len(op.Results) > 0 && op.Result().Name() != "" {
		return Stem(op.Result().Name())
	}
	for i := range op.Uses {
		if ir.IsMemRef(op.Uses[i].Type) {
			return Stem(op.Uses[i].Ref())
		}
	}
	return op.Name()[strings.LastIndexByte(op.Name(), '.')+1:]
}

// Stem turns a source name such as %r#1 or ^bb0 into one that every target can
// use. A number gets a letter before it, as assemblers number values themselves.
func Stem(name string) string {
	if name == "" {
		return "v"
	}
	if name = strings.Replace(name[1:], "#", ".", 1); name[0] >= '0' && name[0] <= '9' {
		return "v" + name
	}
	return name
}

// SymbolName returns the name of a function or a global in the output, where
// the symbols of nested modules share one namespace.
func (b *Builder) SymbolName(op *ir.Op) string {
	if b.symbols[op] == "" {
		b.symbols[op] = b.FreshSymbol(op.SymbolName())
	}
	return b.symbols[op]
}

// FreshSymbol returns a name like the given one that no symbol has yet.
func (b *Builder) FreshSymbol(like string) string {
	name := like
	for n := len(b.taken); b.taken[name] || name == ""; n++ {
		name = like + "." + strconv.Itoa(n)
	}
	b.taken[name] = true
	return name
}

// Global returns the module's global for a key, such as its op, and adds it on first use.
func (b *Builder) Global(key any, create func() *Global) *Global {
	if b.globals[key] == nil {
		b.globals[key] = create()
		b.Module.Globals = append(b.Module.Globals, b.globals[key])
	}
	return b.globals[key]
}
