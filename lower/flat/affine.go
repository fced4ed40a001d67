package flat

import (
	"cmp"
	"math"
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/analysis/layout"
)

func init() {
	register(map[string]Rule{
		"affine.apply": func(b *Builder, _ *ir.Op) { b.SetResults(b.mapResults()...) },
		"affine.min":   func(b *Builder, _ *ir.Op) { b.SetResults(b.bound("smin", b.mapResults())) },
		"affine.max":   func(b *Builder, _ *ir.Op) { b.SetResults(b.bound("smax", b.mapResults())) },
		"affine.for": func(b *Builder, op *ir.Op) {
			b.countedLoop(b.affineRanges()[0], op.Operands("inits"))
		},
		"affine.if":                lowerAffineIf,
		"affine.parallel":          lowerAffineParallel,
		"affine.delinearize_index": lowerDelinearize,
		"affine.linearize_index":   lowerLinearize,
		"affine.load":              lowerLoad,
		"affine.store":             lowerStore,
		"affine.vector_load":       lowerAffineVectorLoad,
		"affine.vector_store":      lowerAffineVectorStore,
	})
}

// Apply computes the results of a map from its dimensions and symbols.
func (b *Builder) Apply(m *ir.AffineMap, inputs []*Value) []*Value {
	return mapped(m.Results, func(e *ir.Expr) *Value { return b.evaluate(e, inputs, m.Dims) })
}

// mapResults applies the current op's $map to its operands.
func (b *Builder) mapResults() []*Value { return b.Apply(b.Op.Map("map"), b.Scalars(b.Op.Uses)) }

func (b *Builder) evaluate(e *ir.Expr, inputs []*Value, dims int) *Value {
	return ir.Evaluate(e, inputs[:dims], inputs[dims:], b.Const, func(kind ir.ExprKind, x, y *Value) *Value {
		if n, ok := y.Const(); ok && n <= 0 && kind > ir.ExprMul {
			return b.badDivision(n)
		}
		switch kind {
		case ir.ExprAdd:
			if negated := y.Def; negated != nil && negated.Op == Mul && negated.Args[1].Is(-1) {
				return b.Sub(x, negated.Args[0])
			}
			return b.Add(x, y)
		case ir.ExprMul:
			return b.Mul(x, y)
		case ir.ExprFloorDiv:
			return b.FloorDiv(x, y)
		case ir.ExprCeilDiv:
			return b.CeilDiv(x, y)
		}
		return b.Mod(x, y)
	})
}

// badDivision stands for a division or a remainder by a constant that is not positive.
func (b *Builder) badDivision(divisor int64) *Value {
	if divisor < 0 {
		b.Refuse("it divides by %d", divisor)
	}
	b.Notef("it divides by 0, so its result is poison")
	return Undefined(b.Index)
}

// bound returns the "smin" or "smax" of values.
func (b *Builder) bound(kind string, values []*Value) *Value {
	if len(values) == 0 {
		b.Refuse("its map has no results")
	}
	bound := values[0]
	for _, v := range values[1:] {
		bound = b.Extreme(kind, bound, v)
	}
	return bound
}

func lowerAffineIf(b *Builder, op *ir.Op) {
	set, inputs, holds := op.Attr("condition").(*ir.IntegerSet), b.Scalars(op.Uses), Bool(true)
	for _, constraint := range set.Constraints {
		predicate := "sge"
		if constraint.IsEqual {
			predicate = "eq"
		}
		holds = b.Binary(And, holds, b.Compare(predicate, b.evaluate(constraint.Expr, inputs, set.Dims), b.Const(0)))
	}
	b.choice(holds)
}

// affineRanges returns the loops of the current affine.for or affine.parallel.
func (b *Builder) affineRanges() []Range {
	var lower, upper, steps []*Value
	for _, loop := range b.Op.Def.Loop.Affine(b.Op) {
		lower = append(lower, b.bound("smax", b.Apply(loop.Lower.Map, b.Scalars(loop.Lower.Operands))))
		upper = append(upper, b.bound("smin", b.Apply(loop.Upper.Map, b.Scalars(loop.Upper.Operands))))
		steps = append(steps, b.Const(loop.Step))
	}
	return b.ranges(lower, upper, steps)
}

func lowerAffineParallel(b *Builder, op *ir.Op) {
	types := ir.ValueTypes(op.Results)
	kinds := mapped(dialect.AffineReductions(op), func(kind string) string { return cmp.Or(indexOps[kind], kind) })
	neutral := make([]*Value, len(kinds))
	for i, kind := range kinds {
		neutral[i] = b.neutral(kind, b.TypeOf(types[i]))
	}
	b.SetEachResult(singly(b.Nest(b.affineRanges(), neutral, func(ivs, sums []*Value) []*Value {
		next := slices.Concat(b.Inline(op.Regions[0], singly(ivs), types)...)
		for i, kind := range kinds {
			next[i] = b.Combine(kind, sums[i], next[i])
		}
		return next
	})))
}

// neutralFloats gives the value that each kind of reduction of floats starts from.
var neutralFloats = map[string]float64{
	"addf": 0, "mulf": 1,
	"maximumf": math.Inf(-1), "minimumf": math.Inf(1),
	"maxnumf": math.NaN(), "minnumf": math.NaN(),
}

// neutral returns the value that a kind of reduction starts from.
func (b *Builder) neutral(kind string, t Type) *Value {
	start, isForFloats := neutralFloats[kind]
	suits := isForFloats && ir.Is[ir.Float](t) || !isForFloats && ir.Is[ir.Int](t)
	if kind == "assign" || !suits || Width(t) > 64 {
		b.Refuse("a reduction by %s of %s has no starting value", kind, t)
	}
	if isForFloats {
		return Float(t, start)
	}
	switch kind {
	case "muli":
		return Int(t, 1)
	case "andi", "minui":
		return Int(t, -1)
	case "maxsi":
		return leastSigned(b, t)
	case "minsi":
		return greatestSigned(b, t)
	}
	return Int(t, 0)
}

// basis returns the sizes of the current op's count dimensions. The outermost is never needed, and may be left out.
func (b *Builder) basis(count int) layout.View[*Value] {
	sizes := b.Mixed("dynamic_basis", "static_basis")
	if len(sizes) < count {
		sizes = append([]*Value{b.Const(1)}, sizes...)
	}
	return layout.RowMajor(b, sizes)
}

func lowerLinearize(b *Builder, _ *ir.Op) {
	indices := b.Operands("multi_index")
	b.SetResults(b.basis(len(indices)).Element(b, indices))
}

func lowerDelinearize(b *Builder, op *ir.Op) {
	linear, basis := b.Operand("linear_index"), b.basis(len(op.Results))
	for i, stride := range basis.Strides {
		if i == 0 {
			b.Define(&op.Results[i], b.FloorDiv(linear, stride))
		} else {
			b.Define(&op.Results[i], b.Binary(UDiv, b.Mod(linear, basis.Strides[i-1]), stride))
		}
	}
}

func lowerAffineVectorLoad(b *Builder, op *ir.Op) {
	row := b.oneRow(op.Result().Type)
	b.SetResults(b.Emit(&Instr{Op: Load, Args: []*Value{b.Accessed()}, Align: b.SizeOf(row.Element)}, row).Result())
}

func lowerAffineVectorStore(b *Builder, op *ir.Op) {
	row := b.oneRow(op.TypeOf("value"))
	b.Emit(&Instr{Op: Store, Args: []*Value{b.Operand("value"), b.Accessed()}, Align: b.SizeOf(row.Element)})
}

func (b *Builder) oneRow(t ir.Type) *ir.Vector {
	vector := t.(*ir.Vector)
	if vector.Rank() > 1 || !b.lastStride(b.MemRef("memref")).Is(1) {
		b.Refuse("only a vector of rank 1 along a stride of 1 is one access; use a vector transfer")
	}
	return b.RowType(vector)
}
