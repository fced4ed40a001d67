package dialect

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// The memref ops that read a descriptor, or promise something about one.

func memrefQueryOps() (ops defs) {
	ops.add(&ir.Def{
		Name:    "memref.dim",
		Summary: "Gives the size of one dimension.",
		Format:  "attr-dict $source `,` $index `:` type($source)",
		Operands: valueDefs{
			one("source", kindOf("a memref with dimensions", anyMemRef.Predicate, hasDimensions)),
			one("index", indexType),
		},
		Results:    valueDefs{one("result", indexType)},
		Traits:     ir.Pure,
		Interfaces: ir.Interfaces{Computes: ir.Size, Effects: effects{inspects("source")}},
	}, &ir.Def{
		Name:       "memref.rank",
		Summary:    "Gives the number of dimensions.",
		Format:     "$memref attr-dict `:` type($memref)",
		Operands:   valueDefs{one("memref", anyMemRef)},
		Results:    valueDefs{one("result", indexType)},
		Traits:     ir.Pure,
		Interfaces: affecting(inspects("memref")),
	}, &ir.Def{
		Name:     "memref.extract_aligned_pointer_as_index",
		Summary:  "Gives the address of the buffer as a number. The view's offset is not added.",
		Format:   "$source `:` type($source) `->` type($aligned_pointer) attr-dict",
		Operands: valueDefs{one("source", anyMemRef)},
		Results:  valueDefs{one("aligned_pointer", indexType)},
		Traits:   ir.Pure,
	}, &ir.Def{
		Name:     "memref.extract_strided_metadata",
		Summary:  "Takes a memref apart into its buffer, offset, sizes and strides.",
		Format:   "$source `:` type($source) `->` type(results) attr-dict",
		Operands: valueDefs{one("source", stridedMemRef)},
		Results: valueDefs{
			one("base_buffer", rankedMemRef), one("offset", indexType), variadic("sizes", indexType),
			variadic("strides", indexType),
		},
		Traits:     ir.Pure,
		Interfaces: ir.Interfaces{Computes: ir.Metadata, View: &ir.View{Kind: ir.RetypedView, Source: "source"}},
		Verify:     verifyMetadata,
	}, &ir.Def{
		Name:       "memref.assume_alignment",
		Summary:    "Promises that the first element's address is a multiple of the given bytes.",
		Format:     "$memref `,` $alignment attr-dict `:` type($memref)",
		Operands:   valueDefs{one("memref", rankedMemRef)},
		Results:    valueDefs{one("result", sameAs("memref"))},
		Attrs:      attrs{required("alignment", powerOfTwoAttr(i32Attr))},
		Traits:     ir.Pure,
		Interfaces: viewing(ir.AlignedView, "memref"),
	}, &ir.Def{
		Name:       "memref.distinct_objects",
		Summary:    "Promises that no two of the memrefs share memory, and gives them back.",
		Format:     "$operands attr-dict `:` type($operands)",
		Operands:   valueDefs{variadic("operands", rankedMemRef)},
		Results:    valueDefs{variadic("results", rankedMemRef)},
		Traits:     ir.Pure,
		Interfaces: viewing(ir.PairedViews, "operands"),
		Build:      func(b *ir.Builder) { b.SetResults(ir.UseTypes(b.Op.Uses)) },
		Verify: func(c *ir.Checker, op *ir.Op) {
			if types := ir.UseTypes(op.Uses); len(types) == 0 {
				c.Errorf(op.NameSpan(), ir.CodeOperandCount, "%s needs at least one memref", op.Name())
			} else if !ir.MayEqualAll(types, ir.ValueTypes(op.Results)) {
				c.Errorf(op.NameSpan(), ir.CodeType, "the results have the types of the operands, (%s)", ir.Join(types))
			}
		},
	})
	return ops
}

func verifyMetadata(c *ir.Checker, op *ir.Op) {
	from := op.MemRef("source")
	if want := 2 + 2*from.Rank(); len(op.Results) != want {
		c.Errorf(op.NameSpan(), ir.CodeResultCount,
			"a buffer, an offset, %s and as many strides are %d results, not %d",
			source.Count(from.Rank(), "size"), want, len(op.Results))
	}
	base := ir.NewMemRef(nil, from.Element, nil, from.Space)
	if !ir.MayEqual(base, op.Result().Type) && !anyForeignLayout(op) {
		wrongResult(c, op, base, "the buffer has the source's elements and memory space, and no shape")
	}
}
