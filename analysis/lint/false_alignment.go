package lint

import (
	"fmt"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/analysis/values/linear"
	"memref-lsp/parser/source"
)

var falseAlignment = Check{
	Code:     "false-alignment",
	Severity: source.Warning,
	Summary:  "An assume_alignment promises what the view's offset rules out.",
	onOp:     checkAlignment,
}

// alignment says that the address at some distance from a buffer's base pointer is a multiple of bytes.
type alignment struct {
	at    form
	bytes int64
	by    *ir.Op
}

func checkAlignment(p *pass, op *ir.Op) {
	if !op.IsView(ir.AlignedView) {
		return
	}
	use := &op.Uses[0]
	m, element := p.At(use), ir.ElementOf(use.Type)
	want, _ := op.Int("alignment")
	size, known := bytesOnEveryTarget(element)
	if !known || want < 1 || !m.Placed || !m.Strided {
		return
	}
	start := p.Add(m.Shift, p.Mul(m.View.Offset, p.Const(size)))
	report := func(format string, args ...any) *source.Diagnostic {
		why := fmt.Sprintf(format, args...)
		return p.report(op.AttrSpan("alignment"), "%s is not aligned to %d bytes: %s", use.Ref(), want, why)
	}
	for _, a := range []alignment{allocatedAlignment(m), p.claims[m.Buffer]} {
		if a.bytes < 1 || a.by.IsView(ir.AlignedView) && !dominates(a.by.Block, op) {
			continue
		}
		if past, fixed := p.Sub(start, a.at).Remainder(min(a.bytes, want)); fixed && past != 0 {
			d := report("it starts %s past a multiple of %d", source.Count(past, "byte"), min(a.bytes, want))
			d.Note(definition(use), "the view is defined here")
			d.Note(a.by.NameSpan(), fmt.Sprintf("aligned to %d bytes here", a.bytes))
			return
		}
	}
	if loop, ok := start.VariesModulo(want, p.unguarded.Without(p.loopsOf(m))); ok {
		d := report("it moves by what is no multiple of that from one trip to the next")
		d.Note(loop, "it moves with this induction variable")
		return
	}
	p.claims[m.Buffer] = alignment{start, want, op}
}

// bytesOnEveryTarget returns the size of an element, unless some target packs it or gives it another width.
func bytesOnEveryTarget(element ir.Type) (bytes int64, ok bool) {
	bytes, ok = layout.ElementBytes(element)
	bits, _ := packedBits(element)
	return bytes, ok && bits == 8*bytes && element != ir.Index
}

// allocatedAlignment returns what a buffer is allocated with; 0 bytes if it does not say.
func allocatedAlignment(m *memory) (a alignment) {
	a.by = m.Symbol
	if a.by == nil && isAllocation(m) {
		a.by = m.Buffer.Op
	}
	if a.by != nil {
		a.bytes, _ = a.by.Int("alignment")
	}
	if a.bytes&(a.bytes-1) != 0 {
		return alignment{}
	}
	return a
}

// dominates reports whether every path to op enters a block.
func dominates(block *ir.Block, op *ir.Op) bool {
	for op.Block != nil && op.Block.Region != block.Region {
		op = op.Parent()
	}
	return op.Block != nil && block.Dominates(op.Block)
}

// loopsOf returns the induction variables with which a view may be of another buffer.
func (p *pass) loopsOf(m *memory) linear.Loops {
	if m.Buffer == nil {
		return linear.All
	}
	return p.LoopsAround(m.Buffer.Block.Region)
}
