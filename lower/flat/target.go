package flat

import (
	"cmp"
	"maps"
	"strings"

	"memref-lsp/analysis/ir"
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
	// ForeignSpace is where a memory space of an unknown dialect is taken to be. If it is nil, such a space is a gap.
	ForeignSpace *Pointer
	// DataLayout gives the sizes of types. If it is nil, they are those of a 64-bit machine.
	DataLayout *DataLayout
	// DialectTypes are what the types that only this target has become, by their names.
	DialectTypes map[string]Type
	// Rules add to the shared ones, or replace them.
	Rules map[string]Rule
	// Refusals say why there is no rule for an op, by its name or its dialect's.
	// One by name also hides a shared rule.
	Refusals map[string]string
	// Functions compute the scalar functions for which the target has a way of its own. The keys are LLVM's
	// names, or else those of the math dialect, as in "atan2" or "expm1".
	Functions map[string]func(b *Builder, args []*Value) *Value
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
	rule = t.Rules[name]
	if rule == nil && t.Refusals[name] == "" {
		rule = shared[name]
	}
	if rule != nil {
		return rule, ""
	}
	dialect, _, _ := strings.Cut(name, ".")
	return nil, cmp.Or(t.Refusals[name], t.Refusals[dialect])
}
