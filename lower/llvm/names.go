package llvm

import (
	"strconv"

	"memref-lsp/lower/flat"
)

// names are those of a function's values, with their %, and of its blocks. The two share one namespace.
type names struct {
	values map[*flat.Value]string
	labels map[*flat.Block]string
	uses   map[string]int
}

// nameAll names all before any is printed, so that blocks can be printed side by side.
func (g *graph) nameAll(params []*flat.Value) {
	count := len(params)
	for _, block := range g.blocks {
		count += len(block.Params) + len(block.Instrs)
	}
	g.names = names{
		values: make(map[*flat.Value]string, count),
		labels: make(map[*flat.Block]string, len(g.blocks)),
		uses:   make(map[string]int, count),
	}
	g.define(params)
	for _, block := range g.blocks {
		g.labels[block] = g.fresh("%" + block.Name)[1:]
		g.define(block.Params)
		for _, instr := range block.Instrs {
			g.borrow(instr.Args)
			for _, edge := range instr.Edges {
				g.borrow(edge.Args)
			}
			g.define(instr.Results)
		}
	}
}

func (n *names) define(values []*flat.Value) {
	for _, v := range values {
		if v.Role == "" {
			n.values[v] = n.fresh("%" + v.Stem)
		} else {
			n.values[v] = n.fresh("%" + v.Stem + "." + v.Role)
		}
	}
}

// borrow names the operands that nothing in the function defines.
func (g *graph) borrow(operands []*flat.Value) {
	for _, v := range operands {
		v = g.resolve(v)
		if v.Kind == flat.External && g.values[v] == "" {
			g.define([]*flat.Value{v})
		}
	}
}

// valueName also serves a value that broken code uses where it is not defined.
func (n *names) valueName(v *flat.Value) string {
	if name, ok := n.values[v]; ok {
		return name
	}
	return "%" + v.Name()
}

func (n *names) blockName(block *flat.Block) string {
	if name, ok := n.labels[block]; ok {
		return name
	}
	return block.Name
}

// fresh returns a name like the wanted one that nothing has yet.
func (n *names) fresh(wanted string) string {
	name, taken := wanted, n.uses[wanted]
	if taken > 0 {
		for ; n.uses[name] > 0; taken++ {
			name = wanted + "." + strconv.Itoa(taken)
		}
		n.uses[wanted] = taken
	}
	n.uses[name] = 1
	return name
}
