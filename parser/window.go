package parser

import (
	"unicode/utf8"

	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// window is the part of a section that the lexer has in one piece. After an edit, the reader skips most of the
// text, so it takes only a little at a time. The window moves between the nodes of a region, and offsets of
// tokens count from its start: a syntax must not keep one across a region.
type window struct {
	text    *source.Text
	section source.Span
	base    int  // where it starts in the text
	size    int  // how much it takes beyond what the reader has seen
	short   bool // a node did not fit, so the reading is void
}

func (r *Reader) windowEndsEarly() bool { return r.base+len(r.lexer.Src) < r.section.End }

// nearsWindowEnd reports whether the window should move before another node is read.
func (r *Reader) nearsWindowEnd() bool {
	return r.windowEndsEarly() && r.reach+r.size/2 > len(r.lexer.Src)
}

// stopIfShort ends the reading if the text past the window could have changed it.
func (r *Reader) stopIfShort() {
	if r.windowEndsEarly() && r.reach+lex.Lookahead > len(r.lexer.Src) {
		r.short = true
	}
	if r.short {
		r.lexer.Pos = len(r.lexer.Src)
		r.token = lex.Token{Start: r.lexer.Pos}
	}
}

// moveTo goes on with the token after the one that ends at an offset.
func (r *Reader) moveTo(end int) {
	if r.nearsWindowEnd() {
		shift := max(end-utf8.UTFMax, 0) // the reader looks back at the last character
		limit := min(r.base+r.reach+r.size, r.section.End)
		r.base += shift
		r.reach -= shift
		end -= shift
		r.lexer.Src = r.text.Slice(source.Span{Start: r.base, End: limit})
	}
	r.lexer.Pos = end
	r.token = lex.Token{Start: max(end-1, 0)}
	r.advance()
}

// shift keeps the offsets of a node right after the window has moved.
func (d *draft) shift(delta int) {
	d.start += delta
	if d.fault != nil {
		d.fault.Span = d.fault.Span.Shift(delta)
	}
}
