package parser

import (
	"slices"
	"strings"

	"memref-lsp/parser/grammar"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Reader reads ops. Its exported methods are the vocabulary of custom syntax.
// Those that take the name of a [Var] record what they read as a piece of it.
//
// Failure is sticky: after the first mismatch the reader seems to be at the
// end of the text and records nothing, so a syntax needs no error handling.
type Reader struct {
	table Table
	position
	draft
	scope  scope
	pieces []Piece // a stack, shared by the nodes being read
	reach  int     // the end of the furthest token looked at

	unmatched braces // found so far
	toPlace   braces // found by an earlier attempt, and yet to be placed by indentation

	window
	arena    arena
	previous *previous // nil unless nodes can be reused
	detaches bool      // the window is a copy, which no node should keep alive
}

// position is a place in the token stream.
type position struct {
	lexer              lex.Lexer
	token              lex.Token
	lastStart, lastEnd int // of the token before
}

// draft is the node being read.
type draft struct {
	traits
	name       string
	form       Form
	syntax     *Syntax
	start      int
	firstPiece int
	regions    []Nested
	fault      *source.Diagnostic
	failed     bool
	failedAt   position
	guessed    bool // it has read a part whose syntax only C++ knows, so a later mismatch is no fault
	mismatch   int  // where a closing bracket of the wrong kind ended a group
	saved      struct {
		position position
		pieces   int
	}
}

func newReader(src string, table Table) *Reader {
	r := &Reader{table: table, position: position{lexer: lex.Lexer{Src: src}}}
	r.advance()
	return r
}

// Peek returns the next token.
func (r *Reader) Peek() lex.Token { return r.token }

// PeekSecond returns the token after the next.
func (r *Reader) PeekSecond() lex.Token {
	if r.failed {
		return r.token
	}
	ahead := r.lexer
	return r.look(&ahead)
}

// At reports whether the next token is the given word or punctuation.
func (r *Reader) At(text string) bool { return r.token.Text == text }

// AtValue reports whether a value is next.
func (r *Reader) AtValue() bool { return r.token.Kind == lex.Value }

// Accept moves past the given word or punctuation if it is next.
func (r *Reader) Accept(text string) bool {
	found := r.token.Text == text
	if found {
		r.advance()
	}
	return found
}

// Expect moves past the given word or punctuation, or fails.
func (r *Reader) Expect(text string) {
	if !r.Accept(text) {
		r.Fail(source.Quote(text))
	}
}

// List reads comma-separated items between brackets, and returns their number.
func (r *Reader) List(open, closing string, item func()) (count int) {
	r.Expect(open)
	if r.Accept(closing) {
		return 0
	}
	for more := true; more; more = r.Accept(",") {
		item()
		count++
	}
	if !r.Accept(closing) {
		r.Fail("',' or " + source.Quote(closing))
	}
	return count
}

// Failed reports whether the op has failed to parse.
func (r *Reader) Failed() bool { return r.failed }

// Fail gives up on the op, saying what was expected in place of the next token.
func (r *Reader) Fail(expected string) {
	switch {
	case r.failed:
	case r.token.LeadsLine && r.lastEnd > r.start: // most likely, it is this line that lacks something
		r.Failf(source.Span{Start: r.lastStart, End: r.lastEnd}, "expected %s after this", expected)
	default:
		r.Failf(r.token.Span(), "expected %s, found %s", expected, r.token.Describe())
	}
}

// Failf gives up on the op with a message of its own.
func (r *Reader) Failf(span source.Span, format string, args ...any) {
	r.failWith(source.Errorf(span, grammar.CodeSyntax, format, args...))
}

// Since returns the span from the start of a token to the end of the last one read.
func (r *Reader) Since(first lex.Token) source.Span {
	return source.Span{Start: first.Start, End: max(first.Start, r.lastEnd)}
}

// Add records a piece whose text the syntax spells out, such as the affine map
// that a list of subscripts stands for.
func (r *Reader) Add(role Role, variable string, span source.Span, text string) {
	r.add(role, r.slot(variable), span, text)
}

// Imply records a piece that the syntax leaves out, such as a step of 1. Its span is empty.
func (r *Reader) Imply(role Role, variable, text string) {
	r.Add(role, variable, source.Span{Start: r.lastEnd, End: r.lastEnd}, text)
}

// Reassign gives the last piece to another variable, where only what follows it tells whose it is.
func (r *Reader) Reassign(variable string) {
	if !r.failed {
		r.pieces[len(r.pieces)-1].Slot = r.slot(variable)
	}
}

// Take records the next token as a piece, whatever it is.
func (r *Reader) Take(role Role, variable string) { r.take(role, r.slot(variable)) }

// Skip moves past the next token and returns it.
func (r *Reader) Skip() lex.Token {
	token := r.token
	r.advance()
	return token
}

func (r *Reader) failWith(fault *source.Diagnostic) {
	if !r.failed {
		r.fault = fault
		r.stop()
	}
}

func (r *Reader) stop() {
	r.failed, r.failedAt = true, r.position
	r.token = lex.Token{Start: r.token.Start}
}

func (r *Reader) resume(at position) { r.position, r.failed = at, false }

// checkpoint marks where recovery restarts.
func (r *Reader) checkpoint() { r.saved.position, r.saved.pieces = r.position, len(r.pieces) }

func (r *Reader) advance() {
	if !r.failed {
		r.lastStart, r.lastEnd = r.token.Start, r.lexer.Pos
		r.token = r.look(&r.lexer)
	}
}

// look is the only way to lex, as reuse depends on knowing how far the reader has seen.
func (r *Reader) look(l *lex.Lexer) lex.Token {
	token := l.Next()
	r.reach = max(r.reach, l.Pos)
	return token
}

func (r *Reader) take(role Role, slot Slot) {
	r.add(role, slot, r.token.Span(), r.token.Text)
	r.advance()
}

func (r *Reader) takeKind(kind lex.Kind, what string, role Role, slot Slot) {
	if r.token.Kind != kind {
		r.Fail(what)
	}
	r.take(role, slot)
}

func (r *Reader) definedValue(role Role, slot Slot) {
	if strings.Contains(r.token.Text, "#") {
		r.Fail("a name without '#'")
	}
	r.takeKind(lex.Value, "a value's name", role, slot)
}

func (r *Reader) addText(role Role, slot Slot, start int, text string) {
	r.add(role, slot, source.Span{Start: start, End: start + len(text)}, text)
}

func (r *Reader) add(role Role, slot Slot, span source.Span, text string) {
	if r.failed {
		return
	}
	r.pieces = append(r.pieces, Piece{})
	piece := &r.pieces[len(r.pieces)-1] // filled in place, as copying fields just written stalls the processor
	piece.Start, piece.Role, piece.Slot = int32(span.Start-r.start), role, slot
	piece.spell(text, span.Len())
}

func (r *Reader) hasPiece(role Role) bool {
	return slices.ContainsFunc(r.pieces[r.firstPiece:], func(p Piece) bool { return p.Role == role })
}

func (r *Reader) slot(variable string) Slot {
	switch variable {
	case EveryOperand:
		return AllOperands
	case EveryResult:
		return AllResults
	}
	return r.syntax.Slot(variable)
}
