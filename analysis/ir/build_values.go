package ir

import (
	"cmp"
	"slices"

	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// operands collects the uses, in the order of their definitions.
func (b *Builder) operands() {
	op := b.Op
	op.Uses = make([]Use, countRole(op.Node.Pieces, parser.Operand))
	n, inOrder := 0, true
	for i := range op.Node.Pieces {
		if piece := &op.Node.Pieces[i]; piece.Role == parser.Operand {
			use := &op.Uses[n]
			use.Op, use.name, use.slot = op, piece, piece.Slot
			inOrder = inOrder && (n == 0 || op.Uses[n-1].slot <= use.slot)
			n++
		}
	}
	if !inOrder {
		slices.SortStableFunc(op.Uses, func(a, b Use) int { return cmp.Compare(a.slot, b.slot) })
	}
}

// results makes the results that the custom form has, whether or not it writes their types.
func (b *Builder) results() {
	op := b.Op
	if slices.ContainsFunc(op.Node.Pieces, func(p parser.Piece) bool { return p.Slot == parser.AllResults }) {
		return
	}
	for i := range op.Def.Results {
		if op.Def.Results[i].Arity == parser.One {
			op.Results = append(op.Results, Value{slot: parser.Slot(op.Def.firstResultSlot() + i)})
		}
	}
}

// writtenTypes gives each written type to the next operand or result of its slot.
func (b *Builder) writtenTypes() {
	op := b.Op
	var given [256]int32
	give := func(piece *parser.Piece, t Type) {
		b.giveType(piece, int(given[piece.Slot]), t)
		given[piece.Slot]++
	}
	for i := range op.Node.Pieces {
		switch piece := &op.Node.Pieces[i]; piece.Role {
		case parser.Type:
			give(piece, b.typeOf(piece))
		case parser.Inputs, parser.Outputs:
			for _, t := range b.signatureSide(piece) {
				give(piece, t)
			}
		}
	}
	for i := range op.Uses {
		use := &op.Uses[i]
		needsType := given[use.slot] > 0 || given[parser.AllOperands] > 0 || op.Node.Form == parser.Generic
		if use.written == nil && needsType {
			b.Errorf(use.Span(), CodeOperandCount, "the list of types has none for %s", use.Ref())
		}
	}
	slices.SortStableFunc(op.Results, func(a, b Value) int { return cmp.Compare(a.slot, b.slot) })
	if op.Node.Form == parser.Custom {
		b.splitValues()
	}
}

func (b *Builder) signatureSide(piece *parser.Piece) []Type {
	signature, ok := b.typeOf(piece).(*Function)
	switch {
	case !ok:
		b.Errorf(piece.Span(b.base), CodeType, "expected a function type, as in (i32) -> f32")
		return nil
	case piece.Role == parser.Inputs:
		return signature.Inputs
	}
	return signature.Results
}

func (b *Builder) giveType(piece *parser.Piece, n int, t Type) {
	op, slot := b.Op, piece.Slot
	switch {
	case slot == parser.AllResults:
		op.Results = append(op.Results, Value{Type: t, written: piece, slot: slot})
	case slot == parser.AllOperands || int(slot) < op.Def.firstResultSlot():
		uses := op.Uses
		if slot != parser.AllOperands {
			b.splitOperands()
			uses = op.usesIn(slot)
		}
		if n >= len(uses) {
			b.Errorf(piece.Span(b.base), CodeOperandCount, "this type has no operand: the list has only %d", len(uses))
			return
		}
		uses[n].Type, uses[n].written = t, piece
	case int(slot) < op.Def.firstAttrSlot():
		if def := &op.Def.Results[int(slot)-op.Def.firstResultSlot()]; def.Arity == parser.One && n == 0 {
			isInSlot := func(v Value) bool { return v.slot == slot } // the results are not in order yet
			result := &op.Results[slices.IndexFunc(op.Results, isInSlot)]
			result.Type, result.written = t, piece
		} else {
			op.Results = append(op.Results, Value{Type: t, written: piece, slot: slot})
		}
	}
}

// splitValues assigns operands and results that were written as one list to their groups.
func (b *Builder) splitValues() {
	op := b.Op
	b.splitOperands()
	if op.Node.Form == parser.Generic || len(op.Results) > 0 && op.Results[0].slot == parser.AllResults {
		slots := b.slotsOf(op.Def.Results, len(op.Results), b.resultSegmentSizes(), "result", CodeResultCount)
		for i, slot := range slots {
			op.Results[i].slot = parser.Slot(op.Def.firstResultSlot() + slot)
		}
	}
}

func (b *Builder) splitOperands() {
	op := b.Op
	if op.Node.Form == parser.Generic || len(op.Uses) > 0 && op.Uses[0].slot == parser.AllOperands {
		for i, slot := range b.slotsOf(op.Def.Operands, len(op.Uses), b.segmentSizes(), "operand", CodeOperandCount) {
			op.Uses[i].slot = parser.Slot(slot)
		}
	}
}

func (b *Builder) segmentSizes() []int64 {
	op := b.Op
	if !op.Has(AttrSizedOperandSegments) {
		return nil
	}
	sizes, _ := IntsOf(cmp.Or(op.Attr("operandSegmentSizes"), op.Attr("operand_segment_sizes")))
	if array, ok := op.Attr("operandSegmentSizes").(*DenseArray); ok && array.Element != I32 {
		b.Errorf(op.AttrSpan("operandSegmentSizes"), CodeAttribute, "operandSegmentSizes must be an array<i32: ...>")
		return nil
	}
	if sizes == nil {
		sizes = make([]int64, len(op.Def.Operands))
	}
	if len(sizes) < len(op.Def.Operands) && op.Attr("operand_segment_sizes") != nil {
		b.Outdatedf(op.NameSpan(), "in MLIR 22 this op has %d groups of operands, not %d",
			len(op.Def.Operands), len(sizes))
		b.GiveUp()
	}
	if len(sizes) != len(op.Def.Operands) {
		b.Errorf(op.NameSpan(), CodeAttribute, "operandSegmentSizes needs %s, one per group of operands",
			source.Count(len(op.Def.Operands), "entry"))
		return nil
	}
	return sizes
}

func (b *Builder) resultSegmentSizes() []int64 {
	op := b.Op
	if !op.Has(AttrSizedResultSegments) {
		return nil
	}
	sizes, _ := IntsOf(cmp.Or(op.Attr("resultSegmentSizes"), op.Attr("result_segment_sizes")))
	if sizes == nil {
		sizes = make([]int64, len(op.Def.Results))
	}
	if len(sizes) != len(op.Def.Results) {
		b.Errorf(op.NameSpan(), CodeAttribute, "resultSegmentSizes needs %s, one per group of results",
			source.Count(len(op.Def.Results), "entry"))
		return nil
	}
	return sizes
}

// NamedResults returns how many results the op names before its '='.
func (b *Builder) NamedResults() int { return namedResults(b.Op.Node) }

// slotsOf returns the group of each of count members. Without sizes, the groups share the spare ones evenly.
func (b *Builder) slotsOf(defs []ValueDef, count int, sizes []int64, noun string, code source.Code) (slots []int) {
	groups := 0
	for _, def := range defs {
		if def.Arity != parser.One {
			groups++
		}
	}
	for i, def := range defs {
		size := int64(1)
		if sizes != nil {
			size = sizes[i]
		} else if def.Arity != parser.One {
			size = int64(max(count-len(defs)+groups, 0) / groups)
		}
		for range min(size, int64(count+1)) {
			slots = append(slots, i)
		}
	}
	if len(slots) != count {
		b.Errorf(b.Op.NameSpan(), code, "%s takes %s here, not %d", b.Op.Name(), source.Count(len(slots), noun), count)
		return nil
	}
	return slots
}

// typed is an operand or a result.
type typed interface {
	TypeSpan() (span source.Span, written bool)
}

// checkValues checks the number and the written types of operands and results, and derives the other types.
func (b *Builder) checkValues() {
	type pending struct {
		def    *ValueDef
		i      int
		t      *Type
		member typed
	}
	toDerive := make([]pending, 0, 8)
	b.eachValue(func(def *ValueDef, i int, t *Type, member typed) {
		if *t != nil {
			b.checkAllowed(def, *t, member)
		}
		if *t == nil || def.Derivation != nil {
			toDerive = append(toDerive, pending{def, i, t, member})
		}
	})
	for _, p := range toDerive {
		if !b.failed {
			b.derive(p.def, p.i, p.t, p.member)
		}
	}
}

// derive gives the i-th member of a group the type that follows from the rest of the op, or checks the one that it has.
func (b *Builder) derive(def *ValueDef, i int, t *Type, member typed) {
	var derived Type
	if def.Derivation != nil {
		derived = def.Derivation.Derive(b.Op, i)
	}
	switch {
	case *t == nil && def.Derivation == Inferred{}:
	case *t == nil && derived == nil:
		at, _ := member.TypeSpan()
		b.Errorf(at, CodeType, "the type of %s is not written, and does not follow from the others",
			source.Quote(def.Name))
	case *t == nil:
		*t = derived
		b.checkAllowed(def, derived, member)
	case !MayEqual(*t, derived):
		at, written := member.TypeSpan()
		b.Errorf(at, CodeType, "%s must be %s here, not %s", b.describe(def), derived, *t)
		if written {
			b.fault.Fix("Write "+derived.String(), at, derived.String())
		}
	}
}

func (b *Builder) checkAllowed(def *ValueDef, t Type, member typed) {
	switch {
	case def.Allows(t):
	case b.Op.Def.Loaded == nil && Is[DialectType](ElementOf(t)):
		b.fail(nil) // it may implement the interface that the constraint asks for
	default:
		at, _ := member.TypeSpan()
		b.Errorf(at, CodeType, "%s must be %s, not %s", b.describe(def), def.Noun, t)
	}
}

func (b *Builder) describe(def *ValueDef) string {
	return "the " + source.Quote(def.Name) + " of " + b.Op.Name()
}

// eachValue visits the operands and then the results, until one fails.
func (b *Builder) eachValue(visit func(def *ValueDef, i int, t *Type, member typed)) {
	op := b.Op
	for n := range op.Def.Operands {
		def := &op.Def.Operands[n]
		uses := op.usesIn(parser.Slot(n))
		b.checkArity(def, len(uses), CodeOperandCount)
		for i := 0; i < len(uses) && !b.failed; i++ {
			visit(def, i, &uses[i].Type, &uses[i])
		}
	}
	for n := range op.Def.Results {
		def := &op.Def.Results[n]
		results := op.resultsIn(parser.Slot(op.Def.firstResultSlot() + n))
		b.checkArity(def, len(results), CodeResultCount)
		for i := 0; i < len(results) && !b.failed; i++ {
			results[i].Op, results[i].base = op, op.start
			visit(def, i, &results[i].Type, &results[i])
		}
	}
}

func (b *Builder) checkArity(def *ValueDef, count int, code source.Code) {
	if def.Arity != parser.Variadic && count > 1 || def.Arity == parser.One && count == 0 {
		b.Errorf(b.Op.NameSpan(), code, "%s is one value, not %d", b.describe(def), count)
	}
}
