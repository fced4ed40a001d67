package ir

// What a definition can say about control flow. Each string names one of the op's operands, results or attributes.

// Control says how an op chooses what runs next. What decides is its first operand.
type Control uint8

// The kinds of [Control].
const (
	NoControl    Control = iota // its regions, if it is no [Loop], may run at any time or never
	Once                        // its region runs once
	If                          // its first region runs if the condition holds, and else its second
	IfInSet                     // as If, by whether its operands are in the affine set "condition"
	Switch                      // the region for one of its "cases" runs, or else its first
	While                       // its regions take turns, until the first ends with a false Condition
	Condition                   // it ends the first region of a While
	Masked                      // the op in its region acts only on the lanes that a mask selects
	CondBranch                  // it goes to its first successor if the condition holds, and else to its second
	SwitchBranch                // it goes to the successor for one of its "case_values", or else to its first
	Assert                      // it stops the program unless the condition holds
)

// Loop says that an op runs its first region once for each value of the induction
// variables, which are the first arguments of that region.
type Loop struct {
	Lower, Upper, Step List
	Affine             func(*Op) []AffineLoop // in place of those, where the bounds are maps

	Inits    string // the first values of what the region's other arguments carry from trip to trip
	Unsigned string // a flag that makes it compare without a sign
	Parallel bool   // its trips may run in any order, or at once
}

// List names a group of operands and, if there is one, the list of integers that has holes for them.
type List struct{ Operands, Static string }

// List returns the entries of a list.
func (op *Op) List(list List) []Mixed {
	if list.Static != "" {
		return op.Mixed(list.Operands, list.Static)
	}
	uses := op.Operands(list.Operands)
	entries := make([]Mixed, len(uses))
	for i := range uses {
		entries[i].Use = &uses[i]
	}
	return entries
}

// AffineBound is a map with its operands. A lower bound is the largest of the results, and an upper one the smallest.
type AffineBound struct {
	Map      *AffineMap
	Operands []Use
}

// AffineLoop is the range of one induction variable.
type AffineLoop struct {
	Lower, Upper AffineBound
	Step         int64
}

// InductionVariables returns how many a valid op has; 0 if it is no loop.
func (op *Op) InductionVariables() int {
	loop := op.Interfaces().Loop
	switch {
	case loop == nil:
		return 0
	case loop.Affine != nil:
		return len(loop.Affine(op))
	case loop.Step.Static != "":
		return len(op.Ints(loop.Step.Static))
	}
	return len(op.Operands(loop.Step.Operands))
}

// Call says that an op hands operands to a function.
type Call struct {
	Callee    string // an attribute that names it, or "" if a value holds it
	Arguments string
	Launch    bool // it starts a kernel on a grid of threads
}

// Callee returns the well-formed function that an op calls or launches by name, or nil.
func (op *Op) Callee() *Op {
	call := op.Interfaces().Call
	if call == nil || call.Callee == "" {
		return nil
	}
	return op.referenced(call.Callee, FunctionLike)
}

// Global returns the well-formed global whose buffer an op gives, or nil.
func (op *Op) Global() *Op {
	attribute := op.Interfaces().GetsGlobal
	if attribute == "" {
		return nil
	}
	return op.referenced(attribute, GlobalLike)
}

func (op *Op) referenced(attribute string, kind Trait) *Op {
	ref, ok := op.Attr(attribute).(*SymbolRef)
	if !ok {
		return nil
	}
	target, _ := op.Resolve(ref)
	if !target.Has(kind) {
		return nil
	}
	return target
}

// Branch is one way out of a block.
type Branch struct {
	Successor
	Args []Use // for the successor's arguments
}

// Branches returns the ways out of a valid op, in the order of the text, or nil if it does not say what it passes.
func (op *Op) Branches() (branches []Branch) {
	if op.Def == nil {
		return nil
	}
	var args [][]Use
	for _, def := range op.Def.Successors {
		if def.Operands == "" {
			return nil
		}
		args = append(args, op.passedTo(def)...)
	}
	for i, successor := range op.Successors() {
		branches = append(branches, Branch{successor, args[i]})
	}
	return branches
}

// passedTo returns the operands for each member of a group of successors.
func (op *Op) passedTo(def SuccessorDef) (args [][]Use) {
	rest := op.Operands(def.Operands)
	if def.Segments == "" {
		return [][]Use{rest}
	}
	for _, size := range op.Ints(def.Segments) {
		args = append(args, rest[:size])
		rest = rest[size:]
	}
	return args
}
