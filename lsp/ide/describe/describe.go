// Package describe says in words and in a picture where the elements of a memref are.
package describe

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/analysis/origin"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Description is plain text for a font of fixed width. It is empty for what is no memref.
type Description struct {
	Facts   []string
	Picture []string
}

// Describer remembers what it has traced, and is not safe for concurrent use.
type Describer struct{ tracer *origin.Tracer[formula] }

var math formulas

// New returns a describer of the values of a snapshot.
func New(snapshot *analysis.Snapshot) *Describer {
	return &Describer{origin.NewTracer[formula](math, snapshot.Invalid)}
}

// Type describes a type on its own.
func Type(t ir.Type) Description {
	if !ir.IsMemRef(t) {
		return Description{}
	}
	o := origin.NewTracer[formula](math, nil).OfType(t)
	return describe(t, o, "", nil)
}

// Value describes a value, with all that is known of its buffer.
func (d *Describer) Value(v *ir.Value) Description {
	if !ir.IsMemRef(v.Type) {
		return Description{}
	}
	o := d.tracer.Of(v)
	var buffer *origin.Origin[formula]
	if o.Buffer != nil && o.Buffer != v && o.Placed && o.Shift.is(0) && ir.ElementOf(o.Buffer.Type) == ir.ElementOf(v.Type) {
		buffer = d.tracer.Of(o.Buffer)
	}
	description := describe(v.Type, o, whose(v, o), buffer)
	if v.Op.Is("memref.subview") && d.tracer.Understood(v.Op) {
		description.Facts = append(description.Facts, droppedDimensions(v.Op)...)
	}
	if bytes := d.alignment(v); bytes > 0 {
		description.Facts = append(description.Facts, "The first element is aligned to "+source.Count(bytes, "byte")+".")
	}
	return description
}

// Owner returns the value that first names the memory of a memref value; it may be nil.
func (d *Describer) Owner(v *ir.Value) *ir.Value { return d.tracer.Of(v).Buffer }

// Allocated returns the size of the buffer that a value's op allocates, or "".
func (d *Describer) Allocated(v *ir.Value) string {
	if o := d.tracer.Of(v); o.Kind == origin.Heap || o.Kind == origin.Stack || o.Kind == origin.Device {
		return size(v.Type, o)
	}
	return ""
}

// Size returns the bytes of a memref type's elements, as in "4 KiB", or "".
func Size(t ir.Type) string { return size(t, origin.NewTracer[formula](math, nil).OfType(t)) }

func size(t ir.Type, o *origin.Origin[formula]) string {
	each, sized := layout.ElementBytes(ir.ElementOf(t))
	if !sized || !o.Ranked {
		return ""
	}
	return bytesText(math.Mul(math.Const(each), layout.Product(math, o.View.Sizes)), true)
}

// bytesText writes a number of bytes; if brief, only in the largest unit that fits.
func bytesText(bytes formula, brief bool) string {
	n, static := bytes.static()
	exact := bytes.String() + " bytes"
	if !static {
		return exact
	} else if n < 1<<10 {
		return source.Count(n, "byte")
	}
	scaled, unit := float64(n)/(1<<10), 0
	for ; scaled >= 1<<10; unit++ {
		scaled /= 1 << 10
	}
	rounded := strings.TrimSuffix(strconv.FormatFloat(scaled, 'f', 1, 64), ".0") + " " + "KMGTPE"[unit:unit+1] + "iB"
	if brief {
		return rounded
	}
	return exact + " (" + rounded + ")"
}

var owners = map[origin.Kind]string{
	origin.Argument: "The caller's memory.", origin.Heap: "A buffer on the heap.", origin.Stack: "A buffer on the stack.",
	origin.Global: "A global buffer.", origin.Constant: "A constant global buffer.", origin.Device: "A buffer on the device.",
	origin.Attribution: "A buffer of the kernel.",
}

func whose(v *ir.Value, o *origin.Origin[formula]) string {
	switch {
	case o.Buffer == v || o.Buffer == nil:
		return owners[o.Kind]
	case o.Symbol != nil:
		return "A view of " + lex.SymbolToken(o.Symbol.SymbolName()) + "."
	case !o.Shift.is(0) && o.Placed:
		return fmt.Sprintf("A view of %s, from its byte %s on.", o.Buffer.Ref(), o.Shift)
	}
	return "A view of " + o.Buffer.Ref() + "."
}

// describe takes the origin of the buffer too, if the view's positions count in its elements.
func describe(t ir.Type, o *origin.Origin[formula], whose string, buffer *origin.Origin[formula]) (d Description) {
	say := func(sentences ...string) { d.Facts = append(d.Facts, strings.TrimSpace(strings.Join(sentences, " "))) }
	memref, ranked := t.(*ir.MemRef)
	switch {
	case !ranked || !o.Ranked:
		say(whose, "Its descriptor carries the rank.")
	case !o.Strided:
		say(whose, extent(memref, o)+".")
		say("The layout is not strided:", memref.Layout.String())
	default:
		say(whose, extent(memref, o)+contiguity(o.View)+".")
		say(address(o.View))
		d.Picture = picture(o.View, buffer)
	}
	if width := ir.BitWidth(ir.ElementOf(t)); 0 < width && width < 8 {
		say("On LLVM each", ir.ElementOf(t).String(), "takes a whole byte, unless a pass packs them.")
	}
	if space := ir.SpaceOf(t); space != nil {
		say("In memory space", space.String()+".")
	}
	return d
}

func extent(t *ir.MemRef, o *origin.Origin[formula]) string {
	count := layout.Product(math, o.View.Sizes)
	text := count.String() + " elements"
	if count.is(1) {
		text = "1 element"
	}
	each, sized := layout.ElementBytes(t.Element)
	if !sized {
		return text
	}
	text += ", " + bytesText(math.Mul(math.Const(each), count), false)
	if reach, known := span(o.View); o.Strided && known && !count.is(0) && !math.Equal(reach, count) {
		text += ", spread over " + math.Mul(math.Const(each), reach).String()
	}
	return text
}

// span returns the number of elements from the lowest that the view touches to the highest.
func span(view layout.View[formula]) (reach formula, known bool) {
	reach = math.Const(1)
	for i, stride := range view.Strides {
		if n, static := stride.static(); static && n < 0 {
			stride = math.Const(-n)
		}
		reach = math.Add(reach, math.Mul(math.Add(view.Sizes[i], math.Const(-1)), stride))
	}
	return reach, len(reach) <= 3
}

func contiguity(view layout.View[formula]) string {
	dense := layout.RowMajor(math, view.Sizes).Strides
	packed := func(i int) bool { return view.Sizes[i].is(1) || math.Equal(view.Strides[i], dense[i]) }
	inner := len(dense)
	for inner > 0 && packed(inner-1) {
		inner--
	}
	switch last := len(dense) - 1; {
	case inner == 0:
		return "; contiguous"
	case inner <= last && !view.Sizes[last].is(1):
		return "; rows are contiguous"
	case last == 1 && view.Strides[0].is(1):
		return "; columns are contiguous"
	case slices.ContainsFunc(view.Strides, func(f formula) bool { _, static := f.static(); return !static }):
		return ""
	}
	return "; not contiguous"
}

func address(view layout.View[formula]) string {
	names, at := make([]string, len(view.Sizes)), view.Offset
	for dim, stride := range view.Strides {
		if names[dim] = "i" + strconv.Itoa(dim); len(names) <= 6 {
			names[dim] = "ijklmn"[dim : dim+1]
		}
		at = math.Add(at, math.Mul(stride, named(names[dim])))
	}
	return fmt.Sprintf("[%s] is element %s of the buffer.", strings.Join(names, ", "), at)
}

func droppedDimensions(subview *ir.Op) []string {
	var dims []int
	for dim, dropped := range layout.DroppedBy(subview) {
		if dropped {
			dims = append(dims, dim)
		}
	}
	switch len(dims) {
	case 0:
		return nil
	case 1:
		return []string{fmt.Sprintf("Dimension %d of %s is dropped.", dims[0], subview.Uses[0].Ref())}
	}
	return []string{fmt.Sprintf("Dimensions %s of %s are dropped.", ir.Join(dims), subview.Uses[0].Ref())}
}
