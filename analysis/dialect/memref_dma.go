package dialect

import (
	"strconv"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// The memref ops that move data in the background.

func memrefDMAOps() (ops defs) {
	ops.add(&ir.Def{
		Name:    "memref.dma_start",
		Summary: "Starts a transfer between two memrefs, which a memref.dma_wait on its tag ends.",
		Usage:   "%source[%i], %target[%j], %count, %tag[%k] : source-type, target-type, tag-type",
		Read:    readDMAStart,
		// The ranks of the three memrefs divide the one list of operands.
		Operands:   valueDefs{variadic("operands", anyType)},
		Attrs:      attrs{maybe("memref types", anyAttr)},
		Interfaces: transferring("operands"),
		Build:      buildDMAStart,
		Verify:     verifyDMAStart,
	}, &ir.Def{
		Name:    "memref.dma_wait",
		Summary: "Waits for the transfer with the given tag.",
		Format:  "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)",
		Operands: valueDefs{
			one("tagMemRef", rankedMemRef), variadic("tagIndices", indexType), one("numElements", indexType),
		},
		Interfaces: affecting(writes("tagMemRef"), reads("tagMemRef")),
		Verify:     func(c *ir.Checker, op *ir.Op) { checkIndices(c, op, "tagMemRef", "tagIndices") },
	})
	return ops
}

func readDMAStart(r *parser.Reader) {
	element := func() {
		r.Operand("operands")
		indices := r.OperandList("[", "]", "operands")
		r.Imply(parser.Integer, "memref types", strconv.Itoa(indices))
	}
	element()
	r.Expect(",")
	element()
	r.Expect(",")
	r.Operand("operands")
	r.Expect(",")
	element()
	if r.Accept(",") {
		r.Operand("operands")
		r.Expect(",")
		r.Operand("operands")
	}
	r.AttrDict()
	r.Expect(":")
	first := r.Peek()
	types := r.Types("memref types")
	if types != 3 {
		r.Failf(r.Since(first), "a transfer lists three types: of its source, its target and its tag")
	}
}

// The memrefs of a transfer, in order.
const (
	dmaSource = iota
	dmaTarget
	dmaTag
)

// dmaIndices returns how many indices follow the n-th memref. Those after the target end with the count.
func dmaIndices(n int, t *ir.MemRef) int {
	if n == dmaTarget {
		return t.Rank() + 1
	}
	return t.Rank()
}

func buildDMAStart(b *ir.Builder) {
	uses := b.Op.Uses
	for i := range uses {
		uses[i].Type = ir.Index
	}
	at, n, types := 0, 0, b.Types("memref types")
	for written := range piecesOf(b.Op, parser.Integer, "memref types") {
		count, _ := strconv.Atoi(written.Text)
		// MLIR reads two more indices of the tag as a stride.
		if t, ok := types[n].(*ir.MemRef); ok && n != dmaTag && count != t.Rank() {
			b.Errorf(uses[at].Span(), CodeIndexCount, "%s takes %s, not %d", t, source.Count(t.Rank(), "index"), count)
		}
		uses[at].Type = types[n]
		at += 1 + count
		if n == dmaTarget {
			at++ // the count of elements
		}
		n++
	}
}

func verifyDMAStart(c *ir.Checker, op *ir.Op) {
	rest := op.Uses
	takeIndices := func(count int) {
		for _, use := range rest[:count] {
			if use.Type != ir.Index {
				c.Errorf(use.Span(), ir.CodeType, "%s must be an index, not %s", use.Ref(), use.Type)
			}
		}
		rest = rest[count:]
	}
	for n, role := range []string{dmaSource: "source", dmaTarget: "target", dmaTag: "tag"} {
		if len(rest) == 0 || !ir.Is[*ir.MemRef](rest[0].Type) {
			c.Errorf(op.NameSpan(), ir.CodeType, "the %s of a transfer must be a ranked memref", role)
			return
		}
		t := rest[0].Type.(*ir.MemRef)
		rest = rest[1:]
		if len(rest) < dmaIndices(n, t) {
			c.Errorf(op.NameSpan(), CodeIndexCount, "the %s, %s, takes %s", role, t, source.Count(t.Rank(), "index"))
			return
		}
		takeIndices(dmaIndices(n, t))
	}
	if len(rest) != 0 && len(rest) != 2 {
		c.Errorf(op.NameSpan(), ir.CodeOperandCount, "a stride and a count per stride may follow the tag, but not %s",
			source.Count(len(rest), "value"))
	}
	takeIndices(len(rest))
}
