package dialect

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// The tensor ops that move slices at the coordinates that another tensor holds.

func tensorGatherOps() (ops defs) {
	indices := one("indices", kindOf("a ranked tensor of signless integers or indices",
		rankedTensorType.Predicate, ir.Element{Is: integerOrIndex.Predicate}))
	const rest = " (`unique` $unique^)? attr-dict `:` functional-type(operands, results)"
	ops.add(&ir.Def{
		Name:     "tensor.gather",
		Summary:  "Collects the slices of a tensor that lie at the given coordinates in the listed dimensions.",
		Format:   "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)`" + rest,
		Operands: valueDefs{one("source", rankedTensorType), indices},
		Results:  valueDefs{one("result", rankedTensorType)},
		Attrs:    attrs{required("gather_dims", i64ArrayAttr), maybe("unique", unitAttr)},
		Traits:   ir.Pure,
		Verify: func(c *ir.Checker, op *ir.Op) {
			got := op.Result().Type
			if want, reason := gatheredType(c, op, "gather_dims", "source", got); !ir.MayEqual(want, got) {
				wrongResult(c, op, want, reason)
			}
		},
	}, &ir.Def{
		Name:     "tensor.scatter",
		Summary:  "Gives a copy of a tensor with slices put at the given coordinates in the listed dimensions.",
		Format:   "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)`" + rest,
		Operands: valueDefs{one("source", rankedTensorType), one("dest", rankedTensorType), indices},
		Results:  valueDefs{one("result", rankedTensorType)},
		Attrs:    attrs{required("scatter_dims", i64ArrayAttr), maybe("unique", unitAttr)},
		Traits:   ir.Pure,
		Verify: func(c *ir.Checker, op *ir.Op) {
			got := op.TypeOf("source")
			if want, reason := gatheredType(c, op, "scatter_dims", "dest", got); !ir.MayEqual(want, got) {
				c.Errorf(op.TypeSpan("source"), CodeViewType, "%s, so the source is %s, not %s", reason, want, got)
			}
			if !op.Flag("unique") {
				c.Errorf(op.NameSpan(), ir.CodeAttribute, "%s needs 'unique', the promise that no two slices meet",
					op.Name())
			}
		},
	})
	return ops
}

// gatheredType returns the type of all the slices of whole, or nil after an error. It
// drops the listed dimensions if the written type does, and else gives them the size 1.
func gatheredType(c *ir.Checker, op *ir.Op, list, whole string, written ir.Type) (t ir.Type, reason string) {
	dims, indices := op.Ints(list), ir.PointShape(op.TypeOf("indices"))
	if len(dims) == 0 {
		c.Errorf(op.AttrSpan(list), ir.CodeAttribute, "%s must list at least one dimension", list)
	}
	checkDimensionList(c, op, list, op.Operand(whole))
	checkIncreasing(c, op, list)
	if len(indices) == 0 || !indices[len(indices)-1].Is(int64(len(dims))) {
		c.Errorf(op.TypeSpan("indices"), ir.CodeType, "%s lists %s, so the last size of the indices must be %d",
			list, source.Count(len(dims), "dimension"), len(dims))
	}
	if c.Failed() {
		return nil, ""
	}
	batch := indices[:len(indices)-1]
	slice := slices.Clone(ir.PointShape(op.TypeOf(whole)))
	for _, dim := range dims {
		slice[dim] = ir.Static(1)
	}
	if len(ir.PointShape(written)) == len(batch)+len(slice)-len(dims) {
		slice, _ = shapeWithout(op.Operand(whole), dims)
	}
	reason = fmt.Sprintf("there are [%s] slices of the shape [%s]", ir.Join(batch), ir.Join(slice))
	return withShape(op.TypeOf(whole), slices.Concat(batch, slice)), reason
}
