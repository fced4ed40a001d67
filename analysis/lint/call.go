package lint

import (
	"iter"
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// call is a call of a function that has a summary.
type call struct {
	*summary
	op       *ir.Op
	callee   *ir.SymbolRef
	operands []ir.Use
}

// calledFact is a callee's fact, in the terms of its caller.
type calledFact struct {
	*fact
	call     *call
	index    int
	provided []form // none of which must be negative
	excess   form
}

// callOf returns the call that a valid op makes, or nil if it makes none or nothing is known of the callee.
func (p *pass) callOf(op *ir.Op) *call {
	how := op.Def.Call
	if how == nil || how.Callee == "" || how.Launch {
		return nil
	}
	ref, ok := op.Attr(how.Callee).(*ir.SymbolRef)
	if !ok {
		return nil
	}
	known := p.dependOn(ref).summary
	target, _ := p.scope.Resolve(ref)
	if known == nil || target != op.Callee() {
		return nil
	}
	// A call of another dialect may not have been checked against the signature.
	operands := op.Operands(how.Arguments)
	if !slices.Equal(ir.UseTypes(operands), dialect.Signature(target).Inputs) {
		return nil
	}
	return &call{known, op, ref, operands}
}

// dependOn looks a symbol up, and records that the scope's findings depend on it.
func (p *pass) dependOn(ref *ir.SymbolRef) dependency {
	name := ref.String()
	if i, asked := p.symbolIndex[name]; asked {
		return p.symbols[i]
	}
	answer := p.run.dependencyOn(p.scope, ref)
	p.symbolIndex[name] = len(p.symbols)
	p.symbols = append(p.symbols, answer)
	return answer
}

// returnedOperand returns the operand of a call that a result is always a view of, or nil.
func (p *pass) returnedOperand(result *ir.Value) *ir.Use {
	c := p.callOf(result.Op)
	if c == nil || result.Index() >= len(c.views) || c.views[result.Index()] < 0 {
		return nil
	}
	return &c.operands[c.views[result.Index()]]
}

// calledFacts yields the facts of some kinds about the function that the current op calls.
func (p *pass) calledFacts(kinds ...factKind) iter.Seq[calledFact] {
	return func(yield func(calledFact) bool) {
		if p.call == nil {
			return
		}
		var arguments []form
		for i := range p.call.facts {
			f := &p.call.facts[i]
			if !slices.Contains(kinds, f.kind) {
				continue
			}
			if arguments == nil {
				arguments = p.argumentsOf(p.call)
			}
			called := calledFact{fact: f, call: p.call, index: i, excess: p.Instantiate(f.excess, arguments)}
			for _, condition := range f.conditions {
				called.provided = append(called.provided, p.Instantiate(condition, arguments))
			}
			if !yield(called) {
				return
			}
		}
	}
}

func (p *pass) argumentsOf(c *call) []form {
	return parametersOf(ir.UseTypes(c.operands),
		func(i int) form { return p.Of(&c.operands[i]) },
		func(i int) *memory { return p.At(&c.operands[i]) })
}

func (f calledFact) operand() *ir.Use { return &f.call.operands[f.argument] }

func noneNegative(forms []form) bool {
	return !slices.ContainsFunc(forms, func(f form) bool { return !f.AtLeast(0) })
}

// siteOf returns where the callee does a fact, for a note.
func (p *pass) siteOf(f calledFact) source.Span {
	site := p.run.siteOf(f.call.op.Callee(), f.index)
	p.citedSites[site] = outsideNote{symbol: f.call.callee, fact: f.index}
	return site
}

// checkCalledOverruns reports the first overrun of the current check that a call's arguments bring about.
// Those that depend on the caller's own arguments go into its summary.
func checkCalledOverruns(p *pass, op *ir.Op) {
	for f := range p.calledFacts(overruns) {
		if f.code != p.check.Code {
			continue
		}
		at := op.AttrSpan(op.Def.Call.Callee)
		if e, ok := p.above(f.excess, p.Const(0)); ok && noneNegative(f.provided) {
			d := p.report(at, "with these arguments, %s goes %s %s",
				f.call.callee, source.Count(e.by, "element"), f.where)
			e.blame(d).Note(p.siteOf(f), "it does so here")
			return
		}
		p.noteOverrun(f.excess, f.provided, at, func() string { return f.where })
	}
}
