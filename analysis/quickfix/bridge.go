package quickfix

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// bridges returns the edits that convert each memref or tensor to the type that a signature
// wants for it, at the calls and returns that have the errors, and says how.
func bridges(snapshot *analysis.Snapshot, errors []*source.Diagnostic) (edits []source.Edit, how string) {
	var ways []string
	names := newNamer(snapshot.Text)
	done := map[*ir.Op]bool{}
	for _, d := range errors {
		op := snapshot.OpAt(d.Span.Start)
		if done[op] {
			continue
		}
		done[op] = true
		b := bridge{op: op, snapshot: snapshot, names: names, converted: map[conversion]string{}}
		if b.convertOperands() {
			edits = append(edits, b.edits()...)
			ways = append(ways, b.ways...)
		}
	}
	slices.Sort(ways)
	return edits, strings.Join(slices.Compact(ways), " and ")
}

// bridge is the code around one op that converts its operands.
type bridge struct {
	op       *ir.Op
	snapshot *analysis.Snapshot
	names    *namer

	before, after []string
	operands      []source.Edit
	ways          []string
	converted     map[conversion]string // the name of each new value
}

type conversion struct {
	from *ir.Value
	to   ir.Type
}

// convertOperands reports whether some operands differ from the signature, and all of those can be converted.
func (b *bridge) convertOperands() bool {
	function, wanted := signatureFedBy(b.op)
	if function == nil || len(wanted) != len(b.op.Uses) {
		return false
	}
	for i, want := range wanted {
		use := &b.op.Uses[i]
		v := use.Value()
		if v == nil || ir.MayEqual(v.Type, want) {
			continue
		}
		key := conversion{v, want}
		if b.converted[key] == "" {
			b.converted[key] = b.convert(v, want)
		}
		if b.converted[key] == "" {
			return false
		}
		b.operands = append(b.operands, source.Edit{Span: use.Span(), Text: b.converted[key]})
		if use.Type != want {
			edit, ok := write(b.snapshot, typeSpan(use), use.Type, want)
			if !ok {
				return false
			}
			b.operands = append(b.operands, edit)
		}
	}
	return len(b.operands) > 0
}

// convert returns the name of a value of the wanted type with the elements of v, or "".
func (b *bridge) convert(v *ir.Value, want ir.Type) string {
	if tensor, isTensor := v.Type.(*ir.Tensor); isTensor && onlyForgetsSizes(tensor, want) {
		return b.cast("tensor.cast", v, want)
	}
	from, ranked := v.Type.(*ir.MemRef)
	if !ranked || !ir.IsMemRef(want) || from.Element != ir.ElementOf(want) {
		return ""
	}
	if onlyForgets(from, want) {
		return b.cast("memref.cast", v, want)
	}
	to, ranked := want.(*ir.MemRef)
	returnsMemRef := slices.ContainsFunc(ir.ValueTypes(b.op.Results), ir.IsMemRef) // which may be a view of the copy
	if !ranked || to.Layout != nil || !forgetsAll(from.Shape, to.Shape) || b.op.Has(ir.Terminator) || returnsMemRef {
		return ""
	}
	return b.copy(v, from, to)
}

func (b *bridge) cast(opName string, v *ir.Value, to ir.Type) string {
	name := b.names.after(v, "cast")
	b.before = append(b.before, fmt.Sprintf("%s = %s %s : %s to %s", name, opName, v.Ref(), v.Type, to))
	b.ways = append(b.ways, "cast it for "+b.receiver())
	return name
}

// copy fills a dense buffer before the call, and writes it back afterwards.
func (b *bridge) copy(v *ir.Value, from, to *ir.MemRef) string {
	var sizes []string
	for dim, size := range to.Shape {
		if !size.IsDynamic() {
			continue
		}
		axis, name := b.names.after(v, fmt.Sprint("axis", dim)), b.names.after(v, fmt.Sprint("size", dim))
		b.before = append(b.before,
			fmt.Sprintf("%s = arith.constant %d : index", axis, dim),
			fmt.Sprintf("%s = memref.dim %s, %s : %s", name, v.Ref(), axis, from))
		sizes = append(sizes, name)
	}
	name := b.names.after(v, "copy")
	b.before = append(b.before,
		fmt.Sprintf("%s = memref.alloc(%s) : %s", name, strings.Join(sizes, ", "), to),
		fmt.Sprintf("memref.copy %s, %s : %s to %s", v.Ref(), name, from, to))
	if !isConstant(v) {
		b.after = append(b.after, fmt.Sprintf("memref.copy %s, %s : %s to %s", name, v.Ref(), to, from))
	}
	b.after = append(b.after, fmt.Sprintf("memref.dealloc %s : %s", name, to))
	b.ways = append(b.ways, "pass a copy to "+b.receiver())
	return name
}

func (b *bridge) receiver() string {
	if b.op.Has(ir.Terminator) {
		return "the return"
	}
	function, _ := signatureFedBy(b.op)
	return lex.SymbolToken(function.SymbolName())
}

func (b *bridge) edits() []source.Edit {
	next := lineBreakBefore(b.snapshot.Text, b.op)
	start, end := b.op.Span().Start, b.op.Span().End
	edits := append(b.operands, insertion(start, strings.Join(b.before, next)+next))
	if len(b.after) == 0 {
		return edits
	}
	// A comment at the end of the line stays with its op.
	line := b.snapshot.Text.LineAround(end)
	if strings.HasPrefix(strings.TrimSpace(b.snapshot.Text.Slice(source.Span{Start: end, End: line.End})), "//") {
		end = line.End
	}
	return append(edits, insertion(end, next+strings.Join(b.after, next)))
}

func insertion(offset int, text string) source.Edit {
	return source.Edit{Span: source.Span{Start: offset, End: offset}, Text: text}
}

// onlyForgets reports whether a cast is valid and also certain to be true, as it promises nothing new.
func onlyForgets(from *ir.MemRef, want ir.Type) bool {
	if !ir.EqualAttr(from.Space, ir.SpaceOf(want)) {
		return false
	}
	to, ranked := want.(*ir.MemRef)
	if !ranked {
		return true
	}
	a, fromStrided := layout.Of(from)
	b, toStrided := layout.Of(to)
	// A type without a layout promises dense rows even where its strides are dynamic.
	promisesDense := to.Layout == nil && from.Layout != nil && ir.CountDynamic(b.Strides) > 0
	return fromStrided && toStrided && !promisesDense &&
		forgets(a.Offset, b.Offset) && forgetsAll(a.Sizes, b.Sizes) && forgetsAll(a.Strides, b.Strides)
}

// onlyForgetsSizes is [onlyForgets] for a tensor.
func onlyForgetsSizes(from *ir.Tensor, want ir.Type) bool {
	to, isTensor := want.(*ir.Tensor)
	if !isTensor || from.Element != to.Element || !ir.EqualAttr(from.Encoding, to.Encoding) {
		return false
	}
	_, fromRanked := ir.ShapeOf(from)
	_, toRanked := ir.ShapeOf(to)
	return !toRanked || fromRanked && forgetsAll(from.Shape, to.Shape)
}

func forgets(from, to ir.Extent) bool { return to.IsDynamic() || to == from }

func forgetsAll(from, to []ir.Extent) bool { return slices.EqualFunc(from, to, forgets) }

// isConstant reports whether a memref is a view of a constant global.
func isConstant(v *ir.Value) bool {
	const mostViews = 100
	for range mostViews {
		if v == nil || v.Op == nil {
			return false
		}
		if global := v.Op.Global(); global != nil {
			return global.Flag("constant")
		}
		source := v.Viewed()
		if source == nil {
			return false
		}
		v = source.Value()
	}
	return false
}
