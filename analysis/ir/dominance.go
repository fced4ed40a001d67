package ir

import (
	"slices"

	"memref-lsp/parser"
)

// dominator is a block's place in the dominator tree.
type dominator struct {
	parent      int
	order       int // in reverse postorder, from 1; 0 if unreachable
	first, last int // the range of its subtree in preorder
}

// Successors returns the blocks that the last op may branch to.
func (b *Block) Successors() (blocks []*Block) {
	if b.Len() == 0 {
		return nil
	}
	for _, piece := range b.Region.Node.At(int(b.to) - 1).Pieces {
		if piece.Role != parser.Successor {
			continue
		}
		if successor := b.Region.BlockNamed(piece.Text); successor != nil {
			blocks = append(blocks, successor)
		}
	}
	return blocks
}

// Reachable reports whether some path leads from the region's entry to the block.
func (b *Block) Reachable() bool { return b.index == 0 || b.Region.dominators()[b.index].order > 0 }

// Dominates reports whether every path to another block of the region passes through b.
func (b *Block) Dominates(other *Block) bool {
	if b == other || b.index == 0 || !other.Reachable() {
		return true
	}
	tree := b.Region.dominators()
	outer, inner := tree[b.index], tree[other.index]
	return b.Reachable() && outer.first <= inner.first && inner.first <= outer.last
}

// ReversePostorder returns the reachable blocks, each after those that dominate it.
func (r *Region) ReversePostorder() (order []*Block) {
	seen := make([]bool, len(r.Blocks))
	var visit func(*Block)
	visit = func(b *Block) {
		seen[b.index] = true
		for _, next := range slices.Backward(b.Successors()) {
			if !seen[next.index] {
				visit(next)
			}
		}
		order = append(order, b)
	}
	if len(r.Blocks) > 0 {
		visit(r.Blocks[0])
	}
	slices.Reverse(order)
	return order
}

func (r *Region) dominators() []dominator {
	r.dominance.once.Do(func() { r.dominance.tree = dominatorTree(r.ReversePostorder(), len(r.Blocks)) })
	return r.dominance.tree
}

// dominatorTree is the iterative algorithm of Cooper, Harvey and Kennedy.
func dominatorTree(order []*Block, blocks int) []dominator {
	tree, predecessors := make([]dominator, blocks), make([][]int, blocks)
	for n, b := range order {
		tree[b.index] = dominator{parent: -1, order: n + 1}
		for _, next := range b.Successors() {
			predecessors[next.index] = append(predecessors[next.index], b.Index())
		}
	}
	tree[0].parent = 0 // the entry is its own
	for changed := true; changed; {
		changed = false
		for _, b := range order[1:] {
			parent := -1
			// Deepest first, so that no path is climbed twice.
			for _, from := range slices.Backward(predecessors[b.index]) {
				if tree[from].parent >= 0 {
					parent = commonDominator(tree, parent, from)
				}
			}
			changed = changed || tree[b.index].parent != parent
			tree[b.index].parent = parent
		}
	}
	numberSubtrees(tree, order)
	return tree
}

func commonDominator(tree []dominator, a, b int) int {
	for a >= 0 && a != b {
		if tree[a].order > tree[b].order {
			a = tree[a].parent
		} else {
			b = tree[b].parent
		}
	}
	return b
}

func numberSubtrees(tree []dominator, order []*Block) {
	below, next := make([]int, len(tree)), make([]int, len(tree))
	for _, b := range slices.Backward(order[1:]) {
		below[tree[b.index].parent] += below[b.index] + 1
	}
	next[0] = 1
	for _, b := range order[1:] {
		node := &tree[b.index]
		node.first = next[node.parent]
		node.last = node.first + below[b.index]
		next[node.parent] = node.last + 1
		next[b.index] = node.first + 1
	}
}
