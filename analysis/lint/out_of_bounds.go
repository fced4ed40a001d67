package lint

import (
	"fmt"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

var outOfBounds = Check{
	Code:     "out-of-bounds",
	Severity: source.Warning,
	Summary:  "A load, a store, a copy or a linalg op goes outside its memref.",
	onOp:     checkBounds,
}

func checkBounds(p *pass, op *ir.Op) {
	if from, to := copied(op); from != nil {
		checkCopyFits(p, from, to)
	}
	if op.Def.LoopNest != nil {
		checkLoopNestFits(p, op)
	}
	checkCalledOverruns(p, op)
	if op.Computes(ir.Size) {
		checkDimension(p, &op.Uses[0], &op.Uses[1])
	}
	for _, a := range p.accesses {
		t, ranked := a.Type.(*ir.MemRef)
		if a.Indices == "" || !ranked || isBufferResource(t) || mayBeMasked(op) {
			continue
		}
		indices, sizes := p.OfAll(op.Operands(a.Indices)), p.At(a.Use).View.Sizes
		if a.Map != "" {
			indices = p.Apply(op.Map(a.Map), indices)
		}
		for dim, lanes := range p.lanes(op, a, t) {
			if dim == len(indices)-1 && p.mayEndInLaterRow(a, indices, lanes) {
				lanes = p.Const(1)
			}
			if !lanes.Is(0) && checkIndex(p, a, dim, indices[dim], lanes, sizes[dim]) {
				break
			}
		}
	}
}

// mayBeMasked reports whether the op around an access may turn some of its lanes off.
func mayBeMasked(op *ir.Op) bool {
	around := op.Parent().Definition()
	if around == nil {
		return op.Def.Access.Vector != "" && op.Block.Len() == 1
	}
	return around.Control == ir.Masked
}

// isBufferResource reports whether the hardware checks accesses, which programs rely on.
func isBufferResource(t *ir.MemRef) bool {
	if space, numbered := t.Space.(ir.IntAttr); numbered {
		return space.Value >= 7 && space.Value <= 9
	}
	space, _ := t.Space.(ir.DialectAttr)
	return space.Name == "#amdgpu.address_space"
}

// checkIndex reports whether it has found a fault.
func checkIndex(p *pass, a access, dim int, index, lanes, size form) bool {
	end := p.Add(index, lanes)
	under, isUnder := p.below(index, p.Const(0))
	over, isOver := p.above(end, size)
	switch {
	case isUnder:
		reportIndex(p, a, dim, under, fmt.Sprintf("%s %d, but indices start at 0", under.verb, -under.by))
	case isOver:
		reportIndex(p, a, dim, over, describeOverrun(a.Use, dim, over, lanes, size))
	default:
		p.noteRange(a.Use, dim, index, end, size, []form{p.Plus(lanes, -1)}, a.Span())
	}
	return isUnder || isOver
}

func reportIndex(p *pass, a access, dim int, e excess, problem string) {
	if a.Map != "" {
		d := p.report(a.Op.AttrSpan(a.Map), "subscript %d %s", dim, problem)
		e.blame(d).Note(definition(a.Use), "the memref is defined here")
		return
	}
	use := &a.Op.Operands(a.Indices)[dim]
	d := e.blame(p.report(use.Span(), "index %s %s", use.Ref(), problem))
	if definition(use) != e.loop {
		d.Note(definition(use), "the index is defined here")
	}
	d.Note(definition(a.Use), "the memref is defined here")
}

func describeOverrun(memref *ir.Use, dim int, e excess, lanes, size form) string {
	n, static := size.Static()
	count, fixed := lanes.Static()
	last := n + e.by - 1
	switch {
	case !static:
		return fmt.Sprintf("goes %s past the end of dimension %d of %s",
			source.Count(e.by, "element"), dim, memref.Ref())
	case fixed && count == 1:
		return fmt.Sprintf("%s %d, but %s", e.verb, last, describeSize(memref, dim, n))
	case fixed:
		return fmt.Sprintf("%s %d, so %d lanes end at %d, but %s",
			e.verb, last+1-count, count, last, describeSize(memref, dim, n))
	}
	return fmt.Sprintf("puts the last lane at %d, but %s", last, describeSize(memref, dim, n))
}

// noteRange tells callers that the current op covers a dimension from first up to end.
func (p *pass) noteRange(memref *ir.Use, dim int, first, end, size form, provided []form, site source.Span) {
	if !p.isCertain() {
		return
	}
	where := func(side string) func() string {
		return func() string {
			function := lex.SymbolToken(p.scope.SymbolName())
			return fmt.Sprintf("%s of dimension %d of %s in %s", side, dim, memref.Ref(), function)
		}
	}
	p.noteOverrun(p.Sub(end, size), provided, site, where("past the end"))
	p.noteOverrun(p.Sub(p.Const(0), first), provided, site, where("before the start"))
}

// checkLoopNestFits checks the last point of a structured op, where the sizes in its types have not let MLIR do so.
func checkLoopNestFits(p *pass, op *ir.Op) {
	last := p.nonEmpty(op)
	if len(last) == 0 {
		return
	}
	for i, m := range op.IndexingMaps() {
		use := &op.Uses[i]
		if !ir.Is[*ir.MemRef](use.Type) {
			continue
		}
		sizes := p.At(use).View.Sizes
		for dim, index := range p.Apply(m, last) {
			end := p.Plus(index, 1)
			if e, ok := p.above(end, sizes[dim]); ok && noneNegative(last) {
				d := p.report(use.Span(), "on the last trip of this op's loops, the index %s",
					describeOverrun(use, dim, e, p.Const(1), sizes[dim]))
				e.blame(d).Note(definition(use), "the memref is defined here")
				return
			}
			p.noteRange(use, dim, p.Const(0), end, sizes[dim], last, use.Span())
		}
	}
}

func describeSize(memref *ir.Use, dim int, size int64) string {
	if size <= 0 {
		return fmt.Sprintf("dimension %d of %s is empty", dim, memref.Ref())
	}
	return fmt.Sprintf("dimension %d of %s has size %d, so its last index is %d", dim, memref.Ref(), size, size-1)
}

func checkDimension(p *pass, memref, index *ir.Use) {
	t, ranked := memref.Type.(*ir.MemRef)
	dim, static := p.Of(index).Static()
	if ranked && static && (dim < 0 || dim >= int64(t.Rank())) {
		p.report(index.Span(), "%s is %d, but %s has %s, counted from 0",
			index.Ref(), dim, memref.Ref(), source.Count(t.Rank(), "dimension")).
			Note(definition(index), "the index is defined here")
	}
}

func checkCopyFits(p *pass, from, to *ir.Use) {
	sources, targets := p.At(from).View.Sizes, p.At(to).View.Sizes
	if len(sources) != len(targets) || anyEmpty(sources) {
		return
	}
	for dim := range sources {
		if e, ok := p.above(sources[dim], targets[dim]); ok {
			d := p.report(to.Span(), "dimension %d of %s is %s shorter than that of %s, which is copied into it",
				dim, to.Ref(), source.Count(e.by, "element"), from.Ref())
			e.blame(d).Note(definition(to), "the target is defined here")
			d.Note(definition(from), "the source is defined here")
			return
		}
		p.noteRange(to, dim, p.Const(0), sources[dim], targets[dim], p.nonEmpty(to.Op), to.Span())
	}
}
