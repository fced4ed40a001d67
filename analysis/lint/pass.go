package lint

import (
	"context"
	"fmt"
	"iter"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/origin"
	"memref-lsp/parser/source"
)

type pass struct {
	*origin.Flow
	ctx   context.Context
	check *Check
	found []*source.Diagnostic
}

func checkScope(ctx context.Context, snapshot *analysis.Snapshot, scope *ir.Op) []*source.Diagnostic {
	p := &pass{Flow: origin.NewFlow(snapshot.Invalid), ctx: ctx}
	for op := range p.opsIn(scope) {
		if op.Has(ir.Isolated) {
			p.found = append(p.found, checkScope(ctx, snapshot, op)...)
		}
	}
	for i := range Checks {
		if p.check = &Checks[i]; p.check.onScope != nil {
			p.check.onScope(p, scope)
		}
	}
	return p.found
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
