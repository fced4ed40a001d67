package parser

import (
	"sync"

	"memref-lsp/parser/lex"
)

// index finds the names that a region's nodes define. It is filled on first
// use, and shared with later versions while edits stay inside those nodes.
type index struct {
	once    sync.Once
	names   map[string]int32
	symbols map[string][]int32
}

// smallRegion is the number of nodes up to which searching beats indexing.
const smallRegion = 12

// Definer returns the index of the first node that defines a value or a block,
// named with its sigil, or -1.
func (r *Region) Definer(name string) int {
	if r.Len() > smallRegion {
		if i, ok := r.indexed().names[name]; ok {
			return int(i)
		}
		return -1
	}
	for i, node := range r.All() {
		for _, piece := range node.Pieces {
			if !node.defines(piece) {
				if node.Form != Label && piece.Role != ResultCount {
					break // an op's results come first
				}
			} else if piece.Text == name {
				return i
			}
		}
	}
	return -1
}

// Symbol returns the indices of the nodes that define, or seem to define, a symbol.
func (r *Region) Symbol(name string) []int32 { return r.indexed().symbols[name] }

func (n *Node) defines(piece Piece) bool {
	return piece.Role == Result || n.Form == Label && (piece.Role == Binding || piece.Role == Name)
}

func (r *Region) indexed() *index {
	x := r.index
	x.once.Do(func() {
		x.names, x.symbols = map[string]int32{}, map[string][]int32{}
		for i, node := range r.All() {
			for _, piece := range node.Pieces {
				if piece.Role == Definition {
					name := lex.SymbolName(piece.Text)
					x.symbols[name] = append(x.symbols[name], int32(i))
				} else if node.defines(piece) {
					if _, taken := x.names[piece.Text]; !taken {
						x.names[piece.Text] = int32(i)
					}
				}
			}
		}
	})
	return x
}
