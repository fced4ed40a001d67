package flat

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// If emits a choice between two arms, each of which returns values of the same types.
func (b *Builder) If(condition *Value, then, otherwise func() []*Value) []*Value {
	if otherwise == nil {
		otherwise = func() []*Value { return nil }
	}
	// A partial module keeps both arms, as the focus may be in either.
	if n, ok := condition.Const(); ok && !b.Module.Partial {
		if n != 0 {
			return then()
		}
		return otherwise()
	}
	var types []Type
	arm := func(name string, emit func() []*Value) *Region {
		return b.region(b.stem+"."+name, nil, func() {
			yield := b.Emit(&Instr{Op: Yield, Args: slices.Clone(emit())})
			types = TypesOf(yield.Args)
		})
	}
	choice := &Instr{Op: If, Args: []*Value{condition}, Regions: []*Region{arm("then", then), arm("else", otherwise)}}
	return slices.Clone(b.Emit(choice, types...).Results)
}

// LoopHead emits the test of a loop. It returns whether to go on, and the loop's results if not.
type LoopHead func(state []*Value) (goOn *Value, results []*Value)

// Loop emits a loop whose state starts as inits. body returns the next state.
func (b *Builder) Loop(name string, inits []*Value, head LoopHead, body func() []*Value) []*Value {
	state := make([]*Value, len(inits))
	for i, init := range inits {
		state[i] = &Value{Kind: Param, Type: init.Type, Stem: name, Role: "carried"}
	}
	var types []Type
	headRegion := b.region(name+".head", slices.Clone(state), func() {
		goOn, results := head(state)
		b.Emit(&Instr{Op: Test, Args: append([]*Value{goOn}, results...)})
		types = TypesOf(results)
	})
	bodyRegion := b.region(name+".body", nil, func() { b.Emit(&Instr{Op: Yield, Args: slices.Clone(body())}) })
	loop := &Instr{Op: Loop, Args: slices.Clone(inits), Regions: []*Region{headRegion, bodyRegion}}
	return slices.Clone(b.Emit(loop, types...).Results)
}

// Range is the values of a loop's induction variable.
type Range struct {
	Name               string // of the induction variable
	Lower, Upper, Step *Value
	Unsigned           bool
}

// UpTo returns the indices from 0 to below an end.
func (b *Builder) UpTo(name string, end *Value) Range {
	return Range{Name: name, Lower: b.Const(0), Upper: end, Step: b.Const(1)}
}

// For emits a counted loop. body gets the induction variable, and returns the next carried values.
func (b *Builder) For(r Range, inits []*Value, body func(iv *Value, carried []*Value) []*Value) []*Value {
	below := "slt"
	if r.Unsigned {
		below = "ult"
	}
	var iv *Value
	var carried []*Value
	head := func(state []*Value) (*Value, []*Value) {
		iv, carried = state[0], state[1:]
		iv.Role = ""
		more := b.Compare(below, iv, r.Upper)
		more.Stem, more.Role = r.Name, "more"
		return more, carried
	}
	step := func() []*Value {
		yielded := body(iv, carried)
		next := b.Compute(Add, iv.Type, iv, r.Step)
		next.Stem, next.Role = r.Name, "next"
		return append([]*Value{next}, yielded...)
	}
	return b.Loop(r.Name, append([]*Value{r.Lower}, inits...), head, step)
}

// Nest emits one loop in another, the first outermost.
func (b *Builder) Nest(ranges []Range, inits []*Value, body func(ivs, carried []*Value) []*Value) []*Value {
	if len(ranges) == 0 {
		return body(nil, inits)
	}
	return b.For(ranges[0], inits, func(iv *Value, carried []*Value) []*Value {
		return b.Nest(ranges[1:], carried, func(inner, carried []*Value) []*Value {
			return body(append([]*Value{iv}, inner...), carried)
		})
	})
}

// Run lowers a region of any number of blocks in place, and returns what it yields.
func (b *Builder) Run(region *ir.Region, yields []ir.Type) [][]*Value {
	if len(region.Blocks) == 1 {
		return b.Inline(region, nil, yields)
	}
	outer := b.exit
	b.exit = func(terminator *ir.Op) {
		if !slices.Equal(ir.UseTypes(terminator.Uses), yields) {
			b.Refuse("it does not match the op around it")
		}
		b.Emit(&Instr{Op: Yield, Args: b.Scalars(terminator.Uses)})
	}
	scope := &Region{}
	entry := b.region(b.stem+".begin", nil, func() { b.blocksInto(scope, region) })
	scope.Blocks = append(entry.Blocks, scope.Blocks...)
	b.exit = outer

	var types []Type
	for _, t := range yields {
		types = append(types, b.PartTypes(t)...)
	}
	instr := b.Emit(&Instr{Op: Scope, Regions: []*Region{scope}}, types...)
	return b.Split(slices.Clone(instr.Results), yields)
}

func (b *Builder) region(name string, params []*Value, emit func()) *Region {
	outer, block := b.block, &Block{Name: name, Source: b.Op, Params: params}
	b.block = block
	emit()
	b.block = outer
	return &Region{[]*Block{block}}
}

// carry names the state of a loop after the source arguments that it becomes, and returns its parts for each.
func (b *Builder) carry(args []ir.Value, state []*Value) [][]*Value {
	groups := b.Split(state, ir.ValueTypes(args))
	for i, parts := range groups {
		for n, part := range parts {
			part.nameAfter(&args[i], n, len(parts))
		}
	}
	return groups
}
