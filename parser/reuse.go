package parser

import (
	"math"
	"strings"

	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// After an edit, the reader goes through the section just as it does the first time. But where it
// comes to the start of an old node that it would read the same again, it takes that, and all that
// follow it as long as they qualify. So the result equals a fresh parse, whatever the edit.

// traits is what the reuse of a node, or of a run of them, depends on besides its text.
type traits struct {
	indent int16 // the least of the nodes that lead their line
	height int16 // how deep regions nest in them
	flags  flags
}

type flags uint8

const (
	usesScope     flags = 1 << iota // reading it asked what is around it
	hasUnmatched                    // a brace in it lacks its partner, or nests too deep
	isMisindented                   // a region in it could take an unmatched brace, were there one
	definesSymbol
	isLabel
	hasOtherForm // an op in it is generic or foreign
)

const notLeading = math.MaxInt16

var noTraits = traits{indent: notLeading}

func (t traits) has(f flags) bool { return t.flags&f != 0 }

func (t traits) with(other traits) traits {
	return traits{min(t.indent, other.indent), max(t.height, other.height), t.flags | other.flags}
}

// previous is the version of a section before an edit. Offsets count from the start of the file.
// Or it is a part that was read ahead, whose edit is the end of what it could see.
type previous struct {
	body  *Region
	start int
	edit  source.Edit
	next  *previous // the part after it
}

// nodeAt finds the node that stood where offset now is, and returns its region and how far that has moved.
func (p *previous) nodeAt(offset int) (region *Region, i, regionStart int) {
	shift := 0
	if offset >= p.edit.Span.Start+len(p.edit.Text) {
		shift = p.edit.Growth()
	} else if offset >= p.edit.Span.Start {
		return nil, 0, 0
	}
	region, regionStart = p.body, p.start+shift
	for region != nil {
		i = region.Search(offset - regionStart + 1)
		if i == region.Len() {
			break
		}
		nodeStart := regionStart + region.Span(i).Start
		if nodeStart == offset {
			return region, i, regionStart
		}
		node := region.At(i)
		region = nil
		for _, nested := range node.Regions {
			if start := nodeStart + int(nested.Start); start < offset {
				region, regionStart = nested.Region, start
			}
		}
	}
	return nil, 0, 0
}

// reuseInto moves past the old nodes that start at the next token, and reports whether there were any.
func (r *Reader) reuseInto(region *openRegion) bool {
	if r.previous == nil {
		return false
	}
	offset := r.base + r.token.Start
	for r.previous.next != nil && r.previous.next.start <= offset {
		r.previous = r.previous.next
	}
	old, i, oldStart := r.previous.nodeAt(offset)
	if old == nil || old.At(i).indent != r.indent() {
		return false
	}
	taker := taker{reader: r, into: region, sameScope: old.scope.readsLike(r.scope), limit: math.MaxInt}
	if offset < r.previous.edit.Span.Start {
		taker.limit = r.previous.edit.Span.Start
	}
	n := old.ChunkOf(i)
	from := i - int(old.chunks[n].first)
	region.reserve(len(old.chunks) - n)
	for n < len(old.chunks) && taker.take(old.chunks[n].Chunk, from, oldStart+int(old.chunks[n].start)) {
		n++
		from = 0
	}
	if taker.end == 0 {
		return false
	}
	if region.donor == nil || region.donor.Len() < old.Len() {
		region.donor = old
	}
	r.reach = max(r.reach, taker.reach-lex.Lookahead-r.base)
	r.moveTo(taker.end - r.base)
	return true
}

// taker moves old nodes into a region being read.
type taker struct {
	reader     *Reader
	into       *openRegion
	sameScope  bool
	limit      int // the first offset that the nodes must not have looked at
	end, reach int // of those taken
}

// take takes the nodes of a chunk at an offset from the given one on, and reports whether all qualified.
func (t *taker) take(chunk *Chunk, from, start int) bool {
	if from == 0 && t.qualifies(chunk.traits, start+int(chunk.reach)) {
		t.into.addChunk(chunk, start-t.into.start)
		t.end = start + chunk.width()
		t.reach = max(t.reach, start+int(chunk.reach))
		return true
	}
	for _, entry := range chunk.entries[from:] {
		nodeStart := start + int(entry.start)
		end := nodeStart + entry.node.Width()
		reach := end + int(entry.node.reach)
		if !t.qualifies(entry.node.traits, reach) {
			return false
		}
		t.into.add(entry.node, nodeStart-t.into.start)
		t.end = end
		t.reach = max(t.reach, reach)
	}
	return true
}

func (t *taker) qualifies(nodes traits, reach int) bool {
	r := t.reader
	switch {
	case reach >= t.limit, nodes.has(hasUnmatched), r.scope.depth+nodes.height > lex.MaxDepth:
		return false
	case nodes.has(usesScope) && !t.sameScope:
		return false
	case r.toPlace == braces{}:
		return true
	}
	return !nodes.has(isMisindented) && !t.into.mayEndBefore(nodes)
}

// detach copies the node's texts, so that it does not keep alive all the text that was read with it.
func (n *Node) detach(window string) {
	isShort := func(text string) bool { return len(text) < len(window)/4 }
	var texts strings.Builder
	for _, piece := range n.Pieces {
		if isShort(piece.Text) {
			texts.WriteString(piece.Text)
		}
	}
	rest := texts.String()
	for i, piece := range n.Pieces {
		if isShort(piece.Text) {
			n.Pieces[i].Text, rest = rest[:len(piece.Text)], rest[len(piece.Text):]
		}
	}
	n.Name = strings.Clone(n.Name)
}
