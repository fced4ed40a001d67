package parser

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"memref-lsp/parser/lex"
)

// Definer returns the index of the first node that defines a value, a block or an alias, named with its sigil, or -1.
func (r *Region) Definer(name string) int {
	if r.mayDefine&bitOf(name) == 0 {
		return -1
	}
	if r.index == nil {
		return r.searchDefiner(name)
	}
	first := -1
	hash := hashName(name)
	for _, table := range r.index.tablesOf(r) {
		for i, node := range table.candidates(r, hash) {
			if !node.defines(name) {
				continue
			}
			if first < 0 || i < first {
				first = i
			}
			break
		}
	}
	return first
}

// searchDefiner is for a region without an index, which has one chunk.
func (r *Region) searchDefiner(name string) int {
	for i, entry := range r.chunks[0].entries {
		if entry.node.defines(name) {
			return i
		}
	}
	return -1
}

// nameBits is a set that can rule names out. Most searches fail, as they go through each region around an op.
type nameBits uint64

// bitOf looks only where neighbouring names differ: after the sigil, and at the end.
func bitOf(name string) nameBits {
	last := len(name) - 1
	if last < 1 {
		return 1
	}
	hash := name[1]*7 + name[last-1]*10 + name[last] + uint8(last)
	return 1 << (hash % 64)
}

// Symbol returns the indices of the nodes that define, or seem to define, a symbol.
// Those whose name only an alias can tell are listed under the empty name.
func (r *Region) Symbol(name string) (found []int32) {
	if r.index == nil {
		for i, node := range r.All() {
			if node.definesSymbol(name) {
				found = append(found, int32(i))
			}
		}
		return found
	}
	for _, table := range r.index.tablesOf(r) {
		for i, node := range table.candidates(r, hashName(name)) {
			if node.definesSymbol(name) {
				found = append(found, int32(i))
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// DefinedNames yields the values, the block or the alias that the node defines for its region.
func (n *Node) DefinedNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; n.mayDefineAt(i); i++ {
			if n.definesAt(i) && !yield(n.Pieces[i].Text) {
				return
			}
		}
	}
}

// mayDefineAt reports whether the i-th piece or a later one may define a name. An op's results come first.
func (n *Node) mayDefineAt(i int) bool {
	return i < len(n.Pieces) && (n.Pieces[i].Role == Result || n.Pieces[i].Role == ResultCount || !n.Form.IsOp())
}

func (n *Node) definesAt(i int) bool {
	role := n.Pieces[i].Role
	return role == Result || role == Name || role == Binding && n.Form == Label
}

// Symbols yields the names under which [Region.Symbol] lists the node.
func (n *Node) Symbols() iter.Seq[string] {
	return func(yield func(string) bool) {
		if n.MayBeNamedByAlias() {
			yield("")
			return
		}
		for i := range n.Pieces {
			if n.Pieces[i].Role == Definition && !yield(lex.SymbolName(n.Pieces[i].Text)) {
				return
			}
		}
	}
}

// MayBeNamedByAlias reports whether the node could have a sym_name that its own text does not tell.
func (n *Node) MayBeNamedByAlias() bool {
	may := false
	for i := range n.Pieces {
		switch piece := &n.Pieces[i]; piece.Role {
		case Definition:
			return false
		case Properties, Dictionary:
			may = may || piece.Text[0] == '#' || strings.Contains(piece.Text, "sym_name")
		}
	}
	return may
}

func (n *Node) defines(name string) bool {
	for i := 0; n.mayDefineAt(i); i++ {
		if n.Pieces[i].Text == name && n.definesAt(i) {
			return true
		}
	}
	return false
}

func (n *Node) definesSymbol(name string) bool {
	for defined := range n.Symbols() {
		if defined == name {
			return true
		}
	}
	return false
}

// index finds the names that the nodes of a long region define. It is filled on first use. Later versions
// share its large table, and have a small one of their own for the chunks that have been edited since.
type index struct {
	once   sync.Once
	shared atomic.Pointer[nameTable]
	tables [2]placedTable
}

// newIndex returns nil for a region so short that searching beats indexing.
func newIndex(region, donor *Region) *index {
	const longestSearched = 24
	if region.Len() <= longestSearched && region.Chunks() <= 1 {
		return nil
	}
	x := new(index)
	if donor != nil && donor.index != nil {
		x.shared.Store(donor.index.shared.Load())
	}
	return x
}

func (x *index) tablesOf(r *Region) []placedTable {
	x.once.Do(func() { x.fill(r) })
	return x.tables[:]
}

func (x *index) fill(r *Region) {
	const mostEdited = 24
	if shared := x.shared.Load(); shared != nil {
		placed, edited := shared.placeIn(r)
		if len(edited) <= min(mostEdited, r.Chunks()/2) {
			x.tables = [2]placedTable{placed, newTable(r, edited)}
			return
		}
	}
	all := make([]int32, r.Chunks())
	for n := range all {
		all[n] = int32(n)
	}
	x.tables[0] = newTable(r, all)
	x.shared.Store(x.tables[0].nameTable)
}
