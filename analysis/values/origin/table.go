package origin

import (
	"slices"

	"memref-lsp/analysis/ir"
)

// A table is a buffer whose elements are memrefs. One that a function makes and keeps
// to itself holds, at a constant index, what the function last stored there.

// maxTableUses keeps the loads from a table from costing their square.
const maxTableUses = 256

// stored returns the operand that a load is certain to take back out of a table, or nil.
func (t *Tracer[N]) stored(load *ir.Op) *ir.Use {
	access := load.Def.Access
	if access == nil || load.Effect(ir.Write) != nil {
		return nil
	}
	table := load.Operand(access.MemRef).Value()
	if table == nil || table.Op.Effect(ir.Allocate) == nil || ir.SpaceOf(table.Type) != nil {
		return nil
	}
	uses, alive := t.usesOfTable(table), ancestorIn(table.Block, load)
	if alive == nil || len(uses) > maxTableUses {
		return nil
	}
	var store *ir.Op // the last before the load that may be to its index
	for _, use := range uses {
		switch op := use.Op; {
		case op.Span().Start >= alive.Span().End:
		case !t.isElementAccess(use):
			return nil
		case op.Span().Start < load.Span().Start && t.mayOverwrite(op, load):
			store = op
		}
	}
	if store == nil || !t.reaches(store, load, uses) {
		return nil
	}
	return &store.Uses[0]
}

// reaches reports whether a store is to a load's index, and is the last to be so on every path to it.
func (t *Tracer[N]) reaches(store, load *ir.Op, uses []*ir.Use) bool {
	around := ancestorIn(store.Block, load)
	if same, _ := t.compareIndices(store, load); !same || around == nil || store.Effect(ir.Read) != nil {
		return false
	}
	for _, use := range uses {
		if around.Span().Contains(use.Span()) && t.mayOverwrite(use.Op, load) {
			return false // a loop may bring it round
		}
	}
	return true
}

func (t *Tracer[N]) isElementAccess(table *ir.Use) bool {
	op := table.Op
	return t.Understood(op) && op.Def.Access != nil && op.Operand(op.Def.Access.MemRef) == table
}

func (t *Tracer[N]) mayOverwrite(op, load *ir.Op) bool {
	if op.Effect(ir.Write) == nil {
		return false
	}
	_, different := t.compareIndices(op, load)
	return !different
}

// compareIndices reports whether two accesses are certainly to the same element, or certainly to different ones.
func (t *Tracer[N]) compareIndices(a, b *ir.Op) (same, different bool) {
	first, ok := t.constantIndices(a)
	second, bothOK := t.constantIndices(b)
	if !ok || !bothOK {
		return false, false
	}
	same = slices.Equal(first, second)
	return same, !same
}

func (t *Tracer[N]) constantIndices(op *ir.Op) (indices []int64, ok bool) {
	access := op.Def.Access
	operands := op.Operands(access.Indices)
	for i := range operands {
		n, static := t.numbers.Static(t.numbers.Of(&operands[i]))
		if !static {
			return nil, false
		}
		indices = append(indices, n)
	}
	if access.Map == "" {
		return indices, true
	}
	var subscripts []int64
	m := op.Map(access.Map)
	for _, e := range m.Results {
		folded := ir.Evaluate(e, constants(indices[:m.Dims]), constants(indices[m.Dims:]), ir.Const, ir.Binary)
		if folded.Kind != ir.ExprConst {
			return nil, false
		}
		subscripts = append(subscripts, folded.Value)
	}
	return subscripts, true
}

func constants(numbers []int64) []*ir.Expr {
	exprs := make([]*ir.Expr, len(numbers))
	for i, n := range numbers {
		exprs[i] = ir.Const(n)
	}
	return exprs
}

// usesOfTable returns the uses of a table in its own block and the regions there, in the order of the text.
func (t *Tracer[N]) usesOfTable(table *ir.Value) []*ir.Use {
	byTable, indexed := t.tables[table.Block]
	if indexed {
		return byTable[table]
	}
	byTable = map[*ir.Value][]*ir.Use{}
	for outer := range table.Block.Ops() {
		for op := range outer.Walk() {
			for i := range op.Uses {
				if v := op.Uses[i].Value(); v != nil && v.Block == table.Block && isTable(v.Type) {
					byTable[v] = append(byTable[v], &op.Uses[i])
				}
			}
		}
	}
	t.tables[table.Block] = byTable
	return byTable[table]
}

func isTable(t ir.Type) bool { return ir.IsMemRef(t) && ir.IsMemRef(ir.ElementOf(t)) }

// ancestorIn returns op or the op around it that stands in a block, or nil.
func ancestorIn(block *ir.Block, op *ir.Op) *ir.Op {
	for op != nil && op.Block != block {
		op = op.Parent()
	}
	return op
}
