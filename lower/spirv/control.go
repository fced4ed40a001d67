package spirv

import (
	"cmp"

	"memref-lsp/lower/flat"
	"memref-lsp/lower/spirv/spv"
)

// maxDepth is a little under SPIR-V's limit for the nesting of control flow, as an access may add a loop.
const maxDepth = 1000

// block translates all but the terminator of a region's first block, and returns that.
func (t *translator) block(region *flat.Region) *flat.Instr {
	return t.instructions(region.Blocks[0].Instrs)
}

// body translates a function's blocks as one, as far as each leads to the next, and returns the last terminator.
func (t *translator) body(region *flat.Region) *flat.Instr {
	last := t.block(region)
	for _, block := range region.Blocks[1:] {
		if last.Op == flat.Branch && last.Edges[0].To == block {
			for i, arg := range t.operands(last.Edges[0].Args) {
				t.values[block.Params[i]] = arg
			}
		} else if !t.partial {
			break
		}
		last = t.instructions(block.Instrs)
	}
	return last
}

func (t *translator) instructions(instrs []*flat.Instr) *flat.Instr {
	t.depth++
	for _, in := range instrs[:len(instrs)-1] {
		t.instruction(in)
	}
	t.depth--
	last := instrs[len(instrs)-1]
	t.at(last.Source, "next")
	return last
}

func (t *translator) checkDepth() {
	if t.depth > maxDepth {
		refuse("it lies in more than %d loops and branches, which is SPIR-V's limit", maxDepth)
	}
}

// condition goes on with an unknown one after a gap, so that the code inside is still shown.
func (t *translator) condition(v *flat.Value) *spv.Value {
	c := t.operand(v)
	if c.missing != "" {
		t.gap(c.missing)
		return t.Undef(t.Bool())
	}
	return c.id
}

// joined holds the values that meet where two paths join. A number gets a
// parameter of the block; a pointer needs none, as it must be the same on both paths.
type joined struct {
	values []value
	params []*spv.Value
}

func newParam(of *spv.Type, name string) *spv.Value { return &spv.Value{Type: of, Name: name} }

func (t *translator) newJoined(values []*flat.Value) *joined {
	j := &joined{}
	for _, v := range values {
		joint := value{of: v.Type}
		if _, isPointer := v.Type.(flat.Pointer); !isPointer {
			reason := attempt(func() {
				joint = t.standIn(v.Type, identifier(v.Name()), newParam)
				j.params = append(j.params, joint.ids()...)
			})
			joint.missing = reason
		}
		j.values = append(j.values, joint)
	}
	return j
}

// arrive takes in the values of one path, and returns the arguments for the parameters.
// It also returns why a value has gone missing on this path, if one has.
func (t *translator) arrive(j *joined, incoming []*flat.Value) (args []*spv.Value, lost string) {
	for i, v := range t.operands(incoming) {
		joint := &j.values[i]
		ids := v.ids()
		for n, param := range joint.ids() {
			if ids == nil {
				args = append(args, t.Undef(param.Type))
			} else {
				args = append(args, ids[n])
			}
		}
		if joint.pointer != nil && v.pointer != nil && *joint.pointer != *v.pointer {
			v.missing = severalBuffers(*joint, v)
		}
		joint.pointer = cmp.Or(joint.pointer, v.pointer)
		if joint.missing == "" {
			joint.missing = v.missing
			joint.deferred = true
			lost = cmp.Or(lost, v.missing)
		}
	}
	return args, lost
}

func (t *translator) choice(in *flat.Instr) []value {
	t.checkDepth()
	results := t.newJoined(in.Results)
	arm := func(region *flat.Region) func() []*spv.Value {
		return func() []*spv.Value {
			args, _ := t.arrive(results, t.block(region).Args)
			return args
		}
	}
	t.If(t.condition(in.Args[0]), results.params, arm(in.Regions[0]), arm(in.Regions[1]))
	return results.values
}

func (t *translator) loop(in *flat.Instr) (results []value) {
	t.checkDepth()
	params := in.Regions[0].Blocks[0].Params
	state := t.newJoined(params)
	initial, _ := t.arrive(state, in.Args)
	for i, param := range params {
		t.values[param] = state.values[i]
	}
	t.Loop(state.params, initial, func() *spv.Value {
		test := t.block(in.Regions[0])
		results = t.operands(test.Args[1:])
		return t.condition(test.Args[0])
	}, func() []*spv.Value {
		next, lost := t.arrive(state, t.block(in.Regions[1]).Args)
		if lost != "" { // the body has used the value already
			t.gap(lost)
		}
		return next
	})
	return results
}
