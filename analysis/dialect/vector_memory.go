package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
	"memref-lsp/parser/source"
)

// CodeUnitStride marks a memref whose last dimension must be contiguous and is not.
const CodeUnitStride source.Code = "unit-stride"

func vectorMemoryOps() (ops defs) {
	alignment := maybe("alignment", alignmentAttr)
	base, indices, mask := one("base", rankedMemRef), variadic("indices", indexType), one("mask", maskVector)
	fixedMask := one("mask", kindOf("a vector of i1 that is not scalable", maskVector.Predicate, fixedVector.Predicate))
	scattered := valueDefs{
		one("base", rankedSource), variadic("offsets", indexType),
		one("indices", vectorOf("integers or indices", anyIntegerOrIndex.Predicate)), mask,
	}
	ops.add(&ir.Def{
		Name:       "vector.load",
		Summary:    "Reads a vector of neighbouring elements, starting at the given indices.",
		Format:     "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)",
		Operands:   valueDefs{base, indices},
		Results:    valueDefs{one("result", anyVector)},
		Attrs:      attrs{maybe("nontemporal", boolAttr), alignment},
		Interfaces: loading(ir.Access{MemRef: "base", Indices: "indices", Vector: "result"}),
		Verify:     func(c *ir.Checker, op *ir.Op) { checkVectorAccess(c, op, "result") },
	}, &ir.Def{
		Name:       "vector.store",
		Summary:    "Writes a vector to neighbouring elements, starting at the given indices.",
		Format:     "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)",
		Operands:   valueDefs{one("valueToStore", anyVector), base, indices},
		Attrs:      attrs{maybe("nontemporal", boolAttr), alignment},
		Interfaces: storing(ir.Access{MemRef: "base", Indices: "indices", Vector: "valueToStore"}),
		Verify:     func(c *ir.Checker, op *ir.Op) { checkVectorAccess(c, op, "valueToStore") },
	}, &ir.Def{
		Name:    "vector.maskedload",
		Summary: "Reads the neighbouring elements that a mask selects; the other lanes come from a second vector.",
		Format: "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict" +
			" `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)",
		Operands:   valueDefs{base, indices, mask, one("pass_thru", sameAs("result"))},
		Results:    valueDefs{one("result", shapedVector)},
		Attrs:      attrs{alignment},
		Interfaces: loading(ir.Access{MemRef: "base", Indices: "indices", Vector: "result", Mask: "mask"}),
		Verify:     func(c *ir.Checker, op *ir.Op) { checkMaskedAccess(c, op, "result", "indices") },
	}, &ir.Def{
		Name:    "vector.maskedstore",
		Summary: "Writes the lanes that a mask selects to neighbouring elements.",
		Format: "$base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict" +
			" `:` type($base) `,` type($mask) `,` type($valueToStore)",
		Operands:   valueDefs{base, indices, mask, one("valueToStore", shapedVector)},
		Attrs:      attrs{alignment},
		Interfaces: storing(ir.Access{MemRef: "base", Indices: "indices", Vector: "valueToStore", Mask: "mask"}),
		Verify:     func(c *ir.Checker, op *ir.Op) { checkMaskedAccess(c, op, "valueToStore", "indices") },
	}, &ir.Def{
		Name:    "vector.gather",
		Summary: "Reads each lane that a mask selects from its own distance after the given element.",
		Format: "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict" +
			" `:` type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)",
		Operands:   append(slices.Clone(scattered), one("pass_thru", sameAs("result"))),
		Results:    valueDefs{one("result", shapedVector)},
		Attrs:      attrs{alignment},
		Interfaces: maskable(scattering(reads("base"), "result"), ir.Maskable{Mask: ir.MaskOf("indices")}),
		Verify: func(c *ir.Checker, op *ir.Op) {
			checkMaskedAccess(c, op, "result", "offsets")
			checkLanesMatch(c, op, "indices", "result")
		},
	}, &ir.Def{
		Name:    "vector.scatter",
		Summary: "Writes each lane that a mask selects at its own distance after the given element.",
		Format: "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict" +
			" `:` type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore) (`->` type($result)^)?",
		Operands:   append(slices.Clone(scattered), one("valueToStore", shapedVector)),
		Results:    valueDefs{optional("result", rankedTensorType)},
		Attrs:      attrs{alignment},
		Interfaces: scattering(writes("base"), "valueToStore"),
		Verify: func(c *ir.Checker, op *ir.Op) {
			checkMaskedAccess(c, op, "valueToStore", "offsets")
			checkLanesMatch(c, op, "indices", "valueToStore")
		},
	}, &ir.Def{
		Name:    "vector.expandload",
		Summary: "Reads as many neighbouring elements as a mask selects lanes, and spreads them over those lanes.",
		Format: "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict" +
			" `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)",
		Operands:   valueDefs{base, indices, fixedMask, one("pass_thru", sameAs("result"))},
		Results:    valueDefs{one("result", shapedVector)},
		Attrs:      attrs{alignment},
		Interfaces: affecting(reads("base")),
		Verify:     func(c *ir.Checker, op *ir.Op) { checkCompressedAccess(c, op, "result") },
	}, &ir.Def{
		Name:    "vector.compressstore",
		Summary: "Writes the lanes that a mask selects to neighbouring elements, leaving no holes.",
		Format: "$base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict" +
			" `:` type($base) `,` type($mask) `,` type($valueToStore)",
		Operands:   valueDefs{base, indices, fixedMask, one("valueToStore", shapedVector)},
		Attrs:      attrs{alignment},
		Interfaces: affecting(writes("base")),
		Verify:     func(c *ir.Checker, op *ir.Op) { checkCompressedAccess(c, op, "valueToStore") },
	}, &ir.Def{
		Name:       "vector.type_cast",
		Summary:    "Views a buffer's last dimensions as those of its elements, which become vectors.",
		Format:     "$memref attr-dict `:` type($memref) `to` type($result)",
		Operands:   valueDefs{one("memref", staticMemRef)},
		Results:    valueDefs{one("result", rankedMemRef)},
		Traits:     ir.Pure,
		Interfaces: viewing(ir.SomeView, "memref"),
		Verify:     verifyTypeCast,
	})
	return ops
}

func checkVectorAccess(c *ir.Checker, op *ir.Op, name string) {
	base, v := op.MemRef("base"), vectorAt(op, name)
	if v.IsScalable() || v.Len() > 1 {
		checkLanesAreNeighbours(c, op, base)
	}
	if ir.Is[*ir.Vector](base.Element) {
		checkInferred(c, op, name, base.Element)
	} else {
		checkElementsMatch(c, op, name, "base")
	}
	if base.Rank() < v.Rank() {
		c.Errorf(op.TypeSpan(name), ir.CodeType, "%s has more dimensions than %s", v, base)
	}
	checkIndices(c, op, "base", "indices")
}

func checkLanesAreNeighbours(c *ir.Checker, op *ir.Op, base *ir.MemRef) {
	if base.Rank() == 0 || ir.Is[ir.DialectAttr](base.Layout) {
		return
	}
	at := op.TypeSpan("base")
	if view, strided := layout.Of(base); !strided {
		c.Errorf(at, CodeUnitStride, "a vector's lanes must be neighbours, but the layout of %s has no strides", base)
	} else if last := view.Strides[base.Rank()-1]; !last.Is(1) {
		c.Errorf(at, CodeUnitStride, "a vector's lanes must be neighbours, but the last stride here is %s, not 1", last)
	}
}

func checkMaskedAccess(c *ir.Checker, op *ir.Op, name, indices string) {
	checkElementsMatch(c, op, name, "base")
	checkIndices(c, op, "base", indices)
	checkLanesMatch(c, op, "mask", name)
}

func checkCompressedAccess(c *ir.Checker, op *ir.Op, name string) {
	checkElementsMatch(c, op, name, "base")
	checkIndices(c, op, "base", "indices")
	if vectorAt(op, "mask").Shape[0] != vectorAt(op, name).Shape[0] { // MLIR compares no other dimension
		checkLanesMatch(c, op, "mask", name)
	}
}

// checkLanesMatch checks that one vector has a lane for each of another's.
func checkLanesMatch(c *ir.Checker, op *ir.Op, name, like string) {
	if got, want := vectorAt(op, name), vectorAt(op, like); !slices.Equal(got.Shape, want.Shape) {
		c.Errorf(op.TypeSpan(name), ir.CodeType, "the %s must have the shape of %s, but is %s",
			source.Quote(name), want, got)
	}
}

func verifyTypeCast(c *ir.Checker, op *ir.Op) {
	from, to := op.MemRef("memref"), op.MemRef("result")
	view, strided := layout.Of(from)
	plain, _ := layout.Of(ir.NewMemRef(from.Shape, from.Element, nil, nil))
	flatShape := func(t *ir.MemRef) []ir.Extent {
		inner, _ := ir.ShapeOf(t.Element)
		return slices.Concat(t.Shape, inner)
	}
	switch at := op.TypeSpan("result"); {
	case !strided || !view.Offset.Is(0) || !slices.Equal(view.Strides, plain.Strides):
		c.Errorf(op.TypeSpan("memref"), ir.CodeType,
			"only a row-major buffer without an offset can be cast, which %s is not", from)
	case !to.IsIdentity():
		c.Errorf(at, ir.CodeType, "the result of this cast has no layout")
	case !ir.MayEqual(ir.NewUnrankedMemRef(ir.I1, from.Space), ir.NewUnrankedMemRef(ir.I1, to.Space)):
		c.Errorf(at, CodeMemorySpace, "this cast keeps the memory space of %s", from)
	case !ir.MayEqual(ir.ElementOf(from.Element), ir.ElementOf(to.Element)):
		c.Errorf(at, ir.CodeType, "this cast keeps the scalars, which are %s, not %s",
			ir.ElementOf(from.Element), ir.ElementOf(to.Element))
	case !slices.Equal(flatShape(from), flatShape(to)):
		c.Errorf(at, ir.CodeType, "the sizes of memref and vector together must stay [%s], but become [%s]",
			ir.Join(flatShape(from)), ir.Join(flatShape(to)))
	}
}

// scattering describes a gather or a scatter of the given vector.
func scattering(effect ir.Effect, vector string) ir.Interfaces {
	move := ir.Move{MemRef: "base", Indices: "offsets", Data: vector, Distances: "indices", Mask: "mask"}
	return ir.Interfaces{Effects: effects{effect}, Moves: []ir.Move{move}}
}
