package dialect

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

func affineAccessOps() (ops defs) {
	const subscripted = "$memref `` custom<Subscripts>($map, $indices) attr-dict `:` type($memref)"
	memref, indices := one("memref", rankedMemRef), variadic("indices", indexType)
	byMap := required("map", affineMapAttr)
	vector := kindOf("a vector with at least one dimension", anyVector.Predicate, hasDimensions)
	ops.add(&ir.Def{
		Name:       "affine.load",
		Summary:    "Reads the element at affine subscripts.",
		Format:     subscripted,
		Operands:   valueDefs{memref, indices},
		Results:    valueDefs{one("result", elementOf("memref"))},
		Attrs:      attrs{byMap},
		Interfaces: loading(ir.Access{MemRef: "memref", Indices: "indices", Map: "map"}),
		Verify:     verifyAffineAccess,
	}, &ir.Def{
		Name:       "affine.store",
		Summary:    "Writes the element at affine subscripts.",
		Format:     "$value `,` " + subscripted,
		Operands:   valueDefs{one("value", elementOf("memref")), memref, indices},
		Attrs:      attrs{byMap},
		Interfaces: storing(ir.Access{MemRef: "memref", Indices: "indices", Map: "map"}),
		Verify:     verifyAffineAccess,
	}, &ir.Def{
		Name:       "affine.vector_load",
		Summary:    "Reads a vector of neighbouring elements, starting at affine subscripts.",
		Format:     subscripted + " `,` type($result)",
		Operands:   valueDefs{memref, indices},
		Results:    valueDefs{one("result", vector)},
		Attrs:      attrs{byMap},
		Interfaces: loading(ir.Access{MemRef: "memref", Indices: "indices", Map: "map", Vector: "result"}),
		Verify:     func(c *ir.Checker, op *ir.Op) { verifyAffineVectorAccess(c, op, "result") },
	}, &ir.Def{
		Name:       "affine.vector_store",
		Summary:    "Writes a vector to neighbouring elements, starting at affine subscripts.",
		Format:     "$value `,` " + subscripted + " `,` type($value)",
		Operands:   valueDefs{one("value", vector), memref, indices},
		Attrs:      attrs{byMap},
		Interfaces: storing(ir.Access{MemRef: "memref", Indices: "indices", Map: "map", Vector: "value"}),
		Verify:     func(c *ir.Checker, op *ir.Op) { verifyAffineVectorAccess(c, op, "value") },
	}, &ir.Def{
		Name:    "affine.prefetch",
		Summary: "Asks the processor to fetch the element at affine subscripts into a cache.",
		Format: "$memref `` custom<Subscripts>($map, $indices) `,` $isWrite `,` `locality` `<` $localityHint `>` " +
			"`,` $isDataCache attr-dict `:` type($memref)",
		Operands: valueDefs{memref, indices},
		Attrs: attrs{
			byMap, required("localityHint", i32Attr),
			required("isWrite", eitherWord("read", "write")), required("isDataCache", eitherWord("instr", "data")),
		},
		Interfaces: affecting(inspects("memref")),
		Verify:     verifyAffinePrefetch,
	})
	return ops
}

func verifyAffineAccess(c *ir.Checker, op *ir.Op) {
	checkSubscriptCount(c, op)
	checkMapInputs(c, op, "map", op.Operands("indices"))
}

func checkSubscriptCount(c *ir.Checker, op *ir.Op) {
	if t, count := op.MemRef("memref"), len(op.Map("map").Results); count != t.Rank() {
		c.Errorf(op.AttrSpan("map"), CodeIndexCount, "%s takes %s, not %d", t, source.Count(t.Rank(), "index"), count)
	}
}

func verifyAffineVectorAccess(c *ir.Checker, op *ir.Op, vector string) {
	verifyAffineAccess(c, op)
	if want, got := op.MemRef("memref").Element, ir.ElementOf(op.TypeOf(vector)); !ir.MayEqual(want, got) {
		c.Errorf(op.TypeSpan(vector), ir.CodeType, "the memref holds %s, but the vector %s", want, got)
	}
}

func verifyAffinePrefetch(c *ir.Checker, op *ir.Op) {
	checkLocality(c, op)
	m, indices := op.Map("map"), op.Operands("indices")
	checkSubscriptCount(c, op)
	checkInputCount(c, op, "map", indices, m.Dims, m.Symbols)
	checkAffineOperands(c, indices, len(indices))
}

// The operands of a transfer are one list, which only its maps divide: each
// memref and its subscripts, then the number of elements, and perhaps a stride.
func affineDMAOps() (ops defs) {
	const usage = "%source[%i], %target[%j], %tag[%k], %count : type, type, type"
	start := affineTransfer(usage, "src_map", "dst_map", "tag_map")
	start.Interfaces = transferring("operands")
	ops.add(named("affine.dma_start",
		"Starts to copy elements between memrefs, and returns at once. The tag tells when it is done.", start))
	ops.add(named("affine.dma_wait", "Waits for the copy that was started with this tag.",
		affineTransfer("%tag[%k], %count : type", "tag_map")))
	return ops
}

func affineTransfer(usage string, maps ...string) ir.Def {
	def := ir.Def{
		Usage:    usage,
		Operands: valueDefs{variadic("operands", anyType)},
		Read:     func(r *parser.Reader) { readAffineTransfer(r, maps) },
		Build:    func(b *ir.Builder) { buildAffineTransfer(b, maps) },
		Verify:   func(c *ir.Checker, op *ir.Op) { verifyAffineTransfer(c, op, maps) },
	}
	for _, name := range maps {
		def.Attrs = append(def.Attrs, required(name, affineMapAttr))
	}
	return def
}

// readAffineTransfer keeps the type of each memref under its map.
func readAffineTransfer(r *parser.Reader, maps []string) {
	for _, name := range maps {
		r.Operand("operands")
		readSubscripts(r, name, "operands")
		r.Expect(",")
	}
	r.Operand("operands")
	if len(maps) > 1 && r.Accept(",") && r.AtValue() {
		r.Operand("operands")
		r.Expect(",")
		r.Operand("operands")
	}
	separator := ":"
	for _, name := range maps {
		r.Expect(separator)
		r.Type(name)
		separator = ","
	}
}

func buildAffineTransfer(b *ir.Builder, maps []string) {
	uses, next := b.Op.Uses, 0
	for _, name := range maps {
		uses[next].Type = b.Types(name)[0]
		next += 1 + b.Op.Map(name).Inputs()
	}
	for i := range uses {
		defaultType(&uses[i], ir.Index)
	}
}

func verifyAffineTransfer(c *ir.Checker, op *ir.Op, maps []string) {
	rest := op.Uses
	for _, name := range maps {
		end := 1 + op.Map(name).Inputs()
		if len(rest) <= end {
			c.Errorf(op.NameSpan(), ir.CodeOperandCount, "%s has too few operands for its %s", op.Name(), name)
			return
		}
		if !ir.Is[*ir.MemRef](rest[0].Type) {
			c.Errorf(rest[0].Span(), ir.CodeType, "%s must be a ranked memref, not %s", rest[0].Ref(), rest[0].Type)
		}
		checkAffineOperands(c, rest[1:end], end)
		rest = rest[end:]
	}
	if len(maps) > 1 && len(rest) != 1 && len(rest) != 3 {
		c.Errorf(op.NameSpan(), ir.CodeOperandCount, "after the tag come 1 or 3 operands, not %d", len(rest))
	}
}
