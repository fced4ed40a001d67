package trace

import (
	"slices"

	"memref-lsp/analysis/interp/number"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/lanes/varying"
)

// result computes an integer, or an element of a vector of them, from what its op's definition says.
func (m *machine) result(v *ir.Value, element int) (x integer, ok bool) {
	op, width := v.Op, widthOf(v.Type)
	operand := func(i int) integer { return m.elementOf(&op.Uses[i], element) }
	switch computes := op.Def.Computes; computes {
	case ir.Compare:
		compared := widthOf(op.Uses[0].Type)
		if compared == 0 {
			return x, false
		}
		return m.Compare(op.Keyword(op.Def.Attrs[0].Name), compared, operand(0), operand(1)), true
	case ir.CastSigned, ir.CastUnsigned:
		from := widthOf(op.Uses[0].Type)
		if from == 0 {
			return x, false
		}
		return m.Cast(computes, from, width, operand(0)), true
	case ir.Select:
		return m.Select(operand(0), operand(1), operand(2)), true
	case ir.AffineApply, ir.AffineMin:
		return m.extreme(ir.MinSigned, op.Map("map"), op.Uses), true
	case ir.AffineMax:
		return m.extreme(ir.MaxSigned, op.Map("map"), op.Uses), true
	case ir.Linearize:
		return m.linearize(op), true
	case ir.Delinearize:
		return m.delinearize(v), true
	case ir.Size, ir.Metadata:
		return m.describe(v)
	case ir.CreateMask, ir.ConstantMask, ir.Repeat, ir.Step:
		return m.elementOfPattern(v, element)
	}
	if exchange := op.Def.Collective; exchange != nil && exchange.Kind == ir.Broadcast {
		return m.broadcast(op, element)
	}
	if number.Integer(op.Def.Computes, width) == nil || len(op.Uses) != 2 {
		return x, false
	}
	return m.Binary(op.Def.Computes, width, operand(0), operand(1)), true
}

// evaluate computes an affine expression, whose operands are its dimensions and then its symbols.
func (m *machine) evaluate(e *ir.Expr, dims int, operands []integer) integer {
	return ir.Evaluate(e, operands[:dims], operands[dims:], varying.Const, m.Affine)
}

func (m *machine) apply(affine *ir.AffineMap, operands []integer) []integer {
	results := make([]integer, len(affine.Results))
	for i, e := range affine.Results {
		results[i] = m.evaluate(e, affine.Dims, operands)
	}
	return results
}

// extreme returns the minimum or the maximum of the results of a map.
func (m *machine) extreme(computes ir.Computation, affine *ir.AffineMap, operands []ir.Use) integer {
	results := m.apply(affine, m.ofAll(operands))
	if len(results) == 0 {
		return m.unknown(nil, varying.Unfollowed)
	}
	x := results[0]
	for _, other := range results[1:] {
		x = m.Binary(computes, indexWidth, x, other)
	}
	return x
}

func (m *machine) basis(op *ir.Op) []integer {
	return m.ofMixed(op.Mixed("dynamic_basis", "static_basis"))
}

func (m *machine) linearize(op *ir.Op) (position integer) {
	indices, basis := m.ofAll(op.Operands("multi_index")), m.basis(op)
	for i, index := range indices {
		if i > 0 {
			position = m.Mul(position, basis[len(basis)-len(indices)+i])
		}
		position = m.Add(position, index)
	}
	return position
}

func (m *machine) delinearize(v *ir.Value) integer {
	basis := m.basis(v.Op)
	inner := len(v.Op.Results) - 1 - v.Index()
	index := m.of(&v.Op.Uses[0])
	for _, size := range slices.Backward(basis[len(basis)-inner:]) {
		index = m.Affine(ir.ExprFloorDiv, index, size)
	}
	if v.Index() == 0 {
		return index
	}
	return m.Affine(ir.ExprMod, index, basis[len(basis)-inner-1])
}

// describe returns a size, a stride or the offset of a memref.
func (m *machine) describe(v *ir.Value) (x integer, ok bool) {
	op := v.Op
	if !ir.Is[*ir.MemRef](op.Uses[0].Type) {
		return x, false
	}
	view := m.viewOf(&op.Uses[0])
	if op.Computes(ir.Metadata) {
		afterBuffer := slices.Concat([]integer{view.Offset}, view.Sizes, view.Strides)
		return afterBuffer[v.Index()-1], true
	}
	asked := m.of(&op.Uses[1])
	dim, static := asked.Static()
	if !static || dim < 0 || dim >= int64(len(view.Sizes)) {
		return x, false
	}
	return view.Sizes[dim].VaryingWith(asked.Varies), true
}

// elementOfPattern returns an element of a vector that follows from its position.
func (m *machine) elementOfPattern(v *ir.Value, element int) (x integer, ok bool) {
	op := v.Op
	vector, isVector := v.Type.(*ir.Vector)
	if !isVector || vector.IsScalable() {
		return x, false
	}
	position := positionOf(int64(element), vector.Shape)
	var limits []integer
	switch op.Def.Computes {
	case ir.Step:
		return m.Cast(ir.CastSigned, indexWidth, widthOf(vector), varying.Const(int64(element))), true
	case ir.Repeat:
		var shape []int64
		if source, ok := op.Uses[0].Type.(*ir.Vector); ok {
			shape = source.Shape
		}
		return m.elementOf(&op.Uses[0], numberOf(position[len(position)-len(shape):], shape)), true
	case ir.CreateMask:
		limits = m.ofAll(op.Uses)
	case ir.ConstantMask:
		for _, n := range op.Ints("mask_dim_sizes") {
			limits = append(limits, varying.Const(n))
		}
	}
	position = append(position, 0) // a mask of rank 0 has one limit
	x = varying.Const(1)
	for dim, limit := range limits {
		x = m.Mul(x, m.Compare("slt", indexWidth, varying.Const(position[dim]), limit))
	}
	return x, true
}

// positionOf returns the indices of the n-th element of a shape.
func positionOf(n int64, shape []int64) []int64 {
	position := make([]int64, len(shape))
	for dim, size := range slices.Backward(shape) {
		position[dim] = n % size
		n /= size
	}
	return position
}

// numberOf is the inverse of positionOf. It takes any index along a dimension of size 1 for 0.
func numberOf(position, shape []int64) int {
	var n int64
	for dim, size := range shape {
		n = n*size + position[dim]%size
	}
	return int(n)
}

// broadcast gives each lane what one of its wave holds.
func (m *machine) broadcast(op *ir.Op, element int) (x integer, ok bool) {
	how, entry := op.Def.Collective, m.entries[op.Block]
	x = m.elementOf(op.Operand(how.Value), element)
	m.ReadsWave = true
	if how.Lane == "" || op.Operand(how.Lane) == nil {
		return m.fromFirstActive(x, entry.active).VaryingWith(entry.guards), true
	}
	chosen := m.of(op.Operand(how.Lane))
	lane, static := chosen.Static()
	if !static || lane < 0 || lane >= int64(m.Wave) {
		return x, false
	}
	source := func(thread int) int { return min(thread-thread%m.Wave+int(lane), m.Threads-1) }
	return m.FromLane(x, source).VaryingWith(chosen.Varies), true
}

func (m *machine) fromFirstActive(x integer, active varying.Set) integer {
	return m.FromLane(x, func(thread int) int {
		first := thread - thread%m.Wave
		if lanes := active.Wave(first, m.Wave); lanes != 0 {
			return first + lanes.Min()
		}
		return thread
	})
}
