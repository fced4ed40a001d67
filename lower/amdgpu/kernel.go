package amdgpu

import (
	"cmp"
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
	"memref-lsp/lower/llvm"
)

// Functions, and the kernels that launches hold.

func (g gpu) kernelRules() map[string]flat.Rule {
	return map[string]flat.Rule{
		"gpu.module":     g.module,
		"gpu.func":       g.function,
		"func.func":      g.function,
		"gpu.return":     g.shared["func.return"],
		"gpu.launch":     g.launch,
		"gpu.terminator": func(b *flat.Builder, _ *ir.Op) { b.Emit(&flat.Instr{Op: flat.Return}) },
		"cf.assert":      trapUnless,
	}
}

func (g gpu) module(b *flat.Builder, op *ir.Op) {
	g.noteTargetOptions(b, op)
	b.Symbols(op)
}

func (g gpu) function(b *flat.Builder, op *ir.Op) {
	if launches := b.LaunchesIn(op); len(launches) > 0 {
		for _, launch := range launches {
			b.Outline(launch)
		}
		return
	}
	if isKernel(op) && len(dialect.Signature(op).Results) > 0 {
		b.Refuse("a kernel returns nothing")
	}
	bare := g.barePointers || op.Flag("llvm.bareptr")
	f := llvm.Define(b, op, bare, func() { defineAttributions(b, op) })
	g.describe(b, f, isKernel(op))
	noteDepartures(b, op)
}

// launch makes a kernel of the op's body, with the name and the arguments that outlining would give it.
func (g gpu) launch(b *flat.Builder, op *ir.Op) {
	f := &flat.Function{Name: b.FreshSymbol(kernelName(op))}
	b.Function(f, func() {
		for _, use := range b.Captured(op) {
			f.Params = append(f.Params, g.receive(b, use)...)
		}
		indices := op.Regions[0].Entry().Args
		for i, kind := range dialect.LaunchIndices {
			if kind == ir.ClusterID && op.Operand("clusterSizeX") == nil {
				break
			}
			for axis := range axes {
				b.Define(&indices[len(axes)*i+axis], g.launchIndex(b, &indices[len(axes)*i+axis], kind, axis))
			}
		}
		defineAttributions(b, op)
		b.Body(op.Regions[0])
	})
	g.describe(b, f, true)
}

func kernelName(launch *ir.Op) string {
	if chosen, ok := launch.Attr("function").(*ir.SymbolRef); ok {
		return chosen.Path[0]
	}
	var host string
	for outer := range launch.Ancestors() {
		host = cmp.Or(host, outer.SymbolName())
	}
	return host + "_kernel"
}

// launchIndex reads one of the indices that a launch gives its body, and names it as the source does.
func (g gpu) launchIndex(b *flat.Builder, arg *ir.Value, kind ir.Computation, axis int) *flat.Value {
	if arg.Type != ir.Index {
		b.Refuse("%s must be an index, not %s", arg.Ref(), arg.Type)
	}
	index := g.id(b, flat.ID{Kind: kind, Axis: axis}, b.Index)
	if !index.IsConstant() {
		index.Stem, index.Role = flat.Stem(arg.Ref()), ""
	}
	return index
}

// receive defines a value of the host in a kernel, and returns the parameters that bring it.
// A constant keeps its parameter, as upstream's launch passes one, but the code need not read that.
func (g gpu) receive(b *flat.Builder, use *ir.Use) (params []*flat.Value) {
	v := use.Value()
	t := cmp.Or(v.Type, use.Type)
	if t == nil || v.Type != nil && b.OmitsArgument(v) { // only foreign ops use it
		return nil
	}
	params, parts := llvm.Receive(b, v, t, g.barePointers)
	if !b.Rematerialize(v) {
		b.DefineInput(v, t, slices.Clone(parts))
	}
	return params
}

func trapUnless(b *flat.Builder, _ *ir.Op) {
	goOn := func() []*flat.Value { return nil }
	trap := func() []*flat.Value {
		b.Call("llvm.trap", nil)
		return nil
	}
	b.If(b.Operand("arg"), goOn, trap)
}
