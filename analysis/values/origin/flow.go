package origin

import (
	"memref-lsp/analysis/ir"
)

// Flow knows which values are only other values, handed on by a branch, a
// yield or a select. It is not safe for concurrent use.
type Flow struct {
	invalid func(*ir.Op) bool
	edges   map[*ir.Region]map[*ir.Block][][]ir.Use // the operands of each branch to a block
}

// NewFlow returns a Flow that takes invalid ops for opaque ones.
func NewFlow(invalid func(*ir.Op) bool) *Flow {
	return &Flow{invalid, map[*ir.Region]map[*ir.Block][][]ir.Use{}}
}

// Understood reports whether an op, which may be nil, is known and has no error.
func (f *Flow) Understood(op *ir.Op) bool { return op != nil && op.Def != nil && !f.invalid(op) }

// Sources returns the operands one of which v always equals, or nil if it is a value of its own.
func (f *Flow) Sources(v *ir.Value) []*ir.Use {
	op, i := v.Owner(), v.Index()
	switch {
	case !f.Understood(op):
		return nil
	case v.Op == nil && v.Block.Index() > 0:
		return column(i, f.edgesTo(v.Block)...)
	case v.Op == nil:
		return f.sourcesOfArgument(op, v.Block.Region, i)
	}
	if op.Computes(ir.Select) {
		return []*ir.Use{&op.Uses[1], &op.Uses[2]}
	}
	if op.Def.Loop != nil {
		return f.carried(op, i)
	}
	switch op.Def.Control {
	case ir.While:
		return column(i+1, f.yields(op.Regions[0])...)
	case ir.If, ir.IfInSet, ir.Switch, ir.Once:
		return column(i, f.yields(op.Regions...)...)
	}
	return nil
}

func (f *Flow) sourcesOfArgument(op *ir.Op, region *ir.Region, i int) []*ir.Use {
	switch {
	case op.Def.Loop != nil:
		return f.carried(op, i-op.InductionVariables())
	case op.Def.Control != ir.While:
		return nil
	case region == op.Regions[0]:
		return column(i, append(f.yields(op.Regions[1]), op.Uses)...)
	}
	return column(i+1, f.yields(op.Regions[0])...)
}

// carried returns the first and the later values of the i-th thing that a loop carries from trip to trip.
func (f *Flow) carried(loop *ir.Op, i int) []*ir.Use {
	if i < 0 || loop.Def.Loop.Inits == "" {
		return nil
	}
	inits := loop.Operands(loop.Def.Loop.Inits)
	return column(i, append([][]ir.Use{inits}, f.yields(loop.Regions[0])...)...)
}

// yields returns the operands of each way out of the regions. Those of an opaque terminator are nil.
func (f *Flow) yields(regions ...*ir.Region) (rows [][]ir.Use) {
	for _, region := range regions {
		if len(region.Blocks) == 0 {
			rows = append(rows, nil)
		}
		for _, block := range region.Blocks {
			if last := block.Terminator(); !f.Understood(last) {
				rows = append(rows, nil)
			} else if len(last.Def.Successors) == 0 {
				rows = append(rows, last.Uses)
			}
		}
	}
	return rows
}

func (f *Flow) edgesTo(block *ir.Block) [][]ir.Use {
	edges := f.edges[block.Region]
	if edges == nil {
		edges = map[*ir.Block][][]ir.Use{}
		for _, from := range block.Region.Blocks {
			var branches []ir.Branch
			if f.Understood(from.Last()) {
				branches = from.Last().Branches()
			}
			for i, to := range from.Successors() {
				var passed []ir.Use
				if i < len(branches) {
					passed = branches[i].Args
				}
				edges[to] = append(edges[to], passed)
			}
		}
		f.edges[block.Region] = edges
	}
	return edges[block]
}

// column returns the i-th operand of each row, or nil if one has none.
func column(i int, rows ...[]ir.Use) (uses []*ir.Use) {
	for _, row := range rows {
		if i >= len(row) {
			return nil
		}
		uses = append(uses, &row[i])
	}
	return uses
}
