package analysis

import (
	"hash/maphash"
	"strings"

	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
)

// The users of a value, a block, an alias or a symbol are found by its name, in the syntax.
// Each chunk of a wide region keeps a summary of the names in it, so a search skips nearly all.

// eachMention calls visit with each name that a node itself defines or may use.
// A name has its sigil, and a symbol's is without quotes.
func eachMention(node *parser.Node, visit func(name string)) {
	for symbol := range node.Symbols() {
		visit("@" + symbol)
	}
	for i := range node.Pieces {
		piece := &node.Pieces[i]
		switch text := piece.Text; {
		case text == "", piece.Role == parser.Name && node.Form.IsOp(), piece.Role == parser.Integer:
		case text[0] == '%':
			name, _, _ := strings.Cut(text, "#")
			visit(name)
		case text[0] == '^':
			visit(text)
		default:
			eachNameIn(text, '#', visit)
			eachNameIn(text, '!', visit)
			eachNameIn(text, '@', visit)
		}
	}
}

func eachNameIn(term string, sigil byte, visit func(name string)) {
	for l := (lex.Lexer{Src: term}); ; {
		found := strings.IndexByte(term[l.Pos:], sigil)
		if found < 0 {
			return
		}
		start := l.Pos + found
		l.Pos = start
		token := l.Next()
		if token.Kind == lex.Symbol && token.Text[1] == '"' {
			visit("@" + lex.SymbolName(token.Text))
		} else {
			visit(token.Text)
		}
		l.Pos = start + 1 // it may have been in a string
	}
}

// isWide reports whether a region has summaries of its own, and is not part of that of the chunk around it.
func isWide(region *parser.Region) bool { return region.Width > parser.ChunkWidth }

// summary is a Bloom filter of the names that a chunk mentions.
type summary struct {
	words   []uint64
	hasWide bool // the chunk has a region that it leaves out
}

var seed = maphash.MakeSeed()

func summaryOf(chunk *parser.Chunk) *summary {
	if known := chunk.Memo.Load(); known != nil {
		return known.(*summary)
	}
	const bytesPerWord = 128 // of text, which has a new name for about every 64
	width := 0
	for i := range chunk.Len() {
		width += chunk.At(i).Width()
	}
	s := &summary{words: make([]uint64, 1+min(width, 4*parser.ChunkWidth)/bytesPerWord)}
	for i := range chunk.Len() {
		s.addTree(chunk.At(i))
	}
	chunk.Memo.Store(s)
	return s
}

func (s *summary) addTree(node *parser.Node) {
	eachMention(node, func(name string) {
		word, bits := s.placeOf(maphash.String(seed, name))
		*word |= bits
	})
	for _, nested := range node.Regions {
		if isWide(nested.Region) {
			s.hasWide = true
			continue
		}
		for _, inner := range nested.All() {
			s.addTree(inner)
		}
	}
}

// placeOf gives a name four bits in one word.
func (s *summary) placeOf(hash uint64) (word *uint64, bits uint64) {
	bits = 1<<(hash&63) | 1<<(hash>>6&63) | 1<<(hash>>12&63) | 1<<(hash>>18&63)
	return &s.words[hash>>32*uint64(len(s.words))>>32], bits
}

func (s *summary) mayHold(names *nameSet) bool {
	const mostWorthAsking = 256
	if len(names.hashes) > mostWorthAsking {
		return true
	}
	for _, hash := range names.hashes {
		if word, bits := s.placeOf(hash); *word&bits == bits {
			return true
		}
	}
	return false
}

// nameSet is what a search looks for. It may grow on the way. The zero value is empty.
type nameSet struct {
	has    map[string]bool
	hashes []uint64
}

func (s *nameSet) add(name string) {
	if s.has[name] {
		return
	}
	if s.has == nil {
		s.has = map[string]bool{}
	}
	s.has[name] = true
	s.hashes = append(s.hashes, maphash.String(seed, name))
}

func (s *nameSet) isMentionedBy(node *parser.Node) (found bool) {
	eachMention(node, func(name string) { found = found || s.has[name] })
	return found
}

// search visits, in the order of the text, the nodes in a region that mention one of some names.
type search struct {
	names *nameSet
	visit func(region *ir.Region, i int) (goOn bool)
}

func (s search) run(region *ir.Region) {
	if len(s.names.hashes) > 0 {
		s.region(region.Node, func() *ir.Region { return region })
	}
}

// region goes by the syntax, and builds only the ops on the way to what it finds.
func (s search) region(syntax *parser.Region, typed func() *ir.Region) (goOn bool) {
	for n := range syntax.Chunks() {
		chunk, first := syntax.Chunk(n)
		mayHold := true
		if isWide(syntax) {
			summary := summaryOf(chunk)
			mayHold = summary.mayHold(s.names)
			if !mayHold && !summary.hasWide {
				continue
			}
		}
		for i := range chunk.Len() {
			node := chunk.At(i)
			if mayHold && s.names.isMentionedBy(node) && !s.visit(typed(), first+i) {
				return false
			}
			if !s.regionsOf(node, func() *ir.Op { return typed().OpAt(first + i) }) {
				return false
			}
		}
	}
	return true
}

func (s search) regionsOf(node *parser.Node, typed func() *ir.Op) (goOn bool) {
	for n, nested := range node.Regions {
		var region *ir.Region
		once := func() *ir.Region {
			if region == nil {
				region = writtenRegion(typed(), n)
			}
			return region
		}
		if !s.region(nested.Region, once) {
			return false
		}
	}
	return true
}

// writtenRegion returns the n-th of the regions that the op's text has, which may not be all.
func writtenRegion(op *ir.Op, n int) *ir.Region {
	for _, region := range op.Regions {
		if region.Node == op.Node.Regions[n].Region {
			return region
		}
	}
	panic("an op has lost a region")
}
