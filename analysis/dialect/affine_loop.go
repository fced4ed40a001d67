package dialect

import (
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
)

func affineLoopOps() (ops defs) {
	ops.add(&ir.Def{
		Name:    "affine.for",
		Summary: "Counts by a constant step between affine bounds, carrying values from trip to trip.",
		Usage:   "%i = 0 to %upper (step 1)? (iter_args(%acc = %init) -> (type))? { ... }",
		Read:    readAffineFor,
		Operands: valueDefs{
			variadic("lowerBoundOperands", indexType), variadic("upperBoundOperands", indexType),
			variadic("inits", carriedType),
		},
		Results: valueDefs{variadic("results", anyType)},
		Attrs: attrs{
			required("lowerBoundMap", affineMapAttr), required("upperBoundMap", affineMapAttr),
			required("step", indexAttr),
		},
		Regions:    loopBody("affine.yield", affineForArgTypes),
		Traits:     ir.Pure | ir.AttrSizedOperandSegments,
		Interfaces: ir.Interfaces{Loop: &ir.Loop{Affine: forLoop, Inits: "inits"}},
		Respell:    respellAffineFor,
		Build:      buildAffineFor,
		Verify:     verifyAffineFor,
	}, &ir.Def{
		Name:    "affine.if",
		Summary: "Runs its first region if the indices are in an affine set, and else its second.",
		Usage:   "#set(%dim)[%symbol] (-> (type))? { ... } (else { ... })?",
		Read: func(r *parser.Reader) {
			r.UntypedAttribute("condition")
			readMapInputs(r, "condition", "operands")
			readThenAndElse(r)
		},
		Operands:   valueDefs{variadic("operands", indexType)},
		Results:    valueDefs{variadic("results", anyType)},
		Attrs:      attrs{required("condition", untypedAttr("an affine set", ir.IsA[*ir.IntegerSet]{}))},
		Regions:    thenAndElse("affine.yield"),
		Traits:     ir.Pure | ir.SharesStack,
		Interfaces: ir.Interfaces{Control: ir.IfInSet},
		Verify:     verifyAffineIf,
	}, &ir.Def{
		Name:     "affine.yield",
		Summary:  "Ends a region, and hands values to the affine op around it.",
		Format:   "attr-dict ($operands^ `:` type($operands))?",
		Operands: valueDefs{variadic("operands", anyType)},
		Traits:   ir.Pure | ir.Terminator | ir.YieldLike,
		Parents:  []string{"affine.for", "affine.if", "affine.parallel"},
	})
	return ops
}

func affineForArgTypes(op *ir.Op) []ir.Type {
	return append(indexTypes(1), ir.UseTypes(op.Operands("inits"))...)
}

func forLoop(op *ir.Op) []ir.AffineLoop {
	step, _ := op.Int("step")
	return []ir.AffineLoop{{
		Lower: ir.AffineBound{Map: op.Map("lowerBoundMap"), Operands: op.Operands("lowerBoundOperands")},
		Upper: ir.AffineBound{Map: op.Map("upperBoundMap"), Operands: op.Operands("upperBoundOperands")},
		Step:  step,
	}}
}

// bound names the parts of one bound of an affine.for.
type bound struct{ attribute, operands, combiner string }

var forBounds = [2]bound{{"lowerBoundMap", "lowerBoundOperands", "max"}, {"upperBoundMap", "upperBoundOperands", "min"}}

func readAffineFor(r *parser.Reader) {
	r.Binding("region")
	r.OptionalLocation()
	r.Expect("=")
	forBounds[0].read(r)
	r.Expect("to")
	forBounds[1].read(r)
	if r.Accept("step") {
		r.Integer("step")
	} else {
		r.Imply(parser.Integer, "step", "1")
	}
	readIterArgs(r, "region", "inits")
	r.Region("region")
	r.AttrDict()
}

func (b bound) read(r *parser.Reader) {
	r.Flag(b.attribute, b.combiner)
	switch first := r.Peek(); {
	case r.AtValue():
		r.Operand(b.operands)
		r.Imply(parser.Attribute, b.attribute, "affine_map<()[s0] -> (s0)>")
	case r.AtInteger():
		r.UntypedAttribute(b.attribute)
	case first.Kind == lex.Hash || r.At("affine_map"):
		r.UntypedAttribute(b.attribute)
		if r.At("(") || first.Kind != lex.Hash {
			readMapInputs(r, b.attribute, b.operands)
		}
	default:
		r.Fail("an integer, a value or an affine map")
	}
}

func buildAffineFor(b *ir.Builder) {
	for _, bound := range forBounds {
		if n, ok := b.Op.Int(bound.attribute); ok {
			b.SetAttr(bound.attribute, &ir.AffineMap{Results: []*ir.Expr{ir.Const(n)}})
		}
	}
}

func verifyAffineFor(c *ir.Checker, op *ir.Op) {
	for _, b := range forBounds {
		b.check(c, op)
	}
	if step, _ := op.Int("step"); step < 0 && op.Node.Form == parser.Custom {
		c.Errorf(op.AttrSpan("step"), CodeStep, "a step must be positive, not %d", step)
	}
	checkCarried(c, op, op.Operands("inits"))
	checkYield(c, op, op.Region("region"), ir.ValueTypes(op.Results))
}

func (b bound) check(c *ir.Checker, op *ir.Op) {
	m := op.Map(b.attribute)
	checkWrittenDims(c, op, b.attribute, m.Dims)
	checkMapInputs(c, op, b.attribute, op.Operands(b.operands))
	checkHasResults(c, op, b.attribute)
	if len(m.Results) > 1 && op.Node.Form == parser.Custom && countPieces(op, parser.Keyword, b.attribute) == 0 {
		at := op.Spans(b.attribute)[0]
		d := c.Errorf(at, ir.CodeAttribute, "this bound has %d results, so it needs '%s' before it",
			len(m.Results), b.combiner)
		at.End = at.Start
		d.Fix("Insert "+b.combiner, at, b.combiner+" ")
	}
}

func verifyAffineIf(c *ir.Checker, op *ir.Op) {
	set := op.Attr("condition").(*ir.IntegerSet)
	checkWrittenDims(c, op, "condition", set.Dims)
	checkInputCount(c, op, "condition", op.Uses, set.Dims, set.Symbols)
	checkAffineOperands(c, op.Uses, set.Dims)
	checkAlternatives(c, op)
}
