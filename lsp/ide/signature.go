package ide

import (
	"slices"
	"strings"

	"memref-lsp/analysis"
	"memref-lsp/parser"
	"memref-lsp/parser/lex"
	"memref-lsp/parser/source"
)

// Signature is how the op at the cursor is written.
type Signature struct {
	Label, Summary string
	Parts          []source.Span // in the label
	Active         int           // -1 if the cursor is at none
}

// SignatureAt returns the signature of the known op that is being typed at offset, or nil.
func SignatureAt(s *analysis.Snapshot, offset int) *Signature {
	t := typingAt(s, offset)
	if t.def == nil || inProse(s, offset) {
		return nil
	}
	u := usageOf(t.def, true)
	signature := &Signature{Label: u.text, Summary: t.def.Summary, Active: t.activeBlank(u)}
	for _, b := range u.blanks {
		signature.Parts = append(signature.Parts, b.span)
	}
	return signature
}

// activeBlank returns the index of the blank that the cursor is filling in, or -1.
func (t typing) activeBlank(u usage) int {
	head, ok := t.head()
	if !ok || t.op.Node.Form == parser.Generic {
		return -1
	}
	if t.def.Read != nil {
		return blankAfter(head, u)
	}
	// Within a type, it is the start of the type that tells which one it is.
	t.word.Start -= len(head) - openTermStart(head)
	standIns := []string{"%_", "i1", "@_", "^_"}
	for _, b := range u.blanks {
		if b.choices != nil {
			standIns = append(standIns, b.choices[0])
		} else if b.sample != "" {
			standIns = append(standIns, b.sample)
		}
	}
	for _, standIn := range standIns {
		before, own := t.piecesWith(standIn)
		if own == nil {
			continue
		}
		active, skip := -1, earlier(before, own)
		for i, b := range u.blanks {
			if b.variable == t.variableOf(own) && b.isType == (own.Role == parser.Type) && skip >= 0 {
				active, skip = i, skip-1
			}
		}
		return active
	}
	return -1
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

// openTermStart returns where the outermost name<... that a text leaves open starts, or else its length.
func openTermStart(text string) int {
	l, name := lex.Lexer{Src: text}, 0
	for token := l.Next(); token.Kind != lex.EOF; token = l.Next() {
		if token.Text != "<" {
			name = token.Start
			continue
		}
		l.Pos = token.Start
		if l.SkipGroup(lex.Builtin) != lex.Closed {
			return name
		}
	}
	return len(text)
}

// blankAfter serves an op that has no format. It finds each keyword and
// punctuation of the head in the usage, and returns the blank after the last.
func blankAfter(head string, u usage) int {
	var marks []lex.Token
	for token := range tokens(source.NewText(u.text), source.Span{Start: len(u.def.Name), End: len(u.text)}) {
		inBlank := slices.ContainsFunc(u.blanks, func(b blank) bool { return b.span.Overlaps(token.Span()) })
		if !inBlank && token.Text != "?" {
			marks = append(marks, token)
		}
	}
	at, l := 0, lex.Lexer{Src: head}
	for token := l.Next(); token.Kind != lex.EOF; token = l.Next() {
		if token.Text == "<" {
			l.Pos = token.Start
			l.SkipGroup(lex.Builtin)
		}
		// A comma or a bracket may belong to a longer list than the example has.
		i := slices.IndexFunc(marks, func(mark lex.Token) bool { return mark.Text == token.Text })
		if i == 0 || i > 0 && !strings.ContainsAny(token.Text, ",[]") {
			at, marks = marks[i].End(), marks[i+1:]
		}
	}
	return slices.IndexFunc(u.blanks, func(b blank) bool { return b.span.Start >= at })
}
