package flat

// One short op can stand for a great deal of output, as one on a huge vector does.
// A budget keeps the work of a section in proportion to its text.

// Work is counted in lanes and parts.
const (
	instrCost   = 8
	freePerOp   = 1 << 10 // so that ordinary ops are still lowered when the budget is gone
	baseBudget  = 1 << 22
	costPerByte = 8
)

// Spend accounts for work that the current op is about to cause, and refuses the op if that is too much.
func (b *Builder) Spend(cost int) {
	if b.spent += cost; b.spent <= freePerOp {
		return
	}
	if b.budget -= cost; b.budget < 0 {
		b.Refuse("written out, it and the large ops before it pass the limit of about %d instructions; "+
			"tile large vectors, or lower one function", baseBudget/instrCost)
	}
}

// cost counts the lanes that the instruction's text lists.
func (i *Instr) cost() int {
	cost := instrCost + len(i.Indices)
	for _, arg := range i.Args {
		cost += len(arg.Elements)
	}
	return cost
}
