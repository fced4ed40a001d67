package flat

import (
	"slices"

	"memref-lsp/analysis/ir"
)

func init() {
	register(map[string]Rule{
		"cf.br": func(b *Builder, _ *ir.Op) { b.Emit(&Instr{Op: Branch, Edges: b.edges()}) },
		"cf.cond_br": func(b *Builder, _ *ir.Op) {
			b.Emit(&Instr{Op: Branch, Args: []*Value{b.Operand("condition")}, Edges: b.edges()})
		},
		"cf.switch": lowerSwitch,
	})
}

// edges returns the current op's ways out.
func (b *Builder) edges() (edges []Edge) {
	rest := b.Op.Uses
	if !b.Op.Is("cf.br") {
		rest = rest[1:]
	}
	for _, successor := range b.Op.Successors() {
		passed := rest[:min(len(successor.Block.Args), len(rest))]
		if !slices.Equal(ir.UseTypes(passed), ir.ValueTypes(successor.Block.Args)) {
			b.Refuse("the header of %s is broken", successor.Name)
		}
		edges, rest = append(edges, Edge{b.blockFor(successor.Block), b.Scalars(passed)}), rest[len(passed):]
	}
	return edges
}

func lowerSwitch(b *Builder, op *ir.Op) {
	instr := &Instr{Op: Switch, Args: []*Value{b.Operand("flag")}, Edges: b.edges()}
	if cases, ok := op.Attr("case_values").(*ir.Elements); ok && cases.Values != nil {
		for value := range cases.Values {
			instr.Indices = append(instr.Indices, value.(ir.IntAttr).Value)
		}
	}
	if len(slices.Compact(slices.Sorted(slices.Values(instr.Indices)))) != len(instr.Edges)-1 {
		b.Refuse("two of its cases have the same value")
	}
	b.Emit(instr)
}
