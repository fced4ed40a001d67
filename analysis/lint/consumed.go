package lint

import (
	"iter"
	"slices"

	"memref-lsp/analysis/ir"
)

// maxLookahead is how many ops after a value are searched for its use.
const maxLookahead = 200

// isConsumed reports whether the ops after a value in its block are certain to make something of it. Storing
// or yielding it as it is only copies it, and a select or an insertion may put something else in its place.
func isConsumed(v *ir.Value) bool {
	computed := map[*ir.Value]bool{v: false} // the values that follow from v
	seen := 0
	for op := range opsAfter(v) {
		seen++
		if seen > maxLookahead {
			break
		}
		for i := range op.Uses {
			isComputed, follows := computed[op.Uses[i].Value()]
			switch {
			case !follows || op.Def == nil || mayDrop(op, i):
			case isComputation(op):
				for r := range op.Results {
					computed[&op.Results[r]] = true
				}
			case isComputed || !onlyMoves(op, i):
				return true
			}
		}
	}
	return false
}

func opsAfter(v *ir.Value) iter.Seq[*ir.Op] {
	return func(yield func(*ir.Op) bool) {
		if v.Op == nil {
			v.Block.Ops()(yield)
			return
		}
		for i := v.Op.Index() + 1; ; i++ {
			op := v.Block.Region.OpAt(i)
			if op == nil || op.Block != v.Block || !yield(op) {
				return
			}
		}
	}
}

func isComputation(op *ir.Op) bool {
	return op.Has(ir.Pure) && !op.Has(ir.Terminator) && len(op.Regions) == 0
}

// mayDrop reports whether an op's results may owe nothing to its i-th operand.
func mayDrop(op *ir.Op, i int) bool {
	switch {
	case op.Computes(ir.Select):
		return i > 0
	case op.Def.Loop != nil || op.Def.Control == ir.While:
		return true // it may be the first value of something carried
	case op.Def.Access != nil:
		return isMasked(op)
	}
	return isComputation(op) && mixesShapes(op)
}

// mixesShapes reports whether an op may put lanes into a vector. One that takes three vectors is a matrix product.
func mixesShapes(op *ir.Op) bool {
	first, _ := ir.ShapeOf(op.Uses[0].Type)
	vectors, differ := 0, false
	for _, use := range op.Uses {
		shape, isShaped := ir.ShapeOf(use.Type)
		differ = differ || !slices.Equal(shape, first)
		if isShaped {
			vectors++
		}
	}
	return differ && vectors < 3
}

// onlyMoves reports whether an op stores its i-th operand, or hands it to a block or to the op around it.
func onlyMoves(op *ir.Op, i int) bool {
	if op.Has(ir.Terminator) {
		decides := op.Def.Control != ir.NoControl && i == 0
		returns := op.Has(ir.ReturnLike) && op.Parent().Has(ir.FunctionLike)
		return !decides && !returns
	}
	isStore := op.Effect(ir.Write) != nil && op.Effect(ir.Read) == nil
	return isStore && i == 0 // the others say where
}
