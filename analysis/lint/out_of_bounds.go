package lint

import (
	"fmt"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

var outOfBounds = Check{
	Code:     "out-of-bounds",
	Severity: source.Warning,
	Summary:  "A load, a store or a copy goes outside its memref.",
	onOp:     checkBounds,
}

func checkBounds(p *pass, op *ir.Op) {
	if from, to := copied(op); from != nil {
		checkCopyFits(p, from, to)
	}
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
	var problem string
	e, found := p.below(index, p.Const(0))
	if found {
		problem = fmt.Sprintf("%s %d, but indices start at 0", e.verb, -e.by)
	} else if e, found = p.above(p.Add(index, lanes), size); !found {
		return false
	} else if n, static := size.Static(); !static {
		problem = fmt.Sprintf("goes %s past the end of dimension %d of %s", source.Count(e.by, "element"), dim, a.Ref())
	} else if count, fixed := lanes.Static(); fixed && count == 1 {
		problem = fmt.Sprintf("%s %d, but %s", e.verb, n+e.by-1, describeSize(a.Use, dim, n))
	} else if fixed {
		problem = fmt.Sprintf("%s %d, so %d lanes end at %d, but %s", e.verb, n+e.by-count, count, n+e.by-1, describeSize(a.Use, dim, n))
	} else {
		problem = fmt.Sprintf("puts the last lane at %d, but %s", n+e.by-1, describeSize(a.Use, dim, n))
	}
	if a.Map != "" {
		e.blame(p.report(a.Op.AttrSpan(a.Map), "subscript %d %s", dim, problem)).Note(definition(a.Use), "the memref is defined here")
		return true
	}
	use := &a.Op.Operands(a.Indices)[dim]
	d := e.blame(p.report(use.Span(), "index %s %s", use.Ref(), problem))
	if definition(use) != e.loop {
		d.Note(definition(use), "the index is defined here")
	}
	d.Note(definition(a.Use), "the memref is defined here")
	return true
}

func describeSize(memref *ir.Use, dim int, size int64) string {
	if size <= 0 {
		return fmt.Sprintf("dimension %d of %s is empty", dim, memref.Ref())
	}
	return fmt.Sprintf("dimension %d of %s has size %d, so its last index is %d", dim, memref.Ref(), size, size-1)
}

func checkDimension(p *pass, memref, index *ir.Use) {
	t, ranked := memref.Type.(*ir.MemRef)
	if dim, static := p.Of(index).Static(); ranked && static && (dim < 0 || dim >= int64(t.Rank())) {
		p.report(index.Span(), "%s is %d, but %s has %s, counted from 0", index.Ref(), dim, memref.Ref(), source.Count(t.Rank(), "dimension")).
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
			e.blame(d).Note(definition(to), "the target is defined here").Note(definition(from), "the source is defined here")
			return
		}
	}
}
