package dialect

import (
	"fmt"
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// The definitions that the table of named linalg ops stands for.

var castAttr = maybe("cast", angledAttr("#linalg.type_fn", "cast_signed", "cast_unsigned"))

func linalgNamedOps() (ops defs) {
	fill := pointwiseOp("fill", "Sets every element of the output to one value.", 1, passOn)
	fill.Verify = verifyFill
	copying := pointwiseOp("copy", "Copies the input to the output, converting each element to the output's type.",
		1, convertElement)
	copying.Attrs = attrs{castAttr}
	ops.add(fill, copying, pointwiseOp("select",
		"Takes each element from the second input where the first is true, and else from the third.",
		3, pointwise("select")))

	for _, function := range scalarFunctions {
		if function.op != "" {
			summary := "Sets each element of the output to the " + function.result + " of the elements at its place."
			ops.add(pointwiseOp(function.op, summary, function.arity, pointwise(function.kind)))
		}
	}
	for _, family := range namedFamilies {
		for _, op := range family.ops {
			ops.add(op.define(family.summary, family.body))
			if op.options&quantized != 0 {
				summary := family.summary + " It first subtracts a zero point from each input."
				ops.add(op.withZeroPoints().define(summary, multiplyAddQuantized))
			}
		}
	}
	return ops
}

// formulaOp defines an op with so many inputs and one output, whose custom form has no body.
func formulaOp(name, summary string, inputs int, body formula, maps func(*ir.Op) []*ir.AffineMap) *ir.Def {
	names, types := []string{"%a", "%b", "%c", "%d"}[:inputs], slices.Repeat([]string{"type"}, inputs)
	return structuredOp(&ir.Def{
		Name:    "linalg." + name,
		Summary: summary,
		Usage:   fmt.Sprintf("ins(%s : %s) outs(%%out : type)", ir.Join(names), ir.Join(types)),
		Read:    readNamedOp,
		Verify:  func(c *ir.Checker, op *ir.Op) { verifyFormulaOp(c, op, inputs, body) },
	}, ir.LoopNest{
		Maps:    maps,
		Implied: func(op *ir.Op) *ir.Region { return impliedBody(op, inputs, body) },
	})
}

func pointwiseOp(name, summary string, inputs int, body formula) *ir.Def {
	return formulaOp(name, summary, inputs, body, pointwiseMaps)
}

func readNamedOp(r *parser.Reader) {
	readInsAndOuts(r, "inputs", "outputs")
	r.AttrDict()
	readTensorResults(r)
}

func verifyFormulaOp(c *ir.Checker, op *ir.Op, inputs int, body formula) {
	if ins, outs := len(op.Inputs()), len(op.Outputs()); ins != inputs || outs != 1 {
		c.Errorf(op.NameSpan(), ir.CodeOperandCount, "%s takes %s and 1 output, not %d and %d",
			op.Name(), source.Count(inputs, "input"), ins, outs)
		return
	}
	verifyStructured(c, op)
	checkImpliedBody(c, op, body)
}

func verifyFill(c *ir.Checker, op *ir.Op) {
	if len(op.Inputs()) == 1 && len(op.Outputs()) == 1 {
		value, element := op.TypeOf("inputs"), ir.ElementOf(op.TypeOf("outputs"))
		if !ir.MayEqual(value, element) {
			c.Errorf(op.TypeSpan("inputs"), ir.CodeType,
				"%s is filled with %s, not %s: MLIR 22 does not convert the value",
				op.TypeOf("outputs"), element, value)
		}
	}
	verifyFormulaOp(c, op, 1, passOn)
}

func (row namedOp) withZeroPoints() namedOp {
	output := strings.LastIndex(row.maps, ",")
	row.name += "_q"
	row.maps = row.maps[:output] + ", , " + row.maps[output:]
	return row
}

func (row namedOp) define(summary string, body formula) *ir.Def {
	usual := row.indexingMaps(nil, nil)
	summary += " Its operands are indexed " + row.subscripts() + "."
	def := formulaOp(row.name, summary, len(usual)-1, body, func(*ir.Op) []*ir.AffineMap { return usual })
	if row.options&strided != 0 {
		row.addStrides(def)
	}
	if row.options&remappable != 0 {
		allowOwnMaps(def, usual)
	}
	return def
}

// subscripts spells the maps out, as in "[m, k], [k], [m]".
func (row namedOp) subscripts() string {
	var all []string
	for m := range strings.SplitSeq(row.maps, ",") {
		all = append(all, "["+ir.Join(strings.Fields(m))+"]")
	}
	return ir.Join(all)
}

// indexingMaps reads the row's maps. Strides and dilations are one for each window, and 1 where they are missing.
func (row namedOp) indexingMaps(strides, dilations []int64) (maps []*ir.AffineMap) {
	loops, windows := strings.Fields(row.loops), 0
	scaled := func(loop string, factors []int64) *ir.Expr {
		dim := ir.Dim(slices.Index(loops, loop))
		if windows >= len(factors) {
			return dim
		}
		return ir.Binary(ir.ExprMul, dim, ir.Const(factors[windows]))
	}
	for text := range strings.SplitSeq(row.maps, ",") {
		m := &ir.AffineMap{Dims: len(loops)}
		for subscript := range strings.FieldsSeq(text) {
			position, inWindow, isWindow := strings.Cut(subscript, "+")
			if !isWindow {
				m.Results = append(m.Results, scaled(subscript, nil))
				continue
			}
			m.Results = append(m.Results, ir.Binary(ir.ExprAdd, scaled(position, strides), scaled(inWindow, dilations)))
			windows++
		}
		maps = append(maps, m)
	}
	return maps
}

func (row namedOp) addStrides(def *ir.Def) {
	windows := strings.Count(row.maps, "+")
	example := fmt.Sprintf("dense<1> : tensor<%dxi64>", windows)
	kind := ir.AttrKind{
		Noun: fmt.Sprintf("%s of i64, as in %s", source.Count(windows, "integer"), example),
		Predicate: ir.All{
			ir.IsDenseValues, ir.Typed{Is: ir.All{ir.Element{Is: ir.OneOf{ir.I64}}, oneDimensionOf(windows)}},
		},
		Examples: []string{example},
	}
	def.Attrs = attrs{maybe("strides", kind), maybe("dilations", kind)}
	def.LoopNest.Maps = func(op *ir.Op) []*ir.AffineMap {
		return row.indexingMaps(elementInts(op.Attr("strides")), elementInts(op.Attr("dilations")))
	}
	verify := def.Verify
	def.Verify = func(c *ir.Checker, op *ir.Op) {
		for _, name := range []string{"strides", "dilations"} {
			if slices.Contains(elementInts(op.Attr(name)), 0) {
				c.Errorf(op.AttrSpan(name), ir.CodeAttribute, "none of the %s can be 0", name)
			}
		}
		verify(c, op)
	}
}

// oneDimensionOf holds for a shaped type that has one dimension, of this size.
type oneDimensionOf int

func (p oneDimensionOf) Holds(term ir.Term) ir.Truth {
	t, _ := term.(ir.Type)
	shape, _ := ir.ShapeOf(t)
	return ir.TruthOf(len(shape) == 1 && shape[0].Is(int64(p)))
}

func (p oneDimensionOf) String() string { return fmt.Sprintf("shape(%d)", int(p)) }
