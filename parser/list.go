package parser

import (
	"iter"
	"slices"
	"sort"

	"memref-lsp/parser/source"
)

// nodeList holds the nodes of a region. An edit inside one node of a long list
// is laid over it as a patch, so that its cost does not grow with the list.
type nodeList struct {
	nodes   []*Node
	starts  []int32
	patches []patch // at most one for each index
}

type patch struct {
	index int
	node  *Node
}

const shortList, mostPatches = 64, 16

// Len returns the number of nodes.
func (l *nodeList) Len() int { return len(l.nodes) }

// At returns the i-th node.
func (l *nodeList) At(i int) *Node {
	for _, p := range l.patches {
		if p.index == i {
			return p.node
		}
	}
	return l.nodes[i]
}

// All yields the nodes with their indices.
func (l *nodeList) All() iter.Seq2[int, *Node] {
	return func(yield func(int, *Node) bool) {
		for i := 0; i < l.Len() && yield(i, l.At(i)); {
			i++
		}
	}
}

// IndexFunc returns the index of the first node that passes a test, or -1.
func (l *nodeList) IndexFunc(test func(*Node) bool) int {
	for i, node := range l.All() {
		if test(node) {
			return i
		}
	}
	return -1
}

// Span returns the place of the i-th node, from the start of the region.
func (l *nodeList) Span(i int) source.Span {
	start := l.starts[i]
	for _, p := range l.patches {
		if p.index < i {
			start += p.node.width - l.nodes[p.index].width
		}
	}
	return source.Span{Start: int(start), End: int(start + l.At(i).width)}
}

// Search returns the index of the first node that ends at or after offset, or Len.
func (l *nodeList) Search(offset int) int {
	return sort.Search(l.Len(), func(i int) bool { return l.Span(i).End >= offset })
}

// with returns the list with its i-th node replaced, and those after it moved.
func (l *nodeList) with(i int, node *Node) nodeList {
	others := slices.DeleteFunc(slices.Clone(l.patches), func(p patch) bool { return p.index == i })
	next := nodeList{l.nodes, l.starts, append(others, patch{i, node})}
	if l.Len() <= shortList || len(next.patches) > mostPatches {
		return next.spliced(0, 0, nodeList{}, 0)
	}
	return next
}

// spliced returns the list with others in place of the nodes from one index up to another, and those after them moved.
func (l *nodeList) spliced(from, to int, others nodeList, growth int) nodeList {
	size := l.Len() - (to - from) + others.Len()
	next := nodeList{nodes: make([]*Node, 0, size), starts: make([]int32, 0, size)}
	keep := func(from, to, shift int) {
		for i := from; i < to; i++ {
			next.add(l.At(i), l.Span(i).Start+shift)
		}
	}
	keep(0, from, 0)
	next.nodes, next.starts = append(next.nodes, others.nodes...), append(next.starts, others.starts...)
	keep(to, l.Len(), growth)
	return next
}

func (l *nodeList) add(node *Node, start int) {
	l.nodes, l.starts = append(l.nodes, node), append(l.starts, int32(start))
}

// between returns the nodes from one index up to another.
func (l *nodeList) between(from, to int) (nodes []*Node) {
	for i := from; i < to; i++ {
		nodes = append(nodes, l.At(i))
	}
	return nodes
}
