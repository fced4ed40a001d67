package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// The ops that make a mask, and the one that puts another op under it.

func vectorMaskOps() (ops defs) {
	anyMask := kindOf("a vector of i1", anyVector.Predicate, ir.Element{Is: ir.OneOf{ir.I1}})
	ops.add(&ir.Def{
		Name:       "vector.create_mask",
		Summary:    "Makes a mask that is true up to the given size in each dimension.",
		Format:     "$operands attr-dict `:` type($result)",
		Operands:   valueDefs{variadic("operands", indexType)},
		Results:    valueDefs{one("result", anyMask)},
		Traits:     ir.Pure,
		Interfaces: ir.Interfaces{Computes: ir.CreateMask},
		Verify:     func(c *ir.Checker, op *ir.Op) { checkMaskRank(c, op, op.SpanOf("operands"), len(op.Uses)) },
	}, &ir.Def{
		Name:       "vector.constant_mask",
		Summary:    "Makes a mask that is true up to a constant size in each dimension.",
		Format:     "$mask_dim_sizes attr-dict `:` type($result)",
		Results:    valueDefs{one("result", anyMask)},
		Attrs:      attrs{required("mask_dim_sizes", i64ArrayAttr)},
		Traits:     ir.Pure,
		Interfaces: ir.Interfaces{Computes: ir.ConstantMask},
		Respell:    formerList("mask_dim_sizes", "mask_dim_sizes"),
		Verify:     verifyConstantMask,
	}, &ir.Def{
		Name:     "vector.mask",
		Summary:  "Runs the one op in its region on only the lanes that a mask selects.",
		Usage:    "%mask (, %passthru)? { ... } : type (-> types)?",
		Read:     readVectorMask,
		Operands: valueDefs{one("mask", maskVector), optional("passthru", anyType)},
		Results:  valueDefs{variadic("results", anyType)},
		Regions: []ir.RegionDef{
			{Name: "maskRegion", OneBlock: true, Terminator: "vector.yield", Implicit: true, Args: noArguments},
		},
		Traits:     ir.Pure,
		Interfaces: ir.Interfaces{Control: ir.Masked},
		Build:      buildVectorMask,
		Verify:     verifyVectorMask,
	}, &ir.Def{
		Name:     "vector.yield",
		Summary:  "Ends the region of a vector.mask with the results of the masked op.",
		Format:   "attr-dict ($operands^ `:` type($operands))?",
		Operands: valueDefs{variadic("operands", anyType)},
		Traits:   ir.Pure | ir.Terminator | ir.YieldLike,
	})
	return ops
}

// maskedBy is for an op that may stand in a vector.mask.
func maskedBy(mask ir.Derivation) ir.Interfaces {
	return maskable(ir.Interfaces{}, ir.Maskable{Mask: mask})
}

func maskable(others ir.Interfaces, how ir.Maskable) ir.Interfaces {
	others.Maskable = &how
	return others
}

func checkMaskRank(c *ir.Checker, op *ir.Op, at source.Span, sizes int) {
	v := vectorAt(op, "result")
	if want := max(v.Rank(), 1); sizes != want {
		c.Errorf(at, ir.CodeOperandCount, "%s takes %s, not %d", v, source.Count(want, "size"), sizes)
	}
}

func verifyConstantMask(c *ir.Checker, op *ir.Op) {
	v, sizes, at := vectorAt(op, "result"), op.Ints("mask_dim_sizes"), op.AttrSpan("mask_dim_sizes")
	checkMaskRank(c, op, at, len(sizes))
	if c.Failed() {
		return
	}
	if v.Rank() == 0 {
		v = ir.NewVector([]int64{1}, nil, ir.I1)
	}
	for d, size := range sizes {
		checkUpTo(c, entrySpan(op, "mask_dim_sizes", d), "size", size, v.Shape[d])
		if v.Scalable[d] && size != 0 && size != v.Shape[d] {
			c.Errorf(at, CodeLane,
				"a constant mask covers all of a scalable dimension or none, so this size is 0 or %d", v.Shape[d])
		}
	}
	if slices.Contains(sizes, 0) && slices.Max(sizes) > 0 {
		c.Errorf(at, CodeLane, "a size of 0 empties the whole mask, so all sizes must then be 0")
	}
}

func readVectorMask(r *parser.Reader) {
	r.Operand("mask")
	if r.Accept(",") {
		r.Operand("passthru")
	}
	r.Region("maskRegion")
	r.AttrDict()
	r.Expect(":")
	r.Type("mask")
	readArrow(r)
}

func buildVectorMask(b *ir.Builder) {
	op := b.Op
	passthru := op.Operand("passthru")
	switch {
	case passthru == nil:
	case len(op.Results) == 0:
		b.Errorf(passthru.Span(), ir.CodeSignature, "%s would fill the lanes of a result, but there is none",
			passthru.Ref())
	default:
		passthru.Type = op.Result().Type
	}
}

// MaskedOp returns the op in the region of a vector.mask, or nil if that only yields.
func MaskedOp(mask *ir.Op) *ir.Op {
	for op := range mask.Regions[0].Ops() {
		if !op.Has(ir.Terminator) {
			return op
		}
	}
	return nil
}

func verifyVectorMask(c *ir.Checker, op *ir.Op) {
	block, masked := op.Regions[0].Entry(), MaskedOp(op)
	for inner := range block.Ops() {
		switch {
		case !inner.IsBuiltin(): // it may be maskable, or have its own error
			return
		case inner != masked && !inner.Has(ir.Terminator):
			c.Errorf(inner.NameSpan(), ir.CodeRegion, "a vector.mask holds one op, and this is a second").
				Note(op.NameSpan(), "the mask is here")
			return
		}
	}
	if yield := block.Terminator(); yield != nil && len(yield.Uses) != len(op.Results) {
		checkYielded(c, yield, yield.Uses, ir.ValueTypes(op.Results))
	} else if yield == nil && masked == nil && len(op.Results) > 0 {
		c.Errorf(op.NameSpan(), ir.CodeSignature, "this region must end by yielding (%s)",
			ir.Join(ir.ValueTypes(op.Results)))
	}
	if masked == nil {
		return
	}
	how := masked.Interfaces().Maskable
	if how == nil {
		c.Errorf(op.NameSpan(), ir.CodeRegion, "%s cannot be masked; reductions, products, transfers and gathers can",
			masked.Name())
		return
	}
	checkMaskedResults(c, op, masked)
	if want, got := how.Mask.Derive(masked, 0), op.TypeOf("mask"); !ir.MayEqual(got, want) {
		c.Errorf(op.TypeSpan("mask"), ir.CodeType, "the %s in it takes a mask of type %s, not %s",
			masked.Name(), want, got)
	}
	switch passthru := op.Operand("passthru"); {
	case passthru == nil || c.Failed():
	case !how.Passthru:
		c.Errorf(passthru.Span(), ir.CodeOperandCount, "%s takes no value for the lanes that are off", masked.Name())
	case !ir.MayEqual(passthru.Type, op.Result().Type):
		c.Errorf(passthru.Span(), ir.CodeType, "%s fills lanes of %s, but is %s",
			passthru.Ref(), op.Result().Type, passthru.Type)
	}
}

// checkMaskedResults checks that a vector.mask passes on exactly the results of the op in it.
func checkMaskedResults(c *ir.Checker, op, masked *ir.Op) {
	got, want := ir.ValueTypes(op.Results), ir.ValueTypes(masked.Results)
	if !ir.MayEqualAll(got, want) {
		c.Errorf(op.TypeSpan("results"), ir.CodeSignature, "the %s in it gives (%s), so the mask cannot give (%s)",
			masked.Name(), ir.Join(want), ir.Join(got))
	}
	yield := masked.Block.Terminator()
	if yield == nil || c.Failed() {
		return
	}
	for i := range yield.Uses {
		use := &yield.Uses[i]
		if v := use.Value(); v != nil && v != &masked.Results[i] {
			c.Errorf(use.Span(), ir.CodeSignature, "a vector.mask yields the result of the %s in it, not %s",
				masked.Name(), use.Ref()).
				Note(op.NameSpan(), "the mask is here")
		}
	}
}
