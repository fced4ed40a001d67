package ir

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// Builder makes an op from its node. Building never looks at another op's
// parts, so ops can be built in any order. [Def.Build] gets one to finish.
type Builder struct {
	termReader
	Op *Op

	outdated *source.Diagnostic
	pieces   []parser.Piece // room that the next op uses again
}

var builders = sync.Pool{New: func() any { return new(Builder) }}

func (r *Region) build(index int, place parser.Place, page *page) *Op {
	node, start := place.Node, int(r.start)+place.Start
	op := &Op{Node: node, Block: r.BlockAt(index), start: int32(start), index: int32(index), page: page}
	b := builders.Get().(*Builder)
	*b = Builder{termReader: termReader{section: r.section, at: op, base: start}, Op: op, pieces: b.pieces}
	if node.Fault != nil {
		b.fail(node.Fault.Shift(start))
	} else if node.Form != parser.Foreign {
		b.steps()
		b.preferEarlierFault()
	}
	op.Fault = cmp.Or(b.fault, b.outdated)
	if b.failed || op.Def == nil {
		b.opaque()
	}
	*b = Builder{pieces: b.pieces}
	builders.Put(b)
	return op
}

func (b *Builder) steps() {
	op := b.Op
	steps := customSteps
	op.Def = b.section.Defs.Lookup(op.Name())
	if op.Def == nil {
		steps = foreignGenericSteps
	} else if op.Node.Form == parser.Generic {
		steps = genericSteps
	}
	for _, step := range steps {
		step(b)
		if b.failed {
			return
		}
	}
}

// preferEarlierFault blames the first wrong type in the text, as the steps do not go in that order.
func (b *Builder) preferEarlierFault() {
	if b.fault == nil {
		return
	}
	earlier := termReader{section: b.section, at: b.at, base: b.base}
	for piece, span := range b.Op.Pieces(parser.Type, parser.BindingType) {
		if span.End < b.fault.Span.Start {
			earlier.typeOf(&piece)
		}
	}
	b.fault = cmp.Or(earlier.fault, b.fault)
}

var (
	customSteps = []func(*Builder){
		(*Builder).attributes, (*Builder).respell, (*Builder).operands, (*Builder).results, (*Builder).writtenTypes,
		(*Builder).customRegions, (*Builder).finish, (*Builder).checkAttrs, (*Builder).checkValues,
		(*Builder).nameResults, (*Builder).checkRegions,
	}
	genericSteps = []func(*Builder){
		(*Builder).attributes, (*Builder).respell, (*Builder).operands, (*Builder).writtenTypes, (*Builder).splitValues,
		(*Builder).genericRegions, (*Builder).checkAttrs, (*Builder).checkValues,
		(*Builder).nameResults, (*Builder).checkRegions,
	}
	foreignGenericSteps = []func(*Builder){
		(*Builder).attributes, (*Builder).operands, (*Builder).writtenTypes, (*Builder).nameResults,
	}
)

// Errorf makes the op opaque, for the reason given.
func (b *Builder) Errorf(span source.Span, code source.Code, format string, args ...any) {
	b.fail(source.Errorf(span, code, format, args...))
}

// Outdatedf warns of a spelling that only an older MLIR reads.
func (b *Builder) Outdatedf(span source.Span, format string, args ...any) *source.Diagnostic {
	b.outdated = new(Checker).Outdatedf(span, format, args...)
	return b.outdated
}

func (b *Builder) respell() {
	if b.Op.Def.Respell != nil {
		b.Op.Def.Respell(b)
	}
}

// GiveUp makes the op opaque without blaming it.
func (b *Builder) GiveUp() { b.fail(nil) }

// SetAttr adds or replaces an attribute.
func (b *Builder) SetAttr(name string, value Attr) {
	if b.Op.Attrs == nil {
		b.Op.Attrs = make([]NamedAttr, 0, b.Op.Def.requiredAttrs())
	}
	others := slices.DeleteFunc(b.Op.Attrs, func(a NamedAttr) bool { return a.Name == name })
	b.Op.Attrs = append(others, NamedAttr{name, value})
}

func (d *Def) requiredAttrs() (count int) {
	for i := range d.Attrs {
		if !d.Attrs[i].Optional {
			count++
		}
	}
	return count
}

// SetResults gives the last group of results its types, and so its size.
func (b *Builder) SetResults(types []Type) {
	op := b.Op
	slot := parser.Slot(op.Def.firstAttrSlot() - 1)
	op.Results = slices.DeleteFunc(op.Results, func(v Value) bool { return v.slot == slot })
	for _, t := range types {
		op.Results = append(op.Results, Value{Type: t, slot: slot})
	}
}

// Types returns the types written for an attribute, such as the results in a signature.
func (b *Builder) Types(attribute string) (types []Type) {
	slot := b.Op.Def.Syntax.Slot(attribute)
	for i, piece := range b.Op.Node.Pieces {
		if piece.Role == parser.Type && piece.Slot == slot {
			types = append(types, b.typeOf(&b.Op.Node.Pieces[i]))
		}
	}
	return types
}

// Attrs returns all values written for an attribute, where the syntax reads several.
func (b *Builder) Attrs(attribute string) (attrs []Attr) {
	slot := b.Op.Def.Syntax.Slot(attribute)
	for i, piece := range b.Op.Node.Pieces {
		if piece.Role == parser.Attribute && piece.Slot == slot {
			attrs = append(attrs, b.attrOf(&b.Op.Node.Pieces[i]))
		}
	}
	return attrs
}

func (b *Builder) finish() {
	for i := range b.Op.Results {
		result := &b.Op.Results[i]
		result.Op = b.Op // so that Build can point at its type
		result.base = b.Op.start
	}
	if b.Op.Def.Build != nil {
		b.Op.Def.Build(b)
	}
}

// nameResults pairs the names before the '=' with the results.
func (b *Builder) nameResults() {
	op := b.Op
	if named := namedResults(op.Node); named > 0 && named != len(op.Results) {
		b.Errorf(op.Node.Pieces[0].Span(b.base), CodeResultCount, "%s gives %s here, but the line names %d",
			op.Name(), source.Count(len(op.Results), "result"), named)
		return
	}
	for i := range op.Results {
		v := &op.Results[i]
		v.Op = op
		v.Block = op.Block
		v.base = op.start
		v.index = int32(i)
	}
	rest := op.Results
	forEachResultName(op.Node, func(name *parser.Piece, count int) {
		for i := range count {
			rest[i].name = name
			rest[i].inGroup = int32(i)
			rest[i].grouped = count > 1
		}
		rest = rest[count:]
	})
}

func namedResults(node *parser.Node) (total int) {
	forEachResultName(node, func(_ *parser.Piece, count int) { total += count })
	return total
}

func forEachResultName(node *parser.Node, visit func(name *parser.Piece, count int)) {
	for i := 0; i < len(node.Pieces) && node.Pieces[i].Role == parser.Result; i++ {
		name, count := &node.Pieces[i], 1
		if i+1 < len(node.Pieces) && node.Pieces[i+1].Role == parser.ResultCount {
			i++
			count, _ = strconv.Atoi(node.Pieces[i].Text) // the parser has checked it
		}
		visit(name, count)
	}
}

// opaque keeps what is certain of a foreign or broken op: its names and regions.
func (b *Builder) opaque() {
	op := b.Op
	op.Def = nil
	if b.failed || op.Node.Form == parser.Foreign {
		op.Uses = nil
		op.Results = make([]Value, namedResults(op.Node))
		b.nameResults()
		for i := range op.Node.Pieces {
			if piece := &op.Node.Pieces[i]; piece.Role == parser.Operand || piece.Role == parser.Mention {
				op.Uses = append(op.Uses, Use{Op: op, name: piece})
			}
		}
	}
	op.Regions = nil
	for _, nested := range op.Node.Regions {
		op.Regions = append(op.Regions, newRegion(b.section, op, nested, true))
	}
	if len(op.Regions) > 0 {
		bound := b.guessBindings()
		for _, r := range op.Regions {
			r.Bound = bound
		}
	}
}

// guessBindings returns the values that an opaque op seems to bind for its
// regions: those that look bound, and those that nothing else defines.
func (b *Builder) guessBindings() (bound []Value) {
	op, pieces, placeOf := b.Op, b.Op.Node.Pieces, map[string]int{}
	for i := range pieces {
		piece := &pieces[i]
		if piece.Role != parser.Binding && piece.Role != parser.Mention {
			continue
		}
		v := Value{Block: op.Regions[0].Entry(), name: piece, base: op.start, index: int32(len(bound))}
		if i+1 < len(pieces) && pieces[i+1].Role == parser.BindingType {
			v.written = &pieces[i+1]
			v.Type = b.typeOf(v.written)
		}
		if at, isBound := placeOf[piece.Text]; isBound {
			if v.Type != nil && v.Type != bound[at].Type { // each region has its own
				bound[at].Type, bound[at].written = nil, nil
			}
			continue
		}
		// "%a: T" declares, even over an outer %a, where "%a : T" is how uses are written.
		isTight := v.written != nil && int(v.written.Start)-piece.Span(0).End <= len(": ")
		declared := piece.Role == parser.Binding || isTight
		name, _, _ := strings.Cut(piece.Text, "#")
		switch {
		case declared || !op.isDefinedBefore(name):
		case op.Definition().Has(Isolated): // its regions cannot mean the outer value
			v.Type, v.written = nil, nil
		default:
			continue
		}
		bound = append(bound, v)
		placeOf[piece.Text] = len(bound) - 1
	}
	return bound
}
