package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

func scfParallelOps() (ops defs) {
	ops.add(&ir.Def{
		Name:    "scf.parallel",
		Summary: "Runs a nest of loops whose trips may happen in any order, and reduces what they give.",
		Usage:   "(%i) = (%lower) to (%upper) step (%step) (init (%init) -> type)? { ... }",
		Read:    readParallel,
		Operands: valueDefs{
			variadic("lowerBound", indexType), variadic("upperBound", indexType), variadic("step", indexType),
			variadic("initVals", carriedType),
		},
		Results: valueDefs{variadic("results", anyType)},
		Regions: loopBody("scf.reduce", func(op *ir.Op) []ir.Type { return indexTypes(len(op.Operands("step"))) }),
		Traits:  ir.Pure | ir.AttrSizedOperandSegments,
		Interfaces: ir.Interfaces{Loop: &ir.Loop{
			Lower:    ir.List{Operands: "lowerBound"},
			Upper:    ir.List{Operands: "upperBound"},
			Step:     ir.List{Operands: "step"},
			Parallel: true,
		}},
		Verify: verifyParallel,
	}, &ir.Def{
		Name:     "scf.reduce",
		Summary:  "Ends a trip of an scf.parallel. Each region says how two values for one result combine.",
		Usage:    "``(%value : type) { ^bb0(%a: type, %b: type): ... }",
		Read:     readReduce,
		Operands: valueDefs{variadic("operands", anyType)},
		Regions: []ir.RegionDef{{
			Name: "reductions", Arity: parser.Variadic, OneBlock: true, Terminator: "scf.reduce.return",
		}},
		Traits:  ir.Pure | ir.Terminator,
		Parents: []string{"scf.parallel"},
		Respell: respellReduce,
		Verify:  verifyReduce,
	}, &ir.Def{
		Name:     "scf.reduce.return",
		Summary:  "Gives the combination of a reduction's two values.",
		Format:   "$result attr-dict `:` type($result)",
		Operands: valueDefs{one("result", anyType)},
		Traits:   ir.Pure | ir.Terminator,
		Parents:  []string{"scf.reduce"},
	})
	return ops
}

func scfForallOps() (ops defs) {
	ops.add(&ir.Def{
		Name:     "scf.forall",
		Formerly: []string{"scf.foreach_thread"},
		Summary:  "Runs its region once per thread of a grid. The threads may fill parts of shared tensors.",
		Usage:    "(%i) in (%count) (shared_outs(%out = %tensor) -> (type))? { ... }",
		Read:     readForall,
		Operands: valueDefs{
			variadic("dynamicLowerBound", indexType), variadic("dynamicUpperBound", indexType),
			variadic("dynamicStep", indexType),
			variadic("outputs", derived(rankedTensorType, carriedType.Derivation)),
		},
		Results: valueDefs{variadic("results", anyType)},
		Attrs: attrs{
			required("staticLowerBound", i64ArrayAttr), required("staticUpperBound", i64ArrayAttr),
			required("staticStep", i64ArrayAttr),
			maybe("mapping", arrayAttr),
		},
		Regions: loopBody("scf.forall.in_parallel", func(op *ir.Op) []ir.Type {
			return append(indexTypes(len(op.Ints("staticLowerBound"))), ir.UseTypes(op.Operands("outputs"))...)
		}),
		Traits: ir.Pure | ir.AttrSizedOperandSegments,
		Interfaces: ir.Interfaces{Loop: &ir.Loop{
			Lower:    ir.List{Operands: "dynamicLowerBound", Static: "staticLowerBound"},
			Upper:    ir.List{Operands: "dynamicUpperBound", Static: "staticUpperBound"},
			Step:     ir.List{Operands: "dynamicStep", Static: "staticStep"},
			Parallel: true,
		}},
		Verify: verifyForall,
	}, &ir.Def{
		Name:     "scf.forall.in_parallel",
		Formerly: []string{"scf.foreach_thread.perform_concurrently"},
		Summary:  "Ends a thread of an scf.forall, and lists its writes to the shared tensors.",
		Format:   "$region attr-dict",
		Regions:  []ir.RegionDef{{Name: "region", OneBlock: true}},
		Traits:   ir.Pure | ir.Terminator | ir.Graph,
		Parents:  []string{"scf.forall"},
		Verify:   verifyInParallel,
	})
	return ops
}

func verifyInParallel(c *ir.Checker, op *ir.Op) {
	for inner := range op.Region("region").Ops() {
		if inner.IsBuiltin() && !mayCombineInParallel(inner) {
			c.Errorf(inner.NameSpan(), ir.CodePlacement,
				"%s holds only writes such as tensor.parallel_insert_slice, not %s", op.Name(), inner.Name())
		}
	}
}

// mayCombineInParallel reports whether an op may be a write to a shared tensor, which gives no result.
func mayCombineInParallel(op *ir.Op) bool {
	takesTensor := slices.ContainsFunc(ir.UseTypes(op.Uses), typeIs[*ir.Tensor])
	return takesTensor && len(op.Results) == 0
}

func readParallel(r *parser.Reader) {
	loops := readInductionVariables(r)
	for _, part := range [][2]string{{"=", "lowerBound"}, {"to", "upperBound"}, {"step", "step"}} {
		r.Expect(part[0])
		readPerLoop(r, loops, func() int { return r.OperandList("(", ")", part[1]) })
	}
	if r.Accept("init") {
		r.OperandList("(", ")", "initVals")
	}
	readArrow(r)
	r.Region("region")
	r.AttrDict()
}

func verifyParallel(c *ir.Checker, op *ir.Op) {
	steps := op.Operands("step")
	if len(steps) == 0 {
		c.Errorf(op.NameSpan(), ir.CodeOperandCount, "scf.parallel needs at least one induction variable")
	}
	for i := range steps {
		if n, ok := steps[i].Value().ConstantInt(); ok && n <= 0 {
			c.Errorf(steps[i].Span(), CodeStep, "a step must be positive, but %s is %d", steps[i].Ref(), n)
		}
	}
	checkCarried(c, op, op.Operands("initVals"))
	checkYield(c, op, op.Region("region"), ir.ValueTypes(op.Results))
}

// CodeStep marks a loop whose step is not positive.
const CodeStep source.Code = "step"

func readReduce(r *parser.Reader) {
	if r.Accept("(") {
		values := r.Operands("operands")
		closedEarly := values == 1 && r.Flag("operands", ")") // as up to MLIR 17
		r.Expect(":")
		r.Types("operands")
		if !closedEarly {
			r.Expect(")")
		}
	}
	for more := r.At("{"); more; more = r.Accept(",") {
		r.Region("reductions")
	}
	r.AttrDict()
}

func verifyReduce(c *ir.Checker, op *ir.Op) {
	if len(op.Regions) != len(op.Uses) {
		c.Errorf(op.NameSpan(), ir.CodeRegion, "each value needs a region that reduces it, but there are %s for %s",
			source.Count(len(op.Regions), "region"), source.Count(len(op.Uses), "value"))
		return
	}
	for i, region := range op.Regions {
		t := op.Uses[i].Type
		if args := ir.ValueTypes(region.Entry().Args); !ir.MayEqualAll(args, []ir.Type{t, t}) {
			c.Errorf(op.Uses[i].Span(), ir.CodeSignature, "the region that reduces %s must take (%s, %s), not (%s)",
				op.Uses[i].Ref(), t, t, ir.Join(args))
		}
		checkYield(c, op, region, []ir.Type{t})
	}
}

func readForall(r *parser.Reader) {
	loops := readInductionVariables(r)
	list := func(name string) {
		readPerLoop(r, loops, func() int { return r.MixedList("(", ")", "dynamic"+name, "static"+name) })
	}
	if r.Accept("in") {
		list("UpperBound")
		for range loops {
			r.Imply(parser.Integer, "staticLowerBound", "0")
			r.Imply(parser.Integer, "staticStep", "1")
		}
	} else {
		r.Expect("=")
		list("LowerBound")
		r.Expect("to")
		list("UpperBound")
		r.Expect("step")
		list("Step")
	}
	if r.Accept("shared_outs") {
		r.Assignments("region", "outputs")
		readArrow(r)
	}
	r.Region("region")
	r.AttrDict()
}

func verifyForall(c *ir.Checker, op *ir.Op) {
	checkCarried(c, op, op.Operands("outputs"))
	loops := len(op.Ints("staticLowerBound"))
	for _, name := range []string{"LowerBound", "UpperBound", "Step"} {
		if entries := len(op.Ints("static" + name)); entries != loops {
			c.Errorf(op.AttrSpan("static"+name), ir.CodeAttribute, "this list has %s for %s",
				source.Count(entries, "entry"), source.Count(loops, "loop"))
		}
		checkHoles(c, op, "dynamic"+name, "static"+name)
	}
	if mapping, ok := op.Attr("mapping").(*ir.ArrayAttr); ok && len(mapping.Items) > 0 {
		checkMapping(c, op, mapping.Items, loops)
	}
}

var mappingAxes = []string{"#gpu.block", "#gpu.warpgroup", "#gpu.warp", "#gpu.thread", "#gpu.lane"}

func checkMapping(c *ir.Checker, op *ir.Op, items []ir.Attr, loops int) {
	// An attribute of another dialect may be a mask, which stands for no loop.
	axes, masks := 0, 0
	for _, item := range items {
		switch attr, ok := item.(ir.DialectAttr); {
		case !ok:
			c.Errorf(op.AttrSpan("mapping"), ir.CodeAttribute,
				"a mapping lists attributes such as #gpu.thread<x>, not %s", item)
		case slices.Contains(mappingAxes, attr.Name):
			axes++
		default:
			masks++
		}
	}
	if loops < axes || loops > axes+masks {
		c.Errorf(op.AttrSpan("mapping"), ir.CodeAttribute, "the mapping has %s for %s",
			source.Count(len(items), "entry"), source.Count(loops, "loop"))
	}
}
