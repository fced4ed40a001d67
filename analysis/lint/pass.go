package lint

import (
	"fmt"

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
	run   *run
	scope *ir.Op

	// What the walk has met so far:
	frees      frees
	asserts    int
	mayStop    bool                    // an op that may end the program
	claims     map[*ir.Value]alignment // the latest assumption about each buffer
	subByte    subByteAccesses
	firstReads firstReads

	// Of the op that is being checked:
	place
	accesses []access
	call     *call
	releases []release

	// Whole once the walk is done:
	freedAtEnd *history
	survey     survey

	// For the summary:
	parameters       linear.Parameters
	facts, overruns  []sitedFact
	writtenArguments map[int]bool

	// For the cache:
	symbols     []dependency
	symbolIndex map[string]int
	citedSites  map[source.Span]outsideNote

	check *Check
	found []*source.Diagnostic
}

func newPass(r *run, scope *ir.Op) *pass {
	p := &pass{
		Analysis: values.New(r.snapshot.Invalid), run: r, scope: scope,
		frees: frees{}, claims: map[*ir.Value]alignment{}, writtenArguments: map[int]bool{},
		symbolIndex: map[string]int{}, citedSites: map[source.Span]outsideNote{}, survey: newSurvey(),
	}
	p.subByte.bytewise = map[*ir.Value]access{}
	p.firstReads.settled = map[ir.ValueID]bool{}
	p.Returned = p.returnedOperand
	return p
}

func (p *pass) checkAll() {
	_, isFunction := p.arguments()
	p.learnParameters()
	for _, region := range p.scope.Regions {
		p.freedAtEnd = p.walkAndSurvey(region, place{certain: isFunction})
	}
	for i := range Checks {
		p.check = &Checks[i]
		if p.check.onScope != nil && !p.cancelled() {
			p.check.onScope(p, p.scope)
		}
	}
}

// walkAndSurvey goes through a region of the scope itself, and returns what is freed when it ends.
// In a single block, nothing that follows an op changes what is known of it, so one pass does for both.
func (p *pass) walkAndSurvey(region *ir.Region, at place) *history {
	if len(region.Blocks) != 1 {
		freed := p.walkRegion(region, at)
		p.surveyRegion(region)
		return freed
	}
	lifetimes := newLifetimes(region)
	p.Learn(region.Entry().Args)
	for op := range region.Ops() {
		if p.cancelled() {
			break
		}
		at = p.walkOp(op, at)
		p.surveyTree(op)
		p.forgetAfter(op, &lifetimes)
	}
	return at.freed
}

func (p *pass) cancelled() bool { return p.run.ctx.Err() != nil }

// visit checks a valid op, and returns the place after it.
func (p *pass) visit(op *ir.Op, at place) place {
	if op.Def.Control == ir.Assert {
		holds := p.Of(&op.Uses[0])
		p.asserts++
		p.mayStop = p.mayStop || !holds.AtLeast(1)
		return at.guardedBy(holds.Depends())
	}
	if !handlesMemRef(op) && op.Def.Call == nil {
		return at
	}
	p.place = at
	p.accesses = accessesOf(op)
	p.call = p.callOf(op)
	p.releases = p.releasesOf(op)
	for i := range Checks {
		p.check = &Checks[i]
		if p.check.onOp != nil {
			p.check.onOp(p, op)
		}
	}
	for _, r := range p.releases {
		if m := p.At(r.operand); !cannotBeFreed(m) && p.frees.find(at.freed, m.Buffer.ID()) == nil {
			at.freed = p.frees.add(at.freed, m.Buffer.ID(), new(r.freeing))
		}
	}
	if op.Def.Call != nil && (p.call == nil || p.call.mayStop) {
		p.mayStop = true
	}
	return at
}

func handlesMemRef(op *ir.Op) bool {
	for i := range op.Uses {
		if ir.IsMemRef(op.Uses[i].Type) {
			return true
		}
	}
	return len(op.Results) > 0 && ir.IsMemRef(op.Result().Type) || op.Has(ir.GlobalLike)
}

// report adds a diagnostic of the current check.
func (p *pass) report(span source.Span, format string, args ...any) *source.Diagnostic {
	message := fmt.Sprintf(format, args...)
	d := &source.Diagnostic{Span: span, Severity: p.check.Severity, Code: p.check.Code, Message: message}
	p.found = append(p.found, d)
	return d
}
