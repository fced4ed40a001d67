package parser

import (
	"unicode/utf8"

	"memref-lsp/parser/grammar"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// CodeLimit marks input past a stated limit.
const CodeLimit = grammar.CodeLimit

// scope is all that the reading of a node depends on, besides its own text.
// Ask for it by the methods below, which record that it mattered.
type scope struct {
	dialect string // what an op name without a dot belongs to
	depth   int16
	margin  int16 // the indentation of the op around it
	foreign bool  // in the syntax of an unknown op, where anything may be right
}

func (s scope) readsLike(other scope) bool {
	s.depth, other.depth = min(s.depth, 1), min(other.depth, 1)
	return s == other
}

func (r *Reader) dialect() string {
	r.flags |= usesScope
	return r.scope.dialect
}

func (r *Reader) atTopLevel() bool {
	r.flags |= usesScope
	return r.scope.depth == 0
}

func (r *Reader) inForeignOp() bool {
	r.flags |= usesScope
	return r.scope.foreign
}

// openRegion is a region being read.
type openRegion struct {
	listBuilder
	start int // in the text, not in the window

	margin          int16
	ownerIsIndented bool
	function        string // the name of the op around it, if that is a function
}

func (r *Reader) sectionBody() *Region {
	r.scope = scope{dialect: "builtin"}
	region := openRegion{listBuilder: r.arena.newList(), start: r.section.Start, margin: -1}
	for r.token.Kind != lex.EOF {
		if r.At("}") {
			r.unmatched.extra++
		}
		r.nodesInto(&region)
	}
	r.stopIfShort()
	return region.finish(r.scope, r.section.Len())
}

// region reads { nodes } into the op being read.
func (r *Reader) region(slot Slot, inner scope) {
	inner.depth = r.scope.depth + 1
	if inner.depth > lex.MaxDepth {
		r.skipDeepRegion()
		return
	}
	inner.margin = r.traits.indent
	if inner.margin == notLeading {
		r.flags |= usesScope
		inner.margin = r.scope.margin
	}
	open := openRegion{
		listBuilder: r.arena.newList(), start: r.base + r.token.Start,
		margin: inner.margin, ownerIsIndented: inner.margin > r.scope.margin, function: r.functionName(),
	}
	owner, outer, base := r.draft, r.scope, r.base
	r.scope = inner
	r.advance()
	closed := r.regionBody(&open)
	open.closeChunk()
	r.draft, r.scope = owner, outer
	r.shift(base - r.base)
	r.inherit(&open)
	if closed {
		r.advance()
	} else {
		r.leaveUnclosed()
	}
	region := open.finish(inner, r.base+r.lastEnd-open.start)
	region.Unclosed = !closed
	r.addRegion(Nested{region, int32(open.start - r.base - r.start), slot})
	r.checkpoint()
}

// regionBody reads nodes up to the end of the region, and reports whether its closing brace is there.
func (r *Reader) regionBody(region *openRegion) (closed bool) {
	for r.token.Kind != lex.EOF {
		if r.endsByIndentation(region) {
			r.toPlace.missing--
			return false
		}
		if r.At("}") {
			if !r.isExtraByIndentation(region) {
				return true
			}
			r.toPlace.extra--
		}
		r.nodesInto(region)
	}
	return false
}

// inherit gives the op being read the traits that follow from one of its regions.
func (r *Reader) inherit(region *openRegion) {
	inherited := hasUnmatched | isMisindented | hasOtherForm
	if r.form == Generic {
		inherited |= usesScope // its regions have the dialect of its own
	}
	r.flags |= region.traits.flags & inherited
	r.height = max(r.height, region.traits.height+1)
	if r.isMisindented(region) {
		r.flags |= isMisindented
	}
}

func (r *Reader) leaveUnclosed() {
	// A reused node does not tell where its last token starts, so the last character stands for that.
	_, size := utf8.DecodeLastRuneInString(r.lexer.Src[:r.lastEnd])
	r.lastStart = r.lastEnd - size
	r.flags |= hasUnmatched
	r.unmatched.missing++
}

func (r *Reader) addRegion(region Nested) {
	if len(r.regions) == 0 {
		r.regions = r.arena.nested.clone(region)
	} else {
		r.regions = append(r.regions, region)
	}
}

func (r *Reader) skipDeepRegion() {
	r.flags |= hasUnmatched
	r.fault = source.Errorf(r.token.Span(), CodeLimit,
		"regions nest more than %d deep, which is the limit", lex.MaxDepth)
	for depth := 0; r.token.Kind != lex.EOF; {
		if r.At("{") {
			depth++
		} else if r.At("}") {
			depth--
		}
		r.advance()
		if depth == 0 {
			break
		}
	}
	r.checkpoint()
	r.stop()
}

// nodesInto adds the next node to a region, or more if they can be reused. It always moves on.
func (r *Reader) nodesInto(region *openRegion) {
	r.stopIfShort()
	if r.short || r.reuseInto(region) {
		return
	}
	if r.nearsWindowEnd() {
		r.moveTo(r.lastEnd)
	}
	start := r.base + r.token.Start
	region.add(r.node(), start-region.start)
}

func (r *Reader) node() *Node {
	outerReach := r.base + r.reach
	r.reach = r.token.End()
	r.draft = draft{start: r.token.Start, firstPiece: len(r.pieces), traits: traits{indent: r.indent()}}
	switch kind := r.token.Kind; {
	case r.At("}"):
		r.strayBrace()
	case kind == lex.Block && !r.atTopLevel():
		r.label()
	case (kind == lex.Hash || kind == lex.Bang) && r.atTopLevel():
		r.alias()
	case kind == lex.Metadata && r.atTopLevel():
		r.form = Metadata
		r.advance()
	default:
		r.op()
	}
	node := r.finishNode()
	r.pieces = r.pieces[:r.firstPiece]
	r.reach = max(r.reach, outerReach-r.base)
	return node
}

func (r *Reader) strayBrace() {
	r.form = Foreign
	r.flags |= hasUnmatched
	r.fault = source.Errorf(r.token.Span(), grammar.CodeSyntax, "this '}' has no '{' to close")
	r.advance()
}

func (r *Reader) finishNode() *Node {
	node := &r.arena.nodes.take(1)[0]
	*node = Node{
		Name: r.name, Form: r.form, Fault: r.fault, traits: r.traits,
		Pieces: r.arena.pieces.clone(r.pieces[r.firstPiece:]...),
		width:  int32(r.lastEnd - r.start), reach: int32(r.reach + lex.Lookahead - r.lastEnd),
	}
	if r.form.IsOp() { // a broken label or alias may have met regions too
		node.Regions = r.regions
	}
	switch r.form {
	case Label:
		node.flags |= isLabel
	case Generic, Foreign:
		node.flags |= hasOtherForm
	}
	if r.fault != nil || r.hasPiece(Definition) {
		node.flags |= definesSymbol
	}
	if r.fault != nil {
		node.Fault.Span = node.Fault.Span.Shift(-r.start)
	}
	if r.detaches {
		node.detach(r.lexer.Src)
	}
	return node
}
