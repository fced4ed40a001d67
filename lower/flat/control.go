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
	if n, ok := condition.Const(); ok && n != 0 && !b.Module.Partial {
		return then()
	} else if ok && !b.Module.Partial {
		return otherwise()
	}
	var types []Type
	arm := func(name string, emit func() []*Value) *Region {
		return b.region(b.stem+"."+name, nil, func() {
			types = TypesOf(b.Emit(&Instr{Op: Yield, Args: slices.Clone(emit())}).Args)
		})
	}
	regions := []*Region{arm("then", then), arm("else", otherwise)}
	return slices.Clone(b.Emit(&Instr{Op: If, Args: []*Value{condition}, Regions: regions}, types...).Results)
}

// Loop emits a loop whose state starts as inits. head returns whether to go on,
// and the loop's results if not; body returns the next state.
func (b *Builder) Loop(name string, inits []*Value, head func(state []*Value) (*Value, []*Value), body func() []*Value) []*Value {
	state := make([]*Value, len(inits))
	for i, init := range inits {
		state[i] = &Value{Kind: Param, Type: init.Type, Stem: name, Role: "carried"}
	}
	var results []*Value
	regions := []*Region{
		b.region(name+".head", slices.Clone(state), func() {
			var goOn *Value
			goOn, results = head(state)
			b.Emit(&Instr{Op: Test, Args: append([]*Value{goOn}, results...)})
		}),
		b.region(name+".body", nil, func() { b.Emit(&Instr{Op: Yield, Args: slices.Clone(body())}) }),
	}
	return slices.Clone(b.Emit(&Instr{Op: Loop, Args: slices.Clone(inits), Regions: regions}, TypesOf(results)...).Results)
}

// Range is the values of a loop's counter.
type Range struct {
	Name               string // of the counter
	Lower, Upper, Step *Value
	Unsigned           bool
}

// For emits a counted loop. body returns the next carried values.
func (b *Builder) For(r Range, inits []*Value, body func(counter *Value, carried []*Value) []*Value) []*Value {
	below := "slt"
	if r.Unsigned {
		below = "ult"
	}
	var state []*Value
	named := func(v *Value, role string) *Value {
		if v.Kind == Param || v.Kind == Computed && v.Def.Source == b.Op {
			v.Stem, v.Role = r.Name, role
		}
		return v
	}
	return b.Loop(r.Name, append([]*Value{r.Lower}, inits...), func(params []*Value) (*Value, []*Value) {
		state = params
		return named(b.Compare(below, named(state[0], ""), r.Upper), "more"), state[1:]
	}, func() []*Value {
		next := body(state[0], state[1:])
		return append([]*Value{named(b.Compute(Add, state[0].Type, state[0], r.Step), "next")}, next...)
	})
}

// Nest emits one loop in another, the first outermost.
func (b *Builder) Nest(ranges []Range, inits []*Value, body func(counters, carried []*Value) []*Value) []*Value {
	if len(ranges) == 0 {
		return body(nil, inits)
	}
	return b.For(ranges[0], inits, func(counter *Value, carried []*Value) []*Value {
		return b.Nest(ranges[1:], carried, func(inner, carried []*Value) []*Value {
			return body(append([]*Value{counter}, inner...), carried)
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
	b.exit, scope.Blocks = outer, append(entry.Blocks, scope.Blocks...)

	var types []Type
	for _, t := range yields {
		types = append(types, b.PartTypes(t)...)
	}
	return b.Split(slices.Clone(b.Emit(&Instr{Op: Scope, Regions: []*Region{scope}}, types...).Results), yields)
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
			part.Stem, part.Role = Stem(args[i].Ref()), roleOf(args[i].Type, n, len(parts))
		}
	}
	return groups
}
