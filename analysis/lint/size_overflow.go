package lint

import (
	"math/big"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

var sizeOverflow = Check{
	Code:     "size-overflow",
	Severity: source.Warning,
	Summary:  "The size of an allocation or a global is negative, or does not fit in a 64-bit index.",
	onOp:     checkSize,
}

func checkSize(p *pass, op *ir.Op) {
	if allocation := op.Effect(ir.Allocate); allocation != nil {
		checkAllocatedSize(p, op, allocation)
	} else if op.Has(ir.GlobalLike) {
		t := dialect.GlobalType(op)
		shape, _ := ir.ShapeOf(t)
		sizes := make([]form, len(shape))
		for dim, size := range shape {
			n, _ := size.Static()
			sizes[dim] = p.Const(n)
		}
		checkFitsIndex(p, sizes, t, op.AttrSpan("type"), op.SymbolSpan())
	}
}

func checkAllocatedSize(p *pass, op *ir.Op, allocation *ir.Effect) {
	if allocation.Sizes != "" {
		sizes := op.Operands(allocation.Sizes)
		for i := range sizes {
			if checkNotNegative(p, &sizes[i]) {
				return
			}
		}
	}
	buffer := op.Result()
	span, _ := buffer.TypeSpan()
	checkFitsIndex(p, p.Tracer.Of(buffer).View.Sizes, buffer.Type, span, buffer.Span())
}

// checkNotNegative reports whether it has found a fault.
func checkNotNegative(p *pass, size *ir.Use) bool {
	e, ok := p.below(p.Of(size), p.Const(0))
	if ok {
		e.blame(p.report(size.Span(), "size %s %s %d, which as a count of bytes wraps round",
			size.Ref(), e.verb, -e.by)).
			Note(definition(size), "the size is defined here")
	}
	return ok
}

func checkFitsIndex(p *pass, sizes []form, t ir.Type, at, buffer source.Span) {
	amount, unit := leastElements(sizes), "elements"
	if amount.IsInt64() {
		amount, unit = leastBytes(sizes, ir.ElementOf(t)), "bytes"
	}
	if amount.IsInt64() {
		return
	}
	power, about := amount.BitLen()-1, "over "
	if amount.Cmp(new(big.Int).Lsh(big.NewInt(1), uint(power))) == 0 {
		about = ""
	}
	p.report(at, "this has %s2^%d %s, but a 64-bit index ends at 2^63 - 1", about, power, unit).
		Note(buffer, "this buffer cannot be that large")
}
