package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

func linalgDialects() []Dialect {
	return []Dialect{linalgDialect(), tensorDialect(), bufferizationDialect()}
}

func linalgDialect() Dialect {
	return Dialect{
		Name:     "linalg",
		Complete: true,
		Ops: slices.Concat(
			linalgGenericOps(),
			linalgNamedOps(),
			linalgMappedOps(),
			linalgDimensionOps(),
			linalgPackOps(),
			linalgAggregateOps(),
		),
	}
}

func linalgGenericOps() (ops defs) {
	ops.add(structuredOp(&ir.Def{
		Name:    "linalg.generic",
		Summary: "Runs its body at each point of a loop nest, on the elements that the indexing maps select.",
		Usage: "{indexing_maps = [...], iterator_types = [...]} ins(%a : type) outs(%b : type) " +
			"{ ^bb0(%x: f32, %y: f32): ... }",
		Read: readLinalgGeneric,
		Attrs: attrs{
			required("indexing_maps", mapsAttr), required("iterator_types", iteratorTypesAttr),
			maybe("doc", stringAttr), maybe("library_call", stringAttr),
		},
		Build:  buildLinalgGeneric,
		Verify: verifyStructured,
	}, ir.LoopNest{Maps: writtenMaps, Loops: countIteratorTypes}), &ir.Def{
		Name:     "linalg.yield",
		Summary:  "Ends the body of a linalg op with the new element of each output.",
		Format:   "$values attr-dict (`:` type($values)^)?",
		Operands: valueDefs{variadic("values", anyType)},
		Traits:   ir.Pure | ir.Terminator,
		Verify:   verifyLinalgYield,
	}, &ir.Def{
		Name:       "linalg.index",
		Summary:    "Gives the induction variable of one loop of the linalg op around it.",
		Format:     "$dim attr-dict `:` type($result)",
		Results:    valueDefs{one("result", indexType)},
		Attrs:      attrs{required("dim", i64Attr)},
		Traits:     ir.Pure,
		Interfaces: ir.Interfaces{Computes: ir.LoopIndex},
		Verify:     verifyLinalgIndex,
	})
	return ops
}

var (
	mapsAttr = withItemsSuchAs(listOf("affine maps", ir.IsA[*ir.AffineMap]{}), "affine_map<(d0, d1) -> (d0, d1)>")

	isIteratorType    = ir.OneOf{iteratorType("parallel"), iteratorType("reduction")}
	iteratorTypesAttr = withItemsSuchAs(
		listOf(`"parallel" and "reduction"`, isIteratorType), `"parallel"`, `"reduction"`)
)

func iteratorType(word string) ir.Attr {
	return ir.DialectAttr{Name: "#linalg.iterator_type", Body: word}
}

func countIteratorTypes(op *ir.Op) int { return len(op.Attr("iterator_types").(*ir.ArrayAttr).Items) }

// structuredOp adds what the ops with any number of ins and outs have.
func structuredOp(def *ir.Def, nest ir.LoopNest) *ir.Def {
	def.Operands = valueDefs{variadic("inputs", anyType), variadic("outputs", rankedSource)}
	def.Results = valueDefs{variadic("result_tensors", rankedTensorType)}
	def.Traits = ir.AttrSizedOperandSegments
	return withLoopNest(def, "region", nest)
}

// withLoopNest makes a structured op of one that has two groups of operands.
func withLoopNest(def *ir.Def, region string, nest ir.LoopNest) *ir.Def {
	inputs, outputs := def.Operands[0].Name, def.Operands[1].Name
	nest.Outputs = outputs
	def.LoopNest = &nest
	def.Traits |= ir.Structured
	def.Effects = effects{reads(inputs), writes(outputs)}
	def.Regions = []ir.RegionDef{{Name: region, OneBlock: true, Terminator: "linalg.yield"}}
	if nest.Implied != nil {
		def.Regions[0].Arity = parser.Optional
	}
	return def
}

// readInsAndOuts reads the attributes and the two groups of operands, all of which are optional.
func readInsAndOuts(r *parser.Reader, inputs, outputs string) {
	if r.Accept("<") {
		r.AttrDict()
		r.Expect(">")
	}
	r.AttrDict()
	if r.Accept("ins") {
		readTypedOperands(r, inputs)
	}
	if r.Accept("outs") {
		readTypedOperands(r, outputs)
	}
}

// readTypedOperands reads (%a, %b : type, type).
func readTypedOperands(r *parser.Reader, group string) {
	r.Expect("(")
	r.Operands(group)
	r.Expect(":")
	r.Types(group)
	r.Expect(")")
}

func readTensorResults(r *parser.Reader) {
	if r.Accept("->") {
		r.ResultTypes("result_tensors")
	}
}

// readLoopDictionary reads the dictionary that starts a linalg.generic or a vector.contract, or an alias of one.
func readLoopDictionary(r *parser.Reader) {
	switch {
	case r.Peek().Kind == lex.Hash:
		r.Take(parser.Dictionary, "indexing_maps")
	case r.At("{"):
		r.AttrDict()
	default:
		r.Fail("a dictionary with indexing_maps and iterator_types")
	}
}

func readLinalgGeneric(r *parser.Reader) {
	readLoopDictionary(r)
	readInsAndOuts(r, "inputs", "outputs")
	if r.Accept("attrs") {
		r.Expect("=")
		r.AttrDict()
	}
	r.Region("region")
	readTensorResults(r)
}

// buildLinalgGeneric stores the strings that name the kinds of loop as the generic form does.
func buildLinalgGeneric(b *ir.Builder) {
	list, ok := b.Op.Attr("iterator_types").(*ir.ArrayAttr)
	if !ok {
		return
	}
	items := slices.Clone(list.Items)
	for i, item := range items {
		if word, ok := item.(ir.StringAttr); ok && isIteratorType.Holds(iteratorType(string(word))) == ir.True {
			items[i] = iteratorType(string(word))
		}
	}
	b.SetAttr("iterator_types", ir.NewArray(items))
}

func verifyLinalgYield(c *ir.Checker, op *ir.Op) {
	parent := op.Parent()
	switch {
	case parent.Has(ir.Structured):
		receiver := "the " + parent.Name() + " around it writes"
		checkPassed(c, op, op.Uses, ir.PointTypes(parent.Outputs()), receiver, parent.NameSpan())
	case parent.Def != nil && parent.Def.RegionDef(0).Terminator == "": // or else the region says what it ends with
		checkInStructuredOp(c, op)
	}
}

func verifyLinalgIndex(c *ir.Checker, op *ir.Op) {
	checkInStructuredOp(c, op)
	dim, _ := op.Int("dim")
	switch parent := op.Parent(); {
	case dim < 0:
		c.Errorf(op.AttrSpan("dim"), ir.CodeAttribute, "loops are counted from 0")
	case parent.Has(ir.Structured) && dim >= int64(parent.LoopCount()):
		c.Errorf(op.AttrSpan("dim"), ir.CodeAttribute, "the %s around it has %s, so there is no loop %d",
			parent.Name(), source.Count(parent.LoopCount(), "loop"), dim)
	}
}

// checkInStructuredOp objects only to a parent that is known to be something else,
// as another dialect's op may be a structured one.
func checkInStructuredOp(c *ir.Checker, op *ir.Op) {
	parent := op.Parent()
	isControlFlow := parent.Interfaces().Loop != nil || parent.Interfaces().Control != ir.NoControl
	if isControlFlow || parent.Has(ir.FunctionLike|ir.SymbolTable) || parent.Dialect() == "tensor" {
		c.Errorf(op.NameSpan(), ir.CodePlacement,
			"%s belongs directly in a linalg op such as linalg.generic, not in %s", op.Name(), parent.Name())
	}
}
