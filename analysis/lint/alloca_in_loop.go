package lint

import (
	"math/big"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/values"
	"memref-lsp/parser/source"
)

var allocaInLoop = Check{
	Code:     "alloca-in-loop",
	Severity: source.Warning,
	Summary:  "An alloca in a long loop takes more stack on every trip.",
	onOp:     checkAllocaInLoop,
}

const (
	smallStack     = 1 << 20 // what a main thread has on Windows
	stackAlignment = 16
)

func checkAllocaInLoop(p *pass, op *ir.Op) {
	if !allocatesOn(op, ir.Stack) {
		return
	}
	each := leastBytes(p.Tracer.Of(op.Result()).View.Sizes, ir.ElementOf(op.Result().Type))
	if each.Sign() <= 0 || !each.IsInt64() {
		return
	}
	var longest values.InductionVariable
	trips, scope := big.NewInt(1), stackScope(op)
	for loop, variable := range p.repeating(op) {
		// The trips of a parallel loop may each have a stack.
		if loop.Def.Loop.Parallel || scope == nil || scope.Span().Start > loop.Span().Start {
			break
		}
		trips.Mul(trips, big.NewInt(variable.Trips))
		if variable.Trips > longest.Trips {
			longest = variable
		}
	}
	if each.Cmp(big.NewInt(stackAlignment)) < 0 {
		each.SetInt64(stackAlignment)
	}
	total := new(big.Int).Mul(trips, each)
	if new(big.Int).Sub(total, each).Cmp(big.NewInt(smallStack)) < 0 {
		return
	}
	d := p.report(op.NameSpan(),
		"each of %d trips takes %s more stack, %s in all; move this out of the loop, or into a memref.alloca_scope",
		trips, spellBytes(each), spellBytes(total))
	d.Note(longest.Span, "this loop makes at least "+source.Count(longest.Trips, "trip"))
}
