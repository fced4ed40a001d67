package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// The linalg ops whose name says what their body does.

func linalgNamedOps() (ops defs) {
	cast := maybe("cast", angledAttr("#linalg.type_fn", "cast_signed", "cast_unsigned"))
	maps := maybe("indexing_maps", mapsAttr)
	ops.add(
		namedOp("linalg.fill", "Sets every element of the output to one value.", verifyFill),
		namedOp("linalg.copy", "Copies the input to the output, converting each element to the output's type.", verifyLinalgCopy, cast),
		namedOp("linalg.dot", "Adds the dot product of two vectors to the output.", verifyContraction),
		namedOp("linalg.matvec", "Adds the product of a matrix and a vector to the output.", verifyContraction),
		namedOp("linalg.matmul", "Adds the product of two matrices to the output.", verifyContraction, maps, cast),
		namedOp("linalg.batch_matmul", "Adds the product of each pair of matrices to the matching one of the output.", verifyContraction, maps, cast),
	)
	return ops
}

// contractionMaps holds the indexing maps that a product has unless it gives its own. The last loop is the one summed over.
var contractionMaps = map[string][]*ir.AffineMap{
	"linalg.dot":          {projection(1, 0), projection(1, 0), projection(1)},
	"linalg.matvec":       {projection(2, 0, 1), projection(2, 1), projection(2, 0)},
	"linalg.matmul":       {projection(3, 0, 2), projection(3, 2, 1), projection(3, 0, 1)},
	"linalg.batch_matmul": {projection(4, 0, 1, 3), projection(4, 0, 3, 2), projection(4, 0, 1, 2)},
}

func namedOp(name, summary string, verify func(*ir.Checker, *ir.Op), own ...ir.AttrDef) *ir.Def {
	inputs, usage := 1, "ins(%a : type) outs(%b : type)"
	if contractionMaps[name] != nil {
		inputs, usage = 2, "ins(%a, %b : type, type) outs(%c : type)"
	}
	return structuredOp(&ir.Def{
		Name:    name,
		Summary: summary,
		Usage:   usage,
		Read: func(r *parser.Reader) {
			if slices.Contains(takesMaps, name) && r.Accept("indexing_maps") {
				r.Expect("=")
				r.UntypedAttribute("indexing_maps")
			}
			readInsAndOuts(r)
			r.AttrDict()
			readTensorResults(r)
		},
		Attrs: own,
		Verify: func(c *ir.Checker, op *ir.Op) {
			if ins, outs := len(op.Operands("inputs")), len(op.Operands("outputs")); ins != inputs || outs != 1 {
				c.Errorf(op.NameSpan(), ir.CodeOperandCount, "%s takes %s and 1 output, not %d and %d", name, source.Count(inputs, "input"), ins, outs)
			} else if verifyStructured(c, op); !c.Failed() {
				verify(c, op)
			}
		},
	}, parser.Optional)
}

func verifyFill(c *ir.Checker, op *ir.Op) {
	value, element := op.TypeOf("inputs"), ir.ElementOf(op.TypeOf("outputs"))
	if !ir.MayEqual(value, element) {
		c.Errorf(op.TypeSpan("inputs"), ir.CodeType, "%s is filled with %s, not %s: MLIR 22 does not convert the value",
			op.TypeOf("outputs"), element, value)
	}
}

// verifyLinalgCopy checks that the body which the custom form implies can convert its inputs to the output's type.
func verifyLinalgCopy(c *ir.Checker, op *ir.Op) {
	if op.Region("region").Entry() != nil {
		return
	}
	types := PointTypes(op.Uses)
	to := types[len(types)-1]
	for i, from := range types {
		if at, _ := op.Uses[i].TypeSpan(); !converts(from, to) {
			c.Errorf(at, ir.CodeType, "%s cannot convert %s to %s", op.Name(), from, to)
		}
	}
}

func converts(from, to ir.Type) bool {
	isNumber := func(t ir.Type) bool { return isSignless(t) || ir.Is[ir.Float](t) }
	switch {
	case ir.MayEqual(from, to), ir.Is[ir.DialectType](from), ir.Is[ir.DialectType](to):
		return true
	case ir.Is[ir.Complex](to):
		return isNumber(from) || ir.Is[ir.Complex](from)
	case ir.Is[ir.Float](from) && ir.Is[ir.Float](to):
		return ir.BitWidth(from) != ir.BitWidth(to)
	}
	return isNumber(from) && isNumber(to) || from == ir.Index && isSignless(to)
}

func verifyContraction(c *ir.Checker, op *ir.Op) {
	verifyLinalgCopy(c, op)
	if t := ir.ElementOf(op.TypeOf("outputs")); op.Region("region").Entry() == nil && !multiplies(t) {
		c.Errorf(op.TypeSpan("outputs"), ir.CodeType, "%s cannot multiply elements of type %s", op.Name(), t)
	}
	for i, m := range IndexingMaps(op) {
		if !mayIndex(op, i, m) {
			c.Errorf(op.AttrSpan("indexing_maps"), ir.CodeAttribute, "%s is no transpose or broadcast of %s, the usual map of %s",
				m, contractionMaps[op.Name()][i], op.Uses[i].Ref())
		}
	}
}

func multiplies(t ir.Type) bool {
	return isSignless(t) || ir.Is[ir.Float](t) || ir.Is[ir.Complex](t) || ir.Is[ir.DialectType](t)
}

// mayIndex reports whether a product can use a map for its i-th operand.
func mayIndex(op *ir.Op, i int, m *ir.AffineMap) bool {
	const batch, output = 0, 2
	dims, usual := pickedDims(m), pickedDims(contractionMaps[op.Name()][i])
	summed, isBatched := int64(m.Dims-1), op.Is("linalg.batch_matmul")
	switch distinct := slices.Compact(slices.Sorted(slices.Values(dims))); {
	case len(distinct) < len(m.Results):
		return false
	case i == output:
		return !isBatched || slices.Equal(dims, usual)
	case slices.ContainsFunc(dims, func(d int64) bool { return !slices.Contains(usual, d) }):
		return false
	case len(dims) < len(usual): // a broadcast keeps the sum's loop, and the order
		return slices.Contains(dims, summed) && slices.Equal(dims, slices.DeleteFunc(usual, func(d int64) bool { return !slices.Contains(dims, d) }))
	}
	return !isBatched || dims[0] == batch
}

// pickedDims returns the results of a map that are plain dimensions.
func pickedDims(m *ir.AffineMap) (dims []int64) {
	for _, e := range m.Results {
		if e.Kind == ir.ExprDim {
			dims = append(dims, e.Value)
		}
	}
	return dims
}
