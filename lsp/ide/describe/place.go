package describe

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/analysis/values/origin"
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
	at := p.view.Offset
	names := indexNames(len(p.view.Sizes), append([]formula{p.view.Offset}, p.view.Strides...))
	for dim, stride := range p.view.Strides {
		at = math.Add(at, math.Mul(stride, named(names[dim])))
	}
	verb := "is"
	if p.width > 1 {
		verb = "starts at"
	}
	return fmt.Sprintf("[%s] %s %s %s of the buffer.", strings.Join(names, ", "), verb, p.unit, at)
}

// indexNames returns the names of indices that stand in some formulas. Beside values of the source,
// which are often %i and %j, they are an affine map's d0 and d1.
func indexNames(count int, beside []formula) []string {
	const letters = "ijklmn"
	var values []string
	for _, f := range beside {
		values = append(values, f.names()...)
	}
	prefix := "d"
	for slices.ContainsFunc(values, func(value string) bool { return isNumbered(value, "%"+prefix) }) {
		prefix += "d"
	}
	names := make([]string, count)
	for dim := range names {
		if len(values) == 0 && len(names) <= len(letters) {
			names[dim] = letters[dim : dim+1]
		} else {
			names[dim] = prefix + strconv.Itoa(dim)
		}
	}
	return names
}

func isNumbered(name, prefix string) bool {
	return name != prefix && strings.TrimRight(name, "0123456789") == prefix
}
