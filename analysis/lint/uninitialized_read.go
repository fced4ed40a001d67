package lint

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/values"
	"memref-lsp/analysis/values/linear"
	"memref-lsp/parser/source"
)

var uninitializedRead = Check{
	Code:     "uninitialized-read",
	Severity: source.Warning,
	Summary:  "A buffer is read, and what was read is used, before anything can have written it.",
	onOp:     noteFirstReads,
	onScope:  checkFirstReads,
}

// firstReads holds the reads that the walk meets before any write. Only the survey can tell if none may precede them.
type firstReads struct {
	reads   []firstRead
	settled map[ir.ValueID]bool // the buffers that are written by now, or have their read
}

type firstRead struct {
	operand *ir.Use
	memory  *memory
	who     string
	inside  source.Span // where the callee reads it, if there is one
	horizon int         // an op that starts before this may run before the read

	conditions []linear.Template // of an argument: when the read is certain
}

func noteFirstReads(p *pass, op *ir.Op) {
	for _, use := range p.operandsReadFor(op) {
		p.noteFirstRead(firstRead{operand: use, who: op.Name()}, p.nonEmpty(op))
	}
	for f := range p.calledFacts(readsArgumentFirst) {
		_, isArgument := p.argumentOf(p.At(f.operand()))
		if (isArgument || noneNegative(f.provided)) && !p.isChangedThroughAnother(f) {
			read := firstRead{operand: f.operand(), who: f.call.callee.String(), inside: p.siteOf(f)}
			p.noteFirstRead(read, f.provided)
		}
	}
	for _, a := range p.accesses {
		if m := p.At(a.Use); a.writes && p.mayBeUnwritten(m) {
			p.firstReads.settled[m.Buffer.ID()] = true
		}
	}
}

// mayBeUnwritten reports whether a buffer is new or an argument, and no write of it has been met.
func (p *pass) mayBeUnwritten(m *memory) bool {
	if m.Buffer == nil || p.firstReads.settled[m.Buffer.ID()] {
		return false
	}
	_, isArgument := p.argumentOf(m)
	return isArgument || isBlank(m.Buffer.Op)
}

// isBlank reports whether an op, which may be nil, makes a buffer and has nothing to fill it from.
func isBlank(op *ir.Op) bool {
	allocation := op.Effect(ir.Allocate)
	return allocation != nil && allocation.Sizes != "" && op.Freed() == nil
}

// isChangedThroughAnother reports whether a callee gets a buffer twice, and may write it under its other name.
func (p *pass) isChangedThroughAnother(f calledFact) bool {
	for i, h := range f.call.arguments {
		other := &f.call.operands[i]
		if i != f.argument && h.mayChange && p.At(other).SameBuffer(p.At(f.operand())) {
			return true
		}
	}
	return false
}

// operandsReadFor returns the operands, not yet written, whose elements an op reads for more than a copy.
func (p *pass) operandsReadFor(op *ir.Op) (operands []*ir.Use) {
	if op.Def.LoopNest != nil {
		return p.operandsReadByBody(op)
	}
	access := op.Def.Access
	if access == nil || op.Effect(ir.Read) == nil || len(op.Results) == 0 || isMasked(op) {
		return nil
	}
	use := op.Operand(access.MemRef)
	if ir.IsMemRef(use.Type) && p.mayBeUnwritten(p.At(use)) && isConsumed(op.Result()) {
		operands = append(operands, use)
	}
	return operands
}

func (p *pass) operandsReadByBody(op *ir.Op) (operands []*ir.Use) {
	var body *ir.Region
	for i := range op.Uses {
		use := &op.Uses[i]
		if !ir.IsMemRef(use.Type) || !p.mayBeUnwritten(p.At(use)) {
			continue
		}
		if body == nil {
			body = op.PointBody()
		}
		if body != nil && isConsumed(&body.Entry().Args[i]) {
			operands = append(operands, use)
		}
	}
	return operands
}

func (p *pass) noteFirstRead(read firstRead, provided []form) {
	m := p.At(read.operand)
	isEmpty := anyEmpty(m.View.Sizes) || slices.ContainsFunc(provided, func(f form) bool { return f.AtMost(-1) })
	if !p.mayBeUnwritten(m) || isEmpty || p.releaseOf(m) != nil {
		return
	}
	if _, isArgument := p.argumentOf(m); isArgument {
		conditions, ok := p.conditionsHere(provided)
		if !ok {
			return
		}
		read.conditions = conditions
	}
	read.memory = m
	read.horizon = p.horizonOf(read.operand.Op, m.Buffer)
	p.firstReads.settled[m.Buffer.ID()] = true
	p.firstReads.reads = append(p.firstReads.reads, read)
}

// horizonOf returns the place in the text up to which ops may run before the current op first reads a buffer.
func (p *pass) horizonOf(op *ir.Op, buffer *ir.Value) int {
	if ir.SpaceOf(buffer.Type) != nil {
		return never // other threads may share it, and be further on
	}
	horizon := op.Span().Start
	for ; op.Block != buffer.Block; op = op.Parent() {
		region := op.Block.Region
		switch {
		case region == buffer.Block.Region: // a block may run before one that is above it
			return region.Span().End
		case region.Op.Block == nil:
			return never
		case len(region.Blocks) > 1 || !p.runsOnFirstEntry(region.Op):
			horizon = region.Op.Span().End
		}
	}
	return horizon
}

// runsOnFirstEntry reports whether the current op, if it runs at all, does so on the first entry to outer's region.
func (p *pass) runsOnFirstEntry(outer *ir.Op) bool {
	if !p.Understood(outer) {
		return false
	}
	switch outer.Def.Control {
	case ir.Once, ir.If, ir.IfInSet, ir.Switch:
		return true
	}
	variables := p.InductionVariables(outer)
	isGuarded := func(v values.InductionVariable) bool { return v.Self&p.unguarded == 0 }
	return len(variables) > 0 && !slices.ContainsFunc(variables, isGuarded)
}

func checkFirstReads(p *pass, _ *ir.Op) {
	for _, read := range p.firstReads.reads {
		m := read.memory
		if u := p.survey.usageOf(m.Buffer); u.foreign || u.firstChange < read.horizon {
			continue
		}
		if argument, ok := p.argumentOf(m); ok {
			reads := fact{kind: readsArgumentFirst, argument: argument, conditions: read.conditions}
			p.facts = append(p.facts, sitedFact{reads, read.operand.Span()})
			continue
		}
		d := p.report(read.operand.Span(), "%s reads %s before anything has written it%s",
			read.who, subject(read.operand, m), adviceFor(read.operand))
		d.Note(m.Buffer.Span(), "a new buffer holds whatever was in its memory")
		if read.inside.Len() > 0 {
			d.Note(read.inside, "it is read here")
		}
	}
}

func adviceFor(use *ir.Use) string {
	if op := use.Op; op.Def.LoopNest != nil && use == &op.Uses[len(op.Uses)-1] {
		return "; it builds on what its output holds, so fill that first"
	}
	return ""
}
