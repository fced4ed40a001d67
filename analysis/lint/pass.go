package lint

import (
	"context"
	"fmt"
	"iter"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/values"
	"memref-lsp/analysis/values/linear"
	"memref-lsp/parser/source"
)

type (
	form   = linear.Form
	memory = values.Memory
)

// pass is the work on one scope: a function, or a module less the functions in it.
type pass struct {
	*values.Analysis
	ctx     context.Context
	frees   frees
	asserts int                     // how many the walk has met
	claims  map[*ir.Value]alignment // the latest assumption about each buffer
	subByte subByteAccesses

	// Of the op that is being checked:
	place
	accesses []access

	check *Check
	found []*source.Diagnostic
}

func checkScope(ctx context.Context, snapshot *analysis.Snapshot, scope *ir.Op) []*source.Diagnostic {
	p := &pass{Analysis: values.New(snapshot.Invalid), ctx: ctx, frees: frees{}, claims: map[*ir.Value]alignment{}}
	p.subByte.bytewise = map[*ir.Value]access{}
	for op := range p.opsIn(scope) {
		if op.Has(ir.Isolated) {
			p.found = append(p.found, checkScope(ctx, snapshot, op)...)
		}
	}
	for _, region := range scope.Regions {
		p.walkRegion(region, place{})
	}
	for i := range Checks {
		p.check = &Checks[i]
		if p.check.onScope != nil && ctx.Err() == nil {
			p.check.onScope(p, scope)
		}
	}
	return p.found
}

// visit checks a valid op, and returns the place after it.
func (p *pass) visit(op *ir.Op, at place) place {
	if op.Def.Control == ir.Assert {
		p.asserts++
		return at.guardedBy(p.Of(&op.Uses[0]).Depends())
	}
	if !handlesMemRef(op) {
		return at
	}
	p.place, p.accesses = at, accessesOf(op)
	for i := range Checks {
		p.check = &Checks[i]
		if p.check.onOp != nil {
			p.check.onOp(p, op)
		}
	}
	if use := op.Freed(); use != nil {
		if m := p.At(use); !cannotBeFreed(m) && p.freer(m) == nil {
			at.freed = p.frees.add(at.freed, m.Buffer, op)
		}
	}
	return at
}

// freer returns the op that has certainly freed a buffer by now, or nil.
func (p *pass) freer(m *memory) *ir.Op { return p.frees.find(p.freed, m.Buffer) }

func handlesMemRef(op *ir.Op) bool {
	for i := range op.Uses {
		if ir.IsMemRef(op.Uses[i].Type) {
			return true
		}
	}
	return len(op.Results) > 0 && ir.IsMemRef(op.Result().Type) || op.Has(ir.GlobalLike)
}

// opsIn yields the ops in a scope, whether they may run or not, but none inside a nested scope.
func (p *pass) opsIn(scope *ir.Op) iter.Seq[*ir.Op] {
	return func(yield func(*ir.Op) bool) { p.yieldInner(scope, yield) }
}

func (p *pass) yieldInner(outer *ir.Op, yield func(*ir.Op) bool) bool {
	for _, region := range outer.Regions {
		for op := range region.Ops() {
			if p.ctx.Err() != nil || !yield(op) || !op.Has(ir.Isolated) && !p.yieldInner(op, yield) {
				return false
			}
		}
	}
	return true
}

// report adds a diagnostic of the current check.
func (p *pass) report(span source.Span, format string, args ...any) *source.Diagnostic {
	d := &source.Diagnostic{Span: span, Severity: p.check.Severity, Code: p.check.Code, Message: fmt.Sprintf(format, args...)}
	p.found = append(p.found, d)
	return d
}
