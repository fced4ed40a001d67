package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/source"
)

// The loop nest that a linalg op stands for, and its rules.

// CodeLoopShape marks an operand of a linalg op that does not fit the op's loops.
const CodeLoopShape source.Code = "loop-shape"

// writtenMaps returns the op's indexing_maps, or nil if it has none.
func writtenMaps(op *ir.Op) []*ir.AffineMap {
	list, ok := op.Attr("indexing_maps").(*ir.ArrayAttr)
	if !ok {
		return nil
	}
	maps := make([]*ir.AffineMap, len(list.Items))
	for i, item := range list.Items {
		maps[i] = item.(*ir.AffineMap)
	}
	return maps
}

// outputRank returns the rank of a structured op's first output.
func outputRank(op *ir.Op) int { return len(ir.PointShape(op.TypeOf(op.Def.LoopNest.Outputs))) }

func identityMap(loops int) *ir.AffineMap { return projection(loops, upTo(loops)...) }

// identityMaps index each operand as the output is.
func identityMaps(op *ir.Op) []*ir.AffineMap {
	return slices.Repeat([]*ir.AffineMap{identityMap(outputRank(op))}, len(op.Uses))
}

// pointwiseMaps are [identityMaps], but an operand without dimensions serves all points.
func pointwiseMaps(op *ir.Op) []*ir.AffineMap {
	maps := identityMaps(op)
	for i, operand := range op.Uses {
		if len(ir.PointShape(operand.Type)) == 0 {
			maps[i] = projection(maps[i].Dims)
		}
	}
	return maps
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

func verifyStructured(c *ir.Checker, op *ir.Op) {
	checkOneKindOfOperand(c, op)
	checkTensorResults(c, op, op.Outputs())
	checkIndexingMaps(c, op)
	if !c.Failed() {
		checkLoopSizes(c, op)
	}
	if body := op.Regions[0].Entry(); body != nil {
		checkBodyArgs(c, op, body)
	} else if op.Node.Form == parser.Generic {
		c.Errorf(op.NameSpan(), ir.CodeRegion, "in the generic form, %s must spell out its body", op.Name())
	}
}

func checkOneKindOfOperand(c *ir.Checker, op *ir.Op) {
	types := ir.UseTypes(op.Uses)
	hasMemRef, hasTensor := slices.ContainsFunc(types, ir.IsMemRef), slices.ContainsFunc(types, typeIs[*ir.Tensor])
	if len(types) > 0 && hasMemRef == hasTensor && !slices.ContainsFunc(types, typeIs[ir.DialectType]) {
		c.Errorf(op.NameSpan(), ir.CodeType, "%s works on memrefs alone or on tensors alone, but has (%s)",
			op.Name(), ir.Join(types))
	}
}

// checkBodyArgs leaves an output of the wrong type to the linalg.yield, if that has the same fault.
func checkBodyArgs(c *ir.Checker, op *ir.Op, body *ir.Block) {
	want, inputs := ir.PointTypes(op.Uses), len(op.Inputs())
	if len(body.Args) != len(want) {
		c.Errorf(op.NameSpan(), ir.CodeSignature, "%s gives its body %s (%s), but that takes %d",
			op.Name(), source.Count(len(want), "argument"), ir.Join(want), len(body.Args))
		return
	}
	yield := body.Terminator()
	if yield.Is("linalg.yield") && !ir.MayEqualAll(ir.UseTypes(yield.Uses), want[inputs:]) {
		want = want[:inputs]
	}
	for i, t := range want {
		if arg := &body.Args[i]; !ir.MayEqual(arg.Type, t) {
			c.Errorf(op.NameSpan(), ir.CodeSignature, "%s makes %s %s, but it is declared %s",
				op.Name(), arg.Name(), t, arg.Type).
				Note(arg.Span(), "declared here")
		}
	}
}

// checkTensorResults checks that each destination that is a tensor comes back as a result.
func checkTensorResults(c *ir.Checker, op *ir.Op, destinations []ir.Use) {
	want := slices.DeleteFunc(ir.UseTypes(destinations), ir.IsMemRef)
	if got := ir.ValueTypes(op.Results); !ir.MayEqualAll(got, want) {
		c.Errorf(op.NameSpan(), ir.CodeSignature, "%s gives back the tensors that it writes, which are (%s), not (%s)",
			op.Name(), ir.Join(want), ir.Join(got))
	}
}

func checkIndexingMaps(c *ir.Checker, op *ir.Op) {
	maps, loops := op.IndexingMaps(), op.LoopCount()
	at := op.NameSpan()
	if op.Attr("indexing_maps") != nil && slices.ContainsFunc(op.Def.Attrs, isIndexingMaps) {
		at = op.AttrSpan("indexing_maps")
	}
	if len(maps) != len(op.Uses) {
		c.Errorf(at, ir.CodeAttribute, "this needs %s, one per operand, not %d",
			source.Count(len(op.Uses), "indexing map"), len(maps))
		return
	}
	for i, m := range maps {
		operand := &op.Uses[i]
		rank := len(ir.PointShape(operand.Type))
		if m.Dims != loops || m.Symbols > 0 {
			c.Errorf(at, ir.CodeAttribute, "the map of %s needs %s, one per loop, and no symbols, but is %s",
				operand.Ref(), source.Count(loops, "dimension"), m)
		} else if rank != len(m.Results) && !ir.Is[ir.DialectType](operand.Type) {
			written, _ := operand.TypeSpan()
			c.Errorf(written, CodeLoopShape, "%s indexes %s with %s, but it has %d",
				op.Name(), operand.Ref(), source.Count(len(m.Results), "dimension"), rank)
		}
	}
}

func isIndexingMaps(def ir.AttrDef) bool { return def.Name == "indexing_maps" }

// checkLoopSizes checks the first and the last point of the loops against each operand, if all trip counts are static.
func checkLoopSizes(c *ir.Checker, op *ir.Op) {
	bounds := op.LoopBounds()
	loop := slices.IndexFunc(bounds, func(b ir.LoopBound) bool { return b.Operand == nil })
	if loop >= 0 {
		c.Errorf(op.NameSpan(), CodeLoopShape, "no indexing map has d%d as a result, so that loop has no trip count",
			loop)
		return
	}
	first, last := make([]int64, len(bounds)), make([]int64, len(bounds))
	for loop, bound := range bounds {
		shape := ir.PointShape(bound.Operand.Type)
		if bound.Dim >= len(shape) || shape[bound.Dim].IsDynamic() {
			return
		}
		trips, _ := shape[bound.Dim].Static()
		last[loop] = trips - 1
	}
	for i, m := range op.IndexingMaps() {
		operand := &op.Uses[i]
		at, _ := operand.TypeSpan()
		for d, extent := range ir.PointShape(operand.Type) {
			size, _ := extent.Static()
			e := m.Results[d]
			from, to := valueAt(e, first), valueAt(e, last)
			switch {
			case size == 0: // or dynamic
			case e.Kind == ir.ExprDim && to+1 != size:
				bound := bounds[e.Value]
				c.Errorf(at, CodeLoopShape,
					"dimension %d of %s has size %d, but shares its loop with dimension %d of %s, of size %d",
					d, operand.Ref(), size, bound.Dim, bound.Operand.Ref(), to+1)
			case min(from, to) < 0 || max(from, to) >= size:
				c.Errorf(at, CodeLoopShape, "%s runs from %d to %d, but dimension %d of %s has size %d",
					e, from, to, d, operand.Ref(), size)
			}
		}
	}
}

func valueAt(e *ir.Expr, point []int64) int64 {
	return ir.Evaluate(e, point, nil, func(n int64) int64 { return n }, func(kind ir.ExprKind, a, b int64) int64 {
		if kind > ir.ExprMul && b < 1 {
			return 0 // undefined, and inside every operand
		}
		return kind.Apply(a, b)
	})
}
