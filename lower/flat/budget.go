package flat

// One short op can stand for a great deal of output, as one on a huge vector does.
// A budget keeps the work of a section in proportion to its text.

// Work is counted in lanes and parts.
const (
	memberCost  = 64 // of an LLVM struct, whose aliases can double it at each step
	instrCost   = 8
	freePerOp   = 1 << 10 // so that ordinary ops are still lowered when the budget is gone
	baseBudget  = 1 << 22
	costPerByte = 8
)

// Spend accounts for work that the current op is about to cause, and refuses the op if that is too much.
func (b *Builder) Spend(cost int) {
	b.spent += cost
	if b.spent <= freePerOp {
		return
	}
	if b.ctx.Err() != nil {
		b.Refuse("the request was cancelled")
	}
	b.budget -= cost
	if b.budget < 0 {
		b.Refuse("written out, it and the large ops before it pass the limit of about %d instructions; "+
			"tile large vectors, or lower one function", baseBudget/instrCost)
	}
}

// MaxListed is the most elements of initial values that one module writes out.
const MaxListed = 1 << 24

// List accounts for elements that are about to be written out, and reports whether they are within the limit.
func (b *Builder) List(elements int64) bool {
	if elements > MaxListed-b.listed {
		return false
	}
	b.listed += elements
	return true
}

// cost counts the lanes that the instruction's text lists.
func (i *Instr) cost() int {
	cost := instrCost + len(i.Indices)
	for _, arg := range i.Args {
		cost += len(arg.Elements)
	}
	return cost
}
