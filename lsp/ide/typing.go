package ide

import (
	"regexp"
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/analysis/dialect"
	"memref-lsp/analysis/ir"
	"memref-lsp/parser"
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

var wordEnd = regexp.MustCompile(`[%@#!^]?[\w.$]*$`)

func typingAt(s *analysis.Snapshot, offset int) typing {
	const reach = 4 << 10
	line := s.Text.Slice(source.Span{Start: max(s.Text.LineAround(offset).Start, offset-reach), End: offset})
	word := wordEnd.FindString(line[max(len(line)-200, 0):])
	t := typing{s: s, word: source.Span{Start: offset - len(word), End: offset}, line: line[:len(line)-len(word)]}
	// Blanks after a half-typed op are no part of it.
	last := offset - (len(line) - len(strings.TrimRight(line, " \t")))
	if t.op = s.OpAt(last); t.op.Block != nil && innerRegionAt(t.op, last) == nil && t.op.NameSpan().End <= t.word.Start {
		t.def = dialect.Lookup(t.op.Name())
	}
	return t
}

// piecesWith reads the op up to the word, and then a stand-in for it. It returns
// the pieces before the stand-in, and the one that it became; nil if it does not fit.
func (t typing) piecesWith(standIn string) (before []parser.Piece, own *parser.Piece) {
	head := source.Span{Start: t.op.NameSpan().End, End: t.word.Start}
	if t.def == nil || head.Len() > 16<<10 {
		return nil, nil
	}
	pieces := parser.ReadStart(t.s.Text.Slice(head)+standIn, &t.def.Syntax, dialect.Table)
	i := slices.IndexFunc(pieces, func(p parser.Piece) bool {
		return int(p.Start) == head.Len() && p.End > p.Start && p.Role != parser.Hole
	})
	if i < 0 {
		return pieces, nil
	}
	return pieces[:i], &pieces[i]
}

// variableOf returns the name of the variable that a piece belongs to.
func (t typing) variableOf(piece *parser.Piece) string {
	switch piece.Slot {
	case parser.AllOperands:
		return parser.EveryOperand
	case parser.AllResults, parser.NoSlot:
		return parser.EveryResult
	}
	return t.def.Syntax.Vars[piece.Slot].Name
}

// operandTypes returns the known types of the operands among pieces that pass a test.
func (t typing) operandTypes(pieces []parser.Piece, test func(parser.Piece) bool) (types []ir.Type) {
	for _, piece := range pieces {
		if piece.Role == parser.Operand && test(piece) {
			if v := t.op.Lookup(piece.Text); v != nil && v.Type != nil {
				types = append(types, v.Type)
			}
		}
	}
	return types
}

// Signature is how the op at the cursor is written.
type Signature struct {
	Label, Summary string
	Parts          []source.Span // in the label
	Active         int           // -1 if the cursor is at none
}

// SignatureAt returns the signature of the known op that is being typed at offset, or nil.
func SignatureAt(s *analysis.Snapshot, offset int) *Signature {
	t := typingAt(s, offset)
	if t.def == nil {
		return nil
	}
	u := usageOf(t.def, true)
	signature := &Signature{Label: u.text, Summary: t.def.Summary, Active: -1}
	for _, b := range u.blanks {
		signature.Parts = append(signature.Parts, b.span)
	}
	for _, standIn := range []string{"%_", "i1", "0", "@_", "^_"} {
		if _, own := t.piecesWith(standIn); own != nil {
			signature.Active = slices.IndexFunc(u.blanks, func(b blank) bool {
				return b.variable == t.variableOf(own) && b.isType == (own.Role == parser.Type)
			})
			break
		}
	}
	return signature
}
