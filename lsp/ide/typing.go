package ide

import (
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/ir"
	"memref-lsp/internal/lazyregexp"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// typing is the op that the cursor is in or just after, which is seldom whole.
type typing struct {
	s    *analysis.Snapshot
	op   *ir.Op      // the root, or the op around the region, if there is none
	def  *ir.Def     // nil unless a known op's name stands before the cursor
	word source.Span // the start of the token that is being typed
	line string      // what stands before that word
}

var wordEnd = lazyregexp.New(`(%[\w.$-]*(#\d*)?|[@#!^]?[\w.$]*)$`)

// reach is how many bytes of a line are read on each side of the cursor.
const reach = 4 << 10

func typingAt(s *analysis.Snapshot, offset int) typing {
	const longestWord = 200
	line := s.Text.Slice(source.Span{Start: max(s.Text.LineAround(offset).Start, offset-reach), End: offset})
	word := wordEnd.FindString(line[max(len(line)-longestWord, 0):])
	t := typing{s: s, word: source.Span{Start: offset - len(word), End: offset}}
	t.line = strings.TrimPrefix(line[:len(line)-len(word)], byteOrderMark)
	// The word may not parse as a part of its op yet, so go by the last character before it.
	at := offset
	if before := strings.TrimRight(t.line, " \t"); before != "" {
		at = t.word.Start - (len(t.line) - len(before)) - 1
	}
	t.op = s.OpAt(at)
	if t.isInHead() {
		t.def = t.op.Definition()
	}
	return t
}

// isInHead reports whether the word is after an op's name, and outside its regions.
func (t typing) isInHead() bool {
	isAfterName := t.op.Block != nil && hasName(t.op) && t.op.NameSpan().End <= t.word.Start
	return isAfterName && innerRegionAt(t.op, t.word.Start) == nil
}

func hasName(op *ir.Op) bool { return op.NameSpan().Len() > 0 }

// inProse reports whether a cursor is in a comment or a string.
func inProse(s *analysis.Snapshot, offset int) bool {
	token := tokenAt(s, offset)
	if token.Kind == lex.String {
		return token.Start < offset && offset < token.End()
	}
	return token.Start < offset && (token.Kind == lex.Comment || strings.HasPrefix(token.Text, `"`))
}

// typed returns the word so far.
func (t typing) typed() string { return t.s.Text.Slice(t.word) }

// rest returns the line from the cursor on, as far as it is worth reading at each key.
func (t typing) rest() string {
	end := min(t.s.Text.LineAround(t.word.End).End, t.word.End+reach)
	return t.s.Text.Slice(source.Span{Start: t.word.End, End: max(end, t.word.End)})
}

var (
	wordRest  = lazyregexp.New(`^[\w.$]*`)
	valueRest = lazyregexp.New(`^[\w.$-]*(#\d+)?`)
)

// wholeWord returns the word with its part after the cursor.
func (t typing) wholeWord() source.Span {
	pattern := wordRest
	if strings.HasPrefix(t.typed(), "%") {
		pattern = valueRest
	}
	return source.Span{Start: t.word.Start, End: t.word.End + len(pattern.FindString(t.rest()))}
}

// wholeTerm is [typing.wholeWord] with the <...> of a type or an attribute.
func (t typing) wholeTerm() source.Span {
	term := t.wholeWord()
	after := t.rest()[term.End-t.word.End:]
	if term.Len() == 0 || !strings.HasPrefix(after, "<") {
		return term
	}
	l := lex.Lexer{Src: after}
	if l.SkipGroup(lex.Builtin) == lex.Closed {
		term.End += l.Pos
	}
	return term
}

// endsLine reports whether no code follows the word on its line.
func (t typing) endsLine() bool {
	after := strings.TrimSpace(t.rest()[t.wholeWord().End-t.word.End:])
	return after == "" || strings.HasPrefix(after, "//")
}

const longestHead = 16 << 10

// head returns the text between a known op's name and the word, unless that is too long to read at each key.
func (t typing) head() (text string, ok bool) {
	span := source.Span{Start: t.op.NameSpan().End, End: t.word.Start}
	if t.def == nil || span.Len() > longestHead {
		return "", false
	}
	return t.s.Text.Slice(span), true
}

// piecesWith reads the op up to the word, and then a stand-in for it. It returns
// the pieces before the stand-in, and the one that it became; nil if it does not fit.
func (t typing) piecesWith(standIn string) (before []parser.Piece, own *parser.Piece) {
	head, ok := t.head()
	if !ok {
		return nil, nil
	}
	pieces := parser.ReadStart(head+standIn, &t.def.Syntax, t.s.Registry)
	i := slices.IndexFunc(pieces, func(p parser.Piece) bool {
		return int(p.Start) == len(head) && p.Width() > 0 && p.Role != parser.Hole
	})
	if i < 0 {
		return pieces, nil
	}
	return pieces[:i], &pieces[i]
}

// operandTypes returns the types of the operands among pieces that pass a test; nil for one that is not known.
func (t typing) operandTypes(pieces []parser.Piece, test func(parser.Piece) bool) (types []ir.Type) {
	for _, piece := range pieces {
		if piece.Role != parser.Operand || !test(piece) {
			continue
		}
		if v := t.op.Lookup(piece.Text); v != nil {
			types = append(types, v.Type)
		} else {
			types = append(types, nil)
		}
	}
	return types
}

// earlier counts the pieces of the same role and variable as own.
func earlier(before []parser.Piece, own *parser.Piece) (count int) {
	for _, piece := range before {
		if piece.Role == own.Role && piece.Slot == own.Slot {
			count++
		}
	}
	return count
}

// target returns the symbol that the pieces name, as a call does, or nil.
func (t typing) target(pieces []parser.Piece) *ir.Op {
	if len(pieces) == 0 || !strings.HasPrefix(pieces[0].Text, "@") {
		return nil
	}
	l := lex.Lexer{Src: pieces[0].Text}
	if token := l.Next(); token.Kind == lex.Symbol {
		return outermostSymbol(t.op, lex.SymbolName(token.Text))
	}
	return nil
}
