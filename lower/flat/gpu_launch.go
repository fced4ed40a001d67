package flat

import "memref-lsp/analysis/ir"

// A target may make a kernel of the body of a launch, as --gpu-kernel-outlining would, and leave out the host's code.

// HasInlineKernel reports whether op launches its own region. It may be broken.
func HasInlineKernel(op *ir.Op) bool {
	def := op.Definition()
	return def != nil && def.Launch != nil && len(def.Regions) > 0
}

// LaunchesIn returns the ops in a function that have an inline kernel, as far as the job asks for them.
func (b *Builder) LaunchesIn(function *ir.Op) (launches []*ir.Op) {
	for op := range b.opsIn(function) {
		if HasInlineKernel(op) {
			launches = append(launches, op)
		} else {
			launches = append(launches, b.LaunchesIn(op)...)
		}
	}
	return launches
}

// Outline lowers a launch apart from the function that it stands in. Its rule must make a function of it.
func (b *Builder) Outline(launch *ir.Op) {
	outer := b.block
	b.block = &Block{} // the host's code, which is dropped
	b.lower(launch)
	b.block = outer
}

// Captured returns the first use of each value that the body of a launch takes from the host,
// in the order in which upstream makes them the kernel's arguments.
func (b *Builder) Captured(launch *ir.Op) (uses []*ir.Use) {
	seen, body := map[*ir.Value]bool{}, launch.Regions[0].Span()
	var visit func(outer *ir.Op)
	visit = func(outer *ir.Op) {
		for op := range b.opsIn(outer) {
			visit(op)
			for i := range op.Uses {
				v := op.Uses[i].Value()
				if v == nil || seen[v] || v.Block.Region.Op == launch || body.Overlaps(v.Owner().NameSpan()) {
					continue
				}
				seen[v] = true
				uses = append(uses, &op.Uses[i])
			}
		}
	}
	visit(launch)
	return uses
}

// Rematerialize lowers a constant of the host again in the current kernel, and reports whether v is one.
func (b *Builder) Rematerialize(v *ir.Value) bool {
	if v.Constant() == nil {
		return false
	}
	return b.attempt(v.Op, func() { b.ruleFor(v.Op)(b, v.Op) }) == ""
}

// DefineInput gives a value of the host its parts in the current kernel.
// t is its type, which a foreign op does not say.
func (b *Builder) DefineInput(v *ir.Value, t ir.Type, parts []*Value) {
	b.values[v] = b.fixed(t, parts)
	b.inputs[v] = t
}
