package dialect

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

func affineParallelOps() (ops defs) {
	ops.add(&ir.Def{
		Name:     "affine.parallel",
		Summary:  "Runs a nest of affine loops whose trips may happen in any order, and reduces what they yield.",
		Usage:    `(%i) = (0) to (symbol(%n)) (step (1))? (reduce ("addf") -> type)? { ... }`,
		Read:     readAffineParallel,
		Operands: valueDefs{variadic("mapOperands", indexType)},
		Results:  valueDefs{variadic("results", anyType)},
		Attrs: attrs{
			required("lowerBoundsMap", affineMapAttr), required("lowerBoundsGroups", integerElementsAttr),
			required("upperBoundsMap", affineMapAttr), required("upperBoundsGroups", integerElementsAttr),
			required("steps", i64ListAttr), required("reductions", i64ListAttr),
		},
		Regions:    loopBody("affine.yield", func(op *ir.Op) []ir.Type { return indexTypes(len(op.Ints("steps"))) }),
		Traits:     ir.Pure,
		Interfaces: ir.Interfaces{Loop: &ir.Loop{Affine: parallelLoops, Parallel: true}},
		Build:      buildAffineParallel,
		Verify:     verifyAffineParallel,
	})
	return ops
}

// reductionKinds are stored by their position.
var reductionKinds = []string{
	"addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
	"minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori",
}

var formerReductionKinds = map[string]string{"maxf": "maximumf", "minf": "minimumf"}

// parallelLoops returns the loops of a valid affine.parallel, outermost first.
func parallelLoops(op *ir.Op) []ir.AffineLoop {
	split := op.Map("lowerBoundsMap").Inputs()
	lower, upper := groupedBounds(op, "lower", op.Uses[:split]), groupedBounds(op, "upper", op.Uses[split:])
	loops := make([]ir.AffineLoop, len(lower))
	for i, step := range op.Ints("steps") {
		loops[i] = ir.AffineLoop{Lower: lower[i], Upper: upper[i], Step: step}
	}
	return loops
}

func groupedBounds(op *ir.Op, side string, operands []ir.Use) (bounds []ir.AffineBound) {
	all := op.Map(side + "BoundsMap")
	rest := all.Results
	for _, size := range elementInts(op.Attr(side + "BoundsGroups")) {
		own := &ir.AffineMap{Dims: all.Dims, Symbols: all.Symbols, Results: rest[:size]}
		bounds = append(bounds, ir.AffineBound{Map: own, Operands: operands})
		rest = rest[size:]
	}
	return bounds
}

// AffineReductions returns how each result of a valid affine.parallel is reduced, as in "addf".
func AffineReductions(op *ir.Op) (kinds []string) {
	for _, n := range op.Ints("reductions") {
		kinds = append(kinds, reductionKinds[n])
	}
	return kinds
}

func readAffineParallel(r *parser.Reader) {
	loops := readInductionVariables(r)
	r.Expect("=")
	readPerLoop(r, loops, func() int { return readGroupedBounds(r, "lower", "max") })
	r.Expect("to")
	readPerLoop(r, loops, func() int { return readGroupedBounds(r, "upper", "min") })
	if r.Accept("step") {
		steps := spellMap(r)
		readPerLoop(r, loops, func() int { return r.List("(", ")", steps.expression) })
		steps.record("steps", "mapOperands")
	} else {
		r.Imply(parser.Attribute, "steps", "["+ir.Join(slices.Repeat([]int{1}, loops))+"]")
	}
	if r.Accept("reduce") {
		r.List("(", ")", func() {
			if r.Peek().Kind != lex.String {
				r.Fail(`a kind of reduction in quotes, such as "addf"`)
			}
			r.Take(parser.Keyword, "reductions")
		})
	}
	readArrow(r)
	r.Region("region")
	r.AttrDict()
}

// readGroupedBounds reads (%a, max(%b, 0)) as one map, and the number of its results that go to each loop.
func readGroupedBounds(r *parser.Reader, side, combiner string) int {
	var sizes []int
	m := spellMap(r)
	r.List("(", ")", func() {
		clear(m.isSymbol)
		size := 1
		if r.Accept(combiner) {
			size = r.List("(", ")", m.expression)
		} else {
			m.expression()
		}
		sizes = append(sizes, size)
	})
	m.record(side+"BoundsMap", "mapOperands")
	groups := fmt.Sprintf("dense<[%s]> : tensor<%dxi32>", ir.Join(sizes), len(sizes))
	r.Imply(parser.Attribute, side+"BoundsGroups", groups)
	return len(sizes)
}

func buildAffineParallel(b *ir.Builder) {
	op := b.Op
	if written := op.Map("steps"); written != nil {
		var steps []ir.Attr
		for _, step := range written.Results {
			if step.Kind != ir.ExprConst {
				b.Errorf(op.SpanOf("steps"), CodeStep, "the steps of affine.parallel must be constants")
			}
			steps = append(steps, ir.IntAttr{Value: step.Value, Type: ir.I64})
		}
		b.SetAttr("steps", ir.NewArray(steps))
	}
	var kinds []ir.Attr
	for piece, span := range piecesOf(op, parser.Keyword, "reductions") {
		word := strings.Trim(piece.Text, `"`)
		if present, ok := formerReductionKinds[word]; ok {
			word = present
		}
		if !slices.Contains(reductionKinds, word) {
			b.Errorf(span, ir.CodeAttribute, "a reduction is one of %s, not %s",
				strings.Join(reductionKinds, ", "), source.Quote(word))
		}
		kinds = append(kinds, ir.IntAttr{Value: int64(slices.Index(reductionKinds, word)), Type: ir.I64})
	}
	b.SetAttr("reductions", ir.NewArray(kinds))
}

func verifyAffineParallel(c *ir.Checker, op *ir.Op) {
	split := min(op.Map("lowerBoundsMap").Inputs(), len(op.Uses))
	checkGroupedBounds(c, op, "lower", op.Uses[:split])
	checkGroupedBounds(c, op, "upper", op.Uses[split:])
	checkReductions(c, op)
	checkYield(c, op, op.Region("region"), ir.ValueTypes(op.Results))
	for piece, span := range piecesOf(op, parser.Keyword, "reductions") {
		if present, ok := formerReductionKinds[strings.Trim(piece.Text, `"`)]; ok {
			c.Outdatedf(span, "MLIR 22 calls this reduction %s", present).
				Fix("Write "+present, span, strconv.Quote(present))
		}
	}
}

func checkGroupedBounds(c *ir.Checker, op *ir.Op, side string, operands []ir.Use) {
	groups := op.Attr(side + "BoundsGroups")
	loops, results := len(op.Ints("steps")), len(op.Map(side+"BoundsMap").Results)
	sharesOut := func(sizes []int64) bool { return isPartition(sizes, results) && !slices.Contains(sizes, 0) }
	if elementCount(groups) != int64(loops) || !sharesOut(elementInts(groups)) {
		c.Errorf(op.AttrSpan(side+"BoundsMap"), ir.CodeAttribute, "each of %s needs one or more of the %s",
			source.Count(loops, "loop"), source.Count(results, side+" bound"))
	}
	checkMapInputs(c, op, side+"BoundsMap", operands)
}

func checkReductions(c *ir.Checker, op *ir.Op) {
	kinds, at := op.Ints("reductions"), op.AttrSpan("reductions")
	if len(kinds) != len(op.Results) {
		c.Errorf(at, ir.CodeAttribute, "each result needs a reduction, but there are %s for %s",
			source.Count(len(kinds), "reduction"), source.Count(len(op.Results), "result"))
		return
	}
	for i, n := range kinds {
		if n < 0 || n >= int64(len(reductionKinds)) {
			c.Errorf(at, ir.CodeAttribute, "%d is no kind of reduction", n)
		} else if t := op.Results[i].Type; !reduces(reductionKinds[n], t) {
			c.Errorf(at, ir.CodeType, "%s cannot reduce values of type %s", reductionKinds[n], t)
		}
	}
}

func reduces(kind string, t ir.Type) bool {
	n, isInt := t.(ir.Int)
	switch {
	case kind == "assign" || ir.Is[ir.DialectType](t):
		return true
	case strings.HasSuffix(kind, "f"):
		return ir.Is[ir.Float](t)
	case strings.HasSuffix(kind, "s"):
		return isInt && n.Sign == ir.Signed
	case strings.HasSuffix(kind, "u"):
		return isInt && n.Sign == ir.Unsigned
	}
	return isInt
}
