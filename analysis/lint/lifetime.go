package lint

import (
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
)

// A lowered model is one block of 100,000 ops. Whatever is known of a value keeps its typed neighbours in
// memory, so the walk forgets, now and then, the values that no later op of such a block names.

// lifetimes knows until when the values of a region with one block are used.
type lifetimes struct {
	region    *ir.Region
	lastUsers []int32 // by the node that defines them; filled on first use
	nextSweep int     // where in the text
}

func newLifetimes(region *ir.Region) lifetimes {
	return lifetimes{region: region, nextSweep: region.Span().Start + sweepInterval(0)}
}

// sweepInterval grows with what a sweep has to look at, so that all of them take linear time.
func sweepInterval(alive int) int {
	const bytesPerValue = 16
	return 4*parser.ChunkWidth + bytesPerValue*alive
}

// forgetAfter may forget the values that are dead once an op of the region is done.
func (p *pass) forgetAfter(done *ir.Op, l *lifetimes) {
	if done.Span().End < l.nextSweep {
		return
	}
	if l.lastUsers == nil {
		l.lastUsers = lastUsersIn(l.region.Node)
	}
	alive := p.Forget(func(v *ir.Value) bool { return l.isDeadAfter(done, v) })
	l.nextSweep = done.Span().End + sweepInterval(alive)
}

func (l *lifetimes) isDeadAfter(done *ir.Op, v *ir.Value) bool {
	if v.Block.Region != l.region {
		return true
	}
	return v.Op != nil && int(l.lastUsers[v.Op.Index()]) <= done.Index()
}

// lastUsersIn returns for each node the last one that names a result of it, by itself or by an op in it.
func lastUsersIn(region *parser.Region) []int32 {
	lastUsers := make([]int32, region.Len())
	for i, node := range region.All() {
		eachOperand(node, func(name string) {
			if definer := region.Definer(name); definer >= 0 {
				lastUsers[definer] = int32(i)
			}
		})
	}
	return lastUsers
}

func eachOperand(node *parser.Node, visit func(name string)) {
	for i := range node.Pieces {
		if piece := &node.Pieces[i]; piece.Role == parser.Operand || piece.Role == parser.Mention {
			name, _, _ := strings.Cut(piece.Text, "#")
			visit(name)
		}
	}
	for _, nested := range node.Regions {
		for _, inner := range nested.All() {
			eachOperand(inner, visit)
		}
	}
}
