package parser

import (
	"strings"

	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// leaf is an op without regions. It reads the same however the braces around it
// pair up, so it outlives an edit that makes the parser read its section again.
type leaf struct {
	node  *Node
	scope *scope
	start int // in the section's body, after the edit
}

// leavesBeside appends the leaves of a region at base that e does not touch, in the order of the text.
func (r *Region) leavesBeside(leaves []leaf, base int, e source.Edit) []leaf {
	for i, node := range r.All() {
		span := r.Span(i).Shift(base)
		for _, nested := range node.Regions {
			leaves = nested.leavesBeside(leaves, span.Start+int(nested.Start), e)
		}
		switch {
		case !node.isLeaf():
		case span.End+int(node.reach) < e.Span.Start:
			leaves = append(leaves, leaf{node, &r.scope, span.Start})
		case span.Start >= e.Span.End:
			leaves = append(leaves, leaf{node, &r.scope, span.Start + e.Growth()})
		}
	}
	return leaves
}

func (n *Node) isLeaf() bool { return n.Form.IsOp() && len(n.Regions) == 0 && n.Fault == nil }

// reusedLeaf moves past the leaf that starts at the next token and returns it, or nil if there is none.
func (r *Reader) reusedLeaf() *Node {
	for len(r.leaves) > 0 && r.leaves[0].start < r.token.Start {
		r.leaves = r.leaves[1:]
	}
	if len(r.leaves) == 0 || r.leaves[0].start != r.token.Start || !r.scope.readsLeavesLike(*r.leaves[0].scope) {
		return nil
	}
	node := r.leaves[0].node
	r.lexer.Pos = r.token.Start + int(node.width)
	r.reach = max(r.reach, r.lexer.Pos+int(node.reach)-lex.Lookahead)
	r.advance()
	return node
}

func (s scope) readsLeavesLike(other scope) bool {
	return s.dialect == other.dialect && s.foreign == other.foreign && (s.depth == 0) == (other.depth == 0)
}

// detach copies the node's texts, so that a leaf which later versions reuse does not keep all of this one alive.
func (n *Node) detach() {
	n.Name = strings.Clone(n.Name)
	for i := range n.Pieces {
		n.Pieces[i].Text = strings.Clone(n.Pieces[i].Text)
	}
}
