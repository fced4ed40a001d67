package flat

import (
	"slices"

	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
)

func init() {
	register(map[string]Rule{
		"cf.br": func(b *Builder, _ *ir.Op) { b.Emit(&Instr{Op: Branch, Edges: b.edges()}) },
		"cf.cond_br": func(b *Builder, op *ir.Op) {
			condition := []*Value{b.Operand("condition")}
			b.Emit(&Instr{Op: Branch, Args: condition, Edges: b.edges(), Indices: op.Ints("branch_weights")})
		},
		"cf.switch": lowerSwitch,
	})
}

// edges returns the current op's ways out.
func (b *Builder) edges() (edges []Edge) {
	for _, branch := range b.Op.Branches() {
		if !slices.Equal(ir.UseTypes(branch.Args), ir.ValueTypes(branch.Block.Args)) {
			b.Refuse("the header of %s is broken", branch.Name)
		}
		edges = append(edges, Edge{b.blockFor(branch.Block), b.Scalars(branch.Args)})
	}
	return edges
}

func lowerSwitch(b *Builder, op *ir.Op) {
	instr := &Instr{Op: Switch, Args: []*Value{b.Operand("flag")}, Edges: b.edges(), Indices: dialect.SwitchCases(op)}
	distinct := slices.Compact(slices.Sorted(slices.Values(instr.Indices)))
	if len(distinct) != len(instr.Edges)-1 {
		b.Refuse("two of its cases have the same value")
	}
	b.Emit(instr)
}
