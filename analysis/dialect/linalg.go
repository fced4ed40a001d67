package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

var structuredOps = []string{
	"linalg.generic", "linalg.fill", "linalg.copy", "linalg.matmul", "linalg.batch_matmul", "linalg.matvec", "linalg.dot",
}

func linalgDialects() []Dialect { return []Dialect{linalgDialect()} }

func linalgDialect() Dialect {
	return Dialect{
		Name: "linalg",
		Ops: slices.Concat(
			linalgOps(),
			linalgNamedOps(),
		),
	}
}

func linalgOps() (ops defs) {
	ops.add(structuredOp(&ir.Def{
		Name:    "linalg.generic",
		Summary: "Runs its body at each point of a loop nest, on the elements that the indexing maps select.",
		Usage:   "{indexing_maps = [...], iterator_types = [...]} ins(%a : type) outs(%b : type) { ^bb0(%x: f32, %y: f32): ... }",
		Read:    readLinalgGeneric,
		Attrs: attrs{
			required("indexing_maps", mapsAttr), required("iterator_types", iteratorTypesAttr),
			maybe("doc", stringAttr), maybe("library_call", stringAttr),
		},
		Build:  buildLinalgGeneric,
		Verify: verifyStructured,
	}, parser.One), &ir.Def{
		Name:     "linalg.yield",
		Summary:  "Ends the body of a linalg op with the new element of each output.",
		Format:   "$values attr-dict (`:` type($values)^)?",
		Operands: valueDefs{variadic("values", anyType)},
		Traits:   ir.Pure | ir.Terminator,
		Parents:  structuredOps,
		Verify: func(c *ir.Checker, op *ir.Op) {
			if parent := op.Parent(); parent.Def != nil {
				checkPassed(c, op, op.Uses, PointTypes(parent.Operands("outputs")), "the "+parent.Name()+" around it writes", parent.NameSpan())
			}
		},
	}, &ir.Def{
		Name:       "linalg.index",
		Summary:    "Gives the counter of one loop of the linalg op around it.",
		Format:     "$dim attr-dict `:` type($result)",
		Results:    valueDefs{one("result", indexType)},
		Attrs:      attrs{required("dim", i64Attr)},
		Traits:     ir.Pure,
		Parents:    structuredOps,
		Interfaces: ir.Interfaces{Computes: ir.LoopIndex},
		Verify: func(c *ir.Checker, op *ir.Op) {
			dim, _ := op.Int("dim")
			if dim < 0 {
				c.Errorf(op.AttrSpan("dim"), ir.CodeAttribute, "loops are counted from 0")
			} else if parent := op.Parent(); parent.Def != nil && dim >= int64(loopCount(parent)) {
				c.Errorf(op.AttrSpan("dim"), ir.CodeAttribute, "the %s around it has %s, so there is no loop %d",
					parent.Name(), source.Count(loopCount(parent), "loop"), dim)
			}
		},
	})
	return ops
}

var (
	mapsAttr          = withItemsSuchAs(listOf("affine maps", ir.IsA[*ir.AffineMap]{}), "affine_map<(d0, d1) -> (d0, d1)>")
	iteratorTypesAttr = withItemsSuchAs(listOf(`"parallel" and "reduction"`, isIteratorType), `"parallel"`, `"reduction"`)
)

// structuredOp adds what all ops with ins and outs have. The custom form of a named one has no body.
func structuredOp(def *ir.Def, body parser.Arity) *ir.Def {
	def.Operands = valueDefs{variadic("inputs", anyType), variadic("outputs", rankedSource)}
	def.Results = valueDefs{variadic("result_tensors", rankedTensorType)}
	def.Regions = []ir.RegionDef{{Name: "region", Arity: body, OneBlock: true, Terminator: "linalg.yield"}}
	def.Traits = ir.AttrSizedOperandSegments | ir.Structured
	def.Effects = effects{reads("inputs"), writes("outputs")}
	return def
}

// pointShape returns the shape that the loops index. A scalar or a vector has none: it is passed whole.
func pointShape(t ir.Type) []ir.Extent {
	if ir.Is[*ir.Vector](t) {
		return nil
	}
	shape, _ := ir.ShapeOf(t)
	return shape
}

// PointTypes returns what the body of a linalg op sees of each operand.
func PointTypes(operands []ir.Use) []ir.Type {
	types := ir.UseTypes(operands)
	for i, t := range types {
		if rankedSource.Allows(t) {
			types[i] = ir.ElementOf(t)
		}
	}
	return types
}

func readInsAndOuts(r *parser.Reader) {
	if r.Accept("<") {
		r.AttrDict()
		r.Expect(">")
	}
	r.AttrDict()
	for _, group := range [][2]string{{"ins", "inputs"}, {"outs", "outputs"}} {
		if r.Accept(group[0]) {
			r.Expect("(")
			r.Operands(group[1])
			r.Expect(":")
			r.Types(group[1])
			r.Expect(")")
		}
	}
}

func readTensorResults(r *parser.Reader) {
	if r.Accept("->") {
		r.ResultTypes("result_tensors")
	}
}

func readLinalgGeneric(r *parser.Reader) {
	if r.Peek().Kind == lex.Hash {
		r.Take(parser.Dictionary, "indexing_maps")
	} else if r.At("{") {
		r.AttrDict()
	} else {
		r.Fail("a dictionary with indexing_maps and iterator_types")
	}
	if readInsAndOuts(r); r.Accept("attrs") {
		r.Expect("=")
		r.AttrDict()
	}
	r.Region("region")
	readTensorResults(r)
}

func iteratorType(word string) ir.Attr {
	return ir.DialectAttr{Name: "#linalg.iterator_type", Body: word}
}

var isIteratorType = ir.OneOf{iteratorType("parallel"), iteratorType("reduction")}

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
