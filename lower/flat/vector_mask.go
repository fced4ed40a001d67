package flat

import (
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
)

// Masks, and the op that puts another under one. The rule of the masked op applies the mask.

func init() {
	register(map[string]Rule{
		"vector.create_mask":   lowerCreateMask,
		"vector.constant_mask": lowerConstantMask,
		"vector.mask":          lowerMask,
		"vector.yield":         lowerYield,
	})
}

func lowerCreateMask(b *Builder, _ *ir.Op) {
	sizes := b.Operands("operands")
	b.setMask(sizes, b.firstLanes(b.RowType(b.resultVector()), sizes[len(sizes)-1]))
}

func lowerConstantMask(b *Builder, op *ir.Op) {
	sizes := mapped(op.Ints("mask_dim_sizes"), b.Const)
	row, last := b.RowType(b.resultVector()), sizes[len(sizes)-1]
	if row.IsScalable() { // all of it or none
		b.setMask(sizes, Int(row, min(last.Int, 1)))
		return
	}
	b.setMask(sizes, b.firstLanes(row, last))
}

// setMask defines the current op's result: the given row below the size of each leading dimension, and false beyond.
func (b *Builder) setMask(sizes []*Value, row *Value) {
	t := b.resultVector()
	rows := make([]*Value, b.rowCount(t))
	for n, at := range positions(Leading(t)) {
		inside := Bool(true)
		for d, index := range at {
			inside = b.Binary(And, inside, b.Compare("sgt", sizes[d], b.Const(index)))
		}
		rows[n] = b.Select(inside, row, Int(row.Type, 0))
	}
	b.SetResults(rows...)
}

// enclosingMask returns the mask of the vector.mask around the current op, if there is one.
func (b *Builder) enclosingMask() (mask vector, masked bool) {
	parent := b.Op.Parent()
	if parent.Interfaces().Control != ir.Masked {
		return vector{}, false
	}
	return b.vectorAt(parent.Operand("mask")), true
}

// noteSecondMask is for a masked op that has a mask of its own too.
func (b *Builder) noteSecondMask(own vector) {
	if slices.ContainsFunc(own.rows, func(row *Value) bool { return !row.Is(-1) }) {
		b.Notef("a lane is on where both masks say so; upstream 22 drops the op's own mask for that of the vector.mask")
	}
}

func lowerMask(b *Builder, op *ir.Op) {
	for inner := range op.Regions[0].Ops() {
		if inner.Def == nil {
			b.Refuse("an op in it is broken or foreign")
		}
	}
	masked := dialect.MaskedOp(op)
	if masked == nil {
		lowerEmptyMask(b, op)
		return
	}
	if b.Module.Partial && !b.Focus.Overlaps(masked.NameSpan()) { // the two ops are one operation
		b.lowerAsPart(masked, func(b *Builder, masked *ir.Op) { b.ruleFor(masked)(b, masked) })
	} else {
		b.lower(masked)
	}
	for i := range masked.Results {
		parts, result := b.values[&masked.Results[i]], &op.Results[i]
		if parts == nil {
			return // it is a gap
		}
		b.Define(result, parts...)
		if result.Name() != "" {
			renameFrom(masked, result, parts)
		}
	}
}

// renameFrom gives the name of a mask's result to the parts that the masked op made, which seldom has one.
func renameFrom(masked *ir.Op, result *ir.Value, parts []*Value) {
	for i, part := range parts {
		if part.Kind == Computed && part.Def.Source == masked {
			part.nameAfter(result, i, len(parts))
		}
	}
}

// lowerEmptyMask lowers a mask that only yields, which is what is left when the op in it has been folded.
func lowerEmptyMask(b *Builder, op *ir.Op) {
	results := b.Inline(op.Regions[0], nil, ir.ValueTypes(op.Results))
	if passthru := op.Operand("passthru"); passthru != nil {
		mask := b.vector("mask")
		fitsMask := ir.WithElement(passthru.Type, ir.I1) == mask.Vector
		if len(results) != 1 || passthru.Type != op.Result().Type || !fitsMask {
			b.Refuse("its mask, %s and its result differ in shape", passthru.Ref())
		}
		results[0] = b.selectRows(mask.rows, results[0], b.Parts(passthru))
	}
	b.SetEachResult(results)
}

// selectRows takes the lanes that a mask selects from one vector, and the rest from another.
func (b *Builder) selectRows(mask, on, off []*Value) []*Value {
	rows := make([]*Value, len(mask))
	for n := range rows {
		rows[n] = b.Select(mask[n], on[n], off[n])
	}
	return rows
}
