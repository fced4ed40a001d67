package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// The linalg ops that have no body in their custom form, but may give their own indexing maps.

func linalgMappedOps() (ops defs) {
	contract := formulaOp("contract",
		"Adds products of the inputs' elements to the output, summing over the loops that the output's map leaves out.",
		2, multiplyAdd, writtenMaps)
	contract.Usage = "indexing_maps = [...] " + contract.Usage
	contract.Attrs = attrs{required("indexing_maps", mapsAttr), castAttr}
	contract.Read = func(r *parser.Reader) {
		if !r.At("indexing_maps") {
			r.Fail("'indexing_maps'")
		}
		readMapsAndOperands(r)
	}
	contract.Verify = verifyLinalgContract

	ops.add(contract, structuredOp(&ir.Def{
		Name:    "linalg.elementwise",
		Summary: "Computes each element of the output by the function that its kind names.",
		Usage: "kind=#linalg.elementwise_kind<add> (indexing_maps = [...])? " +
			"ins(%a, %b : type, type) outs(%out : type)",
		Read: func(r *parser.Reader) {
			r.Expect("kind")
			r.Expect("=")
			r.UntypedAttribute("kind")
			readMapsAndOperands(r)
		},
		Attrs: attrs{required("kind", elementwiseKindAttr()), maybe("indexing_maps", mapsAttr)},
		Verify: func(c *ir.Checker, op *ir.Op) {
			verifyFormulaOp(c, op, elementwiseArity(op), pointwise(op.Keyword("kind")))
		},
	}, ir.LoopNest{
		Maps:  writtenMapsOr(identityMaps),
		Loops: outputRank,
		Implied: func(op *ir.Op) *ir.Region {
			return impliedBody(op, elementwiseArity(op), pointwise(op.Keyword("kind")))
		},
	}))
	return ops
}

func elementwiseKindAttr() ir.AttrKind {
	var kinds []string
	for _, function := range scalarFunctions {
		kinds = append(kinds, function.kind)
	}
	kinds = append(kinds, "select")
	kind := angledAttr("#linalg.elementwise_kind", kinds...)
	kind.Predicate = dialectEnumAttr("#linalg.elementwise_kind", kinds...).Predicate
	kind.Noun = "#linalg.elementwise_kind<...> with one of " + ir.Join(kinds)
	return kind
}

func elementwiseArity(op *ir.Op) int {
	if op.Keyword("kind") == "select" {
		return 3
	}
	return scalarFunctionOf(op.Keyword("kind")).arity
}

func readMapsAndOperands(r *parser.Reader) {
	if r.Accept("indexing_maps") {
		r.Expect("=")
		r.UntypedAttribute("indexing_maps")
	}
	readNamedOp(r)
}

func writtenMapsOr(usual func(*ir.Op) []*ir.AffineMap) func(*ir.Op) []*ir.AffineMap {
	return func(op *ir.Op) []*ir.AffineMap {
		if op.Attr("indexing_maps") == nil {
			return usual(op)
		}
		return writtenMaps(op)
	}
}

// allowOwnMaps lets a matrix product transpose or broadcast its operands.
func allowOwnMaps(def *ir.Def, usual []*ir.AffineMap) {
	def.Attrs = attrs{maybe("indexing_maps", mapsAttr), castAttr}
	def.Read = readMapsAndOperands
	def.LoopNest.Maps = writtenMapsOr(def.LoopNest.Maps)
	def.LoopNest.Loops = func(*ir.Op) int { return usual[0].Dims }
	verify := def.Verify
	def.Verify = func(c *ir.Checker, op *ir.Op) {
		verify(c, op)
		if c.Failed() {
			return
		}
		for i, m := range op.IndexingMaps() {
			if !mayReplace(m, usual[i], i == len(usual)-1) {
				c.Errorf(op.AttrSpan("indexing_maps"), ir.CodeAttribute,
					"%s is no transpose or broadcast of %s, the usual map of %s", m, usual[i], op.Uses[i].Ref())
			}
		}
	}
}

// mayReplace reports whether a matrix product can use a map in place of an operand's usual one.
// Its last loop is the one summed over; of four loops, the first is the batch.
func mayReplace(m, usualMap *ir.AffineMap, isOutput bool) bool {
	dims, usual := pickedDims(m), pickedDims(usualMap)
	summed, isBatched := int64(m.Dims-1), m.Dims == 4
	switch {
	case !isProjectedPermutation(m):
		return false
	case isOutput:
		return !isBatched || slices.Equal(dims, usual)
	case slices.ContainsFunc(dims, func(d int64) bool { return !slices.Contains(usual, d) }):
		return false
	case len(dims) < len(usual): // a broadcast keeps the sum's loop, and the order
		kept := slices.DeleteFunc(usual, func(d int64) bool { return !slices.Contains(dims, d) })
		return slices.Contains(dims, summed) && slices.Equal(dims, kept)
	}
	return !isBatched || dims[0] == 0
}

// isProjectedPermutation reports whether a map gives only plain dimensions, and none twice.
func isProjectedPermutation(m *ir.AffineMap) bool {
	distinct := slices.Compact(slices.Sorted(slices.Values(pickedDims(m))))
	return len(distinct) == len(m.Results)
}

func verifyLinalgContract(c *ir.Checker, op *ir.Op) {
	verifyFormulaOp(c, op, 2, multiplyAdd)
	if c.Failed() {
		return
	}
	at, maps := op.AttrSpan("indexing_maps"), op.IndexingMaps()
	for i, m := range maps {
		if !isProjectedPermutation(m) {
			c.Errorf(at, ir.CodeAttribute, "the map of %s must pick loops, each at most once, but is %s",
				op.Uses[i].Ref(), m)
		}
	}
	summed := 0
	for loop := range int64(op.LoopCount()) {
		indexes := func(operand int) bool { return slices.Contains(pickedDims(maps[operand]), loop) }
		switch {
		case indexes(2):
		case indexes(0) && indexes(1):
			summed++
		default:
			c.Errorf(at, ir.CodeAttribute, "d%d is summed over, so it must index both inputs", loop)
		}
	}
	if summed == 0 {
		c.Errorf(at, ir.CodeAttribute, "a contraction sums over a loop, but the output's map has all %s",
			source.Count(op.LoopCount(), "loop"))
	}
}
