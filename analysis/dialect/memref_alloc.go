package dialect

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// The memref ops that make and end buffers.

func memrefAllocOps() (ops defs) {
	flatMemRef := kindOf("a memref of one dimension", isFlatMemRef)
	ops.add(
		allocation("memref.alloc", ir.Heap, verifyAllocation,
			"Makes a buffer on the heap, which lives until it is freed."),
		allocation("memref.alloca", ir.Stack, verifyAlloca,
			"Makes a buffer on the stack, which lives until its function or scope ends."),
		&ir.Def{
			Name:    "memref.realloc",
			Summary: "Resizes a heap buffer and keeps its contents. The old memref may not be used again.",
			Format: "$source (`(` $dynamicResultSize^ `)`)? (`alignment` `=` $alignment^)? " +
				"attr-dict `:` type($source) `to` type($result)",
			Operands:   valueDefs{one("source", flatMemRef), optional("dynamicResultSize", indexType)},
			Results:    valueDefs{one("result", flatMemRef)},
			Attrs:      attrs{maybe("alignment", alignmentAttr)},
			Interfaces: affecting(frees("source"), allocates("result", ir.Heap, "dynamicResultSize")),
			Verify: func(c *ir.Checker, op *ir.Op) {
				checkNoLayout(c, op, "source", "result")
				checkSameSpace(c, op, "source", "result")
				checkSameElements(c, op, "result")
				checkDynamicSizes(c, op, "dynamicResultSize")
			},
		}, &ir.Def{
			Name:       "memref.dealloc",
			Summary:    "Frees a heap buffer.",
			Format:     "$memref attr-dict `:` type($memref)",
			Operands:   valueDefs{one("memref", anyMemRef)},
			Interfaces: affecting(frees("memref")),
		}, &ir.Def{
			Name:    "memref.alloca_scope",
			Summary: "Runs its region, and then frees the stack buffers made in it.",
			Usage:   "(-> (types))? { ... }",
			Read: func(r *parser.Reader) {
				readArrow(r)
				r.Region("bodyRegion")
				r.AttrDict()
			},
			Results: valueDefs{variadic("results", anyType)},
			Regions: []ir.RegionDef{{
				Name: "bodyRegion", OneBlock: true, Terminator: "memref.alloca_scope.return", Implicit: true,
				Args: noArguments,
			}},
			Interfaces: ir.Interfaces{Control: ir.Once},
			Verify:     checkAlternatives,
			Traits:     ir.StackScope,
		}, &ir.Def{
			Name:     "memref.alloca_scope.return",
			Summary:  "Gives the results of the memref.alloca_scope around it.",
			Format:   "attr-dict ($results^ `:` type($results))?",
			Operands: valueDefs{variadic("results", anyType)},
			Traits:   ir.Pure | ir.Terminator | ir.ReturnLike,
			Parents:  []string{"memref.alloca_scope"},
		})
	return ops
}

func allocation(name string, resource ir.Resource, verify func(*ir.Checker, *ir.Op), summary string) *ir.Def {
	return &ir.Def{
		Name:    name,
		Summary: summary,
		Format: "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? (`alignment` `=` $alignment^)? " +
			"attr-dict `:` type($memref)",
		Operands:   valueDefs{variadic("dynamicSizes", indexType), variadic("symbolOperands", indexType)},
		Results:    valueDefs{one("memref", rankedMemRef)},
		Attrs:      attrs{maybe("alignment", alignmentAttr)},
		Traits:     ir.AttrSizedOperandSegments,
		Interfaces: affecting(allocates("memref", resource, "dynamicSizes")),
		Verify:     verify,
	}
}

func verifyAllocation(c *ir.Checker, op *ir.Op) {
	checkDynamicSizes(c, op, "dynamicSizes")
	t, symbols := op.MemRef("memref"), 0
	switch l := t.Layout.(type) {
	case ir.DialectAttr:
		return
	case *ir.AffineMap:
		symbols = l.Symbols
	case *ir.Strided:
		symbols = ir.CountDynamic(l.Strides) + ir.CountDynamic([]ir.Extent{l.Offset})
	}
	if given := len(op.Operands("symbolOperands")); given != symbols {
		c.Errorf(op.SpanOf("symbolOperands"), ir.CodeOperandCount,
			"the layout of %s leaves %s open, but the square brackets give %d",
			t, source.Count(symbols, "value"), given)
	}
}

func verifyAlloca(c *ir.Checker, op *ir.Op) {
	verifyAllocation(c, op)
	for outer := range op.Ancestors() {
		if !outer.Definition().Has(ir.SharesStack) {
			return
		}
	}
	c.Errorf(op.NameSpan(), ir.CodePlacement, "a stack buffer needs a function or a memref.alloca_scope around it")
}
