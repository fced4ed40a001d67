package describe

import (
	"fmt"
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/analysis/origin"
)

// place is where a view is, counted in the elements of its buffer.
type place struct {
	view   layout.View[formula]
	buffer *origin.Origin[formula] // nil unless it is another value's, and the view's place in it is known
	unit   string                  // "element", or "byte" for a typed view of bytes
	width  int64                   // of an element in bytes, if those are the unit
}

func (d *Describer) placeOf(v *ir.Value) place {
	o := d.tracer.Of(v)
	p := place{view: o.View, unit: "element"}
	if o.Buffer == nil || o.Buffer == v || !o.Placed {
		return p
	}
	element, own := ir.ElementOf(v.Type), ir.ElementOf(o.Buffer.Type)
	if each, sized := layout.ElementBytes(element); o.Shift.is(0) && own == element {
		p.buffer = d.tracer.Of(o.Buffer)
	} else if sized && (own == ir.I8 || !o.Shift.is(0)) {
		p.view.Offset, _ = d.firstByte(v)
		p.view.Strides, p.unit, p.width = nil, "byte", each
		for _, stride := range o.View.Strides {
			p.view.Strides = append(p.view.Strides, math.Mul(math.Const(each), stride))
		}
		if own == ir.I8 {
			p.buffer = d.tracer.Of(o.Buffer)
		}
	}
	return p
}

func address(p place) string {
	view := p.view
	names, at := make([]string, len(view.Sizes)), view.Offset
	for dim, stride := range view.Strides {
		if names[dim] = "i" + strconv.Itoa(dim); len(names) <= 6 {
			names[dim] = "ijklmn"[dim : dim+1]
		}
		at = math.Add(at, math.Mul(stride, named(names[dim])))
	}
	verb := "is"
	if p.width > 1 {
		verb = "starts at"
	}
	return fmt.Sprintf("[%s] %s %s %s of the buffer.", strings.Join(names, ", "), verb, p.unit, at)
}
