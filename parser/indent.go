package parser

import (
	"strings"

	"memref-lsp/parser/lex"
)

// A section whose braces do not match is read a second time, in which indentation
// says where the missing ones belong, and which of them are too many.

// braces counts the closing braces that are missing, and those too many.
type braces struct{ missing, extra int }

// indent returns the column of the next token, if that leads its line. Labels are often outdented, and do not count.
func (r *Reader) indent() int16 {
	before := r.lexer.Src[:r.token.Start]
	end := len(before)
	for end > 0 && (before[end-1] == ' ' || before[end-1] == '\t') {
		end--
	}
	leads := end == 0 || before[end-1] == '\n' || strings.HasSuffix(before[:end], "\uFEFF")
	if !leads || r.token.Kind == lex.Block {
		return notLeading
	}
	return int16(min(len(before)-end, notLeading-1))
}

// isIndented reports whether the nodes of the region are expected to the right of its margin.
func (o *openRegion) isIndented() bool {
	if o.head == nil {
		return o.ownerIsIndented
	}
	return o.head.Form == Label || o.head.indent != notLeading && o.head.indent > o.margin
}

// endsByIndentation guesses that the region's closing brace should have stood before the next token.
func (r *Reader) endsByIndentation(region *openRegion) bool {
	if r.toPlace.missing == 0 {
		return false
	}
	indent := r.indent()
	if indent != region.margin || r.At("}") {
		return indent < region.margin
	}
	// Functions do not nest, so the next one ends a body even if that is not indented.
	return region.isIndented() || region.function != "" && r.At(region.function)
}

// mayEndBefore is false if [Reader.endsByIndentation] is false before each of some nodes.
func (o *openRegion) mayEndBefore(nodes traits) bool {
	if nodes.indent != o.margin {
		return nodes.indent < o.margin
	}
	return o.head == nil || o.isIndented() || o.function != "" && nodes.has(definesSymbol|usesScope)
}

// isExtraByIndentation guesses that the next closing brace has lost the line that opened it.
func (r *Reader) isExtraByIndentation(region *openRegion) bool {
	if r.toPlace.extra == 0 {
		return false
	}
	indent := r.indent()
	return indent != notLeading && indent > region.margin
}

// isMisindented reports whether either guess could apply in a region that has been read up to its closing brace.
func (r *Reader) isMisindented(region *openRegion) bool {
	if indent := r.indent(); indent != notLeading && indent != region.margin {
		return true
	}
	return region.mayEndBefore(region.traits) || region.head != nil && region.head.indent == region.margin
}

// functionName returns the name, as written, of the op being read if it seems to be a function, and else "".
func (r *Reader) functionName() string {
	var name string
	isNamed := false
	for _, piece := range r.pieces[r.firstPiece:] {
		switch piece.Role {
		case Name:
			name = piece.Text
		case Definition:
			isNamed = true
		}
	}
	if !isNamed || !strings.HasSuffix(strings.Trim(name, `"`), "func") {
		return ""
	}
	return name
}
