package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
)

func scfDialect() Dialect {
	return Dialect{
		Name:     "scf",
		Complete: true,
		Ops: slices.Concat(
			scfOps(),
			scfChoiceOps(),
			scfParallelOps(),
			scfForallOps(),
		),
	}
}

func scfOps() (ops defs) {
	ops.add(&ir.Def{
		Name:    "scf.for",
		Summary: "Counts from a lower bound up to an upper one, carrying values from trip to trip.",
		Usage:   "%i = %lower to %upper step %step (iter_args(%acc = %init) -> (type))? { ... }",
		Read:    readFor,
		Operands: valueDefs{
			one("lowerBound", integerOrIndex), one("upperBound", sameAs("lowerBound")),
			one("step", sameAs("lowerBound")),
			variadic("initArgs", carriedType),
		},
		Results: valueDefs{variadic("results", anyType)},
		Attrs:   attrs{maybe("unsignedCmp", unitAttr)},
		Regions: loopBody("scf.yield", forArgTypes),
		Traits:  ir.Pure,
		Interfaces: ir.Interfaces{Loop: &ir.Loop{
			Lower:    ir.List{Operands: "lowerBound"},
			Upper:    ir.List{Operands: "upperBound"},
			Step:     ir.List{Operands: "step"},
			Inits:    "initArgs",
			Unsigned: "unsignedCmp",
		}},
		Build: func(b *ir.Builder) { defaultType(b.Op.Operand("lowerBound"), ir.Index) },
		Verify: func(c *ir.Checker, op *ir.Op) {
			checkCarried(c, op, op.Operands("initArgs"))
			checkYield(c, op, op.Region("region"), ir.ValueTypes(op.Results))
		},
	}, &ir.Def{
		Name:     "scf.while",
		Summary:  "Runs its first region, and then its second and the first again, until the first says to stop.",
		Usage:    "(%arg = %init) : (type) -> type { ... } do { ... }",
		Read:     readWhile,
		Operands: valueDefs{variadic("inits", anyType)},
		Results:  valueDefs{variadic("results", anyType)},
		Regions: []ir.RegionDef{
			{Name: "before", OneBlock: true, Terminator: "scf.condition", Args: operandTypes},
			{Name: "after", OneBlock: true, Terminator: "scf.yield", Args: resultTypes},
		},
		Traits:     ir.Pure | ir.SharesStack,
		Interfaces: ir.Interfaces{Control: ir.While},
		Verify:     func(c *ir.Checker, op *ir.Op) { checkYield(c, op, op.Region("after"), ir.UseTypes(op.Uses)) },
	}, &ir.Def{
		Name:       "scf.condition",
		Summary:    "Hands values to the body of an scf.while if the condition holds, and else makes them its results.",
		Format:     "`(` $condition `)` attr-dict ($args^ `:` type($args))?",
		Operands:   valueDefs{one("condition", boolType), variadic("args", anyType)},
		Traits:     ir.Pure | ir.Terminator,
		Parents:    []string{"scf.while"},
		Interfaces: ir.Interfaces{Control: ir.Condition},
		Verify: func(c *ir.Checker, op *ir.Op) {
			if loop := op.Parent(); loop.Def != nil && op.Block.Region == loop.Region("before") {
				checkYielded(c, op, op.Operands("args"), ir.ValueTypes(loop.Results))
			}
		},
	}, &ir.Def{
		Name:     "scf.yield",
		Summary:  "Ends a region, and hands values to the op around it.",
		Format:   "attr-dict ($results^ `:` type($results))?",
		Operands: valueDefs{variadic("results", anyType)},
		Traits:   ir.Pure | ir.Terminator | ir.YieldLike,
		Parents:  []string{"scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"},
		Respell:  respellYield,
	})
	return ops
}

func scfChoiceOps() (ops defs) {
	ops.add(&ir.Def{
		Name:    "scf.if",
		Summary: "Runs its first region if the condition holds, and else its second.",
		Usage:   "%condition (-> (type))? { ... } (else { ... })?",
		Read: func(r *parser.Reader) {
			r.Operand("condition")
			readThenAndElse(r)
		},
		Operands:   valueDefs{one("condition", boolType)},
		Results:    valueDefs{variadic("results", anyType)},
		Regions:    thenAndElse("scf.yield"),
		Traits:     ir.Pure | ir.SharesStack,
		Interfaces: ir.Interfaces{Control: ir.If},
		Verify:     checkAlternatives,
	}, &ir.Def{
		Name:     "scf.index_switch",
		Summary:  "Runs the region that is listed for an index's value.",
		Usage:    "%index (-> type)? case 1 { ... } default { ... }",
		Read:     readIndexSwitch,
		Operands: valueDefs{one("arg", indexType)},
		Results:  valueDefs{variadic("results", anyType)},
		Attrs:    attrs{required("cases", i64ArrayAttr)},
		Regions: []ir.RegionDef{
			{Name: "defaultRegion", OneBlock: true, Terminator: "scf.yield", Implicit: true, Args: noArguments},
			{Name: "caseRegions", OneBlock: true, Terminator: "scf.yield", Arity: parser.Variadic, Args: noArguments},
		},
		Traits:     ir.Pure | ir.SharesStack,
		Interfaces: ir.Interfaces{Control: ir.Switch},
		Verify:     verifyIndexSwitch,
	}, &ir.Def{
		Name:    "scf.execute_region",
		Summary: "Runs its region once. The region may have several blocks.",
		Usage:   "(-> type)? { ... }",
		Read: func(r *parser.Reader) {
			readArrow(r)
			r.Flag("no_inline", "no_inline")
			r.Region("region")
			r.AttrDict()
		},
		Results:    valueDefs{variadic("results", anyType)},
		Attrs:      attrs{maybe("no_inline", unitAttr)},
		Regions:    []ir.RegionDef{{Name: "region", Args: noArguments}},
		Traits:     ir.Pure | ir.SharesStack,
		Interfaces: ir.Interfaces{Control: ir.Once},
		Verify: func(c *ir.Checker, op *ir.Op) {
			for _, block := range op.Region("region").Blocks {
				if block.Last().Is("scf.yield") {
					checkBlockYield(c, block, op.Def.RegionDef(0), ir.ValueTypes(op.Results))
				}
			}
		},
	})
	return ops
}

// forArgTypes gives the induction variable the type of the step, which the initial values follow.
func forArgTypes(op *ir.Op) []ir.Type { return ir.UseTypes(op.Uses[2:]) }

func operandTypes(op *ir.Op) []ir.Type { return ir.UseTypes(op.Uses) }
func resultTypes(op *ir.Op) []ir.Type  { return ir.ValueTypes(op.Results) }

func readFor(r *parser.Reader) {
	r.Flag("unsignedCmp", "unsigned")
	r.Binding("region")
	r.Expect("=")
	r.Operand("lowerBound")
	r.Expect("to")
	r.Operand("upperBound")
	r.Expect("step")
	r.Operand("step")
	readIterArgs(r, "region", "initArgs")
	if r.Accept(":") {
		r.Type("lowerBound")
	}
	r.Region("region")
	r.AttrDict()
}

func readWhile(r *parser.Reader) {
	if r.At("(") {
		r.Assignments("before", "inits")
	}
	r.Expect(":")
	r.FunctionalType("inits", "results")
	r.Region("before")
	r.Expect("do")
	r.Region("after")
	r.KeywordAttrDict()
}

func readIndexSwitch(r *parser.Reader) {
	r.Operand("arg")
	r.AttrDict()
	if r.Accept("->") {
		r.Types("results")
	}
	for r.Accept("case") {
		r.Integer("cases")
		r.Region("caseRegions")
	}
	r.Expect("default")
	r.Region("defaultRegion")
}

func verifyIndexSwitch(c *ir.Checker, op *ir.Op) {
	cases, spans := op.Ints("cases"), op.Spans("cases")
	if regions := len(op.Regions) - 1; len(cases) != regions {
		c.Errorf(op.AttrSpan("cases"), ir.CodeAttribute,
			"each of the %d case regions needs one value, but there are %d", regions, len(cases))
	}
	seen := map[int64]bool{}
	for i, n := range cases {
		if seen[n] {
			at := op.AttrSpan("cases")
			if len(spans) == len(cases) {
				at = spans[i]
			}
			c.Errorf(at, ir.CodeAttribute, "case %d is listed twice", n)
			return
		}
		seen[n] = true
	}
	checkAlternatives(c, op)
}
