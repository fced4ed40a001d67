package lint

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/values/origin"
	"memref-lsp/parser/source"
)

// access is an operand whose elements an op reads or writes.
type access struct {
	*ir.Use
	ir.Access // empty unless the op says which elements
	writes    bool
}

// accessesOf returns the accesses of a valid op. An operand that is read and written counts as written.
func accessesOf(op *ir.Op) (accesses []access) {
	for i := range op.Def.Effects {
		effect := &op.Def.Effects[i]
		if effect.Kind != ir.Read && effect.Kind != ir.Write || effect.Kind == ir.Read && isWritten(op, effect) {
			continue
		}
		var elements ir.Access
		if op.Def.Access != nil && op.Def.Access.MemRef == effect.On {
			elements = *op.Def.Access
		}
		for _, use := range op.Affected(effect) {
			accesses = append(accesses, access{use, elements, effect.Kind == ir.Write})
		}
	}
	return accesses
}

func isWritten(op *ir.Op, read *ir.Effect) bool {
	return slices.Contains(op.Def.Effects, ir.Effect{Kind: ir.Write, On: read.On, Members: read.Members})
}

func (a access) isTransfer() bool { return a.PermutationMap != "" }

// isMasked reports whether some lanes of a valid op may be turned off.
func isMasked(op *ir.Op) bool {
	access := op.Def.Access
	return access != nil && (access.Mask != "" && op.Operand(access.Mask) != nil || mayBeMasked(op))
}

// nonEmpty returns numbers of which one is negative if a copy or a structured op has no elements to work on.
func (p *pass) nonEmpty(op *ir.Op) (lasts []form) {
	var sizes []form
	if from, _ := copied(op); from != nil {
		sizes = p.At(from).View.Sizes
	} else if op.Def.LoopNest != nil {
		sizes = p.tripCounts(op)
	}
	for _, size := range sizes {
		lasts = append(lasts, p.Plus(size, -1))
	}
	return lasts
}

// tripCounts returns those of a structured op on memrefs, and nil for one on anything else.
func (p *pass) tripCounts(op *ir.Op) (counts []form) {
	for _, bound := range op.LoopBounds() {
		if !ir.Is[*ir.MemRef](bound.Operand.Type) {
			return nil
		}
		counts = append(counts, p.At(bound.Operand).View.Sizes[bound.Dim])
	}
	return counts
}

// copied returns the operands of a valid copy, or nils for any other op.
func copied(op *ir.Op) (from, to *ir.Use) {
	if op.Def.Copy == nil {
		return nil, nil
	}
	return op.Operand(op.Def.Copy.From), op.Operand(op.Def.Copy.To)
}

// allocatesOn reports whether a valid op makes a buffer in the given place.
func allocatesOn(op *ir.Op, resource ir.Resource) bool {
	allocation := op.Effect(ir.Allocate)
	return allocation != nil && allocation.Resource == resource && ir.IsMemRef(op.Result().Type)
}

// isAllocation reports whether a buffer is all of one allocation or global, so that its size and alignment are known.
func isAllocation(m *memory) bool {
	return m.Kind != origin.Unknown && m.Kind != origin.Argument && m.Buffer == m.Maker
}

// subject names an operand and, if that is another value, its buffer.
func subject(use *ir.Use, m *memory) string {
	if m.Buffer == use.Value() || m.Buffer.Name() == "" {
		return use.Ref()
	}
	return use.Ref() + ", a view of " + m.Buffer.Ref() + ","
}

// definition returns where an operand is defined.
func definition(use *ir.Use) source.Span {
	if v := use.Value(); v != nil {
		return v.Span()
	}
	return use.Span()
}
