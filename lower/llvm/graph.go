package llvm

import (
	"slices"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/lower/flat"
)

// graph is a function as both printers need it: plain blocks and branches, and unique names.
type graph struct {
	blocks   []*flat.Block
	incoming map[*flat.Block][]arrival

	current *flat.Block
	same    map[*flat.Value]*flat.Value // a loop's results are values of its head
	copies  map[*flat.Block]*flat.Block // of the blocks that the source has
	names
}

// arrival is an edge, seen from where it ends.
type arrival struct {
	from *flat.Block
	args []*flat.Value
}

func newGraph(f *flat.Function) *graph {
	g := &graph{
		incoming: map[*flat.Block][]arrival{},
		same:     map[*flat.Value]*flat.Value{},
		copies:   map[*flat.Block]*flat.Block{},
	}
	if len(f.Body.Blocks) > 0 {
		g.open(g.copyOf(f.Body.Blocks[0]))
		g.region(&f.Body, nil)
	}
	g.nameAll(f.Params)
	return g
}

func (g *graph) open(block *flat.Block) {
	g.current = block
	g.blocks = append(g.blocks, block)
}

func (g *graph) copyOf(block *flat.Block) *flat.Block {
	if g.copies[block] == nil {
		g.copies[block] = &flat.Block{Name: block.Name, Source: block.Source, Params: block.Params}
	}
	return g.copies[block]
}

// region continues the current block with a region, whose yields go to exit.
func (g *graph) region(region *flat.Region, exit *flat.Block) {
	for i, block := range region.Blocks {
		if i > 0 {
			g.open(g.copyOf(block))
		}
		for _, instr := range block.Instrs {
			g.instr(instr, exit)
		}
	}
}

func (g *graph) instr(instr *flat.Instr, exit *flat.Block) {
	switch instr.Op {
	case flat.If:
		g.choice(instr)
	case flat.Loop:
		g.loop(instr)
	case flat.Scope:
		end := endOf(instr, instr.Results)
		g.region(instr.Regions[0], end)
		g.open(end)
	case flat.Yield:
		g.jump(instr.Source, nil, flat.Edge{To: exit, Args: instr.Args})
	case flat.Test: // loop writes the branch
	case flat.Branch, flat.Switch:
		branch := *instr
		branch.Edges = slices.Clone(instr.Edges)
		for i, edge := range branch.Edges {
			branch.Edges[i].To = g.copyOf(edge.To)
		}
		g.terminate(&branch)
	default:
		g.current.Instrs = append(g.current.Instrs, instr)
	}
}

func endOf(instr *flat.Instr, params []*flat.Value) *flat.Block {
	name := instr.Regions[0].Blocks[0].Name
	return &flat.Block{Name: name[:strings.LastIndexByte(name, '.')] + ".end", Source: instr.Source, Params: params}
}

func (g *graph) choice(instr *flat.Instr) {
	end := endOf(instr, instr.Results)
	edges := make([]flat.Edge, 2)
	for i, arm := range instr.Regions {
		if block := arm.Blocks[0]; len(block.Instrs) == 1 {
			edges[i] = flat.Edge{To: end, Args: block.Instrs[0].Args}
		} else {
			edges[i] = flat.Edge{To: g.copyOf(block)}
		}
	}
	g.jump(instr.Source, instr.Args, edges...)
	for _, arm := range instr.Regions {
		if block := arm.Blocks[0]; len(block.Instrs) > 1 {
			g.open(g.copyOf(block))
			g.region(arm, end)
		}
	}
	g.open(end)
}

func (g *graph) loop(instr *flat.Instr) {
	head, body, end := instr.Regions[0].Blocks[0], instr.Regions[1].Blocks[0], endOf(instr, nil)
	test := head.Instrs[len(head.Instrs)-1]
	g.jump(instr.Source, nil, flat.Edge{To: g.copyOf(head), Args: instr.Args})
	g.open(g.copyOf(head))
	g.region(instr.Regions[0], nil)
	g.jump(instr.Source, test.Args[:1], flat.Edge{To: g.copyOf(body)}, flat.Edge{To: end})
	g.open(g.copyOf(body))
	g.region(instr.Regions[1], g.copyOf(head))
	g.open(end)
	for i, result := range instr.Results {
		g.same[result] = g.resolve(test.Args[1+i])
	}
}

func (g *graph) jump(source *ir.Op, condition []*flat.Value, edges ...flat.Edge) {
	g.terminate(&flat.Instr{Op: flat.Branch, Source: source, Args: condition, Edges: edges})
}

// terminate ends the current block. A phi cannot tell two edges from one block
// apart, so a second one to the same place gets a block of its own.
func (g *graph) terminate(branch *flat.Instr) {
	from := g.current
	from.Instrs = append(from.Instrs, branch)
	reached := map[*flat.Block]bool{}
	for i, edge := range branch.Edges {
		if len(edge.Args) == 0 || !reached[edge.To] {
			reached[edge.To] = true
			g.incoming[edge.To] = append(g.incoming[edge.To], arrival{from, edge.Args})
			continue
		}
		g.open(&flat.Block{Name: "to." + edge.To.Name, Source: branch.Source})
		branch.Edges[i] = flat.Edge{To: g.current}
		g.jump(branch.Source, nil, edge)
	}
}

func (g *graph) resolve(v *flat.Value) *flat.Value {
	if v.Kind == flat.Computed && v.Def.Op == flat.Loop && g.same[v] != nil {
		return g.same[v]
	}
	return v
}
