package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

func bufferizationDialect() Dialect {
	return Dialect{Name: "bufferization", Complete: true, Ops: slices.Concat(bufferTensorOps(), bufferOwnershipOps())}
}

// bufferTensorOps are the ops that join tensors to buffers.
func bufferTensorOps() (ops defs) {
	ops.add(&ir.Def{
		Name: "bufferization.to_tensor",
		Summary: "Gives the contents of a buffer as a tensor. " +
			"With 'writable', later ops may update the buffer in place.",
		Format: "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict " +
			"`:` type($buffer) (`to` type($result)^)?",
		Operands:   valueDefs{one("buffer", anyMemRef)},
		Results:    valueDefs{one("result", anyTensor)},
		Attrs:      attrs{maybe("restrict", unitAttr), maybe("writable", unitAttr)},
		Interfaces: affecting(captures("buffer")),
		Build:      buildToTensor,
		Verify:     func(c *ir.Checker, op *ir.Op) { checkSameContents(c, op, "buffer") },
	}, &ir.Def{
		Name:     "bufferization.to_buffer",
		Formerly: []string{"bufferization.to_memref"},
		Summary:  "Gives the buffer that will hold a tensor once it is bufferized.",
		Usage:    "%tensor (read_only)? : type to type",
		Read:     readToBuffer,
		Operands: valueDefs{one("tensor", anyTensor)},
		Results:  valueDefs{one("buffer", anyMemRef)},
		Attrs:    attrs{maybe("read_only", unitAttr)},
		Traits:   ir.Pure,
		Build:    buildToBuffer,
		Verify:   func(c *ir.Checker, op *ir.Op) { checkSameContents(c, op, "tensor") },
	}, &ir.Def{
		Name:    "bufferization.alloc_tensor",
		Summary: "Gives a tensor that will have a new buffer of its own: a copy of another, or not yet written.",
		Format: "`(` $dynamic_sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)? " +
			"attr-dict `:` type($result)",
		Operands: valueDefs{
			variadic("dynamic_sizes", indexType), optional("copy", sameAs("result")), optional("size_hint", indexType),
		},
		Results: valueDefs{one("result", anyTensor)},
		Attrs:   attrs{maybe("memory_space", anyAttr)},
		Traits:  ir.AttrSizedOperandSegments,
		Verify: func(c *ir.Checker, op *ir.Op) {
			if op.Operand("copy") == nil {
				checkDynamicSizes(c, op, "dynamic_sizes")
			} else if op.Operand("dynamic_sizes") != nil {
				c.Errorf(op.SpanOf("dynamic_sizes"), ir.CodeOperandCount,
					"a copy has the sizes of its source, so it takes none")
			}
		},
	}, &ir.Def{
		Name:     "bufferization.dealloc_tensor",
		Summary:  "Frees the storage of a tensor, such as a sparse one.",
		Format:   "$tensor attr-dict `:` type($tensor)",
		Operands: valueDefs{one("tensor", anyTensor)},
	}, &ir.Def{
		Name:    "bufferization.materialize_in_destination",
		Summary: "Makes sure that the elements of a tensor end up in a given buffer, or in that of another tensor.",
		Format: "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict " +
			"`:` functional-type(operands, results)",
		Operands: valueDefs{
			one("source", anyTensor),
			one("dest", kindOf("a tensor or a memref", ir.Any{anyTensor.Predicate, anyMemRef.Predicate})),
		},
		Results:    valueDefs{optional("result", anyTensor)},
		Attrs:      attrs{maybe("restrict", unitAttr), maybe("writable", unitAttr)},
		Interfaces: affecting(writes("dest")),
		Verify:     verifyMaterialize,
	})
	return ops
}

// bufferOwnershipOps are the ops that deallocation passes leave.
func bufferOwnershipOps() (ops defs) {
	ops.add(&ir.Def{
		Name: "bufferization.clone",
		Summary: "Makes a copy of a memref on the heap. " +
			"A pass may give back the same buffer, so neither may be written.",
		Format:     "$input attr-dict `:` type($input) `to` type($output)",
		Operands:   valueDefs{one("input", anyMemRef)},
		Results:    valueDefs{one("output", anyMemRef)},
		Interfaces: affecting(reads("input"), allocates("output", ir.Heap, "")),
	}, &ir.Def{
		Name: "bufferization.dealloc",
		Summary: "Frees each buffer whose condition holds, once, unless a retained memref is in it. " +
			"Says who owns those.",
		Format: "(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)? " +
			"(`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict",
		Operands: valueDefs{
			variadic("memrefs", anyMemRef), variadic("conditions", boolType), variadic("retained", anyMemRef),
		},
		Results: valueDefs{variadic("updatedConditions", boolType)},
		Traits:  ir.AttrSizedOperandSegments,
		Build: func(b *ir.Builder) {
			b.SetResults(slices.Repeat([]ir.Type{ir.I1}, len(b.Op.Operands("retained"))))
		},
		Verify: verifyConditionalDealloc,
	})
	return ops
}

// tensorOf returns the type of the contents of a memref, or nil for any other type.
func tensorOf(buffer ir.Type) ir.Type {
	switch t := buffer.(type) {
	case *ir.MemRef:
		return ir.NewTensor(t.Shape, t.Element, nil)
	case *ir.UnrankedMemRef:
		return ir.NewUnrankedTensor(t.Element)
	}
	return nil
}

// buildToTensor fills in the type that MLIR 19 and older left out.
func buildToTensor(b *ir.Builder) {
	op := b.Op
	tensor := tensorOf(op.TypeOf("buffer"))
	if op.Result().Type != nil || tensor == nil {
		return
	}
	op.Result().Type = tensor
	at := op.TypeSpan("buffer")
	b.Outdatedf(at, "MLIR 22 needs the tensor's type too, as in '%s to %s'", op.TypeOf("buffer"), tensor).
		Fix("Add 'to "+tensor.String()+"'", source.Span{Start: at.End, End: at.End}, " to "+tensor.String())
}

func readToBuffer(r *parser.Reader) {
	r.Operand("tensor")
	r.Flag("read_only", "read_only")
	r.AttrDict()
	r.Expect(":")
	r.Type("tensor")
	if r.Accept("to") {
		r.Type("buffer")
	} else {
		r.Reassign("buffer")
	}
}

// buildToBuffer fills in the type that MLIR 19 and older left out.
func buildToBuffer(b *ir.Builder) {
	op := b.Op
	tensor := tensorOf(op.Result().Type)
	if op.TypeOf("tensor") != nil || tensor == nil {
		return
	}
	op.Operand("tensor").Type = tensor
	at := op.TypeSpan("buffer")
	b.Outdatedf(at, "MLIR 22 needs the tensor's type too, as in '%s to %s'", tensor, op.Result().Type).
		Fix("Add '"+tensor.String()+" to'", source.Span{Start: at.Start, End: at.Start}, tensor.String()+" to ")
}

// checkSameContents checks that the result has exactly the shape and the elements of an operand.
func checkSameContents(c *ir.Checker, op *ir.Op, operand string) {
	from, to := op.TypeOf(operand), op.Result().Type
	fromShape, fromRanked := ir.ShapeOf(from)
	toShape, toRanked := ir.ShapeOf(to)
	if fromRanked == toRanked && slices.Equal(fromShape, toShape) && ir.MayEqual(ir.ElementOf(from), ir.ElementOf(to)) {
		return
	}
	if want := tensorOf(from); want != nil {
		wrongResult(c, op, want, "a tensor has the shape and the elements of its buffer")
		return
	}
	at, _ := op.Result().TypeSpan()
	c.Errorf(at, CodeViewType, "a buffer has the shape and the elements of its tensor, so %s cannot hold %s", to, from)
}

func verifyMaterialize(c *ir.Checker, op *ir.Op) {
	checkElementsMatch(c, op, "dest", "source")
	checkTensorResults(c, op, op.Operands("dest"))
	intoBuffer := ir.IsMemRef(op.TypeOf("dest"))
	for _, flag := range []string{"restrict", "writable"} {
		if op.Flag(flag) && !intoBuffer {
			c.Errorf(op.AttrSpan(flag), ir.CodeAttribute, "'%s' is only for a destination that is a memref", flag)
		}
	}
	if intoBuffer && !op.Flag("writable") {
		c.Errorf(op.SpanOf("dest"), ir.CodeAttribute, "a destination that is a memref must be marked 'writable'")
	}
	_, sourceRanked := ir.ShapeOf(op.TypeOf("source"))
	_, destRanked := ir.ShapeOf(op.TypeOf("dest"))
	if sourceRanked != destRanked {
		c.Errorf(op.TypeSpan("dest"), ir.CodeType, "the source and the destination must both be ranked, or neither")
	}
	checkShapesMayMatch(c, op, "source", "dest")
}

func verifyConditionalDealloc(c *ir.Checker, op *ir.Op) {
	if memrefs, conditions := len(op.Operands("memrefs")), len(op.Operands("conditions")); memrefs != conditions {
		c.Errorf(op.SpanOf("conditions"), ir.CodeOperandCount, "each memref needs a condition, but there are %s and %s",
			source.Count(memrefs, "memref"), source.Count(conditions, "condition"))
	}
	if retained := len(op.Operands("retained")); retained != len(op.Results) {
		c.Errorf(op.NameSpan(), ir.CodeResultCount, "%s gives a result for each retained memref, so %d, not %d",
			op.Name(), retained, len(op.Results))
	}
}
