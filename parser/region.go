package parser

import (
	"slices"
	"strings"
	"unicode/utf8"

	"memref-lsp/parser/grammar"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// CodeLimit marks input past a stated limit.
const CodeLimit = grammar.CodeLimit

// scope is all that the reading of a node depends on, besides its own text.
type scope struct {
	dialect string // what an op name without a dot belongs to
	depth   int16
	foreign bool // in the syntax of an unknown op, where anything may be right
}

// braces counts the closing braces that are missing, and those too many.
type braces struct{ missing, extra int }

func (r *Reader) sectionBody() *Region {
	r.scope = scope{dialect: "builtin"}
	region := &Region{scope: r.scope}
	for r.token.Kind != lex.EOF {
		if r.At("}") {
			r.unmatched.extra++
		}
		r.nodeInto(region, 0)
	}
	return region.seal(len(r.lexer.Src))
}

// region reads { nodes } into the op being read.
func (r *Reader) region(slot Slot, inner scope) {
	open := r.token
	if inner.depth = r.scope.depth + 1; inner.depth > lex.MaxDepth {
		r.skipDeepRegion()
		return
	}
	region := &Region{scope: inner, guard: int32(r.reach + lex.Lookahead - open.Start)}
	owner, outer := r.draft, r.scope
	r.scope = inner
	r.advance()
	for r.token.Kind != lex.EOF && !r.endsByIndentation(owner.start, region, open.Start) {
		if r.At("}") && !r.isExtraByIndentation(owner.start) {
			break
		}
		r.nodeInto(region, open.Start)
	}
	if region.Unclosed = r.token.Kind == lex.EOF || r.closedEarly; region.Unclosed {
		// A reused leaf does not tell where its last token starts, so the last character stands for that.
		_, size := utf8.DecodeLastRuneInString(r.lexer.Src[:r.lastEnd])
		r.closedEarly, r.lastStart = false, r.lastEnd-size
		r.unmatched.missing++
	} else {
		r.advance()
	}
	r.draft, r.scope = owner, outer
	r.regions = append(r.regions, Nested{region.seal(r.lastEnd - open.Start), int32(open.Start - r.start), slot})
	r.checkpoint()
}

func (r *Reader) skipDeepRegion() {
	r.fault = source.Errorf(r.token.Span(), CodeLimit, "regions nest more than %d deep, which is the limit", lex.MaxDepth)
	for depth := 0; r.token.Kind != lex.EOF; {
		if r.At("{") {
			depth++
		} else if r.At("}") {
			depth--
		}
		if r.advance(); depth == 0 {
			break
		}
	}
	r.checkpoint()
	r.stop()
}

// endsByIndentation guesses that the region's closing brace should have stood before this line.
func (r *Reader) endsByIndentation(owner int, region *Region, start int) bool {
	if r.toPlace.missing == 0 || !r.token.LeadsLine || r.token.Kind == lex.Block {
		return false
	}
	outer, here := r.indentation(owner), r.indentation(r.token.Start)
	indented := r.scope.depth > 1 // the body of an outermost module often is not
	if region.Len() > 0 {
		indented = region.At(0).Form == Label || r.indentation(start+region.Span(0).Start) > outer
	}
	if r.closedEarly = here < outer || here == outer && indented && !r.At("}"); r.closedEarly {
		r.toPlace.missing--
	}
	return r.closedEarly
}

// isExtraByIndentation guesses that a closing brace has lost the line that opened it.
func (r *Reader) isExtraByIndentation(owner int) bool {
	extra := r.toPlace.extra > 0 && r.token.LeadsLine && r.indentation(r.token.Start) > r.indentation(owner)
	if extra {
		r.toPlace.extra--
	}
	return extra
}

func (r *Reader) indentation(offset int) int {
	line := r.lexer.Src[strings.LastIndexByte(r.lexer.Src[:offset], '\n')+1:]
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

func (r *Region) seal(width int) *Region {
	r.Width, r.index = width, new(index)
	for i, node := range r.All() {
		if node.Form == Label {
			r.Labels = append(r.Labels, int32(i))
		}
	}
	return r
}

// nodeInto adds the next node to a region that starts at base, and always moves on.
func (r *Reader) nodeInto(region *Region, base int) {
	start := r.token.Start
	node := r.reusedLeaf()
	if node == nil {
		node = r.node()
	}
	if !r.onlyCounts {
		region.add(node, start-base)
		region.maxReach = max(region.maxReach, node.reach)
	}
}

func (r *Reader) node() (node *Node) {
	outerReach := r.reach
	r.reach = r.token.End()
	r.draft = draft{start: r.token.Start, firstPiece: len(r.pieces)}
	switch kind := r.token.Kind; {
	case r.At("}"):
		r.form, r.fault = Foreign, source.Errorf(r.token.Span(), grammar.CodeSyntax, "this '}' has no '{' to close")
		r.advance()
	case kind == lex.Block && r.scope.depth > 0:
		r.label()
	case (kind == lex.Hash || kind == lex.Bang) && r.scope.depth == 0:
		r.alias()
	case kind == lex.Metadata && r.scope.depth == 0:
		r.form = Metadata
		r.advance()
	default:
		r.op()
	}
	if !r.onlyCounts {
		node = r.finished()
	}
	r.pieces, r.reach = r.pieces[:r.firstPiece], max(r.reach, outerReach)
	return node
}

func (r *Reader) finished() *Node {
	if !r.form.IsOp() {
		r.regions = nil // met while skipping a broken label or alias
	}
	node := &Node{
		Name: r.name, Form: r.form, Fault: r.fault, Regions: r.regions,
		Pieces: slices.Clone(r.pieces[r.firstPiece:]),
		width:  int32(r.lastEnd - r.start), reach: int32(r.reach + lex.Lookahead - r.lastEnd),
	}
	if node.Fault != nil {
		node.Fault.Span = node.Fault.Span.Shift(-r.start)
	} else if r.leaves != nil && node.isLeaf() {
		node.detach()
	}
	return node
}
