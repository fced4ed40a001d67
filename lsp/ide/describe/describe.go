// Package describe says in words and in a picture where the elements of a memref or of a tensor's slice are.
package describe

import (
	"fmt"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/analysis/values"
	"memref-lsp/analysis/values/origin"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Description is plain text for a font of fixed width. It may be empty.
type Description struct {
	Facts   []string
	Picture []string
}

// Describer remembers what it has traced, and is not safe for concurrent use.
type Describer struct{ tracer *origin.Tracer[formula] }

var math formulas

// New returns a describer of the values of a snapshot.
func New(snapshot *analysis.Snapshot) *Describer {
	return &Describer{origin.NewTracer[formula](formulas{values.New(snapshot.Invalid)}, snapshot.Invalid)}
}

// Type describes a type on its own.
func Type(t ir.Type) Description {
	if !ir.IsMemRef(t) {
		return Description{}
	}
	o := origin.NewTracer[formula](math, nil).OfType(t)
	return describe(t, o, "", place{view: o.View, unit: "element"})
}

// Value describes a value, with all that is known of its buffer.
func (d *Describer) Value(v *ir.Value) Description {
	if !ir.IsMemRef(v.Type) {
		return d.tensor(v)
	}
	o := d.tracer.Of(v)
	description := describe(v.Type, o, whose(v, o), d.placeOf(v))
	if v.Op.IsView(ir.SliceView) && d.tracer.Understood(v.Op) {
		description.Facts = append(description.Facts, droppedDimensions(layout.DroppedBy(v.Op), &v.Op.Uses[0])...)
	}
	if bytes := d.alignment(v); bytes > 0 {
		aligned := "The first element is aligned to " + source.Count(bytes, "byte") + "."
		description.Facts = append(description.Facts, aligned)
	}
	return description
}

// Symbol returns a reference to the symbol that op defines, spelt as it is there.
func Symbol(op *ir.Op) string {
	name := lex.SymbolToken(op.SymbolName())
	for piece := range op.Pieces(parser.Definition) {
		if strings.HasPrefix(name, `@"`) {
			return "@" + strings.TrimPrefix(piece.Text, "@")
		}
	}
	return name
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
	if m, ranked := t.(*ir.MemRef); !sized || !ranked || m.Layout != nil { // a layout may leave gaps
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
	}
	rounded := source.Bytes(float64(n))
	if brief || n < 1<<10 {
		return rounded
	}
	return exact + " (" + rounded + ")"
}

var owners = map[origin.Kind]string{
	origin.Argument: "The caller's memory.", origin.Heap: "A buffer on the heap.",
	origin.Stack:  "A buffer on the stack.",
	origin.Global: "A global buffer.", origin.Constant: "A constant global buffer.",
	origin.Device:      "A buffer on the device.",
	origin.Attribution: "A buffer of the kernel.",
}

func whose(v *ir.Value, o *origin.Origin[formula]) string {
	switch {
	case o.Buffer == v || o.Buffer == nil:
		return owners[o.Kind]
	case o.Symbol != nil:
		return "A view of " + Symbol(o.Symbol) + "."
	}
	return "A view of " + o.Buffer.Ref() + "."
}

func describe(t ir.Type, o *origin.Origin[formula], whose string, at place) (d Description) {
	say := func(sentences ...string) { d.Facts = append(d.Facts, strings.TrimSpace(strings.Join(sentences, " "))) }
	memref, ranked := t.(*ir.MemRef)
	switch {
	case !ranked || !o.Ranked:
		say(whose, "Its descriptor carries the rank.")
	case !o.Strided:
		say(whose, extent(memref, o)+".")
		say("The layout is not strided:", memref.Layout.String())
	case layout.Product(math, o.View.Sizes).is(0):
		say(whose, "No elements.")
	default:
		say(whose, extent(memref, o)+contiguity(o.View)+".")
		say(address(at))
		d.Picture = picture(at)
	}
	if width := ir.BitWidth(ir.ElementOf(t)); 0 < width && width < 8 {
		say("On LLVM each", ir.ElementOf(t).String(), "takes a whole byte, unless a pass packs them.")
	}
	if space := ir.SpaceOf(t); space != nil {
		say("In memory space", space.String()+".")
	}
	return d
}

func droppedDimensions(dropped []bool, of *ir.Use) []string {
	var dims []int
	for dim := range dropped {
		if dropped[dim] {
			dims = append(dims, dim)
		}
	}
	switch len(dims) {
	case 0:
		return nil
	case 1:
		return []string{fmt.Sprintf("Dimension %d of %s is dropped.", dims[0], of.Ref())}
	}
	return []string{fmt.Sprintf("Dimensions %s of %s are dropped.", ir.Join(dims), of.Ref())}
}
