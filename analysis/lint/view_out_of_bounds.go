package lint

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser/source"
)

var viewOutOfBounds = Check{
	Code:     "view-out-of-bounds",
	Severity: source.Warning,
	Summary:  "A subview, a view or a reinterpret_cast covers more than it is taken from.",
	onOp: func(p *pass, op *ir.Op) {
		switch {
		case op.Def.Call != nil:
			checkCalledOverruns(p, op)
		case op.IsView(ir.SliceView):
			checkSubview(p, op)
		case op.IsView(ir.ByteView):
			checkByteView(p, op)
		case op.IsView(ir.ReinterpretView):
			checkReinterpreted(p, op)
		}
	},
}

func checkSubview(p *pass, op *ir.Op) {
	from := op.Operand("source")
	offsets, sizes, steps := p.Mixed(op, "offsets"), p.Mixed(op, "sizes"), p.Mixed(op, "strides")
	if isBufferResource(op.MemRef("source")) || anyEmpty(sizes) {
		return
	}
	var nonEmpty []form
	for _, size := range sizes {
		nonEmpty = append(nonEmpty, p.Plus(size, -1))
	}
	for dim, limit := range p.At(from).View.Sizes {
		first, hasElements := offsets[dim], sizes[dim].AtLeast(1)
		last := p.Add(first, p.Mul(nonEmpty[dim], steps[dim]))
		var ends []form
		switch {
		case hasElements:
			ends = []form{last, first}
		// An empty slice may start anywhere, so a size that may be 0 proves nothing of a start that varies with it.
		case steps[dim].Is(1) && first.Depends() == 0 && first.AtLeast(0):
			ends = []form{last}
		}
		for _, end := range ends {
			if problem, e := sliceProblem(p, from, dim, end, limit, hasElements); problem != "" {
				d := p.report(spanOfEntry(op, "offsets", dim), "this slice %s", problem)
				e.blame(d).Note(definition(from), "its source is defined here")
				return
			}
		}
		p.noteRange(from, dim, first, p.Plus(last, 1), limit, nonEmpty, from.Span())
	}
}

func sliceProblem(p *pass, from *ir.Use, dim int, end, limit form, hasElements bool) (problem string, e excess) {
	if e, ok := p.below(end, p.Const(0)); ok && hasElements {
		return fmt.Sprintf("covers index %d of dimension %d, but indices start at 0", -e.by, dim), e
	}
	e, ok := p.above(end, p.Plus(limit, -1))
	if !ok {
		return "", e
	}
	if size, static := limit.Static(); static {
		return fmt.Sprintf("covers index %d, but %s", size-1+e.by, describeSize(from, dim, size)), e
	}
	return fmt.Sprintf("goes %s past the end of dimension %d of %s", source.Count(e.by, "element"), dim, from.Ref()), e
}

func anyEmpty(sizes []form) bool {
	return slices.ContainsFunc(sizes, func(size form) bool { return size.AtMost(0) })
}

func checkByteView(p *pass, op *ir.Op) {
	pool, shift := op.Operand("source"), op.Operand("byte_shift")
	sizes, start := p.Tracer.Of(op.Result()).View.Sizes, p.Of(shift)
	bits, known := packedBits(ir.ElementOf(op.Result().Type))
	if !known || anyEmpty(sizes) {
		return
	}
	count, room := layout.Product(p, sizes), p.At(pool).View.Sizes[0]
	bytes := p.Mul(count, p.Const(bits/8))
	if bits%8 != 0 {
		bytes = p.CeilDiv(p.Mul(count, p.Const(bits)), p.Const(8))
	}
	if e, ok := p.below(start, p.Const(0)); ok {
		d := p.report(shift.Span(), "the shift %s %d, so the view starts before %s", e.verb, -e.by, pool.Ref())
		e.blame(d).Note(definition(shift), "the shift is defined here")
	} else if e, ok := p.above(p.Add(start, bytes), room); ok {
		skipped := spell(p.Sub(e.value, bytes), shift.Ref())
		needs := fmt.Sprintf("%s + %s*%g", skipped, spell(count, "its elements"), float64(bits)/8)
		if total, static := e.value.Static(); static {
			needs += fmt.Sprintf(" = %d", total)
		}
		d := p.report(op.TypeSpan("result"), "this view needs %s bytes, but %s has %s",
			needs, pool.Ref(), spell(room, fmt.Sprint(e.by, " fewer")))
		e.blame(d).Note(definition(pool), "the bytes are defined here")
	}
}

// packedBits returns the least that an element takes, as some targets pack what LLVM pads.
func packedBits(element ir.Type) (bits int64, ok bool) {
	if v, isVector := element.(*ir.Vector); isVector {
		bits, ok = packedBits(v.Element)
		bits *= v.Len()
		return bits, ok && bits > 0
	}
	if width := ir.BitWidth(element); width > 0 {
		return int64(width), true
	}
	bytes, ok := layout.ElementBytes(element)
	return 8 * bytes, ok && bytes > 0
}

// checkReinterpreted leaves an argument alone, as that may be the start of something larger.
func checkReinterpreted(p *pass, op *ir.Op) {
	m := p.Tracer.Of(op.Result())
	if !isAllocation(m) || !m.Placed || !m.Strided || !m.Shift.Is(0) {
		return
	}
	if ir.ElementOf(m.Buffer.Type) != ir.ElementOf(op.Result().Type) {
		return
	}
	whole := p.Tracer.Of(m.Buffer)
	if t, ranked := m.Buffer.Type.(*ir.MemRef); !ranked || t.Layout != nil {
		return
	}
	first, last, ok := p.ends(m.View)
	if !ok {
		return
	}
	count := layout.Product(p, whole.View.Sizes)
	if problem, e := rangeProblem(p, m.Buffer, first, last, count); problem != "" {
		d := p.report(op.TypeSpan("result"), "this view %s", problem)
		e.blame(d).Note(m.Buffer.Span(), "the buffer is made here")
	}
}

// rangeProblem says how the elements from first to last leave a buffer of count elements, or "" if they may not.
func rangeProblem(p *pass, buffer *ir.Value, first, last, count form) (problem string, e excess) {
	if e, ok := p.below(first, p.Const(0)); ok {
		return fmt.Sprintf("covers element %d of %s, which starts at 0", -e.by, buffer.Ref()), e
	}
	e, ok := p.above(last, p.Plus(count, -1))
	if !ok {
		return "", e
	}
	if n, static := count.Static(); static {
		return fmt.Sprintf("covers element %d of %s, which has only %d", n-1+e.by, buffer.Ref(), n), e
	}
	return fmt.Sprintf("goes %s past the end of %s", source.Count(e.by, "element"), buffer.Ref()), e
}

// ends returns the lowest and the highest element of its buffer that a view covers, if it is certain to cover any.
func (p *pass) ends(view layout.View[form]) (first, last form, ok bool) {
	first, last = view.Offset, view.Offset
	for dim, size := range view.Sizes {
		stride := view.Strides[dim]
		switch length := p.Mul(p.Plus(size, -1), stride); {
		case !size.AtLeast(1):
			return first, last, false
		case stride.AtLeast(0):
			last = p.Add(last, length)
		case stride.AtMost(0):
			first = p.Add(first, length)
		}
	}
	return first, last, true
}
