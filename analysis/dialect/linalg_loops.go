package dialect

import (
	"slices"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser/source"
)

// The loop nest that a linalg op stands for, and its rules.

// CodeLoopShape marks an operand of a linalg op that does not fit the op's loops.
const CodeLoopShape source.Code = "loop-shape"

// IndexingMaps returns, for each operand of a linalg op with ins and outs, the map from its loops to an element.
func IndexingMaps(op *ir.Op) (maps []*ir.AffineMap) {
	if list, ok := op.Attr("indexing_maps").(*ir.ArrayAttr); ok && slices.Contains(takesMaps, op.Name()) {
		for _, item := range list.Items {
			maps = append(maps, item.(*ir.AffineMap))
		}
		return maps
	}
	if contraction, ok := contractionMaps[op.Name()]; ok {
		return contraction
	}
	loops := loopCount(op)
	for _, operand := range op.Uses {
		if len(pointShape(operand.Type)) == 0 {
			maps = append(maps, projection(loops))
		} else {
			maps = append(maps, projection(loops, upTo(loops)...))
		}
	}
	return maps
}

var takesMaps = []string{"linalg.generic", "linalg.matmul", "linalg.batch_matmul"}

func loopCount(op *ir.Op) int {
	if op.Is("linalg.generic") {
		return len(op.Attr("iterator_types").(*ir.ArrayAttr).Items)
	}
	if contraction, ok := contractionMaps[op.Name()]; ok {
		return contraction[0].Dims
	}
	return len(pointShape(op.TypeOf("outputs")))
}

// LoopBound names the dimension of an operand whose size is a loop's trip count.
type LoopBound struct {
	Operand *ir.Use // nil if there is none, which is an error
	Dim     int
}

// LoopBounds returns, for each loop of a linalg op, the first dimension that its counter alone indexes.
func LoopBounds(op *ir.Op) []LoopBound {
	bounds := make([]LoopBound, loopCount(op))
	for i, m := range IndexingMaps(op) {
		for d, e := range m.Results {
			if e.Kind == ir.ExprDim && bounds[e.Value].Operand == nil {
				bounds[e.Value] = LoopBound{&op.Uses[i], d}
			}
		}
	}
	return bounds
}

func verifyStructured(c *ir.Checker, op *ir.Op) {
	types := ir.UseTypes(op.Uses)
	hasMemRef, hasTensor := slices.ContainsFunc(types, ir.IsMemRef), slices.ContainsFunc(types, typeIs[*ir.Tensor])
	if len(types) > 0 && hasMemRef == hasTensor && !slices.ContainsFunc(types, typeIs[ir.DialectType]) {
		c.Errorf(op.NameSpan(), ir.CodeType, "%s works on memrefs alone or on tensors alone, but has (%s)", op.Name(), ir.Join(types))
	}
	checkTensorResults(c, op, op.Operands("outputs"))
	if checkIndexingMaps(c, op); !c.Failed() {
		checkLoopSizes(c, op)
	}
	if body := op.Region("region").Entry(); body != nil {
		checkBodyArgs(c, op, body)
	}
}

// checkBodyArgs leaves an output of the wrong type to the linalg.yield, if that has the same fault.
func checkBodyArgs(c *ir.Checker, op *ir.Op, body *ir.Block) {
	want, inputs := PointTypes(op.Uses), len(op.Operands("inputs"))
	if len(body.Args) != len(want) {
		c.Errorf(op.NameSpan(), ir.CodeSignature, "%s gives its body %s (%s), but that takes %d",
			op.Name(), source.Count(len(want), "argument"), ir.Join(want), len(body.Args))
		return
	}
	if yield := body.Terminator(); yield.Is("linalg.yield") && !ir.MayEqualAll(ir.UseTypes(yield.Uses), want[inputs:]) {
		want = want[:inputs]
	}
	for i, t := range want {
		if arg := &body.Args[i]; !ir.MayEqual(arg.Type, t) {
			c.Errorf(op.NameSpan(), ir.CodeSignature, "%s makes %s %s, but it is declared %s", op.Name(), arg.Name(), t, arg.Type).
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
	maps, loops := IndexingMaps(op), loopCount(op)
	at := op.NameSpan()
	if slices.Contains(takesMaps, op.Name()) {
		at = op.AttrSpan("indexing_maps")
	}
	if len(maps) != len(op.Uses) {
		c.Errorf(at, ir.CodeAttribute, "this needs %s, one per operand, not %d", source.Count(len(op.Uses), "indexing map"), len(maps))
		return
	}
	for i, m := range maps {
		operand := &op.Uses[i]
		if m.Dims != loops || m.Symbols > 0 {
			c.Errorf(at, ir.CodeAttribute, "the map of %s needs %s, one per loop, and no symbols, but is %s",
				operand.Ref(), source.Count(loops, "dimension"), m)
		} else if rank := len(pointShape(operand.Type)); rank != len(m.Results) && !ir.Is[ir.DialectType](operand.Type) {
			written, _ := operand.TypeSpan()
			c.Errorf(written, CodeLoopShape, "%s indexes %s with %s, but it has %d",
				op.Name(), operand.Ref(), source.Count(len(m.Results), "dimension"), rank)
		}
	}
}

// checkLoopSizes checks the first and the last point of the loops against each operand, if all trip counts are static.
func checkLoopSizes(c *ir.Checker, op *ir.Op) {
	bounds := LoopBounds(op)
	if loop := slices.IndexFunc(bounds, func(b LoopBound) bool { return b.Operand == nil }); loop >= 0 {
		c.Errorf(op.NameSpan(), CodeLoopShape, "no indexing map has d%d as a result, so that loop has no trip count", loop)
		return
	}
	first, last := make([]int64, len(bounds)), make([]int64, len(bounds))
	for loop, bound := range bounds {
		shape := pointShape(bound.Operand.Type)
		if bound.Dim >= len(shape) || shape[bound.Dim].IsDynamic() {
			return
		}
		trips, _ := shape[bound.Dim].Static()
		last[loop] = trips - 1
	}
	for i, m := range IndexingMaps(op) {
		operand := &op.Uses[i]
		at, _ := operand.TypeSpan()
		for d, extent := range pointShape(operand.Type) {
			size, _ := extent.Static()
			e := m.Results[d]
			from, to := valueAt(e, first), valueAt(e, last)
			switch {
			case size == 0: // or dynamic
			case e.Kind == ir.ExprDim && to+1 != size:
				bound := bounds[e.Value]
				c.Errorf(at, CodeLoopShape, "dimension %d of %s has size %d, but shares its loop with dimension %d of %s, of size %d",
					d, operand.Ref(), size, bound.Dim, bound.Operand.Ref(), to+1)
			case min(from, to) < 0 || max(from, to) >= size:
				c.Errorf(at, CodeLoopShape, "%s runs from %d to %d, but dimension %d of %s has size %d", e, from, to, d, operand.Ref(), size)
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
