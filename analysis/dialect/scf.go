package dialect

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

func init() {
	register(&ir.Def{
		Name:    "scf.for",
		Summary: "Counts from a lower bound up to an upper one, carrying values from trip to trip.",
		Usage:   "%i = %lower to %upper step %step iter_args(%acc = %init) -> (type) { ... }",
		Read:    readFor,
		Operands: ports{
			one("lowerBound", integerOrIndex), one("upperBound", sameAs("lowerBound")), one("step", sameAs("lowerBound")),
			variadic("initArgs", carriedTo("results")),
		},
		Results: ports{variadic("results", anyType)},
		Attrs:   attrs{maybe("unsignedCmp", unitAttr)},
		Regions: []ir.RegionDef{{
			Name: "region", OneBlock: true, Terminator: "scf.yield", Implicit: true,
			Args: func(op *ir.Op) []ir.Type { return ir.UseTypes(op.Uses[2:]) }, // the step stands for the counter
		}},
		Traits: ir.Pure,
		Build:  buildFor,
		Verify: func(c *ir.Checker, op *ir.Op) {
			checkCarried(c, op, op.Operands("initArgs"))
			checkYield(c, op, op.Region("region"), ir.ValueTypes(op.Results))
		},
	}, &ir.Def{
		Name:     "scf.yield",
		Summary:  "Ends a region, and hands values to the op around it.",
		Format:   "attr-dict ($results^ `:` type($results))?",
		Operands: ports{variadic("results", anyType)},
		Traits:   ir.Pure | ir.Terminator,
		Parents:  []string{"scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"},
	})
}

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

func buildFor(b *ir.Builder) {
	if lower := b.Op.Operand("lowerBound"); lower.Type == nil {
		lower.Type = ir.Index
	}
}

// readIterArgs reads "iter_args(%a = %x) -> (T)", if it is there.
func readIterArgs(r *parser.Reader, region, inits string) {
	first := r.Peek()
	if !r.Accept("iter_args") {
		return
	}
	values := r.Assignments(region, inits)
	r.Expect("->")
	if types := r.ResultTypes("results"); types != values {
		r.Failf(r.Since(first), "the loop carries %s, but lists %s", source.Count(values, "value"), source.Count(types, "type"))
	}
}

// carriedTo gives each initial value the type of the result that it becomes.
func carriedTo(results string) ir.Constraint {
	return ir.Constraint{Derive: func(op *ir.Op, i int) ir.Type {
		if group := op.ResultGroup(results); i < len(group) {
			return group[i].Type
		}
		return nil
	}}
}

func checkCarried(c *ir.Checker, op *ir.Op, inits []ir.Use) {
	if len(inits) != len(op.Results) {
		c.Errorf(op.NameSpan(), ir.CodeSignature, "this loop starts with %s but has %s", source.Count(len(inits), "value"), source.Count(len(op.Results), "result"))
	}
}

// checkYield checks what a one-block region of op hands back.
func checkYield(c *ir.Checker, op *ir.Op, region *ir.Region, want []ir.Type) {
	block := region.Entry()
	switch last := block.Last(); {
	case last.Has(ir.Terminator):
		checkPassed(c, last, last.Uses, want, "the "+op.Name()+" around it needs", op.NameSpan())
	case len(want) > 0 && !last.MayHave(ir.Terminator) && !region.Node.Unclosed:
		c.Errorf(op.NameSpan(), ir.CodeSignature, "this region must end by yielding (%s)", ir.Join(want))
	}
}
