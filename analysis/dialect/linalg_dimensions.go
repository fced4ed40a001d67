package dialect

import (
	"fmt"
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// The linalg ops whose maps follow from a list of dimensions, and whose results are not written.

func linalgDimensionOps() (ops defs) {
	passesOn := func(op *ir.Op) *ir.Region { return impliedBody(op, 1, passOn) }
	ops.add(withLoopNest(withInits(&ir.Def{
		Name:     "linalg.map",
		Summary:  "Computes each output element from the inputs' elements at its place, by its body or by one op.",
		Usage:    "ins(%a : type) outs(%out : type) (%x: f32, %y: f32) { ... }",
		Read:     readLinalgMap,
		Operands: valueDefs{variadic("inputs", rankedSource), one("init", rankedSource)},
		Verify:   verifyLinalgMap,
	}), "mapper", ir.LoopNest{Maps: identityMaps, Implied: mapPayload.body}), withLoopNest(withInits(&ir.Def{
		Name:     "linalg.reduce",
		Summary:  "Folds the listed dimensions of each input into its output, by its body or by one op.",
		Usage:    "ins(%a : type) outs(%out : type) dimensions = [...] (%x: f32, %sum: f32) { ... }",
		Read:     readLinalgReduce,
		Operands: valueDefs{variadic("inputs", rankedSource), variadic("inits", rankedSource)},
		Attrs:    attrs{required("dimensions", i64ArrayAttr)},
		Verify:   verifyLinalgReduce,
	}), "combiner", ir.LoopNest{Maps: reduceMaps, Implied: reducePayload.body}), withLoopNest(withInits(&ir.Def{
		Name:     "linalg.transpose",
		Summary:  "Copies the input so that dimension i of the output is dimension permutation[i] of the input.",
		Usage:    "ins(%a : type) outs(%out : type) permutation = [...]",
		Read:     func(r *parser.Reader) { readWithDimensions(r, "input", "init", "permutation") },
		Operands: valueDefs{one("input", rankedSource), one("init", rankedSource)},
		Attrs:    attrs{required("permutation", i64ArrayAttr)},
		Verify:   verifyLinalgTranspose,
	}), "region", ir.LoopNest{Maps: transposeMaps, Implied: passesOn}), withLoopNest(withInits(&ir.Def{
		Name:     "linalg.broadcast",
		Summary:  "Repeats the input along the listed dimensions of the output.",
		Usage:    "ins(%a : type) outs(%out : type) dimensions = [...]",
		Read:     func(r *parser.Reader) { readWithDimensions(r, "input", "init", "dimensions") },
		Operands: valueDefs{one("input", rankedSource), one("init", rankedSource)},
		Attrs:    attrs{required("dimensions", i64ArrayAttr)},
		Verify:   verifyLinalgBroadcast,
	}), "region", ir.LoopNest{Maps: broadcastMaps, Implied: passesOn}))
	return ops
}

// withInits gives an op a result for each output that is a tensor.
func withInits(def *ir.Def) *ir.Def {
	def.Results = valueDefs{variadic("result", rankedTensorType)}
	def.Build = func(b *ir.Builder) { b.SetResults(slices.DeleteFunc(ir.UseTypes(b.Op.Outputs()), ir.IsMemRef)) }
	return def
}

func readWithDimensions(r *parser.Reader, inputs, inits, list string) {
	readInsAndOuts(r, inputs, inits)
	r.Expect(list)
	r.Expect("=")
	i64ArrayAttr.Spelling.Read(r, list)
	r.AttrDict()
}

func readLinalgMap(r *parser.Reader) {
	hasPayload := readPayload(r, "mapper")
	readInsAndOuts(r, "inputs", "init")
	r.AttrDict()
	if !hasPayload {
		readArgumentsAndBody(r, "mapper")
	}
}

func readLinalgReduce(r *parser.Reader) {
	hasPayload := readPayload(r, "combiner")
	readWithDimensions(r, "inputs", "inits", "dimensions")
	if !hasPayload {
		readArgumentsAndBody(r, "combiner")
	}
}

func readArgumentsAndBody(r *parser.Reader, region string) {
	r.List("(", ")", func() {
		r.TypedBinding(region)
		r.AttrDict()
		r.OptionalLocation()
	})
	r.Region(region)
}

// without returns the map that leaves the listed loops out.
func without(loops int, dropped []int64) *ir.AffineMap {
	isDropped := func(loop int) bool { return slices.Contains(dropped, int64(loop)) }
	return projection(loops, slices.DeleteFunc(upTo(loops), isDropped)...)
}

func reduceMaps(op *ir.Op) []*ir.AffineMap {
	loops := len(ir.PointShape(op.TypeOf("inputs")))
	return slices.Concat(
		slices.Repeat([]*ir.AffineMap{identityMap(loops)}, len(op.Inputs())),
		slices.Repeat([]*ir.AffineMap{without(loops, op.Ints("dimensions"))}, len(op.Outputs())),
	)
}

func broadcastMaps(op *ir.Op) []*ir.AffineMap {
	loops := outputRank(op)
	return []*ir.AffineMap{without(loops, op.Ints("dimensions")), identityMap(loops)}
}

func transposeMaps(op *ir.Op) []*ir.AffineMap {
	loops, permutation := outputRank(op), op.Ints("permutation")
	inverse := make([]int, len(permutation))
	for dim := range inverse {
		inverse[dim] = max(slices.Index(permutation, int64(dim)), 0)
	}
	return []*ir.AffineMap{projection(loops, inverse...), identityMap(loops)}
}

// checkDimensionList checks that an attribute lists dimensions of an operand, each at most once.
func checkDimensionList(c *ir.Checker, op *ir.Op, list string, of *ir.Use) {
	rank, dims := len(ir.PointShape(of.Type)), op.Ints(list)
	for i, dim := range dims {
		switch {
		case dim < 0 || dim >= int64(rank):
			c.Errorf(entrySpan(op, list, i), ir.CodeAttribute, "%s has %s, so there is no dimension %d",
				of.Ref(), source.Count(rank, "dimension"), dim)
		case slices.Contains(dims[:i], dim):
			c.Errorf(entrySpan(op, list, i), ir.CodeAttribute, "dimension %d is listed twice", dim)
		}
	}
}

// checkIncreasing checks that an attribute lists integers in increasing order.
func checkIncreasing(c *ir.Checker, op *ir.Op, list string) {
	if dims := op.Ints(list); !slices.IsSorted(dims) {
		c.Errorf(op.AttrSpan(list), ir.CodeAttribute, "the dimensions are listed in increasing order, as [%s]",
			ir.Join(slices.Sorted(slices.Values(dims))))
	}
}

// checkShapeIs checks that an operand has exactly the shape that the reason explains; a '?' matches only a '?'.
func checkShapeIs(c *ir.Checker, operand *ir.Use, want []ir.Extent, reason string) {
	if got := ir.PointShape(operand.Type); !slices.Equal(got, want) {
		at, _ := operand.TypeSpan()
		c.Errorf(at, CodeLoopShape, "%s is [%s], but %s has the shape [%s]",
			reason, ir.Join(want), operand.Ref(), ir.Join(got))
	}
}

// pickedSizes returns the sizes of the listed dimensions.
func pickedSizes(shape []ir.Extent, dims []int64) []ir.Extent {
	sizes := make([]ir.Extent, len(dims))
	for i, dim := range dims {
		sizes[i] = shape[dim]
	}
	return sizes
}

// shapeWithout returns an operand's shape less the listed dimensions, and says so.
func shapeWithout(operand *ir.Use, dropped []int64) (shape []ir.Extent, reason string) {
	full := ir.PointShape(operand.Type)
	reason = fmt.Sprintf("the shape [%s] of %s without the dimensions [%s]",
		ir.Join(full), operand.Ref(), ir.Join(dropped))
	return pickedSizes(full, pickedDims(without(len(full), dropped))), reason
}

func verifyLinalgMap(c *ir.Checker, op *ir.Op) {
	inputs, init := op.Inputs(), op.Operand("init")
	for i := range inputs {
		checkShapeIs(c, &inputs[i], ir.PointShape(init.Type), "the shape of the output")
	}
	if body := op.Regions[0].Entry(); body != nil && len(body.Args) == len(inputs) && !c.Failed() {
		reportMapWithoutInit(c, op, body)
		return
	}
	verifyStructured(c, op)
	mapPayload.check(c, op)
}

// reportMapWithoutInit warns of the body of MLIR 21 and older, which took no element of the output.
func reportMapWithoutInit(c *ir.Checker, op *ir.Op, body *ir.Block) {
	d := c.Outdatedf(op.NameSpan(), "in MLIR 22, the body of linalg.map also takes an element of the output")
	if len(body.Args) == 0 || op.Lookup("%init") != nil || body.Region.Node.Definer("%init") >= 0 {
		return
	}
	if slices.ContainsFunc(body.Args, func(arg ir.Value) bool { return arg.Name() == "%init" }) {
		return
	}
	last, _ := body.Args[len(body.Args)-1].TypeSpan()
	argument := "%init: " + ir.ElementOf(op.TypeOf("init")).String()
	d.Fix("Add "+argument, source.Span{Start: last.End, End: last.End}, ", "+argument)
}

func verifyLinalgReduce(c *ir.Checker, op *ir.Op) {
	inputs, inits := op.Inputs(), op.Outputs()
	if len(inputs) != len(inits) || len(inputs) == 0 {
		c.Errorf(op.NameSpan(), ir.CodeOperandCount, "%s takes an output for each input, but has %s and %s",
			op.Name(), source.Count(len(inputs), "input"), source.Count(len(inits), "output"))
		return
	}
	checkDimensionList(c, op, "dimensions", &inputs[0])
	checkIncreasing(c, op, "dimensions")
	reduced, reason := shapeWithout(&inputs[0], op.Ints("dimensions"))
	for i := range inputs {
		checkShapeIs(c, &inputs[i], ir.PointShape(inputs[0].Type), "the shape of the first input")
		checkShapeIs(c, &inits[i], reduced, reason)
	}
	verifyStructured(c, op)
	reducePayload.check(c, op)
}

func verifyLinalgTranspose(c *ir.Checker, op *ir.Op) {
	input, permutation := op.Operand("input"), op.Ints("permutation")
	shape := ir.PointShape(input.Type)
	checkDimensionList(c, op, "permutation", input)
	if len(permutation) != len(shape) {
		c.Errorf(op.AttrSpan("permutation"), ir.CodeAttribute,
			"the permutation must list each of the input's %s, not %d",
			source.Count(len(shape), "dimension"), len(permutation))
	}
	if c.Failed() {
		return
	}
	reason := "the shape [" + ir.Join(shape) + "] of " + input.Ref() + " in the order [" + ir.Join(permutation) + "]"
	checkShapeIs(c, op.Operand("init"), pickedSizes(shape, permutation), reason)
	verifyFormulaOp(c, op, 1, passOn)
}

func verifyLinalgBroadcast(c *ir.Checker, op *ir.Op) {
	init := op.Operand("init")
	checkDimensionList(c, op, "dimensions", init)
	kept, reason := shapeWithout(init, op.Ints("dimensions"))
	checkShapeIs(c, op.Operand("input"), kept, reason)
	verifyFormulaOp(c, op, 1, passOn)
}
