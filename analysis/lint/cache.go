package lint

import (
	"reflect"
	"slices"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// outcome is what the checks make of one function. It holds no op, and its places count
// from the function's start, so it serves each later version in which its inputs are the same.
type outcome struct {
	// Its inputs:
	node    *parser.Node
	aliases uint64 // their version
	errors  []int
	symbols []dependency

	findings []finding
	nested   []int    // where the names of the scopes in it are
	summary  *summary // nil if callers can rely on nothing
	sites    []source.Span
}

// dependency is a symbol that a function's checks have asked about, and the answer.
type dependency struct {
	ref     *ir.SymbolRef
	global  *parser.Node
	summary *summary
}

// finding is a diagnostic, with the notes that point into other symbols set apart.
type finding struct {
	diagnostic *source.Diagnostic
	elsewhere  []outsideNote
}

type outsideNote struct {
	symbol  *ir.SymbolRef
	fact    int         // of a function: whose site it points at, as an edit may move that and keep the summary
	span    source.Span // of a global: from its start
	message string
}

type outcomesKey struct{}

func earlierOutcomes(snapshot *analysis.Snapshot) map[*parser.Node]*outcome {
	kept, _ := snapshot.Memo.Load(outcomesKey{})
	outcomes, _ := kept.(map[*parser.Node]*outcome)
	return outcomes
}

// keepOutcomes replaces the earlier ones, so that none outlives its function.
func keepOutcomes(snapshot *analysis.Snapshot, outcomes map[int]*outcome) {
	byNode := make(map[*parser.Node]*outcome, len(outcomes))
	for _, o := range outcomes {
		byNode[o.node] = o
	}
	snapshot.Memo.Store(outcomesKey{}, byNode)
}

// maxCallDepth is how many calls deep a summary is worked out on demand. Callees that come first in the file cost none.
const maxCallDepth = 100

// summaryOf returns that of a function, or nil if it has none, is recursive or is too deep.
func (r *run) summaryOf(function *ir.Op) *summary {
	if !function.Has(ir.FunctionLike) {
		return nil
	}
	o, begun := r.now[function.Span().Start]
	if !begun && r.depth < maxCallDepth {
		o = r.outcomeOf(function)
	}
	if o == nil {
		return nil
	}
	return o.summary
}

func (r *run) outcomeOf(function *ir.Op) *outcome {
	if o := r.now[function.Span().Start]; o != nil {
		return o
	}
	r.now[function.Span().Start] = nil
	r.depth++
	o := r.before[function.Node]
	if o == nil || !r.stillHolds(o, function) {
		o = r.checkFunction(function)
	}
	r.depth--
	r.now[function.Span().Start] = o
	return o
}

func (r *run) stillHolds(o *outcome, function *ir.Op) bool {
	if o.aliases != r.aliasVersionOf(function) || !slices.Equal(o.errors, r.errorsIn(function)) {
		return false
	}
	for _, was := range o.symbols {
		now := r.dependencyOn(function, was.ref)
		if now.global != was.global || !reflect.DeepEqual(now.summary, was.summary) {
			return false
		}
	}
	return true
}

func (r *run) dependencyOn(scope *ir.Op, ref *ir.SymbolRef) dependency {
	target, _ := scope.Resolve(ref)
	if target.Has(ir.GlobalLike) {
		return dependency{ref: ref, global: target.Node}
	}
	return dependency{ref: ref, summary: r.summaryOf(target)}
}

func (r *run) aliasVersionOf(function *ir.Op) uint64 {
	return r.snapshot.SectionAt(function.Span().Start).AliasVersion
}

func (r *run) errorsIn(function *ir.Op) (offsets []int) {
	span := function.Span()
	first, _ := slices.BinarySearch(r.errors, span.Start)
	end, _ := slices.BinarySearch(r.errors, span.End)
	for _, start := range r.errors[first:end] {
		offsets = append(offsets, start-span.Start)
	}
	return offsets
}

func (r *run) checkFunction(function *ir.Op) *outcome {
	r.checked++
	p := newPass(r, function)
	p.checkAll()
	o := &outcome{
		node: function.Node, aliases: r.aliasVersionOf(function), errors: r.errorsIn(function), symbols: p.symbols,
		nested: p.survey.nested,
	}
	o.summary, o.sites = p.summarize()
	for _, d := range p.found {
		o.findings = append(o.findings, p.detached(d))
	}
	return o
}

// detached makes a diagnostic independent of where the function and its symbols are.
func (p *pass) detached(d *source.Diagnostic) (f finding) {
	own := p.scope.Span()
	var inside []source.Related
	for _, note := range d.Related {
		if own.Contains(note.Span) {
			inside = append(inside, note)
		} else if outside, ok := p.outsideNote(note); ok {
			f.elsewhere = append(f.elsewhere, outside)
		}
	}
	d.Related = inside
	f.diagnostic = d.Shift(-own.Start)
	return f
}

func (p *pass) outsideNote(note source.Related) (outside outsideNote, ok bool) {
	if site, isSite := p.citedSites[note.Span]; isSite {
		site.message = note.Message
		return site, true
	}
	for _, symbol := range p.symbols {
		if target, _ := p.scope.Resolve(symbol.ref); symbol.global != nil && target.Span().Contains(note.Span) {
			span := note.Span.Shift(-target.Span().Start)
			return outsideNote{symbol: symbol.ref, span: span, message: note.Message}, true
		}
	}
	return outside, false
}

// placed returns a function's findings at their places in this version.
func (r *run) placed(o *outcome, function *ir.Op) (all []*source.Diagnostic) {
	for _, f := range o.findings {
		d := f.diagnostic.Shift(function.Span().Start)
		d.Related = slices.Clip(d.Related)
		for _, note := range f.elsewhere {
			target, _ := function.Resolve(note.symbol)
			if target.Has(ir.FunctionLike) {
				d.Note(r.siteOf(target, note.fact), note.message)
			} else {
				d.Note(note.span.Shift(target.Span().Start), note.message)
			}
		}
		all = append(all, d)
	}
	return all
}

// siteOf returns where a function that has a summary does one of its facts.
func (r *run) siteOf(function *ir.Op, fact int) source.Span {
	return r.now[function.Span().Start].sites[fact].Shift(function.Span().Start)
}
