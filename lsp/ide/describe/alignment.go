package describe

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

// alignment returns the bytes that the address of v's first element is known to be a multiple of, or 0.
func (d *Describer) alignment(v *ir.Value) (bytes int64) {
	const mostViews = 100
	own, placed := d.firstByte(v)
	for at, steps := v, 0; placed && at != nil && d.tracer.Understood(at.Op) && steps < mostViews; steps++ {
		promiser := at.Op
		if global := promiser.Global(); global != nil {
			promiser = global
		}
		if promised, ok := promiser.Int("alignment"); ok && promised > 0 {
			// An allocation aligns the buffer, where an assumption is about the first element.
			var base formula
			if promiser.IsView(ir.AlignedView) {
				base, _ = d.firstByte(at)
			}
			for _, t := range math.Add(own, math.Mul(base, math.Const(-1))) {
				promised = min(promised, t.factor&-t.factor)
			}
			bytes = max(bytes, promised)
		}
		source := at.Viewed()
		if source == nil {
			break
		}
		at = source.Value()
	}
	return bytes
}

// firstByte returns the distance from the start of v's buffer to its first element.
func (d *Describer) firstByte(v *ir.Value) (distance formula, known bool) {
	o := d.tracer.Of(v)
	each, sized := layout.ElementBytes(ir.ElementOf(v.Type))
	return math.Add(o.Shift, math.Mul(math.Const(each), o.View.Offset)), sized && o.Placed && o.Strided
}
