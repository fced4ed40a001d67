package flat

import (
	"slices"

	"memref-lsp/analysis/ir"
)

func init() {
	register(map[string]Rule{
		"scf.for":            lowerFor,
		"scf.if":             func(b *Builder, _ *ir.Op) { b.choice(b.Operand("condition")) },
		"scf.while":          lowerWhile,
		"scf.index_switch":   lowerIndexSwitch,
		"scf.parallel":       lowerParallel,
		"scf.forall":         lowerForall,
		"scf.execute_region": LowerRegion,
		"scf.yield":          lowerYield,
	})
}

// lowerYield lowers a terminator that no [Builder.Inline] has taken.
func lowerYield(b *Builder, op *ir.Op) {
	if b.exit == nil {
		b.Refuse("the op around it is not lowered")
	}
	b.exit(op)
}

// LowerRegion is the rule of an op that runs its one region once, and whose results are what that yields.
func LowerRegion(b *Builder, op *ir.Op) {
	b.SetEachResult(b.Run(op.Regions[0], ir.ValueTypes(op.Results)))
}

func lowerFor(b *Builder, op *ir.Op) {
	r := Range{Lower: b.Operand("lowerBound"), Upper: b.Operand("upperBound"), Step: b.Operand("step")}
	r.Unsigned = op.Flag("unsignedCmp")
	b.countedLoop(r, op.Operands("initArgs"))
}

// countedLoop lowers the current op, whose region takes an induction variable and the carried values.
func (b *Builder) countedLoop(r Range, inits []ir.Use) {
	region, types := b.Op.Regions[0], ir.ValueTypes(b.Op.Results)
	args := region.Entry().Args
	r.Name = Stem(args[0].Ref())
	results := b.For(r, b.Scalars(inits), func(iv *Value, carried []*Value) []*Value {
		parts := append([][]*Value{{iv}}, b.carry(args[1:], carried)...)
		return slices.Concat(b.Inline(region, parts, types)...)
	})
	b.SetEachResult(b.Split(results, types))
}

// choice lowers the current op, whose regions are a then and an optional else.
func (b *Builder) choice(condition *Value) {
	op := b.Op
	b.SetEachResult(b.Split(b.If(condition, b.arm(op.Regions[0]), b.arm(op.Regions[1])), ir.ValueTypes(op.Results)))
}

// arm returns what emits one of the regions among which the current op chooses.
func (b *Builder) arm(region *ir.Region) func() []*Value {
	if region.Entry() == nil {
		return nil
	}
	return func() []*Value { return slices.Concat(b.Inline(region, nil, ir.ValueTypes(region.Op.Results))...) }
}

func lowerIndexSwitch(b *Builder, op *ir.Op) {
	index, cases := b.Operand("arg"), op.Ints("cases")
	for _, n := range cases {
		if !b.fitsIndex(n) {
			b.Notef("the case %d is left out, as no index of %d bits has that value", n, b.Target.IndexWidth)
		} else if n != int64(int32(n)) && b.Target.IndexWidth > 32 {
			b.Notef("the case %d needs more than 32 bits; upstream 22 compares only the low 32, "+
				"and so can take the wrong case", n)
		}
	}
	var from func(n int) []*Value
	from = func(n int) []*Value {
		if n == len(cases) {
			return b.arm(op.Region("defaultRegion"))()
		}
		matches := Bool(false)
		if b.fitsIndex(cases[n]) {
			matches = b.Compare("eq", index, b.Const(cases[n]))
		}
		return b.If(matches, b.arm(op.Regions[1+n]), func() []*Value { return from(n + 1) })
	}
	b.SetEachResult(b.Split(from(0), ir.ValueTypes(op.Results)))
}

func lowerWhile(b *Builder, op *ir.Op) {
	before, after, types := op.Region("before"), op.Region("after"), ir.ValueTypes(op.Results)
	var forwarded [][]*Value
	results := b.Loop(b.stem, b.Operands("inits"), func(state []*Value) (*Value, []*Value) {
		passed := b.Inline(before, b.carry(before.Entry().Args, state), append([]ir.Type{ir.I1}, types...))
		forwarded = passed[1:]
		return passed[0][0], slices.Concat(forwarded...)
	}, func() []*Value {
		return slices.Concat(b.Inline(after, forwarded, ir.UseTypes(op.Uses))...)
	})
	b.SetEachResult(b.Split(results, types))
}

// ranges names each dimension of a loop nest after its argument of the current op's region.
func (b *Builder) ranges(lower, upper, steps []*Value) []Range {
	ivs := b.Op.Regions[0].Entry().Args
	all := make([]Range, len(steps))
	for i := range all {
		all[i] = Range{Name: Stem(ivs[i].Ref()), Lower: lower[i], Upper: upper[i], Step: steps[i]}
	}
	return all
}

func singly(values []*Value) [][]*Value { return slices.Collect(slices.Chunk(values, 1)) }

func lowerParallel(b *Builder, op *ir.Op) {
	region, types := op.Regions[0], ir.ValueTypes(op.Results)
	ranges := b.ranges(b.Operands("lowerBound"), b.Operands("upperBound"), b.Operands("step"))
	results := b.Nest(ranges, b.Operands("initVals"), func(ivs, carried []*Value) (next []*Value) {
		terms := b.Inline(region, singly(ivs), types)
		for i, sum := range b.Split(carried, types) {
			reduce := region.Entry().Terminator()
			if b.Snapshot.Invalid(reduce) {
				b.Refuse("its scf.reduce has an error")
			}
			next = append(next, b.Inline(reduce.Regions[i], [][]*Value{sum, terms[i]}, types[i:i+1])[0]...)
		}
		return next
	})
	b.SetEachResult(b.Split(results, types))
}

func lowerForall(b *Builder, op *ir.Op) {
	if len(op.Results) > 0 {
		b.Refuse("its shared outputs are tensors; bufferize the code first")
	}
	lower := b.Mixed("dynamicLowerBound", "staticLowerBound")
	upper := b.Mixed("dynamicUpperBound", "staticUpperBound")
	steps := b.Mixed("dynamicStep", "staticStep")
	b.Nest(b.ranges(lower, upper, steps), nil, func(ivs, _ []*Value) []*Value {
		b.Inline(op.Regions[0], singly(ivs), nil)
		return nil
	})
}
