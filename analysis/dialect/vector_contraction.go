package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// The ops that multiply two vectors, and combine the products.

func vectorContractionOps() (ops defs) {
	kind := maybe("kind", combiningKindAttr)
	maps := withItemsSuchAs(listOf("affine maps", ir.IsA[*ir.AffineMap]{}), "affine_map<(m, n, k) -> (m, k)>")
	iterators := listOf(`"parallel" and "reduction"`, ir.OneOf{parallelIterator, reductionIterator})
	ops.add(&ir.Def{
		Name:     "vector.contract",
		Summary:  "Multiplies the lanes that two indexing maps pair up, and sums the products into an accumulator.",
		Usage:    "{indexing_maps = [...], iterator_types = [...]} %lhs, %rhs, %acc : type, type into type",
		Read:     readVectorContract,
		Operands: valueDefs{one("lhs", shapedVector), one("rhs", shapedVector), one("acc", sameAs("result"))},
		Results:  valueDefs{one("result", anyType)},
		Attrs: attrs{
			required("indexing_maps", maps),
			required("iterator_types", withItemsSuchAs(iterators, `"parallel"`, `"reduction"`)),
			kind,
		},
		Traits:     ir.Pure,
		Interfaces: maskedBy(contractionMask{}),
		Build:      buildVectorContract,
		Verify:     verifyVectorContract,
	}, &ir.Def{
		Name:       "vector.outerproduct",
		Summary:    "Multiplies each lane of a vector by a second vector or a scalar, and adds an accumulator.",
		Format:     "$lhs `,` $rhs (`,` $acc^)? attr-dict `:` type($lhs) `,` type($rhs)",
		Operands:   valueDefs{one("lhs", rowVector), one("rhs", anyType), optional("acc", sameAs("result"))},
		Results:    valueDefs{one("result", shapedVector)},
		Attrs:      attrs{kind},
		Traits:     ir.Pure,
		Interfaces: maskedBy(ir.MaskOf("result")),
		Build:      buildOuterProduct,
		Verify:     verifyOuterProduct,
	})
	return ops
}

var (
	parallelIterator  = ir.DialectAttr{Name: "#vector.iterator_type", Body: "parallel"}
	reductionIterator = ir.DialectAttr{Name: "#vector.iterator_type", Body: "reduction"}
)

func readVectorContract(r *parser.Reader) {
	readLoopDictionary(r)
	r.Operand("lhs")
	r.Expect(",")
	r.Operand("rhs")
	r.Expect(",")
	r.Operand("acc")
	r.AttrDict()
	r.Expect(":")
	r.Type("lhs")
	r.Expect(",")
	r.Type("rhs")
	for r.Accept(",") { // MLIR reads more types, and drops them
		r.Type("kind")
	}
	r.Expect("into")
	r.Type("result")
}

// buildVectorContract stores the strings that name the iterators as the generic form does.
func buildVectorContract(b *ir.Builder) {
	list, ok := b.Op.Attr("iterator_types").(*ir.ArrayAttr)
	if !ok {
		return
	}
	items := slices.Clone(list.Items)
	for i, item := range items {
		switch item {
		case ir.StringAttr("parallel"):
			items[i] = parallelIterator
		case ir.StringAttr("reduction"):
			items[i] = reductionIterator
		}
	}
	b.SetAttr("iterator_types", ir.NewArray(items))
}

// Contraction is the loop nest that a vector.contract stands for.
type Contraction struct {
	Space   *ir.Vector // has a dimension for each iterator
	Reduces []bool     // by iterator

	// The iterator that each dimension of an operand follows.
	LHS, RHS, Acc []int
}

// IsMadeOfDotProducts reports whether upstream sums the products first, and adds the accumulator last. It unrolls
// the batch iterators, then the other parallel ones of each factor, until a matrix times a vector or a matrix is left.
func (loops Contraction) IsMadeOfDotProducts() bool {
	reduction := slices.Index(loops.Reduces, true)
	if slices.Contains(loops.Reduces[reduction+1:], true) {
		return false
	}
	isShared := func(d int) bool { return slices.Contains(loops.LHS, d) && slices.Contains(loops.RHS, d) }
	free := slices.DeleteFunc(slices.Concat(loops.LHS, loops.RHS), isShared)
	return len(free) > 0 && free[len(free)-1] < reduction
}

// ContractionOf returns the loops of a vector.contract. ok is false if its maps do not describe any.
func ContractionOf(op *ir.Op) (nest Contraction, ok bool) {
	var c ir.Checker
	nest = contractionLoops(&c, op)
	return nest, !c.Failed()
}

// contractionLoops checks the maps of a contraction, and takes the size of each iterator from the operands.
func contractionLoops(c *ir.Checker, op *ir.Op) (nest Contraction) {
	at, maps := op.AttrSpan("indexing_maps"), op.Attr("indexing_maps").(*ir.ArrayAttr).Items
	if len(maps) != 3 {
		c.Errorf(at, ir.CodeAttribute, "a contraction has an indexing map for each of its 3 operands, not %d",
			len(maps))
		return nest
	}
	for _, iterator := range op.Attr("iterator_types").(*ir.ArrayAttr).Items {
		nest.Reduces = append(nest.Reduces, iterator == reductionIterator)
	}
	count := len(nest.Reduces)
	nest.LHS = followedIterators(c, op, "lhs", maps[0].(*ir.AffineMap), count)
	nest.RHS = followedIterators(c, op, "rhs", maps[1].(*ir.AffineMap), count)
	nest.Acc = followedIterators(c, op, "acc", maps[2].(*ir.AffineMap), count)
	if c.Failed() {
		return nest
	}

	lhs, rhs := vectorAt(op, "lhs"), vectorAt(op, "rhs")
	shape, scalable := make([]int64, count), make([]bool, count)
	for iterator := range count {
		l, r := slices.Index(nest.LHS, iterator), slices.Index(nest.RHS, iterator)
		switch {
		case l < 0 && r < 0:
			c.Errorf(at, ir.CodeAttribute, "neither factor follows d%d, so that iterator has no size", iterator)
			return nest
		case r < 0:
			shape[iterator], scalable[iterator] = lhs.Shape[l], lhs.Scalable[l]
		case l < 0 || lhs.Shape[l] == rhs.Shape[r]:
			shape[iterator], scalable[iterator] = rhs.Shape[r], rhs.Scalable[r]
		default:
			c.Errorf(op.TypeSpan("rhs"), ir.CodeType,
				"d%d runs to %s in dimension %d of %s, but to %s in dimension %d of %s",
				iterator, dimText(lhs, l), l, lhs, dimText(rhs, r), r, rhs)
			return nest
		}
	}
	nest.Space = ir.NewVector(shape, scalable, ir.I1)
	return nest
}

// followedIterators checks the indexing map of an operand, and returns the iterator of each dimension.
func followedIterators(c *ir.Checker, op *ir.Op, operand string, m *ir.AffineMap, count int) (iterators []int) {
	at, t, rank := op.AttrSpan("indexing_maps"), op.TypeOf(operand), 0
	if v, ok := t.(*ir.Vector); ok {
		rank = v.Rank()
	}
	if m.Symbols > 0 || m.Dims != count {
		c.Errorf(at, ir.CodeAttribute, "with %s, each indexing map has %s and no symbols, which %s does not",
			source.Count(count, "iterator"), source.Count(count, "dimension"), m)
	}
	if len(m.Results) != rank {
		c.Errorf(op.TypeSpan(operand), ir.CodeType, "%s has %s, but the map of the %s has %s",
			t, source.Count(rank, "dimension"), source.Quote(operand), source.Count(len(m.Results), "result"))
	}
	for _, e := range m.Results {
		if e.Kind != ir.ExprDim || slices.Contains(iterators, int(e.Value)) {
			c.Errorf(at, ir.CodeAttribute,
				"the results of an indexing map are different dimensions, unlike those of %s", m)
		}
		iterators = append(iterators, int(e.Value))
	}
	return iterators
}

// contractionMask has a lane for each product.
type contractionMask struct{}

func (contractionMask) String() string { return "contraction mask" }

func (contractionMask) Derive(op *ir.Op, _ int) ir.Type {
	if nest, ok := ContractionOf(op); ok {
		return nest.Space
	}
	return nil
}

func verifyVectorContract(c *ir.Checker, op *ir.Op) {
	checkElementsMatch(c, op, "rhs", "lhs")
	if element := vectorAt(op, "lhs").Element; ir.Is[ir.Int](element) && !isSignless(element) {
		c.Errorf(op.TypeSpan("lhs"), ir.CodeType, "a contraction multiplies signless integers, not %s", element)
	}
	nest := contractionLoops(c, op)
	if c.Failed() {
		return
	}
	contracted := 0
	for _, iterator := range nest.LHS {
		if nest.Reduces[iterator] && slices.Contains(nest.RHS, iterator) {
			contracted++
		}
	}
	if contracted == 0 {
		c.Errorf(op.AttrSpan("iterator_types"), ir.CodeAttribute,
			"a contraction needs a reduction that both factors follow")
		return
	}
	checkContractedType(c, op, nest, contracted == len(nest.Reduces))
	element := op.Result().Type
	if v, ok := element.(*ir.Vector); ok {
		element = v.Element
	}
	checkCombiningKind(c, op, element)
}

func checkContractedType(c *ir.Checker, op *ir.Op, nest Contraction, allContracted bool) {
	t, at := op.Result().Type, op.TypeSpan("result")
	switch v, isVector := t.(*ir.Vector); {
	case allContracted && isVector:
		c.Errorf(at, ir.CodeType, "all dimensions are contracted, so the result is a scalar, not %s", t)
	case !allContracted && !isVector:
		c.Errorf(at, ir.CodeType, "not all dimensions are contracted, so the result is a vector, not %s", t)
	case isVector:
		if want := pickDims(nest.Space, nest.Acc); !slices.Equal(v.Shape, want.Shape) { // MLIR compares only the sizes
			checkInferred(c, op, "result", ir.WithElement(want, v.Element))
		}
	}
}

func buildOuterProduct(b *ir.Builder) {
	if ir.Is[*ir.Vector](b.Op.TypeOf("lhs")) {
		b.Op.Result().Type = outerProductType(b.Op)
	}
}

// outerProductType has a dimension for each factor that is a vector.
func outerProductType(op *ir.Op) *ir.Vector {
	lhs := vectorAt(op, "lhs")
	rhs, isVector := op.TypeOf("rhs").(*ir.Vector)
	if !isVector {
		return lhs
	}
	return ir.NewVector(slices.Concat(lhs.Shape, rhs.Shape), slices.Concat(lhs.Scalable, rhs.Scalable), lhs.Element)
}

func verifyOuterProduct(c *ir.Checker, op *ir.Op) {
	checkElementsMatch(c, op, "rhs", "lhs")
	lhs, at := vectorAt(op, "lhs"), op.TypeSpan("rhs")
	switch rhs, isVector := op.TypeOf("rhs").(*ir.Vector); {
	case !isVector:
	case rhs.Rank() != 1:
		c.Errorf(at, ir.CodeType, "the second factor is a scalar or a vector with one dimension, not %s", rhs)
	case lhs.IsScalable() && !rhs.IsScalable():
		c.Errorf(at, ir.CodeType, "%s is scalable, so the second factor must be too, which %s is not", lhs, rhs)
	}
	checkElementsMatch(c, op, "result", "lhs")
	want := outerProductType(op)
	if !slices.Equal(vectorAt(op, "result").Shape, want.Shape) { // MLIR compares only the sizes
		checkInferred(c, op, "result", want)
	}
	checkCombiningKind(c, op, lhs.Element)
}
