package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/grammar"
	"memref-lsp/parser/source"
)

func vectorTransferOps() (ops defs) {
	transferAttrs := attrs{
		maybe("permutation_map", affineMapAttr), // both are always there once the op is built
		maybe("in_bounds", withItemsSuchAs(listOf("booleans", isBool), "true", "false")),
	}
	base, indices := one("base", rankedSource), variadic("indices", indexType)
	mask := optional("mask", derived(maskVector, transferMask{}))
	ops.add(&ir.Def{
		Name:       "vector.transfer_read",
		Interfaces: maskable(loading(transferAccess("vector")), ir.Maskable{Mask: transferMask{}, Passthru: true}),
		Respell:    respellTransfer,
		Summary:    "Reads a tile into a vector, perhaps permuted or repeated. What lies outside is padded.",
		Format: "$base `[` $indices `]` `,` $padding (`,` $mask^)? attr-dict" +
			" `` custom<MapPlace>($permutation_map) `:` type($base) `,` type($vector)",
		Operands: valueDefs{base, indices, one("padding", elementOf("base")), mask},
		Results:  valueDefs{one("vector", anyVector)},
		Attrs:    transferAttrs,
		Traits:   ir.AttrSizedOperandSegments,
		Build:    buildTransfer,
		Verify:   verifyTransfer,
	}, &ir.Def{
		Name:       "vector.transfer_write",
		Interfaces: maskable(storing(transferAccess("valueToStore")), ir.Maskable{Mask: transferMask{}}),
		Respell:    respellTransfer,
		Summary:    "Writes a vector to a tile, which it may permute; what lies outside the destination is dropped.",
		Format: "$valueToStore `,` $base `[` $indices `]` (`,` $mask^)? attr-dict" +
			" `` custom<MapPlace>($permutation_map) `:` type($valueToStore) `,` type($base)",
		Operands: valueDefs{one("valueToStore", anyVector), base, indices, mask},
		Results:  valueDefs{optional("result", sameAs("base"))},
		Attrs:    transferAttrs,
		Traits:   ir.AttrSizedOperandSegments,
		Build: func(b *ir.Builder) {
			buildTransfer(b)
			if ir.Is[*ir.Tensor](b.Op.TypeOf("base")) {
				b.SetResults([]ir.Type{b.Op.TypeOf("base")})
			}
		},
		Verify: func(c *ir.Checker, op *ir.Op) {
			verifyTransfer(c, op)
			checkTensorResults(c, op, op.Operands("base"))
		},
	})
	return ops
}

func transferAccess(vector string) ir.Access {
	return ir.Access{
		MemRef: "base", Indices: "indices", Vector: vector, Mask: "mask",
		PermutationMap: "permutation_map", InBounds: "in_bounds",
	}
}

// transferred returns the name of a transfer's vector.
func transferred(op *ir.Op) string { return op.Def.Access.Vector }

// transferRank returns how many dimensions of a transfer's vector are not those of the base's elements.
func transferRank(v *ir.Vector, base ir.Type) int {
	if element, ok := ir.ElementOf(base).(*ir.Vector); ok {
		return v.Rank() - element.Rank()
	}
	return v.Rank()
}

func buildTransfer(b *ir.Builder) {
	op := b.Op
	v, isVector := op.TypeOf(transferred(op)).(*ir.Vector)
	shape, ranked := ir.ShapeOf(op.TypeOf("base"))
	if !isVector || !ranked {
		return
	}
	if op.Attr("permutation_map") == nil {
		rank := transferRank(v, op.TypeOf("base"))
		if rank > len(shape) || rank < 0 {
			b.Errorf(op.SpanOf("permutation_map"), grammar.CodeSyntax,
				"%s does not fit the last dimensions of %s, so this needs a permutation_map", v, op.TypeOf("base"))
			return
		}
		b.SetAttr("permutation_map", projection(len(shape), upTo(len(shape))[len(shape)-rank:]...))
	}
	if m := op.Map("permutation_map"); m != nil && op.Attr("in_bounds") == nil {
		b.SetAttr("in_bounds", ir.NewArray(slices.Repeat([]ir.Attr{ir.Bool(false)}, len(m.Results))))
	}
}

// projection returns the map that picks some of its dimensions.
func projection(dims int, picked ...int) *ir.AffineMap {
	m := &ir.AffineMap{Dims: dims}
	for _, d := range picked {
		m.Results = append(m.Results, ir.Dim(d))
	}
	return m
}

func upTo(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// MaskDims returns the dimension of a transfer's vector that each one of its mask stands for.
// A mask follows the order of the memory, and has no dimension that is broadcast.
func MaskDims(transfer *ir.Op) (dims []int) {
	m := transfer.Map("permutation_map")
	for d := range int64(m.Dims) {
		isThisDim := func(e *ir.Expr) bool { return e.Kind == ir.ExprDim && e.Value == d }
		if i := slices.IndexFunc(m.Results, isThisDim); i >= 0 {
			dims = append(dims, i)
		}
	}
	return dims
}

// transferMask has a lane for each element that a transfer touches.
type transferMask struct{}

func (transferMask) String() string { return "transfer mask" }

func (transferMask) Derive(op *ir.Op, _ int) ir.Type {
	v, m := vectorAt(op, transferred(op)), op.Map("permutation_map")
	if m == nil || len(m.Results) > v.Rank() || len(m.Results) < v.Rank() && op.Operand("mask") != nil {
		return ir.WithElement(v, ir.I1) // the op's own rules object
	}
	dims := MaskDims(op)
	if len(dims) == 0 {
		return ir.NewVector([]int64{1}, nil, ir.I1)
	}
	return ir.WithElement(pickDims(v, dims), ir.I1)
}

func verifyTransfer(c *ir.Checker, op *ir.Op) {
	m := op.Map("permutation_map")
	if m == nil {
		c.Errorf(op.NameSpan(), ir.CodeAttribute, "the generic form of %s needs a permutation_map", op.Name())
		return
	}
	checkIndices(c, op, "base", "indices")
	checkTransferTypes(c, op)
	checkPermutationMap(c, op, m)
	if op.Attr("masked") != nil {
		c.Errorf(op.AttrSpan("masked"), ir.CodeAttribute, "'masked' is gone; 'in_bounds' says the opposite")
	}
	if got := len(op.Ints("in_bounds")); got != len(m.Results) {
		c.Errorf(op.AttrSpan("in_bounds"), ir.CodeAttribute,
			"'in_bounds' needs %s, one per dimension of the tile, not %d", source.Count(len(m.Results), "entry"), got)
	}
}

func checkTransferTypes(c *ir.Checker, op *ir.Op) {
	name, base := transferred(op), op.TypeOf("base")
	v, element := vectorAt(op, name), ir.ElementOf(base)
	if row, unit := rowBits(v), rowBits(element); row > 0 && unit > 0 && row%unit != 0 {
		c.Errorf(op.TypeSpan(name), ir.CodeType, "a row of %s has %d bits, which is no multiple of the %d of %s",
			v, row, unit, element)
	}
	switch element.(type) {
	case *ir.Vector:
		if transferRank(v, base) < 0 {
			c.Errorf(op.TypeSpan(name), ir.CodeType, "%s has fewer dimensions than one element, a %s", v, element)
		} else if mask := op.Operand("mask"); mask != nil {
			c.Errorf(mask.Span(), ir.CodeType, "a transfer of elements that are vectors takes no mask")
		}
	case ir.Complex:
		if op.Is("vector.transfer_read") {
			c.Errorf(op.TypeSpan("base"), ir.CodeType, "a vector cannot be padded with %s", element)
		}
	}
}

func checkPermutationMap(c *ir.Checker, op *ir.Op, m *ir.AffineMap) {
	at, base := op.AttrSpan("permutation_map"), op.TypeOf("base")
	shape, _ := ir.ShapeOf(base)
	rank := transferRank(vectorAt(op, transferred(op)), base)
	if m.Symbols > 0 || m.Dims != len(shape) || len(m.Results) != rank {
		c.Errorf(at, ir.CodeAttribute, "the permutation_map needs %s, no symbols and %s, but is %s",
			source.Count(len(shape), "dimension"), source.Count(rank, "result"), m)
	}
	used := map[int64]bool{}
	for _, e := range m.Results {
		switch {
		case e.Kind == ir.ExprDim && used[e.Value]:
			c.Errorf(at, ir.CodeAttribute, "the permutation_map uses %s twice", e)
		case e.Kind == ir.ExprDim:
			used[e.Value] = true
		case e.Kind != ir.ExprConst || e.Value != 0:
			c.Errorf(at, ir.CodeAttribute, "a result of a permutation_map is a dimension or 0, not %s", e)
		case op.Is("vector.transfer_write"):
			c.Errorf(at, ir.CodeAttribute, "a write cannot broadcast, so its permutation_map has no 0")
		}
	}
}
