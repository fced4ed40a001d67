package dialect

import (
	"maps"
	"slices"

	"memref-lsp/analysis/ir"
)

// The vocabulary for defining ops.

type defs []*ir.Def

func (ops *defs) add(more ...*ir.Def) { *ops = append(*ops, more...) }

// summaries gives the summary of each op of a family.
type summaries map[string]string

// addFamily adds a copy of the model under each name.
func (ops *defs) addFamily(dialect string, model ir.Def, members summaries) {
	for _, name := range slices.Sorted(maps.Keys(members)) {
		ops.add(named(dialect+"."+name, members[name], model))
	}
}

// computations gives what each op of a family computes, and its summary.
type computations []struct {
	name     string
	computes ir.Computation
	summary  string
}

// addComputations is like addFamily, for ops that the value analysis follows.
func (ops *defs) addComputations(dialect string, model ir.Def, members computations) {
	for _, member := range members {
		ops.add(named(dialect+"."+member.name, member.summary, computing(member.computes, model)))
	}
}

// named returns the model as one op.
func named(name, summary string, model ir.Def) *ir.Def {
	model.Name = name
	model.Summary = summary
	return &model
}

func computing(computes ir.Computation, model ir.Def) ir.Def {
	model.Computes = computes
	return model
}

type effects = []ir.Effect

func reads(operand string) ir.Effect    { return ir.Effect{Kind: ir.Read, On: operand} }
func writes(operand string) ir.Effect   { return ir.Effect{Kind: ir.Write, On: operand} }
func frees(operand string) ir.Effect    { return ir.Effect{Kind: ir.Free, On: operand} }
func captures(operand string) ir.Effect { return ir.Effect{Kind: ir.Capture, On: operand} }
func inspects(operand string) ir.Effect { return ir.Effect{Kind: ir.Inspect, On: operand} }

func allocates(result string, resource ir.Resource, sizes string) ir.Effect {
	return ir.Effect{Kind: ir.Allocate, On: result, Resource: resource, Sizes: sizes}
}

func affecting(all ...ir.Effect) ir.Interfaces { return ir.Interfaces{Effects: all} }

func loading(access ir.Access) ir.Interfaces {
	return ir.Interfaces{Effects: effects{reads(access.MemRef)}, Access: &access}
}

func storing(access ir.Access) ir.Interfaces {
	return ir.Interfaces{Effects: effects{writes(access.MemRef)}, Access: &access}
}

func updating(access ir.Access) ir.Interfaces {
	return ir.Interfaces{Effects: effects{writes(access.MemRef), reads(access.MemRef)}, Access: &access}
}

func copying(from, to string) ir.Interfaces {
	return ir.Interfaces{Effects: effects{reads(from), writes(to)}, Copy: &ir.Copy{From: from, To: to}}
}

func viewing(kind ir.ViewKind, source string) ir.Interfaces {
	return ir.Interfaces{View: &ir.View{Kind: kind, Source: source}}
}

// transferring is for a DMA, whose one group of operands holds the source, the target and the tag.
func transferring(operands string) ir.Interfaces {
	return affecting(
		ir.Effect{Kind: ir.Read, On: operands, Members: ir.FirstMemRef},
		ir.Effect{Kind: ir.Write, On: operands, Members: ir.LaterMemRefs},
	)
}
