package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

func affineDialect() Dialect {
	return Dialect{
		Name:     "affine",
		Complete: true,
		Ops: slices.Concat(
			affineOps(),
			affineAccessOps(),
			affineDMAOps(),
			affineLoopOps(),
			affineParallelOps(),
		),
	}
}

func affineOps() (ops defs) {
	ops.addComputations("affine", ir.Def{
		Format:   "$map `` custom<MapInputs>($map, $operands) attr-dict",
		Operands: valueDefs{variadic("operands", indexType)},
		Results:  valueDefs{one("result", indexType)},
		Attrs:    attrs{required("map", affineMapAttr)},
		Traits:   ir.Pure,
		Verify:   verifyExtremum,
	}, computations{
		{"min", ir.AffineMin, "Gives the smallest of an affine map's results."},
		{"max", ir.AffineMax, "Gives the largest of an affine map's results."},
	})
	ops.add(&ir.Def{
		Name:       "affine.apply",
		Summary:    "Computes an index from others by an affine map.",
		Format:     "$map `` custom<MapInputs>($map, $mapOperands) attr-dict",
		Operands:   valueDefs{variadic("mapOperands", indexType)},
		Results:    valueDefs{one("result", indexType)},
		Attrs:      attrs{required("map", affineMapAttr)},
		Traits:     ir.Pure,
		Interfaces: ir.Interfaces{Computes: ir.AffineApply},
		Verify:     verifyApply,
	}, &ir.Def{
		Name:    "affine.delinearize_index",
		Summary: "Splits a row-major position into one index per dimension.",
		Format: "$linear_index `into` custom<Basis>($dynamic_basis, $static_basis) " +
			"attr-dict `:` type($multi_index)",
		Operands:   valueDefs{one("linear_index", indexType), variadic("dynamic_basis", indexType)},
		Results:    valueDefs{variadic("multi_index", indexType)},
		Attrs:      attrs{required("static_basis", i64ArrayAttr)},
		Traits:     ir.Pure,
		Interfaces: ir.Interfaces{Computes: ir.Delinearize},
		Respell:    onVectors,
		Verify:     verifyDelinearize,
	}, &ir.Def{
		Name:    "affine.linearize_index",
		Summary: "Joins one index per dimension into a row-major position.",
		Format: "(`disjoint` $disjoint^)? ` ` `[` $multi_index `]` `by` " +
			"custom<Basis>($dynamic_basis, $static_basis) attr-dict `:` type($linear_index)",
		Operands:   valueDefs{variadic("multi_index", indexType), variadic("dynamic_basis", indexType)},
		Results:    valueDefs{one("linear_index", indexType)},
		Attrs:      attrs{required("static_basis", i64ArrayAttr), maybe("disjoint", unitPropertyAttr)},
		Traits:     ir.Pure | ir.AttrSizedOperandSegments,
		Interfaces: ir.Interfaces{Computes: ir.Linearize},
		Respell:    onVectors,
		Verify:     func(c *ir.Checker, op *ir.Op) { checkBasis(c, op, len(op.Operands("multi_index"))) },
	})
	return ops
}

// unitPropertyAttr is a flag that the generic form may also write as true or false.
var unitPropertyAttr = ir.AttrKind{
	Noun:      unitAttr.Noun,
	Predicate: ir.Any{unitAttr.Predicate, isBool},
	Assemble:  unitAttr.Assemble,
}

func verifyApply(c *ir.Checker, op *ir.Op) {
	m := op.Map("map")
	checkWrittenDims(c, op, "map", m.Dims)
	checkInputCount(c, op, "map", op.Uses, m.Dims, m.Symbols)
	if len(m.Results) != 1 {
		c.Errorf(op.AttrSpan("map"), ir.CodeAttribute, "affine.apply needs a map with one result, not %d",
			len(m.Results))
	}
	// It may compute with any index, as long as it passes off no dimension as a symbol.
	for i := m.Dims; i < len(op.Uses); i++ {
		if roleOf(&op.Uses[i]) == dimRole {
			checkAffineOperands(c, op.Uses[i:i+1], 0)
		}
	}
}

func verifyExtremum(c *ir.Checker, op *ir.Op) {
	m := op.Map("map")
	checkInputCount(c, op, "map", op.Uses, m.Dims, m.Symbols)
	checkHasResults(c, op, "map")
}

func checkHasResults(c *ir.Checker, op *ir.Op, attribute string) {
	if len(op.Map(attribute).Results) == 0 {
		c.Errorf(op.AttrSpan(attribute), ir.CodeAttribute, "this map needs at least one result")
	}
}

func verifyDelinearize(c *ir.Checker, op *ir.Op) {
	checkBasis(c, op, len(op.Results))
	for _, size := range op.Ints("static_basis") {
		if size <= 0 && size != ir.DynamicMarker {
			c.Errorf(op.AttrSpan("static_basis"), ir.CodeAttribute, "each size must be positive, not %d", size)
		}
	}
}

// checkBasis checks that there is a size for each index, except perhaps the outermost.
func checkBasis(c *ir.Checker, op *ir.Op, indices int) {
	if sizes := len(op.Ints("static_basis")); indices != sizes && indices != sizes+1 {
		c.Errorf(op.AttrSpan("static_basis"), CodeIndexCount, "a basis of %s goes with %d or %d indices, not %d",
			source.Count(sizes, "size"), sizes, sizes+1, indices)
	}
	checkHoles(c, op, "dynamic_basis", "static_basis")
}
