package flat

import (
	"cmp"
	"context"
	"fmt"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
)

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
	ivs      map[*ir.Op][]*Value // the induction variables of each linalg op being lowered
	taken    map[string]bool
	globals  map[any]*Global
	exit     func(terminator *ir.Op) // lowers a yield out of a region of several blocks
	recalled int                     // how deeply ops outside the focus are being lowered
	spent    int                     // by Op
	small    [257]*Value             // the commonest index constants
	budget   int
	listed   int64           // the elements of initial values that the module writes out
	receive  Receiver        // of the current function, if it can take more arguments
	inputs   usedTypes       // the results of foreign ops that have become arguments
	states   map[any]any     // for [State]
	assumed  map[string]bool // the foreign memory spaces that a note has named
}

// Lower lowers a section. Gaps and notes go to job.Out; the error is that of ctx.
func Lower(ctx context.Context, job Job, target *Target) (*Module, error) {
	b := &Builder{
		Job: job, Target: target, Index: ir.Int{Width: target.IndexWidth}, ctx: ctx,
		values: map[*ir.Value][]*Value{}, blocks: map[*ir.Block]*Block{}, symbols: map[*ir.Op]string{},
		taken: map[string]bool{}, globals: map[any]*Global{},
		ivs: map[*ir.Op][]*Value{}, states: map[any]any{},
		assumed: map[string]bool{}, inputs: usedTypes{},
	}
	b.budget = baseBudget + costPerByte*job.Section.Root.Span().Len()
	b.Module.Partial = job.Focus.Len() > 0
	b.Module.Elided = job.Elide
	b.Symbols(job.Section.Root)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if SanityCheck {
		return &b.Module, b.sanityCheck()
	}
	return &b.Module, nil
}

// State returns the builder's one value of type T, which starts as zero. Rules keep there what they must
// remember from op to op, so declare a type for it.
func State[T any](b *Builder) *T {
	key := (*T)(nil)
	if b.states[key] == nil {
		b.states[key] = new(T)
	}
	return b.states[key].(*T)
}

// refusal unwinds a rule that cannot lower its op. It never leaves [Builder.lower].
type refusal struct{ reason string }

// Refuse makes the op being lowered a gap. It does not return.
func (b *Builder) Refuse(format string, args ...any) { panic(refusal{fmt.Sprintf(format, args...)}) }

// Notef tells the user something about the lowering of the current op.
func (b *Builder) Notef(format string, args ...any) { b.Out.Notef(b.Op.NameSpan(), format, args...) }

// Gapf reports that a part of an op is not lowered, while its rule goes on with the rest.
func (b *Builder) Gapf(op *ir.Op, format string, args ...any) {
	reason := fmt.Sprintf(format, args...)
	b.Out.Gapf(op.NameSpan(), "%s is not lowered to %s: %s", cmp.Or(op.Name(), "this"), b.Target.Title, reason)
}

// lower lowers one op by its rule, or leaves a gap in its place.
func (b *Builder) lower(op *ir.Op) {
	reason := b.attempt(op, func() {
		b.ruleFor(op)(b, op)
		b.noteOptimiserHints(op)
	})
	if reason == "" {
		return
	}
	b.leaveGap(op, reason)
	if b.Module.Partial && !b.Focus.Overlaps(op.NameSpan()) {
		b.lowerInside(op)
	}
}

func (b *Builder) leaveGap(op *ir.Op, reason string) {
	b.Gapf(op, "%s", reason)
	if b.block != nil {
		b.block.Instrs = append(b.block.Instrs, &Instr{Op: Gap, Source: op, Text: reason})
	}
}

// attempt runs a rule for op. If the rule refuses, it undoes what was emitted and returns the reason.
func (b *Builder) attempt(op *ir.Op, rule func()) (reason string) {
	outerOp, outerStem, outerSpent := b.Op, b.stem, b.spent
	before := b.checkpoint()
	defer func() {
		b.Op, b.stem, b.spent = outerOp, outerStem, outerSpent
		switch p := recover().(type) {
		case nil:
		case refusal:
			reason = p.reason
			b.rollBack(before)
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

// checkpoint is where the builder emits, and how much it has emitted there.
type checkpoint struct {
	function          *Function
	block             *Block
	exit              func(*ir.Op)
	receive           Receiver
	functions, instrs int
}

func (b *Builder) checkpoint() checkpoint {
	c := checkpoint{b.function, b.block, b.exit, b.receive, len(b.Module.Functions), 0}
	if b.block != nil {
		c.instrs = len(b.block.Instrs)
	}
	return c
}

func (b *Builder) rollBack(to checkpoint) {
	b.function, b.block, b.exit, b.receive = to.function, to.block, to.exit, to.receive
	b.Module.Functions = b.Module.Functions[:to.functions]
	if b.block != nil {
		b.block.Instrs = b.block.Instrs[:to.instrs]
	}
}

func (b *Builder) ruleFor(op *ir.Op) Rule {
	rule, refusal := b.Target.Rule(op.Name())
	switch {
	case b.Snapshot.Invalid(op):
		b.Refuse("it has an error")
	case rule == nil && refusal == "" && b.isInput(op):
		return lowerInput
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
		result := &Value{Type: t, Def: instr, Stem: b.stem, Role: temporaryRole(instr)}
		instr.Results = append(instr.Results, result)
	}
	b.block.Instrs = append(b.block.Instrs, instr)
	return instr
}

// Compute emits an instruction that has arguments and one result, and nothing more.
func (b *Builder) Compute(op Opcode, result Type, args ...*Value) *Value {
	return b.Emit(&Instr{Op: op, Args: args}, result).Result()
}

// Global returns the module's global for a key, such as its op, and adds it on first use.
func (b *Builder) Global(key any, create func() *Global) *Global {
	if b.globals[key] == nil {
		b.globals[key] = create()
		b.Module.Globals = append(b.Module.Globals, b.globals[key])
	}
	return b.globals[key]
}
